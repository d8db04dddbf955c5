"""Surveys a range of k, filling in as it goes."""

import time

from voronoi_gui.controller.docks.manager import Desk, Panel
from voronoi_gui.controller.jobs import Task
from voronoi_gui.core.analysis.choose_k import Score, suggest, survey
from voronoi_gui.core.checks import InputError
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.views.docks.choose_k import ChooseKView

_SLOT = "choose k"
_SETTLING_SECONDS = 0.1  # so that a point being dragged does not start a survey at every move


class ChooseKPanel(Panel):
    view: ChooseKView

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = ChooseKView()
        self.view.setFocusProxy(self.view.highest)
        self._scores: list[Score] = []
        self._surveyed_for: object = None
        for box in (self.view.lowest, self.view.highest):
            box.valueChanged.connect(lambda: self.refresh(self.session.snapshot))
        self.view.picked.connect(self._adopt)
        self.view.adopt.clicked.connect(lambda: self._adopt(suggest(self._scores)))

    @property
    def _ks(self) -> range:
        low, high = sorted((self.view.lowest.value(), self.view.highest.value()))
        return range(low, high + 1)

    def refresh(self, snapshot: Snapshot) -> None:
        key = snapshot.state.sheet.table, snapshot.state.basis, self._ks
        if key != self._surveyed_for:
            self._surveyed_for, self._scores = key, []
            self._survey(snapshot)
            self._show("Searching…")
        self.view.show_scores(self._scores, snapshot.state.k)

    def conceal(self) -> None:
        if self.session.jobs.running(_SLOT):
            self._surveyed_for = None
            self.session.jobs.drop(_SLOT)

    def _survey(self, snapshot: Snapshot) -> None:
        cloud, ks = snapshot.space.cloud, self._ks
        seed = self.window.classes_panel.seed.value()

        def work(task: Task) -> None:
            time.sleep(_SETTLING_SECONDS)
            task.report()
            for score in survey(cloud, ks, seed, progress=task):
                task.post(self._add, score)

        self.session.jobs.start(_SLOT, work, lambda _: self._show(""), "Trying each k", self._fail)

    def _add(self, score: Score) -> None:
        self._scores.append(score)
        self._show("Searching…")

    def _fail(self, error: Exception) -> None:
        self._show(str(error) if isinstance(error, InputError) else "Stopped.")
        if not isinstance(error, InputError):
            self.session.jobs.report(error)

    def _show(self, remark: str) -> None:
        scores, sentences = self._scores, [remark]
        if scores:
            k = suggest(scores)
            sentences.append(f"Suggested: k = {k}.")
            if not remark and k == self._ks[-1]:
                sentences.append("That is the top of the range, so try a wider one.")
        if sampled := next((score.sampled for score in scores if score.sampled), None):
            sentences.append(f"The silhouette uses a sample of {sampled:,} points.")
        self.view.summary.setText(" ".join(sentences).strip())
        self.view.adopt.setEnabled(bool(scores))
        self.view.show_scores(scores, self.session.snapshot.state.k)

    def _adopt(self, k: float) -> None:
        state = self.session.document.state
        if self._scores and self._surveyed_for == (state.sheet.table, state.basis, self._ks):
            score = min(self._scores, key=lambda score: abs(score.k - k))
            self.session.apply(
                f"Adopt k = {score.k}", lambda state: state.with_centres(score.centres)
            )
