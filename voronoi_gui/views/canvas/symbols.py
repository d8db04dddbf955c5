"""Which points are drawn one by one, where, and how large. Painting and picking both ask here."""

import math
from typing import NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.model.assignment import weights_at
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.drawing.weights import landmark_radii, weighted_radii

SCREEN_SYMBOLS = 1500  # the most points that are drawn one by one
EXPORT_SYMBOLS = 20_000
_LANDMARKS = 24


class Symbols(NamedTuple):
    rows: Ints  # ascending
    places: Floats
    pixels: Floats
    radii: Floats
    are_all: bool  # else they are the heaviest few, over a density image


def point_radius(count: int) -> float:
    """Points shrink as they crowd, so symbols have become dots by the time the image takes over."""
    sizes = (1, 2.2, 3.18, 4, 5), (6, 4.4, 2.3, 1.7, 1.1)
    return round(4 * float(np.interp(math.log10(max(count, 1)), *sizes))) / 4


def symbols_on_view(
    snapshot: Snapshot, viewport: Viewport, zoom: float, most: int = SCREEN_SYMBOLS
) -> Symbols:
    space, line = snapshot.space, number_line.is_line(snapshot)
    found = space.visible(viewport.grown(8), min(most, SCREEN_SYMBOLS) if line else most)
    if found is None:
        rows, places, heavy = space.heaviest_in(viewport.box, 0 if line else _LANDMARKS)
        pixels = viewport.to_pixels(places)
        return Symbols(rows, places, pixels, zoom * landmark_radii(heavy), are_all=False)
    rows, places = found
    usual, weights = point_radius(len(rows)), weights_at(space.cloud, rows)
    radii = np.full(len(rows), usual)
    if weights is not None:
        radii = weighted_radii(weights / space.usual_weight, usual)
    pixels = viewport.to_pixels(places)
    if line:
        pixels = number_line.stacked(pixels, zoom * usual, viewport)
    return Symbols(rows, places, pixels, zoom * radii, are_all=True)


def stacks(snapshot: Snapshot, viewport: Viewport, zoom: float) -> Symbols | None:
    """The symbols, if they are stacked on a number line."""
    if not number_line.is_line(snapshot):
        return None
    symbols = symbols_on_view(snapshot, viewport, zoom)
    return symbols if symbols.are_all else None
