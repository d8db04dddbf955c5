"""The canvas: a pyqtgraph plot that shows a scene and reports what the mouse does."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QGraphicsItem, QWidget

# isort: split
# PySide6 must come first, or pyqtgraph would prefer PyQt6.
import pyqtgraph as pg

from voronoi_gui.core.arrays import Box, Floats
from voronoi_gui.core.checks import MAX_MAGNITUDE
from voronoi_gui.core.maps.graticule import world_box
from voronoi_gui.model.preparation.units import Units
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.axis import Axis
from voronoi_gui.views.canvas.framing import kept_on
from voronoi_gui.views.canvas.picture import Picture
from voronoi_gui.views.canvas.scene import Display, Scene
from voronoi_gui.views.canvas.symbols import SCREEN_SYMBOLS
from voronoi_gui.views.canvas.titles import Wordings, axis_wordings
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.on_change import OnChange
from voronoi_gui.views.theme import faded
from voronoi_gui.views.widgets import label

_EMPTY_HINT = translatable(
    "Click to add points.\n\nOr drop a CSV file here, paste from a spreadsheet,\n"
    "or choose from the Samples menu."
)
_PAN_KEYS = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_PATIENCE = 0.008  # seconds of a frame that may go to looking up names
_FINEST_MAP_PIXEL = 1e-10  # of the world's width: 4 mm
_REST_MS = 80  # without a frame, after which names that lag catch up
_ZOOM_KEYS = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}


@dataclass(frozen=True, eq=False)
class Pointer:
    pixel: Floats
    place: Floats
    button: Qt.MouseButton
    modifiers: Qt.KeyboardModifier


class Canvas(pg.PlotWidget):  # type: ignore[misc]
    pressed = Signal(Pointer)
    moved = Signal(Pointer)
    released = Signal(Pointer)
    left = Signal()
    menu_wanted = Signal(Pointer, QPoint)
    digit_typed = Signal(int)
    escaped = Signal()

    def __init__(self) -> None:
        axes = {side: Axis(side) for side in ("left", "bottom")}
        super().__init__(axisItems=axes, enableMenu=False)
        self.setObjectName("canvas")
        self.setAccessibleName(tr("Canvas"))
        self.setAcceptDrops(False)
        # The background brush covers it all, so nothing need be painted beneath.
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._axes: dict[str, Axis] = axes
        self._box = self.getPlotItem().getViewBox()
        self._box.disableAutoRange()
        most = MAX_MAGNITUDE
        self._box.setLimits(
            xMin=-most, xMax=most, yMin=-most, yMax=most, minXRange=1 / most, minYRange=1 / most
        )
        self.getPlotItem().hideButtons()
        self.destroyed.connect(self.getPlotItem().ctrlMenu.deleteLater)  # it has no parent
        self.getPlotItem().layout.setContentsMargins(2, 0, 0, 2)
        self._item = _SceneItem(self)
        self._item.setParentItem(self._box)
        self._box.sigResized.connect(self._item.follow_size)
        self._box.sigRangeChanged.connect(self._follow_range)
        self._tip = label(role="tip", name=tr("Hover tip"))
        self._tip.setParent(self)
        self._tip.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._tip.hide()
        self._restyle = OnChange(self._apply_style)
        self.shown: Scene | None = None
        self.outline: Floats | None = None  # of a lasso or brush, in pixels
        self.aspect: float | None = None
        self.dragging = False  # the mouse has moved with a button down, and not let go
        self._on_a_line = False
        self._world: Box | None = None

    @property
    def view(self) -> Viewport:
        (left, right), (bottom, top) = self._box.viewRange()
        width, height = max(self._box.width(), 1), max(self._box.height(), 1)
        return Viewport((left, bottom, right, top), width, height, self.devicePixelRatioF())

    def show_scene(self, scene: Scene) -> None:
        self.shown = scene
        state = scene.snapshot.state
        self._restyle(
            scene.display,
            axis_wordings(state),
            state.view_units,
            number_line.is_line(scene.snapshot),
            world_box(state.map.projection) if state.map else None,
        )
        self._item.update()

    def look_at(self, box: Box, aspect: float | None) -> None:
        """`aspect` is as in `framing.equal_aspect`; None fits each axis on its own."""
        if self._on_a_line:
            box, aspect = number_line.levelled(box), None
        self.aspect = aspect
        self._box.setAspectLocked(aspect is not None, aspect)
        self._box.setRange(xRange=box[::2], yRange=box[1::2], padding=0)
        self._keep_on_world()
        self._axes["left"].make_room(self._box.viewRange()[1], slack=0)

    def pan(self, pixels: Floats) -> None:
        across, up = pixels * self.view.pixel * (-1, 1)
        self._box.translateBy(x=across, y=0 if self._on_a_line else up)
        self._keep_on_world()

    def zoom(self, factor: float, place: Floats | None = None) -> None:
        view = self.view
        finest = np.abs(view.box).reshape(2, 2).max(axis=0) * 1e-15
        if self._world is not None:
            finest = np.ptp(self._world[::2]) * _FINEST_MAP_PIXEL
        if factor > 1 or (view.pixel * factor > finest).all():
            factors = factor, 1 if self._on_a_line else factor
            self._box.scaleBy(factors, None if place is None else QPointF(*place))
            self._keep_on_world()

    def show_outline(self, pixels: Floats | None) -> None:
        if pixels is not None or self.outline is not None:
            self.outline = pixels
            self._item.update()

    def show_tip(self, text: str = "", pixel: Floats | None = None) -> None:
        self._tip.setVisible(bool(text))
        self._tip.setText(text)
        if text and pixel is not None:
            self._tip.adjustSize()
            at = self.mapFromScene(self._box.mapToScene(QPointF(*pixel)))
            x, y, size = at.x() + 16, at.y() + 16, self._tip.size()
            x -= size.width() + 28 if x + size.width() > self.width() else 0
            y -= size.height() + 28 if y + size.height() > self.height() else 0
            self._tip.move(x, y)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        if self.view.rect.contains(*pointer.pixel):
            self.pressed.emit(pointer)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.dragging = event.buttons() != Qt.MouseButton.NoButton
        self.moved.emit(self._pointer(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.dragging = False
        self.released.emit(self._pointer(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.show_tip()
        self.zoom(0.8 ** (event.angleDelta().y() / 120), self._pointer(event).place)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(self._pointer(event), event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _PAN_KEYS:
            self.pan(np.array(_PAN_KEYS[key]) * 60.0)
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
            self.digit_typed.emit(key - Qt.Key.Key_0)
        elif key == Qt.Key.Key_Escape:
            self.escaped.emit()
            # Unless it gave up a drag, the window may want it too.
            event.setAccepted(QApplication.mouseButtons() != Qt.MouseButton.NoButton)
        else:
            event.ignore()

    def _pointer(self, event: QMouseEvent | QWheelEvent | QContextMenuEvent) -> Pointer:
        at = QPointF(event.pos()) if isinstance(event, QContextMenuEvent) else event.position()
        local = self._box.mapFromScene(self.viewportTransform().inverted()[0].map(at))
        pixel = np.array([local.x(), local.y()])
        button = event.button() if isinstance(event, QMouseEvent) else Qt.MouseButton.NoButton
        return Pointer(pixel, self.view.to_places(pixel), button, event.modifiers())

    def _apply_style(
        self,
        display: Display,
        titles: list[Wordings],
        units: Units,
        on_a_line: bool,
        world: Box | None,
    ) -> None:
        self._on_a_line, self._world = on_a_line, world
        for side in self._axes:  # a number line has its own ticks, and a map its graticule
            self.getPlotItem().showAxis(side, not on_a_line and world is None)
        self.setBackground(display.theme.paper if world is None else display.theme.window)
        self._axes["bottom"].apply_style(display, titles[0], units.shifts[0])
        self._axes["left"].apply_style(display, titles[1], units.shifts[1])
        self._follow_range()

    def _keep_on_world(self) -> None:
        box = self.view.box
        kept = box if self._world is None else kept_on(self._world, box)
        if np.abs(np.subtract(kept, box)).max() > self.view.pixel.min() / 100:
            self._box.setRange(xRange=kept[::2], yRange=kept[1::2], padding=0)

    def _follow_range(self) -> None:
        self._axes["left"].make_room(self._box.viewRange()[1])
        self._item.update()


class _SceneItem(QGraphicsItem):
    """Painted in pixels: Qt's own transforms lose precision far from the origin."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._picture = Picture(SCREEN_SYMBOLS)
        self._rect = QRectF()
        self._catch_up = QTimer(canvas, singleShot=True, interval=_REST_MS)
        self._catch_up.timeout.connect(canvas.viewport().update)

    def follow_size(self) -> None:
        self.prepareGeometryChange()
        self._rect = self._canvas.view.rect

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, option: object, widget: QWidget | None = None) -> None:
        scene, view, outline = self._canvas.shown, self._canvas.view, self._canvas.outline
        if scene is None:
            return
        theme = scene.display.theme
        if not self._picture.paint(painter, scene, view, _PATIENCE):
            self._catch_up.start()
        if not scene.snapshot.n:
            painter.setFont(marks.font(17 * scene.display.zoom))
            painter.setPen(QColor(theme.muted))
            painter.drawText(view.rect, Qt.AlignmentFlag.AlignCenter, tr(_EMPTY_HINT))
        if outline is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(marks.pen(theme.accent, 1))
            painter.setBrush(faded(theme.accent, 0.1))
            painter.drawPolygon([QPointF(x, y) for x, y in outline.tolist()])
