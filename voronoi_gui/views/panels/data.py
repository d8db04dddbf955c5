"""The rows of the table, to read and to type into."""

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QTableView, QWidget

from voronoi_gui.core.arrays import Ints
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.translation import tr
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import ROOT, Index

_MOST_RANGES = 500
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_DISPLAY, _EDIT = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.EditRole)
_INK = int(Qt.ItemDataRole.ForegroundRole)


class Rows(QAbstractTableModel):
    """The sheet, then a column for the class and an empty row to type a new point into."""

    cell_typed = Signal(int, int, str)  # position, column, text
    class_typed = Signal(int, str)  # position, text

    def __init__(self, snapshot: Snapshot, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self.snapshot = snapshot
        self._size = snapshot.state.sheet.n_rows
        self._known: dict[int, tuple[int, int, bool]] = {}

    @property
    def class_column(self) -> int:
        return len(self.snapshot.state.sheet.names)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        size, self._known = snapshot.state.sheet.n_rows, {}
        if snapshot.state.sheet.table is not self.snapshot.state.sheet.table:
            self.beginResetModel()
            self.snapshot, self._size = snapshot, size
            self.endResetModel()
        elif size > self._size:
            self.beginInsertRows(ROOT, self._size + 1, size)
            self.snapshot, self._size = snapshot, size
            self.endInsertRows()
        elif size < self._size:
            self.beginRemoveRows(ROOT, size + 1, self._size)
            self.snapshot, self._size = snapshot, size
            self.endRemoveRows()
        self.snapshot = snapshot

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._size + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.class_column + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role != _DISPLAY:
            return None
        if orientation == Qt.Orientation.Vertical:
            return f"{section + 1:,}" if section < self._size else "+"
        return (
            self.snapshot.state.sheet.names[section] if section < self.class_column else tr("class")
        )

    def data(self, index: Index, role: int = 0) -> object:
        if role not in (_DISPLAY, _EDIT, _INK) or index.row() >= self._size:
            return None
        row, label, used = self._about(index.row())
        is_class = index.column() == self.class_column
        if role == _INK:
            return None if used else QColor(theme_of(self._view).muted)
        if not is_class:
            return self.snapshot.state.sheet.text(row, index.column())
        if label != NO_CLASS:
            return self.snapshot.class_names[label]
        return "" if used or role == _EDIT else tr("skipped")

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        if value == (self.data(index, _EDIT) or ""):
            return True
        if index.column() < self.class_column:
            self.cell_typed.emit(index.row(), index.column(), str(value))
        elif index.row() < self._size:
            self.class_typed.emit(index.row(), str(value))
        return True

    def _about(self, position: int) -> tuple[int, int, bool]:
        """The row, its class, and whether it is a point."""
        if position not in self._known:
            row = self.snapshot.state.sheet.row_at(position)
            rows, points = self.snapshot.space.located(np.array([row]))
            labels = self.snapshot.classes_at(rows, points)
            self._known[position] = row, int(labels[0]) if len(rows) else NO_CLASS, len(rows) > 0
        return self._known[position]


class DataView(QTableView):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.setAccessibleName(tr("Data"))
        self.rows = Rows(snapshot, self)
        self.setModel(self.rows)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.horizontalHeader().setResizeContentsPrecision(30)
        self.horizontalHeader().setMinimumSectionSize(70)
        self.horizontalHeader().setMaximumSectionSize(260)
        # To highlight a title, a header would ask about every one of ten million rows.
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSelectionModel(QItemSelectionModel(self.rows, self))
        self.horizontalHeader().setSectionsClickable(False)
        self.rows.modelReset.connect(self.fit_columns)
        self.fit_columns()

    def fit_columns(self) -> None:
        for column in range(min(self.rows.columnCount(), 20)):
            self.resizeColumnToContents(column)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self.rows.show_snapshot(snapshot)
        self.viewport().update()
        self.verticalHeader().viewport().update()

    def selected_positions(self) -> Ints:
        chosen = np.zeros(self.rows.rowCount(), dtype=bool)
        selection = self.selectionModel().selection()
        for part in (selection.at(index) for index in range(selection.count())):
            chosen[part.top() : part.bottom() + 1] = True
        return np.flatnonzero(chosen[:-1])

    def select_rows(self, rows: Ints) -> None:
        """Of a very scattered selection, only the first stretches are shown."""
        sheet, selection = self.rows.snapshot.state.sheet, QItemSelection()
        breaks = np.flatnonzero(np.diff(rows) > 1)[:_MOST_RANGES]
        starts, ends = rows[:1].tolist() + rows[breaks + 1].tolist(), rows[breaks].tolist()
        if len(breaks) < _MOST_RANGES:
            ends += rows[-1:].tolist()
        for start, end in zip(starts, ends, strict=False):
            first = self.rows.index(sheet.position_of(start), 0)
            selection.select(first, self.rows.index(sheet.position_of(end), self.rows.class_column))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if starts:
            self.scrollTo(self.rows.index(sheet.position_of(starts[0]), max(self.columnAt(0), 0)))

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on like Tab in the last row, so that points can be typed in one go."""
        hints, index = QAbstractItemDelegate.EndEditHint, self.currentIndex()
        entered = hint == hints.SubmitModelCache
        super().closeEditor(editor, hints.NoHint if hint == hints.EditNextItem else hint)
        if hint == hints.EditNextItem or (entered and index.row() >= self.rows.rowCount() - 2):
            self.setCurrentIndex(self._next_cell(index))
        elif entered:
            self.setCurrentIndex(index.siblingAtRow(index.row() + 1))

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Tab leaves the table from its empty last row, so that the keyboard is never trapped."""
        in_last_row = self.currentIndex().row() == self.rows.rowCount() - 1
        if action == QAbstractItemView.CursorAction.MoveNext and in_last_row:
            return QModelIndex()
        return super().moveCursor(action, modifiers)

    def _next_cell(self, index: QModelIndex) -> QModelIndex:
        row, column = index.row(), index.column() + 1
        if column == self.rows.class_column + 1:
            row, column = row + 1, column - 1
        elif column == self.rows.class_column:
            row, column = row + 1, 0
        return self.rows.index(min(row, self.rows.rowCount() - 1), column)
