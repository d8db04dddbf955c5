"""What a compiled screen offers, to a single question and to a run."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.engine.compiled import Labels, for_kernel
from voronoi_gui.core.engine.screens.copies import Copies, find_copies
from voronoi_gui.core.engine.screens.doubts import BATCH, settle_near_ties
from voronoi_gui.core.engine.screens.frame import ScreenFrame
from voronoi_gui.core.parallel import in_parallel, shared_out


class Screen:
    """Some points in low precision, for one scale. Any thread may use it."""

    # (aimed, centres, hidden, part, parts): take up one of some even parts of the centres.
    aim: ClassVar[Callable[..., None]]
    # (aimed, centres, labels, start, stop, room): label the rows from the start of a batch on, and
    # say how many are left unsure.
    label: ClassVar[Callable[..., int]]

    def __init__(self, points: Floats, scale: Floats) -> None:
        self.points = for_kernel(points)
        self.frame = ScreenFrame.of(self.points, scale)

    def aimed(self, centres: Floats, remembers: bool) -> tuple[Any, ...]:
        """All that the kernels know of the points and of centres like these. One that `remembers`
        must be given the labels that it last gave."""
        raise NotImplementedError

    def room(self, k: int) -> tuple[Any, ...]:
        """For the work of one thread."""
        raise NotImplementedError

    def cost(self, k: int) -> float:
        """Roughly how many seconds it takes one thread to label the points."""
        raise NotImplementedError

    def nearest(self, centres: Floats) -> Labels:
        n, k, given = len(self.points), len(centres), np.array(centres, np.float64, order="C")
        aimed, copies = self.aimed(given, remembers=False), Copies.room_for(k)
        labels, kind = np.empty(n, np.int32), type(self)
        find_copies(given, copies)
        kind.aim(aimed, given, copies.hidden, 0, 1)

        def settle(batches: slice) -> int:
            rows = BATCH * batches.start, min(n, BATCH * batches.stop)
            return kind.label(aimed, given, labels, *rows, self.room(k))

        if any(in_parallel(settle, shared_out(-(-n // BATCH), self.cost(k)))):
            settle_near_ties(self.points, given, self.frame.scale, labels)
        return labels
