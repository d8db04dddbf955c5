"""Voronoi cells as polygons."""

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Box, Floats
from voronoi_gui.core.checks import InputError, as_points
from voronoi_gui.core.voronoi import squared_distances

_Polygon = list[tuple[float, float]]


def cells(centres: ArrayLike, box: Box, scale: ArrayLike = (1.0, 1.0)) -> list[Floats]:
    """One anticlockwise (m, 2) polygon per centre, cut to the box; m = 0 for an empty cell.

    `scale` multiplies the differences along x and y, as standardising does.
    """
    sites = as_points(centres, "centres") if np.size(centres) else np.empty((0, 2))
    if sites.shape[1] != 2:
        raise InputError(f"Cells need centres with 2 columns, not {sites.shape[1]}.")
    if len(box) != 4 or not (np.isfinite(box).all() and box[0] < box[2] and box[1] < box[3]):
        raise InputError("The box must be (xmin, ymin, xmax, ymax), with each min below its max.")
    factors = np.asarray(scale, dtype=np.float64)
    distances = squared_distances(sites, sites, factors)
    neighbours = np.argsort(distances, axis=1, kind="stable")
    # Measured from the box's corner, the arithmetic is as exact anywhere as at the origin.
    corner = np.array(box[:2], dtype=np.float64)
    width, height = float(box[2] - box[0]), float(box[3] - box[1])
    places = (sites - corner).tolist()
    weight_x, weight_y = (factors**2).tolist()
    polygons = []
    for own, (x, y) in enumerate(places):
        polygon = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
        radius = np.inf
        for other in neighbours[own]:
            if not polygon or distances[own, other] > 4 * radius:
                break  # this bisector, and every later one, passes outside the polygon
            if distances[own, other] == 0:
                polygon = [] if other < own else polygon
                continue
            u, v = places[other]
            normal = weight_x * (u - x), weight_y * (v - y)
            cut = _clipped(polygon, ((x + u) / 2, (y + v) / 2), normal)
            if cut is not polygon and cut:
                radius = max(weight_x * (a - x) ** 2 + weight_y * (b - y) ** 2 for a, b in cut)
            polygon = cut
        polygons.append(np.array(polygon).reshape(-1, 2) + corner)
    return polygons


def _clipped(
    polygon: _Polygon, through: tuple[float, float], normal: tuple[float, float]
) -> _Polygon:
    """The part of a convex polygon behind a line; the same list if that is all of it."""
    (mid_x, mid_y), (normal_x, normal_y) = through, normal
    sides = [(x - mid_x) * normal_x + (y - mid_y) * normal_y for x, y in polygon]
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
