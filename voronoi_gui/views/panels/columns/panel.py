"""How the table was read and how its columns are used, with a way to overrule each judgement."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHeaderView, QWidget

from voronoi_gui.files import Judgement
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.judgements import judgements
from voronoi_gui.translation import tr, translatable
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.on_change import OnChange
from voronoi_gui.views.panels.columns.table import (
    ChoiceDelegate,
    ColumnTable,
    Field,
    HistogramDelegate,
    widest_texts,
)
from voronoi_gui.views.panels.frame import PanelFrame
from voronoi_gui.views.widgets import STRETCH, button, column, label, plain_table, row, tick_box

_OVERRULES = {
    "columns": translatable("Use Anyway"),
    "fill": translatable("Use Anyway"),
    "missing": translatable("Keep as Numbers"),
    "flat": translatable("Take as Plain Numbers"),
    "standardize": translatable("Keep the Units"),
    **dict.fromkeys(("header", "separator", "decimal"), translatable("Open with Options…")),
}


class ColumnsView(QWidget):
    overruled = Signal(Judgement)

    def __init__(self, actions: Actions, snapshot: Snapshot) -> None:
        super().__init__()
        self.table = plain_table(tr("Columns"))
        self.columns = ColumnTable(snapshot, self.table)
        self.use_all = button(tr("Use All Measurements"))
        self.fill = QCheckBox(tr("Fill gaps with the median"))
        self.fill.setAccessibleName(self.fill.text())
        self.as_map = QCheckBox(tr("Map"))
        self.as_map.setAccessibleName(self.as_map.text())
        self.as_map.setToolTip(tr("Measure longitude and latitude in km on the ground"))
        self._notes = PanelFrame()
        self._list_notes = OnChange(self._fill_notes)
        self._set_up_table()
        choices = row(
            self.use_all, tick_box(actions["standardize"]), self.fill, self.as_map, STRETCH
        )
        layout = row(column(choices, self.table), self._notes)
        layout.setContentsMargins(10, 8, 4, 8)
        layout.setStretch(0, 4)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.table)

    @property
    def columns_in_sight(self) -> range:
        first = max(self.table.rowAt(0), 0)
        most = 2 + self.screen().size().height() // self.table.verticalHeader().defaultSectionSize()
        return range(first, min(first + most, self.columns.rowCount()))

    def show_snapshot(self, snapshot: Snapshot) -> None:
        state = snapshot.state
        self.columns.show_snapshot(snapshot)
        self.table.viewport().update()
        self.fill.setChecked(state.sheet.gaps.fill)
        self.use_all.setEnabled(
            not set(state.sheet.measurement_columns) <= set(state.source.read_columns)
        )
        self.as_map.setVisible(state.sheet.map_columns is not None)
        self.as_map.setChecked(state.map is not None)
        self._list_notes(judgements(snapshot))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_table()

    def _set_up_table(self) -> None:
        table = self.table
        table.setModel(self.columns)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setSelectionMode(table.SelectionMode.NoSelection)
        table.verticalHeader().hide()
        header = table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(Field.NAME, QHeaderView.ResizeMode.Stretch)
        header.setMinimumSectionSize(44)
        self._fit_table()
        table.setItemDelegateForColumn(
            Field.HISTOGRAM, HistogramDelegate(table, lambda each: self.columns.facts.get(each))
        )
        for field in (Field.ROLE, Field.SCALING):
            table.setItemDelegateForColumn(field, ChoiceDelegate(self.columns))
        table.clicked.connect(self._edit)

    def _fit_table(self) -> None:
        metrics = self.fontMetrics()
        self.table.verticalHeader().setDefaultSectionSize(metrics.height() + 9)
        for field, texts in widest_texts().items():
            self.table.setColumnWidth(field, max(map(metrics.horizontalAdvance, texts)) + 12)

    def _edit(self, index: QModelIndex) -> None:
        if index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.table.edit(index)

    def _fill_notes(self, notes: Sequence[Judgement]) -> None:
        layout = column(label(tr("How the table was read"), "strong"), margin=6)
        for note in notes:
            layout.addWidget(label(note.what, name=tr("Note"), wrap=True))
            layout.addWidget(label(note.why, "muted", wrap=True))
            if note.overrule in _OVERRULES:
                overrule = button(tr(_OVERRULES[note.overrule]))
                overrule.clicked.connect(lambda _=False, note=note: self.overruled.emit(note))
                layout.addLayout(row(overrule, STRETCH))
            layout.addSpacing(6)
        if not notes:
            layout.addWidget(label(tr("As it stands: nothing needed judging."), "muted", wrap=True))
        layout.addStretch(1)
        holder = QWidget()
        holder.setLayout(layout)
        if old := self._notes.takeWidget():
            old.deleteLater()  # later, as one of its buttons may be what brought this about
        self._notes.hold(holder)
