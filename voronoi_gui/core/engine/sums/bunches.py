"""Points join and leave tallies in bunches of one class, whose sums then stay in registers."""

from typing import Any, NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.engine.compiled import Labels, Places, as_place, for_kernel, inlined, kernel
from voronoi_gui.core.engine.prefetching import prefetch
from voronoi_gui.core.engine.quads import QUAD, alike, product_error, read, spread, write
from voronoi_gui.core.engine.sums.tally import (
    ANCHOR,
    COUNT,
    HIGH,
    LOW,
    OFFSET,
    SCATTER,
    join_to_heavier,
    two_sum,
)
from voronoi_gui.core.engine.sums.weighted_tallies import of_point
from voronoi_gui.core.engine.vectors import greater, plus_product

NO_WEIGHTS = for_kernel(np.empty(0))


class Bunches(NamedTuple):
    """One thread's room for the rows that wait to be added to each class."""

    rows: Places
    counts: Places

    @classmethod
    def room_for(cls, k: int, p: int) -> Bunches:
        # Long rows are each a stream from memory, and the processor follows only a few.
        return cls(np.empty((k, 32 if p <= 32 else 8), np.uint32), np.zeros(k, np.uint32))


@kernel
def add_rows(
    points: Floats,
    weights: Floats,
    labels: Labels,
    chosen: Places,
    classes: tuple[int, int],
    sign: float,
    tallies: Floats,
    bunches: Bunches,
) -> None:
    """Add the chosen rows that are in a range of classes, or with a sign of −1 remove them. If none
    is chosen, all are. The weights are empty if there are none."""
    (waiting, counts), (first, end) = bunches, classes
    for place in range(len(chosen) or len(points)):
        i = as_place(chosen[place]) if len(chosen) else as_place(place)
        j = as_place(labels[i])
        is_own = (first <= labels[i]) & (labels[i] < end)  # a branch would be unpredictable
        if points.shape[1] > 2 * QUAD or len(chosen):  # short rows in order come by themselves
            prefetch(points[i if is_own else as_place(0)])
        slot = as_place(counts[j])
        waiting[j, slot], counts[j] = i, slot + as_place(is_own)
        if is_own & (slot == as_place(waiting.shape[1] - 1)):
            _add_bunch(points, weights, waiting[j], sign, tallies, j)
            counts[j] = 0
    for j in range(first, end):
        if counts[j]:
            _add_bunch(points, weights, waiting[j, : counts[j]], sign, tallies, as_place(j))
            counts[j] = 0


@kernel
def _add_bunch(
    points: Floats, weights: Floats, rows: Places, sign: float, tallies: Floats, group: int
) -> None:
    own, p, mass = tallies[group], points.shape[1], float(len(rows))
    if len(weights):
        _add_weights(weights, rows, sign, own[:, p])
        heaviest = _put_heaviest_first(weights, rows)
        if sign > 0 and 0 < own[COUNT, 0] < heaviest:
            for axis in range(p):
                join_to_heavier(tallies, group, axis, of_point(points[rows[0], axis], heaviest))
            rows = rows[1:]
        mass = 0.0
        for place in range(len(rows)):
            mass += weights[rows[place]]
    if not mass:
        return
    before = own[COUNT, 0]
    for axis in range(0 if before else p):
        own[ANCHOR, axis] = points[rows[0], axis]
    after = before + sign * mass
    for axis in range(0, p - p % QUAD, QUAD):
        _add_values(points, weights, rows, own, axis, spread(sign), after)
    for axis in range(p - p % QUAD, p):
        _add_values(points, weights, rows, own, axis, sign, after)


@inlined
def _add_values(
    points: Floats, weights: Floats, rows: Places, own: Floats, axis: int, sign: Any, mass: float
) -> None:
    """One column, or four if the sign is a quad. The group ends with that mass."""
    high, low = sign * read(own[HIGH], axis, sign), sign * read(own[LOW], axis, sign)
    anchor, offset = read(own[ANCHOR], axis, sign), read(own[OFFSET], axis, sign)
    gaps = squares = zero = alike(0.0, sign)
    for place in range(len(rows)):
        term = x = read(points[rows[place]], axis, sign)
        pull = gap = (x - anchor) - offset
        if len(weights):
            weight = alike(weights[rows[place]], sign)
            term, pull, low = weight * x, weight * gap, low + product_error(weight, x)
        high, lost = two_sum(high, term)
        low, gaps, squares = low + lost, gaps + pull, plus_product(squares, pull, gap)
    shift = gaps * sign * alike(1 / mass, sign)
    growth = greater(zero, squares - gaps * shift)  # it is negative only after an underflow
    write(own[COUNT], axis, alike(mass, sign))
    write(own[HIGH], axis, sign * high)
    write(own[LOW], axis, sign * low)
    write(own[OFFSET], axis, offset + shift)
    write(own[SCATTER], axis, read(own[SCATTER], axis, sign) + sign * growth)


@inlined
def _add_weights(weights: Floats, rows: Places, sign: float, column: Floats) -> None:
    high, low = column[HIGH], column[LOW]
    for place in range(len(rows)):
        high, lost = two_sum(high, sign * weights[rows[place]])
        low += lost
    column[COUNT], column[HIGH], column[LOW] = column[COUNT] + sign * len(rows), high, low


@inlined
def _put_heaviest_first(weights: Floats, rows: Places) -> float:
    """It may have to be the anchor: a light one far away would cost the rest their digits."""
    top, heaviest = 0, 0.0
    for place in range(len(rows)):
        weight = weights[rows[place]]
        top, heaviest = place if weight > heaviest else top, max(heaviest, weight)
    rows[0], rows[top] = rows[top], rows[0]
    return heaviest
