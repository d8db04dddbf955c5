"""New, Open, recent files and samples. Until new data is ready, the open document is untouched."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from voronoi_gui import files
from voronoi_gui.controller.files.reading import read_then
from voronoi_gui.controller.files.saving import Saving
from voronoi_gui.controller.files.viewpoint import restore_view
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.preferences import Preferences
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.model.document import Document, Settings
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.model.opening import blank_state, open_table
from voronoi_gui.model.reports.sources import remarks
from voronoi_gui.model.samples import SAMPLES, SampleDocument
from voronoi_gui.model.workspace import View, from_workspace
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.file_choosers import DOCUMENTS, TABLES, WORKSPACE, file_to_open
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.widgets import menu_text

_OPEN = "open"


@dataclass(frozen=True, eq=False)
class Opened:
    snapshot: Snapshot
    title: str
    path: Path | None = None
    stamp: object = None
    settings: Settings | None = None
    view: View | None = None
    unsaved: bool = False
    remark: str = ""
    when_shown: Callable[[], None] = lambda: None

    @classmethod
    def of_table(cls, table: files.Table, title: str, task: Task) -> Opened:
        return cls(open_table(table, task), title, remark=remarks(table, 5))

    @classmethod
    def of_workspace(cls, workspace: files.Workspace, title: str, task: Task) -> Opened:
        state, settings, view = from_workspace(workspace)
        return cls(evaluate(state, None, task), title, settings=settings, view=view)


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
            new=lambda: self.open_untitled(evaluate(blank_state())),
            open=self._browse,
            open_with_options=lambda: self._browse(ask=True),
        )
        window.file_dropped.connect(self.open)
        window.reopening_wanted.connect(partial(self.open, ask=True))
        self._recent = window.commands.menus["recent"]
        self._recent.aboutToShow.connect(self._list_recent)
        for sample in SAMPLES:
            text = f"{tr(sample.title)}:  {tr(sample.lesson)}"
            action = window.commands.menus["samples"].addAction(
                text, partial(self.open_sample, sample)
            )
            action.setToolTip(sample.credit and tr(sample.credit))

    def open(self, path: Path, ask: bool = False) -> None:
        path = path.absolute()

        def workspace(task: Task) -> Opened:
            stamp = files.stamp_of(path)
            opened = Opened.of_workspace(files.read_workspace(path, task), path.name, task)
            return replace(opened, path=path, stamp=stamp)

        def table(table: files.Table, task: Task) -> Opened:
            return replace(Opened.of_table(table, path.name, task), path=path, stamp=table.stamp)

        if WORKSPACE.names(path):
            self.load(path.name, workspace)
        else:
            jobs = self._session.jobs
            self._guarded(lambda done: read_then(self._window, jobs, _OPEN, path, table, done, ask))

    def open_untitled(self, snapshot: Snapshot) -> None:
        self.load(tr("Untitled"), lambda _: Opened(snapshot, tr("Untitled")), quick=True)

    def open_sample(self, sample: SampleDocument) -> None:
        title, lesson = tr(sample.title), tr(sample.lesson)
        credit = tr(sample.credit) if sample.credit else tr("Press Step (Space).")
        remark = f"{title}: {lesson}. {credit}"
        reads_a_file = bool(sample.credit)
        self.load(
            title,
            lambda _: Opened(evaluate(sample.state()), title, remark=remark),
            quick=not reads_a_file,
        )

    def load(self, name: str, work: Callable[[Task], Opened], quick: bool = False) -> None:
        jobs, title = self._session.jobs, tr("Opening {name}", name=name)
        self._guarded(lambda done: jobs.start(_OPEN, work, done, title, quick=quick))

    def _guarded(self, start: Callable[[Callable[[Opened], None]], None]) -> None:
        """Ask before reading, and again afterwards if the user went on editing meanwhile."""

        def begin() -> None:
            given_up = self._session.document.state

            def done(opened: Opened) -> None:
                if self._session.document.state is given_up:
                    self._show(opened)
                else:
                    self._saving.unless_work_is_lost(partial(self._show, opened))

            start(done)

        self._saving.unless_work_is_lost(begin)

    def _show(self, opened: Opened) -> None:
        self._saving.stamp = opened.stamp
        document = Document(opened.snapshot.state, opened.title, opened.path, opened.unsaved)
        document.settings = opened.settings or self._session.document.settings
        self._session.load(document, opened.snapshot)
        if opened.view is not None:
            restore_view(self._window, self._presenter, opened.view)
        if opened.path is not None:
            self._preferences.note_file(opened.path)
        if opened.remark:
            self._session.announced.emit(opened.remark)
        opened.when_shown()

    def _browse(self, ask: bool = False) -> None:
        kind = TABLES if ask else DOCUMENTS
        if path := file_to_open(self._window, tr("Open"), self._preferences.folder, kind):
            self.open(path, ask)

    def _list_recent(self) -> None:
        self._recent.clear()
        paths = self._preferences.recent_files
        for path in paths:
            self._recent.addAction(
                menu_text(f"{path.name}   ({path.parent})"), partial(self.open, path)
            )
        self._recent.addSeparator()
        self._recent.addAction(tr("Clear the List"), self._preferences.forget_files).setEnabled(
            bool(paths)
        )
