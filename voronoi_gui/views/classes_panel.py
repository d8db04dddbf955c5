"""The lower half of the side panel: starting centres, the classes, and the run as a chart."""

from PySide6.QtWidgets import QWidget

from voronoi_gui.core.seeding import METHODS
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.chart import Chart, Series
from voronoi_gui.views.class_table import ClassTable
from voronoi_gui.views.widgets import STRETCH, action_button, column, combo, label, row, spin


class ClassesPanel(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.method = combo("Starting centres", METHODS)
        self.seed = spin("Seed", 0, 999_999)
        self.table = ClassTable()
        self.chart = Chart("Inertias by step", "step")
        start = row(self.method, label("seed"), self.seed, STRETCH, action_button(actions["place"]))
        layout = column(start, self.table.view, self.chart, margin=10)
        layout.setStretch(1, 3)
        layout.setStretch(2, 2)
        self.setLayout(layout)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self.table.show_snapshot(snapshot)
        stages = snapshot.run.stages if snapshot.partition else ()
        inertias = [stage.inertia for stage in stages if stage.inertia is not None]
        steps = range(len(inertias))
        within = Series("J_W", steps, [inertia.within for inertia in inertias])
        between = Series("J_M", steps, [inertia.between for inertia in inertias])
        self.chart.plot([within, between], snapshot.run.position if inertias else None)
