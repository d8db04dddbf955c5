"""Typing into the data table, and its selection, shared with the canvas."""

from voronoi_gui.controller.docks.manager import Desk, Panel
from voronoi_gui.model import class_edits, point_edits
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.views.docks.data import DataView

_TYPED_POINTS = 100  # up to this many, the view follows points that are typed in


class DataPanel(Panel):
    view: DataView

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = DataView(self.session.snapshot)
        self._document = self.session.document
        self._linking = False
        self._seen = False
        self.view.rows.cell_typed.connect(self._type_cell)
        self.view.rows.class_typed.connect(self._type_class)
        self.view.selectionModel().selectionChanged.connect(self._select_on_canvas)
        self._document.selected.connect(self._select_in_table)

    def refresh(self, snapshot: Snapshot) -> None:
        self._linking = True
        self.view.show_snapshot(snapshot)
        self._linking = False
        if not self._seen:
            self._seen = True
            self._select_in_table()

    def conceal(self) -> None:
        self._seen = False

    def _type_cell(self, position: int, column: int, text: str) -> None:
        self._linking = True
        self.session.apply(
            "Edit Cell", lambda state: point_edits.set_cells(state, {(position, column): text})
        )
        self.refresh(self.session.snapshot)
        if self.session.snapshot.n <= _TYPED_POINTS:
            self.presenter.reveal_points()

    def _type_class(self, position: int, text: str) -> None:
        row = self.view.rows.snapshot.state.sheet.row_at(position)
        self.session.compute(
            "Give Class", lambda now, _: class_edits.give_typed_classes(now, {row: text}), passes=3
        )

    def _select_on_canvas(self) -> None:
        sheet = self._document.state.sheet
        if not self._linking and sheet is self.view.rows.snapshot.state.sheet:
            self._linking = True
            self._document.select(sheet.rows_at(self.view.selected_positions()))
            self._linking = False

    def _select_in_table(self) -> None:
        if self._seen and not self._linking:
            self.refresh(self.session.snapshot)
            self._linking = True
            self.view.select_rows(self._document.selection)
            self._linking = False
