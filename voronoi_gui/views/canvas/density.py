"""Many points as an image that does not depend on their classes.

The cells are painted in full colour and the image lies over them as a veil: opaque paper where
there is no point, clear where there are some, shaded where they crowd. So dragging a centre only
repaints polygons, however many points there are.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import Theme

_EDGE = (0.4, 0.0, -0.4)  # three discs of nearly one size add up to a dot with a soft edge
_LONE_POINT = 0.72  # how much of its class's colour a point on its own gets
_DEEPEST_SHADE = 0.55
_BAR_WIDTH = 4  # pixels


class Density:
    """`radius_for` gives the radius of a dot, in pixels, from the number of points on view.

    Unless `tinted`, the veil only shades, and `stencil` says how much colour each pixel keeps.
    """

    def __init__(
        self,
        cloud: Cloud,
        viewport: Viewport,
        theme: Theme,
        radius_for: Callable[[int], float],
        with_rows: bool,
        tinted: bool,
        as_histogram: bool,
    ) -> None:
        width = max(1, round(viewport.width * viewport.ratio))
        height = max(1, round(viewport.height * viewport.ratio))
        if as_histogram:
            counts, rows = _histogram(cloud, viewport, width, height, with_rows)
            radius = 0.0
        else:
            raster = cloud.raster(viewport.box, width, height, with_rows)
            counts, rows = raster.counts, raster.rows
            radius = radius_for(int(counts.sum())) * viewport.ratio
        self._theme = theme
        ink = counts[::-1] * len(_EDGE) if as_histogram else _ink(counts[::-1], radius)
        colour, shade = _strengths(int(ink.max()))
        paper = (1 - theme.tint) * (1 - colour) * tinted
        self.veil = _as_image(_tones(paper, shade, theme).take(ink, mode="clip"))
        self.stencil = None if tinted else _as_image(_tones(colour, 0 * shade, theme).take(ink))
        if rows is not None:
            owners = _spread(rows[::-1], radius + _EDGE[0], np.maximum).ravel()
            self._occupied = np.flatnonzero(owners >= 0)
            self._owners = owners[self._occupied]

    def colours(self, classes: Assignment | None) -> QImage:
        """What goes under the veil where cells do not decide the classes. Needs `with_rows`."""
        looks = [*(classes.identities.colours if classes else ()), NO_CLASS]
        palette = np.array([self._theme.colour(look).rgba() for look in looks], dtype=np.uint32)
        pixels = np.zeros((self.veil.height(), self.veil.width()), dtype=np.uint32)
        owners = classes.labels_of(self._owners) if classes else NO_CLASS
        pixels.reshape(-1)[self._occupied] = palette[owners]
        return _as_image(pixels)


def _histogram(
    cloud: Cloud, viewport: Viewport, width: int, height: int, with_rows: bool
) -> tuple[Ints, Ints | None]:
    """Bars that stand on the number line, as a raster's counts and rows."""
    bins = max(1, round(viewport.width / _BAR_WIDTH))
    raster = cloud.raster(viewport.box, bins, 1, with_rows)
    columns = np.arange(width) * bins // width
    counts = raster.counts[0, columns]
    bars = counts / max(counts.max(), 1) * number_line.tallest(viewport)
    bars[counts > 0] = np.maximum(bars[counts > 0], _BAR_WIDTH)  # a lone point must show
    above = np.arange(height) / viewport.ratio - (viewport.height - number_line.level(viewport))
    filled = (above[:, None] >= 0) & (above[:, None] < bars)
    rows = None if raster.rows is None else np.where(filled, raster.rows[0, columns], -1)
    return filled.view(np.uint8), rows


def _ink(counts: Ints, radius: float) -> NDArray[np.uint16]:
    area = sum((2 * math.floor(radius + edge) + 1) ** 2 for edge in _EDGE)
    capped = np.empty(counts.shape, dtype=np.uint16)
    np.minimum(counts, 65535 // area, out=capped, casting="unsafe")
    ink = _spread(capped, radius + _EDGE[0], np.add)
    for edge in _EDGE[1:]:
        ink += _spread(capped, radius + edge, np.add)
    return ink


def _strengths(most: int) -> tuple[Floats, Floats]:
    """For each amount of ink, how much of its class's colour a pixel gets, and how much shade."""
    points = np.arange(most + 1) / len(_EDGE)
    crowding = np.log(np.maximum(points, 1)) / math.log(max(points[-1], 40))
    colour = np.minimum(points, 1) * _LONE_POINT + (1 - _LONE_POINT) * np.minimum(crowding * 3, 1)
    return colour, _DEEPEST_SHADE * np.clip(crowding * 1.5 - 0.5, 0, 1)


def _tones(paper: Floats, shade: Floats, theme: Theme) -> NDArray[np.uint32]:
    """Premultiplied colours with those shares of paper and of ink."""
    tones = np.round(255 * (paper + shade)).astype(np.uint32) << 24
    for shift in (16, 8, 0):
        under, over = (QColor(name).rgb() >> shift & 255 for name in (theme.paper, theme.ink))
        tones |= (paper * under + shade * over).astype(np.uint32) << shift
    return tones.astype(np.uint32, copy=False)


def _spread(image: NDArray[Any], radius: float, combine: np.ufunc) -> NDArray[Any]:
    """Each pixel combined with all those within the radius."""
    band, reach = image.copy(), 0
    result = np.zeros_like(band) if combine is np.add else image.copy()
    for up in range(max(0, math.floor(radius)), -1, -1):
        while (reach + 1) ** 2 + up**2 <= radius**2:
            reach += 1
            combine(band[:, reach:], image[:, :-reach], out=band[:, reach:])
            combine(band[:, :-reach], image[:, reach:], out=band[:, :-reach])
        if up:
            combine(result[up:], band[:-up], out=result[up:])
            combine(result[:-up], band[up:], out=result[:-up])
    combine(result, band, out=result)
    return result


def _as_image(pixels: NDArray[np.uint32]) -> QImage:
    height, width = pixels.shape
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()
