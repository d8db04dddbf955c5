"""A row for each column of the table: what it holds, and how it is used."""

from collections.abc import Callable
from enum import IntEnum

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from voronoi_gui.model.edits.column_edits import offered_columns
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.column_facts import ColumnFacts, shares_of_inertia
from voronoi_gui.text.numbers import figure, in_full, percent, whole
from voronoi_gui.translation import localised, tr, translatable
from voronoi_gui.views.theme import faded, theme_of
from voronoi_gui.views.widgets import ROOT, Index, plain_tip


class Field(IntEnum):
    NAME, ROLE, RANGE, HISTOGRAM, GAPS, CODES, SHARE, SCALING = range(8)


_TITLES = (
    translatable("column"),
    translatable("role"),
    translatable("range"),
    translatable("values"),
    translatable("gaps"),
    translatable("missing if"),
    translatable("share of J"),
    translatable("scaling"),
)
_ROLES = {
    "measurement": translatable("measurement"),
    "weight": translatable("weight"),
    "label": translatable("names the rows"),
    "unused": translatable("not used"),
}
_WHY_UNUSED = {
    "identifier": translatable("not used: ids"),
    "name": translatable("not used: names"),
    "class": translatable("not used: classes"),
    "time": translatable("not used: times"),
    "code": translatable("not used: codes"),
    "text": translatable("not used: text"),
    "gappy": translatable("not used: gaps"),
    "constant": translatable("not used: constant"),
}
_SCALINGS = {  # by whether it is standardised, and whether logarithms are taken
    (False, False): translatable("own units"),
    (True, False): translatable("standardised"),
    (False, True): translatable("logarithm"),
    (True, True): translatable("log, standardised"),
}
_ARROW = "  ▾"
_Role = Qt.ItemDataRole


def widest_texts() -> dict[Field, list[str]]:
    """What each field but the name must have room for, its title included."""
    texts = {
        Field.ROLE: [tr(each) + _ARROW for each in (*_ROLES.values(), *_WHY_UNUSED.values())],
        Field.RANGE: ["888888 … 8.888e+88"],
        Field.HISTOGRAM: ["8" * 8],
        Field.GAPS: [whole(8888)],
        Field.CODES: ["-8888"],
        Field.SHARE: [percent(1)],
        Field.SCALING: [tr(each) + _ARROW for each in _SCALINGS.values()],
    }
    return {field: [*own, tr(_TITLES[field])] for field, own in texts.items()}


