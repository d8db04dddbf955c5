"""Keeps the blackboard up to date, and copies it."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication

from voronoi_gui.controller.docks.manager import Desk, Panel
from voronoi_gui.controller.session import is_quick
from voronoi_gui.model.reports import working
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.text.working import Line, as_latex, as_markdown
from voronoi_gui.views.docks.working import WorkingView


class WorkingPanel(Panel):
    view: WorkingView

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = WorkingView(self.window.commands)
        self.view.copy_latex.clicked.connect(lambda: self._copy(as_latex, "LaTeX"))
        self.view.copy_markdown.clicked.connect(lambda: self._copy(as_markdown, "Markdown"))

    def refresh(self, snapshot: Snapshot) -> None:
        self._work_out("working", snapshot, self.view.show_lines)

    def conceal(self) -> None:
        self.session.jobs.drop("working")

    def _copy(self, written: Callable[[list[Line]], str], name: str) -> None:
        def copy(lines: list[Line]) -> None:
            QGuiApplication.clipboard().setText(written(lines))
            self.session.said.emit(f"Copied the working as {name}.")

        self._work_out("copy", self.session.snapshot, copy)

    def _work_out(self, slot: str, snapshot: Snapshot, done: Callable[[list[Line]], None]) -> None:
        self.session.jobs.start(
            slot, lambda _: working(snapshot), done, quick=is_quick(snapshot, 20)
        )
