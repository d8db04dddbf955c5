"""A quiet key to the marks on show."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from voronoi_gui.core.arrays import Floats
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation import RuleSnapshot
from voronoi_gui.model.evaluation.outlines import BULK, trimmed_classes
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.drawing.weights import weight_key
from voronoi_gui.views.theme import faded

_INSET, _PADDING, _LINE, _MARK, _SPACE = 6, 6, 20, 22, 12  # pixels
_LONGEST_NAME = 28  # characters
_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])


def entries(scene: Scene, tied: bool, dense: bool) -> Iterator[tuple[marks.Mark, str]]:
    snapshot, display = scene.snapshot, scene.display
    theme, zoom, run = display.theme, display.zoom, snapshot.run
    state = snapshot.state
    if state.weight_column is not None:
        yield (
            weight_key(theme, 7 * zoom, dense),
            _weight_text(scene, state.weight_column, dense),
        )
    if display.bare or snapshot.classes is None:
        return
    centres = len(snapshot.centres) > 0
    if display.centres:
        if len(snapshot.centres) > len(state.fixed):
            yield marks.ring(theme.muted, 6 * zoom, 2.4 * zoom), tr("centre")
        if state.fixed:
            yield marks.centre(theme, NO_CLASS, 6 * zoom, False, fixed=True), tr("fixed centre")
        yield marks.cross(theme, 4.5 * zoom), tr("centroid")
        if centres and snapshot.can_step:
            yield marks.arrow(theme.ink, 7 * zoom), tr("next move")
        if display.spokes:
            yield marks.ring(theme.ink, 2 * zoom, 5 * zoom), tr("centroid of all")
    if centres and run.stage.changed and not (dense or run.halfway):
        yield marks.ring(theme.ink, 7 * zoom, zoom), tr("changed class")
    if tied:
        yield marks.tie(theme, 7 * zoom), tr("tie")
    if isinstance(snapshot, RuleSnapshot):
        if len(snapshot.misclassified):
            yield marks.cross(theme, 7 * zoom, 45), tr("misclassified")
        if snapshot.state.queries is not None:
            yield marks.symbol(theme, NO_CLASS, 0, 5 * zoom, hollow=True), tr("new point")
    if display.cells and trimmed_classes(snapshot.counts, len(state.columns)).any():
        yield (
            marks.patch(theme, 7 * zoom),
            tr("central {share} % of a class", share=round(100 * BULK)),
        )


def _weight_text(scene: Scene, column: int, dense: bool) -> str:
    name = " ".join(scene.snapshot.state.sheet.names[column].split())
    name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
    if not dense:
        return tr("area: {column}", column=name)
    if number_line.is_line(scene.snapshot):
        return tr("height: {column}", column=name)
    return tr("shade: {column}", column=name)


class Legend:
    """A line or a column, in the corner where it is over the fewest points, and then centres."""

    def __init__(
        self,
        scene: Scene,
        viewport: Viewport,
        shown: list[tuple[marks.Mark, str]],
        points: Floats,
        area: QRectF | None = None,
    ) -> None:
        """`points` are pixels. It stays inside the area, which by default is the whole view."""
        area = viewport.rect if area is None else area
        self._theme, zoom = scene.display.theme, scene.display.zoom
        self._font, self._zoom, self._shown = marks.font(11.5 * zoom), zoom, shown
        metrics = QFontMetricsF(self._font)
        widths = [_MARK + metrics.horizontalAdvance(text) / zoom for _, text in shown]
        room = area.width() / zoom - 2 * (_INSET + _PADDING)
        layouts = [_flowed(widths, each) for each in (room, 0)]
        halves = np.repeat([size for _, size in layouts], len(_CORNERS), axis=0) * zoom / 2
        middle, half = np.array([area.center().toTuple(), (area.size() / 2).toTuple()])
        middles = middle + np.tile(_CORNERS, (2, 1)) * (half - halves - _INSET * zoom)
        centres = viewport.to_pixels(scene.snapshot.state.plane.project(scene.snapshot.centres))
        hidden = []
        for pixels, margin in ((centres, 18 * zoom), (points, 10 * zoom)):
            across, up = (
                abs(pixels[:, axis] - middles[:, [axis]]) < halves[:, [axis]] + margin
                for axis in (0, 1)
            )
            hidden.append((across & up).sum(axis=1))
        best = int(np.lexsort(hidden)[0])
        self._starts = layouts[best // len(_CORNERS)][0]
        self.box: Floats = np.concatenate([middles[best], halves[best]])

    def paint(self, painter: QPainter, ratio: float | None) -> None:
        zoom, corner = self._zoom, self.box[:2] - self.box[2:]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(self._theme.paper, 0.8))
        painter.drawRoundedRect(QRectF(*corner, *(2 * self.box[2:])), 4 * zoom, 4 * zoom)
        painter.setFont(self._font)
        for (mark, text), (x, y) in zip(self._shown, self._starts, strict=True):
            marks.stamp(painter, mark, corner + np.array([[x + 8, y]]) * zoom, ratio)
            painter.setPen(QColor(self._theme.muted))
            painter.drawText(QPointF(*corner) + QPointF(x + _MARK - 2, y + 4) * zoom, text)


def _flowed(widths: list[float], room: float) -> tuple[list[tuple[float, float]], list[float]]:
    """Where each entry starts, in lines no longer than the room, and the size of it all."""
    starts, x, y, widest = [], 0.0, 0.0, 0.0
    for width in widths:
        if x and x + width > room:
            x, y = 0, y + _LINE
        starts.append((x + _PADDING, y + _LINE / 2))
        widest, x = max(widest, x + width), x + width + _SPACE
    return starts, [widest + 2 * _PADDING, y + _LINE]
