"""Save, Save As, and the prompt before unsaved work is lost."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from voronoi_gui import files
from voronoi_gui.controller.files.viewpoint import current_view
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.preferences import Preferences
from voronoi_gui.controller.session import Session
from voronoi_gui.model.describing.members import Members, with_details
from voronoi_gui.model.document import Document
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.evaluation.space import Space
from voronoi_gui.model.reports.sources import changes_saved
from voronoi_gui.model.reports.tables import classes_to_save
from voronoi_gui.model.state import State
from voronoi_gui.model.workspace import to_workspace
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs import messages
from voronoi_gui.views.dialogs.file_choosers import (
    CSV,
    WORKSPACE,
    FileKind,
    file_to_save,
    with_ending,
)
from voronoi_gui.views.dialogs.messages import Button
from voronoi_gui.views.main_window import MainWindow

_SAVE = "save"
_Then = Callable[[], object] | None


@dataclass(frozen=True, eq=False)
class _Order:
    """One press of Save. It holds what there was then, whatever is edited while it waits."""

    path: Path
    document: Document
    state: State
    space: Space
    workspace: files.Workspace | None
    with_details: bool


class Saving(QObject):
    def __init__(self, window: MainWindow, session: Session, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._session, self._preferences = window, session, preferences
        self.stamp: object = None  # of the document's file, when it was last read or written
        self._unfinished = 0
        self._orders: deque[_Order] = deque()
        self._after_saving: list[Callable[[], object]] = []
        self._let_go: State | None = None
        window.commands.bind(
            save=self._save,
            save_as=self._save_as,
            save_workspace=lambda: self._save_as(kinds=[WORKSPACE]),
            quit=window.close,
        )
        window.may_close = self._may_close
        session.replaced.connect(self._follow_details)

    @property
    def _document(self) -> Document:
        return self._session.document

    @property
    def with_details(self) -> bool:
        return self._window.commands["save_details"].isChecked()

    def _follow_details(self) -> None:
        """A table that came with details keeps them up to date."""
        has_details = not set(files.DETAIL_COLUMNS).isdisjoint(self._document.state.sheet.names)
        self._window.commands["save_details"].setChecked(has_details)

    def suggested_path(self, ending: str) -> Path:
        path = self._document.path
        if path is None:
            return self._preferences.folder / (self._document.title + ending)
        return with_ending(path, ending)

    def unless_work_is_lost(self, proceed: Callable[[], object]) -> None:
        """Proceed, now or after saving, unless the user would rather not."""
        if self._unfinished:
            self._after_saving.append(proceed)
            return
        answer = Button.Discard
        if self._document.modified:
            sentences = [tr("Save the changes to {name}?", name=self._document.title)]
            if self._needs_workspace:
                sentences.append(tr("Pins are kept only in a workspace."))
            buttons = Button.Save | Button.Discard | Button.Cancel
            answer = messages.ask(self._window, " ".join(sentences), buttons, Button.Save)
        if answer == Button.Discard:
            proceed()
        elif answer == Button.Save and self._needs_workspace:
            self._save_as(proceed, [WORKSPACE, CSV])
        elif answer == Button.Save:
            self._save(proceed)

    @property
    def _needs_workspace(self) -> bool:
        return bool(self._document.state.pins) and not WORKSPACE.names(self._document.path)

    def _may_close(self) -> bool:
        """If saving has to come first, the window is closed again when that is done."""
        asking = True

        def let_go() -> None:
            self._let_go = self._document.state
            if not asking:
                QTimer.singleShot(0, self, self._window.close)

        if self._let_go is not self._document.state:
            self.unless_work_is_lost(let_go)
        asking = False
        return self._let_go is self._document.state

    def _save(self, then: _Then = None) -> None:
        path, table = self._document.path, self._document.state.sheet.table
        if self._orders:
            self._order(self._orders[-1].path, then)
        elif path is None or ((table.is_workbook or table.converted) and path == table.path):
            self._save_as(then)
        elif files.stamp_of(path) in (self.stamp, None) or messages.confirm(
            self._window,
            tr("{name} has changed on disk since it was opened. Replace it?", name=path.name),
        ):
            self._order(path, then)

    def _save_as(self, then: _Then = None, kinds: list[FileKind] | None = None) -> None:
        if kinds is None:
            kinds = [WORKSPACE, CSV] if WORKSPACE.names(self._document.path) else [CSV, WORKSPACE]
        suggested = self.suggested_path(kinds[0].endings[0])
        if path := file_to_save(self._window, tr("Save As"), suggested, kinds):
            self._order(path, then)

    def _order(self, path: Path, then: _Then) -> None:
        def queue(state: State, space: Space) -> None:
            workspace = None
            if WORKSPACE.names(path):
                workspace = to_workspace(state, self._document.settings, current_view(self._window))
            self._orders.append(
                _Order(path, self._document, state, space, workspace, self.with_details)
            )
            if len(self._orders) == 1:
                self._start()

        self._unfinished += 1
        if then is not None:
            self._after_saving.append(then)
        self._session.when_edited(queue)

    def _start(self) -> None:
        order = self._orders[0]

        def write(task: Task) -> tuple[list[str], object]:
            notes: list[str] = []
            if order.workspace is not None:
                files.write_workspace(order.path, order.workspace, task)
            else:
                notes = _write_table(order, task)
            return notes, files.stamp_of(order.path)

        title = tr("Saving {name}", name=order.path.name)
        self._session.jobs.start(
            _SAVE, write, lambda outcome: self._written(order, *outcome), title, self._failed
        )

    def _written(self, order: _Order, notes: list[str], stamp: object) -> None:
        state, path = order.state, order.path
        sentences = [tr("Saved {name}.", name=path.name), *notes]
        if state.pins and order.workspace is None:
            state = replace(state, pins=())
            sentences.append(tr("Pins are kept only in a workspace."))
        if order.document is self._document:
            self.stamp = stamp
            self._session.mark_saved(state, path)
        self._preferences.note_file(path)
        self._session.announced.emit(" ".join(sentences))
        self._go_on()

    def _failed(self, error: Exception) -> None:
        self._after_saving.clear()
        self._session.announced.emit(tr("{name} was not saved.", name=self._orders[0].path.name))
        self._go_on()
        self._session.jobs.report(error)

    def _go_on(self) -> None:
        self._orders.popleft()
        self._unfinished -= 1
        if self._orders:
            self._start()
        waiting, self._after_saving = self._after_saving, []
        for proceed in waiting:
            self.unless_work_is_lost(proceed)


def _write_table(order: _Order, task: Task) -> list[str]:
    """Returns what there is to say about it."""
    snapshot = evaluate(order.state, order.space, task, drawn=False)
    classes, notes = classes_to_save(snapshot), list[str]()
    if order.with_details and classes is not None and snapshot.classes is not None:
        seed = order.document.settings.seed
        classes, notes = with_details(classes, Members.of(snapshot), seed, task)
    return [*changes_saved(files.write_table(order.path, order.state.sheet, classes, task)), *notes]
