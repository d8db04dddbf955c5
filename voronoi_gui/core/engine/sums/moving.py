"""Tallies that follow the points as they change class, step after step."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import (
    Labels,
    Places,
    as_place,
    for_kernel,
    inlined,
    kernel,
    share,
)
from voronoi_gui.core.engine.sums.bunches import NO_WEIGHTS, Bunches, add_rows
from voronoi_gui.core.engine.sums.tallies import add_tallies
from voronoi_gui.core.engine.sums.tally import HIGH, SCATTER, join_to_heavier
from voronoi_gui.core.engine.sums.weighted_tallies import of_point, of_weights
from voronoi_gui.core.engine.vectors import WORD, count_bits, differing, lowest_bit
from voronoi_gui.core.parallel import power_of_two

# Subtraction has cost too many digits once a sum is less than this share of the greatest it was.
_LEFT = 1 / 64
_PER_GROUP = 150  # points on average, or joining the spans would cost more than it gains
_PER_SPAN = 40_000  # values, likewise
_MOVE_COST = 3  # moving a point costs as much as tallying this many afresh
_NOWHERE = -2  # not the label of an unsure point, which must count as a mover

Room = tuple[Places, Bunches]  # for the work of one thread


class MovingTallies(NamedTuple):
    """The rows are cut into spans by the size of the data. A group is a class within a span."""

    points: Floats
    weights: Floats  # empty if there are none
    labels: Labels  # padded to whole words
    before: Labels  # as the tallies have them
    movers: Ints  # words with a bit for each point whose two labels may differ
    tallies: Floats  # (spans, groups, 6, columns)
    totals: Floats  # of the classes
    peaks: Floats
    worn: NDArray[np.int32]  # for each group, the columns in which subtraction cost precision
    worn_counts: NDArray[np.int32]
    changed: Bools  # the groups that have gained or lost a point

    @classmethod
    def of(cls, points: Floats, weights: Floats | None, k: int) -> MovingTallies:
        """With no point in any class."""
        (n, p), weighted = points.shape, weights is not None
        most_spans = min(n // (_PER_GROUP * k), n * min(p + 4, 32) // _PER_SPAN, 8)
        words, spans = -(-n // WORD), power_of_two(most_spans)
        labels = np.full((2, words * WORD), _NOWHERE, np.int32)
        # Spare groups keep the spans off each other's cache lines.
        groups = spans, k + 2 * (spans > 1)
        tallies = np.empty((*groups, 6, p + weighted))
        totals = tallies[0] if spans == 1 else np.empty((k, 6, p + weighted))
        return cls(
            for_kernel(points), NO_WEIGHTS if weights is None else for_kernel(weights),
            labels[0], labels[1], np.empty(words, np.int64), tallies, totals,
            np.empty((*groups, p + weighted)), np.empty((*groups, p + weighted), np.int32),
            np.empty(groups, np.int32), np.empty(groups, np.bool_),
        )  # fmt: skip

    def room(self) -> Room:
        most_movers = (len(self.points) // len(self.tallies) + 2 * WORD) // _MOVE_COST
        bunches = Bunches.room_for(self.tallies.shape[1], self.points.shape[1])
        return np.empty(most_movers, np.uint32), bunches


@inlined
def keep_labels(moving: MovingTallies, start: int, stop: int) -> None:
    """Before the labels of some rows are changed."""
    labels, before = moving.labels[start:stop], moving.before[start:stop]
    for i in range(len(labels)):
        before[i] = labels[i]


@inlined
def find_movers(moving: MovingTallies, start: int, stop: int) -> None:
    """After they have been."""
    for first in range(start, stop, WORD):
        moving.movers[first // WORD] = differing(moving.labels[first:], moving.before[first:])


@kernel
def move_rows(moving: MovingTallies, span: int, first: int, end: int, room: Room) -> None:
    """Update a span's classes from `first` to before `end`. Each group has one writer, so that cut
    changes no bit."""
    start, stop = share(len(moving.movers), span, len(moving.tallies))
    rows, movers = range(WORD * start, min(WORD * stop, len(moving.points))), 0
    for word in range(start, stop):
        movers += count_bits(moving.movers[word])
    afresh = _MOVE_COST * movers > len(rows)
    for j in range(first, end):
        moving.changed[span, j], moving.worn_counts[span, j] = afresh, 0
        if afresh:
            _clear(moving.tallies[span, j])
            _clear(moving.peaks[span, j : j + 1])
    own, (listed, bunches) = slice(rows.start, rows.stop), room
    points, weights = moving.points[own], moving.weights[own]
    labels, before, tallies = moving.labels[own], moving.before[own], moving.tallies[span]
    if afresh:
        add_rows(points, weights, labels, listed[:0], (first, end), 1.0, tallies, bunches)
    elif movers:
        chosen = listed[:movers]
        _list_bits(moving.movers[start:stop], listed)
        add_rows(points, weights, labels, chosen, (first, end), 1.0, tallies, bunches)
        _note_changes(moving, span, labels, before, chosen, first, end)
        add_rows(points, weights, before, chosen, (first, end), -1.0, tallies, bunches)
        _mend(moving, span, rows, first, end)


@inlined
def total_up(moving: MovingTallies, j: int) -> bool:
    """Bring a class's total up to date. Says whether it has changed."""
    spans, changed = len(moving.tallies), False
    for span in range(spans):
        changed |= moving.changed[span, j]
    if changed and spans > 1:
        _clear(moving.totals[j])
        for span in range(spans):
            own = slice(j, j + 1)
            add_tallies(moving.tallies[span, own], moving.totals[own], len(moving.weights) > 0)
    return changed


