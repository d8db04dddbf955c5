"""Save, Save As, and the prompt before unsaved work is lost."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from voronoi_gui import files
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.preferences import Preferences
from voronoi_gui.controller.session import Session
from voronoi_gui.controller.viewpoint import current_view
from voronoi_gui.model.reports import classes_to_save
from voronoi_gui.model.scene_file import to_workspace
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import State
from voronoi_gui.views.dialogs import messages
from voronoi_gui.views.dialogs.messages import CSV, WORKSPACE, WORKSPACE_SUFFIX, Button
from voronoi_gui.views.main_window import MainWindow

_SAVE = "save"
_Then = Callable[[], object] | None


def is_workspace(path: Path) -> bool:
    return path.suffix.lower() == WORKSPACE_SUFFIX


class Saving(QObject):
    def __init__(self, window: MainWindow, session: Session, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._session, self._preferences = window, session, preferences
        self._document = session.document
        self.stamp: object = None  # of the document's file, when it was last read or written
        self._after_saving: list[Callable[[], object]] = []
        self._let_go: State | None = None
        window.commands.bind(
            save=self._save,
            save_as=self._save_as,
            save_workspace=lambda: self._save_as(workspace=True),
            quit=window.close,
        )
        window.may_close = self._may_close

    def suggested_path(self, ending: str) -> Path:
        path = self._document.path or self._preferences.folder / self._document.title
        return path.with_name(path.stem + ending)

    def unless_work_is_lost(self, proceed: Callable[[], object]) -> None:
        """Proceed, now or after saving, unless the user would rather not."""
        if self._session.jobs.running(_SAVE):
            self._after_saving.append(lambda: self.unless_work_is_lost(proceed))
            return
        answer = Button.Discard
        if self._document.modified:
            question = f"Save the changes to {self._document.title}?"
            if self._needs_workspace:
                question += " Pins are kept only in a workspace."
            answer = messages.ask(
                self._window, question, Button.Save | Button.Discard | Button.Cancel, Button.Save
            )
        if answer == Button.Discard:
            proceed()
        elif answer == Button.Save and self._needs_workspace:
            self._save_as(proceed, workspace=True)
        elif answer == Button.Save:
            self._save(proceed)

    @property
    def _needs_workspace(self) -> bool:
        path = self._document.path
        return bool(self._document.state.pins) and not (path and is_workspace(path))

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
        if path is None or (table.is_workbook and path == table.path):
            self._save_as(then)
        elif self._session.jobs.running(_SAVE):
            self._after_saving.append(lambda: self._save(then))
        elif files.stamp_of(path) in (self.stamp, None) or messages.may_replace(
            self._window, f"{path.name} has changed on disk since it was opened."
        ):
            self._write(path, then)

    def _save_as(self, then: _Then = None, workspace: bool = False) -> None:
        current = self._document.path
        workspace = workspace or (current is not None and is_workspace(current))
        kinds = [WORKSPACE, CSV] if workspace else [CSV, WORKSPACE]
        suggested = self.suggested_path(WORKSPACE_SUFFIX if workspace else ".csv")
        if path := messages.file_to_save(self._window, "Save As", suggested, kinds):
            self._write(path, then)

    def _write(self, path: Path, then: _Then) -> None:
        if self._session.jobs.running(_SAVE):
            self._after_saving.append(lambda: self._write(path, then))
        else:
            self._session.when_ready(lambda snapshot: self._start(snapshot, path, then))

    def _start(self, snapshot: Snapshot, path: Path, then: _Then) -> None:
        state, view = snapshot.state, current_view(self._window)

        def write(task: Task) -> object:
            if is_workspace(path):
                files.write_workspace(path, to_workspace(state, view), task)
            else:
                files.write_table(path, state.sheet, classes_to_save(snapshot), task)
            return files.stamp_of(path)

        def written(stamp: object) -> None:
            lacks_pins = bool(state.pins) and not is_workspace(path)
            if self._document.state.sheet.table is state.sheet.table:
                self.stamp = stamp
                self._document.mark_saved(replace(state, pins=()) if lacks_pins else state, path)
            self._preferences.note_file(path)
            self._session.said.emit(
                f"Saved {path.name}." + " Pins are kept only in a workspace." * lacks_pins
            )
            waiting, self._after_saving = self._after_saving, []
            if then is not None:
                waiting.append(lambda: self.unless_work_is_lost(then))
            for proceed in waiting:
                proceed()

        def failed(error: Exception) -> None:
            self._after_saving.clear()
            self._session.said.emit(f"{path.name} was not saved.")
            self._session.jobs.report(error)

        self._session.jobs.start(_SAVE, write, written, f"Saving {path.name}", failed)
