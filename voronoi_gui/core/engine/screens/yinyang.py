"""The nearest of many centres in many columns, by Yinyang k-means (Ding and others).

Each point keeps a bound above the distance to its own centre, and for each group of centres one
below the distance to the others in it. When the centres move, only the groups whose bound has
fallen under the point's own are looked at again, in the integers of `directions.py`.
"""

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.engine.screens import bounds, directions
from voronoi_gui.core.engine.screens.bounds import Batch, Bounded
from voronoi_gui.core.engine.screens.directions import (
    CentrePanels,
    Tolerance,
)
from voronoi_gui.core.engine.screens.doubts import (
    BATCH,
)
from voronoi_gui.core.engine.screens.panels import MOST_FOLDS, PANEL
from voronoi_gui.core.engine.screens.screen import Screen
from voronoi_gui.core.parallel import in_parallel, shared_out

_MOST_BOUNDS = 1 << 28  # a gigabyte; with more, none is kept
# Seconds a step. In a shorter run, finding neighbours costs more than it saves.
_WORTH_GROUPING = 5e-4


class DirectionScreen(Screen):
    """The points as directions and norms."""

    aim, label = bounds.aim, bounds.label

    def __init__(self, points: Floats, scale: Floats) -> None:
        super().__init__(points, scale)
        n, p = points.shape
        self._pairs = np.empty((n + MOST_FOLDS, (p + 1) // 2), np.int32)[:n]  # see `dot_products`
        self._tolerance = Tolerance.of(p)
        self._norms, self._slopes = np.zeros((2, n + BATCH), np.float32)

        def convert(own: slice) -> None:
            parts = self._pairs[own].view(np.int16), self._norms[own], self._slopes[own]
            directions.convert(self.points[own], self.frame, *parts)

        in_parallel(convert, shared_out(n, n * p * 1e-9))

    def aimed(self, centres: Floats, remembers: bool) -> Bounded:
        by_place = remembers and self.cost(len(centres)) > _WORTH_GROUPING
        panels, n = CentrePanels.around(centres, self.frame, by_place), len(self.points)
        groups = len(panels.members)
        batches = -(-n // BATCH) if remembers and n * groups <= _MOST_BOUNDS else 0
        upper = np.full(batches * BATCH, np.inf, np.float32)
        lower = np.zeros((batches, groups, BATCH), np.float32)
        points = self.points, self._pairs, self._norms, self._slopes
        return Bounded(*points, self.frame, self._tolerance, panels, upper, lower)

    def room(self, k: int) -> Batch:
        return Batch.of(-(-k // PANEL))

    def cost(self, k: int) -> float:
        n, p = self.points.shape
        return float(n * (-(-k // PANEL) * (p + 26) + 100) * 2e-10)
