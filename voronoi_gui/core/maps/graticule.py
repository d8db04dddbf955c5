"""Meridians and parallels, and what else depends on how a map lies in the plane on view."""

import math

import numpy as np

from voronoi_gui.core.arrays import Box, Floats
from voronoi_gui.core.maps.projections import RADIUS, Globe, Projection, as_degrees

KM_IN_A_DEGREE = math.radians(RADIUS)
_PROBES = np.linspace(0, 1, 17)
_CORNERS = 73  # of a curved line


def world_box(projection: Projection) -> Box:
    """Where the whole Earth is seen."""
    if isinstance(projection, Globe):
        return projection.longitude - 180, -90, projection.longitude + 180, 90
    half = 180 * KM_IN_A_DEGREE
    return -half, -half, half, half


def degrees_at(projection: Projection, places: Floats) -> Floats:
    """The longitude and latitude that are seen at each place."""
    return places if isinstance(projection, Globe) else as_degrees(projection.directions_of(places))


def places_at(projection: Projection, degrees: Floats) -> Floats:
    return degrees if isinstance(projection, Globe) else projection.to_km(degrees)


def extent(projection: Projection, box: Box) -> Box:
    """The degrees that a box shows, or a few more. Longitudes run on past 180."""
    if isinstance(projection, Globe):
        return box
    low, high = np.reshape(box, (2, 2))
    probes = low + np.stack(np.meshgrid(_PROBES, _PROBES), axis=2).reshape(-1, 2) * (high - low)
    degrees = degrees_at(projection, probes)
    middle = degrees[len(degrees) // 2, 0]
    degrees[:, 0] -= 360 * np.round((degrees[:, 0] - middle) / 360)
    spare = np.ptp(degrees, axis=0) / 32
    (west, south), (east, north) = degrees.min(axis=0) - spare, degrees.max(axis=0) + spare
    poles = projection.to_km(np.array([[0.0, -90], [0, 90]]))
    has_south, has_north = ((poles >= low) & (poles <= high)).all(axis=1)
    if has_south or has_north or east - west > 360:
        west, east = -180, 180
    return west, -90 if has_south else max(south, -90), east, 90 if has_north else min(north, 90)


def graticule_line(projection: Projection, degrees: Box, axis: int, value: float) -> Floats:
    """A meridian (axis 0) or a parallel (axis 1) across the extent, from its south or west end."""
    corners = 2 if isinstance(projection, Globe) else _CORNERS
    line = np.linspace(degrees[:2], degrees[2:], corners)
    line[:, axis] = value
    return places_at(projection, line)
