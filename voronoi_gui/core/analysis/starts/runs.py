"""Many runs of the greedy algorithm on one cloud, each ending where `lloyd` would.

After its first step a run depends only on its classes, and on the centres that do not move. So
runs that meet are followed once. Distances are screened by products, and whatever that leaves in
doubt goes to the Voronoi rule.
"""

from dataclasses import dataclass
from hashlib import sha256
from itertools import chain

import numpy as np

from voronoi_gui.core.analysis.starts.screen import RunScreen
from voronoi_gui.core.arrays import Bools, Floats, Ints, frozen
from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.stepping import Partition, steps_from
from voronoi_gui.core.summaries import Inertia, Summaries
from voronoi_gui.core.voronoi import nearest

_PAIRS_AT_ONCE = 1 << 20
_MOST_BATCHED_PAIRS = 1 << 16  # n·k; beyond it the engine is quicker, one run at a time
_MOST_PLAIN_PAIRS = 1200  # n·k; up to it NumPy is done before numba would have loaded


@dataclass(frozen=True, eq=False)
class End:
    """A partition that no step changes, however the classes of free centres are numbered.

    `centres` show it. `objective` is J_W, plus what any fixed centres add.
    """

    centres: Floats
    inertia: Inertia
    objective: float
    classes: int  # those that are not empty


