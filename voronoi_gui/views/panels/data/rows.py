"""The rows of a sheet, as Qt's views ask for them."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from voronoi_gui.core.arrays import Ints, look_up
from voronoi_gui.files import Sheet
from voronoi_gui.files.table.finding import holds
from voronoi_gui.files.table.sorting import RowOrder
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.text.numbers import whole
from voronoi_gui.translation import tr
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.theme import faded, theme_of
from voronoi_gui.views.widgets import ROOT, Index, plain_tip

_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_Role = Qt.ItemDataRole
_DISPLAY, _EDIT, _TIP = int(_Role.DisplayRole), int(_Role.EditRole), int(_Role.ToolTipRole)
_INK, _PAPER = int(_Role.ForegroundRole), int(_Role.BackgroundRole)
_SIZE = int(_Role.SizeHintRole)
_SYMBOL, _ALIGNMENT = int(_Role.DecorationRole), int(_Role.TextAlignmentRole)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SYMBOL_SIDE = 16
_MOST_KNOWN = 5_000


class _Row(NamedTuple):
    id: int
    label: int
    is_point: bool
    is_selected: bool


class Rows(QAbstractTableModel):
    """The sheet, then a column for the class and an empty row to type a new point into.

    A row's place is where it stands here, which differs from the file while the table is sorted.
    """

    cell_typed = Signal(int, int, str)  # place, column, text
    class_typed = Signal(int, str)  # place, text

    def __init__(self, snapshot: Snapshot, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self.snapshot = snapshot
        self.order = RowOrder.of_file(self.sheet)
        self.sought = ""
        self._size = self.sheet.n_rows
        self._selection: Ints = np.empty(0, dtype=np.int32)
        self._known: dict[int, _Row] = {}

    @property
    def sheet(self) -> Sheet:
        return self.snapshot.state.sheet

    @property
    def class_column(self) -> int:
        return len(self.sheet.names)

    def rows_at(self, places: Ints) -> Ints:
        return self.order.rows_at(self.sheet, places)

    def places_of(self, rows: Ints) -> Ints:
        return self.order.places_of(self.sheet, rows)

    def row_at(self, place: int) -> int:
        return int(self.rows_at(np.array([place]))[0])

    def show_snapshot(self, snapshot: Snapshot, order: RowOrder) -> None:
        size, end = snapshot.state.sheet.n_rows, None
        if snapshot.state.sheet.table is not self.sheet.table:
            self.beginResetModel()
            end = self.endResetModel
        elif size > self._size:
            self.beginInsertRows(ROOT, self._size + 1, size)
            end = self.endInsertRows
        elif size < self._size:
            self.beginRemoveRows(ROOT, size + 1, self._size)
            end = self.endRemoveRows
        self.snapshot, self.order, self._size, self._known = snapshot, order, size, {}
        if end is not None:
            end()

    def tint(self, selection: Ints) -> None:
        """Mark the selected rows, of which Qt's own selection can hold only some stretches."""
        self._selection, self._known = selection, {}

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._size + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.class_column + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical:
            if role == _SIZE:  # the view sets the width; Qt would measure hundreds of numbers
                return QSize(0, 0)
            if role != _DISPLAY:
                return Qt.AlignmentFlag.AlignCenter if role == _ALIGNMENT else None
            if section >= self._size:
                return "+"
            return whole(self.sheet.position_of(self.row_at(section)) + 1)
        if role in (_DISPLAY, _TIP):
            name = self.sheet.names[section] if section < self.class_column else tr("class")
            return name if role == _DISPLAY else plain_tip(name)
        if role == _INK and not self._is_in_use(section):
            return QColor(theme_of(self._view).muted)
        return self._alignment(section) if role == _ALIGNMENT else None

    def data(self, index: Index, role: int = 0) -> object:
        place, column = index.row(), index.column()
        if role == _ALIGNMENT:
            return self._alignment(column)
        if role not in (_DISPLAY, _EDIT, _INK, _PAPER, _SYMBOL) or place >= self._size:
            return None
        row, is_class = self._about(place), column == self.class_column
        if role == _INK:
            is_quiet = not (row.is_point and self._is_in_use(column))
            return QColor(theme_of(self._view).muted) if is_quiet else None
        if role == _PAPER:
            if self.sought and not is_class and holds(self.sheet.text(row.id, column), self.sought):
                return faded(theme_of(self._view).between, 0.3)
            return faded(theme_of(self._view).accent, 0.14) if row.is_selected else None
        if role == _SYMBOL:
            return self._symbol(row.label) if is_class and row.label != NO_CLASS else None
        if not is_class:
            return self.sheet.shown_text(row.id, column, editable=role == _EDIT)
        if row.label != NO_CLASS:
            return self.snapshot.class_names[row.label]
        return "" if row.is_point or role == _EDIT else tr("skipped")

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        if value == (self.data(index, _EDIT) or ""):
            return True
        if index.column() < self.class_column:
            self.cell_typed.emit(index.row(), index.column(), str(value))
        elif index.row() < self._size:
            self.class_typed.emit(index.row(), str(value))
        return True

    def _is_in_use(self, column: int) -> bool:
        state = self.snapshot.state
        return column in (self.class_column, state.label_column, *state.columns)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return _RIGHT if column in self.sheet.numeric_columns else _LEFT

    def _symbol(self, label: int) -> QPixmap:
        look, ratio = self.snapshot.identities.colour(label), self._view.devicePixelRatioF()
        picture = QPixmap(round(_SYMBOL_SIDE * ratio), round(_SYMBOL_SIDE * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            symbol = marks.symbol(theme_of(self._view), look, look, 4.5)
            marks.stamp(painter, symbol, np.full((1, 2), _SYMBOL_SIDE / 2), ratio)
        return picture

    def _about(self, place: int) -> _Row:
        if place not in self._known:
            if len(self._known) > _MOST_KNOWN:
                self._known.clear()
            ids = self.rows_at(np.array([place]))
            rows, points = self.snapshot.space.located(ids)
            label = int(self.snapshot.classes_at(rows, points)[0]) if len(rows) else NO_CLASS
            selection = self._selection
            is_selected = (
                len(selection) > 0 and look_up(ids.astype(selection.dtype), selection)[1][0]
            )
            self._known[place] = _Row(int(ids[0]), label, len(rows) > 0, bool(is_selected))
        return self._known[place]
