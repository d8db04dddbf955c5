"""J, J_W and J_M in one line, for the back row."""

from PySide6.QtWidgets import QWidget

from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.text.numbers import figure
from voronoi_gui.translation import tr
from voronoi_gui.views.widgets import LiveLabel, formula_label, row


class InertiaStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("strip")
        layout = row()
        layout.setContentsMargins(16, 0, 8, 0)
        self._figures: list[LiveLabel] = []
        for symbol, role, name in (
            ("J =", "figure", tr("Total inertia")),
            ("J_W =", "figure", tr("Inertia within classes")),
            ("J_M =", "between", tr("Inertia between classes")),
        ):
            self._figures.append(LiveLabel(name, role))
            layout.addWidget(formula_label(symbol, role))
            layout.addWidget(self._figures[-1], 1)
        self.setLayout(layout)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        inertia = snapshot.inertia
        parts = (inertia.within, inertia.between) if inertia else (None, None)
        for label, value in zip(self._figures, (snapshot.total, *parts), strict=True):
            label.setText("–" if value is None else figure(value))
