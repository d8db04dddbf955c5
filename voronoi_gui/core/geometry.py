"""Polygons in the plane: cells, regions of a linear rule, hulls."""

from collections.abc import Callable
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import EPSILON, Bools, Box, Floats, Ints, chunks
from voronoi_gui.core.checks import InputError, as_points
from voronoi_gui.core.voronoi import contenders, squared_distances
from voronoi_gui.translation import tr

_Polygon = list[tuple[float, float]]
_NEAR_NEIGHBOURS = 6
_FEW_SITES = 9  # cutting by all the others is quicker than finding the neighbours
_PAIRS_AT_ONCE = 1 << 14  # few enough to stay in the cache


def cells(centres: ArrayLike, box: Box, scale: ArrayLike = (1.0, 1.0)) -> list[Floats]:
    """One anticlockwise (m, 2) polygon per centre, cut to the box; m = 0 for an empty cell.

    `scale` multiplies the differences along x and y, as standardising does.
    """
    sites = as_points(centres, "centres") if np.size(centres) else np.empty((0, 2))
    if sites.shape[1] != 2:
        raise InputError(tr("Cells need centres with 2 columns, not {p}.", p=sites.shape[1]))
    if len(box) != 4 or not (np.isfinite(box).all() and box[0] < box[2] and box[1] < box[3]):
        raise InputError(
            tr("The box must be (xmin, ymin, xmax, ymax), with each min below its max.")
        )
    factors = np.asarray(scale, dtype=np.float64)
    return (
        list(_cells_of(np.arange(len(sites)), sites, box, factors).values()) if len(sites) else []
    )


def cells_after_move(
    before: list[Floats], moved: int, origin: Floats, sites: Floats, box: Box, scale: Floats
) -> dict[int, Floats]:
    """The cells that can differ from those `before`, now that one site has left the origin."""
    sizes = np.array([len(cell) for cell in before])
    corners, owners = np.concatenate(before), np.repeat(np.arange(len(before)), sizes)
    own = np.hypot(*((corners - sites[owners]) * scale).T)
    spare = 1e-6 * np.hypot(*(np.ptp(corners, axis=0) * scale))
    spare += 64 * EPSILON * (np.abs(np.vstack([corners, sites, origin])) * scale).max()
    rival = np.sqrt(squared_distances(corners, np.array([origin, sites[moved]]), scale).min(axis=0))
    touched = np.union1d(owners[rival <= own + spare], [moved])
    # A cell that was empty can only have gained where it beats all of those on the ground left.
    distances = np.sqrt(squared_distances(before[moved], sites, scale))
    empty = np.flatnonzero(sizes == 0)
    hopeful = (distances[empty, None] <= distances[touched] + spare).any(axis=2).all(axis=1)
    return _cells_of(np.union1d(touched, empty[hopeful]), sites, box, scale)


