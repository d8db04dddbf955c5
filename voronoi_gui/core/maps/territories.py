"""Voronoi cells as polygons in longitude and latitude. Importing this module imports shapely."""

from collections.abc import Callable

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from voronoi_gui.core.arrays import Box, Floats
from voronoi_gui.core.geometry import cells
from voronoi_gui.core.maps.projections import (
    RADIUS,
    Azimuthal,
    Globe,
    Projection,
    as_degrees,
    directions,
    ground_distances,
)
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.voronoi import contenders, squared_distances

# How far, in km, a border drawn straight in degrees may stray from the true one.
_PLANE_TOLERANCE, _GLOBE_TOLERANCE = 1e-4, 2e-3
_MOST_HALVINGS = 24
_WORLD = shapely.box(-180, -90, 180, 90)

_Curve = Callable[[Floats], Floats]  # from parameters to unit vectors


def territories(
    projection: Projection, centres: Floats, box: Box, progress: Progress
) -> list[BaseGeometry]:
    """Cut at 180°, with outer rings anticlockwise. In a plane they end at the box."""
    if isinstance(projection, Globe):
        found = _on_globe(centres, progress)
    else:
        found = []
        for cell in cells(centres, box):
            progress.report(len(found) / len(centres))
            found.append(_in_plane(projection, cell) if len(cell) else shapely.Polygon())
    return [shapely.orient_polygons(_areas_of(region)) for region in found]


def _in_plane(projection: Azimuthal, cell: Floats) -> BaseGeometry:
    ring, steps = np.vstack([cell, cell[:1]]), np.arange(len(cell) + 1.0)

    def curve(along: Floats) -> Floats:
        places = np.column_stack([np.interp(along, steps, axis) for axis in ring.T])
        return projection.directions_of(places)

    return _enclosed(_traced(curve, len(cell), _PLANE_TOLERANCE))


def _on_globe(centres: Floats, progress: Progress) -> list[BaseGeometry]:
    """A cell is what the nearest centres leave, and then those that still win a corner of it."""
    found: list[BaseGeometry] = [shapely.Polygon()] * len(centres)
    ones = np.ones(3)
    for own in contenders(centres, ones).tolist():
        progress.report(own / len(centres))
        region: BaseGeometry = _WORLD
        rivals = set(squared_distances(centres, centres[[own]], ones)[0].argsort()[:5].tolist())
        used = {own}
        while rivals := rivals - used:
            for other in sorted(rivals):
                region = _areas_of(region.intersection(_nearer(centres, own, other)))
            used |= rivals
            corners = RADIUS * directions(shapely.get_coordinates(region))
            rivals = set(squared_distances(corners, centres, ones).argmin(axis=0).tolist())
        found[own] = region
    return found


def _nearer(centres: Floats, winner: int, loser: int) -> BaseGeometry:
    """The cap that is nearer to one centre than to another, exact where their cells meet."""
    own, other = centres[winner], centres[loser]
    if (own == other).all():
        return _WORLD
    if winner > loser:  # so that both sides have the very same border
        return _WORLD.difference(_nearer(centres, loser, winner))
    axis = (own - other) / np.linalg.norm(own - other)
    height = float(axis @ (own + other)) / (2 * RADIUS)
    if abs(height) >= 1:
        return _WORLD if height < 0 else shapely.Polygon()
    towards = axis if height >= 0 else -axis
    first = np.cross(towards, np.eye(3)[np.abs(towards).argmin()])
    first /= np.linalg.norm(first)
    across = np.array([first, np.cross(towards, first)]) * np.sqrt(1 - height**2)

    def circle(turns: Floats) -> Floats:
        angles = turns * np.pi / 4
        rim: Floats = np.column_stack([np.cos(angles), np.sin(angles)]) @ across
        rim += abs(height) * towards
        return rim

    def clearance(spots: Floats) -> Floats:
        distances = np.sqrt(squared_distances(RADIUS * spots, centres, np.ones(3)))
        leads: Floats = distances[winner] - distances.min(axis=0)
        return leads / 2

    cap = _enclosed(_traced(circle, 8, _GLOBE_TOLERANCE, clearance))
    return cap if height >= 0 else _WORLD.difference(cap)


def _traced(
    curve: _Curve, length: int, tolerance: float, clearance: _Curve | None = None
) -> Floats:
    """A closed curve in degrees, with no jump in longitude, halved wherever it bends.

    `clearance` says how many km a spot is at least from where the curve matters.
    """
    along = np.linspace(0, length, 4 * length + 1)
    for _ in range(_MOST_HALVINGS):
        corners = curve(along)
        ring = as_degrees(corners)
        ring[:, 0] = np.unwrap(ring[:, 0], period=360)
        halfway = (along[:-1] + along[1:]) / 2
        true, drawn = curve(halfway), directions((ring[:-1] + ring[1:]) / 2)
        spare = clearance(true) - ground_distances(corners[:-1], corners[1:]) if clearance else 0
        bent = ground_distances(true, drawn) > np.maximum(tolerance, spare / 4)
        if not bent.any():
            break
        along = np.sort(np.concatenate([along, halfway[bent]]))
    return ring


def _enclosed(ring: Floats) -> BaseGeometry:
    """What lies to the left of a ring that encloses at most half the globe."""
    turn = 360 * round((ring[-1, 0] - ring[0, 0]) / 360)
    ring[-1] = ring[0] + (turn, 0)
    if not turn:
        region = shapely.make_valid(shapely.Polygon(ring))
        parts = [translate(region, shift).intersection(_WORLD) for shift in (-360, 0, 360)]
        return _areas_of(shapely.union_all(parts))
    # It goes round a pole, so it is repeated until it spans the world, and closed over that pole.
    wave = np.vstack([ring[:-1] + np.array([turn * lap, 0]) for lap in range(-2, 3)])
    pole = 90 * np.sign(turn)
    region = shapely.Polygon([*wave, (wave[-1, 0], pole), (wave[0, 0], pole)])
    return _areas_of(shapely.make_valid(region).intersection(_WORLD))


def _areas_of(region: BaseGeometry) -> BaseGeometry:
    """Less the stray lines and points that cutting leaves."""
    parts = shapely.get_parts(shapely.get_parts(region))
    areas = [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]
    return areas[0] if len(areas) == 1 else shapely.MultiPolygon(areas)
