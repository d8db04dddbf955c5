"""Step after step in one kernel, on all cores: no Python runs between two steps."""

import time
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine.board import END, OVER, board_for, claim, finish, stop_before
from voronoi_gui.core.engine.compiled import Labels, inlined, kernel, share
from voronoi_gui.core.engine.screens import bounds, tiles
from voronoi_gui.core.engine.screens.bounds import Bounded
from voronoi_gui.core.engine.screens.copies import Copies, find_copies
from voronoi_gui.core.engine.screens.doubts import BATCH, settle_near_ties
from voronoi_gui.core.engine.screens.screen import Screen
from voronoi_gui.core.engine.screens.tiles import Tiled
from voronoi_gui.core.engine.sums import moving, tallies, weighted_tallies
from voronoi_gui.core.engine.sums.moving import MovingTallies
from voronoi_gui.core.engine.sums.two_pass import CompiledSummaries, recentre
from voronoi_gui.core.parallel import threads_for, together
from voronoi_gui.core.summaries import Summaries

_RECENTRE, _JUDGE, _AIM, _LABEL, _TALLY, _ROUND = range(6)  # the phases of a step
_MOST_STEPS = 256  # in one call
_MOST_SECONDS = 0.5  # likewise, so that Ctrl+C is heard
_SURE_STEPS = 4  # a run may end after these, so they alone must pay for waking a thread
_SECONDS_PER_PART = 5e-5


class _Classes(NamedTuple):
    centres: Floats
    fixed: Bools
    stale: Bools  # the centres that may be off their centroids
    copies: Copies
    masses: Floats
    moments: Floats
    hashes: Ints  # of the centres after each step of a call


