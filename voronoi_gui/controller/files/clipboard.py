"""Rows to and from a spreadsheet."""

from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from voronoi_gui.controller.files.opening import Opened, Opening
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.files import parse_table
from voronoi_gui.files.reading import pasted_points
from voronoi_gui.model.edits import pasting
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.evaluation.space import Space
from voronoi_gui.model.opening import open_exercise
from voronoi_gui.model.reports.tables import copied_rows
from voronoi_gui.model.samples import SAMPLES
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr, tr_plural
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.panels.data.table import DataView


class Clipboard(QObject):
    def __init__(
        self, window: MainWindow, session: Session, presenter: Presenter, opening: Opening
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._presenter, self._opening = (
            window,
            session,
            presenter,
            opening,
        )
        window.commands.bind(copy=self._copy, paste=self._paste)

    def _copy(self) -> None:
        self._session.when_edited(self._copy_from)

    def _copy_from(self, state: State, space: Space) -> None:
        selection = self._session.document.selection
        count = len(selection) or state.sheet.n_rows

        def work(task: Task) -> str:
            return copied_rows(evaluate(state, space, task, drawn=False), selection, task)

        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._session.announced.emit(tr_plural("Copied {n} row.", "Copied {n} rows.", count))

        self._session.jobs.start("copy", work, copy, tr("Copying"))

    def _paste(self) -> None:
        text, document = QGuiApplication.clipboard().text(), self._session.document
        table = self._window.focusWidget()
        cursor = table.paste_cursor() if isinstance(table, DataView) else None
        untouched_sample = not document.modified and any(
            document.title == tr(each.title) for each in SAMPLES
        )
        if not text.strip():
            self._session.announced.emit(tr("There is no text on the clipboard."))
            return
        if not document.state.sheet.n_rows or (untouched_sample and cursor is None):
            self._opening.load(tr("the pasted rows"), lambda task: _as_document(text, task))
            return
        self._session.compute(tr("Paste"), lambda now, _: pasting.pasted(now, text, cursor))
        self._session.when_ready(lambda _: self._presenter.reveal_points())


def _as_document(text: str, task: Task) -> Opened:
    book, title = pasted_points(text), tr("Pasted rows")
    if book is None:
        return replace(Opened.of_table(parse_table(text), title, task), unsaved=True)
    remark = tr("The run starts from the centres that the text gives.") if book.centres else ""
    return Opened(open_exercise(book, task), title, unsaved=True, remark=remark)
