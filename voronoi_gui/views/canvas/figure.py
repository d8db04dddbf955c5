"""A scene with its axes, as an image, SVG or PDF. Needs no widget, so any thread may draw it."""

from dataclasses import dataclass, field, replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPaintDevice,
    QPainter,
)

from voronoi_gui.core.arrays import Box
from voronoi_gui.core.maps.graticule import world_box
from voronoi_gui.model.evaluation import VoronoiSnapshot
from voronoi_gui.text.numbers import figure, percent
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.framing import kept_on, widened
from voronoi_gui.views.canvas.picture import Picture
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.canvas.symbols import EXPORT_SYMBOLS
from voronoi_gui.views.canvas.titles import axis_wordings, fitting
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.axes import Ticks, paint_axes, ticks_across, ticks_up, widest
from voronoi_gui.views.drawing.pages import PageDrawing
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.widgets import paint_formula


@dataclass(frozen=True, eq=False)
class Figure(PageDrawing[Scene]):
    box: Box
    aspect: float | None  # None lets each axis fill the figure
    width: int
    height: int
    _picture: Picture = field(default_factory=lambda: Picture(EXPORT_SYMBOLS), repr=False)

    def _framed(
        self, area: QRectF, metrics: QFontMetricsF, shift: float | None
    ) -> tuple[Box, QRectF, Ticks]:
        """The box on view, the part of the area that shows it, and the ticks to its left."""
        for _ in range(2):  # the room for the ticks and the box on view depend on each other
            box = self.box
            if self.aspect is not None:
                box = widened(box, self.aspect, area.width(), area.height())
            up = ticks_up(box[1], box[3], area.height(), metrics, shift)
            drawn = QRectF(area)
            area.setLeft(round(widest(up, metrics) + 2.6 * metrics.height()))
        return box, drawn, up

    def _paint(self, device: QPaintDevice, scene: Scene, vector: bool, ratio: float) -> None:
        picture = Picture(EXPORT_SYMBOLS, vector=True) if vector else self._picture
        scene = replace(scene, selection=scene.selection[:0])
        theme, font = scene.display.theme, marks.font(13 * scene.display.zoom)
        metrics = QFontMetricsF(font)
        line, shifts = metrics.height(), scene.snapshot.state.view_units.shifts
        area = self._page.adjusted(0, round(2.2 * line), -round(2 * line), -round(3.2 * line))
        on_a_line = number_line.is_line(scene.snapshot)
        units = scene.snapshot.state.map
        if units is not None:
            drawn = self._page.adjusted(round(line), round(2.2 * line), -round(line), -round(line))
            box = widened(self.box, self.aspect or 1, drawn.width(), drawn.height())
            box = kept_on(world_box(units.projection), box)
        elif on_a_line:
            box, drawn = number_line.levelled(self.box), area.adjusted(2 * line, 0, 0, 3 * line)
        else:
            box, drawn, up = self._framed(area, metrics, shifts[1])
        with QPainter(device) as painter:
            painter.fillRect(self._page, QColor(theme.paper))
            painter.translate(drawn.topLeft())
            picture.paint(painter, scene, Viewport(box, drawn.width(), drawn.height(), ratio))
            painter.translate(-drawn.topLeft())
            painter.setFont(font)
            if not on_a_line and units is None:  # those two need no axes
                across = ticks_across(box[0], box[2], drawn.width(), metrics, shifts[0])
                paint_axes(painter, drawn, box, across, up, theme)
                _paint_titles(painter, scene, drawn, metrics)
            _paint_caption(painter, scene, drawn, line)


def _paint_titles(painter: QPainter, scene: Scene, area: QRectF, metrics: QFontMetricsF) -> None:
    line, middle = metrics.height(), Qt.AlignmentFlag.AlignCenter
    wordings = axis_wordings(scene.snapshot.state)
    across, up = (
        fitting(wordings[0], metrics, area.width()),
        fitting(wordings[1], metrics, area.height()),
    )
    painter.setPen(QColor(scene.display.theme.ink))
    painter.drawText(
        QRectF(area.left(), area.bottom() + 1.4 * line, area.width(), 1.4 * line), middle, across
    )
    painter.save()
    painter.rotate(-90)
    painter.drawText(QRectF(-area.bottom(), 0.3 * line, area.height(), 1.4 * line), middle, up)
    painter.restore()


def _paint_caption(painter: QPainter, scene: Scene, area: QRectF, line: float) -> None:
    snapshot = scene.snapshot
    run = snapshot.run
    stage = run.previous if scene.changing < 0.5 and run.previous else None
    inertia = stage.inertia if stage else snapshot.inertia
    if inertia is None or not scene.display.shows_inertias:
        return
    caption = f"J_W = {figure(inertia.within)}     J_M = {figure(inertia.between)}"
    if inertia.explained is not None:
        caption += f"     J_M / J = {percent(inertia.explained)}"
    if isinstance(snapshot, VoronoiSnapshot) and run.last:
        step = tr("Step {number}", number=run.position - bool(stage))
        caption = f"{step}     {caption}"
    painter.setPen(QColor(scene.display.theme.ink))
    paint_formula(painter, caption, area.left(), 1.5 * line)
