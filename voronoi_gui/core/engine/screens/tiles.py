"""The nearest of a few centres, or in a few columns, screened in single precision.

Points and centres are moved close to the origin and compared as float32, a tile of points at a
time. A point is settled if the runner-up loses by more than all rounding could account for.
"""

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import (
    aligned,
    for_kernel,
    in_parallel,
    inlined,
    kernel,
    shared_out,
)
from voronoi_gui.core.engine.screens.doubts import (
    SINGLE_UNDERFLOW,
    UNSURE,
    ScreenFrame,
    decide,
    settle_near_ties,
)
from voronoi_gui.core.engine.screens.lanes import (
    WIDTH,
    filled,
    load,
    plus_squared_gap,
    ranked,
    store,
)

_Singles = NDArray[np.float32]

_LEAST, _RUNNER_UP, _LABEL, _NORM = range(4)

_SINGLE_EPSILON = float(np.finfo(np.float32).eps)
_OVERFLOW = 1e37


class TileScreen:
    """Some points as float32 tiles, for one scale."""

    def __init__(self, points: Floats, scale: Floats) -> None:
        self.points, self.frame = for_kernel(points), ScreenFrame.of(points, scale)
        self.tiles = aligned((-(-len(points) // WIDTH), points.shape[1] + 1, WIDTH), np.float32)
        in_parallel(
            lambda own: convert(self.points[_rows(own)], self.frame, self.tiles[own]),
            shared_out(len(self.tiles), points.size * 1e-9),
        )

    def cost(self, k: int) -> float:
        """Roughly how many seconds `nearest` takes on one thread."""
        return float(len(self.points) * (k + 4) * (self.points.shape[1] + 3) * 2e-11)

    def nearest(self, centres: Floats) -> Ints:
        (n, p), k, given = self.points.shape, len(centres), for_kernel(centres)
        labels = np.empty(n, dtype=np.intp)

        def settle(own: slice) -> int:
            rows = _rows(own)
            return screen(
                self.points[rows], self.tiles[own], given, self.frame, *room_for(k, p), labels[rows]
            )

        if any(in_parallel(settle, shared_out(len(self.tiles), self.cost(k)))):
            settle_near_ties(self.points, centres, self.frame.scale, labels)
        return labels


def room_for(k: int, p: int) -> tuple[_Singles, _Singles, Ints, Floats]:
    return np.empty((k, p), np.float32), np.empty((4, WIDTH), np.float32), np.arange(k), np.empty(k)


def _rows(tiles: slice) -> slice:
    return slice(tiles.start * WIDTH, tiles.stop * WIDTH)


@inlined
def _in_frame(value: float, frame: ScreenFrame, axis: int) -> float:
    return float((value - frame.origin[axis]) * frame.scale[axis] * frame.unit)


@kernel
def convert(points: Floats, frame: ScreenFrame, tiles: _Singles) -> None:
    """The last row of a tile is the squared norms."""
    for tile in range(len(tiles)):
        own, norms = points[tile * WIDTH : (tile + 1) * WIDTH], filled(0.0)
        for axis in range(points.shape[1]):
            row = tiles[tile, axis]
            store(row, filled(0.0))
            for lane in range(len(own)):
                row[lane] = _in_frame(own[lane, axis], frame, axis)
            norms = plus_squared_gap(norms, filled(0.0), load(row))
        store(tiles[tile, points.shape[1]], norms)


@kernel
def screen(
    points: Floats,
    tiles: _Singles,
    centres: Floats,
    frame: ScreenFrame,
    singles: _Singles,
    state: _Singles,
    numbers: Ints,
    squares: Floats,
    labels: Ints,
) -> int:
    """Returns how many points are left unsure."""
    axes, unsure, doubts = centres.shape[1], 0, 0
    for j in range(len(centres)):
        for axis in range(axes):
            singles[j, axis] = _in_frame(centres[j, axis], frame, axis)
    for tile in range(len(tiles)):
        own = labels[tile * WIDTH : (tile + 1) * WIDTH]
        _rank(tiles[tile], singles, state)
        if _settle(state, axes, frame.rounding * frame.unit, own):
            for lane in range(len(own)):
                if own[lane] == UNSURE:
                    point = points[tile * WIDTH + lane]
                    own[lane] = decide(point, centres, frame, numbers, squares)
                    unsure, doubts = unsure + (own[lane] == UNSURE), doubts + 1
                    if doubts == len(centres):  # by now this costs no more than they have
                        _hide_copies(centres, singles)
    return unsure


@inlined
def _hide_copies(centres: Floats, singles: _Singles) -> None:
    """Of several centres in one place, only the first can have points."""
    for j in range(len(centres)):
        for earlier in range(j):
            axis = 0
            while axis < centres.shape[1] and centres[j, axis] == centres[earlier, axis]:
                axis += 1
            if axis == centres.shape[1]:
                singles[j, 0] = np.inf
                break


@inlined
def _rank(tile: _Singles, centres: _Singles, state: _Singles) -> None:
    """Each point's squared norm, its two least squared distances, and its nearest centre."""
    least = runner_up = filled(_OVERFLOW)
    label = zero = filled(0.0)
    for j in range(len(centres)):
        distance = zero
        for axis in range(centres.shape[1]):
            distance = plus_squared_gap(distance, load(tile[axis]), filled(centres[j, axis]))
        least, runner_up, label = ranked(least, runner_up, label, distance, j)
    store(state[_LEAST], least)
    store(state[_RUNNER_UP], runner_up)
    store(state[_LABEL], label)
    store(state[_NORM], load(tile[centres.shape[1]]))


@inlined
def _settle(state: _Singles, axes: int, rounding: float, labels: Ints) -> int:
    """A distance is off by a share of itself, from the sum, and a share of the point's norm, from
    the conversion. `rounding` is how far apart two distances can be and still tie."""
    stretch = np.float32(1 + (axes + 16) * _SINGLE_EPSILON)
    share, floor = np.float32(4 * _SINGLE_EPSILON), np.float32(2 * rounding + SINGLE_UNDERFLOW)
    unsure = 0
    for i in range(len(labels)):
        slack = share * np.sqrt(state[_NORM, i]) + floor
        bound = stretch * np.sqrt(state[_LEAST, i]) + slack
        label, sure = np.int32(state[_LABEL, i]), state[_RUNNER_UP, i] > bound * bound
        labels[i] = label if sure else UNSURE
        unsure += not sure
    return unsure
