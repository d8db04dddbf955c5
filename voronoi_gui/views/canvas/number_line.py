"""One column: a number line, on which points that would hide each other are stacked."""

import heapq

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from voronoi_gui.core.arrays import Box, Floats
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.narration import axis_titles
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.axes import ticks_across
from voronoi_gui.views.drawing.viewport import Viewport

DEPTH = 46  # pixels from the line down to its numbers, which leaves room for names
_BELOW, _ABOVE = 0.4, 0.6  # shares of the picture's height
_HEADROOM = 0.8  # the share of the room above the line that a stack may take


def is_line(snapshot: Snapshot) -> bool:
    return len(snapshot.state.columns) == 1


def levelled(box: Box) -> Box:
    """The same stretch of the line, which stays at one height."""
    return box[0], -_BELOW, box[2], _ABOVE


def level(viewport: Viewport) -> float:
    """The line's distance from the top."""
    return float(viewport.to_pixels(np.zeros(2))[1])


def tallest(viewport: Viewport) -> float:
    return level(viewport) * _HEADROOM


def band(viewport: Viewport, highest: float, zoom: float) -> QRectF:
    """The strip in which cells are intervals, given the top of the highest stack."""
    line = level(viewport)
    top = min(highest - 24 * zoom, line - 64 * zoom)
    return QRectF(QPointF(0, round(top)), QPointF(viewport.width, round(line + DEPTH * zoom)))


def stacked(pixels: Floats, radius: float, viewport: Viewport) -> Floats:
    """Each point keeps its x, and takes the lowest storey that is free there."""
    order, pitch = np.argsort(pixels[:, 0], kind="stable"), 2.7 * radius
    across = pixels[order, 0].tolist()
    storeys: list[int] = []
    free: list[int] = []
    passed = height = 0
    for x in across:
        while passed < len(storeys) and across[passed] <= x - 2 * radius:
            heapq.heappush(free, storeys[passed])
            passed += 1
        storeys.append(heapq.heappop(free) if free else height)
        height = max(height, storeys[-1] + 1)
    raised = pixels.copy()
    raised[order, 1] -= np.array(storeys) * min(pitch, tallest(viewport) / max(height, 1))
    return raised


def paint_line(painter: QPainter, scene: Scene, viewport: Viewport) -> None:
    theme, zoom, y = scene.display.theme, scene.display.zoom, level(viewport)
    font = marks.font(12 * zoom)
    metrics, (left, _, right, _) = QFontMetricsF(font), viewport.box
    shift = scene.snapshot.state.view_units.shifts[0]
    painter.setFont(font)
    painter.setPen(marks.pen(QColor(theme.muted), zoom))
    painter.drawLine(QLineF(0, y, viewport.width, y))
    for value, text in ticks_across(left, right, viewport.width, metrics, shift):
        x, half = (value - left) / viewport.pixel[0], metrics.horizontalAdvance(text) / 2
        for top in (0, DEPTH - 5):
            painter.drawLine(QLineF(x, y + top * zoom, x, y + (top + 5) * zoom))
        if half <= x <= viewport.width - half:
            painter.drawText(QPointF(x - half, y + (DEPTH + 3) * zoom + metrics.ascent()), text)
    title = metrics.elidedText(
        axis_titles(scene.snapshot.state)[0], Qt.TextElideMode.ElideRight, viewport.width
    )
    painter.setPen(QColor(theme.ink))
    start = (viewport.width - metrics.horizontalAdvance(title)) / 2
    painter.drawText(QPointF(start, y + (DEPTH + 24) * zoom + metrics.ascent()), title)
