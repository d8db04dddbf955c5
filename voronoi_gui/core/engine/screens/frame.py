"""The coordinates in which the compiled screens work."""

from typing import NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.engine.compiled import for_kernel, inlined, kernel
from voronoi_gui.core.voronoi import POSITION_ERROR

_UNDERFLOW = 1e-153  # the square of a smaller distance is imprecise
_SORTED = 15  # points, to tell outliers from the rest
_CLIPPED_AT = 4  # spreads from the median


class ScreenFrame(NamedTuple):
    """Coordinates (x − origin) · scale · unit, in which most points are about 1 from the origin."""

    origin: Floats
    scale: Floats
    unit: float
    rounding: float  # two distances may be twice this far apart and still tie; not in the unit

    @classmethod
    def of(cls, points: Floats, scale: Floats) -> ScreenFrame:
        """The points are as kernels take them."""
        origin, sample, scale = (
            np.zeros(len(scale)),
            np.empty((_SORTED, len(scale))),
            for_kernel(scale),
        )
        spread, reach = _find_middle(points, scale, sample, origin)
        unit = 1 / spread if spread > 1e-150 else 1.0
        return cls(origin, scale, unit, POSITION_ERROR * reach + _UNDERFLOW)


@kernel
def _find_middle(
    points: Floats, scale: Floats, sample: Floats, mean: Floats
) -> tuple[float, float]:
    """The mean of some points, with outliers clipped. Returns the greatest interquartile range of a
    column, and `voronoi.reach` of the mean.

    A screen's error grows with a centre's norm, to which the mean's error in every column adds. So
    a wider table takes more points.
    """
    _sort_sample(points, sample)
    (n, p), median, spread, reach = points.shape, sample[_SORTED // 2], 0.0, 0.0
    for axis in range(p):
        quartiles = sample[_SORTED // 4, axis], sample[-1 - _SORTED // 4, axis]
        spread = max(spread, (quartiles[1] - quartiles[0]) * scale[axis])
    limits, count = sample[0], max(_SORTED, min(2 * p, n // 16))
    for axis in range(p):
        limits[axis] = _CLIPPED_AT * spread / scale[axis] if scale[axis] else 0.0
    for place in range(count):
        point = points[place * n // count]
        for axis in range(p):
            mean[axis] += min(max(point[axis] - median[axis], -limits[axis]), limits[axis])
    for axis in range(p):
        mean[axis] = median[axis] + mean[axis] / count
        reach += abs(mean[axis]) * scale[axis]
    return spread, reach


@inlined
def _sort_sample(points: Floats, sample: Floats) -> None:
    """An insertion sort of evenly spaced points, in all columns at once."""
    for count in range(len(sample)):
        point, new = points[count * len(points) // len(sample)], sample[count]
        for axis in range(len(point)):
            new[axis] = point[axis]
        for place in range(count):
            old = sample[place]
            for axis in range(len(point)):
                old[axis], new[axis] = min(old[axis], new[axis]), max(old[axis], new[axis])
