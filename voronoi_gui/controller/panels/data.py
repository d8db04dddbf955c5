"""The data table: typing, sorting, searching, and the selection that it shares with the canvas."""

from typing import NamedTuple

import numpy as np

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.core.arrays import Ints
from voronoi_gui.files import Sheet
from voronoi_gui.files.table.finding import as_in_file, matching_column, matching_rows
from voronoi_gui.files.table.sorting import RowOrder, sorted_by_column, sorted_by_values
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.edits import class_edits, pasting
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.data.panel import DataPage

_TYPED_POINTS = 100  # up to this many, the view follows points that are typed in


class _Sorting(NamedTuple):
    column: int
    descending: bool


class DataPanel(Panel):
    """Rows stay where they are while cells are edited, as in a spreadsheet.

    They are sorted again when rows go, and by class when the classes change elsewhere.
    """

    view: DataPage

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = DataPage(self.session.snapshot)
        self._table, self._rows = self.view.table, self.view.table.rows
        self._linking = self._seen = False
        self._sorting: _Sorting | None = None
        self._shown_sorting: _Sorting | None = None
        self._sorted_state = self.session.snapshot.state
        self._typist: object = object()  # the author of what was last typed here
        self._is_typed = False
        self._matches: Ints | None = None  # places, ascending
        self._pending_step: int | None = None
        self._sorter = self.calculation(_sorted, self._take_order, tr("Sorting"), self._not_sorted)
        self._finder = self.calculation(_found, self._take_matches, tr("Finding"), self._not_found)
        self._rows.cell_typed.connect(self._type_cell)
        self._rows.class_typed.connect(self._type_class)
        self._table.title_clicked.connect(self._sort_by)
        self._table.selectionModel().selectionChanged.connect(self._select_on_canvas)
        self._table.selectionModel().currentRowChanged.connect(self._show_count)
        self.view.search.textChanged.connect(self._seek)
        self.view.stepped.connect(self._step)
        self.session.selected.connect(self._select_in_table)
        self.session.edited.connect(self._note_author)

    def refresh(self, snapshot: Snapshot) -> None:
        sheet, order = snapshot.state.sheet, self._rows.order
        if self._sorting is None or sheet.table is not self._rows.sheet.table:
            self._sorter.forget()
            self._sorting = None
            self._show(snapshot, RowOrder.of_file(sheet) if len(order.places) else order, None)
            return
        is_by_class = self._sorting.column == self._rows.class_column
        is_stale = is_by_class and snapshot.state is not self._sorted_state and not self._is_typed
        if is_stale or self._sorting != self._shown_sorting or not order.serves(sheet):
            self._sorter.request(snapshot, self._sorting)
        if order.serves(sheet):
            self._show(snapshot, order, self._shown_sorting)

    def conceal(self) -> None:
        super().conceal()
        self._seen = False

    def _show(self, snapshot: Snapshot, order: RowOrder, sorting: _Sorting | None) -> None:
        has_moved, was_asked = order is not self._rows.order, sorting != self._shown_sorting
        self._linking, self._shown_sorting = True, sorting
        self._table.show_snapshot(snapshot, order)
        self._table.show_sorting(*self._sorting or [None])
        if (has_moved or not self._seen) and snapshot.state.sheet is self._sheet:
            self._rows.tint(self.session.document.selection)
            self._table.select_rows(self.session.document.selection, scroll=not self._seen)
        if was_asked:
            self._table.scrollToTop()
        self._linking, self._seen = False, True
        self._find()

    @property
    def _sheet(self) -> Sheet:
        return self.session.document.state.sheet

    def _sort_by(self, column: int) -> None:
        """Up, then down, then as in the file."""
        up, down = _Sorting(column, False), _Sorting(column, True)
        self._table.finish_editing()
        self._sorting = down if self._sorting == up else None if self._sorting == down else up
        self._sorter.forget()
        self.refresh(self.session.snapshot)

    def _take_order(self, outcome: tuple[Snapshot, RowOrder]) -> None:
        snapshot, order = outcome
        self._table.finish_editing()  # into the row that is under the editor now
        self._sorted_state = snapshot.state
        if order.serves(self.session.snapshot.state.sheet):
            self._show(self.session.snapshot, order, self._sorting)

    def _not_sorted(self, error: Exception) -> None:
        self._sorting = None
        self.refresh(self.session.snapshot)
        self.session.jobs.report(error)

    def _seek(self, text: str) -> None:
        self._rows.sought, self._pending_step = as_in_file(self._rows.sheet, text.strip()), 0
        self._table.viewport().update()
        self._find()

    def _find(self) -> None:
        if not self._rows.sought:
            self._finder.forget()
        elif not self._finder.request(self._rows.sheet, self._rows.order, self._rows.sought):
            return
        self._matches = None
        self._show_count()

    def _take_matches(self, places: Ints) -> None:
        self._matches = places
        if self._pending_step is not None:
            self._step(self._pending_step)
        self._show_count()

    def _not_found(self, error: Exception) -> None:
        self.view.search.clear()
        self.session.jobs.report(error)

    def _step(self, step: int) -> None:
        """To the next match or the one before, round the ends. A step of 0 may stay in the row."""
        places = self._matches
        self._pending_step = step if places is None else None
        if places is None or not len(places):
            return
        start = np.int32(self._table.currentIndex().row() + (step > 0))
        place = int(places[(places.searchsorted(start) - (step < 0)) % len(places)])
        column = matching_column(self._rows.sheet, self._rows.row_at(place), self._rows.sought)
        self._table.go_to(place, column or 0)

    def _show_count(self) -> None:
        places, here = self._matches, np.int32(self._table.currentIndex().row())
        if places is None:
            self.view.show_count(None)
            return
        rank = int(places.searchsorted(here))
        self.view.show_count(len(places), rank if here in places[rank : rank + 1] else None)

    def _note_author(self, author: object) -> None:
        self._is_typed = author is self._typist

    def _live_row(self, place: int) -> int | None:
        """None if the row has gone from the document, which the table may be yet to show."""
        row = self._rows.row_at(place)
        is_gone = row >= self._sheet.n_ids or self._sheet.removed.has(np.array([row]))[0]
        return None if is_gone else row

    def _type_cell(self, place: int, column: int, text: str) -> None:
        if place == self._rows.sheet.n_rows:
            position = self._sheet.n_rows
        elif (row := self._live_row(place)) is not None:
            position = self._sheet.position_of(row)
        else:
            return
        self._linking, self._typist = True, object()
        self.session.apply(
            tr("Edit Cell"),
            lambda state: pasting.typed_cell(state, position, column, text),
            self._typist,
        )
        self.refresh(self.session.snapshot)
        self._linking = False
        if self.session.snapshot.n <= _TYPED_POINTS:
            self.presenter.reveal_points()

    def _type_class(self, place: int, text: str) -> None:
        if (row := self._live_row(place)) is not None:
            texts, self._typist = {row: text}, object()
            self.session.compute(
                tr("Give Class"),
                lambda now, _: class_edits.give_typed_classes(now, texts),
                self._typist,
            )

    def _select_on_canvas(self) -> None:
        if not self._linking and self._sheet is self._rows.sheet:
            self._linking = True
            places = self._table.selected_positions()
            self.session.select(self._rows.order.ascending_rows_at(self._sheet, places))
            self._linking = False

    def _select_in_table(self) -> None:
        self._rows.tint(self.session.document.selection)
        self._table.viewport().update()
        if self._seen and not self._linking:
            self.refresh(self.session.snapshot)
            selection = self.session.document.selection
            if self._rows.order.serves(self._sheet):  # or else the new order brings it along
                self._linking = True
                self._table.select_rows(selection)
                self._linking = False


def _sorted(task: Task, snapshot: Snapshot, sorting: _Sorting) -> tuple[Snapshot, RowOrder]:
    sheet = snapshot.state.sheet
    if sorting.column < len(sheet.names):
        return snapshot, sorted_by_column(sheet, sorting.column, sorting.descending, task)
    rows, classes = snapshot.space.cloud.rows, np.full(sheet.n_ids, np.nan)
    if snapshot.classes is not None:
        labels = snapshot.as_assignment().labels_of(rows)
        classes[rows] = np.where(labels == NO_CLASS, np.nan, labels)
    task.report()
    return snapshot, sorted_by_values(sheet, classes, sorting.descending)


def _found(task: Task, sheet: Sheet, order: RowOrder, text: str) -> Ints:
    return np.sort(order.places_of(sheet, matching_rows(sheet, text, task)))