@inlined
def _list_bits(words: Ints, listed: Places) -> None:
    count = as_place(0)
    for word in range(len(words)):
        bits = words[word]
        while bits:
            listed[count], count = WORD * word + lowest_bit(bits), count + as_place(1)
            bits &= bits - 1


@inlined
def _note_changes(
    moving: MovingTallies,
    span: int,
    labels: Labels,
    before: Labels,
    movers: Places,
    first: int,
    end: int,
) -> None:
    """Mark the groups that gain or lose points, and note the peaks of those about to lose."""
    tallies, peaks, p = moving.tallies[span], moving.peaks[span], moving.points.shape[1]
    changed, has_lost = moving.changed[span], moving.worn_counts[span]
    for place in range(len(movers)):
        new, old = labels[movers[place]], before[movers[place]]
        # A needless write would take the cache line from other threads.
        if (first <= new) & (new < end) & (not changed[new]):
            changed[new] = True
        if (first <= old) & (old < end) & (not has_lost[old]):
            changed[old], has_lost[old] = True, 1
            for axis in range(tallies.shape[2]):
                peaks[old, axis] = max(peaks[old, axis], _fragile(tallies, old, axis, p))


@inlined
def _mend(moving: MovingTallies, span: int, rows: range, first: int, end: int) -> None:
    """Tally afresh each worn column of the groups that have lost points."""
    points, weights, counts = moving.points, moving.weights, moving.worn_counts[span]
    tallies, worn, p, any_worn = moving.tallies[span], moving.worn[span], points.shape[1], False
    for j in range(first, end):
        if counts[j]:
            counts[j] = _clear_worn(tallies, moving.peaks[span, j], j, p, worn[j])
            any_worn |= counts[j] > 0
    if not any_worn:
        return
    for i in rows:
        j, weight = moving.labels[i], weights[i] if len(weights) else 1.0
        for place in range(counts[j] if first <= j < end else 0):
            axis = worn[j, place]
            own = of_point(points[i, axis], weight) if axis < p else of_weights(1.0, weight, -0.0)
            join_to_heavier(tallies, j, axis, own)


@inlined
def _fragile(tallies: Floats, group: int, axis: int, p: int) -> float:
    """A column's scatter, or the mass. Emptying a group leaves its scatter not a number."""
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


@inlined
def _clear(rows: Floats) -> None:
    for row in range(len(rows)):
        for axis in range(rows.shape[1]):
            rows[row, axis] = 0.0
