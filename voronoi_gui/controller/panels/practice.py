"""Hides the answers, and asks for them in turn."""

import random
from collections.abc import Callable

import numpy as np

from voronoi_gui.controller.files.opening import Opened
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.core.analysis.exercises import make_exercises
from voronoi_gui.core.checks import InputError
from voronoi_gui.exercises.workspaces import exercise_state
from voronoi_gui.model.edits.centre_edits import go_to
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.model.practice import Attempt, Problem
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas.framing import fitted_box
from voronoi_gui.views.panels.practice.overlay import PracticeOverlay
from voronoi_gui.views.panels.practice.panel import PracticeView

_USUAL_POINTS, _USUAL_CLASSES = 8, 2  # of a fresh exercise
_MOST_POINTS, _MOST_CLASSES = 12, 4
_SHARE_WITH_A_TIE = 0.25


class PracticePanel(Panel):
    view: PracticeView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = view = PracticeView()
        self._attempt: Attempt | None = None  # it outlasts a look at another panel
        self._examined: Snapshot | None = None
        view.check.clicked.connect(self._check)
        view.next.clicked.connect(lambda: self._move_on(Attempt.advance))
        view.show_answer.clicked.connect(lambda: self._move_on(Attempt.give_up))
        view.restart.clicked.connect(self._restart)
        view.scopes.activated.connect(self._restart)
        view.another.clicked.connect(self._open_another)
        view.table.chosen.connect(self._give_class)
        view.table.turned.connect(self._turn_class)
        view.table.selectionModel().currentRowChanged.connect(self._draw)
        view.board.pointed.connect(self.presenter.highlight)
        for source in (view.table, self.window.canvas):
            source.digit_typed.connect(self._type_class)
        self.session.picked.connect(self._pick)

    def refresh(self, snapshot: Snapshot) -> None:
        if snapshot is self._examined:
            return
        self._examined = snapshot
        try:
            problem = Problem(snapshot)
        except InputError as reason:
            self._attempt = None
            self._leave()
            self.view.show_reason(str(reason))
            return
        if self._attempt is None or self._attempt.problem.fingerprint != problem.fingerprint:
            self._attempt = Attempt(problem, self.view.scope)
        self.session.select(None)
        self.session.set_practising(True)
        if snapshot.stages and snapshot.run.position:
            self._look_at_start(snapshot)
        self.view.table.show_problem(problem)
        self._show()

    def conceal(self) -> None:
        self._examined = None
        self._leave()

    def _leave(self) -> None:
        if self.session.practising:
            self.presenter.set_overlay(None)
            self.presenter.highlight(None)
            self.session.set_practising(False)

    def _look_at_start(self, snapshot: Snapshot) -> None:
        """The centres may have begun out of sight."""
        start = evaluate(go_to(snapshot, 0), snapshot.space)
        self.presenter.look_at(fitted_box(start), self.window.commands["equal_axes"].isChecked())

    def _show(self) -> None:
        attempt, view = self._attempt, self.view
        assert attempt is not None
        view.show_attempt(attempt)
        mistaken = attempt.marking.mistaken if attempt.marking else []
        if attempt.classifying or mistaken:
            view.table.selectRow(mistaken[0] if mistaken else 0)
        else:
            view.table.clearSelection()
        view.setFocus()
        self._draw()

    def _draw(self) -> None:
        attempt = self._attempt
        if attempt is None or not self.session.practising:
            return
        sight, project = attempt.sight, self.session.snapshot.state.plane.project
        self.view.table.show_marks(sight.labels)
        overlay = PracticeOverlay(
            attempt.problem.identities,
            attempt.problem.cloud.rows,
            sight.labels,
            {j: project(centre.astype(float)[None])[0] for j, centre in sight.centres.items()},
            [self.view.table.line] if attempt.classifying else sight.ringed,
            attempt.marking.mistaken if attempt.marking else [],
        )
        self.presenter.set_overlay(overlay)

    def _pick(self, row: int) -> None:
        assert self._attempt is not None
        place = int(np.searchsorted(self._attempt.problem.cloud.rows, row))
        self.view.table.selectRow(place)
        self._turn_class(place, 1)
        self.view.setFocus()

    def _turn_class(self, place: int, by: int) -> None:
        assert self._attempt is not None
        self._attempt.turn_class(place, by)
        self._draw()

    def _give_class(self, place: int, label: int) -> None:
        assert self._attempt is not None
        self._attempt.give_class(place, label)
        self._draw()

    def _type_class(self, digit: int) -> None:
        attempt, table = self._attempt, self.view.table
        if attempt and self.session.practising and attempt.classifying:
            self._give_class(table.line, digit - 1)
            if 1 <= digit <= attempt.problem.k:
                table.selectRow(min(table.line + 1, attempt.problem.cloud.n - 1))

    def _check(self) -> None:
        try:
            self._move_on(lambda attempt: attempt.check(self.view.entry.text()))
        except InputError as problem:
            self.view.say(str(problem))

    def _move_on(self, move: Callable[[Attempt], None]) -> None:
        assert self._attempt is not None
        move(self._attempt)
        self._show()

    def _restart(self) -> None:
        assert self._attempt is not None
        self._attempt = Attempt(self._attempt.problem, self.view.scope)
        self._show()

    def _open_another(self) -> None:
        """As a new document, of about the size of this one."""
        n, k, title = _USUAL_POINTS, _USUAL_CLASSES, tr("Exercise")
        if self._attempt is not None:
            k = min(max(self._attempt.problem.k, _USUAL_CLASSES), _MOST_CLASSES)
            n = min(max(self._attempt.problem.cloud.n, k + 4), _MOST_POINTS)
        seed, tie = random.getrandbits(32), random.random() < _SHARE_WITH_A_TIE

        def make(task: Task) -> Opened:
            (exercise,) = make_exercises(1, n, k, seed, tie=tie, progress=task)
            return Opened(evaluate(exercise_state(exercise)), title)

        self.opening.load(title, make)
