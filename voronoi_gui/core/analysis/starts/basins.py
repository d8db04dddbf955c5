"""Basins of attraction: where a run ends if one centre starts at each spot of the plane."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.starts.runs import End, Runs
from voronoi_gui.core.arrays import Bools, Box, Floats, Ints, chunks, frozen
from voronoi_gui.core.maps.projections import Globe
from voronoi_gui.core.plane import ColumnPlane, Plane
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.stepping import Partition, steps_from

_INFERRED_STRIDE = 16


@dataclass(frozen=True, eq=False)
class BasinMap:
    """`ranks` is (height, width), with row 0 at the bottom. It counts `ends`, 0 being the best.

    Every `stride`th row and column has been tried, and each pixel has the end of the nearest trial.
    """

    ranks: Ints
    ends: tuple[End, ...]
    stride: int
    inferred: bool = False  # whether some trials were skipped, between others that agree

    @property
    def complete(self) -> bool:
        return self.stride == 1 and not self.inferred


def basins(
    partition: Partition,
    centre: int,
    box: Box,
    width: int,
    height: int,
    plane: Plane | Globe | None = None,
    progress: Progress | None = None,
    borders_only: bool = False,
) -> Iterator[BasinMap]:
    """Ever finer maps for starting that centre in the middle of each pixel, the others staying put.

    With more than two columns the centre slides within the plane, as it does when dragged.
    With `borders_only`, the finer maps skip spots whose neighbours agree, and may miss an island.
    """
    cloud, progress = partition.cloud, progress or Progress()
    plane = plane or ColumnPlane((0, 1)[: cloud.p])
    found = np.full((height, width), -1)
    done = Progress(lambda _: progress.report(share))
    share = 0.0
    runs = Runs(cloud, len(partition.centres), partition.fixed, done)
    mover = _MovedCentre(runs, partition.centres, centre, done)
    xs = box[0] + (np.arange(width) + 0.5) * ((box[2] - box[0]) / width)
    ys = box[1] + (np.arange(height) + 0.5) * ((box[3] - box[1]) / height)
    size = runs.batch_size * len(partition.centres) if runs.batched else 1
    for level in reversed(range(max(1, max(width, height).bit_length() - 2))):
        stride = 1 << level
        coarse = found[::stride, ::stride]
        inferring = borders_only and stride <= _INFERRED_STRIDE and coarse[0, 0] >= 0
        if inferring:
            _fill_interiors(coarse)
        rows, columns = np.nonzero(coarse < 0)
        share = 1 - len(rows) / coarse.size
        places = np.c_[xs[::stride][columns], ys[::stride][rows]]
        for part in chunks(len(places), size):
            spots = plane.moved(partition.centres[centre], places[part])
            coarse[rows[part], columns[part]] = mover.ends_from(spots)
            share += len(spots) / coarse.size
        ends, ranks = runs.ranked()
        up, across = (
            np.minimum((np.arange(pixels) + stride // 2) // stride, tried - 1)
            for pixels, tried in zip(found.shape, coarse.shape, strict=True)
        )
        yield BasinMap(frozen(ranks[coarse][up][:, across]), ends, stride, bool(inferring))


def _fill_interiors(found: Ints) -> None:
    """Every other row and column is known. Fill in each square whose corners have the same end."""
    known = found[::2, ::2]
    around = np.pad(known, (0, 1), mode="edge")
    agree = (known == around[1:, :-1]) & (known == around[:-1, 1:]) & (known == around[1:, 1:])
    filled = np.where(agree, known, -1).repeat(2, axis=0).repeat(2, axis=1)
    np.copyto(found, filled[: len(found), : found.shape[1]], where=found < 0)


class _MovedCentre:
    """Until the moved centre wins a point, the others run as they would without it."""

    def __init__(self, runs: Runs, centres: Floats, centre: int, progress: Progress) -> None:
        self._runs, self._centres, self._centre = runs, centres, centre
        self._progress = progress
        self._stages: list[tuple[Floats, Bools, Floats, float]] = []
        if runs.batched and len(centres) > 1:
            first = Partition(
                runs.cloud, np.delete(centres, centre, 0), np.delete(runs.fixed, centre)
            )
            self._add_stage(first.centres)
            for following in steps_from(first):
                self._add_stage(following.centres)

    def _add_stage(self, others: Floats) -> None:
        self._progress.report()
        excess, margin = self._runs.screen.excess(others)
        members = np.insert(self._runs.members(others), self._centre, False, axis=0)
        centres = np.insert(others, self._centre, 0, axis=0)
        self._stages.append((centres, members, excess.min(axis=0), margin))

    def ends_from(self, spots: Floats) -> Ints:
        runs, ends = self._runs, np.empty(len(spots), np.intp)
        if len(self._centres) == 1:  # one class, wherever it starts
            ends[:] = runs.from_centres(spots[:1, None])
            return ends
        if not self._stages:
            for part in chunks(len(spots), runs.batch_size):
                ends[part] = runs.from_centres(self._placed(self._centres, spots[part]))
            return ends
        idle = np.arange(len(spots))
        excess, own_margin = runs.screen.excess(spots)
        for centres, members, least, margin in self._stages:
            self._progress.report()
            slack = own_margin + margin
            won, close = excess < least - slack, excess <= least + slack
            active = close.any(axis=1)
            if not active.any():
                continue
            sure = active & (won == close).all(axis=1)
            ends[idle[sure]] = self._after_winning(won[sure], spots[idle[sure]], centres, members)
            unsure = idle[active & ~sure]
            for part in chunks(len(unsure), runs.batch_size):
                ends[unsure[part]] = runs.from_centres(self._placed(centres, spots[unsure[part]]))
            idle, excess = idle[~active], excess[~active]
        if len(idle):
            ends[idle] = runs.from_centres(self._placed(self._stages[-1][0], spots[idle[:1]]))
        return ends

    def _after_winning(self, won: Bools, spots: Floats, centres: Floats, members: Bools) -> Ints:
        """The ends, where each spot takes some points from the others' classes."""
        firsts = owners = np.arange(len(won))
        if not self._runs.fixed[self._centre]:  # then spots that win the same points end alike
            packed = np.packbits(won, axis=1)
            keys = packed.view(f"V{packed.shape[1]}")[:, 0]
            _, firsts, owners = np.unique(keys, return_index=True, return_inverse=True)
        ends = np.empty(len(firsts), np.intp)
        for part in chunks(len(firsts), self._runs.batch_size):
            taken = won[firsts[part]]
            classes = members & ~taken[:, None]
            classes[:, self._centre] = taken
            ends[part] = self._runs.from_classes(
                classes, self._placed(centres, spots[firsts[part]])
            )
        return ends[owners]

    def _placed(self, centres: Floats, spots: Floats) -> Floats:
        starts = np.tile(centres, (len(spots), 1, 1))
        starts[:, self._centre] = spots
        return starts
