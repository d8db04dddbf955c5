"""Changing the columns' roles, scaling and gaps, and overruling the reader."""

from collections.abc import Callable
from dataclasses import replace

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.files import Gaps, Judgement, Sheet
from voronoi_gui.model.edits import column_edits
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.model.reports.column_facts import ColumnFacts
from voronoi_gui.model.state import State
from voronoi_gui.model.typed_numbers import typed_codes
from voronoi_gui.translation import tr
from voronoi_gui.views.on_change import OnChange
from voronoi_gui.views.panels.columns.panel import ColumnsView

_FEW_COLUMNS = 4  # of more, any two show too little of the classes


class ColumnsPanel(Panel):
    view: ColumnsView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = view = ColumnsView(self.window.commands, self.session.snapshot)
        self._facts = self.calculation(self._describe, lambda _: None)
        self._expire = OnChange(lambda *_: view.columns.facts.clear())
        view.columns.role_chosen.connect(self._set_role)
        view.columns.scaling_chosen.connect(self._set_scaling)
        view.columns.codes_typed.connect(self._set_codes)
        view.use_all.clicked.connect(self._use_all)
        view.fill.clicked.connect(lambda on: self._change_gaps(lambda gaps: gaps.with_fill(on)))
        view.as_map.clicked.connect(lambda on: self._set_flat(not on))
        view.overruled.connect(self._overrule)
        view.table.verticalScrollBar().valueChanged.connect(lambda: self._request_facts())

    def refresh(self, snapshot: Snapshot) -> None:
        self.view.show_snapshot(snapshot)
        self._expire(snapshot.state.sheet, snapshot.state.scaling.logs)
        self._request_facts()

    def _request_facts(self) -> None:
        """Only for the columns in sight, since each one is a pass over the table."""
        state = self.session.snapshot.state
        numeric = set(column_edits.offered_columns(state))
        wanted = [each for each in self.view.columns_in_sight if each in numeric]
        self._facts.request(state.sheet, {each: state.scaling.shift(each) for each in wanted})

    def _describe(self, task: Task, sheet: Sheet, shifts: dict[int, float | None]) -> None:
        for column, shift in shifts.items():
            if column not in self.view.columns.facts:
                task.post(self._show_facts, (column, ColumnFacts.of(sheet, column, shift, task)))

    def _show_facts(self, described: tuple[int, ColumnFacts]) -> None:
        self.view.columns.facts[described[0]] = described[1]
        self.view.table.viewport().update()

    def _set_role(self, column: int, role: str) -> None:
        def change(now: Snapshot, task: Task) -> State:
            if role == "weight":
                return column_edits.set_weights(now, column, task)
            if now.state.weight_column == column:
                now = evaluate(column_edits.set_weights(now, None, task), None, task, drawn=False)
            others = [each for each in now.state.columns if each != column]
            state = column_edits.set_columns(now, others + [column] * (role == "measurement"), task)
            if role == "label" or state.label_column == column:
                return replace(state, label_column=column if role == "label" else None)
            return state

        self.session.compute(tr("Change Columns"), change)

    def _use_all(self) -> None:
        self._use(self.session.document.state.sheet.measurement_columns)

    def _use(self, columns: tuple[int, ...]) -> None:
        def change(now: Snapshot, task: Task) -> State:
            usable = set(column_edits.offered_columns(now.state)).intersection(columns)
            usable.discard(now.state.weight_column)
            chosen = sorted({*now.state.columns, *usable})
            return column_edits.set_columns(now, chosen, task, principal=len(usable) > _FEW_COLUMNS)

        self.session.compute(tr("Change Columns"), change)

    def _set_scaling(self, column: int, standardize: bool, log: bool) -> None:
        self.session.compute(
            tr("Change Scaling"),
            lambda now, task: column_edits.set_scaling(now, column, standardize, log, task),
        )

    def _set_flat(self, flat: bool) -> None:
        self.session.compute(
            tr("Change Scaling"), lambda now, task: column_edits.set_flat(now, flat, task)
        )

    def _set_codes(self, column: int, text: str) -> None:
        self._recode((column,), typed_codes(text))

    def _recode(self, columns: tuple[int, ...], codes: list[float | str]) -> None:
        def recoded(gaps: Gaps) -> Gaps:
            for column in columns:
                gaps = gaps.without_codes(column)
                for code in codes:
                    gaps = gaps.with_code(code, column)
            return gaps

        self._change_gaps(recoded)

    def _change_gaps(self, change: Callable[[Gaps], Gaps]) -> None:
        self.session.compute(
            tr("Change Gaps"),
            lambda now, task: column_edits.set_gaps(now, change(now.state.sheet.gaps), task),
        )

    def _overrule(self, judgement: Judgement) -> None:
        path = self.session.document.state.sheet.table.path
        if judgement.overrule in ("columns", "fill"):
            self._use(judgement.columns)
        elif judgement.overrule == "missing":
            self._recode(judgement.columns, [])
        elif judgement.overrule == "standardize":
            self.window.commands["standardize"].trigger()
        elif judgement.overrule == "flat":
            self._set_flat(True)
        elif path is not None:
            self.window.reopening_wanted.emit(path)
        else:
            self.window.commands["open_with_options"].trigger()
