"""The reference partition, the rule learnt from it, and their table."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from voronoi_gui.core.analysis.discrimination import RULES
from voronoi_gui.core.arrays import Ints
from voronoi_gui.model.identities import Identities
from voronoi_gui.text.discrimination import rule_title
from voronoi_gui.text.numbers import whole
from voronoi_gui.translation import tr
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.table_model import FunctionTable
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import (
    STRETCH,
    button,
    column,
    combo,
    form,
    label,
    plain_table,
    row,
    tick_box,
)

_LONGEST_NAME = 10  # in heights of a line; a tooltip has the rest


class DiscriminationView(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.reference = combo(tr("Reference classes"), characters=12)
        self.rule = combo(
            tr("Rule"), [tr("None: show the clustering"), *map(rule_title, RULES)], 12
        )
        self.summary = label(name=tr("Errors"), wrap=True)
        self.caption = label(role="muted", name=tr("About the table"), wrap=True)
        self.table = plain_table(tr("Confusion matrix"))
        self.grid = FunctionTable(self)
        self.table.setModel(self.grid)
        self._row_names, self._column_texts = [""], [""]
        self.classify_file = button(
            tr("Classify a File…"), tr("Give each row of another file a class")
        )
        self.save_new = button(
            tr("Save New Points…"), tr("The points that you clicked, with their classes")
        )
        self.clear_new = button(tr("Clear"), tr("Take the new points away"))
        choices = form((tr("Reference"), self.reference), (tr("Rule"), self.rule))
        symbols = tick_box(actions["reference_symbols"])
        buttons = column(
            row(self.classify_file, STRETCH), row(self.save_new, self.clear_new, STRETCH)
        )
        self.setLayout(
            column(choices, symbols, self.summary, self.caption, self.table, buttons, margin=10)
        )

    def show_table(self, caption: str, counts: Ints, down: Identities, across: Identities) -> None:
        self.caption.setText(caption)
        colours = [theme_of(self).colour(index) for index in across.colours]
        self.grid.fill(
            across.names, len(down), lambda i, j: whole(counts[i, j]), down.names, colours
        )
        self._row_names = [*down.names]
        self._column_texts = [*across.names, whole(int(counts.max()))]
        self._fit()

    def clear_table(self) -> None:
        self.caption.clear()
        self.grid.clear()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        metrics, line = self.fontMetrics(), self.fontMetrics().height()
        names, columns = (
            min(max(map(metrics.horizontalAdvance, texts)), _LONGEST_NAME * line)
            for texts in (self._row_names, self._column_texts)
        )
        self.table.verticalHeader().setDefaultSectionSize(line + 8)
        self.table.verticalHeader().setFixedWidth(names + line)
        self.table.horizontalHeader().setDefaultSectionSize(columns + 2 * line)
