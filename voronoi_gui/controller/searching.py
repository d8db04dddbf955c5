"""Find best and Prove: long work that shows each improvement as it comes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.session import Session
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.proof import Proof, Prover
from voronoi_gui.core.proof.certificate import check_certifiable
from voronoi_gui.core.stepping import Result
from voronoi_gui.model import solving
from voronoi_gui.model.edits.centre_edits import adopt_centres
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.verdicts import proof_verdict, search_verdict
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.dialogs.choices import choose_seconds
from voronoi_gui.views.dialogs.file_choosers import FileKind, file_to_save, with_ending
from voronoi_gui.views.main_window import MainWindow

SEARCH = "search"

_CERTIFICATE = FileKind(translatable("Certificate"), (".json",))


@dataclass(eq=False)
class _Attempt:
    """One press of a button. As the author of its edits, it makes them one undo entry."""

    label: str
    start: Snapshot
    round: int = 0
    prover: Prover | None = None
    proof: Proof | None = None  # as it stood when its last run ended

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
            prove_longer=self._prove_longer,
            save_certificate=self._save_certificate,
        )
        session.edited.connect(self._forget)  # before a search that waited for the edit starts
        for signal in (session.edited, session.adjusted, session.jobs.changed):
            signal.connect(self._enable)
        self._enable()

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
        self._panel.show_verdict(verdict, offer_more="search_longer")

    def _prove_within(self) -> None:
        if seconds := choose_seconds(self._window):
            self._session.when_ready(lambda snapshot: self._prove(snapshot, seconds))

    def _prove(self, snapshot: Snapshot, seconds: int | None = None) -> None:
        self._run_proof(_Attempt(tr("Prove"), snapshot), seconds)

    def _prove_longer(self) -> None:
        if self._attempt is not None:
            self._run_proof(self._attempt, math.inf)

    def _run_proof(self, attempt: _Attempt, seconds: float | None) -> None:
        seed, snapshot, earlier = self._session.document.settings.seed, attempt.start, attempt.proof

        def work(task: Task) -> Proof:
            attempt.prover = attempt.prover or solving.prover_for(snapshot, snapshot.state.k, seed)
            show = partial(task.post, self._show_proof)
            return attempt.prover.run(time_limit=seconds, progress=task, on_update=show)

        attempt.proof = None
        self._start(attempt, work, partial(self._show_proof, ended=True), tr("Proving"))
        if earlier is not None:
            self._show_proof(earlier)

    def _show_proof(self, proof: Proof, ended: bool = False) -> None:
        assert self._attempt is not None
        own = self._attempt.own
        if own is None or proof.improved:
            self._show(proof.result.centres)
        if ended:
            self._attempt.proof = proof
        offer = "prove_longer" if ended and not proof.proved else ""
        self._panel.show_verdict(proof_verdict(proof, own, ended), offer)

    def _save_certificate(self) -> None:
        attempt, session = self._attempt, self._session
        if attempt is None or attempt.proof is None:
            return
        try:
            check_certifiable(attempt.start.space.cloud, attempt.proof)
        except InputError as error:
            session.jobs.report(error)
            return
        source = session.document.path or Path(session.document.title)
        suggested = with_ending(source, "-certificate.json")
        if path := file_to_save(self._window, tr("Save Certificate"), suggested, [_CERTIFICATE]):
            work = partial(solving.save_certificate, path, attempt.start, attempt.proof)
            title = tr("Exporting {name}", name=path.name)
            session.jobs.start(f"export {path}", work, session.announced.emit, title)

    def _enable(self) -> None:
        """Only this knows whether there is a proof about what is on screen."""
        actions = self._window.commands
        proof = self._attempt.proof if self._attempt and not self._session.practising else None
        actions["save_certificate"].setEnabled(proof is not None)
        actions["prove_longer"].setEnabled(proof is not None and not proof.proved)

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
