"""A table whose first columns stay in view."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QScrollBar, QTableView

from voronoi_gui.translation import tr
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import Index

_Move = QAbstractItemView.CursorAction
_STEPS = {_Move.MoveLeft: -1, _Move.MovePrevious: -1, _Move.MoveRight: 1, _Move.MoveNext: 1}


class FrozenTable(QTableView):
    """It scrolls sideways as a spreadsheet does, by hiding columns after the frozen ones.

    So one view has all the cells, with one cursor and one editor. Its owner lays out `across`.
    """

    def __init__(self) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.frozen: list[int] = []
        self.moving: list[int] = []
        self._widths: dict[int, int] = {}  # of the columns that are scrolled away
        self.across = QScrollBar(Qt.Orientation.Horizontal)
        self.across.setAccessibleName(tr("Columns in view"))
        self.across.valueChanged.connect(self._scroll_across)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def arrange(self, frozen: Sequence[int], moving: Sequence[int]) -> None:
        """Other columns are hidden."""
        self.across.setValue(0)
        self.frozen, self.moving = list(frozen), list(moving)
        header, shown = self.horizontalHeader(), [*frozen, *moving]
        for place, column in enumerate(shown):
            header.moveSection(header.visualIndex(column), place)
        for column in range(header.count()):
            self.setColumnHidden(column, header.visualIndex(column) >= len(shown))
        self.updateGeometries()

    def scrollTo(
        self,
        index: Index,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        if index.column() in self.moving:
            place = self.moving.index(index.column())
            self.across.setValue(min(place, max(self.across.value(), self._first_with(place))))
        super().scrollTo(index, hint)

    def moveCursor(self, action: _Move, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Qt would step over the columns that are scrolled away."""
        index, shown = self.currentIndex(), self.frozen + self.moving
        if index.column() not in shown:
            return super().moveCursor(action, modifiers)
        place = shown.index(index.column())
        if action in _STEPS and 0 <= place + _STEPS[action] < len(shown):
            return index.siblingAtColumn(shown[place + _STEPS[action]])
        if action == _Move.MoveHome:
            self.across.setValue(0)
        return super().moveCursor(action, modifiers)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.horizontalScrollBar().setRange(0, 0)
        last = self._first_with(len(self.moving) - 1)
        with QSignalBlocker(self.across):  # a window that widens leaves the columns where they are
            self.across.setMaximum(max(last, self.across.value()))
        self.across.setPageStep(max(1, len(self.moving) - last))
        self.across.setVisible(self.across.maximum() > 0 and self.across.parent() is not None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            QApplication.sendEvent(self.across, event)
        else:
            super().wheelEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.frozen:
            edge = sum(map(self.columnWidth, self.frozen)) - 1
            last_row = self.model().rowCount() - 1
            bottom = self.rowViewportPosition(last_row) + self.rowHeight(last_row) - 1
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme_of(self).muted)
                painter.drawLine(edge, 0, edge, min(bottom, self.height()))

    def _first_with(self, place: int) -> int:
        """The least scrolling that shows the whole of a moving column."""
        room = self.viewport().width() - sum(map(self.columnWidth, self.frozen))
        for first in range(place, -1, -1):
            column = self.moving[first]
            room -= self._widths.get(column) or self.columnWidth(column)
            if room < 0:
                return min(first + 1, place)
        return 0

    def _scroll_across(self, first: int) -> None:
        for column in self.moving[len(self._widths) : first]:
            self._widths[column] = self.columnWidth(column)
            self.hideColumn(column)
        for column in self.moving[first : len(self._widths)]:
            self.showColumn(column)
            del self._widths[column]
        self.viewport().update()
