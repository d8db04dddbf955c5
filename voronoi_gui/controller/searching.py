"""Find best and Prove: long work that shows each improvement as it comes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.session import Session
from voronoi_gui.core.analysis.comparison import same_inertia
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.proof import Proof, prove
from voronoi_gui.core.search import find_best
from voronoi_gui.core.stepping import Result
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.text.numbers import figure, small_percent
from voronoi_gui.views.dialogs.choices import choose_seconds
from voronoi_gui.views.main_window import MainWindow

SEARCH = "search"


@dataclass(eq=False)
class _Attempt:
    """One press of a button. As the author of its edits, it makes them one undo entry."""

    label: str
    own: float | None  # J_W of the user's partition
    round: int = 0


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
        self._search(snapshot, _Attempt("Find Best", _own_inertia(snapshot)))

    def _find_longer(self, snapshot: Snapshot) -> None:
        earlier = self._attempt.round if self._attempt else 0
        self._search(snapshot, _Attempt("Search Longer", _own_inertia(snapshot), earlier + 1))

    def _search(self, snapshot: Snapshot, attempt: _Attempt) -> None:
        seed = self._window.classes_panel.seed.value() + attempt.round

        def work(task: Task) -> Result:
            return find_best(
                snapshot.space.cloud,
                snapshot.state.k,
                seed,
                effort=2.0**attempt.round,
                start=_own_centres(snapshot),
                progress=task,
                on_improvement=lambda centres: task.post(self._show, centres),
            )

        self._start(attempt, work, self._finish_search, "Searching")

    def _finish_search(self, found: Result) -> None:
        assert self._attempt is not None
        self._show(found.centres)
        own, best = self._attempt.own, found.inertia.within
        if own is None or best > own or same_inertia(own, best):
            verdict = "The search found nothing better." if own is not None else "The best found."
        else:
            before = "before" if self._attempt.round else "yours"
            gain = small_percent(1 - best / own)
            verdict = f"Found a partition {gain} better than {before} ({figure(own)})."
        self._panel.show_verdict(verdict, offer_more=True)

    def _prove_within(self) -> None:
        if seconds := choose_seconds(self._window):
            self._session.when_ready(lambda snapshot: self._prove(snapshot, seconds))

    def _prove(self, snapshot: Snapshot, seconds: int | None = None) -> None:
        attempt = _Attempt("Prove", _own_inertia(snapshot))
        seed = self._window.classes_panel.seed.value()

        def work(task: Task) -> Proof:
            cloud = snapshot.space.cloud
            start = None if attempt.own is None else snapshot.as_assignment().labels_of(cloud.rows)
            return prove(
                cloud,
                snapshot.state.k,
                start,
                time_limit=seconds,
                seed=seed,
                progress=task,
                on_update=lambda proof: task.post(self._show_proof, proof),
            )

        self._start(attempt, work, lambda proof: self._show_proof(proof, ended=True), "Proving")

    def _show_proof(self, proof: Proof, ended: bool = False) -> None:
        assert self._attempt is not None
        own, best = self._attempt.own, proof.result.inertia.within
        sentences = []
        if own is None or proof.improved:
            self._show(proof.result.centres)
        if own is not None and proof.improved:
            gain = small_percent(1 - best / own)
            sentences.append(f"A better one exists, and is shown: {gain} better than yours.")
        if proof.proved:
            sentences.append(
                f"Best possible: proved, to a relative tolerance of {proof.tolerance:g}."
            )
        else:
            bound = f"no partition goes below {figure(proof.lower_bound)}"
            so_far = "Within" if ended else "Proving… So far within"
            sentences.append(f"{so_far} {small_percent(proof.gap)} of the best possible: {bound}.")
        self._panel.show_verdict(" ".join(sentences))

    def _start(
        self,
        attempt: _Attempt,
        work: Callable[[Task], object],
        done: Callable[..., None],
        title: str,
    ) -> None:
        self._attempt = attempt
        self._panel.show_verdict(f"{title}… Esc stops, and keeps the best so far.")
        self._session.jobs.start(SEARCH, work, done, title, self._fail)

    def _fail(self, error: Exception) -> None:
        self._panel.show_verdict("")
        self._session.jobs.report(error)

    def _show(self, centres: Floats) -> None:
        """The same centres under other numbers are no news, and would only shuffle the colours."""
        attempt, state = self._attempt, self._session.document.state
        known = state.given is None and sorted(state.run.centres.tolist()) == sorted(
            centres.tolist()
        )
        if attempt is not None and not known:
            self._session.apply(attempt.label, lambda state: state.with_centres(centres), attempt)

    def _forget(self, author: object) -> None:
        """The search, and its verdict, were about a document that has now changed."""
        if self._attempt is not None and author is not self._attempt:
            self._attempt = None
            self._session.jobs.drop(SEARCH)
            self._panel.show_verdict("")


def _own_inertia(snapshot: Snapshot) -> float | None:
    return snapshot.inertia.within if snapshot.inertia and not snapshot.unclassified else None


def _own_centres(snapshot: Snapshot) -> Floats | None:
    """A search that starts from these can never end worse than the user did."""
    if snapshot.classes is None:
        return None
    if snapshot.partition is not None:
        return snapshot.centres
    return np.where(
        snapshot.filled[:, None], snapshot.classes.centroids, snapshot.classes.whole.centroids
    )
