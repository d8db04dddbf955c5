"""The compiled blocks for any number of columns."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine import looping
from voronoi_gui.core.engine.block import (
    MANY_POINTS,
    TILED_COLUMNS,
    Block,
    RememberingBlock,
    RunBlock,
)
from voronoi_gui.core.engine.compiled import THREADS
from voronoi_gui.core.engine.screens.tiles import TileScreen
from voronoi_gui.core.engine.screens.yinyang import DirectionScreen, Yinyang
from voronoi_gui.core.engine.sums import tallies, two_pass
from voronoi_gui.core.engine.sums.moving import MovingTallies
from voronoi_gui.core.summaries import Summaries

_Screen = TypeVar("_Screen", TileScreen, DirectionScreen)

# Up to this, comparing every point with every centre in tiles is quicker than keeping bounds.
_TILED_TERMS = 2000  # k · (p + 3)
_SHORT_STEP = 2e-4  # seconds: a second thread would gain less than the Python around it costs


def is_tiled(p: int, k: int) -> bool:
    """Whether a run compares in tiles, and so keeps no bounds."""
    return k * (p + 3) <= _TILED_TERMS


class ScreenedBlock(RememberingBlock):
    """Points that are compared with the centres in low precision first, on all cores."""

    def __init__(
        self, points: Floats, rows: Ints | None = None, weights: Floats | None = None
    ) -> None:
        super().__init__(points, rows, weights)
        self._screens: dict[type, tuple[bytes, Any]] = {}  # for the latest scale

    def cost(self, k: int) -> float:
        return 2e-5 + len(self) * (self.p + 2) * (k + 50) * 4e-11 / THREADS

    def for_one_run(self) -> Block:
        return ScreenedRun(self) if len(self) else self

    def classes(self, labels: Ints, k: int) -> Summaries:
        weights, unit = self.weights_in_unit, self.weight_unit
        if len(self) < MANY_POINTS:
            return two_pass.summarise(self.points, labels, k, weights, unit)
        return tallies.as_summaries(tallies.tally_rows(self.points, labels, k, weights), unit)

    def screen(self, kind: type[_Screen], scale: Floats) -> _Screen:
        latest = self._screens.get(kind)
        if latest is None or latest[0] != scale.tobytes():
            latest = self._screens[kind] = scale.tobytes(), kind(self.points, scale)
        screen: _Screen = latest[1]
        return screen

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
        self._screen: tuple[tuple[int, bytes], TileScreen | Yinyang] | None = None
        self._tallies = MovingTallies(source.points, source.weights_in_unit)

    def nearest(self, centres: Floats, scale: Floats) -> Ints:
        key = len(centres), scale.tobytes()
        if self._screen is None or self._screen[0] != key:
            if is_tiled(self.p, len(centres)):
                self._screen = key, self._screened.screen(TileScreen, scale)
            else:
                self._screen = key, Yinyang(self._screened.screen(DirectionScreen, scale), centres)
        return self._screen[1].nearest(centres)

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        moved = self._tallies.of(self.shared_labels(centres, scale), len(centres))
        return tallies.as_summaries(moved, self._screened.weight_unit)

    def foresee(self, centres: Floats, scale: Floats, fixed: Bools, steps: int) -> Sequence[Floats]:
        k = len(centres)
        key, screen = self._screen or (None, None)
        ready = key == (k, scale.tobytes()) and len(self._tallies.tallies) == k
        if ready and isinstance(screen, TileScreen) and screen.cost(k) < _SHORT_STEP:
            return list(looping.foresee(screen, self._tallies, centres, fixed, steps))
        return ()
