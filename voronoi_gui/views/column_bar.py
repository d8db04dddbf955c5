"""Above the canvas: which columns are used and seen, and what kind of partition is drawn."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolButton, QWidget

from voronoi_gui.core.plane import PrincipalPlane
from voronoi_gui.model.edits.column_edits import offered_columns
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.reports import narration
from voronoi_gui.model.reports.judgements import judgements
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr, tr_plural
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.on_change import OnChange
from voronoi_gui.views.widgets import (
    STRETCH,
    LiveLabel,
    action_button,
    button,
    column,
    combo,
    label,
    offer,
    row,
    tick_box,
)

_ROOM_FOR_ALL = 440


class ColumnBar(QWidget):
    column_chosen = Signal(int, int)  # axis, column

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.axes = [
            combo(tr("Column on the {axis} axis", axis=name), characters=13) for name in "xy"
        ]
        self.columns = button(
            tr("Columns in use"), tr("How the table was read, and which columns are used")
        )
        self.columns.setMinimumWidth(40)
        self.brush = combo(tr("Class to give"), characters=8)
        self.kind = label(role="strong", name=tr("Kind of partition"))
        self.reason = LiveLabel(tr("About the picture"), "muted")
        self._standardize = tick_box(actions["standardize"])
        self._principal = tick_box(actions["principal"])
        self._offers: dict[str, QToolButton] = {
            name: action_button(actions[name]) for name in ("place", "fill_empty")
        }
        self._brush_label = label(tr("Give class"))
        self._offered: list[int] = []
        self._fill = OnChange(self._fill_axes)
        self._brushing = False
        for axis, box in enumerate(self.axes):
            box.activated.connect(lambda index, axis=axis: self._choose(axis, index))
        pickers = label("x", "muted"), self.axes[0], label("y", "muted"), self.axes[1], self.columns
        caption = row(self.kind, self.reason, *self._offers.values(), self._brush_label, self.brush)
        caption.addWidget(self._principal)
        caption.addStrut(self.brush.sizeHint().height() + 2)
        layout = column(row(*pickers, STRETCH, self._standardize), caption)
        layout.setContentsMargins(10, 6, 10, 2)
        layout.setSpacing(2)
        self.setLayout(layout)
        self.show_brush(False)

    def show_snapshot(self, snapshot: Snapshot, equal_axes: bool) -> None:
        self._show_columns(snapshot.state)
        self._show_summary(snapshot)
        kind, reason = narration.kind(snapshot)
        if not reason and not equal_axes and snapshot.space.is_uneven:
            reason = tr(
                "Ranges far apart, so each axis has its own scale. Standardise to weigh them alike."
            )
        self.kind.setText(kind[:40])
        self.reason.setText(reason)
        self._offers["place"].setVisible(snapshot.n > 0 and not snapshot.state.k)
        self._offers["fill_empty"].setVisible(
            isinstance(snapshot, VoronoiSnapshot) and not snapshot.filled.all()
        )
        if self._brushing:
            names = snapshot.class_names or ("1", "2")
            offer(
                self.brush,
                [*names, tr("new class")],
                min(max(self.brush.currentIndex(), 0), len(names)),
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._standardize.setVisible(self.width() >= _ROOM_FOR_ALL)

    def show_brush(self, shown: bool) -> None:
        self._brushing = shown
        self._brush_label.setVisible(shown)
        self.brush.setVisible(shown)

    def _show_columns(self, state: State) -> None:
        self._offered = offered_columns(state)
        principal, shown = isinstance(state.plane, PrincipalPlane), state.shown_columns
        names = tuple(state.sheet.names[each] for each in self._offered)
        self._fill(names, tr("principal axis") if principal else tr("none"))
        for axis, box in enumerate(self.axes):
            on_axis = not principal and axis < len(shown)
            box.setCurrentIndex(self._offered.index(shown[axis]) if on_axis else -1)
        self._principal.setVisible(len(state.columns) > 2)

    def _show_summary(self, snapshot: Snapshot) -> None:
        used, notes = len(snapshot.state.columns), len(judgements(snapshot))
        parts = [
            tr_plural(
                "{used} of {n} column", "{used} of {n} columns", len(self._offered), used=used
            )
        ]
        if notes:
            parts.append(tr_plural("{n} note", "{n} notes", notes))
        self.columns.setText(" · ".join(parts))
        self.columns.setVisible(len(self._offered) > 2 or notes > 0)

    def _fill_axes(self, names: tuple[str, ...], placeholder: str) -> None:
        for box in self.axes:
            box.setPlaceholderText(placeholder)
            offer(box, names, -1)

    def _choose(self, axis: int, index: int) -> None:
        self.column_chosen.emit(axis, self._offered[index])
