"""The dendrogram on screen, whose cut can be dragged."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from voronoi_gui.model.pictures.hierarchy import CutTree
from voronoi_gui.text.numbers import figure
from voronoi_gui.translation import tr, tr_plural
from voronoi_gui.views.panels.hierarchy.drawing import TreeDrawing, TreeLook
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import plain_tip

_GRIP = 6
_KEY_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class TreeView(QWidget):
    grabbed = Signal()  # a drag of the cut begins, or a press of a key that may be held
    cut_moved = Signal(int)  # to this k
    pointed = Signal(object)  # a node of the hierarchy, or None

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Dendrogram"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.tree: CutTree | None = None
        self.reason = ""  # why there is no tree
        self._rooted = False
        self._pointed: int | None = None
        self._held_at: float | None = None

    @property
    def look(self) -> TreeLook:
        assert self.tree is not None
        return TreeLook(self.tree, theme_of(self), self._rooted)

    @property
    def drawing(self) -> TreeDrawing:
        return TreeDrawing(self.look, QRectF(self.rect()), self.fontInfo().pixelSize() * 0.92)

    def show_tree(self, tree: CutTree | None, reason: str = "") -> None:
        if tree is None or self.tree is None or tree.leaves != self.tree.leaves:
            self._point_at(None)
        self.tree, self.reason = tree, reason
        self.setAccessibleDescription(reason)
        self.update()

    def set_rooted(self, rooted: bool) -> None:
        self._rooted = rooted
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(260, 260)

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 9 * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.tree is not None:
                self.drawing.paint(painter, self._pointed, self._held_at)
                return
            painter.fillRect(self.rect(), QColor(theme_of(self).paper))
            flags = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap)
            painter.drawText(self.rect().adjusted(20, 0, -20, 0), flags, self.reason)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._in_tree(event.position()):
            self.grabbed.emit()
            self._point_at(None)
            self._hold(event.position().y())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.tree is None:
            return
        if self._held_at is not None:
            self._hold(event.position().y())
            return
        self._point_at(self.drawing.branch_at(event.position()))
        movable = self._in_tree(event.position())
        self.setCursor(Qt.CursorShape.SplitVCursor if movable else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held_at = None
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def hideEvent(self, event: QEvent) -> None:
        self._held_at = None
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _KEY_STEPS.get(Qt.Key(event.key()))
        if step is None or self.tree is None:
            super().keyPressEvent(event)
            return
        if not event.isAutoRepeat():
            self.grabbed.emit()
        self.cut_moved.emit(self.tree.k + step)

    def _in_tree(self, point: QPointF) -> bool:
        if self.tree is None:
            return False
        area = self.drawing.area
        return area.top() - _GRIP <= point.y() <= area.bottom() + _GRIP

    def _hold(self, y: float) -> None:
        self._held_at = y
        self.cut_moved.emit(self.drawing.k_at(y))
        self.update()

    def _point_at(self, place: int | None) -> None:
        if place == self._pointed:
            return
        self._pointed, tree = place, self.tree
        if place is None or tree is None:
            self.setToolTip("")
            self.pointed.emit(None)
        else:
            self.setToolTip(plain_tip(_about(tree, place)))
            self.pointed.emit(int(tree.dendrogram.nodes[place]))
        self.update()


def _about(tree: CutTree, place: int) -> str:
    size, height = int(tree.dendrogram.sizes[place]), float(tree.dendrogram.heights[place])
    if place < tree.leaves:
        return tree.names[place] if size == 1 else tr_plural("{n} point", "{n} points", size)
    return tr_plural(
        "{n} point, merged at a cost of {cost}",
        "{n} points, merged at a cost of {cost}",
        size,
        cost=figure(height),
    )
