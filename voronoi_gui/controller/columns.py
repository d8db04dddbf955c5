"""Choosing columns, standardising, and taking classes from a column."""

from functools import partial

from PySide6.QtCore import QObject

from voronoi_gui.controller.session import Session
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.edits import class_edits, column_edits
from voronoi_gui.model.reports.sources import skipped_rows
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.messages import tell
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.widgets import menu_text


class Columns(QObject):
    def __init__(self, window: MainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._menu = window.commands.menus["classes_from_column"]
        self._menu.aboutToShow.connect(self._fill_menu)
        self._weights = window.commands.menus["weight_by"]
        self._weights.aboutToShow.connect(self._list_weights)
        window.column_bar.column_chosen.connect(self._show_column)
        window.column_bar.columns.clicked.connect(lambda: window.show_panel("columns"))
        window.status.skipped.clicked.connect(self._list_skipped)
        window.commands["standardize"].triggered.connect(self._standardize)
        window.commands["principal"].triggered.connect(self._set_principal)

    def _show_column(self, axis: int, column: int) -> None:
        self._session.compute(
            tr("Change Column"), lambda now, task: column_edits.show_column(now, axis, column, task)
        )

    def _standardize(self, on: bool) -> None:
        self._session.compute(
            tr("Standardise"), lambda now, _: column_edits.set_standardized(now, on)
        )

    def _set_principal(self, on: bool) -> None:
        self._session.compute(tr("Change View"), lambda now, _: column_edits.set_principal(now, on))

    def _fill_menu(self) -> None:
        self._menu.clear()
        for column, name in enumerate(self._session.document.state.sheet.names):
            self._menu.addAction(menu_text(name), partial(self._take_classes, column))

    def _list_weights(self) -> None:
        state = self._session.document.state
        names = {each: state.sheet.names[each] for each in column_edits.offered_columns(state)}
        self._weights.clear()
        for column, name in [(None, tr("No Weights")), *names.items()]:
            action = self._weights.addAction(menu_text(name), partial(self._weight_by, column))
            action.setCheckable(True)
            action.setChecked(column == state.weight_column)

    def _weight_by(self, column: int | None) -> None:
        self._session.compute(
            tr("Change Weights"), lambda now, task: column_edits.set_weights(now, column, task)
        )

    def _take_classes(self, column: int) -> None:
        self._session.compute(
            tr("Classes from Column"),
            lambda now, _: class_edits.show_classes(
                now.state, Assignment.from_column(now.state.sheet, column)
            ),
        )

    def _list_skipped(self) -> None:
        snapshot = self._session.snapshot
        self._session.jobs.start(
            "skipped",
            lambda _: skipped_rows(snapshot),
            lambda texts: tell(self._window, *texts, warning=False),
            tr("Listing skipped rows"),
        )
