"""Puts points of the plane in an order in which neighbours are close together.

Points are dealt into the cells of a grid, taken along a Hilbert curve, and each crowded cell is
dealt again on a grid of its own. A grid spans a sample of its points and clamps the rest, so
neither outliers nor unequal axes leave it coarse.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Floats, Ints, frozen
from voronoi_gui.core.engine.compiled import Places, as_int, inlined, kernel
from voronoi_gui.core.parallel import in_parallel, spans
from voronoi_gui.core.progress import Progress

_Keys = NDArray[np.uint16]
_SortingGrid = tuple[
    int, float, float, float, float
]  # bits per axis, then middle and 1 / cell size twice

_MOST_BITS = 6
_CROWDED = 48
_GOLDEN = 0.6180339887498949


def sort_into(points: Floats, target: Floats, order: Places, progress: Progress) -> None:
    """Fill `target` with the sorted points, and `order` with the place that each came from."""
    n = len(points)
    # Few cells at first: each is a stream of writes to main memory.
    bits = 4 if n < 1 << 22 else 5
    grid = _fit_grid(points, bits, 256)
    keys = np.empty(n, dtype=np.uint16)
    parts = spans(n, 1 << 15)
    counts = np.empty((len(parts), 4**bits), dtype=np.uint32)
    curves = _hilbert_curves()

    def count(i: int) -> None:
        progress.report(0.1 * i / len(parts))
        _count(points[parts[i]], grid, curves, keys[parts[i]], counts[i])

    def deal(i: int) -> None:
        progress.report(0.1 + 0.4 * i / len(parts))
        _deal(points[parts[i]], parts[i].start, keys[parts[i]], starts[i], target, order)

    def refine(cells: Ints) -> None:
        progress.report(0.5 + 0.4 * edges[cells[0]] / n)
        _refine_cells(target, order, edges[cells[0] : cells[1] + 1])

    in_parallel(count, range(len(parts)))
    ends = np.cumsum(counts.T, dtype=np.uint32).reshape(-1, len(parts))
    starts = np.ascontiguousarray(ends.T - counts)
    edges = np.concatenate([[0], ends[:, -1]]).astype(np.int64)
    in_parallel(deal, range(len(parts)))
    cuts = np.unique(np.searchsorted(edges, [part.start for part in parts] + [n]))
    in_parallel(refine, np.column_stack([cuts[:-1], cuts[1:]]))


@cache
def _hilbert_curves() -> _Keys:
    """At [bits, row · 2**bits + column], how far along the curve that cell of the grid is."""
    curves = np.zeros((_MOST_BITS + 1, 4**_MOST_BITS), dtype=np.uint16)
    curve = np.zeros((1, 1), dtype=np.uint16)
    for bits in range(1, _MOST_BITS + 1):
        size = curve.size
        curve = np.block(
            [[curve.T, curve.T[::-1, ::-1] + 3 * size], [curve + size, curve + 2 * size]]
        )
        curves[bits, : curve.size] = curve.ravel()
    return curves


def _refine_cells(points: Floats, order: Places, edges: Ints) -> None:
    sizes = np.diff(edges)
    largest = int(sizes.max())
    # Waiting cells are crowded and do not overlap, which bounds their number.
    waiting = np.empty((len(sizes) + largest // _CROWDED + 1, 3), dtype=np.int64)
    waiting[: len(sizes)] = np.column_stack([edges[:-1], edges[1:], np.zeros_like(sizes)])
    spare = np.empty((largest, 2)), np.empty(largest, np.uint32), np.empty(largest, np.uint16)
    counts = np.empty(4**_MOST_BITS, dtype=np.uint32)
    _refine(frozen(points), points, order, waiting, len(sizes), _hilbert_curves(), counts, spare)


@kernel
def _refine(
    source: Floats,
    points: Floats,
    order: Places,
    waiting: Ints,
    top: int,
    curves: _Keys,
    counts: Places,
    spare: tuple[Floats, Places, _Keys],
) -> None:
    """Deal cells until none is crowded. `waiting` is a stack of (start, stop, is lopsided).

    `source` is `points` again but read-only, so that the kernels below compile only once.
    """
    dealt, moves, keys = spare
    while top:
        top -= 1
        start, stop = waiting[top, 0], waiting[top, 1]
        size, bits = stop - start, 2
        if size <= _CROWDED:
            continue
        while bits < _MOST_BITS and 12 << 2 * bits < size:
            bits += 1
        # A tiny sample trims hard, which splits even points spread over many orders of magnitude.
        grid = _fit_grid(source[start:stop], bits, 4 if waiting[top, 2] else 4 << bits)
        _count(source[start:stop], grid, curves, keys, counts[: 1 << 2 * bits])
        if counts[keys[0]] == size:  # all the same point
            continue
        edge = 0
        for cell in range(1 << 2 * bits):
            count = as_int(counts[cell])
            if count > _CROWDED:
                waiting[top, 0], waiting[top, 1] = start + edge, start + edge + count
                waiting[top, 2] = 2 * count > size
                top += 1
            counts[cell] = edge
            edge += count
        _deal(source[start:stop], start, keys, counts, dealt, moves)
        _copy_back(dealt, moves, points[start:stop], order, start)


@kernel
def _fit_grid(points: Floats, bits: int, sample: int) -> _SortingGrid:
    left = bottom = np.inf
    right = top = -np.inf
    fraction = 0.0
    for _ in range(sample):
        # Steps of the golden ratio fall in with no period of the input.
        fraction += _GOLDEN - (fraction + _GOLDEN >= 1)
        i = int(fraction * len(points))
        left, right = min(left, points[i, 0]), max(right, points[i, 0])
        bottom, top = min(bottom, points[i, 1]), max(top, points[i, 1])
    # With no width, the grid still parts the values below, at and above its middle.
    across, up = (1 << bits) / max(right - left, 1e-300), (1 << bits) / max(top - bottom, 1e-300)
    return bits, (left + right) / 2, across, (bottom + top) / 2, up


@kernel
def _count(points: Floats, grid: _SortingGrid, curves: _Keys, keys: _Keys, counts: Places) -> None:
    """Find the cell of each point, and how many points each cell has."""
    bits, x, across, y, up = grid
    half, last = float(1 << bits - 1), float((1 << bits) - 1)
    for i in range(len(points)):
        column = np.int32(min(max((points[i, 0] - x) * across + half, 0.0), last))
        row = np.int32(min(max((points[i, 1] - y) * up + half, 0.0), last))
        keys[i] = (row << bits) + column
    for cell in range(len(counts)):
        counts[cell] = 0
    for i in range(len(points)):
        key = curves[bits, keys[i]]
        keys[i] = key
        counts[key] += 1


@kernel
def _deal(
    points: Floats, first: int, keys: _Keys, starts: Places, target: Floats, moves: Places
) -> None:
    for i in range(len(points)):
        key, x, y = keys[i], points[i, 0], points[i, 1]
        place = starts[key]
        starts[key] = place + 1
        target[place, 0], target[place, 1], moves[place] = x, y, first + i


@inlined
def _copy_back(dealt: Floats, moves: Places, points: Floats, order: Places, start: int) -> None:
    for i in range(len(points)):
        points[i, 0], points[i, 1], moves[i] = dealt[i, 0], dealt[i, 1], order[moves[i]]
    own = order[start:]
    for i in range(len(points)):
        own[i] = moves[i]
