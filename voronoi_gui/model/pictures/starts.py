"""Where a document's starts lead: one centre's map of ends, and the tally of seeded starts."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voronoi_gui.core.analysis.starts import BasinMap, End, StartTally, basins, tally_starts
from voronoi_gui.core.arrays import Box, Floats
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.maps.projections import Globe
from voronoi_gui.core.plane import Plane
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.stepping import Partition
from voronoi_gui.model.edits.centre_edits import move_centre, run_to_end
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot, evaluate
from voronoi_gui.model.state import State

STARTS = 1000
NEARLY = 0.001  # ends that differ by a few of many points lie this close
_FEW_POINTS = 1000
_ROUNDING = 1e-9  # of the points' spread


@dataclass(frozen=True, eq=False)
class OpenStart:
    """The start of a run, with one centre's place in the plane on view left open."""

    partition: Partition
    centre: int
    plane: Plane | Globe

    @classmethod
    def of(cls, snapshot: VoronoiSnapshot, centre: int) -> OpenStart:
        """It is the same at every step of the run."""
        start = snapshot.partition.at(snapshot.run.stages[0].centres)
        return cls(start, centre, snapshot.state.plane)

    def leads_as(self, other: OpenStart) -> bool:
        """Whether they differ only in where that centre lies within the plane."""
        mine, theirs = self.partition, other.partition
        return (
            (mine.cloud, self.centre, self.plane) == (theirs.cloud, other.centre, other.plane)
            and np.array_equal(mine.fixed, theirs.fixed)  # type: ignore[arg-type]
            and np.array_equal(self.others, other.others)
            and _coincide(self.spot(np.zeros(2)), other.spot(np.zeros(2)), mine.cloud)
        )

    @property
    def others(self) -> Floats:
        return np.delete(self.partition.centres, self.centre, axis=0)

    def spot(self, place: Floats) -> Floats:
        """The centre, slid to a place."""
        point: Floats = self.plane.moved(self.partition.centres[self.centre], place[None])[0]
        return point


@dataclass(frozen=True, eq=False)
class EndMap:
    """Where the runs from an open start end, over a box of the plane."""

    start: OpenStart
    box: Box
    basins: BasinMap

    @cached_property
    def shares(self) -> Floats:
        """Of the box, for each end."""
        ranks = self.basins.ranks
        return np.bincount(ranks.ravel(), minlength=len(self.basins.ends)) / ranks.size

    def rank_of_start(self, snapshot: Snapshot) -> int | None:
        """That of the spot where the open centre starts in the snapshot's run."""
        centres, centre = snapshot.run.stages[0].centres, self.start.centre
        if centres.shape != self.start.partition.centres.shape:
            return None
        return self.rank_at(self.start.plane.project(centres[[centre]])[0])

    def rank_at(self, place: Floats) -> int | None:
        """None outside the box."""
        size, low = np.array(self.basins.ranks.shape[::-1]), np.array(self.box[:2])
        column, row = pixel = np.floor((place - low) / (self.box[2:] - low) * size)
        inside = ((pixel >= 0) & (pixel < size)).all()
        return int(self.basins.ranks[int(row), int(column)]) if inside else None

    def place_of(self, rank: int) -> Floats:
        """Of the places whose run was seen to reach that end, the deepest within its region."""
        from scipy.ndimage import distance_transform_edt

        ranks, stride, low = self.basins.ranks, self.basins.stride, np.array(self.box[:2])
        inside = ranks[::stride, ::stride] == rank
        margins = [(0, 0) if side == 1 else (1, 1) for side in ranks.shape]
        depths = distance_transform_edt(np.pad(inside, margins))
        deepest = np.array(np.unravel_index(depths.argmax(), depths.shape))
        pixel = (deepest - np.array(margins)[:, 0])[::-1] * stride
        place: Floats = low + (pixel + 0.5) * ((self.box[2:] - low) / ranks.shape[::-1])
        return place

    def run_to(self, rank: int, snapshot: Snapshot, progress: Progress) -> State:
        """The whole run from a place in that end's region, so the map still holds after it."""
        start = self.start
        state = snapshot.state.with_centres(start.partition.centres)
        state = move_centre(state, start.centre, start.spot(self.place_of(rank)))
        return run_to_end(evaluate(state, snapshot.space, progress, drawn=False), progress)


def end_maps(
    start: OpenStart, box: Box, size: tuple[int, int], patience: float, progress: Progress
) -> Iterator[EndMap]:
    """Ever finer, until one has taken over `patience` seconds.

    The borders come first. Every pixel is then tried if the points are few, or patience endless.
    """
    partition, stride = start.partition, math.inf
    thorough = patience == math.inf or partition.cloud.n <= _FEW_POINTS
    for borders_only in (True, False)[: 1 + thorough]:
        began, asked = None, (partition, start.centre, box, *size, start.plane)
        for found in basins(*asked, progress, borders_only):
            if found.stride <= stride:
                stride = found.stride
                yield EndMap(start, box, found)
            if began is not None and time.monotonic() - began > patience:
                return
            began = time.monotonic()  # the first one's time may have gone to loading kernels


@dataclass(frozen=True)
class TallySetting:
    """All that the tally depends on."""

    cloud: Cloud
    k: int
    fixed: tuple[tuple[float, ...], ...]
    seed: int

    @classmethod
    def of(cls, snapshot: Snapshot, seed: int) -> TallySetting | None:
        """None where there is no start to choose."""
        if not snapshot.space.has_mass or snapshot.state.k == len(snapshot.state.fixed):
            return None
        fixed = snapshot.centres[list(snapshot.state.fixed)].tolist()
        return cls(snapshot.space.cloud, snapshot.state.k, tuple(map(tuple, fixed)), seed)

    def tallies(self, patience: float, progress: Progress) -> Iterator[StartTally]:
        """As it grows, for about `patience` seconds after the first."""
        fixed, began = np.array(self.fixed) if self.fixed else None, None
        for tally in tally_starts(self.cloud, self.k, STARTS, self.seed, fixed, progress):
            yield tally
            began = began or time.monotonic()
            if time.monotonic() - began > patience:
                return


def nearly_best(ends: tuple[End, ...]) -> int:
    """How many of the first ends are as good as the best, for practical purposes."""
    return sum(end.objective <= ends[0].objective * (1 + NEARLY) for end in ends)


def free_centres(snapshot: Snapshot) -> list[int]:
    """Those whose start can be chosen."""
    k = snapshot.state.k if isinstance(snapshot, VoronoiSnapshot) else 0
    return [j for j in range(k) if j not in snapshot.state.fixed]


def rank_on_screen(snapshot: Snapshot, ends: tuple[End, ...]) -> int | None:
    """Which of the ends the centres on screen are at, if any."""
    if not isinstance(snapshot, VoronoiSnapshot) or snapshot.can_step:
        return None
    objective, cloud = snapshot.partition.objective, snapshot.space.cloud
    centres = snapshot.centres[snapshot.filled]
    for rank, end in enumerate(ends):
        if abs(end.objective - objective) <= _ROUNDING * objective and all(
            _coincide(end.centres, centre, cloud) for centre in centres
        ):
            return rank
    return None


def _coincide(points: Floats, point: Floats, cloud: Cloud) -> bool:
    """Whether any of the points is at that one, but for rounding."""
    gaps = (((points - point) * cloud.scale) ** 2).sum(axis=-1)
    return bool(gaps.min() <= _ROUNDING**2 * cloud.whole.inertia(cloud.scale).total)
