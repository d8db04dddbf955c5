"""The lower half of the side panel: starting centres, the classes, and the run as a chart."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from voronoi_gui.model.document import RANDOM_CLASSES, SEEDINGS, Settings
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.translation import tr
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.chart import Chart, Series
from voronoi_gui.views.panels.classes.table import ClassTable
from voronoi_gui.views.widgets import (
    STRETCH,
    action_button,
    column,
    combo,
    label,
    row,
    set_quietly,
    spin,
)

_ROOM_FOR_CHART = 290


class ClassesPanel(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        titles = {
            "random": tr("random points"),
            "farthest": tr("farthest-first"),
            RANDOM_CLASSES: tr("random classes"),
        }
        self.seeding = combo(tr("Starting centres"), [titles.get(each, each) for each in SEEDINGS])
        self.seed = spin(tr("Seed"), 0, 999_999)
        self.table = ClassTable()
        self.chart = Chart(tr("Inertias by step"), tr("by step"))
        start = row(
            self.seeding, label(tr("seed")), self.seed, STRETCH, action_button(actions["place"])
        )
        layout = column(start, self.table.view, self.chart, margin=10)
        layout.setStretch(1, 3)
        layout.setStretch(2, 2)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.chart.setVisible(self.height() >= _ROOM_FOR_CHART)

    def minimumSizeHint(self) -> QSize:
        """Without the chart, which gives way."""
        return QSize(280, 120)

    def show_settings(self, settings: Settings) -> None:
        self.seeding.setCurrentIndex(SEEDINGS.index(settings.seeding))
        set_quietly(self.seed, settings.seed)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self.table.show_snapshot(snapshot)
        run = snapshot.run
        stages = snapshot.stages[: run.position if run.halfway else None]
        inertias = [stage.inertia for stage in stages if stage.inertia is not None]
        steps = range(len(inertias))
        within = Series("J_W", steps, [inertia.within for inertia in inertias])
        between = Series("J_M", steps, [inertia.between for inertia in inertias])
        self.chart.plot([within, between], run.position - run.halfway if inertias else None)
