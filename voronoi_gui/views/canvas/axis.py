"""An axis of the canvas: pyqtgraph's, with our ticks and a title that fits."""

import html

from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QGraphicsItem

# isort: split
# PySide6 must come first, or pyqtgraph would prefer PyQt6.
import pyqtgraph as pg

from voronoi_gui.views.canvas.scene import Display
from voronoi_gui.views.canvas.titles import Wordings, fitting
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.axes import Ticks, ticks_across, ticks_up, widest


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        self._metrics = self._title_metrics = QFontMetricsF(marks.font(12))
        self._ticks: Ticks = []
        self._shift: float | None = None
        self._wordings: Wordings = ()
        super().__init__(side, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(tickTextOffset=3, textFillLimits=[(0, 10.0)], hideOverlappingLabels=True)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def apply_style(self, display: Display, title: Wordings, shift: float | None) -> None:
        self._shift, self._wordings = shift, title
        font, theme = marks.font(12 * display.zoom), display.theme
        self._metrics = QFontMetricsF(font)
        self._title_metrics = QFontMetricsF(marks.font(13 * display.zoom))
        self.setTickFont(font)
        self.setPen(theme.muted)
        self.setTextPen(theme.muted)
        style = {
            "color": theme.ink,
            "font-size": f"{13 * display.zoom:.0f}px",
            "white-space": "pre",
        }
        self.setLabel(" ", **style)
        self.resizeEvent()
        if self.orientation == "bottom":
            self.setHeight(round(2.4 * self._metrics.height() + 6))

    def resizeEvent(self, event: object = None) -> None:
        if self._wordings:
            length = self.size().width() if self.orientation == "bottom" else self.size().height()
            self.labelText = html.escape(fitting(self._wordings, self._title_metrics, length - 8))
            self.label.setHtml(self.labelString())
        super().resizeEvent(event)  # which centres the title

    def make_room(self, span: list[float], slack: float = 2.6) -> None:
        """In coarse steps, and seldom less, because a change of width moves the picture."""
        line = self._metrics.height()
        needed = widest(
            ticks_up(span[0], span[1], 40 * line, self._metrics, self._shift), self._metrics
        )
        width = round(line * (1.6 + 2.5 * (needed // (2.5 * line) + 1)))
        if self.fixedWidth is None or not width <= self.fixedWidth <= width + slack * line:
            self.setWidth(width)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        choose = ticks_across if self.orientation == "bottom" else ticks_up
        self._ticks = choose(low, high, size, self._metrics, self._shift)
        return [(1.0, [value for value, _ in self._ticks])]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [text for _, text in self._ticks]