class ColumnTable(QAbstractTableModel):
    role_chosen = Signal(int, str)
    scaling_chosen = Signal(int, bool, bool)  # column, standardise, logarithm
    codes_typed = Signal(int, str)

    def __init__(self, snapshot: Snapshot, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        self.facts: dict[int, ColumnFacts] = {}
        self._take(snapshot)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        is_other_table = snapshot.state.sheet.table is not self._state.sheet.table
        if is_other_table:
            self.beginResetModel()
        self._take(snapshot)
        if is_other_table:
            self.endResetModel()

    def choices(self, index: Index) -> dict[object, str]:
        if index.column() == Field.SCALING:
            return {scaling: tr(title) for scaling, title in _SCALINGS.items()}
        possible = list(_ROLES)[0 if index.row() in self._numeric else 2 :]
        return {role: tr(_ROLES[role]) for role in possible}

    def chosen(self, index: Index) -> object:
        column, state = index.row(), self._state
        if index.column() == Field.SCALING:
            return state.scaling.standardizes(column), state.scaling.shift(column) is not None
        if column in state.columns:
            return "measurement"
        if column == state.weight_column:
            return "weight"
        return "label" if column == state.label_column else "unused"

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._state.sheet.names)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(Field)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        across = orientation == Qt.Orientation.Horizontal
        return tr(_TITLES[section]) if across and role == _Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags, field = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable, index.column()
        is_numeric, is_used = index.row() in self._numeric, index.row() in self._state.columns
        is_scaled = is_used and self._state.map is None
        if field == Field.NAME and is_numeric:
            return flags | Qt.ItemFlag.ItemIsUserCheckable
        editable = {Field.ROLE: True, Field.CODES: is_numeric, Field.SCALING: is_scaled}
        return flags | Qt.ItemFlag.ItemIsEditable if editable.get(Field(field)) else flags

    def data(self, index: Index, role: int = 0) -> object:
        is_used = index.row() in self._state.columns
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self._text(index)
        if role == _Role.CheckStateRole and self.flags(index) & Qt.ItemFlag.ItemIsUserCheckable:
            return Qt.CheckState.Checked if is_used else Qt.CheckState.Unchecked
        if role == _Role.ForegroundRole and index.row() not in self._state.source.read_columns:
            return QColor(theme_of(self._view).muted)
        if role == _Role.ToolTipRole and index.column() == Field.CODES:
            return tr("Type the values that mean missing, such as -999; NULL")
        return plain_tip(self._text(index)) if role == _Role.ToolTipRole else None

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        column, field = index.row(), index.column()
        if field == Field.NAME:
            self.role_chosen.emit(
                column, "unused" if column in self._state.columns else "measurement"
            )
        elif field == Field.CODES:
            if value != self._text(index):
                self.codes_typed.emit(column, str(value))
        elif value != self.chosen(index):
            if isinstance(value, tuple):
                self.scaling_chosen.emit(column, *value)
            else:
                self.role_chosen.emit(column, value)
        return True

    def _take(self, snapshot: Snapshot) -> None:
        self._state, self._shares = snapshot.state, shares_of_inertia(snapshot)
        self._numeric = set(offered_columns(snapshot.state))

    def _text(self, index: Index) -> str:
        column, sheet, facts = index.row(), self._state.sheet, self.facts.get(index.row())
        match index.column():
            case Field.NAME:
                return sheet.names[column]
            case Field.ROLE if self.chosen(index) == "unused":
                return tr(_WHY_UNUSED.get(sheet.role(column), _ROLES["unused"]))
            case Field.ROLE | Field.SCALING if self.flags(index) & Qt.ItemFlag.ItemIsEditable:
                return self.choices(index)[self.chosen(index)]
            case Field.SCALING if column in self._state.columns:
                return tr("map, in km")
            case Field.RANGE if facts and facts.extent:
                return " … ".join(
                    figure(end) if 1e4 <= abs(end) < 1e6 else localised(f"{end:.4g}")
                    for end in facts.extent
                )
            case Field.GAPS if facts and facts.gaps:
                return whole(facts.gaps)
            case Field.CODES:
                codes = sheet.gaps.codes(column)
                return "; ".join(c if isinstance(c, str) else in_full(c) for c in codes)
            case Field.SHARE if column in self._shares:
                return percent(self._shares[column])
        return ""


class HistogramDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, facts: Callable[[int], ColumnFacts | None]) -> None:
        super().__init__(view)
        self._view, self._facts = view, facts

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        facts = self._facts(index.row())
        if facts is None or not facts.histogram.any():
            return
        area = QRectF(option.rect).adjusted(3, 3, -3, -3)
        width, colour = area.width() / len(facts.histogram), faded(theme_of(self._view).muted, 0.8)
        for place, share in enumerate((facts.histogram / facts.histogram.max()).tolist()):
            height = max(share * area.height(), 1) if share else 0
            bar = QRectF(area.left() + place * width, area.bottom() - height, width - 0.5, height)
            painter.fillRect(bar, colour)


class ChoiceDelegate(QStyledItemDelegate):
    """A list that drops down, and applies a choice as soon as it is made."""

    def __init__(self, table: ColumnTable) -> None:
        super().__init__(table)
        self._table = table

    def displayText(self, value: object, locale: object) -> str:
        return f"{value}{_ARROW}" if value and value != tr("map, in km") else str(value)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = QComboBox(parent)
        box.addItems(list(self._table.choices(index).values()))
        box.activated.connect(lambda: self._finish(box))
        QTimer.singleShot(0, box, box.showPopup)
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QComboBox)
        editor.setCurrentIndex(list(self._table.choices(index)).index(self._table.chosen(index)))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QComboBox)
        self._table.setData(index, list(self._table.choices(index))[editor.currentIndex()])

    def _finish(self, box: QComboBox) -> None:
        self.commitData.emit(box)
        self.closeEditor.emit(box)
