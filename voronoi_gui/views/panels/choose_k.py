"""Four measures over a range of k."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from voronoi_gui.core.analysis.choose_k import Score
from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.chart import Chart, Series
from voronoi_gui.views.widgets import STRETCH, button, column, label, row, spin

_MEASURES: dict[str, Callable[[Score], float | None]] = {
    "J_W": lambda score: score.inertia.within,
    "J_M / J": lambda score: score.inertia.explained,
    "Calinski–Harabasz": lambda score: score.calinski_harabasz,
    translatable("Silhouette"): lambda score: score.silhouette,
}


class ChooseKView(QWidget):
    picked = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.lowest = spin(tr("Lowest k"), 1, MAX_CLASSES, 2)
        self.highest = spin(tr("Highest k"), 1, MAX_CLASSES, 10)
        self.adopt = button(tr("Use Suggestion"))
        self.summary = label(name=tr("Suggested k"), wrap=True)
        self.charts = {title: Chart(tr(title), "k", from_zero=False) for title in _MEASURES}
        grid = QGridLayout()
        for index, chart in enumerate(self.charts.values()):
            grid.addWidget(chart, index // 2, index % 2)
            chart.setToolTip(tr("Click to adopt the partition for that k"))
            chart.picked.connect(self.picked)
        top = row(label("k"), self.lowest, label("–"), self.highest, STRETCH, self.adopt)
        layout = column(top, grid, self.summary, margin=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_scores(self, scores: Sequence[Score], current: int) -> None:
        marker = current if any(score.k == current for score in scores) else None
        for title, measure in _MEASURES.items():
            values = {score.k: measure(score) for score in scores}
            known = {k: value for k, value in values.items() if value is not None and value < 1e308}
            self.charts[title].plot([Series(tr(title), list(known), list(known.values()))], marker)
