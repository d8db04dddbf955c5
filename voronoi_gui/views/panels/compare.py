"""Pinned partitions side by side."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QWidget

from voronoi_gui.core.arrays import Box
from voronoi_gui.model.reports.comparing import Sketch
from voronoi_gui.text.numbers import figure
from voronoi_gui.text.working import briefly_with_decimal
from voronoi_gui.translation import tr
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.canvas.framing import widened
from voronoi_gui.views.canvas.layers.cells import paint_hulls
from voronoi_gui.views.canvas.symbols import point_radius
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import (
    STRETCH,
    action_button,
    button,
    column,
    combo,
    label,
    paint_formula,
    row,
)

_WIDTH, _PICTURE_HEIGHT, _LINE = 168, 96, 16


class CompareView(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.pins = QListWidget()
        self.pins.setAccessibleName(tr("Pinned partitions"))
        self.pins.setViewMode(QListView.ViewMode.IconMode)
        self.pins.setMovement(QListView.Movement.Static)
        self.pins.setResizeMode(QListView.ResizeMode.Adjust)
        self.pins.setIconSize(QSize(_WIDTH, _PICTURE_HEIGHT + 2 * _LINE + 4))
        self.pins.setSpacing(2)
        self.pins.setToolTip(tr("Click a partition to bring it back"))
        self.rename = button(tr("Rename…"))
        self.remove = button(tr("Remove"))
        self.sides = (
            combo(tr("First partition"), characters=8),
            combo(tr("Second partition"), characters=8),
        )
        self.verdict = label(name=tr("Comparison"), wrap=True)
        top = row(action_button(actions["pin"]), STRETCH, self.rename, self.remove)
        sides = row(self.sides[0], label(tr("against")), self.sides[1])
        sides.setStretch(0, 1)
        sides.setStretch(2, 1)
        self.setLayout(column(top, self.pins, sides, self.verdict, margin=10))

    def show_pins(self, sketches: Sequence[Sketch], box: Box, aspect: float | None) -> None:
        current = self.pins.currentRow()
        self.pins.clear()
        if aspect is not None:
            box = widened(box, aspect, _WIDTH, _PICTURE_HEIGHT)
        for sketch in sketches:
            name = tr("{name} (data changed)", name=sketch.name) if sketch.stale else sketch.name
            self.pins.addItem(QListWidgetItem(self._thumbnail(sketch, box), name))
        self.pins.setCurrentRow(min(current, len(sketches) - 1))

    def _thumbnail(self, sketch: Sketch, box: Box) -> QIcon:
        theme, ratio = theme_of(self), self.devicePixelRatioF()
        view = Viewport(box, _WIDTH, _PICTURE_HEIGHT, ratio)
        pixmap = QPixmap(self.pins.iconSize() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(QColor(theme.paper))
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_hulls(painter, sketch.hulls, sketch.identities, view, theme, 0.5)
            radius, pixels = point_radius(len(sketch.places)) / 2, view.to_pixels(sketch.places)
            for each in np.unique(sketch.labels).tolist():
                look = sketch.identities.colour(each)
                mark = marks.symbol(theme, look, look, radius)
                marks.stamp(painter, mark, pixels[sketch.labels == each], ratio)
            painter.setPen(QColor(theme.line))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(0.5, 0.5, _WIDTH - 1, _PICTURE_HEIGHT - 1))
            painter.setPen(QColor(theme.ink))
            painter.setFont(marks.font(12))
            if sketch.inertia is not None:
                figures = ("J_W", sketch.inertia.within), ("J_M", sketch.inertia.between)
                for line, (name, value) in enumerate(figures, 1):
                    text = f"{name} = {briefly_with_decimal(value)}"
                    if painter.fontMetrics().horizontalAdvance(text) > _WIDTH:
                        text = f"{name} = {figure(float(value))}"
                    paint_formula(painter, text, 2, _PICTURE_HEIGHT + line * _LINE)
        icon = QIcon(pixmap)
        icon.addPixmap(pixmap, QIcon.Mode.Selected)
        return icon
