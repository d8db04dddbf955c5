"""A small chart that is cheap enough to repaint on every frame of a drag."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import QSizePolicy, QWidget

from voronoi_gui.core.arrays import Box
from voronoi_gui.text.numbers import multiples, round_step
from voronoi_gui.text.working import with_subscripts
from voronoi_gui.translation import localised
from voronoi_gui.views.drawing.axes import Ticks, paint_axes, ticks, widest
from voronoi_gui.views.drawing.marks import font, pen
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import Theme, faded, theme_of

_MOST_DOTS = 40


@dataclass(frozen=True)
class Series:
    title: str
    x: Sequence[float]
    y: Sequence[float]
    bars: bool = False


def series_colour(theme: Theme, index: int) -> QColor:
    """J_W always comes first, and J_M second."""
    return QColor(theme.between if index else theme.ink)


class Chart(QWidget):
    picked = Signal(float)  # the x that was clicked

    def __init__(
        self, name: str, x_caption: str, whole_x: bool = True, from_zero: bool = True
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._x_caption, self._whole_x, self._from_zero = x_caption, whole_x, from_zero
        self._series: Sequence[Series] = ()
        self._marker: float | None = None
        self._area = QRectF()
        self._texts: dict[str, QStaticText] = {}

    def plot(self, series: Sequence[Series], marker: float | None = None) -> None:
        if (series, marker) != (self._series, self._marker):
            self._series, self._marker = series, marker
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(160, 9 * self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 75)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if any(series.x for series in self._series) and self._area.width() > 0:
            left, _, right, _ = self._box()
            share = (event.position().x() - self._area.left()) / self._area.width()
            self.picked.emit(left + share * (right - left))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = theme_of(self), self._box()
        small = font(self.fontInfo().pixelSize() * 0.88)
        metrics = QFontMetricsF(small)
        line = metrics.height()
        up = _short_ticks(box[1], box[3], max(2.5, self.height() / (2.6 * line) - 1))
        margin = round(widest(up, metrics) + 8)
        area = self._area = QRectF(self.rect()).adjusted(margin, 1.7 * line, -10, -line - 5)
        across = _short_ticks(box[0], box[2], area.width() / (4 * line), self._whole_x)
        view = Viewport(box, max(area.width(), 1), max(area.height(), 1))
        with QPainter(self) as painter:
            painter.setFont(small)
            paint_axes(painter, area, box, across, up, theme)
            self._paint_legend(painter, theme, area)
            painter.translate(area.topLeft())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._marker is not None:
                x = view.to_pixels(np.array([self._marker, 0]))[0]
                painter.fillRect(QRectF(x - 2, 0, 4, view.height), faded(theme.accent, 0.35))
            for index, series in enumerate(self._series):
                _paint_series(painter, view, series, series_colour(theme, index))

    def _paint_legend(self, painter: QPainter, theme: Theme, area: QRectF) -> None:
        x = area.left()
        titles = [(series.title, series_colour(theme, i)) for i, series in enumerate(self._series)]
        for title, colour in [
            *titles,
            (self._x_caption, QColor(theme.muted)),
        ]:
            if title not in self._texts:
                self._texts[title] = QStaticText(with_subscripts(title).replace(" ", "&nbsp;"))
                self._texts[title].setTextFormat(Qt.TextFormat.RichText)
            painter.setPen(colour)
            painter.drawStaticText(QPointF(x, 0), self._texts[title])
            x += self._texts[title].size().width() + 7

    def _box(self) -> Box:
        xs = [x for series in self._series for x in series.x] or [0]
        ys = [y for series in self._series for y in series.y] or [0]
        left, right = min(xs), max(xs)
        if right - left <= abs(right) * 1e-9:
            right = left + (5 if self._whole_x else abs(left) or 1)
        bottom, top = min(0, *ys) if self._from_zero else min(ys), max(ys)
        across, up = (right - left) * 0.04, (top - bottom) * 0.08 or abs(top) * 0.1 or 1
        return left - across, bottom - (0 if self._from_zero else up), right + across, top + up


def _short_ticks(low: float, high: float, count: float, whole: bool = False) -> Ticks:
    if max(abs(low), abs(high)) < 1e5:
        return ticks(low, high, count, 1 if whole else 0)
    values = multiples(low, high, round_step((high - low) / max(count, 1)))
    texts = (f"{value:.4g}".replace("e+0", "e").replace("e+", "e") for value in values)
    return list(zip(values, map(localised, texts), strict=True))


def _paint_series(painter: QPainter, view: Viewport, series: Series, colour: QColor) -> None:
    polygon = view.polygon(np.column_stack([series.x, series.y]))
    if series.bars:
        width = max(1.0, 0.75 * view.width / max(len(series.x), 20))
        painter.setPen(Qt.PenStyle.NoPen)
        for top in polygon.toList():
            bar = QLineF(top.x() - width / 2, top.y(), top.x() + width / 2, view.height)
            painter.fillRect(QRectF(bar.p1(), bar.p2()), faded(colour, 0.6))
        return
    few = len(series.x) <= _MOST_DOTS
    painter.setPen(pen(colour, 1.6 if few else 1))
    painter.drawPolyline(polygon)
    if few:
        painter.setPen(pen(colour, 5))
        painter.drawPoints(polygon)
