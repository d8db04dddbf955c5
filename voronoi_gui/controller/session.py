"""Keeps a snapshot of the document, and is the one way in for edits."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from voronoi_gui.controller.jobs import Jobs, Task
from voronoi_gui.core.checks import InputError
from voronoi_gui.model.document import Document
from voronoi_gui.model.evaluation import evaluate, evaluation_cost
from voronoi_gui.model.index import Index
from voronoi_gui.model.opening import blank_state
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.space import Space
from voronoi_gui.model.state import State

BEARABLE_SECONDS = 0.04  # on the GUI thread
_FLUID_SECONDS = 0.003
_EDIT, _SNAPSHOT, _PREPARE = "edit", "snapshot", "prepare"


class Session(QObject):
    """The snapshot follows an edit at once if that is cheap, and otherwise a little later."""

    edited = Signal(object)  # the author, ahead of the snapshot
    shown = Signal(Snapshot)
    said = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(blank_state(), self)
        self.jobs = Jobs(self)
        self.snapshot = evaluate(self.document.state)
        self._space = self.snapshot.space
        self._waiting: deque[Callable[[Snapshot], object]] = deque()
        self._editor: object = None
        self.document.changed.connect(self._follow)
        self.jobs.changed.connect(self._serve_waiting)

    @property
    def current(self) -> bool:
        return self.snapshot.state is self.document.state

    @property
    def busy(self) -> bool:
        return not self.current or bool(self._waiting) or self.jobs.running(_EDIT)

    def load(
        self, snapshot: Snapshot, title: str, path: Path | None = None, unsaved: bool = False
    ) -> None:
        self.jobs.drop(_SNAPSHOT)
        self.jobs.drop(_PREPARE)
        self.snapshot, self._space = snapshot, snapshot.space
        self.document.replace_with(snapshot.state, title, path, unsaved)

    def when_ready(self, use: Callable[[Snapshot], object]) -> None:
        """Call with the snapshot of the document as it stands, in the order of asking."""
        self._waiting.append(use)
        self._serve_waiting()

    def apply(self, label: str, change: Callable[[State], State], author: object = None) -> None:
        """An instant edit that needs only the state."""
        try:
            state = change(self.document.state)
        except InputError as error:
            self.refuse(error)
        else:
            self.document.apply(label, state, author or object())

    def edit(self, label: str, change: Callable[[Snapshot], State], author: object = None) -> None:
        """An instant edit that needs the snapshot."""
        self.when_ready(lambda snapshot: self.apply(label, lambda _: change(snapshot), author))

    def compute(
        self,
        label: str,
        change: Callable[[Snapshot, Task], State],
        passes: float,
        author: object = None,
    ) -> None:
        """An edit that goes over all the points about `passes` times. Another edit cancels it."""

        def start(snapshot: Snapshot) -> None:
            def work(task: Task) -> State:
                state = change(snapshot, task)
                task.report()  # Stop holds even for a change that never looked at its task
                return state

            self._editor = editor = author or object()
            self.jobs.start(
                _EDIT,
                work,
                lambda state: self.document.apply(label, state, editor),
                label,
                self.refuse,
                quick=is_quick(snapshot, passes),
                urgent=True,
            )

        self.when_ready(start)

    def refuse(self, error: Exception) -> None:
        """Say why, and put back any control that had already moved."""
        self.shown.emit(self.snapshot)
        self.jobs.report(error)

    def _follow(self, author: object) -> None:
        self.edited.emit(author)
        if author is None:
            self._waiting.clear()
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
                "Calculating",
                self._give_up,
                quick,
                urgent=True,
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
        self.document.revert_to(self.snapshot.state)
        self.jobs.report(error)

    def _serve_waiting(self) -> None:
        while self._waiting and self.current and not self.jobs.running(_EDIT):
            self._waiting.popleft()(self.snapshot)

    def _prepare(self) -> None:
        """Load the compiled kernels behind the user's back, once they would be felt."""
        index, k = self._space.index, self.document.state.k
        slow = index.cloud.frame_cost(k) > _FLUID_SECONDS and k > 2 * index.prepared_for
        if slow and not self.jobs.running(_PREPARE):
            self.jobs.start(_PREPARE, lambda task: index.prepared(k, task), self._adopt)

    def _adopt(self, index: Index) -> None:
        state = self.document.state
        if index.serves(state):
            self._space = Space.over(index, state)
            self._refresh()


def is_quick(snapshot: Snapshot, passes: float) -> bool:
    """Whether that many plain passes over the points can be done on the GUI thread."""
    work = snapshot.n * snapshot.space.cloud.p * (snapshot.state.k + 10)
    return passes * (work * 2e-9 + 1e-4) < BEARABLE_SECONDS
