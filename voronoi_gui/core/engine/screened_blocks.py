"""The compiled blocks for any number of columns."""

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine.block import (
    MANY_POINTS,
    TILED_COLUMNS,
    Block,
    Leap,
    RememberingBlock,
    RunBlock,
    is_tiled,
)
from voronoi_gui.core.engine.running import Run
from voronoi_gui.core.engine.screens.screen import Screen
from voronoi_gui.core.engine.screens.tiles import TileScreen
from voronoi_gui.core.engine.screens.yinyang import DirectionScreen
from voronoi_gui.core.engine.sums import tallies, two_pass
from voronoi_gui.core.engine.sums.offsets import OffsetSums
from voronoi_gui.core.parallel import THREADS
from voronoi_gui.core.summaries import Summaries


class ScreenedBlock(RememberingBlock):
    """Points that are compared with the centres in low precision first, on all cores."""

    def __init__(
        self, points: Floats, rows: Ints | None = None, weights: Floats | None = None
    ) -> None:
        super().__init__(points, rows, weights)
        self._screens: dict[type, tuple[bytes, Screen]] = {}  # for the latest scale

    def cost(self, k: int) -> float:
        return 2e-5 + len(self) * (self.p + 2) * (k + 50) * 4e-11 / THREADS

    def for_one_run(self) -> Block:
        return ScreenedRun(self) if len(self) else self

    def classes(self, labels: Ints, k: int) -> Summaries:
        weights, unit = self.weights_in_unit, self.weight_unit
        if len(self) < MANY_POINTS:
            return two_pass.summarise(self.points, labels, k, weights, unit)
        return tallies.as_summaries(tallies.tally_rows(self.points, labels, k, weights), unit)

    def offset_sums(self) -> OffsetSums:
        return two_pass.offset_sums

    def screen(self, kind: type[Screen], scale: Floats) -> Screen:
        latest = self._screens.get(kind)
        if latest is None or latest[0] != scale.tobytes():
            latest = self._screens[kind] = scale.tobytes(), kind(self.points, scale)
        return latest[1]

    def nearest(self, centres: Floats, scale: Floats) -> Ints:
        if not len(self):
            return np.empty(0, np.intp)
        if self.p <= TILED_COLUMNS:
            return self.screen(TileScreen, scale).nearest(centres)
        return self.screen(DirectionScreen, scale).nearest(centres)


class ScreenedRun(RunBlock):
    """A step looks only at the points that may change class, and tallies those that do."""

    def __init__(self, source: ScreenedBlock) -> None:
        super().__init__(source)
        self._screened = source
        self._latest_run: tuple[tuple[int, bytes], Run] | None = None
        self._circles = False

    def nearest(self, centres: Floats, scale: Floats) -> Ints:
        return self._run_at(centres, scale).labels.copy()

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        return self._run_at(centres, scale).summaries(self._screened.weight_unit)

    def leap(self, centres: Floats, scale: Floats, fixed: Bools | None, most: float) -> Leap:
        end = None if self._circles else self._run(centres, scale).leap(centres, fixed, most)
        self._circles = end is None
        return end

    def _run_at(self, centres: Floats, scale: Floats) -> Run:
        run = self._run(centres, scale)
        run.move_to(centres)
        return run

    def _run(self, centres: Floats, scale: Floats) -> Run:
        key, source = (len(centres), scale.tobytes()), self._screened
        if self._latest_run is None or self._latest_run[0] != key:
            kind = TileScreen if is_tiled(self.p, len(centres)) else DirectionScreen
            self._latest_run = key, Run(source.screen(kind, scale), source.weights_in_unit, centres)
        return self._latest_run[1]
