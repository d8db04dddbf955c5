"""Writes out the centroids and inertias of one partition."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Bools, Floats, Ints
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.text.numbers import listed
from voronoi_gui.text.working.distances import on_paper, squares_to, weights_on_paper
from voronoi_gui.text.working.figures import (
    EXACT_POINTS,
    Figures,
    Number,
    Numbers,
    exact_figures,
    exact_points,
    is_exact,
    standardized_columns,
)
from voronoi_gui.text.working.lines import Formula, Line, Prose, SectionTitle
from voronoi_gui.text.working.notation import (
    MOST_CLASSES,
    MOST_TERMS,
    BoardNotation,
    equations,
    number,
    sum_of_squares_symbol,
    with_decimal,
)
from voronoi_gui.translation import tr, tr_plural


class WorkedPartition:
    """Large data needs no labels; −1 is for no class."""

    def __init__(self, notation: BoardNotation, classes: Summaries, labels: Ints | None) -> None:
        cloud, k = notation.cloud, len(classes.counts)
        exact = None if labels is None else exact_figures(cloud, labels, k)
        self.figures = exact or Figures.in_floats(classes, cloud.scale)
        self.classes, self.labels = classes, labels
        self._notation = notation
        self._filled = np.flatnonzero(self.figures.masses).tolist()

    @classmethod
    def of_labels(cls, notation: BoardNotation, labels: Ints, k: int) -> WorkedPartition:
        given, weights = labels >= 0, notation.cloud.weights
        own = None if weights is None else weights[given]
        classes = summaries_of(notation.cloud.points[given], labels[given], k, own)
        return cls(notation, classes, labels)

    def away_from(self, centres: Floats) -> Bools:
        """The classes whose centroid is not at their centre, or that have none."""
        classes = self.classes
        rounding = 8 * EPSILON * (np.abs(centres) + classes.deviations)
        away = (np.abs(classes.centroids - centres) > rounding).any(axis=1)
        return np.asarray(away | (classes.masses == 0))

    def mean_square(self, centres: Numbers) -> Number:
        """The mean squared distance from a point to its class's centre."""
        cloud = self._notation.cloud
        exact = exact_points(cloud)
        if exact is not None and self.labels is not None and is_exact(centres):
            return exact.mean_square(self.labels, centres)
        return self.figures.within + self.classes.spread_about(centres.astype(float), cloud.scale)

    def to_fixed_centres(self, partition: Partition) -> Iterator[Line]:
        """What steps lower in place of J_W, if some centres are fixed."""
        if partition.fixed is None or not partition.fixed.any():
            return
        within = self.figures.within
        mean = self.mean_square(on_paper(partition.cloud, partition.centres))
        term = mean - within if isinstance(mean, Fraction) else partition.off_centre
        yield Formula(
            f"J_W + Σ p_j ‖c_j − g_j‖² = {number(within)} + {number(term)} = {with_decimal(mean)}",
            tr("Mean squared distance to the centres, of which some are fixed:"),
        )

    def in_full(self) -> Iterator[Line]:
        yield SectionTitle(tr("All points"))
        yield from self.whole()
        for j in range(min(len(self.figures.counts), MOST_CLASSES)):
            yield from self._class(j)
        yield from self._other_classes()
        yield SectionTitle(tr("Within classes"))
        yield self.within()
        yield self.sum_of_squares()
        yield SectionTitle(tr("Between classes, by Corollary 1"))
        yield self.between()
        yield SectionTitle(tr("Check of Lemma 1"))
        yield self._lemma_1()
        yield SectionTitle(tr("Check of Theorem 1"))
        yield self.theorem_1()

    def in_brief(self) -> Iterator[Line]:
        """A line for each class, and J_W."""
        for j in range(min(len(self.figures.counts), MOST_CLASSES)):
            name, members = self._notation.class_name(j), self._members(j)
            if not self.figures.masses[j]:
                yield self._nothing(j)
                continue
            label = tr("Class {name}:", name=name)
            if members is not None:
                points = f"{{{', '.join(self._notation.points(members))}}}"
                label = tr("Class {name} = {points}:", name=name, points=points)
            yield Formula(equations(self._centroid(j), self._inertia(j, number)), label)
        yield from self._other_classes()
        yield self.within()

    def whole(self) -> Iterator[Line]:
        scaled = standardized_columns(self._notation.cloud)
        columns = (np.flatnonzero(scaled) + 1).tolist()
        if all(scaled):
            yield Prose(tr("Standardised: each column's squares are divided by its variance."))
        elif columns:
            yield Prose(
                tr_plural(
                    "Column {columns} is standardised: its squares are divided by its variance.",
                    "Columns {columns} are standardised: squares are divided by the variances.",
                    len(columns),
                    columns=listed(columns[:MOST_TERMS], len(columns)),
                )
            )
        figures = self.figures
        yield Formula(
            equations(
                f"n = {figures.counts.sum()}", f"g = {self._notation.vector(figures.centroid)}"
            )
        )
        mean = "Σ w ‖x − g‖² / Σ w" if self._notation.cloud.weighted else "(1/n) Σ ‖x − g‖²"
        yield Formula(f"J = {mean} = {with_decimal(figures.total)}")

    def within(self) -> Formula:
        terms = self._weighted(self.figures.class_inertias, number)
        return Formula(f"J_W = Σ p_j J_j = {terms}{with_decimal(self.figures.within)}")

    def sum_of_squares(self) -> Formula:
        value = with_decimal(self.figures.sum_of_squares)
        symbol = sum_of_squares_symbol(self._notation.cloud)
        return Formula(f"{symbol} = {value}", tr("Sum of squares:"))

    def between(self) -> Formula:
        terms = self._weighted(self.figures.spokes, number)
        return Formula(f"J_M = Σ p_j ‖g_j − g‖² = {terms}{with_decimal(self.figures.between)}")

    def _lemma_1(self) -> Formula:
        centroids, vector = self.figures.centroids, self._notation.vector
        shares = np.array([self._share(j) for j in self._filled])
        mean = (shares[:, None] * centroids[self._filled]).sum(axis=0)
        return Formula(f"Σ p_j g_j = {self._weighted(centroids, vector)}{vector(mean)} = g")

    def theorem_1(self, label: str = "") -> Formula:
        within, between = self.figures.within, self.figures.between
        terms = f"{number(within)} + {number(between)}"
        return Formula(f"J_W + J_M = {terms} = {number(within + between)} = J", label)

    def _class(self, j: int) -> Iterator[Line]:
        name, members = self._notation.class_name(j), self._members(j)
        if name == str(j + 1):
            yield SectionTitle(tr("Class {number}", number=name))
        else:
            yield SectionTitle(tr("Class {number}: {name}", number=j + 1, name=name))
        if not self.figures.masses[j]:
            yield self._nothing(j)
            return
        if members is not None:
            names = listed(self._notation.points(members))
            yield Prose(tr_plural("Point {names}.", "Points {names}.", len(members), names=names))
        sizes = [f"n_{j + 1} = {self.figures.counts[j]}"]
        if self._notation.cloud.weighted:
            sizes.append(f"Σ w = {number(self.figures.masses[j])}")
        yield Formula(equations(*sizes, f"p_{j + 1} = {number(self._share(j))}", self._centroid(j)))
        yield Formula(self._inertia(j, with_decimal))

    def _nothing(self, j: int) -> Prose:
        name = self._notation.class_name(j)
        if self.figures.counts[j]:
            return Prose(tr("Class {name} has no weight, and adds to no inertia.", name=name))
        return Prose(tr("Class {name} is empty, and adds to no inertia.", name=name))

    def _other_classes(self) -> Iterator[Line]:
        if len(self.figures.counts) > MOST_CLASSES:
            yield Prose(
                tr("The classes after {number} are worked in the same way.", number=MOST_CLASSES)
            )

    def _members(self, j: int) -> Ints | None:
        if self.labels is None or len(self.labels) > EXACT_POINTS:
            return None
        return np.flatnonzero(self.labels == j)

    def _centroid(self, j: int) -> str:
        return f"g_{j + 1} = {self._notation.vector(self.figures.centroids[j])}"

    def _inertia(self, j: int, written: Callable[[Number], str]) -> str:
        members, terms = self._members(j), ""
        cloud = self._notation.cloud
        if members is not None and 1 < len(members) <= MOST_TERMS:
            squares = squares_to(cloud, members, self.figures.centroids[[j]])[0]
            parts = map(self._notation.number, squares)
            share = f"1/{len(members)}"
            if cloud.weighted:
                parts = map(
                    "{} · {}".format,
                    map(number, weights_on_paper(cloud)[members]),
                    parts,
                    strict=False,
                )
                share = number(1 / self.figures.masses[j])
            terms = f"({' + '.join(parts)}) · {share} = "
        return f"J_{j + 1} = {terms}{written(self.figures.class_inertias[j])}"

    def _share(self, j: int) -> Number:
        share: Number = self.figures.masses[j] / self.figures.masses.sum()
        return share

    def _weighted(self, values: Numbers, written: Callable[..., str]) -> str:
        if len(self._filled) > MOST_TERMS:
            return ""
        terms = (f"{number(self._share(j))} · {written(values[j])}" for j in self._filled)
        return " + ".join(terms) + " = "
