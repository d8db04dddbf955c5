"""Many points as an image that does not depend on their classes.

The cells are painted in full colour and the image lies over them as a veil: opaque paper where
there is no point, clear where there are some, shaded where they are many or heavy. So dragging a
centre only repaints polygons, however many points there are.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.block import Block, Raster
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.evaluation.space import Space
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
        space: Space,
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
            counts, rows = _histogram(space, viewport, width, height, with_rows)
            radius = 0.0
        else:
            raster = space.flat.raster(viewport.box, width, height, with_rows)
            counts, rows = _amounts(raster, space.usual_weight), raster.rows
            radius = radius_for(int(raster.counts.sum())) * viewport.ratio
        self._theme = theme
        ink = counts[::-1] * len(_EDGE) if as_histogram else _ink(counts[::-1], radius)
        colour, shade = _strengths(int(ink.max()))
        paper = (1 - theme.tint) * (1 - colour) * tinted
        self.veil = _as_image(_tones(paper, shade, theme).take(ink, mode="clip"))
        self.stencil = None if tinted else _as_image(_tones(colour, 0 * shade, theme).take(ink))
        self._first_drawn: Snapshot | None = None
        self._owning: Block | None = None
        if rows is not None:
            occupied = rows >= 0
            self._owners, slots = rows[occupied], np.full(rows.shape, -1, dtype=np.int32)
            slots[occupied] = np.arange(len(self._owners))
            self._slots = _spread(slots[::-1], radius + _EDGE[0], np.maximum).astype(np.intp)

    def paint_colours(self, painter: QPainter, rect: QRectF, snapshot: Snapshot) -> None:
        """What goes under the veil where cells do not decide the classes. Needs `with_rows`."""
        looks = [*snapshot.identities.colours, NO_CLASS]
        palette = np.array([self._theme.colour(look).rgba() for look in looks], dtype=np.uint32)
        colours = np.zeros(len(self._owners) + 1, dtype=np.uint32)
        colours[:-1] = palette[self._classes(snapshot)]
        pixels = colours.take(self._slots)
        painter.drawImage(rect, _viewed_as_image(pixels))

    def _classes(self, snapshot: Snapshot) -> Ints | int:
        """Panning labels every point once, and a drag only those that own a pixel, many times."""
        if snapshot.assignment or not isinstance(snapshot, VoronoiSnapshot):
            return snapshot.assignment.labels_of(self._owners) if snapshot.assignment else NO_CLASS
        self._first_drawn = self._first_drawn or snapshot
        if snapshot is self._first_drawn:
            return snapshot.as_assignment().labels_of(self._owners)
        if self._owning is None:
            self._owning = snapshot.space.block_at(self._owners)
        return self._owning.labels(snapshot.partition.centres, snapshot.space.cloud.scale)


def _amounts(raster: Raster, usual_weight: float) -> Ints:
    """How many usual points each pixel is worth. One that has any is worth at least one."""
    if raster.masses is None:
        return raster.counts
    amounts, occupied = np.zeros_like(raster.counts), np.flatnonzero(raster.counts)
    worth = np.rint(raster.masses.ravel()[occupied] / usual_weight)
    amounts.ravel()[occupied] = worth.clip(1, 65535)
    return amounts


def _histogram(
    space: Space, viewport: Viewport, width: int, height: int, with_rows: bool
) -> tuple[Ints, Ints | None]:
    """Bars that stand on the number line, as a raster's counts and rows."""
    bins = max(1, round(viewport.width / _BAR_WIDTH))
    raster = space.flat.raster(viewport.box, bins, 1, with_rows)
    columns = np.arange(width) * bins // width
    counts = raster.counts[0, columns]
    masses = counts if raster.masses is None else raster.masses[0, columns]
    bars = masses / (masses.max() or 1) * number_line.tallest(viewport)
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
    return _viewed_as_image(pixels).copy()


def _viewed_as_image(pixels: NDArray[np.uint32]) -> QImage:
    """It shares the array's memory."""
    height, width = pixels.shape
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied)