class Run:
    """Some centres and their classes, each partition worked out from the one before."""

    def __init__(self, screen: Screen, weights: Floats | None, centres: Floats) -> None:
        """The weights are in the weight unit. It has no classes until it is given centres."""
        (k, p), n = centres.shape, len(screen.points)
        self._screen, self._aimed = screen, screen.aimed(centres, remembers=True)
        self._sums = MovingTallies.of(screen.points, weights, k)
        self._seconds = screen.cost(k)
        threads = threads_for(_SURE_STEPS * self._seconds)
        of_centres = min(threads, 1 + k * p // 2048)
        of_points = threads * min(8, 1 + int(self._seconds / _SECONDS_PER_PART / threads))
        # More parts keep the tallies of each in the cache, but each part looks at every mover.
        spans = len(self._sums.tallies)
        of_groups = spans * min(k, max(-(-threads // spans), min(p // 16, k * p // 4096)))
        of_points = min(of_points, -(-n // BATCH))
        self._parts = of_centres, 1, of_centres, of_points, of_groups, of_centres
        fixed, stale = np.zeros((2, k), np.bool_)
        self._classes = _Classes(
            np.full((k, p), np.nan), fixed, stale, Copies.room_for(k), np.empty(k),
            np.empty((3, k, p)), np.empty(_MOST_STEPS + 1, np.int64),
        )  # fmt: skip

    def move_to(self, centres: Floats) -> None:
        if self._takes(centres):
            self._work(self._parts[_RECENTRE], 0)

    def leap(self, centres: Floats, fixed: Bools | None, most: float) -> tuple[Floats, int] | None:
        """The centres at the end or after the `most` steps, and how many steps that took. None if
        they may have come round in a circle."""
        own, made = self._classes, 0
        own.fixed[:], own.stale[:] = False if fixed is None else fixed, True
        is_new = self._takes(centres)
        first = self._parts[_RECENTRE] if is_new else sum(self._parts)
        hashes = [] if is_new else [find_copies(own.centres, own.copies)]
        while True:
            steps = int(min(most - made, _MOST_STEPS, 1 + _MOST_SECONDS / self._seconds))
            done = self._work(first, steps)
            hashes += own.hashes[0 if is_new else 1 : done + 1].tolist()
            if len(set(hashes)) < len(hashes):
                return None
            made, first, is_new = made + done, sum(self._parts), False
            if done < steps or made == most:
                return own.centres.copy(), made

    @property
    def labels(self) -> Labels:
        """They change with the centres."""
        return self._sums.labels[: len(self._sums.points)]

    def summaries(self, weight_unit: float | None) -> Summaries:
        own, counts = self._classes, tallies.counts_of(self._sums.totals)
        masses, moments = own.masses.copy(), own.moments.copy()
        return CompiledSummaries.of_moments(counts, masses, moments, weight_unit)

    def _takes(self, centres: Floats) -> bool:
        """Whether the centres are others than those it had."""
        own = self._classes
        if own.centres.tobytes() == centres.tobytes():
            return False
        own.centres[:], own.copies.moved[:] = centres, True
        return True

    def _work(self, ticket: int, steps: int) -> int:
        """From a ticket to the end of that step, where step 0 only finds the classes of the
        centres as they are. Returns how many steps were made."""
        cycle, screen = sum(self._parts), self._screen
        threads = threads_for(min(steps + 1, _SURE_STEPS) * self._seconds)
        while True:
            board = board_for(ticket, (steps + 1) * cycle)
            together(partial(self._join, board), threads)
            ticket = int(board[END])
            if ticket % cycle != sum(self._parts[:_TALLY]):
                return ticket // cycle - 1
            settle_near_ties(screen.points, self._classes.centres, screen.frame.scale, self.labels)

    def _join(self, board: Ints) -> None:
        aimed = self._aimed
        tiled = aimed if isinstance(aimed, Tiled) else None
        bounded = aimed if isinstance(aimed, Bounded) else None
        work = board, self._parts, self._classes, self._sums, tiled, bounded
        room = self._screen.room(len(self._classes.centres)), self._sums.room()
        while not take_steps(*work, *room):
            time.sleep(0)


@kernel
def take_steps(
    board: Ints,
    parts: tuple[int, ...],
    classes: _Classes,
    sums: MovingTallies,
    tiled: Tiled | None,
    bounded: Bounded | None,
    room: Any,
    tally_room: moving.Room,
) -> bool:
    """Do parts until the work is over, or there has long been none to do. It ends early once no
    centre moves, and before the tallying if there are near-ties."""
    centres, hidden, n = classes.centres, classes.copies.hidden, len(sums.points)
    while True:
        phase, part, ticket = claim(board, parts)
        if phase < 0:
            return phase == OVER
        if phase == _RECENTRE:
            _recentre(classes, *share(len(centres), part, parts[phase]))
        elif phase == _JUDGE:
            if not _any(classes.copies.moved):
                stop_before(board, ticket + 1)
            classes.hashes[ticket // sum(parts)] = find_copies(centres, classes.copies)
        elif phase == _AIM:
            if tiled is not None:
                tiles.aim(tiled, centres, hidden, part, parts[phase])
            if bounded is not None:
                bounds.aim(bounded, centres, hidden, part, parts[phase])
        elif phase == _LABEL:
            first, end = share(-(-n // BATCH), part, parts[phase])
            start, stop = BATCH * first, min(n, BATCH * end)
            moving.keep_labels(sums, start, stop)
            if tiled is not None:
                unsure = tiles.label(tiled, centres, sums.labels, start, stop, room)
            if bounded is not None:
                unsure = bounds.label(bounded, centres, sums.labels, start, stop, room)
            moving.find_movers(sums, start, stop)
            if unsure:
                stop_before(board, ticket - part + parts[phase])
        elif phase == _TALLY:
            each = parts[phase] // len(sums.tallies)
            first, end = share(len(centres), part % each, each)
            moving.move_rows(sums, part // each, first, end, tally_room)
        else:
            _round_off(classes, sums, *share(len(centres), part, parts[phase]))
        finish(board)


@inlined
def _recentre(classes: _Classes, first: int, end: int) -> None:
    centroids, scatters = classes.moments[0], classes.moments[2]
    for j in range(first, end):
        if classes.stale[j] and not classes.fixed[j]:
            own, classes.stale[j] = slice(j, j + 1), False
            classes.copies.moved[j] = recentre(
                classes.centres[own], classes.masses[own], centroids[own], scatters[own]
            )


@inlined
def _round_off(classes: _Classes, sums: MovingTallies, first: int, end: int) -> None:
    for j in range(first, end):
        if moving.total_up(sums, j):
            classes.stale[j] = True
            if len(sums.weights):
                weighted_tallies.round_off(sums.totals, j, j + 1, classes.masses, classes.moments)
            else:
                tallies.round_off(sums.totals, j, j + 1, classes.masses, classes.moments)


@inlined
def _any(flags: Bools) -> bool:
    found = False
    for j in range(len(flags)):
        found |= flags[j]
    return found
