"""Surveys a range of k, filling in as it goes."""

import time

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.core.analysis.choose_k import Score, suggest, survey
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.model.edits.centre_edits import adopt_centres
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.verdicts import sample_note
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.choose_k import ChooseKView

_SETTLING_SECONDS = 0.1  # so that a point being dragged does not start a survey at every move


class ChooseKPanel(Panel):
    view: ChooseKView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = ChooseKView()
        self.view.setFocusProxy(self.view.highest)
        self._scores: list[Score] = []
        self._survey = self.calculation(
            self._try_each, lambda _: self._show(""), tr("Trying each k"), self._fail
        )
        for box in (self.view.lowest, self.view.highest):
            box.valueChanged.connect(lambda: self.refresh(self.session.snapshot))
        self.view.picked.connect(self._adopt)
        self.view.adopt.clicked.connect(lambda: self._adopt(suggest(self._scores)))

    @property
    def _ks(self) -> range:
        low, high = sorted((self.view.lowest.value(), self.view.highest.value()))
        return range(low, high + 1)

    def refresh(self, snapshot: Snapshot) -> None:
        if self._survey.request(
            snapshot.space.cloud, self._ks, self.session.document.settings.seed
        ):
            self._scores = []
            self._show(tr("Searching…"))
        self.view.show_scores(self._scores, snapshot.state.k)

    def _try_each(self, task: Task, cloud: Cloud, ks: range, seed: int) -> None:
        time.sleep(_SETTLING_SECONDS)
        task.report()
        for score in survey(cloud, ks, seed, progress=task):
            task.post(self._add, score)

    def _add(self, score: Score) -> None:
        self._scores.append(score)
        self._show(tr("Searching…"))

    def _fail(self, error: Exception) -> None:
        self._show(str(error) if isinstance(error, InputError) else tr("Stopped."))
        if not isinstance(error, InputError):
            self.session.jobs.report(error)

    def _show(self, remark: str) -> None:
        scores, sentences = self._scores, [remark]
        if scores:
            k = suggest(scores)
            sentences.append(tr("Suggested: k = {k}.", k=k))
            if not remark and k == self._ks[-1]:
                sentences.append(tr("That is the top of the range, so try a wider one."))
        if sampled := next((score.sampled for score in scores if score.sampled), None):
            sentences.append(sample_note(sampled))
        self.view.summary.setText(" ".join(sentences).strip())
        self.view.adopt.setEnabled(bool(scores))
        self.view.show_scores(scores, self.session.snapshot.state.k)

    def _adopt(self, k: float) -> None:
        if self._scores and not self.session.busy:
            score = min(self._scores, key=lambda score: abs(score.k - k))
            self.session.edit(
                tr("Adopt k = {k}", k=score.k), lambda now: adopt_centres(now, score.centres)
            )
