"""Where starts lead: the key to the shading, and the tally of seeded starts."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QHeaderView, QWidget

from voronoi_gui.core.analysis.starts import StartTally
from voronoi_gui.core.seeding import METHODS
from voronoi_gui.text.numbers import figure, whole
from voronoi_gui.text.working import with_subscripts
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.starts.bars import MethodBars, ShadeKey, method_titles
from voronoi_gui.views.table_model import FunctionTable
from voronoi_gui.views.widgets import (
    STRETCH,
    LiveLabel,
    button,
    column,
    combo,
    figure_table,
    formula_label,
    row,
)


class StartsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shaded = QCheckBox(tr("Shade for centre"))
        self.shaded.setAccessibleName(tr("Shade the canvas"))
        self.shaded.setToolTip(tr("By where the run ends if this centre starts at each spot"))
        self.shaded.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.shaded.setChecked(True)
        self.centre = combo(tr("Centre to shade for"), characters=4)
        self.stop = button(tr("Stop"))
        self.go_on = button(
            tr("Go On"), tr("Finish the shading and the starts, however long it takes")
        )
        for each in (self.stop, self.go_on):
            each.setMinimumWidth(56)
        self.key = ShadeKey()
        self._verdict = formula_label("")
        self._verdict.setAccessibleName(tr("Where this start leads"))
        self._verdict.setWordWrap(True)
        self._verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._verdict.setMinimumHeight(3 * self.fontMetrics().height() + 4)
        self.heading = LiveLabel(tr("Seeded starts"), "strong")
        self._bars = MethodBars()
        self.table = figure_table(tr("Ends of the seeded starts"))
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setWordWrap(False)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.horizontalHeader().setMinimumSectionSize(10)
        self._grid = FunctionTable(self)
        self.table.setModel(self._grid)
        self.tally: StartTally | None = None
        choice = row(self.shaded, self.centre, STRETCH, self.stop, self.go_on)
        parts = choice, self.key, self._verdict, self.heading, self._bars, self.table
        self.setLayout(column(*parts, margin=10))
        self.setFocusProxy(self.centre)

    def show_verdict(self, *sentences: str) -> None:
        """They hold symbols, and no text of the user's."""
        self._verdict.setText(with_subscripts(" ".join(sentences)))

    def show_work(self, running: bool, unfinished: bool) -> None:
        self.stop.setVisible(running)
        self.go_on.setVisible(unfinished and not running)

    def show_tally(self, tally: StartTally | None, fixed: bool = False) -> None:
        self.tally = tally
        self._bars.show_tally(tally)
        if tally is None:
            self._grid.clear()
            return
        counts = np.array([tally.counts(method) for method in METHODS])
        ends, scrolled = tally.ends, self.table.verticalScrollBar().value()

        def cell(line: int, index: int) -> str:
            if not index:
                return figure(ends[line].objective)
            return whole(counts[index - 1, line]) if counts[index - 1, line] else "·"

        titles = tr("J_W + fixed") if fixed else "J_W", *method_titles()
        self._grid.fill(titles, len(ends), cell)
        self.table.verticalScrollBar().setValue(scrolled)
        for index, title in enumerate(titles):
            texts = title, *(cell(line, index) for line in (0, len(ends) // 2, len(ends) - 1))
            width = max(map(self.fontMetrics().horizontalAdvance, texts))
            self.table.setColumnWidth(index, width + (8 if index else 12))

    def mark(self, rank: int | None) -> None:
        """Select the end that is on screen, as if nobody had."""
        with QSignalBlocker(self.table.selectionModel()):
            if rank is None:
                self.table.clearSelection()
            else:
                self.table.selectRow(rank)
        self.table.viewport().update()
