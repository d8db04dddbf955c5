"""The kernel of `yinyang.py`: one step of the bounds, a batch of points at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import (
    Labels,
    aligned,
    as_place,
    inlined,
    kernel,
    share,
)
from voronoi_gui.core.engine.prefetching import prefetch
from voronoi_gui.core.engine.screens import lanes
from voronoi_gui.core.engine.screens.directions import (
    FAR,
    SINGLE_SHARE,
    CentrePanels,
    Singles,
    Tolerance,
    move_panel,
)
from voronoi_gui.core.engine.screens.doubts import BATCH, SINGLE_UNDERFLOW, UNSURE, decide
from voronoi_gui.core.engine.screens.frame import ScreenFrame
from voronoi_gui.core.engine.screens.panels import (
    MOST_FOLDS,
    PANEL,
    dot_products,
    folds_of,
    lanes_within,
    least_above,
    store_squares,
)
from voronoi_gui.core.engine.vectors import lowest_bit, plus_product

Single = np.float32

_REACH, _LEAST, _SECOND, _GROUP, _UPPER = range(5)
_SHRINK, _STRETCH = np.float32(1 - SINGLE_SHARE), np.float32(1 + SINGLE_SHARE)


class Bounded(NamedTuple):
    points: Floats
    pairs: NDArray[np.int32]
    norms: Singles
    slopes: Singles
    frame: ScreenFrame
    tolerance: Tolerance
    panels: CentrePanels
    upper: Singles  # empty, like the next, if no bounds are kept
    lower: Singles  # (batches, groups, points), squared


class Batch(NamedTuple):
    """Room for the work on some points."""

    squares: Singles  # (groups, points, 16): at most the squared distance to each centre
    state: Singles  # (5, points)
    lower: Singles  # (groups, points), in place of bounds that are not kept
    listed: Ints
    candidates: Ints
    exact: Floats

    @classmethod
    def of(cls, groups: int) -> Batch:
        squares = aligned((groups, BATCH, PANEL), np.float32)
        state, lower = np.empty((5, BATCH), np.float32), np.zeros((groups, BATCH), np.float32)
        listed, candidates = np.empty(BATCH + 4, np.intp), np.empty(groups * PANEL, np.intp)
        return cls(squares, state, lower, listed, candidates, np.empty(groups * PANEL))


@kernel
def aim(bounded: Bounded, centres: Floats, hidden: Bools, part: int, parts: int) -> None:
    panels = bounded.panels
    for group in range(*share(len(panels.members), part, parts)):
        move_panel(panels, group, centres, hidden, bounded.frame, bounded.tolerance.tilt)


@kernel
def label(
    bounded: Bounded, centres: Floats, labels: Labels, start: int, stop: int, batch: Batch
) -> int:
    points, pairs, norms, slopes, frame, tolerance, panels, all_upper, all_lower = bounded
    floor = np.float32(4 * frame.rounding * frame.unit + SINGLE_UNDERFLOW)
    margin, state, unsure = tolerance.margin, batch.state, 0
    for first in range(start, stop, BATCH):
        own = slice(first, min(first + BATCH, stop))
        if len(all_lower):
            upper, lower = all_upper[own], all_lower[first // BATCH]
        else:
            upper, lower = state[_UPPER], batch.lower
            for at in range(own.stop - first):
                labels[first + at], upper[at] = 0, np.inf
        _loosen(labels[own], upper, lower, norms[own], panels, floor, state)
        for group in range(len(lower)):
            _measure(
                pairs[own], norms[own], slopes[own], panels, group, margin, lower[group], batch
            )
        _rank(lower, state)
        doubtful = _settle(
            points[own], norms[own], panels, tolerance, floor, labels[own], upper, lower, batch
        )
        for at in batch.listed[:doubtful]:
            i = first + at
            labels[i], distance = _look_closer(points[i], centres, panels, frame, lower, at, batch)
            upper[at] = distance if norms[i] < FAR else np.inf
            unsure += labels[i] == UNSURE
    return unsure


@inlined
def _settle(
    points: Floats,
    norms: Singles,
    panels: CentrePanels,
    tolerance: Tolerance,
    floor: Single,
    labels: Labels,
    upper: Singles,
    lower: Singles,
    batch: Batch,
) -> int:
    """Label the measured points that reach only one centre now. List the rest, and count them."""
    state, listed, doubtful = batch.state, batch.listed, 0
    for slot in range(_list_within(state[_LEAST], state[_REACH], listed)):
        at = as_place(listed[slot])
        group, least, norm = as_place(np.int32(state[_GROUP, at])), state[_LEAST, at], norms[at]
        squares = batch.squares[group, at]
        best = panels.members[group, as_place(lowest_bit(lanes_within(squares, least)))]
        other = panels.norms[as_place(best)]
        error = tolerance.width * norm * other + np.float32(4 * SINGLE_SHARE) * (
            norm * norm + other * other
        )
        error += tolerance.growth * abs(least - (norm - other) * (norm - other))
        distance = np.sqrt(abs(least + error)) if max(norm, other) < FAR else np.float32(np.inf)
        limit = min(_reach(distance, norm, floor), state[_REACH, at])
        close = lanes_within(squares, limit)
        if state[_SECOND, at] > limit and close and not close & close - 1:
            labels[at], upper[at], lower[group, at] = best, distance, least_above(squares, limit)
        else:
            listed[doubtful], state[_REACH, at], doubtful = at, limit, doubtful + 1
            prefetch(points[at])
    return doubtful


@inlined
def _reach(distance: Single, norm: Single, floor: Single) -> Single:
    """No centre ties with one at that distance if its squared distance is above this."""
    reach = distance * _STRETCH + (np.float32(1e-14) * norm + floor)
    return reach * reach


@inlined
def _loosen(
    labels: Labels,
    upper: Singles,
    lower: Singles,
    norms: Singles,
    panels: CentrePanels,
    floor: Single,
    state: Singles,
) -> None:
    """Allow for the centres' moves. A point whose class they cannot have changed reaches nothing,
    and any other at least its own group."""
    least, reaches, zero = state[_LEAST], state[_REACH], lanes.filled(0.0)
    for start in range(0, BATCH, lanes.WIDTH):
        lowest = lanes.filled(np.inf)
        for group in range(len(lower)):
            row, loss = lower[group, start:], lanes.filled(-panels.drifts[group])
            rest = plus_product(loss, lanes.filled(_SHRINK), lanes.roots(lanes.load(row)))
            bounds = lanes.if_less(zero, rest, plus_product(zero, rest, rest), zero)
            lanes.store(row, bounds)
            lowest = lanes.if_less(bounds, lowest, bounds, lowest)
        lanes.store(least[start:], lowest)
        lanes.store(reaches[start:], lanes.filled(-np.inf))
    for at in range(len(labels)):
        best = as_place(max(labels[at], 0))
        distance = upper[at] = (upper[at] + panels.shifts[best]) * _STRETCH
        reach, group = _reach(distance, norms[at], floor), as_place(panels.groups[best])
        is_open = least[at] <= reach
        reaches[at] = reach if is_open else np.float32(-np.inf)
        lower[group, at] = min(lower[group, at], reach if is_open else np.float32(np.inf))


@inlined
def _list_within(values: Singles, limits: Singles, listed: Ints) -> int:
    count = 0
    for start in range(0, BATCH, 4 * PANEL):
        bits = 0
        for shift in range(0, 4 * PANEL, PANEL):
            bits |= lanes_within(values[start + shift :], limits[start + shift :]) << shift
        while bits:
            listed[as_place(count)], count = start + lowest_bit(bits), count + 1
            bits &= bits - 1
    return count


@inlined
def _measure(
    pairs: NDArray[np.int32],
    norms: Singles,
    slopes: Singles,
    panels: CentrePanels,
    group: int,
    margin: int,
    lower: Singles,
    batch: Batch,
) -> None:
    """Fresh bounds on one group for the points that reach it, four points at a time."""
    listed, panel, squares = batch.listed, panels.pairs[group], batch.squares[group]
    offsets, theirs = panels.offsets[group], panels.slopes[group]
    count = _list_within(lower, batch.state[_REACH], listed)
    folds = folds_of(len(panels.norms) - PANEL * group)
    for spare in range(3):
        listed[count + spare] = listed[0]
    for slot in range(0, count, 4):
        a, b = as_place(listed[as_place(slot)]), as_place(listed[as_place(slot + 1)])
        c, d = as_place(listed[as_place(slot + 2)]), as_place(listed[as_place(slot + 3)])
        rows = pairs[a], pairs[b], pairs[c], pairs[d]
        # Each of these is compiled for its own number.
        if folds == 1:
            of_a, of_b, of_c, of_d = dot_products(panel, rows, margin, 1)
        elif folds == 2:
            of_a, of_b, of_c, of_d = dot_products(panel, rows, margin, 2)
        else:
            of_a, of_b, of_c, of_d = dot_products(panel, rows, margin, MOST_FOLDS)
        lower[a] = store_squares(squares[a], of_a, offsets, theirs, _offset(norms[a]), slopes[a])
        lower[b] = store_squares(squares[b], of_b, offsets, theirs, _offset(norms[b]), slopes[b])
        lower[c] = store_squares(squares[c], of_c, offsets, theirs, _offset(norms[c]), slopes[c])
        lower[d] = store_squares(squares[d], of_d, offsets, theirs, _offset(norms[d]), slopes[d])


@inlined
def _offset(norm: Single) -> Single:
    return norm * norm * _SHRINK


@inlined
def _rank(lower: Singles, state: Singles) -> None:
    """Each point's two least bounds, and the group of the first."""
    for start in range(0, BATCH, lanes.WIDTH):
        least = second = lanes.filled(np.inf)
        best = lanes.filled(0.0)
        for group in range(len(lower)):
            bounds = lanes.load(lower[group, start:])
            loser = lanes.if_less(least, bounds, bounds, least)
            second = lanes.if_less(loser, second, loser, second)
            best = lanes.if_less(bounds, least, lanes.filled(float(group)), best)
            least = lanes.if_less(bounds, least, bounds, least)
        lanes.store(state[_LEAST, start:], least)
        lanes.store(state[_SECOND, start:], second)
        lanes.store(state[_GROUP, start:], best)


@inlined
def _look_closer(
    point: Floats,
    centres: Floats,
    panels: CentrePanels,
    frame: ScreenFrame,
    lower: Singles,
    at: int,
    batch: Batch,
) -> tuple[int, float]:
    """The class of a point that has several centres within reach, and its distance."""
    candidates, count, limit = batch.candidates, 0, batch.state[_REACH, at]
    for group in range(len(lower)):
        if lower[group, at] <= limit:
            bits = lanes_within(batch.squares[group, at], limit)
            lower[group, at] = least_above(batch.squares[group, at], limit)
            while bits and panels.members[group, lowest_bit(bits)] >= 0:
                candidates[count], count = panels.members[group, lowest_bit(bits)], count + 1
                bits &= bits - 1
    best, distance = decide(point, centres, frame, candidates[:count], batch.exact), np.inf
    for place in range(count):
        own, group = np.sqrt(batch.exact[place]) * frame.unit, panels.groups[candidates[place]]
        if candidates[place] == best:
            distance = own
        else:
            lower[group, at] = min(lower[group, at], min(own, FAR) ** 2)
    return best, distance
