"""A closer look at the points that a compiled screen leaves in doubt."""

import numpy as np

from voronoi_gui.core import voronoi
from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.engine.compiled import inlined, kernel
from voronoi_gui.core.engine.screens.frame import ScreenFrame
from voronoi_gui.core.engine.sums.tally import plus
from voronoi_gui.core.voronoi import POSITION_ERROR, RELATIVE_ERROR

BATCH = 128  # points; threads share out whole batches
UNSURE = -1
SINGLE_UNDERFLOW = 1e-17  # the square of a smaller distance is imprecise in single precision


def settle_near_ties(points: Floats, centres: Floats, scale: Floats, labels: Ints) -> None:
    unsure = np.flatnonzero(labels == UNSURE)
    labels[unsure] = voronoi.nearest(points[unsure], centres, scale)


@kernel
def decide(
    point: Floats, centres: Floats, frame: ScreenFrame, candidates: Ints, squares: Floats
) -> int:
    """The point's class, which is among the candidates, or UNSURE if it is close to a tie without
    plainly being one. Fills in the squared distances to the candidates."""
    scale, least = frame.scale, np.inf
    for place in range(len(candidates)):
        centre, square = centres[candidates[place]], 0.0
        for axis in range(len(point)):
            gap = (point[axis] - centre[axis]) * scale[axis]
            square = plus(square, gap * gap)
        squares[place], least = square, min(least, square)
    norm = 0.0
    for axis in range(len(point)):
        norm = plus(norm, abs(point[axis] - frame.origin[axis]) * scale[axis])
    stretch = 1 + 4 * RELATIVE_ERROR + len(point) * EPSILON
    limit = (stretch * np.sqrt(least) + 4 * (frame.rounding + POSITION_ERROR * norm)) ** 2
    first, close = len(centres), 0
    for place in range(len(candidates)):
        if squares[place] <= limit:
            first, close = min(first, candidates[place]), close + 1
    if close == 1:
        return first
    if not close or limit == np.inf:
        return UNSURE
    own = _square_in_order(point, centres[first], scale) * (1 - RELATIVE_ERROR / 2)
    for place in range(len(candidates)):
        if squares[place] <= limit and (
            _square_in_order(point, centres[candidates[place]], scale) < own
        ):
            return UNSURE
    return first


@inlined
def _square_in_order(point: Floats, centre: Floats, scale: Floats) -> float:
    """The very bits of `voronoi.squared_distances`."""
    square = 0.0
    for axis in range(len(point)):
        gap = (point[axis] - centre[axis]) * scale[axis]
        square += gap * gap
    return square
