"""The table of classes by columns, shaded by how far each mean is from the overall one."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QTableView

from voronoi_gui.model.describing.profiles import NumberProfile, Profiles, TextProfile
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.looks import HIGH_COLOUR, LOW_COLOUR
from voronoi_gui.text.numbers import percent, whole
from voronoi_gui.text.profiles import spoken
from voronoi_gui.text.validity import stability_words
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.on_change import OnChange
from voronoi_gui.views.theme import mixed, theme_of
from voronoi_gui.views.widgets import ROOT, Index, plain_table, plain_tip

_OWN_TITLES = translatable("in words"), translatable("stability")
WORDS, STABILITY, FIRST_COLUMN = range(3)
_Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PADDING = 12
_SYMBOL = 14
_NOTHING = Profiles([], [], [])


class ProfilesTable(QTableView):
    """A row for each class, and a last one for all rows together."""

    rename_wanted = Signal(int)
    menu_wanted = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        plain_table(tr("Profiles"), self)
        self.cells = _ProfileCells(self)
        self.setModel(self.cells)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self._fit = OnChange(self._resize)
        names = self.verticalHeader()
        names.sectionPressed.connect(lambda row: self.setCurrentIndex(self.cells.index(row, WORDS)))
        names.sectionDoubleClicked.connect(self._ask_for_name)
        names.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        names.customContextMenuRequested.connect(
            lambda at: self._ask_for_menu(self.rowAt(at.y()), names.viewport().mapToGlobal(at))
        )

    def show_profiles(
        self, profiles: Profiles | None, identities: Identities, stabilities: Sequence[str]
    ) -> None:
        self.cells.fill(profiles, identities, stabilities)
        self._fit(tuple(map(self.cells.title, range(self.cells.columnCount()))), self.font())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._resize()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2:
            self._ask_for_name(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        label = self.rowAt(self.viewport().mapFromGlobal(event.globalPos()).y())
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            label = self.currentIndex().row()
        self._ask_for_menu(label, event.globalPos())

    def _ask_for_menu(self, label: int, at: QPoint) -> None:
        if 0 <= label < self.cells.k:
            self.menu_wanted.emit(label, at)

    def _ask_for_name(self, label: int) -> None:
        if 0 <= label < self.cells.k:
            self.rename_wanted.emit(label)

    def _resize(self, *_: object) -> None:
        """From the titles, not from the means, so that nothing shifts during a drag."""
        metrics, cells = self.fontMetrics(), self.cells
        em = metrics.horizontalAdvance("0")
        grade = max(map(metrics.horizontalAdvance, stability_words()))
        for column in range(cells.columnCount()):
            own = cells.column_at(column)
            least = {WORDS: 44 * em, STABILITY: grade}.get(column, 26 * em)
            if isinstance(own, NumberProfile):
                least = max(metrics.horizontalAdvance(own.text(None)) + 2 * em, 7 * em)
            title = metrics.boundingRect(QRect(), 0, cells.title(column)).width()
            self.setColumnWidth(column, max(least, min(title, 22 * em)) + _PADDING)
        self.verticalHeader().setDefaultSectionSize(2 * metrics.height() + 4)
        self.verticalHeader().setMinimumWidth(16 * em)
        self.verticalHeader().setMaximumWidth(24 * em)


class _ProfileCells(QAbstractTableModel):
    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table
        self._profiles = _NOTHING
        self._columns: list[NumberProfile | TextProfile] = []
        self._identities = Identities()
        self._stabilities: Sequence[str] = ()

    @property
    def k(self) -> int:
        return len(self._profiles.classes)

    def fill(
        self, profiles: Profiles | None, identities: Identities, stabilities: Sequence[str]
    ) -> None:
        profiles = profiles or _NOTHING
        if (profiles, identities, stabilities) == (
            self._profiles,
            self._identities,
            self._stabilities,
        ):
            return
        columns: list[NumberProfile | TextProfile] = [*profiles.numbers, *profiles.texts]
        is_reshaped = (len(profiles.classes), len(columns)) != (self.k, len(self._columns))
        if is_reshaped:
            self.beginResetModel()
        self._profiles, self._columns = profiles, columns
        self._identities, self._stabilities = identities, stabilities
        if is_reshaped:
            self.endResetModel()
        elif self.k:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, self.k)
            self.dataChanged.emit(self.index(0, 0), self.index(self.k, self.columnCount() - 1))

    def column_at(self, column: int) -> NumberProfile | TextProfile | None:
        return self._columns[column - FIRST_COLUMN] if column >= FIRST_COLUMN else None

    def title(self, column: int) -> str:
        own = self.column_at(column)
        if own is None:
            return tr(_OWN_TITLES[column])
        name = _in_two_lines(spoken(own.name))
        return f"{name}\n{own.explained_text}" if isinstance(own, NumberProfile) else name

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.k and self.k + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.k and FIRST_COLUMN + len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical:
            return self._class_header(section, role)
        own = self.column_at(section)
        is_unused = isinstance(own, TextProfile) or (own is not None and not own.used)
        if role == _Role.DisplayRole:
            return self.title(section)
        if role == _Role.ForegroundRole and is_unused:
            return QColor(theme_of(self._table).muted)
        if role == _Role.ToolTipRole and isinstance(own, NumberProfile):
            return plain_tip(
                tr(
                    "{share} of the variation in {name} lies between the classes.",
                    share=own.explained_text,
                    name=own.name,
                )
            )
        return None

    def data(self, index: Index, role: int = 0) -> object:
        label, column = index.row(), index.column()
        own = self.column_at(column)
        if role == _Role.DisplayRole:
            return self._text(label, column) if label < self.k else self._overall(column)
        if role == _Role.TextAlignmentRole and isinstance(own, NumberProfile):
            return _RIGHT
        if role == _Role.BackgroundRole and label < self.k and isinstance(own, NumberProfile):
            shade, theme = own.shade(label), theme_of(self._table)
            colour = QColor(HIGH_COLOUR if shade > 0 else LOW_COLOUR)
            return mixed(QColor(theme.paper), colour, 0.6 * abs(shade))
        if role == _Role.ToolTipRole and label < self.k:
            if isinstance(own, NumberProfile) and not np.isnan(own.scores[label]):
                return tr(
                    "{score:+.2f} standard deviations from the mean of all rows",
                    score=own.scores[label],
                )
            return plain_tip(self._text(label, column))
        return None

    def _text(self, label: int, column: int) -> str:
        own, described = self.column_at(column), self._profiles.classes[label]
        if own is not None:
            return own.text(label)
        if column == STABILITY:
            return self._stabilities[label] if self._stabilities else ""
        return described.sentence

    def _overall(self, column: int) -> str:
        own = self.column_at(column)
        return own.text(None) if isinstance(own, NumberProfile) else ""

    def _class_header(self, label: int, role: int) -> object:
        if role == _Role.DisplayRole and label < self.k:
            own, name = self._profiles.classes[label], self._identities.names[label]
            return f"{name}\n{whole(own.count)} · {percent(own.share)}"
        if role == _Role.DisplayRole:
            return "\n".join([tr("all rows"), whole(self._profiles.n)])
        if role == _Role.ToolTipRole and label < self.k:
            return tr("Double-click to rename the class; right-click to split or merge it")
        if role == _Role.DecorationRole and label < self.k:
            look, ratio = self._identities.colour(label), self._table.devicePixelRatioF()
            picture = QPixmap(round(_SYMBOL * ratio), round(_SYMBOL * ratio))
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                mark = marks.symbol(theme_of(self._table), look, look, 4.5)
                marks.stamp(painter, mark, np.full((1, 2), _SYMBOL / 2), ratio)
            return picture
        return None


def _in_two_lines(name: str) -> str:
    spaces = [place for place, mark in enumerate(name) if mark == " "]
    if len(name) < 11 or not spaces:
        return name
    middle = min(spaces, key=lambda place: abs(2 * place - len(name)))
    return f"{name[:middle]}\n{name[middle + 1 :]}"
