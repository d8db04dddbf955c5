"""The merges of Ward's hierarchy, written out as on a blackboard."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from voronoi_gui.core.analysis.hierarchy import Hierarchy
from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.text.numbers import listed
from voronoi_gui.text.working import (
    Figures,
    Formula,
    Line,
    Prose,
    SectionTitle,
    WorkedRow,
    WorkedTable,
    with_decimal,
)
from voronoi_gui.text.working.figures import EXACT_POINTS, Number, exact_points
from voronoi_gui.text.working.inertias import WorkedPartition
from voronoi_gui.text.working.notation import MOST_TERMS, BoardNotation, equations, number
from voronoi_gui.translation import tr, tr_plural

_LISTED_MERGES = 20  # where the points are too many for all of them
_TABLED_CLASSES = 8
_NAMED_TIES = 3
_LONGEST_LIST = 48  # characters
_COST = "Δ = p_a p_b / (p_a + p_b) · ‖g_a − g_b‖²"


class WorkedMerges:
    def __init__(self, notation: BoardNotation, hierarchy: Hierarchy) -> None:
        self._notation, self._hierarchy, self._cloud = notation, hierarchy, notation.cloud
        self._exact = exact_points(notation.cloud)

    def last(self, k: int) -> list[Line]:
        """The merge that leaves k classes."""
        if k == self._hierarchy.n:
            return list(self._start())
        return list(self._merge(k))

    def down_to(self, k: int, progress: Progress) -> list[Line]:
        """All the merges that leave k classes or, of many points, the last of them."""
        n, lines = self._hierarchy.n, list(self._start())
        first = n - 1 if n <= EXACT_POINTS else min(n - 1, k + _LISTED_MERGES - 1)
        if first < n - 1:
            skipped = tr_plural(
                "The first merge is left out.", "The first {n} merges are left out.", n - 1 - first
            )
            lines.append(Prose(skipped))
        for left in range(first, k - 1, -1):
            progress.report((first - left) / (first - k + 1))
            lines += self._merge(left)
        return lines

    def _start(self) -> Iterator[Line]:
        whole = WorkedPartition.of_labels(self._notation, self._hierarchy.cut(1), 1)
        yield SectionTitle(tr("Each point is a class"))
        yield from whole.whole()
        yield Formula(equations("J_W = 0", "J_M = J"))
        yield Prose(
            tr("Merging classes a and b moves Δ from J_M to J_W. The cheapest merge goes first."),
            symbols=True,
        )

    def _merge(self, k: int) -> Iterator[Line]:
        n = self._hierarchy.n
        labels = self._hierarchy.cut(k + 1)
        figures = WorkedPartition.of_labels(self._notation, labels, k + 1).figures
        a, b = labels[self._hierarchy.pairs[n - 1 - k]].tolist()
        yield SectionTitle(
            tr_plural(
                "Merge {number:,} leaves {n} class",
                "Merge {number:,} leaves {n} classes",
                k,
                number=n - k,
            )
        )
        if not (figures.masses[a] and figures.masses[b]):
            names = {"a": self._name(labels, a), "b": self._name(labels, b)}
            yield Prose(tr("{a} and {b} merge at no cost, as one of them has no weight.", **names))
            return
        for letter, j in (("a", a), ("b", b)):
            share, centroid = figures.masses[j] / figures.masses.sum(), figures.centroids[j]
            yield Formula(
                equations(
                    f"p_{letter} = {number(share)}",
                    f"g_{letter} = {self._notation.vector(centroid)}",
                ),
                f"{letter} = {self._name(labels, j)}:",
            )
        factor, square = self._terms(figures, a, b)
        cost = factor * square
        yield Formula(f"{_COST} = {number(factor)} · {number(square)} = {with_decimal(cost)}")
        within, between = figures.within, figures.between
        rest = between - cost if k > 1 else 0 * cost  # floats would leave a trace
        yield Formula(f"J_W = {number(within)} + {number(cost)} = {with_decimal(within + cost)}")
        yield Formula(f"J_M = {number(between)} − {number(cost)} = {with_decimal(rest)}")
        if k == 1:
            yield Formula(
                f"Σ Δ = J = {with_decimal(figures.total)}", tr("The merges add up to the whole:")
            )
        elif n <= EXACT_POINTS:
            yield from self._rivals(figures, labels, a, b)

    def _rivals(self, figures: Figures, labels: Ints, a: int, b: int) -> Iterator[Line]:
        """Why this pair: any ties, and the cost of every pair if they are few."""
        classes = list(dict.fromkeys(labels.tolist()))  # in order of their lowest points
        costs = {pair: math.prod(self._terms(figures, *pair)) for pair in combinations(classes, 2)}
        bar = costs[a, b] if self._exact else costs[a, b] * (1 + 1e-9)
        tied = [pair for pair, cost in costs.items() if pair != (a, b) and cost <= bar]
        if tied:
            pairs = [" + ".join(self._name(labels, j) for j in pair) for pair in tied[:_NAMED_TIES]]
            yield Prose(
                tr(
                    "A tie with {pairs}: the pair with the lowest-numbered points goes first.",
                    pairs=listed(pairs, len(tied)),
                )
            )
        if len(classes) > _TABLED_CLASSES:
            return
        names = {j: Prose(self._name(labels, j)) for j in classes}
        rows = []
        for i in classes[:-1]:
            cells = (
                Formula(number(costs[i, j])) if (i, j) in costs else Prose("") for j in classes[1:]
            )
            rows.append(WorkedRow((names[i], *cells), frozenset([classes.index(b)] * (i == a))))
        yield WorkedTable((Formula("Δ"), *(names[j] for j in classes[1:])), tuple(rows))

    def _terms(self, figures: Figures, a: int, b: int) -> tuple[Number, Number]:
        """p_a p_b / (p_a + p_b), and ‖g_a − g_b‖²."""
        first, second = figures.masses[[a, b]] / figures.masses.sum()
        offset = figures.centroids[a] - figures.centroids[b]
        if self._exact is None:
            square = float(((offset * self._cloud.scale) ** 2).sum())
        else:
            square = offset**2 @ self._exact.column_factors
        return first * second / (first + second or 1), square

    def _name(self, labels: Ints, j: int) -> str:
        members = np.flatnonzero(labels == j)
        names = self._notation.points(members[:MOST_TERMS])
        if len(names) < len(members) or len(", ".join(names)) > _LONGEST_LIST:
            return f"{{{listed(names[:2], len(members))}}}"
        return f"{{{', '.join(names)}}}"
