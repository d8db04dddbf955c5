"""Keeps the blackboard up to date, and copies it."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.working import working
from voronoi_gui.text.working import Line, as_latex, as_markdown
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.working import WorkingView


class WorkingPanel(Panel):
    view: WorkingView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = WorkingView(self.window.commands)
        self.view.copy_latex.clicked.connect(lambda: self._copy(as_latex, "LaTeX"))
        self.view.copy_markdown.clicked.connect(lambda: self._copy(as_markdown, "Markdown"))
        self._working = self.calculation(lambda _, now: working(now), self.view.show_lines)

    def refresh(self, snapshot: Snapshot) -> None:
        self._working.request(snapshot)

    def _copy(self, written: Callable[[list[Line]], str], name: str) -> None:
        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.session.announced.emit(tr("Copied the working as {markup}.", markup=name))

        snapshot = self.session.snapshot
        self.session.jobs.start("copy", lambda _: written(working(snapshot)), copy)
