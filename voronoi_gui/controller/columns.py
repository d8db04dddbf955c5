"""Choosing columns, standardising, and taking classes from a column."""

from functools import partial

from PySide6.QtCore import QObject

from voronoi_gui.controller.session import Session
from voronoi_gui.model import class_edits, column_edits
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.text.numbers import counted, listed
from voronoi_gui.views.column_bar import offered_columns
from voronoi_gui.views.dialogs.choices import choose_columns
from voronoi_gui.views.dialogs.messages import tell
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.widgets import menu_text

READING = 100  # passes that reading a column costs, give or take


class Columns(QObject):
    def __init__(self, window: MainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._menu = window.commands.menus["Classes from Column"]
        self._menu.aboutToShow.connect(self._fill_menu)
        window.column_bar.column_chosen.connect(self._show_column)
        window.column_bar.columns.clicked.connect(self._choose)
        window.status.skipped.clicked.connect(self._list_skipped)
        window.commands["standardize"].triggered.connect(self._standardize)
        window.commands["principal"].triggered.connect(self._set_principal)

    def _show_column(self, axis: int, column: int) -> None:
        self._session.compute(
            "Change Column", lambda now, _: column_edits.show_column(now, axis, column), READING
        )

    def _choose(self) -> None:
        snapshot = self._session.snapshot
        names = {column: snapshot.state.sheet.names[column] for column in offered_columns(snapshot)}
        if chosen := choose_columns(self._window, names, snapshot.state.columns):
            self._session.compute(
                "Change Columns", lambda now, _: column_edits.set_columns(now, chosen), READING
            )

    def _standardize(self, on: bool) -> None:
        self._session.compute(
            "Standardise", lambda now, _: column_edits.set_standardized(now, on), 1
        )

    def _set_principal(self, on: bool) -> None:
        self._session.compute("Change View", lambda now, _: column_edits.set_principal(now, on), 1)

    def _fill_menu(self) -> None:
        self._menu.clear()
        for column, name in enumerate(self._session.document.state.sheet.names):
            self._menu.addAction(menu_text(name), partial(self._take_classes, column))

    def _take_classes(self, column: int) -> None:
        self._session.compute(
            "Classes from Column",
            lambda now, _: class_edits.show_classes(
                now.state, Assignment.from_column(now.state.sheet, column)
            ),
            READING,
        )

    def _list_skipped(self) -> None:
        snapshot = self._session.snapshot
        self._session.jobs.start(
            "skipped",
            lambda _: _skipped_rows(snapshot),
            lambda texts: tell(self._window, *texts, warning=False),
            "Listing skipped rows",
        )


def _skipped_rows(snapshot: Snapshot) -> tuple[str, str]:
    """A summary, and a line for each of the first thousand."""
    state, sheet = snapshot.state, snapshot.state.sheet
    rows = sheet.rows_other_than(snapshot.space.cloud.rows)
    first = rows[:1000]
    places = [
        f"line {line}" if line else f"row {sheet.position_of(row) + 1}"
        for row, line in zip(first.tolist(), sheet.line_numbers(first).tolist(), strict=True)
    ]
    details = [
        f"{place}: "
        + ", ".join(
            f"{sheet.names[column]} = {sheet.text(row, column)}" for column in state.columns[:8]
        )
        for place, row in zip(places, first.tolist(), strict=True)
    ]
    summary = (
        f"Left out of the mathematics, but kept when you save: {counted(len(rows), 'row')} with a "
        f"total or with a missing or unreadable value, at {listed(places[:12], len(rows))}."
    )
    return summary, "\n".join(details)