class Runs:
    """Runs with k centres. An end is known by its place in `ends`, which only grows."""

    def __init__(self, cloud: Cloud, k: int, fixed: Bools | None, progress: Progress) -> None:
        self.batched = cloud.n * k <= _MOST_BATCHED_PAIRS
        self.batch_size = _PAIRS_AT_ONCE // (cloud.n * k) if self.batched else 1
        # An index that would not pay for one frame with k centres does for thousands of runs.
        self.cloud = cloud if self.batched else cloud.prepared(MAX_CLASSES, progress)
        self.fixed = np.zeros(k, np.bool_) if fixed is None else fixed
        self.ends: list[End] = []
        self._progress = progress
        self._counted = slice(None) if cloud.weights is None else cloud.weights > 0
        self._end_of_classes: dict[int, int] = {}
        self._end_of_state: dict[int, int] = {}
        self._end_of_centres: dict[int, int] = {}
        if self.batched:
            self.points = cloud.points[self._counted]
            self._weights = None if cloud.weights is None else cloud.weights[self._counted]
            compiled = cloud.n * k > _MOST_PLAIN_PAIRS
            self.screen = RunScreen(self.points, self._weights, cloud.scale, compiled)

    def ranked(self) -> tuple[tuple[End, ...], Ints]:
        """The ends so far from the best, and the rank of each of `ends`."""
        order = np.argsort([end.objective for end in self.ends], kind="stable")
        return tuple(self.ends[i] for i in order), np.argsort(order)

    def from_centres(self, starts: Floats) -> Ints:
        """The end for each of up to `batch_size` sets of centres."""
        if not self.batched:
            return np.array([self._alone(centres) for centres in starts])
        return self.from_classes(np.array([self.members(centres) for centres in starts]), starts)

    def from_classes(self, members: Bools, starts: Floats) -> Ints:
        """The same, given the Voronoi partition of each set, shape (sets, k, n)."""
        firsts = states = self._states(members, starts)
        following: dict[int, int] = {}
        centres, known = starts, self._end_of_state
        while fresh := {
            s: i for i, s in enumerate(states) if s not in known and s not in following
        }:
            self._progress.report()
            chosen = list(fresh.values())
            members, centres = self._stepped(members[chosen], centres[chosen])
            states = self._states(members, centres)
            for i, (before, after) in enumerate(zip(fresh, states, strict=True)):
                following[before] = after
                if before == after:
                    known[before] = self._end_with(members[i], centres[i])
        for state, start in zip(firsts, starts, strict=True):
            path = []
            while state not in known and state not in path:
                path.append(state)
                state = following[state]
            # Only data whose whole spread is a few units of rounding can lead round in a circle.
            known.update(
                dict.fromkeys(path, known[state] if state in known else self._alone(start))
            )
        return np.array([known[state] for state in firsts])

    def members(self, centres: Floats) -> Bools:
        """The Voronoi partition, shape (k, n)."""
        labels = nearest(self.points, centres, self.cloud.scale)
        members: Bools = labels == np.arange(len(centres))[:, None]
        return members

    def _stepped(self, members: Bools, centres: Floats) -> tuple[Bools, Floats]:
        count, _, n = members.shape
        close, centres = self.screen.stepped(members, centres, self.fixed)
        if np.count_nonzero(close) > count * n:
            unsure = np.flatnonzero(close.reshape(count, -1).sum(axis=1) > n)
            centres[unsure] = self._on_centroids(members[unsure], centres[unsure])
            close[unsure] = [self.members(own) for own in centres[unsure]]
        return close, centres

    def _on_centroids(self, members: Bools, centres: Floats) -> Floats:
        """The centres that a step gives, to the last digit."""
        count, k, _ = members.shape
        labels = (members.argmax(axis=1) + k * np.arange(count)[:, None]).ravel()
        weights = None if self._weights is None else np.tile(self._weights, count)
        classes = Summaries.of(np.tile(self.points, (count, 1)), labels, count * k, weights=weights)
        moves = members.any(axis=2) & ~self.fixed
        return np.where(moves[..., None], classes.centroids.reshape(centres.shape), centres)

    def _states(self, members: Bools, centres: Floats) -> list[int]:
        packed = np.packbits(members, axis=2)
        held = np.where((packed.any(axis=2) & ~self.fixed)[..., None], 0.0, centres)
        both = np.concatenate([packed, held.view(np.uint8)], axis=2)
        rows = both.reshape(len(both), -1)
        return list(map(hash, rows.view(f"V{rows.shape[1]}")[:, 0].tolist()))

    def _end_with(self, members: Bools, centres: Floats) -> int:
        key = _unnumbered(members.argmax(axis=0), self.fixed)
        if key in self._end_of_classes:
            return self._end_of_classes[key]
        return self._alone(self._on_centroids(members[None], centres[None])[0])

    def _alone(self, centres: Floats) -> int:
        """The end of one ordinary run, which is followed until it meets an earlier one."""
        first = Partition(
            self.cloud.for_one_run(), centres, self.fixed if self.fixed.any() else None
        )
        path, known = [], self._end_of_centres
        for last in chain([first], steps_from(first)):
            self._progress.report()
            path.append(hash(last.centres.tobytes()))
            if path[-1] in known:
                break
        else:
            # Labelling every point costs more than a run, so first look for it renumbered.
            free = last.centres[~self.fixed & (last.classes.masses > 0)]
            held = last.centres[self.fixed].tobytes()
            path.append(hash((held, free[np.lexsort(free.T)].tobytes())))
            if path[-1] not in known:
                known[path[-1]] = self._end_at(last)
        known.update(dict.fromkeys(path, known[path[-1]]))
        return known[path[-1]]

    def _end_at(self, last: Partition) -> int:
        key = _unnumbered(last.cloud.labels(last.centres)[self._counted], self.fixed)
        if key not in self._end_of_classes:
            self._end_of_classes[key] = len(self.ends)
            classes = int(np.count_nonzero(last.classes.masses))
            self.ends.append(
                End(frozen(last.centres.copy()), last.inertia, last.objective, classes)
            )
        return self._end_of_classes[key]


def _unnumbered(labels: Ints, fixed: Bools) -> int:
    """A hash of the partition, with each class named by its fixed centre or by its first row."""
    firsts = np.full(len(fixed), len(labels))
    np.minimum.at(firsts, labels, np.arange(len(labels)))
    names = np.empty(len(fixed), np.uint16)
    names[~fixed] = firsts[~fixed].argsort().argsort()
    names[fixed] = len(fixed) + np.flatnonzero(fixed)
    return hash(sha256(names.take(labels)).digest())  # unlike `hash` alone, it lets go of the GIL
