"""The nearest centre in any number of columns, screened in single precision.

Points and centres are moved close to the origin and compared as float32, a tile of points at a
time. A point is settled if the runner-up loses by more than all rounding could account for.
The others go to `voronoi.nearest`.
"""

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core import voronoi
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import for_kernel, inlined, kernel
from voronoi_gui.core.engine.lanes import WIDTH, filled, if_less, load, plus_squared_gap, store

_Singles = NDArray[np.float32]

_LEAST, _RUNNER_UP, _LABEL, _NORM = range(4)
_UNSURE = -1

_SINGLE_EPSILON = float(np.finfo(np.float32).eps)
_UNDERFLOW = 1e-17  # the square of a smaller distance is imprecise in single precision
_OVERFLOW = 1e37


class Screen:
    """Some points as float32 tiles, with an origin and a unit that suit them and one scale."""

    def __init__(self, points: Floats, scale: Floats) -> None:
        sample = np.sort(points[:: len(points) // 32 + 1], axis=0)
        origin = sample[len(sample) // 2]
        spread = ((sample[len(sample) * 3 // 4] - sample[len(sample) // 4]) * scale).max()
        unit = 1 / spread if spread > 1e-150 else 1.0
        self._points, self._scale = points, scale
        self._frame = np.array([origin, scale * unit])
        self._rounding = voronoi.POSITION_ERROR * voronoi.reach(origin[None], scale) * float(unit)
        self._tiles = _aligned_tiles(-(-len(points) // WIDTH), points.shape[1])
        _convert(for_kernel(points), self._frame, self._tiles)

    def nearest(self, centres: Floats) -> Ints:
        labels = np.empty(len(self._points), dtype=np.intp)
        if self.settle(centres, labels):
            settle_near_ties(self._points, centres, self._scale, labels)
        return labels

    def settle(self, centres: Floats, labels: Ints) -> int:
        """Label the points that are clearly in one cell. Returns how many are not."""
        spare = np.empty(centres.shape, np.float32), np.empty((4, WIDTH), np.float32)
        return _screen(
            self._tiles, for_kernel(centres), self._frame, self._rounding, *spare, labels
        )


def settle_near_ties(points: Floats, centres: Floats, scale: Floats, labels: Ints) -> None:
    unsure = np.flatnonzero(labels == _UNSURE)
    labels[unsure] = voronoi.nearest(points[unsure], centres, scale)


def _aligned_tiles(count: int, p: int) -> _Singles:
    """Room for tiles that start on a cache line, so that no vector load straddles two."""
    room = np.empty(count * p * WIDTH + 16, np.float32)
    start = -room.ctypes.data % 64 // room.itemsize
    return room[start : start + count * p * WIDTH].reshape(count, p, WIDTH)


@kernel
def _convert(points: Floats, frame: Floats, tiles: _Singles) -> None:
    for tile in range(len(tiles)):
        for lane in range(WIDTH):
            point = points[min(tile * WIDTH + lane, len(points) - 1)]
            for axis in range(len(point)):
                tiles[tile, axis, lane] = (point[axis] - frame[0, axis]) * frame[1, axis]


@kernel
def _screen(
    tiles: _Singles,
    centres: Floats,
    frame: Floats,
    rounding: float,
    singles: _Singles,
    state: _Singles,
    labels: Ints,
) -> int:
    axes = centres.shape[1]
    for j in range(len(centres)):
        for axis in range(axes):
            singles[j, axis] = (centres[j, axis] - frame[0, axis]) * frame[1, axis]
    unsure = 0
    for tile in range(len(tiles)):
        _rank(tiles[tile], singles, state)
        unsure += _settle(state, axes, rounding, labels[tile * WIDTH : (tile + 1) * WIDTH])
    return unsure


@inlined
def _rank(tile: _Singles, centres: _Singles, state: _Singles) -> None:
    """Each point's squared norm, its two least squared distances, and its nearest centre."""
    least = runner_up = filled(_OVERFLOW)
    label = norm = zero = filled(0.0)
    for j in range(len(centres)):
        distance = zero
        for axis in range(len(tile)):
            distance = plus_squared_gap(distance, load(tile[axis]), filled(centres[j, axis]))
        loser = if_less(least, distance, distance, least)
        runner_up = if_less(loser, runner_up, loser, runner_up)
        label = if_less(distance, least, filled(float(j)), label)
        least = if_less(distance, least, distance, least)
    for axis in range(len(tile)):
        norm = plus_squared_gap(norm, zero, load(tile[axis]))
    store(state[_LEAST], least)
    store(state[_RUNNER_UP], runner_up)
    store(state[_LABEL], label)
    store(state[_NORM], norm)


@inlined
def _settle(state: _Singles, axes: int, rounding: float, labels: Ints) -> int:
    """A distance is off by a share of itself, from the sum, and a share of the point's norm, from
    the conversion. `rounding` is how far apart two distances can be and still tie."""
    stretch = np.float32(1 + (axes + 16) * _SINGLE_EPSILON)
    share, floor = np.float32(4 * _SINGLE_EPSILON), np.float32(2 * rounding + _UNDERFLOW)
    unsure = 0
    for i in range(len(labels)):
        slack = share * np.sqrt(state[_NORM, i]) + floor
        bound = stretch * np.sqrt(state[_LEAST, i]) + slack
        label, sure = np.int32(state[_LABEL, i]), state[_RUNNER_UP, i] > bound * bound
        labels[i] = label if sure else _UNSURE
        unsure += not sure
    return unsure
