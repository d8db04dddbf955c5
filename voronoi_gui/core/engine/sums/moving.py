"""Tallies that follow the points as they change class, step after step."""

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import for_kernel, in_parallel, inlined, kernel, shared_out
from voronoi_gui.core.engine.prefetching import prefetch
from voronoi_gui.core.engine.sums.tallies import tally_rows
from voronoi_gui.core.engine.sums.tally import HIGH, SCATTER, add_point, join_to_heavier
from voronoi_gui.core.engine.sums.weighted_tallies import add_weighted_point, of_point, of_weights

# Subtraction has cost too many digits once a sum is less than this share of the greatest it was.
_LEFT = 1 / 64
_AHEAD = 4  # rows
_NO_WEIGHTS = for_kernel(np.empty(0))


class MovingTallies:
    """For one thread."""

    def __init__(self, points: Floats, weights: Floats | None) -> None:
        self._points, self._weights = for_kernel(points), weights
        self.weights = _NO_WEIGHTS if weights is None else for_kernel(weights)
        self.labels: Ints = np.empty(0, np.intp)
        self.tallies: Floats = np.empty(0)
        self.peaks: Floats = np.empty(0)

    def of(self, labels: Ints, k: int) -> Floats:
        """The tallies of the classes 0 … k − 1, which the next call overwrites."""
        before, self.labels = self.labels, for_kernel(labels, np.intp)
        moved = (before != labels).nonzero()[0] if len(self.tallies) == k else None
        if moved is None or len(moved) > len(labels) // 5:
            self.tallies = tally_rows(self._points, labels, k, self._weights)
            self.peaks = np.zeros(self.tallies[:, 0].shape)
            return self.tallies
        given = self._points, self.weights, before, self.labels, moved
        worn, sizes = np.empty(self.peaks.shape, np.int32), np.zeros(k, np.int32)
        # Each class has one writer, so the cut changes no bit.
        state = self.tallies, self.peaks, worn, sizes
        in_parallel(
            lambda own: move_rows(*given, np.empty_like(moved), own.start, own.stop, *state),
            shared_out(k, len(moved) * (self._points.shape[1] + 8) * 2e-9, each=1),
        )
        return self.tallies


@kernel
def move_rows(
    points: Floats,
    weights: Floats,
    before: Ints,
    after: Ints,
    moved: Ints,
    own_movers: Ints,
    first: int,
    end: int,
    tallies: Floats,
    peaks: Floats,
    worn: NDArray[np.int32],
    sizes: NDArray[np.int32],
) -> None:
    """Update the classes from `first` to before `end`, and tally afresh each column of a class in
    which subtraction cost precision. A row of `worn` lists those, and `sizes` counts them."""
    p, any_worn = points.shape[1], False
    for sign in range(1, -2, -2):
        labels = after if sign > 0 else before
        count = 0
        for i in moved:
            own_movers[count] = i
            count += (first <= labels[i]) & (labels[i] < end)
        for place in range(count):
            i = own_movers[place]
            group = labels[i]
            prefetch(points[own_movers[min(place + _AHEAD, count - 1)]])
            if sign < 0 and not sizes[group]:
                sizes[group] = 1
                for axis in range(tallies.shape[2]):
                    peaks[group, axis] = max(peaks[group, axis], _fragile(tallies, group, axis, p))
            if len(weights):
                add_weighted_point(tallies, group, points[i], weights[i], float(sign))
            else:
                add_point(tallies, group, points[i], float(sign), True)
    for group in range(first, end):
        if sizes[group]:
            sizes[group] = _clear_worn(tallies, peaks[group], group, p, worn[group])
            any_worn |= sizes[group] > 0
    for i in range(len(points) if any_worn else 0):
        group, weight = after[i], weights[i] if len(weights) else 1.0
        for place in range(sizes[group] if first <= group < end else 0):
            axis = worn[group, place]
            own = of_point(points[i, axis], weight) if axis < p else of_weights(1.0, weight, -0.0)
            join_to_heavier(tallies, group, axis, own)


@inlined
def _fragile(tallies: Floats, group: int, axis: int, p: int) -> float:
    """A column's scatter, or the mass. Emptying a class leaves its scatter not a number."""
    return float(tallies[group, SCATTER if axis < p else HIGH, axis])


@inlined
def _clear_worn(tallies: Floats, peaks: Floats, group: int, p: int, worn: NDArray[np.int32]) -> int:
    count, columns = 0, tallies.shape[2]
    whole = columns > p and not _fragile(tallies, group, p, p) >= _LEFT * peaks[p]
    for axis in range(columns):
        if whole or not _LEFT * peaks[axis] <= _fragile(tallies, group, axis, p) < np.inf:
            worn[count], peaks[axis], count = axis, 0.0, count + 1
            for row in range(tallies.shape[1]):
                tallies[group, row, axis] = 0.0
    return count