def _cells_of(wanted: Ints, sites: Floats, box: Box, scale: Floats) -> dict[int, Floats]:
    # Measured from the box's corner, the arithmetic is as exact anywhere as at the origin.
    corner = np.array(box[:2], dtype=np.float64)
    rectangle, sites = _rectangle(float(box[2] - box[0]), float(box[3] - box[1])), sites - corner
    places, (across, up) = sites.tolist(), scale.tolist()

    def cut(polygon: _Polygon, own: int, other: int) -> _Polygon:
        (x, y), (u, v) = places[own], places[other]
        normal = (u - x) * across * across, (v - y) * up * up  # a squared scale may overflow
        return _clipped(polygon, ((x + u) / 2, (y + v) / 2), normal)

    def distances(spots: Floats) -> Floats:
        return squared_distances(sites, spots, scale)

    distinct = sorted(set(contenders(sites, scale).tolist()).intersection(wanted.tolist()))
    if len(sites) <= _FEW_SITES:
        everyone = list(range(len(sites)))
        polygons = _carved(rectangle, len(sites), dict.fromkeys(distinct, everyone), cut, distances)
    else:
        near, parts = range(_NEAR_NEIGHBOURS), chunks(len(distinct), _PAIRS_AT_ONCE // len(sites))
        nearest = (distances(sites[distinct[part]]).argpartition(near)[:, near] for part in parts)
        neighbours = (own for part in nearest for own in part.tolist())
        rivals = dict(zip(distinct, neighbours, strict=True))
        polygons = _carved(rectangle, len(sites), rivals, cut, distances)
    return {own: np.array(polygons[own]).reshape(-1, 2) + corner for own in wanted.tolist()}


def regions(slopes: Floats, offsets: Floats, origin: Floats, box: Box) -> list[Floats]:
    """Where each score slope·(x − origin) + offset is the highest; the first wins a draw."""
    corner = np.array(box[:2])
    levels = offsets + slopes @ (corner - origin)
    scores = np.column_stack([slopes, levels]).tolist()

    def cut(polygon: _Polygon, own: int, other: int) -> _Polygon:
        (own_x, own_y, own_level), (x, y, level) = scores[own], scores[other]
        return _clipped(polygon, (0.0, 0.0), (x - own_x, y - own_y), own_level - level)

    def costs(spots: Floats) -> Floats:
        return np.asarray(-(spots[:, :1] * slopes[:, 0] + spots[:, 1:] * slopes[:, 1] + levels))

    rectangle = _rectangle(box[2] - box[0], box[3] - box[1])
    distinct = contenders(np.array(scores), np.ones(3)).tolist()
    polygons = _carved(rectangle, len(scores), {own: [] for own in distinct}, cut, costs)
    return [np.array(polygon).reshape(-1, 2) + corner for polygon in polygons]


def _carved(
    rectangle: _Polygon,
    k: int,
    cutters: dict[int, list[int]],
    cut: Callable[[_Polygon, int, int], _Polygon],
    costs: Callable[[Floats], Floats],
) -> list[_Polygon]:
    """Where each class costs least: cut by its cutters, then by whichever wins a corner, and so on.

    A class that is not among `cutters` gets nothing. `costs` gives an (m, k) array for m spots.
    """
    polygons = [rectangle if own in cutters else [] for own in range(k)]
    used = {own: {own} for own in cutters}
    while cutters:
        for own, others in cutters.items():
            for other in others:
                if polygons[own] and other != own:
                    polygons[own] = cut(polygons[own], own, other)
            used[own].update(others)
        if all(len(used[own]) == k for own in cutters):
            break
        corners = np.array([corner for own in cutters for corner in polygons[own]]).reshape(-1, 2)
        parts = chunks(len(corners), _PAIRS_AT_ONCE // k)
        winners = (j for part in parts for j in costs(corners[part]).argmin(axis=1).tolist())
        found = {own: set(islice(winners, len(polygons[own]))) - used[own] for own in cutters}
        cutters = {own: sorted(others) for own, others in found.items() if others}
    return polygons


def cut_to(polygon: Floats, box: Box) -> Floats:
    """The part of a convex polygon inside a box."""
    corners = [(x, y) for x, y in polygon.tolist()]
    low, high = box[:2], box[2:]
    for through, normal in ((low, (-1, 0)), (low, (0, -1)), (high, (1, 0)), (high, (0, 1))):
        corners = _clipped(corners, through, normal) if corners else corners
    return np.array(corners).reshape(-1, 2)


def hulls(points: Floats, labels: Ints, k: int) -> list[Floats]:
    """The convex hull of each class. It has one corner for one point, and two for a line."""
    order = np.argsort(labels.astype(np.int16), kind="stable")
    ends = np.cumsum(np.bincount(labels, minlength=k))
    x, y = points[:, 0], points[:, 1]
    return [_hull(x[members], y[members]) for members in np.split(order, ends[:-1])]


def enclosed(points: Floats, outline: Floats) -> Bools:
    """Which points lie inside any closed outline, by the even-odd rule."""
    order = np.argsort(points[:, 1])
    x, y = points[order, 0], points[order, 1]
    inside = np.zeros(len(points), dtype=bool)
    for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, -1, axis=0), strict=True):
        if y0 != y1:
            level = slice(*np.searchsorted(y, sorted((y0, y1))))
            inside[order[level]] ^= x[level] < x0 + (y[level] - y0) * ((x1 - x0) / (y1 - y0))
    return inside


def _hull(x: Floats, y: Floats) -> Floats:
    """Quickhull."""
    if not len(x):
        return np.empty((0, 2))
    left = x.min(), y[x == x.min()].min()
    right = x.max(), y[x == x.max()].max()
    if left == right:
        return np.array([left])
    corners = []
    edges = [(right, left, x, y), (left, right, x, y)]
    while edges:
        start, end, x, y = edges.pop()
        beyond = (x - start[0]) * (end[1] - start[1]) - (y - start[1]) * (end[0] - start[0])
        outside = beyond > 0
        if outside.any():
            apex = x[beyond.argmax()], y[beyond.argmax()]
            x, y = x[outside], y[outside]
            edges += [(apex, end, x, y), (start, apex, x, y)]
        else:
            corners.append(start)
    return np.array(corners)


def _rectangle(width: float, height: float) -> _Polygon:
    return [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]


def _clipped(
    polygon: _Polygon, through: tuple[float, float], normal: tuple[float, float], level: float = 0
) -> _Polygon:
    """The part where normal·(x − through) ≤ level; the same list if that is all of it."""
    (mid_x, mid_y), (normal_x, normal_y) = through, normal
    sides = [(x - mid_x) * normal_x + (y - mid_y) * normal_y - level for x, y in polygon]
    if max(sides) <= 0:
        return polygon
    kept = []
    (last_x, last_y), last_side = polygon[-1], sides[-1]
    for (x, y), side in zip(polygon, sides, strict=True):
        if side < 0 < last_side or last_side < 0 < side:
            share = last_side / (last_side - side)
            kept.append((last_x + share * (x - last_x), last_y + share * (y - last_y)))
        if side <= 0:
            kept.append((x, y))
        last_x, last_y, last_side = x, y, side
    return kept if len(kept) > 2 else []
