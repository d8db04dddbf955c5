"""The kernel of `yinyang.py`: one step of the bounds, a batch of points at a time."""

from typing import Any, NamedTuple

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
from voronoi_gui.core.engine.screens.lanes import WIDTH, filled, load, roots, store
from voronoi_gui.core.engine.screens.listing import Listed, list_within, room_for_list
from voronoi_gui.core.engine.screens.panels import (
    MOST_FOLDS,
    PANEL,
    dot_products,
    folds_of,
    lanes_within,
    least_above,
    least_distances,
    store_squares,
)
from voronoi_gui.core.engine.vectors import (
    greater,
    lesser,
    lowest_bit,
    onward,
    plus_product,
    where_less,
)

Single = np.float32

# The rows of a batch's state. What a point knows of its likeliest centre is "best".
_REACH, _OFFSET, _LEAST, _SECOND, _GROUP, _BEST_NORM, _BEST_RIVAL, _BEST_UPPER, _UPPER = range(9)
_ZERO, _TINY_SQUARE = np.float32(0), np.float32(1e-37)
_SHRINK, _STRETCH = np.float32(1 - SINGLE_SHARE), np.float32(1 + SINGLE_SHARE)


class Bounded(NamedTuple):
    points: Floats
    pairs: NDArray[np.int32]
    norms: Singles  # padded to whole batches
    slopes: Singles
    frame: ScreenFrame
    tolerance: Tolerance
    panels: CentrePanels
    upper: Singles  # empty, like the next, if no bounds are kept
    lower: Singles  # (batches, groups, points)


