"""The nearest centre in any number of columns, screened in single precision.

Points and centres are moved close to the origin and compared as float32, a tile of points at a
time. A point is settled if the runner-up loses by more than all rounding could account for.
The others go to `voronoi.nearest`.
"""

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core import voronoi
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.compiled import inlined, inlined_loosely, lean_kernel
from voronoi_gui.core.engine.arguments import for_kernel

_Singles = NDArray[np.float32]

_TILE = 256
_AXES_AT_ONCE = 4
_LEAST, _RUNNER_UP, _LABEL, _DISTANCE, _NORM = range(5)
_UNSURE = -1

_SINGLE_EPSILON = float(np.finfo(np.float32).eps)
_UNDERFLOW = 1e-17  # the square of a smaller distance is imprecise in single precision
_OVERFLOW = 1e37


class Screen:
    """A change of origin and unit that suits some points, for one scale."""

    def __init__(self, points: Floats, scale: Floats) -> None:
        sample = np.sort(points[:: len(points) // 32 + 1], axis=0)
        origin = sample[len(sample) // 2]
        spread = ((sample[len(sample) * 3 // 4] - sample[len(sample) // 4]) * scale).max()
        unit = 1 / spread if spread > 1e-150 else 1.0
        self.scale = scale
        self._frame = np.array([origin, scale * unit])
        self._blur = float(voronoi.POSITION_ERROR * voronoi.reach(origin[None], scale) * unit)

    def nearest(self, points: Floats, centres: Floats) -> Ints:
        labels = np.empty(len(points), dtype=np.intp)
        axes = -(-points.shape[1] // _AXES_AT_ONCE) * _AXES_AT_ONCE
        spare = np.zeros((axes + 5, _TILE), np.float32), np.zeros((len(centres), axes), np.float32)
        if _screen(
            for_kernel(points), for_kernel(centres), self._frame, self._blur, *spare, labels
        ):
            unsure = np.flatnonzero(labels == _UNSURE)
            labels[unsure] = voronoi.nearest(points[unsure], centres, self.scale)
        return labels


@lean_kernel
def _screen(
    points: Floats,
    centres: Floats,
    frame: Floats,
    blur: float,
    spare: _Singles,
    singles: _Singles,
    labels: Ints,
) -> int:
    """Label the points that are clearly in one cell. Returns how many are not."""
    tile, state = spare[:-5], spare[-5:]
    for j in range(len(centres)):
        for axis in range(centres.shape[1]):
            singles[j, axis] = (centres[j, axis] - frame[0, axis]) * frame[1, axis]
    unsure = 0
    for start in range(0, len(points), _TILE):
        some = points[start : start + _TILE]
        _load_tile(some, frame, tile, state)
        for j in range(len(centres)):
            _compare(tile, singles[j], np.float32(j), state)
        unsure += _settle(state, len(tile), blur, labels[start : start + _TILE])
    return unsure


@inlined
def _load_tile(points: Floats, frame: Floats, tile: _Singles, state: _Singles) -> None:
    for i in range(tile.shape[1]):
        state[_LEAST, i] = state[_RUNNER_UP, i] = _OVERFLOW
        state[_NORM, i] = 0
    for axis in range(points.shape[1]):
        origin, factor = frame[0, axis], frame[1, axis]
        for i in range(len(points)):
            tile[axis, i] = (points[i, axis] - origin) * factor
        for i in range(tile.shape[1]):
            state[_NORM, i] += tile[axis, i] * tile[axis, i]


@inlined_loosely
def _compare(tile: _Singles, centre: _Singles, label: np.float32, state: _Singles) -> None:
    """Measure the tile against one more centre."""
    distances, least, runner_up = state[_DISTANCE], state[_LEAST], state[_RUNNER_UP]
    labels = state[_LABEL]
    for axis in range(0, len(centre), _AXES_AT_ONCE):
        c0, c1, c2, c3 = centre[axis], centre[axis + 1], centre[axis + 2], centre[axis + 3]
        x0, x1, x2, x3 = tile[axis], tile[axis + 1], tile[axis + 2], tile[axis + 3]
        for i in range(len(distances)):
            d0, d1, d2, d3 = x0[i] - c0, x1[i] - c1, x2[i] - c2, x3[i] - c3
            distances[i] = distances[i] + d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3
    for i in range(len(distances)):
        distance, best = distances[i], least[i]
        runner_up[i] = min(runner_up[i], max(best, distance))
        labels[i] = max(labels[i], label if distance < best else np.float32(0))
        least[i] = min(best, distance)
        distances[i] = 0


@inlined
def _settle(state: _Singles, axes: int, blur: float, labels: Ints) -> int:
    """A distance is off by a share of itself, from the sum, and a share of the point's norm, from
    the conversion. `blur` is how far apart two distances can be and still tie."""
    stretch = np.float32(1 + (axes + 16) * _SINGLE_EPSILON)
    share, floor = np.float32(4 * _SINGLE_EPSILON), np.float32(2 * blur + _UNDERFLOW)
    unsure = 0
    for i in range(len(labels)):
        slack = share * np.sqrt(state[_NORM, i]) + floor
        bound = stretch * np.sqrt(state[_LEAST, i]) + slack
        sure = state[_RUNNER_UP, i] > bound * bound
        labels[i] = np.int32(state[_LABEL, i]) if sure else _UNSURE
        unsure += not sure
        state[_LABEL, i] = 0
    return unsure
