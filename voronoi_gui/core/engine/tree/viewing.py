"""What a tree has inside a box of the plane: as points, or binned into pixels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Box, Floats, Ints
from voronoi_gui.core.engine.block import Raster
from voronoi_gui.core.engine.compiled import Places, inlined, kernel
from voronoi_gui.core.engine.tree.nodes import LEAF_SIZE, STACK_SIZE, Tree
from voronoi_gui.core.parallel import THREADS, in_parallel, spans

_Pair = tuple[float, float]
_View = tuple[_Pair, _Pair]  # a point is seen at (point − origin) · zoom

_AS_IT_IS = (0.0, 0.0), (1.0, 1.0)


def points_within(tree: Tree, box: Box, limit: int) -> tuple[Ints, Floats] | None:
    """The rows and the points in the box; None if they are more than `limit`."""
    box = _as_floats(box)
    leaves, certain = _leaves_in_view(tree, _AS_IT_IS, box, limit)
    if certain > limit:
        return None
    room = min(limit, len(leaves) * LEAF_SIZE)
    rows, points = np.empty(room, dtype=np.int64), np.empty((room, 2))
    count = _collect(tree.leaves, tree.rows, tree.present, leaves, box, rows, points)
    return (rows[:count], points[:count]) if count <= limit else None


def bin_points(tree: Tree, box: Box, raster: Raster, weight_unit: float) -> None:
    """Add the points to the count, the highest row and the mass of their pixels."""
    counts, rows, masses = raster.counts, raster.rows, raster.masses
    height, width = counts.shape
    left, bottom, right, top = _as_floats(box)
    view = (left, bottom), (width / (right - left), height / (top - bottom))
    images = (
        counts.reshape(-1),
        np.empty(0, np.int32) if rows is None else rows.reshape(-1),
        np.empty((0, LEAF_SIZE)) if tree.weights is None else tree.weights,
        weight_unit,
        np.empty(0) if masses is None else masses.reshape(-1),
    )

    def bin_band(band: slice) -> None:
        window = _as_floats((0, band.start, width, band.stop))
        leaves, _ = _leaves_in_view(tree, view, window, tree.rows.size)
        spare = np.empty(LEAF_SIZE, dtype=np.int32)
        _bin(tree.leaves, tree.rows, tree.present, leaves, view, window, *images, spare)

    # Each band of pixels has one writer.
    in_parallel(bin_band, spans(height, 1, min(8 * THREADS, 1 + len(tree.leaves) // 1024)))


def _as_floats(box: Box) -> Box:
    return float(box[0]), float(box[1]), float(box[2]), float(box[3])


def _leaves_in_view(tree: Tree, view: _View, window: Box, limit: int) -> tuple[Places, float]:
    """The leaves that touch the window, and how many points are certainly in it.

    The search stops as soon as those are more than `limit`.
    """
    found, stack = np.empty(len(tree.leaves), np.uint32), np.empty(STACK_SIZE, np.int64)
    count, certain = _search(tree.links, tree.boxes, tree.counts, view, window, limit, stack, found)
    return found[:count], certain


@inlined
def _seen(x: float, y: float, view: _View) -> _Pair:
    origin, zoom = view
    return (x - origin[0]) * zoom[0], (y - origin[1]) * zoom[1]


@kernel
def _search(
    links: NDArray[Any],
    boxes: Floats,
    counts: Floats,
    view: _View,
    window: Box,
    limit: int,
    stack: Ints,
    found: Places,
) -> tuple[int, float]:
    stack[0] = len(links) - 1
    top, size, certain = 1, 0, 0.0
    while top:
        top -= 1
        node = stack[top]
        if not counts[node]:
            continue
        x, y = _seen(boxes[node, 0, 0], boxes[node, 0, 1], view)
        far_x, far_y = _seen(boxes[node, 1, 0], boxes[node, 1, 1], view)
        left, right, low, high = min(x, far_x), max(x, far_x), min(y, far_y), max(y, far_y)
        if right < window[0] or high < window[1] or left > window[2] or low > window[3]:
            continue
        inside = left >= window[0] and low >= window[1] and right <= window[2] and high <= window[3]
        certain += counts[node] if inside else 0.0
        if certain > limit:
            break
        if inside or node < len(found):
            for leaf in range(links[node]["first_leaf"], links[node]["end_leaf"]):
                found[size] = leaf
                size += 1
        else:
            for child in range(links[node]["end_child"] - 1, links[node]["first_child"] - 1, -1):
                stack[top] = child
                top += 1
    return size, certain


@kernel
def _collect(
    leaves: Floats,
    rows: Places,
    present: Ints,
    chosen: Places,
    box: Box,
    found_rows: Ints,
    found: Floats,
) -> int:
    """Returns how many points are in the box, but stops at one more than there is room for."""
    size = 0
    for j in range(len(chosen)):
        leaf = chosen[j]
        for i in range(leaves.shape[2]):
            x, y = leaves[leaf, 0, i], leaves[leaf, 1, i]
            if present[leaf] >> i & 1 and box[0] <= x <= box[2] and box[1] <= y <= box[3]:
                if size == len(found):
                    return size + 1
                found_rows[size], found[size, 0], found[size, 1] = rows[leaf, i], x, y
                size += 1
    return size


@kernel
def _bin(
    leaves: Floats,
    rows: Places,
    present: Ints,
    chosen: Places,
    view: _View,
    window: Box,
    counts: Ints,
    highest: Ints,
    weights: Floats,
    weight_unit: float,
    masses: Floats,
    pixels: Ints,
) -> None:
    _, low, width, high = window
    for j in range(len(chosen)):
        leaf = chosen[j]
        members = present[leaf]
        for i in range(len(pixels)):
            x, y = _seen(leaves[leaf, 0, i], leaves[leaf, 1, i], view)
            inside = (x >= 0) & (x < width) & (y >= low) & (y < high) & (members >> i & 1 == 1)
            pixels[i] = np.int32(np.floor(y) * width + np.floor(x) if inside else -1.0)
        for i in range(len(pixels)):
            pixel = pixels[i]
            if pixel >= 0:
                counts[pixel] += 1
                if len(masses):
                    masses[pixel] += weights[leaf, i] * weight_unit if len(weights) else 1.0
                if len(highest):
                    highest[pixel] = max(highest[pixel], np.int32(rows[leaf, i]))
