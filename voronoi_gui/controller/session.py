"""Keeps a snapshot of the document, and is the one way in for edits."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from voronoi_gui.controller.jobs import Jobs, Task
from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.model.document import Document
from voronoi_gui.model.evaluation import Snapshot, evaluate, evaluation_cost
from voronoi_gui.model.evaluation.index import Index
from voronoi_gui.model.evaluation.space import Space
from voronoi_gui.model.opening import blank_state
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr

BEARABLE_SECONDS = 0.04  # on the GUI thread
_FLUID_SECONDS = 0.001
_EDIT, _SNAPSHOT, _PREPARE = "edit", "snapshot", "prepare"


@dataclass(frozen=True)
class _Request:
    serve: Callable[[], object]
    needs_snapshot: bool


class Session(QObject):
    """The snapshot follows an edit at once if that is cheap, and otherwise a little later."""

    edited = Signal(object)  # the author, ahead of the snapshot; None for undo, redo and loading
    shown = Signal(Snapshot)
    replaced = Signal()
    saved = Signal()
    selected = Signal()
    adjusted = Signal()  # the settings, the padlock or practice
    centre_chosen = Signal(int)  # by a click or a drag on the canvas
    picked = Signal(int)  # the row of a point that was clicked in practice
    announced = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(blank_state())
        self.jobs = Jobs(self)
        self.snapshot = evaluate(self.document.state)
        self._space = self.snapshot.space
        self._waiting: deque[_Request] = deque()
        self._editor: object = None
        self.practising = False  # the answers are hidden, and the canvas edits nothing
        self.jobs.changed.connect(self._serve_waiting)

    @property
    def current(self) -> bool:
        return self.snapshot.state is self.document.state

    @property
    def busy(self) -> bool:
        return not self.current or bool(self._waiting) or self.jobs.running(_EDIT)

    def load(self, document: Document, snapshot: Snapshot) -> None:
        self._abandon_edits()
        self.jobs.drop(_SNAPSHOT)
        self.jobs.drop(_PREPARE)
        self.document, self.snapshot, self._space = document, snapshot, snapshot.space
        self.selected.emit()
        self.adjusted.emit()
        self._follow(None)
        self.replaced.emit()

    def when_ready(self, use: Callable[[Snapshot], object]) -> None:
        """Call with the snapshot of the document as it stands, in the order of asking."""
        self._waiting.append(_Request(lambda: use(self.snapshot), needs_snapshot=True))
        self._serve_waiting()

    def when_edited(self, use: Callable[[State, Space], object]) -> None:
        """Call with the state once earlier edits are done. Unlike an edit, no Undo drops it.

        The space is a recent one, from which `evaluate` can start.
        """
        self._waiting.append(
            _Request(lambda: use(self.document.state, self._space), needs_snapshot=False)
        )
        self._serve_waiting()

    def apply(self, label: str, change: Callable[[State], State], author: object = None) -> None:
        """An instant edit that needs only the state."""
        try:
            state = change(self.document.state)
        except InputError as error:
            self.refuse(error)
        else:
            self._commit(label, state, author or object())

    def edit(self, label: str, change: Callable[[Snapshot], State], author: object = None) -> None:
        """An instant edit that needs the snapshot."""
        self.when_ready(lambda snapshot: self.apply(label, lambda _: change(snapshot), author))

    def compute(
        self, label: str, change: Callable[[Snapshot, Task], State], author: object = None
    ) -> None:
        """An edit that may take long. Another edit cancels it."""

        def start(snapshot: Snapshot) -> None:
            def work(task: Task) -> State:
                state = change(snapshot, task)
                task.report()  # Stop holds even for a change that never looked at its task
                return state

            self._editor = editor = author or object()
            self.jobs.start(
                _EDIT,
                work,
                lambda state: self._commit(label, state, editor),
                label,
                self.refuse,
                wait=BEARABLE_SECONDS / 2,
            )

        self.when_ready(start)

    def undo(self) -> None:
        self._rewind(self.document.undo)

    def redo(self) -> None:
        self._rewind(self.document.redo)

    def retract(self, author: object) -> None:
        self._rewind(lambda: self.document.retract(author))

    def select(self, rows: Ints | None) -> None:
        """`rows` ascends."""
        rows = self.document.selection[:0] if rows is None else rows
        if not np.array_equal(rows, self.document.selection):
            self.document.selection = rows
            self.selected.emit()

    def adjust(self, **settings: Any) -> None:
        self.document.settings = replace(self.document.settings, **settings)
        self.adjusted.emit()

    def set_locked(self, locked: bool) -> None:
        self.document.unlocked = not locked
        self.adjusted.emit()

    def set_practising(self, practising: bool) -> None:
        self.practising = practising
        self.adjusted.emit()

    def mark_saved(self, stored: State, path: Path) -> None:
        self.document.mark_saved(stored, path)
        self.saved.emit()

    def refuse(self, error: Exception) -> None:
        """Say why, and put back any control that had already moved."""
        self.shown.emit(self.snapshot)
        self.jobs.report(error)

    def _commit(self, label: str, state: State, author: object) -> None:
        self._change(lambda: self.document.apply(label, state, author), author)

    def _rewind(self, move: Callable[[], None]) -> None:
        self._abandon_edits()
        self._change(move, None)

    def _change(self, move: Callable[[], None], author: object) -> None:
        before = self.document.state
        move()
        state = self.document.state
        if state.sheet.n_rows != before.sheet.n_rows:
            self.select(None)  # a selection must never name a row that has gone
        if state is not before:
            self._follow(author)

    def _abandon_edits(self) -> None:
        """A Save that waited behind them is served with the state as it is."""
        waiting, self._waiting = self._waiting, deque()
        self.jobs.drop(_EDIT)
        for request in waiting:
            if not request.needs_snapshot:
                request.serve()

    def _follow(self, author: object) -> None:
        self.edited.emit(author)
        if author is not self._editor:
            self.jobs.drop(_EDIT)
        if self.current:
            self.jobs.drop(_SNAPSHOT)
            self._show(self.snapshot)
        else:
            self._refresh()

    def _refresh(self) -> None:
        state, space = self.document.state, self._space
        quick = evaluation_cost(state, space) < BEARABLE_SECONDS
        # A slow snapshot under way is left to finish, or a drag would show nothing until it ended.
        if quick or not self.jobs.running(_SNAPSHOT):
            self.jobs.start(
                _SNAPSHOT,
                lambda task: evaluate(state, space, task),
                self._show,
                tr("Calculating"),
                self._give_up,
                quick,
                wait=0,
            )

    def _show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        if not (self._space.serves(snapshot.state) and self._space.index.prepared_for):
            self._space = snapshot.space
        self.shown.emit(snapshot)
        if self.current:
            self._prepare()
            self._serve_waiting()
        else:
            self._refresh()

    def _give_up(self, error: Exception) -> None:
        """A state that was not worked out cannot be shown, so go back to one that was."""
        self._rewind(lambda: self.document.revert_to(self.snapshot.state))
        self.jobs.report(error)

    def _serve_waiting(self) -> None:
        while self._waiting and not self.jobs.running(_EDIT):
            if self._waiting[0].needs_snapshot and not self.current:
                return
            self._waiting.popleft().serve()

    def _prepare(self) -> None:
        """Load the compiled kernels behind the user's back, once they would be felt."""
        index, k = self._space.index, max(self.document.state.k, 1)
        slow = index.cloud.frame_cost(k) > _FLUID_SECONDS and k > 2 * index.prepared_for
        if slow and not self.jobs.running(_PREPARE):
            self.jobs.start(_PREPARE, lambda task: index.prepared(k, task), self._adopt)

    def _adopt(self, index: Index) -> None:
        state = self.document.state
        if index.serves(state):
            self._space = Space.over(index, state)
            self._refresh()
