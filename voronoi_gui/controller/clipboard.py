"""Rows to and from a spreadsheet."""

from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTableView

from voronoi_gui.controller.columns import READING
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.opening import Opened, Opening
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.files import parse_table
from voronoi_gui.model import class_edits, pasting
from voronoi_gui.model.reports import copied_rows
from voronoi_gui.model.samples import SAMPLES
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import State
from voronoi_gui.text.numbers import counted
from voronoi_gui.views.main_window import MainWindow

_ALWAYS_SLOW = 1000 * READING  # the text may be long however small the document is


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
        self._session.when_ready(self._copy_from)

    def _copy_from(self, snapshot: Snapshot) -> None:
        selection = self._session.document.selection
        count = len(selection) or snapshot.state.sheet.n_rows

        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._session.said.emit(f"Copied {counted(count, 'row')}.")

        self._session.jobs.start(
            "copy", lambda task: copied_rows(snapshot, selection, task), copy, "Copying"
        )

    def _paste(self) -> None:
        text, document = QGuiApplication.clipboard().text(), self._session.document
        table = self._window.docks["dock_data"].widget()
        cell = table.currentIndex() if isinstance(table, QTableView) and table.hasFocus() else None
        untouched_sample = not document.modified and any(
            document.title == each.title for each in SAMPLES
        )
        if not text.strip():
            self._session.said.emit("There is no text on the clipboard.")
            return
        if not document.state.sheet.n_rows or (untouched_sample and cell is None):
            self._opening.load("the pasted rows", lambda task: _as_document(text, task))
            return
        at = (cell.row(), cell.column()) if cell is not None and cell.isValid() else None
        self._session.compute("Paste", lambda now, _: _pasted(now, text, at), _ALWAYS_SLOW)
        self._session.when_ready(lambda _: self._presenter.reveal_points())


def _as_document(text: str, task: Task) -> Opened:
    return replace(Opened.of_table(parse_table(text), "Pasted rows", task), unsaved=True)


def _pasted(snapshot: Snapshot, text: str, at: tuple[int, int] | None) -> State:
    state, sheet = snapshot.state, snapshot.state.sheet
    if at is None:
        return pasting.pasted_rows(state, text)
    if at[1] < len(sheet.names):
        return pasting.pasted_cells(state, text, *at)
    lines = zip(range(at[0], sheet.n_rows), text.splitlines(), strict=False)
    return class_edits.give_typed_classes(
        snapshot, {sheet.row_at(position): line for position, line in lines}
    )
