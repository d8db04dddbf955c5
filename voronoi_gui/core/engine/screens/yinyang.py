"""The nearest of many centres in many columns, by Yinyang k-means (Ding and others).

Each point keeps a bound above the distance to its own centre, and for each group of centres one
below the distance to the others in it. When the centres move, only the groups whose bound has
fallen under the point's own are looked at again, in the integers of `directions.py`.
"""

import numpy as np

from voronoi_gui.core import voronoi
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import (
    for_kernel,
    in_parallel,
    shared_out,
)
from voronoi_gui.core.engine.screens import bounds, directions
from voronoi_gui.core.engine.screens.bounds import BATCH, Batch
from voronoi_gui.core.engine.screens.directions import (
    CentrePanels,
    Singles,
    Tolerance,
)
from voronoi_gui.core.engine.screens.doubts import (
    ScreenFrame,
    settle_near_ties,
)

_MOST_BOUNDS = 1 << 28  # a gigabyte; with more, none is kept
_OUT_OF_REACH = 1e300


class DirectionScreen:
    """Some points as directions and norms, for one scale."""

    def __init__(self, points: Floats, scale: Floats) -> None:
        self.points, self.frame = for_kernel(points), ScreenFrame.of(points, scale)
        n, p = points.shape
        self.pairs, self.tolerance = np.empty((n, (p + 1) // 2), np.int32), Tolerance.of(p)
        self.norms, self.slopes = np.empty((2, n), np.float32)

        def convert(own: slice) -> None:
            parts = self.pairs[own].view(np.int16), self.norms[own], self.slopes[own]
            directions.convert(self.points[own], self.frame, *parts)

        in_parallel(convert, shared_out(n, n * p * 1e-9))

    def nearest(self, centres: Floats) -> Ints:
        return Yinyang(self, centres, remembers=False).nearest(centres)


class Yinyang:
    """The bounds of one run, for one thread. `centres` are those that it starts from."""

    def __init__(self, screen: DirectionScreen, centres: Floats, remembers: bool = True) -> None:
        self._screen, self._panels = screen, CentrePanels.around(centres, screen.frame)
        n, groups = len(screen.points), len(self._panels.members)
        self._labels, self._upper = np.zeros(n, np.intp), np.full(n, np.inf, np.float32)
        self._lower: Singles | None = None  # squared
        if remembers and n * groups <= _MOST_BOUNDS:
            self._lower = np.zeros((-(-n // BATCH), groups, BATCH), np.float32)

    def nearest(self, centres: Floats) -> Ints:
        screen, panels, labels = self._screen, self._panels, self._labels
        (n, p), groups, given = screen.points.shape, len(panels.members), for_kernel(centres)
        panels.move_to(
            _without_copies(given, screen.frame.scale), screen.frame, screen.tolerance.tilt
        )

        def settle(batches: slice) -> int:
            own = slice(batches.start * BATCH, batches.stop * BATCH)
            if self._lower is None:
                lower, self._upper[own] = np.zeros((1, groups, BATCH), np.float32), np.inf
            else:
                lower = self._lower[batches]
            points = screen.points[own], screen.pairs[own], screen.norms[own], screen.slopes[own]
            known = labels[own], self._upper[own], lower
            return bounds.screen(
                *points, given, panels, screen.frame, screen.tolerance, *known, Batch.of(groups)
            )

        seconds = n * (groups * (p + 30) + 80) * 5e-11
        if any(in_parallel(settle, shared_out(-(-n // BATCH), seconds))):
            settle_near_ties(screen.points, centres, screen.frame.scale, labels)
        return labels.copy()


def _without_copies(centres: Floats, scale: Floats) -> Floats:
    """Of several centres in one place only the first stays, or all its points would be in doubt."""
    keys = np.sort(np.einsum("ij,j->i", centres, np.sqrt(np.arange(2, centres.shape[1] + 2))))
    if (keys[1:] != keys[:-1]).all():
        return centres
    places, kept = np.full(centres.shape, _OUT_OF_REACH), voronoi.contenders(centres, scale)
    places[kept] = centres[kept]
    return places
