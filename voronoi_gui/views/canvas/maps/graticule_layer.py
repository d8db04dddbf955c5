"""The graticule with its labels, and the scale bar. They take the place of axes."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPolygonF

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.maps.graticule import KM_IN_A_DEGREE, extent, graticule_line
from voronoi_gui.core.maps.projections import RADIUS, Globe, Projection
from voronoi_gui.text.numbers import coordinate, multiples, round_step
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas.maps.degrees import (
    SNAP_SPACING,
    degree_steps,
    degree_text,
)
from voronoi_gui.views.canvas.scene import Display
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport, as_polygon
from voronoi_gui.views.theme import faded

_SPACING, _SHORTEST_BAR, _INSET = 72, 50, 3  # pixels
_TYPE = 11


def scale_bar(projection: Projection, viewport: Viewport, least: float) -> tuple[float, str]:
    """Its length in pixels and its text. It is true in the middle of the view."""
    x, y = np.reshape(viewport.sheet_box, (2, 2)).mean(axis=0).tolist()
    km = float(viewport.pixel[0])  # in a pixel
    if isinstance(projection, Globe):
        y = min(max(round(y), -89), 89)
        km *= KM_IN_A_DEGREE * math.cos(math.radians(y))
    elif away := math.hypot(x, y):  # the plane is stretched across each radius
        km *= math.hypot(x, y * np.sinc(min(away / RADIUS / math.pi, 0.99))) / away
    length = round_step(km * least)
    if length >= 1:
        text = tr("{length:,} km", length=round(length))
    else:
        text = tr("{length} m", length=coordinate(1000 * length, 1000 * length))
    if isinstance(projection, Globe):
        text = tr("{length} along {latitude}", length=text, latitude=degree_text(1, y, 1))
    return length / km, text


class GraticuleLayer:
    """For one view. `obstacles` are the boxes of its texts, as in `labelling`."""

    def __init__(self, projection: Projection, viewport: Viewport, display: Display) -> None:
        self.key = projection, viewport, display
        self._viewport, self._display, self._sheet = viewport, display, viewport.sheet
        self._metrics = QFontMetricsF(marks.font(_TYPE * display.zoom))
        self._lines: list[QPolygonF] = []
        self._texts: list[tuple[QRectF, str]] = []
        self._bar = self._place_bar(projection)
        self._taken = [self._texts[0][0].united(QRectF(self._bar.p1(), self._bar.p2()))]
        spacing = SNAP_SPACING if display.snap else _SPACING * display.zoom
        steps = degree_steps(projection, viewport, spacing)
        degrees = extent(projection, viewport.sheet_box)
        for axis in (1, 0):
            for value in multiples(degrees[axis], degrees[axis + 2] - 1e-10, steps[axis]):
                if axis and value == -90:
                    continue
                pixels = viewport.to_pixels(graticule_line(projection, degrees, axis, value))
                self._lines += _unbroken(pixels, max(viewport.width, viewport.height) / 8)
                if not (display.snap and round(value / steps[axis]) % 2):
                    self._label(pixels, axis, degree_text(axis, value, steps[axis]))
        boxes = np.array([box.getRect() for box in self._taken])
        self.obstacles = np.hstack([boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:] / 2])

    @property
    def free_area(self) -> QRectF:
        """The view less the strips that the texts usually take."""
        zoom = self._display.zoom
        return self._sheet.adjusted(38 * zoom, 14 * zoom, 0, -46 * zoom)

    def paint_lines(self, painter: QPainter) -> None:
        theme = self._display.theme
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(marks.pen(faded(theme.ink, 0.11), 1 / min(self._viewport.ratio, 2)))
        for line in self._lines:
            painter.drawPolyline(line)
        painter.setPen(marks.pen(theme.line, 1))
        painter.drawRect(self._sheet.adjusted(0.5, 0.5, -0.5, -0.5))

    def paint_texts(self, painter: QPainter, ratio: float | None) -> None:
        theme, zoom, bar = self._display.theme, self._display.zoom, self._bar
        tags = [marks.tag(theme, text, _TYPE * zoom, box.width()) for box, text in self._texts]
        middles = np.array([box.center().toTuple() for box, _ in self._texts])
        marks.Stamps(tags, ratio).paint(painter, np.arange(len(tags)), middles.round())
        rise = QPointF(0, 4 * zoom)
        for colour, width in ((faded(theme.paper, 0.7), 3.6), (faded(theme.ink, 0.8), 1.2)):
            painter.setPen(marks.pen(colour, width * zoom))
            painter.drawPolyline([bar.p1() - rise, bar.p1(), bar.p2(), bar.p2() - rise])

    def _place_bar(self, projection: Projection) -> QLineF:
        zoom = self._display.zoom
        length, text = scale_bar(projection, self._viewport, _SHORTEST_BAR * zoom)
        box = self._box_for(text)
        x = round(self._sheet.right() - 12 * zoom - max(length, box.width()) / 2)
        y = round(self._sheet.bottom() - 25 * zoom) + 0.5
        box.moveCenter(QPointF(x, y - 5 * zoom - box.height() / 2))
        self._texts.append((box, text))
        return QLineF(x - length / 2, y, x + length / 2, y)

    def _box_for(self, text: str) -> QRectF:
        width = self._metrics.horizontalAdvance(text) + 4 * self._display.zoom
        return QRectF(0, 0, width, self._metrics.height())

    def _label(self, pixels: Floats, axis: int, text: str) -> None:
        box, gap = self._box_for(text), 4 * self._display.zoom
        half = np.array([box.width(), box.height()]) / 2 + _INSET
        low, high = np.array(self._sheet.getCoords()).reshape(2, 2)
        for x, y in _spots(pixels, low + half, high - half, axis):
            box.moveCenter(QPointF(x, y))
            if not any(box.adjusted(-gap, 0, gap, 0).intersects(each) for each in self._taken):
                self._texts.append((box, text))
                self._taken.append(box)
                return


def _spots(pixels: Floats, low: Floats, high: Floats, axis: int) -> Iterator[list[float]]:
    """Where a line could be labelled, best first: where it meets an edge, and else on a closed
    parallel's lowest point. Meridians prefer the bottom edge, and parallels the left."""
    edges = [(0, low), (0, high), (1, high), (1, low)]
    for across, edge in edges if axis else [*edges[2:], *edges[:2]]:
        sides = pixels[:, across] - edge[across]
        for index in np.flatnonzero(sides[:-1] * sides[1:] < 0).tolist():
            step = pixels[index + 1] - pixels[index]
            spot = pixels[index] - step * sides[index] / step[across]
            squarely = abs(step[across]) > abs(step[1 - across]) / 2
            if squarely and low[1 - across] <= spot[1 - across] <= high[1 - across]:
                yield spot.tolist()
    if axis and ((pixels > low) & (pixels < high)).all():
        yield pixels[pixels[:, 1].argmax()].tolist()


def _unbroken(pixels: Floats, longest: float) -> list[QPolygonF]:
    """Less the leaps that a curved line makes near the point opposite the map's middle."""
    lengths = np.hypot(*np.diff(pixels, axis=0).T)
    leaps = np.flatnonzero(lengths > max(longest, 4 * float(np.median(lengths))))
    return [as_polygon(part) for part in np.split(pixels, leaps + 1) if len(part) > 1]