class Batch(NamedTuple):
    """Room for the work on some points."""

    squares: Singles  # (groups, points, 16): at most the squared distance to each centre
    state: Singles  # (rows, points)
    lower: Singles  # (groups, points), in place of bounds that are not kept
    best: Labels
    opened: Listed  # the points whose class may have changed
    listed: Listed
    candidates: Ints
    exact: Floats

    @classmethod
    def of(cls, groups: int) -> Batch:
        room = aligned((groups * (PANEL + 1) + _UPPER + 1, BATCH), np.float32)
        squares, rest = room[: groups * PANEL].reshape(groups, BATCH, PANEL), room[groups * PANEL :]
        rest[:] = 0
        lists = np.empty(BATCH, np.int32), room_for_list(), room_for_list()
        closer = np.empty(groups * PANEL, np.intp), np.empty(groups * PANEL)
        return cls(squares, rest[groups:], rest[:groups], *lists, *closer)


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
            upper, lower = all_upper[first:], all_lower[first // BATCH]
        else:
            upper, lower = state[_UPPER], batch.lower
            for at in range(own.stop - first):
                labels[first + at], upper[at] = 0, np.inf
        count = _loosen(labels[own], upper, lower, norms[first:], panels, floor, batch)
        opened = batch.opened[:count]
        if not len(opened):
            continue
        for group in range(len(lower)):
            _measure(pairs[own], slopes[own], panels, group, margin, lower[group], batch)
        _rank(lower, state)
        _find_best(opened, panels, batch)
        _bound_best(norms[first:], tolerance, floor, state)
        doubtful = _settle(opened, points[own], labels[own], upper, lower, batch)
        for at in batch.listed[:doubtful]:
            i = first + at
            labels[i], distance = _look_closer(points[i], centres, panels, frame, lower, at, batch)
            upper[at] = distance if norms[i] < FAR else np.inf
            unsure += labels[i] == UNSURE
    return unsure


@inlined
def _reach(distance: Any, norm: Any, floor: Single) -> Any:
    """No centre ties with one at that distance if it is farther than this."""
    return distance * filled(_STRETCH) + (filled(1e-14) * norm + filled(floor))


@inlined
def _loosen(
    labels: Labels,
    upper: Singles,
    lower: Singles,
    norms: Singles,
    panels: CentrePanels,
    floor: Single,
    batch: Batch,
) -> int:
    """Allow for the centres' moves. A point whose class they cannot have changed reaches nothing.
    The others, which are listed and counted, reach at least their own group."""
    state, zero = batch.state, filled(0.0)
    for at in range(len(labels)):
        upper[at] += panels.shifts[as_place(max(labels[at], 0))]
    for at in range(len(labels), BATCH):
        upper[at] = -np.inf
    for start in range(0, BATCH, WIDTH):
        least = filled(np.inf)
        for group in range(len(lower)):
            row = onward(lower[group], start)
            rest = plus_product(filled(-panels.drifts[group]), filled(_SHRINK), load(row))
            store(row, greater(rest, zero))
            least = lesser(load(row), least)
        distance, norm = load(onward(upper, start)) * filled(_STRETCH), load(onward(norms, start))
        reach = _reach(distance, norm, floor)
        store(onward(upper, start), distance)
        store(onward(state[_LEAST], start), least)
        store(onward(state[_REACH], start), where_less(reach, least, filled(-np.inf), reach))
        store(onward(state[_OFFSET], start), norm * norm * filled(_SHRINK))
    count = list_within(state[_LEAST], state[_REACH], batch.opened)
    for at in batch.opened[:count]:
        lower[as_place(panels.groups[as_place(max(labels[at], 0))]), at] = 0
    return count


@inlined
def _measure(
    pairs: NDArray[np.int32],
    slopes: Singles,
    panels: CentrePanels,
    group: int,
    margin: int,
    lower: Singles,
    batch: Batch,
) -> None:
    """Fresh bounds on one group for the points that reach it, four points at a time."""
    listed, panel, squares = batch.listed, panels.pairs[group], batch.squares[group]
    offsets, theirs, own = panels.offsets[group], panels.slopes[group], batch.state[_OFFSET]
    count = list_within(lower, batch.state[_REACH], listed)
    folds = folds_of(len(panels.norms) - PANEL * group)
    for spare in range(3):
        listed[as_place(count + spare)] = listed[0]
    for slot in range(0, count, 4):
        a, b = listed[as_place(slot)], listed[as_place(slot + 1)]
        c, d = listed[as_place(slot + 2)], listed[as_place(slot + 3)]
        rows = pairs[a], pairs[b], pairs[c], pairs[d]
        # Each of these is compiled for its own number.
        if folds == 1:
            of_a, of_b, of_c, of_d = dot_products(panel, rows, margin, 1)
        elif folds == 2:
            of_a, of_b, of_c, of_d = dot_products(panel, rows, margin, 2)
        else:
            of_a, of_b, of_c, of_d = dot_products(panel, rows, margin, MOST_FOLDS)
        lower[a], lower[b], lower[c], lower[d] = least_distances(
            store_squares(squares[a], of_a, offsets, theirs, own[a], slopes[a]),
            store_squares(squares[b], of_b, offsets, theirs, own[b], slopes[b]),
            store_squares(squares[c], of_c, offsets, theirs, own[c], slopes[c]),
            store_squares(squares[d], of_d, offsets, theirs, own[d], slopes[d]),
        )


@inlined
def _rank(lower: Singles, state: Singles) -> None:
    """Each point's two least bounds, and the group of the first."""
    for start in range(0, BATCH, WIDTH):
        least = second = filled(np.inf)
        best = filled(0.0)
        for group in range(len(lower)):
            bounds = load(onward(lower[group], start))
            second = lesser(greater(bounds, least), second)
            best = where_less(bounds, least, filled(float(group)), best)
            least = lesser(bounds, least)
        store(onward(state[_LEAST], start), least)
        store(onward(state[_SECOND], start), second)
        store(onward(state[_GROUP], start), best)


@inlined
def _find_best(opened: Listed, panels: CentrePanels, batch: Batch) -> None:
    """The centre with the least bound, and the square of the next bound in its group."""
    state = batch.state
    for at in opened:
        group, least = as_place(np.int32(state[_GROUP, at])), state[_LEAST, at]
        squares, cut = batch.squares[group, at], least * least * _STRETCH + _TINY_SQUARE
        close = lanes_within(squares, cut)
        best = batch.best[at] = panels.members[group, as_place(lowest_bit(close))]
        state[_BEST_NORM, at] = panels.norms[as_place(best)]
        state[_BEST_RIVAL, at] = _ZERO if close & close - 1 else least_above(squares, cut)


@inlined
def _bound_best(norms: Singles, tolerance: Tolerance, floor: Single, state: Singles) -> None:
    """A bound above the distance to that centre, and the shorter reach that follows from it."""
    for start in range(0, BATCH, WIDTH):
        norm, other = load(onward(norms, start)), load(onward(state[_BEST_NORM], start))
        least = load(onward(state[_LEAST], start))
        square, apart = least * least, (norm - other) * (norm - other)
        error = filled(tolerance.width) * norm * other
        error = error + filled(4 * SINGLE_SHARE) * (norm * norm + other * other)
        error = error + filled(tolerance.growth) * greater(square - apart, apart - square)
        distance = where_less(
            greater(norm, other), filled(FAR), roots(square + error), filled(np.inf)
        )
        reach, rival = onward(state[_REACH], start), onward(state[_BEST_RIVAL], start)
        store(onward(state[_BEST_UPPER], start), distance)
        store(reach, lesser(_reach(distance, norm, floor), load(reach)))
        store(rival, roots(load(rival)))


@inlined
def _settle(
    opened: Listed, points: Floats, labels: Labels, upper: Singles, lower: Singles, batch: Batch
) -> int:
    """Label the points that reach only one centre now. List the rest, and count them."""
    state, doubtful = batch.state, 0
    for at in opened:
        group, rival = as_place(np.int32(state[_GROUP, at])), state[_BEST_RIVAL, at]
        if min(rival, state[_SECOND, at]) > state[_REACH, at]:
            labels[at], upper[at], lower[group, at] = batch.best[at], state[_BEST_UPPER, at], rival
        else:
            batch.listed[as_place(doubtful)], doubtful = at, doubtful + 1
            prefetch(points[at])
    return doubtful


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
            bits = lanes_within(batch.squares[group, at], limit * limit)
            lower[group, at] = np.sqrt(least_above(batch.squares[group, at], limit * limit))
            while bits and panels.members[group, lowest_bit(bits)] >= 0:
                candidates[count], count = panels.members[group, lowest_bit(bits)], count + 1
                bits &= bits - 1
    best, distance = decide(point, centres, frame, candidates[:count], batch.exact), np.inf
    for place in range(count):
        own, group = np.sqrt(batch.exact[place]) * frame.unit, panels.groups[candidates[place]]
        if candidates[place] == best:
            distance = own
        else:
            lower[group, at] = min(lower[group, at], min(own, FAR))
    return best, distance
