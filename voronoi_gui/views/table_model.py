"""A read-only table model over a function, for figures that are formatted only when seen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor, QPixmap

from voronoi_gui.views.widgets import ROOT, Index, plain_tip


class FunctionTable(QAbstractTableModel):
    def __init__(self, parent: QObject, centred: bool = False) -> None:
        super().__init__(parent)
        self._centred = centred
        self._titles: Sequence[str] = ()
        self._row_titles: Sequence[str] = ()
        self._colours: Sequence[QColor] = ()
        self._count = 0
        self._cell: Callable[[int, int], str] = lambda _row, _column: ""

    def fill(
        self,
        titles: Sequence[str],
        count: int,
        cell: Callable[[int, int], str],
        row_titles: Sequence[str] = (),
        colours: Sequence[QColor] = (),
    ) -> None:
        """`colours` go beside the column titles."""
        self._colours = colours
        self.beginResetModel()
        self._titles, self._count, self._cell, self._row_titles = titles, count, cell, row_titles
        self.endResetModel()

    def clear(self) -> None:
        self.fill((), 0, lambda _row, _column: "")

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._count

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        across = orientation == Qt.Orientation.Horizontal
        if role == Qt.ItemDataRole.DecorationRole and across and section < len(self._colours):
            swatch = QPixmap(10, 10)
            swatch.fill(self._colours[section])
            return swatch
        titles = self._titles if across else self._row_titles
        if section >= len(titles):
            return None
        if role == Qt.ItemDataRole.ToolTipRole and self._row_titles:
            return plain_tip(titles[section])
        return titles[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        if role == Qt.ItemDataRole.TextAlignmentRole and self._centred:
            return Qt.AlignmentFlag.AlignCenter
        return (
            self._cell(index.row(), index.column()) if role == Qt.ItemDataRole.DisplayRole else None
        )
