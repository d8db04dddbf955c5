"""The reference partition, the rule learnt from it, and their table."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QWidget

from voronoi_gui.core.analysis.discrimination import RULES
from voronoi_gui.core.arrays import Ints
from voronoi_gui.text.discrimination import rule_title
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.docks.grid import Grid
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import (
    STRETCH,
    button,
    column,
    combo,
    label,
    plain_table,
    row,
    tick_box,
)


class DiscriminationView(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.reference = combo("Reference classes", characters=12)
        self.rule = combo("Rule", ["None: show the clustering", *map(rule_title, RULES)])
        self.summary = label(name="Errors", wrap=True)
        self.caption = label(role="muted", name="About the table")
        self.table = plain_table("Confusion matrix")
        self.grid = Grid(self)
        self.table.setModel(self.grid)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.horizontalHeader().setDefaultSectionSize(6 * self.fontMetrics().height() + 6)
        self.classify_file = button("Classify a File…", "Give each row of another file a class")
        self.save_new = button(
            "Save New Points…", "The points that you clicked, with their classes"
        )
        self.clear_new = button("Clear", "Take the new points away")
        form = QFormLayout()
        form.addRow("Reference", self.reference)
        form.addRow("Rule", self.rule)
        symbols = tick_box(actions["reference_symbols"])
        buttons = row(self.classify_file, self.save_new, self.clear_new, STRETCH)
        self.setLayout(
            column(form, symbols, self.summary, self.caption, self.table, buttons, margin=10)
        )

    def show_table(
        self, caption: str, counts: Ints, down: Sequence[str], across: Sequence[str]
    ) -> None:
        self.caption.setText(caption)
        colours = [theme_of(self).colour(label) for label in range(len(across))]
        self.grid.fill(across, len(down), lambda i, j: f"{counts[i, j]:,}", down, colours)

    def clear_table(self) -> None:
        self.caption.clear()
        self.grid.clear()
