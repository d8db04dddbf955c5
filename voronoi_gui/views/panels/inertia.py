"""J = J_W + J_M, live, with k and the search for the best partition."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from voronoi_gui.core.analysis.comparison import same_inertia
from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.text.numbers import figure, percent
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.chart import series_colour
from voronoi_gui.views.theme import faded, theme_of
from voronoi_gui.views.widgets import (
    STRETCH,
    LiveLabel,
    action_button,
    column,
    formula_label,
    label,
    row,
    set_quietly,
    spin,
)

_NOTHING = "–"
_WIDEST = "8.88888e+88"
_OFF_CENTRE_TIP = translatable(
    "The mean squared distance to the centres exceeds the inertia within classes by this much, "
    "because the centres are off their centroids."
)


class InertiaPanel(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.total = _figure("j_total", tr("Total inertia"))
        self.within = _figure("j_within", tr("Inertia within classes"))
        self.between = _figure("j_between", tr("Inertia between classes"))
        self.within_change = LiveLabel(
            tr("Change within classes"), "muted", "▼ 8.88e+88", right=True
        )
        self.between_change = LiveLabel(
            tr("Change between classes"), "muted", "▼ 8.88e+88", right=True
        )
        self.explained = LiveLabel(tr("Share between classes"), "strong", "100.0 %", right=True)
        self.off_centre = LiveLabel(tr("Off-centre term"), "muted", _WIDEST, right=True)
        self.off_centre.setToolTip(tr(_OFF_CENTRE_TIP))
        self.units = LiveLabel(tr("Units"), "muted", tr("standardised"), right=True)
        self.k = spin(tr("Number of classes"), 0, MAX_CLASSES)
        self.verdict = label(name=tr("Verdict"), wrap=True)
        self.verdict.hide()
        self._longer = action_button(actions["search_longer"])
        self._longer.hide()
        self._bar = _TheoremBar()
        buttons = self._longer, action_button(actions["find_best"]), action_button(actions["prove"])
        choices = row(label("k"), self.k, STRETCH, *buttons)
        self.setLayout(column(self._figures(), choices, self.verdict, margin=10))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        inertia = snapshot.inertia
        voronoi = snapshot if isinstance(snapshot, VoronoiSnapshot) else None
        explained = inertia.explained if inertia else None
        self.total.setText(_NOTHING if snapshot.total is None else figure(snapshot.total))
        self.within.setText(figure(inertia.within) if inertia else _NOTHING)
        self.between.setText(figure(inertia.between) if inertia else _NOTHING)
        self.explained.setText(_NOTHING if explained is None else percent(explained))
        self.off_centre.setText(figure(voronoi.off_centre) if voronoi else _NOTHING)
        self.units.setText(tr("standardised") if snapshot.state.standardized else "")
        before = snapshot.run.previous.inertia if voronoi and snapshot.run.previous else None
        self.within_change.setText(
            _change(before.within, inertia.within) if before and inertia else ""
        )
        self.between_change.setText(
            _change(before.between, inertia.between) if before and inertia else ""
        )
        self._bar.show_inertia(inertia, before)
        set_quietly(self.k, snapshot.state.k)

    def show_verdict(self, text: str, offer_more: bool = False) -> None:
        self.verdict.setText(text)
        self.verdict.setVisible(bool(text))
        self._longer.setVisible(offer_more)

    def _figures(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        for line, symbol, words, value, aside in (
            (0, "J", tr("total"), self.total, self.units),
            (2, "J_W", tr("within"), self.within, self.within_change),
            (3, "J_M", tr("between"), self.between, self.between_change),
        ):
            grid.addWidget(formula_label(symbol, "between" if line == 3 else "figure"), line, 0)
            grid.addWidget(label(words, "muted"), line, 1)
            grid.addWidget(value, line, 2)
            grid.addWidget(aside, line, 3)
        grid.addWidget(self._bar, 1, 0, 1, 4)
        grid.addWidget(formula_label("J_M / J"), 4, 0, 1, 2)
        grid.addWidget(self.explained, 4, 2)
        off_centre = formula_label(tr("off-centre  Σ p_j ‖c_j − g_j‖²"), "muted")
        off_centre.setToolTip(tr(_OFF_CENTRE_TIP))
        grid.addLayout(row(off_centre, STRETCH, self.off_centre), 5, 0, 1, 3)
        return grid


class _TheoremBar(QWidget):
    """J split into J_W and J_M. A paler stretch is what the last step moved across."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Theorem 1 as a bar"))
        self.setToolTip(
            tr("Theorem 1: the inertias within and between classes add up to the total")
        )
        self._shares: tuple[float, float] | None = None

    def show_inertia(self, now: Inertia | None, before: Inertia | None) -> None:
        self._shares = None
        if now is not None and now.explained is not None:
            self._shares = 1 - now.explained, 1 - ((before or now).explained or 0)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, whole = theme_of(self), QRectF(self.rect())
        rounded = QPainterPath()
        rounded.addRoundedRect(whole, 4, 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(
                rounded, series_colour(theme, 1) if self._shares else QColor(theme.line)
            )
            if self._shares is None:
                return
            now, before = (share * whole.width() for share in self._shares)
            for end, colour in ((before, faded(theme.window, 0.5)), (now, series_colour(theme, 0))):
                painter.setClipRect(QRectF(0, 0, end, whole.height()))
                painter.fillPath(rounded, colour)


def _figure(object_name: str, name: str) -> LiveLabel:
    result = LiveLabel(name, "figure", _WIDEST, right=True)
    result.setObjectName(object_name)
    return result


def _change(before: float, now: float) -> str:
    if same_inertia(before, now):
        return tr("no change")
    return f"{'▼' if now < before else '▲'} {abs(now - before):.3g}"
