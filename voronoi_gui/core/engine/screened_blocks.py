"""The compiled blocks for any number of columns."""

import numpy as np

from voronoi_gui.core import voronoi
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine import tallies, two_pass
from voronoi_gui.core.engine.block import MANY_POINTS, Block
from voronoi_gui.core.engine.compiled import THREADS, in_parallel, spans
from voronoi_gui.core.engine.screening import Screen, settle_near_ties
from voronoi_gui.core.lazy import lazy
from voronoi_gui.core.summaries import Summaries


class ScreenedBlock(Block):
    """Points that are compared with the centres in single precision first, on one thread."""

    def __init__(
        self, points: Floats, rows: Ints | None = None, weights: Floats | None = None
    ) -> None:
        super().__init__(points, rows, weights)
        self._screens: dict[bytes, Screen] = {}  # for the latest scale

    def cost(self, k: int) -> float:
        return 2e-5 + len(self) * (self.p + 2) * (k + 100) * 4e-11

    def labels(self, centres: Floats, scale: Floats) -> Ints:
        return self.screen(scale).nearest(centres) if len(self) else np.empty(0, np.intp)

    def classes(self, labels: Ints, k: int) -> Summaries:
        weights, unit = self.weights_in_unit, self.weight_unit
        if len(self) < MANY_POINTS:
            return two_pass.summarise(self.points, labels, k, weights, unit)
        return tallies.as_summaries(tallies.tally_rows(self.points, labels, k, weights), unit)

    def screen(self, scale: Floats) -> Screen:
        screen = self._screens.get(scale.tobytes())
        if screen is None:
            screen = Screen(self.points, scale)
            self._screens = {scale.tobytes(): screen}
        return screen


class ThreadedBlock(ScreenedBlock):
    """Many points in any number of columns, screened in parts side by side."""

    @lazy
    def _parts(self) -> list[tuple[slice, ScreenedBlock]]:
        # Labels are exact, so here the cut may depend on the number of threads.
        parts = spans(len(self), 12_000, 2 * THREADS + len(self) // 250_000)
        return [(part, ScreenedBlock(self.points[part])) for part in parts]

    def cost(self, k: int) -> float:
        return super().cost(k) / THREADS

    def for_one_run(self) -> Block:
        return RunningBlock(self)

    def labels(self, centres: Floats, scale: Floats) -> Ints:
        contenders = voronoi.contenders(centres, scale)
        distinct, labels = centres[contenders], np.empty(len(self), dtype=np.intp)

        def settle(own: tuple[slice, ScreenedBlock]) -> int:
            part, block = own
            return block.screen(scale).settle(distinct, labels[part])

        if any(in_parallel(settle, self._parts)):
            settle_near_ties(self.points, distinct, scale, labels)
        return labels if len(distinct) == len(centres) else contenders[labels]


class RunningBlock(ScreenedBlock):
    """A threaded block during one run: a step tallies only the points that change class."""

    def __init__(self, block: ThreadedBlock) -> None:
        super().__init__(block.points, block._rows, block.weights)
        self._block = block
        self._latest: tuple[Ints, Floats, Floats] | None = None  # labels, tallies, peaks

    def labels(self, centres: Floats, scale: Floats) -> Ints:
        return self._block.labels(centres, scale)

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        labels, latest = self.labels(centres, scale), self._latest
        weights = self._block.weights_in_unit
        if latest and tallies.move_rows(self.points, latest[0], labels, *latest[1:], weights):
            self._latest = labels, *latest[1:]
        else:
            fresh = tallies.tally_rows(self.points, labels, len(centres), weights)
            self._latest = labels, fresh, tallies.fragile_sums(fresh, self.p)
        return tallies.as_summaries(self._latest[1], self._block.weight_unit)
