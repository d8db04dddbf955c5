"""Typing into the data table, and its selection, shared with the canvas."""

from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.model.edits import class_edits, point_edits
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.data import DataView

_TYPED_POINTS = 100  # up to this many, the view follows points that are typed in


class DataPanel(Panel):
    view: DataView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = DataView(self.session.snapshot)
        self._linking = False
        self._seen = False
        self.view.rows.cell_typed.connect(self._type_cell)
        self.view.rows.class_typed.connect(self._type_class)
        self.view.selectionModel().selectionChanged.connect(self._select_on_canvas)
        self.session.selected.connect(self._select_in_table)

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
            tr("Edit Cell"), lambda state: point_edits.set_cells(state, {(position, column): text})
        )
        self.refresh(self.session.snapshot)
        if self.session.snapshot.n <= _TYPED_POINTS:
            self.presenter.reveal_points()

    def _type_class(self, position: int, text: str) -> None:
        row = self.view.rows.snapshot.state.sheet.row_at(position)
        self.session.compute(
            tr("Give Class"), lambda now, _: class_edits.give_typed_classes(now, {row: text})
        )

    def _select_on_canvas(self) -> None:
        sheet = self.session.document.state.sheet
        if not self._linking and sheet is self.view.rows.snapshot.state.sheet:
            self._linking = True
            self.session.select(sheet.rows_at(self.view.selected_positions()))
            self._linking = False

    def _select_in_table(self) -> None:
        if self._seen and not self._linking:
            self.refresh(self.session.snapshot)
            self._linking = True
            self.view.select_rows(self.session.document.selection)
            self._linking = False
