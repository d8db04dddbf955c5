"""Bounds for any number of points and axes. Scatter adds up over axes, so bounds do too."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from voronoi_gui.core.arrays import chunks
from voronoi_gui.core.proof.intervals import best_intervals
from voronoi_gui.core.proof.limits import BudgetExhausted, ProofBudget, Step
from voronoi_gui.core.proof.pricing.grid_bound import PLAIN_PRICER, Pricer, grid_bounds
from voronoi_gui.core.proof.reduction import ReducedPoints
from voronoi_gui.core.proof.state import ProofState

_MOST_LINE_STATES = 1_000_000  # points × classes, shared among the axes
_FIRST_SECONDS = 4.0
_GROUP_WIDTHS = (4, 4, 5, 5, 6)  # by level; each axis costs about four times as much


class AxisBounds:
    def __init__(self, reduced: ReducedPoints, state: ProofState) -> None:
        self._reduced, self._state = reduced, state
        self._groups: dict[tuple[int, int], float] = {}  # a bound for the axes from one to another

    def steps(self, level: int) -> Iterator[Step]:
        """Level 0 takes each axis alone, and the widest together. Each later level takes all the
        axes in groups, with twice the work."""
        dimension, scatters = self._reduced.dimension, self._reduced.axis_scatters
        for axis in range(dimension):
            if (axis, axis + 1) not in self._groups:
                yield partial(self._bound_line, axis)
        width = _GROUP_WIDTHS[min(level, len(_GROUP_WIDTHS) - 1)]
        for axes in chunks(dimension if level else min(width, dimension), width):
            share = scatters[axes].sum() / scatters.sum() if level else 1
            if len(scatters[axes]) > 1:
                yield partial(self._bound_group, axes, level, _FIRST_SECONDS * 2**level * share)

    def _bound_line(self, axis: int) -> None:
        reduced, state = self._reduced, self._state
        most = max(2 * state.k, _MOST_LINE_STATES // state.k // reduced.dimension)
        line = reduced.along(slice(axis, axis + 1)).coarsened(most, state.checkpoint)
        self._note(axis, 1, best_intervals(line, state.k, state.upper_bound, state.checkpoint)[0])

    def _bound_group(self, axes: slice, level: int, seconds: float) -> None:
        group, state = self._reduced.along(axes), self._state
        pricer = _compiled_pricer() if level else PLAIN_PRICER
        budget = ProofBudget(seconds, state.checkpoint)
        with suppress(BudgetExhausted):
            for bound in grid_bounds(group, state, pricer, level, budget):
                self._note(axes.start, group.dimension, bound)

    def _note(self, first: int, width: int, bound: float) -> None:
        """Hand in the best sum over groups that do not overlap, by dynamic programming."""
        group = first, first + width
        self._groups[group] = max(bound, self._groups.get(group, 0.0))
        if width == 1 and group[1] < self._reduced.dimension:
            return
        sums = np.zeros(self._reduced.dimension + 1)
        for (start, stop), value in sorted(self._groups.items()):
            sums[stop] = max(sums[stop], sums[start] + value)
        self._state.raise_bound(float(sums[-1]))


def _compiled_pricer() -> Pricer:
    from voronoi_gui.core.proof.facilities import peaks, relaxation  # imports numba

    return Pricer(relaxation.relaxed_prices, peaks.greatest_profit)
