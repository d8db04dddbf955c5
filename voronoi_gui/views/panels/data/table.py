"""The table of the Data panel."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QWidget

from voronoi_gui.core.arrays import Ints
from voronoi_gui.files.table.sorting import RowOrder
from voronoi_gui.model.edits.pasting import Cursor
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.text.numbers import whole
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.data.frozen_table import FrozenTable
from voronoi_gui.views.panels.data.rows import Rows

_MOST_RANGES = 500
_FITTED_COLUMNS, _FITTED_ROWS = 40, 40
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_Selecting = QItemSelectionModel.SelectionFlag


class DataView(FrozenTable):
    title_clicked = Signal(int)  # the column

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self.setAccessibleName(tr("Data"))
        self.rows = Rows(snapshot, self)
        self.setModel(self.rows)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        titles = self.horizontalHeader()
        titles.setMinimumSectionSize(70)
        titles.setMaximumSectionSize(260)
        titles.setTextElideMode(Qt.TextElideMode.ElideRight)
        # To highlight a title, a header would ask about every one of ten million rows.
        for header in (titles, self.verticalHeader()):
            header.setSelectionModel(QItemSelectionModel(self.rows, self))
        titles.sectionPressed.disconnect()  # a click sorts, and leaves the selection alone
        titles.sectionEntered.disconnect()
        titles.sectionClicked.connect(self.title_clicked)
        titles.sectionDoubleClicked.connect(self.title_clicked)
        titles.setSortIndicatorShown(True)
        self.rows.modelAboutToBeReset.connect(lambda: self.arrange([], []))
        self.rows.modelReset.connect(self._lay_out)
        self._lay_out()

    def show_snapshot(self, snapshot: Snapshot, order: RowOrder) -> None:
        self.rows.show_snapshot(snapshot, order)
        # While sorted, the longest number may stand in any row.
        width = self.fontMetrics().horizontalAdvance(whole(self.rows.rowCount()))
        self.verticalHeader().setMinimumWidth(width + 14)
        self._make_room_for_classes()
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()

    def show_sorting(self, column: int | None, descending: bool = False) -> None:
        order = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(-1 if column is None else column, order)

    def selected_positions(self) -> Ints:
        chosen = np.zeros(self.rows.rowCount(), dtype=bool)
        selection = self.selectionModel().selection()
        for part in (selection.at(index) for index in range(selection.count())):
            chosen[part.top() : part.bottom() + 1] = True
        return np.flatnonzero(chosen[:-1])

    def select_rows(self, rows: Ints, scroll: bool = True) -> None:
        """Of a very scattered selection, Qt is told only the first stretches."""
        is_all, selection = len(rows) == self.rows.sheet.n_rows, QItemSelection()
        places = (
            np.arange(len(rows), dtype=np.int32) if is_all else np.sort(self.rows.places_of(rows))
        )
        breaks = np.flatnonzero(np.diff(places) > 1)[:_MOST_RANGES]
        starts, ends = places[:1].tolist() + places[breaks + 1].tolist(), places[breaks].tolist()
        if len(breaks) < _MOST_RANGES:
            ends += places[-1:].tolist()
        for start, end in zip(starts, ends, strict=False):
            selection.select(
                self.rows.index(start, 0), self.rows.index(end, self.rows.class_column)
            )
        self.selectionModel().select(selection, _Selecting.ClearAndSelect)
        if starts:  # so that keys go to a row that is selected
            column = max(self.currentIndex().column(), 0)
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(
                self.rows.index(starts[0], column), _Selecting.NoUpdate
            )
            self.setAutoScroll(True)
        if starts and scroll:
            self.scrollTo(self.rows.index(starts[0], self.rows.class_column))

    def sizeHintForColumn(self, column: int) -> int:
        """From the first rows, which may be out of view, with room for longer texts below."""
        places = range(min(self.rows.rowCount(), _FITTED_ROWS))
        texts = [self.rows.data(self.rows.index(place, column)) or "" for place in places]
        widest = max(self.fontMetrics().horizontalAdvance(str(text)[:80]) for text in texts)
        return widest + 3 * self.fontMetrics().horizontalAdvance("0")

    def finish_editing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def go_to(self, place: int, column: int) -> None:
        index = self.rows.index(place, column)
        self.selectionModel().setCurrentIndex(index, _Selecting.ClearAndSelect)
        self.scrollTo(index)

    def paste_cursor(self) -> Cursor | None:
        """The current cell, which is brought into view."""
        index, shown = self.currentIndex(), self.frozen + self.moving
        if index.column() not in shown:
            return None
        self.scrollTo(index)
        onward = shown[shown.index(index.column()) + 1 :]
        columns = [index.column(), *(each for each in onward if each != self.rows.class_column)]
        return Cursor(index.row(), columns, self.rows.order)

    def event(self, event: QEvent) -> bool:
        """What takes a key must be in sight. Tab never gets as far as `keyPressEvent`."""
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            is_modifier = Qt.Key.Key_Shift <= event.key() <= Qt.Key.Key_ScrollLock
            if not is_modifier and self.currentIndex().isValid():
                self.scrollTo(self.currentIndex())
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER and self.state() != QAbstractItemView.State.EditingState:
            self._go_on_after_enter(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        hints, index = QAbstractItemDelegate.EndEditHint, self.currentIndex()
        super().closeEditor(editor, hints.NoHint if hint == hints.EditNextItem else hint)
        if hint == hints.EditNextItem:
            self.setCurrentIndex(self._next_cell(index))
        elif hint == hints.SubmitModelCache:
            self._go_on_after_enter(index)

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Tab leaves the table from its empty last row, so that the keyboard is never trapped."""
        if not self.currentIndex().isValid():
            return self.rows.index(0, self._typed_columns()[0])
        if action != QAbstractItemView.CursorAction.MoveNext:
            return super().moveCursor(action, modifiers)
        in_last_row = self.currentIndex().row() == self.rows.rowCount() - 1
        if in_last_row or self.currentIndex().column() == self.rows.class_column:
            return QModelIndex() if in_last_row else super().moveCursor(action, modifiers)
        return self._next_cell(self.currentIndex())

    def _lay_out(self) -> None:
        """The live classes stand in for those that the file was saved with."""
        sheet, label_column = self.rows.sheet, self.rows.snapshot.state.label_column
        names = [] if label_column is None else [label_column]
        others = [c for c in range(len(sheet.names)) if c not in (*names, sheet.class_column)]
        self.arrange([*names, self.rows.class_column], others)
        self.show_sorting(None)
        for column in (self.frozen + self.moving)[:_FITTED_COLUMNS]:
            self.resizeColumnToContents(column)
        self._class_names: tuple[str, ...] = ()

    def _make_room_for_classes(self) -> None:
        names, column = self.rows.snapshot.class_names, self.rows.class_column
        if names != self._class_names:
            self._class_names = names
            widest = max(map(self.fontMetrics().horizontalAdvance, [tr("skipped"), *names]))
            self.setColumnWidth(column, max(self.columnWidth(column), widest + 34))

    def _typed_columns(self) -> list[int]:
        return [each for each in self.frozen + self.moving if each != self.rows.class_column]

    def _go_on_after_enter(self, index: QModelIndex) -> None:
        """In the last row it goes on like Tab, so that points can be typed in one go."""
        state, last = self.rows.snapshot.state, self.rows.rowCount() - 1
        is_one_column = state.columns == (index.column(),) and state.sheet.n_rows > 1
        if index.row() == last - 1 and not is_one_column:
            self.setCurrentIndex(self._next_cell(index))
        elif index.row() < last:
            self.setCurrentIndex(index.siblingAtRow(index.row() + 1))

    def _next_cell(self, index: QModelIndex) -> QModelIndex:
        row, column, columns = index.row() + 1, index.column(), self._typed_columns()
        if column in columns[:-1]:
            return index.siblingAtColumn(columns[columns.index(column) + 1])
        column = column if column == self.rows.class_column else columns[0]
        return self.rows.index(min(row, self.rows.rowCount() - 1), column)
