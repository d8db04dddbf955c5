"""The table of classes, in which a centre can be typed."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.text.numbers import position
from voronoi_gui.views.canvas import marks
from voronoi_gui.views.theme import faded, theme_of
from voronoi_gui.views.widgets import ROOT, Index, figure_table, plain_tip

_TITLES = ("class", "n_j", "p_j", "centre", "centroid", "J_j")
_CLASS, _COUNT, _WEIGHT, CENTRE, _CENTROID, _INERTIA = range(len(_TITLES))
_SYMBOL_ROOM = 18
_PADDING = 9


class ClassTable(QAbstractTableModel):
    """A model with its own view. Only the cells on screen are ever formatted."""

    centre_typed = Signal(int, str)

    def __init__(self) -> None:
        super().__init__()
        self._snapshot: Snapshot | None = None
        self._k = 0
        self._fitted_to: object = None
        self.view = figure_table("Classes", _View(self.text))
        self.setParent(self.view)
        self.view.setModel(self)
        self.view.horizontalHeader().geometriesChanged.connect(self._fit_columns)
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
        # dataChanged would also overwrite what is being typed into a centre.
        self.view.viewport().update()

    def text(self, row: int, column: int) -> str:
        snapshot = self._snapshot
        assert snapshot is not None
        resolutions, classes = snapshot.space.resolutions.tolist(), snapshot.classes
        if column == _CLASS:
            return snapshot.class_names[row]
        if column == CENTRE:
            return (
                position(snapshot.centres[row].tolist(), resolutions)
                if len(snapshot.centres)
                else "–"
            )
        if classes is None or not classes.counts[row]:
            return {_COUNT: "0", _WEIGHT: "0", _CENTROID: "empty"}.get(column, "–")
        if column == _COUNT:
            return f"{classes.counts[row]:,}"
        if column == _WEIGHT:
            return f"{classes.shares[row]:.3f}"
        if column == _CENTROID:
            return position(classes.centroids[row].tolist(), resolutions)
        return f"{snapshot.class_inertias[row]:.4g}"

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._k

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_TITLES)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        across = orientation == Qt.Orientation.Horizontal
        return _TITLES[section] if across and role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.column() == CENTRE else _READABLE

    def data(self, index: Index, role: int = 0) -> object:
        row, column, snapshot = index.row(), index.column(), self._snapshot
        if role == Qt.ItemDataRole.DisplayRole:
            return self.text(row, column)
        if role == Qt.ItemDataRole.EditRole and snapshot is not None and len(snapshot.centres):
            return ", ".join(
                repr(value).removesuffix(".0") for value in snapshot.centres[row].tolist()
            )
        if role == Qt.ItemDataRole.ToolTipRole:
            hint = "\nDouble-click to type coordinates" if column == CENTRE else ""
            return plain_tip(self.text(row, column) + hint)
        return None

    def setData(self, index: Index, value: object, role: int = 0) -> bool:
        if value != self.data(index, Qt.ItemDataRole.EditRole):
            self.centre_typed.emit(index.row(), str(value))
        return True

    def _fit_columns(self) -> None:
        """From the data's extent, not from the cells, so that nothing shifts during a drag."""
        snapshot = self._snapshot
        if snapshot is None:
            return
        metrics, given = self.view.fontMetrics(), snapshot.state.given
        far = np.abs(snapshot.space.cloud.bounds).max(axis=0) if snapshot.n else np.zeros(2)
        resolutions = snapshot.space.resolutions if snapshot.n else np.zeros(2)
        sample = position((far / 2 + resolutions * 7 / 9)[:4], resolutions)
        digits = (len(sample) + 2) // 3, len(str(snapshot.n))
        # Always leave room for a scroll bar: a fit that followed it would make it come and go.
        bar = self.view.verticalScrollBar().sizeHint().width()
        across = self.view.maximumViewportSize().width() - bar
        key = digits, snapshot.state.k > 99, metrics.height(), given and given.names, across
        if key == self._fitted_to:
            return
        self._fitted_to = key
        name = max([str(max(snapshot.state.k, 10)), *(given.names if given else ())], key=len)[:14]
        texts = {_CLASS: name, _COUNT: f"{max(snapshot.n, 10):,}", _WEIGHT: "0.000"}
        widths = {
            column: metrics.horizontalAdvance(text) + _PADDING for column, text in texts.items()
        }
        widths[_CLASS] = max(widths[_CLASS] + _SYMBOL_ROOM, metrics.horizontalAdvance("class  "))
        last = metrics.horizontalAdvance("8.888e+88" if far.max() > 300 else "0.08888") + _PADDING
        room = across - sum(widths.values()) - last
        each = max(room // (1 if given else 2), 60)
        for column, width in {**widths, CENTRE: each, _CENTROID: each}.items():
            self.view.setColumnWidth(column, width)
        self.view.setColumnWidth(_INERTIA, last)
        self.view.setColumnHidden(CENTRE, given is not None)
        lines = 2 if metrics.horizontalAdvance(sample) + _PADDING > each else 1
        self.view.verticalHeader().setDefaultSectionSize(metrics.height() * lines + 8)


_READABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READABLE | Qt.ItemFlag.ItemIsEditable
_MIDDLE = int(Qt.AlignmentFlag.AlignVCenter)
_ELIDE = Qt.TextElideMode.ElideRight


class _View(QTableView):
    """Paints all cells in one go. Qt's way asks Python for seven roles a cell: too slow to drag."""

    def __init__(self, text: Callable[[int, int], str]) -> None:
        super().__init__()
        self._text = text

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics, count = theme_of(self), self.fontMetrics(), self.model().rowCount()
        height = self.verticalHeader().defaultSectionSize()
        lines, first = height // metrics.height(), max(self.rowAt(0), 0)
        spans = [
            (self.columnViewportPosition(each) + 4, self.columnWidth(each) - 4)
            for each in range(len(_TITLES))
        ]
        spans[_CLASS] = spans[_CLASS][0] + _SYMBOL_ROOM, spans[_CLASS][1] - _SYMBOL_ROOM
        with QPainter(self.viewport()) as painter:
            if self.hasFocus():
                painter.fillRect(self.visualRect(self.currentIndex()), faded(theme.accent, 0.18))
            painter.setPen(QColor(theme.ink))
            for row in range(first, min(count, first + self.viewport().height() // height + 2)):
                top = self.rowViewportPosition(row)
                middle = np.array([[spans[_CLASS][0] - 11, top + height / 2]])
                marks.stamp(
                    painter, marks.symbol(theme, row, row, 4.5), middle, self.devicePixelRatioF()
                )
                for column, (left, width) in enumerate(spans):
                    if width > 0:
                        text = self._text(row, column)
                        if column in (_CLASS, CENTRE, _CENTROID):
                            parts = _halves(text) if lines > 1 and column != _CLASS else [text]
                            text = "\n".join(
                                metrics.elidedText(part, _ELIDE, width) for part in parts
                            )
                        painter.drawText(left, top, width, height, _MIDDLE, text)


def _halves(position: str) -> list[str]:
    words = position.split()
    half = (len(words) + 1) // 2
    return [" ".join(part) for part in (words[:half], words[half:]) if part]
