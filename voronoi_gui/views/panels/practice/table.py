"""The points of an exercise, each with a place to mark for every class."""

from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from voronoi_gui.core.arrays import Ints
from voronoi_gui.model.practice import Problem
from voronoi_gui.translation import tr
from voronoi_gui.views.table_model import FunctionTable
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import plain_table

_HEADER_MARGIN = 10
_TURNS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Space: 1}


class MarkTable(QTableView):
    """A line for each point. Its first columns are the classes, and the rest describe it."""

    chosen = Signal(int, int)  # a line and a class
    turned = Signal(int, int)  # a line, and how many classes on
    digit_typed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        plain_table(tr("Points and their classes"), self)
        self._grid = FunctionTable(self, centred=True)
        self._marks: list[int] = []
        self._k = 0
        self.setModel(self._grid)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setWordWrap(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setStretchLastSection(True)
        self.pressed.connect(self._choose)

    @property
    def line(self) -> int:
        return max(self.currentIndex().row(), 0)

    def show_problem(self, problem: Problem) -> None:
        self._k, self._marks = problem.k, [-1] * problem.cloud.n
        facts = {tr("coordinates"): list(map(problem.notation.vector, problem.exact.points))}
        if problem.cloud.weighted:
            facts["w"] = list(map(str, problem.exact.weights))
        columns = list(facts.values())

        def cell(line: int, index: int) -> str:
            if index >= problem.k:
                return columns[index - problem.k][line]
            return "●" if self._marks[line] == index else "○"

        names = enumerate(problem.identities.own_names, 1)
        titles = [*(f"{number} {name}".strip() for number, name in names), *facts]
        colours = [theme_of(self).colour(look) for look in problem.identities.colours]
        self._grid.fill(titles, problem.cloud.n, cell, problem.names, colours)
        self._fit()

    def show_marks(self, labels: Ints) -> None:
        self._marks = labels.tolist()
        self.viewport().update()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        needed = self.verticalHeader().length() + self.fontMetrics().height() + _HEADER_MARGIN
        self.setMaximumHeight(needed + 2 * self.frameWidth())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _TURNS:
            self.turned.emit(self.line, _TURNS[Qt.Key(event.key())])
        elif event.text().isdecimal():
            self.digit_typed.emit(int(event.text()))
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        if index.column() < self._k:
            self.chosen.emit(index.row(), index.column())
