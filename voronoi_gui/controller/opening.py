"""New, Open, recent files and samples. Until new data is ready, the open document is untouched."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from voronoi_gui import files
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.preferences import Preferences
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.reading import read_then
from voronoi_gui.controller.saving import Saving, is_workspace
from voronoi_gui.controller.session import Session
from voronoi_gui.controller.viewpoint import restore_view
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.opening import blank_state, open_table
from voronoi_gui.model.samples import SAMPLES, Sample
from voronoi_gui.model.scene_file import View, from_workspace
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.text.numbers import line_list
from voronoi_gui.views.dialogs import messages
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.widgets import menu_text

_OPEN = "open"
_OPENABLE = "Tables and workspaces (*.csv *.tsv *.txt *.xlsx *.voronoi)"


@dataclass(frozen=True, eq=False)
class Opened:
    snapshot: Snapshot
    title: str
    path: Path | None = None
    stamp: object = None
    view: View | None = None
    unsaved: bool = False
    remark: str = ""
    when_shown: Callable[[], None] = lambda: None

    @classmethod
    def of_table(cls, table: files.Table, title: str, task: Task) -> "Opened":
        lines = table.remark_lines
        remark = f"Read as titles, units or comments: {line_list(lines, 5)}." if len(lines) else ""
        return cls(open_table(table, task), title, remark=remark)

    @classmethod
    def of_workspace(cls, workspace: files.Workspace, title: str, task: Task) -> "Opened":
        state, view = from_workspace(workspace)
        return cls(evaluate(state, None, task), title, view=view)


class Opening(QObject):
    def __init__(
        self,
        window: MainWindow,
        session: Session,
        presenter: Presenter,
        preferences: Preferences,
        saving: Saving,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._presenter = window, session, presenter
        self._preferences, self._saving = preferences, saving
        window.commands.bind(
            new=lambda: self.load(
                "Untitled", lambda _: Opened(evaluate(blank_state()), "Untitled"), quick=True
            ),
            open=self._browse,
            open_with_options=lambda: self._browse(ask=True),
        )
        window.file_dropped.connect(self.open)
        self._recent = window.commands.menus["Open Recent"]
        self._recent.aboutToShow.connect(self._list_recent)
        for sample in SAMPLES:
            text = f"{sample.title}:  {sample.lesson}"
            action = window.commands.menus["Samples"].addAction(
                text, partial(self.open_sample, sample)
            )
            action.setToolTip(sample.credit)

    def open(self, path: Path, ask: bool = False) -> None:
        path = path.absolute()

        def workspace(task: Task) -> Opened:
            stamp = files.stamp_of(path)
            opened = Opened.of_workspace(files.read_workspace(path, task), path.name, task)
            return replace(opened, path=path, stamp=stamp)

        def table(table: files.Table, task: Task) -> Opened:
            return replace(Opened.of_table(table, path.name, task), path=path, stamp=table.stamp)

        if is_workspace(path):
            self.load(path.name, workspace)
        else:
            jobs = self._session.jobs
            self._guarded(lambda done: read_then(self._window, jobs, _OPEN, path, table, done, ask))

    def open_sample(self, sample: Sample) -> None:
        remark = f"{sample.title}: {sample.lesson}. {sample.credit or 'Press Step (Space).'}"
        reads_a_file = bool(sample.credit)
        self.load(
            sample.title,
            lambda _: Opened(evaluate(sample.state()), sample.title, remark=remark),
            quick=not reads_a_file,
        )

    def load(self, name: str, work: Callable[[Task], Opened], quick: bool = False) -> None:
        jobs = self._session.jobs
        self._guarded(lambda done: jobs.start(_OPEN, work, done, f"Opening {name}", quick=quick))

    def _guarded(self, start: Callable[[Callable[[Opened], None]], None]) -> None:
        """Ask before reading, and again afterwards if the user went on editing meanwhile."""
        document = self._session.document

        def begin() -> None:
            given_up = document.state

            def done(opened: Opened) -> None:
                if document.state is given_up:
                    self._show(opened)
                else:
                    self._saving.unless_work_is_lost(partial(self._show, opened))

            start(done)

        self._saving.unless_work_is_lost(begin)

    def _show(self, opened: Opened) -> None:
        self._saving.stamp = opened.stamp
        self._session.load(opened.snapshot, opened.title, opened.path, opened.unsaved)
        if opened.view is not None:
            restore_view(self._window, self._presenter, opened.view)
        if opened.path is not None:
            self._preferences.note_file(opened.path)
        if opened.remark:
            self._session.said.emit(opened.remark)
        opened.when_shown()

    def _browse(self, ask: bool = False) -> None:
        kinds = messages.TABLES if ask else _OPENABLE
        if path := messages.file_to_open(self._window, "Open", self._preferences.folder, kinds):
            self.open(path, ask)

    def _list_recent(self) -> None:
        self._recent.clear()
        paths = self._preferences.recent_files
        for path in paths:
            self._recent.addAction(
                menu_text(f"{path.name}   ({path.parent})"), partial(self.open, path)
            )
        self._recent.addSeparator()
        self._recent.addAction("Clear the List", self._preferences.forget_files).setEnabled(
            bool(paths)
        )
