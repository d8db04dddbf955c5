"""Four measures over a range of k, the suggestion, and whether the classes are real."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from voronoi_gui.core.analysis.choose_k import Score
from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.text.validity import in_noise
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.chart import Chart, Series
from voronoi_gui.views.drawing.marks import pen
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import STRETCH, button, column, label, row, spin

_Measure = Callable[[Score], float | None]
_CHARTS: tuple[dict[str, _Measure], ...] = (
    {"J_W": lambda score: score.inertia.within},
    {
        "J_M / J": lambda score: score.inertia.explained,
        translatable("random"): lambda score: in_noise(score.noise),
    },
    {"Calinski–Harabasz": lambda score: score.calinski_harabasz},
    {translatable("Silhouette"): lambda score: score.silhouette},
)


class SuggestingChart(Chart):
    """It rings the suggested k, beside the band that marks the current one."""

    suggestion: tuple[float, float] | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.suggestion is None:
            return
        view = Viewport(self._box(), max(self._area.width(), 1), max(self._area.height(), 1))
        x, y = view.to_pixels(np.array(self.suggestion)).tolist()
        with QPainter(self) as painter:
            painter.translate(self._area.topLeft())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(theme_of(self).accent, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x, min(y + 7, view.height), x, view.height))
            painter.setPen(pen(theme_of(self).accent, 2))
            painter.drawEllipse(QPointF(x, y), 6, 6)


class ChooseKView(QWidget):
    picked = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.lowest = spin(tr("Lowest k"), 1, MAX_CLASSES, 1)
        self.highest = spin(tr("Highest k"), 1, MAX_CLASSES, 10)
        self.adopt = button(tr("Use Suggestion"))
        self.summary = label(role="strong", name=tr("Suggested k"), wrap=True)
        self.reason = label(name=tr("Reason"), wrap=True)
        self.stability = label(name=tr("Stability"), wrap=True)
        self.samples = label(role="muted", name=tr("Samples"), wrap=True)
        self.charts = [
            SuggestingChart(tr(next(iter(measures))), tr("by k"), from_zero=False)
            for measures in _CHARTS
        ]
        grid = QGridLayout()
        for index, chart in enumerate(self.charts):
            grid.addWidget(chart, index // 2, index % 2)
            chart.setToolTip(
                tr("The ring is the suggestion and the band is the current k. Click to adopt a k.")
            )
            chart.picked.connect(self.picked)
        top = row(label("k"), self.lowest, label("–"), self.highest, STRETCH, self.adopt)
        layout = column(
            top, grid, self.summary, self.reason, self.stability, self.samples, margin=10
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_scores(self, scores: Sequence[Score], current: int, suggested: int | None) -> None:
        marker = current if any(score.k == current for score in scores) else None
        for chart, measures in zip(self.charts, _CHARTS, strict=True):
            series = [_series(title, measure, scores) for title, measure in measures.items()]
            own = zip(series[0].x, series[0].y, strict=True)
            chart.suggestion = next((point for point in own if point[0] == suggested), None)
            chart.plot(series, marker)


def _series(title: str, measure: _Measure, scores: Sequence[Score]) -> Series:
    values = {score.k: measure(score) for score in scores}
    known = {k: value for k, value in values.items() if value is not None and value < 1e308}
    return Series(tr(title), list(known), list(known.values()))
