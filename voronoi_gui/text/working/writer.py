"""Writes out a partition's calculation, and a step's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.core.voronoi import tied_centres
from voronoi_gui.text.numbers import coordinate, counted, figure, listed
from voronoi_gui.text.working.figures import (
    EXACT_POINTS,
    ExactPoints,
    Figures,
    Number,
    Numbers,
    as_fractions,
)
from voronoi_gui.text.working.lines import Formula, Heading, Line, Prose

_LISTED_POINTS = 1000  # beyond this, moves are counted and ties are not looked for
_MOST_TERMS = 12
_MOST_CLASSES = 40


class Blackboard:
    """`number_of` turns a row of the cloud into the number by which people know that point."""

    def __init__(self, cloud: Cloud, number_of: Callable[[int], int] = lambda row: row + 1) -> None:
        self._cloud = cloud
        self._number_of = number_of
        self._exact = ExactPoints(cloud) if ExactPoints.suit(cloud) else None
        self._resolutions = np.sqrt(cloud.whole.variances[0]) * 1e-5

    def run(self, partitions: Sequence[Partition]) -> list[Line]:
        """A start and the partition after each step. Of large data, only the last is worked."""
        few = self._cloud.n <= EXACT_POINTS
        lines = self.voronoi(partitions[0]) if few or len(partitions) == 1 else []
        for number in range(1 if few else max(len(partitions) - 1, 1), len(partitions)):
            before, after = partitions[number - 1 : number + 1]
            lines += self.step(before, after, number) + self.voronoi(after)
        return lines

    def voronoi(self, partition: Partition) -> list[Line]:
        """The calculation for the Voronoi partition of some centres."""
        labels = self._cloud.labels(partition.centres) if self._cloud.n <= EXACT_POINTS else None
        return [*self.partition(partition.classes, labels), *self._ties(partition.centres)]

    def partition(
        self, classes: Summaries, labels: Ints | None, names: Sequence[str] = ()
    ) -> list[Line]:
        """The calculation for any partition. Large data needs no labels; −1 is for no class."""
        labels = labels if self._cloud.n <= EXACT_POINTS else None
        figures = self._figures(classes, labels)
        lines = list(self._data(figures))
        for j in range(min(len(figures.counts), _MOST_CLASSES)):
            name = f": {names[j]}" if names and names[j] != str(j + 1) else ""
            lines += [Heading(f"Class {j + 1}{name}"), *self._class(j, figures, labels)]
        if len(figures.counts) > _MOST_CLASSES:
            lines.append(Prose(f"The classes after {_MOST_CLASSES} are worked in the same way."))
        return [*lines, *self._inertias(figures)]

    def step(self, before: Partition, after: Partition, number: int) -> list[Line]:
        """The proof of Theorem 2, with this step's numbers."""
        old = new = None
        if self._cloud.n <= _LISTED_POINTS:
            old, new = self._cloud.labels(before.centres), self._cloud.labels(after.centres)
        first, second = self._figures(before.classes, old), self._figures(after.classes, new)
        centres: Numbers = after.centres
        middle: Number = after.inertia.within + after.off_centre
        if self._exact is not None:
            centres = np.where(first.counts[:, None] > 0, first.centroids, as_fractions(centres))
            middle = self._exact.squares(self._exact.points - centres[new]).sum() / self._cloud.n
        shown = enumerate(centres[:_MOST_TERMS], 1)
        return [
            Heading(f"Step {number}"),
            Prose("Each centre moves to the centroid of its class, unless that is empty."),
            *(Formula(f"c_{j} = {self._vector(centre)}") for j, centre in shown),
            *([Prose("The others move likewise.")] if len(centres) > _MOST_TERMS else []),
            *self._moves(before, after, old, new),
            Prose(
                "Theorem 2, for P before the step, Q after it, and D the mean squared distance "
                "to the nearest new centre:"
            ),
            Formula("J_W(P) ≥ D ≥ J_W(Q)"),
            Formula(" ≥ ".join(map(_number, (first.within, middle, second.within)))),
            Prose(
                "The first holds because a point only moves to a centre that is no farther; "
                "the second because no place is nearer to a class than its centroid."
            ),
        ]

    def _figures(self, classes: Summaries, labels: Ints | None) -> Figures:
        if self._exact is not None and labels is not None:
            return self._exact.figures(labels, len(classes.counts))
        return Figures.in_floats(classes, self._cloud.scale)

    def _data(self, figures: Figures) -> Iterator[Line]:
        yield Heading("All points")
        if self._cloud.standardized:
            yield Prose("Standardised: each column's squares are divided by its variance.")
        yield Formula(f"n = {figures.counts.sum()}, g = {self._vector(figures.centroid)}")
        yield Formula(f"J = (1/n) Σ ‖x − g‖² = {_result(figures.total)}")

    def _class(self, j: int, figures: Figures, labels: Ints | None) -> Iterator[Line]:
        count, centroid, index = int(figures.counts[j]), figures.centroids[j], j + 1
        if not count:
            yield Prose("Empty. It adds nothing to any inertia.")
            return
        squares = ""
        if labels is not None:
            members = np.flatnonzero(labels == j)
            yield Formula(f"C_{index} = {{{', '.join(map(str, self._numbers(members)))}}}")
            if count <= _MOST_TERMS:
                terms = _sum(map(_number, self._squares(members, centroid)))
                squares = f"({terms}) · 1/{count} = "
        yield Formula(
            f"n_{index} = {count}, p_{index} = {_number(self._weight(figures, j))}, "
            f"g_{index} = {self._vector(centroid)}"
        )
        yield Formula(f"J_{index} = {squares}{_result(figures.class_inertias[j])}")

    def _inertias(self, figures: Figures) -> Iterator[Line]:
        filled = np.flatnonzero(figures.counts).tolist()
        weights = [self._weight(figures, j) for j in filled]

        def weighted(values: Numbers, written: Callable[..., str] = _number) -> str:
            if len(filled) > _MOST_TERMS:
                return ""
            pairs = zip(weights, values[filled], strict=True)
            return _sum(f"{_number(weight)} · {written(value)}" for weight, value in pairs) + " = "

        within, between = figures.within, figures.between
        mean = (np.array(weights)[:, None] * figures.centroids[filled]).sum(axis=0)
        yield Heading("Within classes")
        yield Formula(f"J_W = Σ p_j J_j = {weighted(figures.class_inertias)}{_result(within)}")
        yield Heading("Between classes, by Corollary 1")
        yield Formula(f"J_M = Σ p_j ‖g_j − g‖² = {weighted(figures.spokes)}{_result(between)}")
        yield Heading("Check of Lemma 1")
        terms = weighted(figures.centroids, self._vector)
        yield Formula(f"Σ p_j g_j = {terms}{self._vector(mean)} = g")
        yield Heading("Check of Theorem 1")
        yield Formula(
            f"J_W + J_M = {_number(within)} + {_number(between)} = {_number(within + between)} = J"
        )

    def _moves(
        self, before: Partition, after: Partition, old: Ints | None, new: Ints | None
    ) -> Iterator[Line]:
        changed = self._cloud.count_changed(before.centres, after.centres)
        yield Prose(f"{counted(changed, 'point') if changed else 'No point'} changed class.")
        if old is not None and new is not None:
            pairs = np.unique(np.column_stack([old, new])[old != new], axis=0).tolist()
            for source, target in pairs[:_MOST_CLASSES]:
                moved = np.flatnonzero((old == source) & (new == target))
                numbers = listed(self._numbers(moved[:_MOST_TERMS]), len(moved))
                noun = "point" if len(moved) == 1 else "points"
                yield Prose(f"From class {source + 1} to class {target + 1}: {noun} {numbers}.")

    def _ties(self, centres: Floats) -> Iterator[Line]:
        if self._cloud.n > _LISTED_POINTS:
            return
        tied = tied_centres(self._cloud.points, centres, self._cloud.scale)
        points = np.flatnonzero(tied.sum(axis=0) > 1)
        yield Heading("Ties")
        if not len(points):
            yield Prose("No point is equally near to two centres.")
        for point, number in zip(points, self._numbers(points[:_MOST_TERMS]), strict=False):
            rivals = (np.flatnonzero(tied[:, point]) + 1).tolist()
            yield Prose(
                f"Point {number} is equally near to centres {listed(rivals)}, "
                f"so it joins class {rivals[0]}, the lowest-numbered."
            )
        if len(points) > _MOST_TERMS:
            yield Prose(f"The same rule decides {len(points) - _MOST_TERMS} more.")

    def _squares(self, members: Ints, centroid: Numbers) -> Numbers:
        if self._exact is not None:
            return self._exact.squares(self._exact.points[members] - centroid)
        offsets = (self._cloud.points[members] - centroid) * self._cloud.scale
        squares: Numbers = (offsets**2).sum(axis=1)
        return squares

    def _weight(self, figures: Figures, j: int) -> Number:
        weight = Fraction(int(figures.counts[j]), int(figures.counts.sum()))
        return weight if self._exact is not None else float(weight)

    def _numbers(self, places: Ints) -> list[int]:
        return [self._number_of(row) for row in self._cloud.rows[places].tolist()]

    def _vector(self, values: Numbers) -> str:
        parts = (
            _number(value) if isinstance(value, Fraction) else coordinate(value, resolution)
            for value, resolution in zip(values, self._resolutions, strict=True)
        )
        return f"({', '.join(parts)})"


def _number(value: Number) -> str:
    return str(value) if isinstance(value, Fraction) else figure(value)


def _result(value: Number) -> str:
    if not isinstance(value, Fraction) or value.denominator == 1:
        return _number(value)
    decimal = figure(float(value))
    return f"{value} {'=' if Fraction(decimal) == value else '≈'} {decimal}"


def _sum(terms: Iterable[str]) -> str:
    return " + ".join(terms)
