"""Find best and Prove: long work that shows each improvement as it comes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.session import Session
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.proof import Proof
from voronoi_gui.core.stepping import Result
from voronoi_gui.model import solving
from voronoi_gui.model.edits.centre_edits import adopt_centres
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.verdicts import proof_verdict, search_verdict
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.choices import choose_seconds
from voronoi_gui.views.main_window import MainWindow

SEARCH = "search"


@dataclass(eq=False)
class _Attempt:
    """One press of a button. As the author of its edits, it makes them one undo entry."""

    label: str
    start: Snapshot
    round: int = 0

    @property
    def own(self) -> float | None:
        return solving.own_inertia(self.start)


class Searching(QObject):
    def __init__(self, window: MainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._session, self._panel = window, session, window.inertia_panel
        self._attempt: _Attempt | None = None
        window.commands.bind(
            find_best=lambda: session.when_ready(self._find),
            search_longer=lambda: session.when_ready(self._find_longer),
            prove=lambda: session.when_ready(self._prove),
            prove_within=self._prove_within,
        )
        session.edited.connect(self._forget)  # before a search that waited for the edit starts

    def _find(self, snapshot: Snapshot) -> None:
        self._search(snapshot, _Attempt(tr("Find Best"), snapshot))

    def _find_longer(self, snapshot: Snapshot) -> None:
        earlier = self._attempt.round if self._attempt else 0
        self._search(snapshot, _Attempt(tr("Search Longer"), snapshot, earlier + 1))

    def _search(self, snapshot: Snapshot, attempt: _Attempt) -> None:
        seed, effort = self._session.document.settings.seed + attempt.round, 2.0**attempt.round

        def work(task: Task) -> Result:
            show = partial(task.post, self._show)
            return solving.search(snapshot, snapshot.state.k, seed, task, effort, show)

        self._start(attempt, work, self._finish_search, tr("Searching"))

    def _finish_search(self, found: Result) -> None:
        assert self._attempt is not None
        self._show(found.centres)
        verdict = search_verdict(self._attempt.own, found.objective, self._attempt.round > 0)
        self._panel.show_verdict(verdict, offer_more=True)

    def _prove_within(self) -> None:
        if seconds := choose_seconds(self._window):
            self._session.when_ready(lambda snapshot: self._prove(snapshot, seconds))

    def _prove(self, snapshot: Snapshot, seconds: int | None = None) -> None:
        seed = self._session.document.settings.seed

        def work(task: Task) -> Proof:
            show = partial(task.post, self._show_proof)
            return solving.prove_best(snapshot, snapshot.state.k, seed, task, seconds, show)

        attempt = _Attempt(tr("Prove"), snapshot)
        self._start(attempt, work, partial(self._show_proof, ended=True), tr("Proving"))

    def _show_proof(self, proof: Proof, ended: bool = False) -> None:
        assert self._attempt is not None
        own = self._attempt.own
        if own is None or proof.improved:
            self._show(proof.result.centres)
        self._panel.show_verdict(proof_verdict(proof, own, ended))

    def _start(
        self,
        attempt: _Attempt,
        work: Callable[[Task], object],
        done: Callable[..., None],
        title: str,
    ) -> None:
        self._attempt = attempt
        self._panel.show_verdict(tr("{work}… Esc stops, and keeps the best so far.", work=title))
        self._session.jobs.start(SEARCH, work, done, title, self._fail)

    def _fail(self, error: Exception) -> None:
        self._panel.show_verdict("")
        self._session.jobs.report(error)

    def _show(self, centres: Floats) -> None:
        """The same centres under other numbers are no news."""
        attempt, state = self._attempt, self._session.document.state
        known = state.given is None and sorted(state.run.centres.tolist()) == sorted(
            centres.tolist()
        )
        if attempt is not None and not known:
            self._session.apply(
                attempt.label, lambda _: adopt_centres(attempt.start, centres), attempt
            )

    def _forget(self, author: object) -> None:
        """The search, and its verdict, were about a document that has now changed."""
        if self._attempt is not None and author is not self._attempt:
            self._attempt = None
            self._session.jobs.drop(SEARCH)
            self._panel.show_verdict("")
