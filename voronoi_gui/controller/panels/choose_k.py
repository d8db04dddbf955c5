"""Surveys a range of k, filling in as it goes, and tests the classes on screen."""

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.controller.panels.stability import StabilityTest, settle
from voronoi_gui.core.analysis.choose_k import Choice, Score, survey
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.model.describing.description import centres_for
from voronoi_gui.model.edits.centre_edits import adopt_centres, set_k
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.model.solving import search
from voronoi_gui.model.state import State
from voronoi_gui.text import validity
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.choose_k import ChooseKView


class ChooseKPanel(Panel):
    view: ChooseKView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = ChooseKView()
        self.view.setFocusProxy(self.view.highest)
        self._scores: list[Score] = []
        self._remark = ""  # while the survey is unfinished
        self._survey = self.calculation(
            self._try_each, lambda _: self._note(""), tr("Trying each k"), self._fail
        )
        self._stability = StabilityTest(self, self._show)
        for box in (self.view.lowest, self.view.highest):
            box.valueChanged.connect(lambda: self.refresh(self.session.snapshot))
        self.view.picked.connect(self._pick)
        self.view.adopt.clicked.connect(lambda: self._adopt(Choice.of(self._scores).suggested))

    @property
    def _ks(self) -> range:
        low, high = sorted((self.view.lowest.value(), self.view.highest.value()))
        return range(low, high + 1)

    def refresh(self, snapshot: Snapshot) -> None:
        self._stability.request(snapshot)
        seed = self.session.document.settings.seed
        if self._survey.request(snapshot.space.cloud, self._ks, seed):
            self._scores, self._remark = [], tr("Searching…")
        self._show()

    def _try_each(self, task: Task, cloud: Cloud, ks: range, seed: int) -> None:
        settle(task)
        for score in survey(cloud, ks, seed, progress=task):
            task.post(self._add, score)

    def _add(self, score: Score) -> None:
        self._scores.append(score)
        self._show()

    def _note(self, remark: str) -> None:
        self._remark = remark
        self._show()

    def _fail(self, error: Exception) -> None:
        self._note(str(error) if isinstance(error, InputError) else tr("Stopped."))
        if not isinstance(error, InputError):
            self.session.jobs.report(error)

    def _show(self) -> None:
        view, snapshot, found = self.view, self.session.snapshot, self._stability.found
        choice = Choice.of(self._scores) if self._scores else None
        headline, *reasons = validity.choice_sentences(choice) if choice else [""]
        samples = validity.samples_used(choice.scores) if choice else []
        if choice and self._remark:
            headline, reasons = tr("The best so far: k = {k}.", k=choice.suggested), []
        view.summary.setText(f"{self._remark} {headline}".strip())
        view.reason.setText(" ".join(reasons))
        verdict = ""
        if found is not None and len(found.jaccard) == snapshot.state.k:
            verdict = validity.stability_verdict(found, snapshot.class_names)
            samples += validity.stability_sample(found)
            view.stability.setToolTip(validity.stability_method(found)[0])
        view.stability.setText(verdict and tr("On screen now: {verdict}", verdict=verdict))
        if snapshot.state.fixed:
            samples.append(
                tr("These figures leave every centre free. Adopting a k keeps the fixed ones.")
            )
        view.samples.setText(" ".join(samples))
        view.samples.setVisible(bool(samples))
        view.adopt.setEnabled(choice is not None)
        view.show_scores(self._scores, snapshot.state.k, choice.suggested if choice else None)

    def _pick(self, k: float) -> None:
        if self._scores:
            self._adopt(min((score.k for score in self._scores), key=lambda own: abs(own - k)))

    def _adopt(self, k: int) -> None:
        scores, settings = self._scores, self.session.document.settings

        def adopt(now: Snapshot, task: Task) -> State:
            if not now.state.fixed:
                return adopt_centres(now, centres_for(k, scores, now.space.cloud))
            resized = evaluate(set_k(now, k, settings, task), now.space, drawn=False)
            return adopt_centres(resized, search(resized, k, settings.seed, task).centres)

        if not self.session.busy:
            self.session.compute(tr("Adopt k = {k}", k=k), adopt)
