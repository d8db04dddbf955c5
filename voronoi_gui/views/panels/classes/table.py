"""The table of classes, in which a name or a centre can be typed."""

import re
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.reaches import Reach
from voronoi_gui.model.reports.tables import ClassRow
from voronoi_gui.model.state import State
from voronoi_gui.text.numbers import amount, comma, coordinate, position, whole
from voronoi_gui.translation import localised, tr, translatable
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.on_change import OnChange
from voronoi_gui.views.theme import faded, theme_of
from voronoi_gui.views.widgets import ROOT, Index, figure_table, plain_tip

_TITLES = (
    translatable("class"),
    *("n_j", "p_j"),
    translatable("centre"),
    translatable("centroid"),
    "J_j",
    translatable("weight"),
    translatable("mean km"),
    translatable("max km"),
)
_CLASS, _COUNT, _SHARE, CENTRE, _CENTROID, _INERTIA, _MASS, _MEAN, _GREATEST = range(len(_TITLES))
_SYMBOLS = {CENTRE: "c_j", _CENTROID: "g_j"}  # for titles that do not fit
_MOST_COORDINATES = 4  # of more, only those on view are shown
_SYMBOL_ROOM = 18
_PADDING = 9
_FIXED_MARK = "⚑"


class ClassTable(QAbstractTableModel):
    """A model with its own view. Only the cells on screen are ever formatted."""

    centre_typed = Signal(int, str)
    name_typed = Signal(int, str)
    menu_wanted = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self._snapshot: Snapshot | None = None
        self._k = 0
        self._reaches: list[Reach] = []
        self._too_narrow: list[int] = []
        self._resize = OnChange(self._resize_columns)
        self._painting = _View(self.texts, self.colour)
        self.view = figure_table(tr("Classes"), self._painting)
        self.setParent(self.view)
        self.view.setModel(self)
        self.view.horizontalHeader().moveSection(_MASS, _SHARE)
        self.view.horizontalHeader().geometriesChanged.connect(self._fit_columns)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._ask_for_menu)
        triggers = QAbstractItemView.EditTrigger
        self.view.setEditTriggers(
            triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )

    def show_snapshot(self, snapshot: Snapshot) -> None:
        k = snapshot.state.k
        if k != self._k:
            self.beginResetModel()
            self._snapshot, self._k = snapshot, k
            self.endResetModel()
        self._snapshot = snapshot
        self._fit_columns()
        self._painting.refresh()  # dataChanged would overwrite what is being typed into a centre

    def show_reaches(self, reaches: list[Reach]) -> None:
        if reaches != self._reaches:  # a repaint would cost every frame of a drag
            self._reaches = reaches
            self._painting.refresh()

    def texts(self, label: int) -> list[str]:
        assert self._snapshot is not None
        row, state = ClassRow.of(self._snapshot, label), self._snapshot.state
        centre = _place(state, row.centre, row.resolutions) if row.centre else "–"
        centroid = _place(state, row.centroid, row.resolutions) if row.centroid else tr("empty")
        reach = self._reaches[label] if label < len(self._reaches) else (None, None)
        return [
            row.name,
            whole(row.count),
            localised(f"{row.share:.3f}") if row.mass else "0",
            _FIXED_MARK + centre if label in state.fixed else centre,
            centroid,
            localised(f"{row.inertia:.4g}") if row.mass else "–",
            amount(row.mass),
            *("–" if km is None else amount(km) for km in reach),
        ]

    def colour(self, label: int) -> int:
        assert self._snapshot is not None
        return self._snapshot.identities.colour(label)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._k

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_TITLES)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        title = tr(_TITLES[section])
        if role == Qt.ItemDataRole.DisplayRole:
            return _SYMBOLS[section] if section in self._too_narrow else title
        return title if role == Qt.ItemDataRole.ToolTipRole and section in _SYMBOLS else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        typed = index.column() in (_CLASS, CENTRE) and not self.view.isColumnHidden(index.column())
        return _EDITABLE if typed else _READABLE

    def data(self, index: Index, role: int = 0) -> object:
        row, column, snapshot = index.row(), index.column(), self._snapshot
        if role == Qt.ItemDataRole.EditRole and column == CENTRE and snapshot is not None:
            centre = ClassRow.of(snapshot, row).centre or ()
            return comma().join(localised(repr(value).removesuffix(".0")) for value in centre)
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return self.texts(row)[column]
        if role == Qt.ItemDataRole.ToolTipRole:
            hints = {
                _CLASS: tr("Double-click to rename the class"),
                CENTRE: tr("Double-click to type coordinates"),
            }
            return plain_tip(f"{self._in_full(row, column)}\n{hints.get(column, '')}".strip())
        return None

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        if value != self.data(index, Qt.ItemDataRole.EditRole):
            typed = self.centre_typed if index.column() == CENTRE else self.name_typed
            typed.emit(index.row(), str(value))
        return True

    def _in_full(self, label: int, column: int) -> str:
        assert self._snapshot is not None
        row, names = ClassRow.of(self._snapshot, label), self._snapshot.state.column_names
        values = {CENTRE: row.centre, _CENTROID: row.centroid}.get(column)
        if values is None:
            return self.texts(label)[column]
        texts = map(coordinate, values[:30], row.resolutions, strict=False)
        return "\n".join(f"{name} = {text}" for name, text in zip(names, texts, strict=False))

    def _ask_for_menu(self, at: QPoint) -> None:
        if (label := self.view.rowAt(at.y())) >= 0:
            self.menu_wanted.emit(label, self.view.viewport().mapToGlobal(at))

    def _fit_columns(self) -> None:
        """From the data's extent, not from the cells, so that nothing shifts during a drag."""
        snapshot = self._snapshot
        if snapshot is None:
            return
        state, space = snapshot.state, snapshot.space
        sample, is_far = "", False
        if snapshot.n:
            far = np.abs(space.cloud.bounds).max(axis=0)
            typical, is_far = far / 2 + space.resolutions * 7 / 9, far.max() > 300
            resolutions = state.units.resolutions_at(typical, space.resolutions).tolist()
            sample = _place(state, state.units.to_user(typical).tolist(), resolutions)
        widest = {
            _CLASS: max(["10", *snapshot.class_names], key=len)[:14],
            _COUNT: re.sub(r"\d", "8", whole(max(snapshot.n, 10))),
        }
        if space.cloud.weighted:
            widest[_MASS] = "88,888,888" if space.cloud.whole.masses[0] < 1e8 else "8,888,888,888"
        if state.map is not None:
            widest |= {each: tr(_TITLES[each]) for each in (_MEAN, _GREATEST)}
        else:
            widest |= {_SHARE: "0.000", _INERTIA: "8.888e+88" if is_far else "0.08888"}
        places = [CENTRE, _CENTROID] if state.given is None else [_CENTROID]
        if state.map is not None or space.cloud.weighted or len(state.columns) > _MOST_COORDINATES:
            places = places[:1]
        # Always leave room for a scroll bar: a fit that followed it would make it come and go.
        bar = self.view.verticalScrollBar().sizeHint().width()
        across = self.view.maximumViewportSize().width() - bar
        place = "8" * (3 * ((len(sample) + 2) // 3) - 3)
        self._resize(widest, places, place, across, self.view.font())

    def _resize_columns(
        self, widest: dict[int, str], places: list[int], place: str, across: int, font: QFont
    ) -> None:
        """The columns of `places` share the room that the others leave, and the rest are hidden."""
        metrics = QFontMetrics(font)
        widths = {column: metrics.horizontalAdvance(t) + _PADDING for column, t in widest.items()}
        title = metrics.horizontalAdvance(f"{tr(_TITLES[_CLASS])}  ")
        widths[_CLASS] = max(widths[_CLASS] + _SYMBOL_ROOM, title)
        each = max((across - sum(widths.values())) // len(places), 60)
        widths |= dict.fromkeys(places, each)
        longest = max(metrics.horizontalAdvance(tr(_TITLES[column])) for column in places)
        self._too_narrow = places if longest + _PADDING > each else []
        for column in range(len(_TITLES)):
            self.view.setColumnHidden(column, column not in widths)
            if column in widths:
                self.view.setColumnWidth(column, widths[column])
        lines = 2 if metrics.horizontalAdvance(place) + _PADDING > each else 1
        self.view.verticalHeader().setDefaultSectionSize(metrics.height() * lines + 8)


def _place(state: State, values: list[float], resolutions: list[float]) -> str:
    if len(values) <= _MOST_COORDINATES:
        return position(values, resolutions)
    axes = [state.columns.index(column) for column in state.shown_columns]
    on_view = position((values[axis] for axis in axes), (resolutions[axis] for axis in axes))
    return on_view.removesuffix(")") + comma() + "…)"


_READABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READABLE | Qt.ItemFlag.ItemIsEditable
_MIDDLE = int(Qt.AlignmentFlag.AlignVCenter)
_ELIDE = Qt.TextElideMode.ElideRight


class _View(QTableView):
    """Paints all cells in one go. Qt's way asks Python for seven roles a cell: too slow to drag."""

    def __init__(self, texts: Callable[[int], list[str]], colour: Callable[[int], int]) -> None:
        super().__init__()
        self._texts, self._colour = texts, colour
        self._shown: dict[int, tuple[list[str], int]] = {}  # since the last change

    def refresh(self) -> None:
        """Repaint only the rows that have changed, which in a drag are few."""
        before, self._shown = self._shown, {}
        if not self.isVisible():
            return
        for row in self._rows_in(self.viewport().rect()):
            if self._row(row) != before.get(row):
                self.viewport().update(self._strip(row))

    def _row(self, row: int) -> tuple[list[str], int]:
        if row not in self._shown:
            self._shown[row] = self._texts(row), self._colour(row)
        return self._shown[row]

    def _strip(self, row: int) -> QRect:
        return QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))

    def _rows_in(self, area: QRect) -> range:
        first, last = self.rowAt(area.top()), self.rowAt(area.bottom())
        return range(first, last + 1 or self.model().rowCount()) if first >= 0 else range(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics = theme_of(self), self.fontMetrics()
        height = self.verticalHeader().defaultSectionSize()
        lines = height // metrics.height()
        spans = [
            (self.columnViewportPosition(each) + 4, self.columnWidth(each) - 4)
            for each in range(len(_TITLES))
        ]
        left, width = spans[_INERTIA]  # a centroid may fill its room, and must not touch this
        spans[_INERTIA] = left + _PADDING // 2, width - _PADDING // 2
        spans[_CLASS] = spans[_CLASS][0] + _SYMBOL_ROOM, spans[_CLASS][1] - _SYMBOL_ROOM
        with QPainter(self.viewport()) as painter:
            if self.hasFocus():
                painter.fillRect(self.visualRect(self.currentIndex()), faded(theme.accent, 0.18))
            painter.setPen(QColor(theme.ink))
            for row in self._rows_in(event.rect()):
                if not event.region().intersects(self._strip(row)):
                    continue
                top, (texts, look) = self.rowViewportPosition(row), self._row(row)
                middle = np.array([[spans[_CLASS][0] - 11, top + height / 2]])
                marks.stamp(
                    painter, marks.symbol(theme, look, look, 4.5), middle, self.devicePixelRatioF()
                )
                for column, (left, width) in enumerate(spans):
                    if width > 0:
                        text = texts[column]
                        if column in (_CLASS, CENTRE, _CENTROID):
                            is_long = metrics.horizontalAdvance(text) >= width and column != _CLASS
                            parts = _halves(text) if lines > 1 and is_long else [text]
                            text = "\n".join(
                                metrics.elidedText(part, _ELIDE, width) for part in parts
                            )
                        painter.drawText(left, top, width, height, _MIDDLE, text)


def _halves(position: str) -> list[str]:
    words = position.split()
    half = (len(words) + 1) // 2
    return [" ".join(part) for part in (words[:half], words[half:]) if part]
