"""Round degrees: for the graticule, its labels, and snapping."""

import math

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.maps.graticule import KM_IN_A_DEGREE, degrees_at, extent, places_at
from voronoi_gui.core.maps.projections import Globe, Projection
from voronoi_gui.text.numbers import coordinate, round_step
from voronoi_gui.translation import tr
from voronoi_gui.views.drawing.viewport import Viewport

SNAP_SPACING = 30  # pixels
_WIDE_STEPS = (10, 15, 30)
_FINEST = 1e-9


def degree_steps(projection: Projection, viewport: Viewport, spacing: float) -> list[float]:
    """Between meridians and between parallels that are at least about that many pixels apart."""
    least = viewport.pixel * spacing
    if not isinstance(projection, Globe):
        _, south, _, north = extent(projection, viewport.box)
        least /= KM_IN_A_DEGREE
        least[0] /= max(math.cos(math.radians((south + north) / 2)), _FINEST)
    return [
        round_step(max(size, _FINEST))
        if size <= 5
        else next((step for step in _WIDE_STEPS if step >= size), _WIDE_STEPS[-1])
        for size in least.tolist()
    ]


def on_round_degrees(projection: Projection, places: Floats, steps: list[float]) -> Floats:
    degrees = np.round(degrees_at(projection, places) / steps) * steps
    return places_at(projection, degrees.round(10))


def degree_text(axis: int, value: float, step: float) -> str:
    """Such as 15°E or 60.5°N."""
    value = round((value + 180) % 360 - 180, 10)
    degrees = coordinate(abs(value), step)
    if value in (0, -180):
        return f"{degrees}°"
    if axis:
        return (
            tr("{degrees}°N", degrees=degrees) if value > 0 else tr("{degrees}°S", degrees=degrees)
        )
    return tr("{degrees}°E", degrees=degrees) if value > 0 else tr("{degrees}°W", degrees=degrees)
