"""The nearest of a few centres, or in a few columns, screened in single precision.

Points and centres are moved close to the origin and compared as float32, a tile of points at a
time. A point is settled if the runner-up loses by more than all rounding could account for.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import Labels, aligned, as_place, inlined, kernel, share
from voronoi_gui.core.engine.screens.doubts import SINGLE_UNDERFLOW, UNSURE, decide
from voronoi_gui.core.engine.screens.frame import ScreenFrame
from voronoi_gui.core.engine.screens.lanes import (
    WIDTH,
    filled,
    load,
    numbered,
    plus_squared_gap,
    ranked,
    roots,
    store,
    store_numbers,
)
from voronoi_gui.core.engine.screens.screen import Screen
from voronoi_gui.core.engine.vectors import following, plus_product
from voronoi_gui.core.parallel import in_parallel, shared_out

_Singles = NDArray[np.float32]

_SINGLE_EPSILON = float(np.finfo(np.float32).eps)
_OVERFLOW = 1e37


class Tiled(NamedTuple):
    points: Floats
    tiles: _Singles
    frame: ScreenFrame
    singles: _Singles  # the centres, and one out of reach if their number is odd


class _Room(NamedTuple):
    labels: Labels  # of a tile that is not full
    numbers: Ints
    squares: Floats


def _rows(tiles: slice) -> slice:
    return slice(tiles.start * WIDTH, tiles.stop * WIDTH)


@inlined
def _in_frame(value: float, frame: ScreenFrame, axis: int) -> float:
    return float((value - frame.origin[axis]) * frame.scale[axis] * frame.unit)


@kernel
def convert(points: Floats, frame: ScreenFrame, tiles: _Singles) -> None:
    """The last row of a tile is the norms."""
    for tile in range(len(tiles)):
        own, rows, norms = points[tile * WIDTH : (tile + 1) * WIDTH], tiles[tile], filled(0.0)
        for axis in range(points.shape[1] if len(own) < WIDTH else 0):
            store(rows[axis], filled(0.0))
        for lane in range(len(own)):
            point = own[lane]
            for axis in range(len(point)):
                rows[axis, lane] = _in_frame(point[axis], frame, axis)
        for axis in range(points.shape[1]):
            norms = plus_squared_gap(norms, filled(0.0), load(rows[axis]))
        store(rows[points.shape[1]], roots(norms))


@kernel
def aim(tiled: Tiled, centres: Floats, hidden: Bools, part: int, parts: int) -> None:
    for j in range(*share(len(centres), part, parts)):
        for axis in range(centres.shape[1]):
            single = _in_frame(centres[j, axis], tiled.frame, axis)
            tiled.singles[j, axis] = np.inf if hidden[j] else single


@kernel
def label(tiled: Tiled, centres: Floats, labels: Labels, start: int, stop: int, room: _Room) -> int:
    """A distance is off by a share of itself, from the sum and from carrying the number of its
    centre, and by a share of the point's norm, from the conversion."""
    points, tiles, frame, singles = tiled
    axes, bits, unsure = centres.shape[1], 1, 0
    while bits < len(singles) - 1:
        bits += bits + 1
    stretch = filled(1 + (axes + 16 + 2 * bits) * _SINGLE_EPSILON)
    floor = filled(2 * frame.rounding * frame.unit + SINGLE_UNDERFLOW)
    for first in range(start, stop, WIDTH):
        tile = tiles[as_place(first) // as_place(WIDTH)]
        least, runner_up = _rank(tile, singles, bits)
        slack = plus_product(floor, filled(4 * _SINGLE_EPSILON), load(tile[axes]))
        bound = plus_product(slack, stretch, roots(least))
        limit, count = plus_product(filled(0.0), bound, bound), min(WIDTH, stop - first)
        own = labels[first:] if count == WIDTH else room.labels
        if store_numbers(own, least, bits, limit, runner_up) or count < WIDTH:
            for lane in range(count):
                i, best = first + lane, own[lane]
                if best == UNSURE:
                    best = decide(points[i], centres, frame, room.numbers, room.squares)
                labels[i], unsure = best, unsure + (best == UNSURE)
    return unsure


@inlined
def _rank(tile: _Singles, centres: _Singles, bits: int) -> tuple[Any, Any]:
    """Each point's two least squared distances, with the centre's number in those last bits."""
    least = runner_up = filled(_OVERFLOW)
    for pair in range(len(centres) // 2):
        this, that = centres[2 * pair], centres[2 * pair + 1]
        to_this = to_that = filled(0.0)
        axis = as_place(0)
        while axis < as_place(len(this)):
            values = load(tile[axis])
            to_this = plus_squared_gap(to_this, values, filled(this[axis]))
            to_that = plus_squared_gap(to_that, values, filled(that[axis]))
            axis = following(axis)
        least, runner_up = ranked(least, runner_up, numbered(to_this, 2 * pair, bits))
        least, runner_up = ranked(least, runner_up, numbered(to_that, 2 * pair + 1, bits))
    return least, runner_up


class TileScreen(Screen):
    """The points as float32 tiles."""

    aim, label = aim, label

    def __init__(self, points: Floats, scale: Floats) -> None:
        super().__init__(points, scale)
        self._tiles = aligned((-(-len(points) // WIDTH), points.shape[1] + 1, WIDTH), np.float32)
        in_parallel(
            lambda own: convert(self.points[_rows(own)], self.frame, self._tiles[own]),
            shared_out(len(self._tiles), points.size * 1e-9),
        )

    def aimed(self, centres: Floats, remembers: bool) -> Tiled:
        singles = np.empty((len(centres) + len(centres) % 2, centres.shape[1]), np.float32)
        singles[-1] = np.inf
        return Tiled(self.points, self._tiles, self.frame, singles)

    def room(self, k: int) -> _Room:
        return _Room(np.empty(WIDTH, np.int32), np.arange(k), np.empty(k))

    def cost(self, k: int) -> float:
        return float(len(self.points) * (k + 8) * (self.points.shape[1] + 3) * 3e-11)
