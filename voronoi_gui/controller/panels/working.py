"""Keeps the blackboard up to date, and copies it."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.working import working, working_of_whole_run
from voronoi_gui.text.working import Line, Prose, as_latex, as_markdown
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.working import WorkingView


class WorkingPanel(Panel):
    view: WorkingView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = view = WorkingView(self.window.commands)
        self._step = self.calculation(_lines, view.board.show_lines)
        self._run = self.calculation(
            _lines, view.board.show_lines, tr("Working out the run"), self._fail
        )
        view.copy_latex.clicked.connect(lambda: self._copy(as_latex, "LaTeX"))
        view.copy_markdown.clicked.connect(lambda: self._copy(as_markdown, "Markdown"))
        view.extent.activated.connect(lambda: self.refresh(self.session.snapshot))
        view.board.pointed.connect(self.presenter.highlight)

    def refresh(self, snapshot: Snapshot) -> None:
        whole = self.view.whole_run
        wanted, other = (self._run, self._step) if whole else (self._step, self._run)
        other.forget()
        if wanted.request(snapshot, whole):
            self.presenter.highlight(None)

    def conceal(self) -> None:
        super().conceal()
        self.presenter.highlight(None)

    def _fail(self, error: Exception) -> None:
        self.view.board.show_lines([Prose(tr("Stopped before the end of the run."))])
        self.session.jobs.report(error)

    def _copy(self, written: Callable[[list[Line]], str], name: str) -> None:
        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.session.announced.emit(tr("Copied the working as {markup}.", markup=name))

        snapshot, whole = self.session.snapshot, self.view.whole_run
        self.session.jobs.start(
            "copy", lambda task: written(_lines(task, snapshot, whole)), copy, tr("Copying")
        )


def _lines(task: Task, snapshot: Snapshot, whole_run: bool) -> list[Line]:
    return working_of_whole_run(snapshot, task) if whole_run else working(snapshot)
