"""J = J_W + J_M, live, with k and the search for the best partition."""

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from voronoi_gui.core.analysis.comparison import same_inertia
from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.reports.working import figures_on_paper
from voronoi_gui.text.numbers import figure, percent
from voronoi_gui.text.working import (
    before_decimal,
    briefly_with_decimal,
    sum_of_squares_symbol,
    with_subscripts,
)
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.panels.inertia_parts import (
    FigureLabel,
    FigureLine,
    FractionLabel,
    TheoremBar,
)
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

_OFFERS = ("search_longer", "prove_longer")
_NOTHING = "–"
_OFF_CENTRE_TIP = translatable(
    "The mean squared distance to the centres exceeds the inertia within classes by this much, "
    "because the centres are off their centroids."
)
_SQUARES_TIP = translatable(
    "The sum of the squared distances to the centroids, which textbooks call SSE or WCSS."
)
_TO_CENTRES_TIP = translatable(
    "The mean squared distance to the centres. With fixed centres, this is what steps lower."
)


class InertiaPanel(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.total = _figure("j_total", tr("Total inertia"))
        self.within = _figure("j_within", tr("Inertia within classes"))
        self.between = _figure("j_between", tr("Inertia between classes"))
        change = max("▼ 8.88e+88", tr("no change"), key=self.fontMetrics().horizontalAdvance)
        self.within_change = LiveLabel(tr("Change within classes"), "muted", change, right=True)
        self.between_change = LiveLabel(tr("Change between classes"), "muted", change, right=True)
        self.explained = FigureLabel(tr("Share between classes"), "strong")
        self.off_centre = FigureLabel(tr("Off-centre term"), "muted")
        self.units = LiveLabel(tr("Units"), "muted", tr("standardised"), right=True)
        self.sum_of_squares = FigureLabel(tr("Sum of squares"), "muted")
        self.to_centres = FigureLabel(tr("Mean squared distance to the centres"), "strong")
        self._fractions = (
            FractionLabel(tr("total"), tr("Total inertia as a fraction")),
            FractionLabel(tr("within"), tr("Inertia within classes as a fraction")),
            FractionLabel(tr("between"), tr("Inertia between classes as a fraction")),
        )
        self._squares_title = formula_label("", "muted")
        self._squares_line = FigureLine(
            self._squares_title,
            self.sum_of_squares,
            tr(_SQUARES_TIP),
            self.units,
            self.within_change,
        )
        self._to_centres_line = FigureLine(
            formula_label(tr("J_W + off-centre")),
            self.to_centres,
            tr(_TO_CENTRES_TIP),
            self.units,
            self.within_change,
        )
        self._squares_line.hide()
        self._to_centres_line.hide()
        self.k = spin(tr("Number of classes"), 0, MAX_CLASSES)
        self.verdict = label(name=tr("Verdict"), wrap=True)
        self._offers = {name: action_button(actions[name]) for name in _OFFERS}
        self.show_verdict("")
        self._bar = TheoremBar()
        buttons = action_button(actions["find_best"]), action_button(actions["prove"])
        choices = row(label("k"), self.k, STRETCH, *buttons)
        outcome = row(self.verdict, *self._offers.values())
        outcome.setStretch(0, 1)
        self.setLayout(column(self._figures(), choices, outcome, margin=10))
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
        state = snapshot.state
        self.units.setText(tr("standardised") if state.standardized else state.units.caption)
        previous = snapshot.run.previous if voronoi and not snapshot.run.halfway else None
        before = previous.inertia if previous else None
        self.within_change.setText(
            _change(before.within, inertia.within) if before and inertia else ""
        )
        self.between_change.setText(
            _change(before.between, inertia.between) if before and inertia else ""
        )
        self._show_fractions(snapshot)
        self._show_distance_to_centres(voronoi)
        self._bar.show_inertia(inertia, before)
        set_quietly(self.k, state.k)

    def show_verdict(self, text: str, offer_more: str = "") -> None:
        """`offer_more` names the action whose button goes with it."""
        self.verdict.setText(text)
        self.verdict.setVisible(bool(text))
        for name, button in self._offers.items():
            button.setVisible(name == offer_more)

    def _show_fractions(self, snapshot: Snapshot) -> None:
        exact = figures_on_paper(snapshot)
        values = (exact.total, exact.within, exact.between) if exact else (0.0, 0.0, 0.0)
        for fraction, value in zip(self._fractions, values, strict=True):
            fraction.setText(before_decimal(value))
        self._squares_line.setVisible(exact is not None)
        if exact is not None:
            symbol = sum_of_squares_symbol(snapshot.space.cloud)
            title = tr("sum of squares  {formula}", formula=symbol)
            self._squares_title.setText(with_subscripts(title))
            self.sum_of_squares.setText(briefly_with_decimal(exact.sum_of_squares))

    def _show_distance_to_centres(self, snapshot: VoronoiSnapshot | None) -> None:
        fixed = snapshot.partition.fixed if snapshot else None
        self._to_centres_line.setVisible(fixed is not None and bool(fixed.any()))
        if snapshot and fixed is not None:
            self.to_centres.setText(figure(snapshot.partition.inertia.within + snapshot.off_centre))

    def _figures(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        for line, symbol, fraction, value, aside in (
            (0, "J", self._fractions[0], self.total, self.units),
            (2, "J_W", self._fractions[1], self.within, self.within_change),
            (3, "J_M", self._fractions[2], self.between, self.between_change),
        ):
            grid.addWidget(formula_label(symbol, "between" if line == 3 else "figure"), line, 0)
            grid.addWidget(fraction, line, 1)
            grid.addWidget(value, line, 2)
            grid.addWidget(aside, line, 3)
        grid.addWidget(self._bar, 1, 0, 1, 4)
        grid.addWidget(formula_label("J_M / J"), 4, 0, 1, 2)
        grid.addWidget(self.explained, 4, 2)
        off_centre = formula_label(tr("off-centre  Σ p_j ‖c_j − g_j‖²"), "muted")
        notes = (
            FigureLine(
                off_centre, self.off_centre, tr(_OFF_CENTRE_TIP), self.units, self.within_change
            ),
            self._to_centres_line,
        )
        for line, note in enumerate((*notes, self._squares_line), 5):
            grid.addWidget(note, line, 0, 1, 4)
        return grid


def _figure(object_name: str, name: str) -> LiveLabel:
    result = FigureLabel(name, "figure")
    result.setObjectName(object_name)
    return result


def _change(before: float, now: float) -> str:
    if same_inertia(before, now):
        return tr("no change")
    change = float(f"{abs(now - before):.3g}")  # so that 1620 is not written as 1.62e+03
    return f"{'▼' if now < before else '▲'} {figure(change)}"
