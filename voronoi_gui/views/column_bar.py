"""Above the canvas: which columns are used and seen, and what kind of partition is drawn."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton, QWidget

from voronoi_gui.core.plane import PrincipalPlane
from voronoi_gui.model import narration
from voronoi_gui.model.column_edits import shown_columns
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.text.numbers import counted
from voronoi_gui.views.actions import Actions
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

_UNEVEN = "Ranges far apart, so each axis has its own scale. Standardise to weigh them alike."


class ColumnBar(QWidget):
    column_chosen = Signal(int, int)  # axis, column

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.axes = [combo(f"Column on the {name} axis", characters=13) for name in "xy"]
        self.columns = button("Columns…", "Choose the columns that distances are measured in")
        self.brush = combo("Class to give", characters=8)
        self.kind = label(role="strong", name="Kind of partition")
        self.reason = LiveLabel("About the picture", "muted")
        self._standardize = tick_box(actions["standardize"])
        self._principal = tick_box(actions["principal"])
        self._offers: dict[str, QToolButton] = {
            name: action_button(actions[name]) for name in ("place", "fill_empty")
        }
        self._brush_label = label("Give class")
        self._offered: list[int] = []
        self._filled_for: object = None
        self._brushing = False
        for axis, box in enumerate(self.axes):
            box.activated.connect(lambda index, axis=axis: self._choose(axis, index))
        pickers = (
            label("x axis", "muted"),
            self.axes[0],
            label("y axis", "muted"),
            self.axes[1],
            self.columns,
        )
        caption = row(self.kind, self.reason, *self._offers.values(), self._brush_label, self.brush)
        caption.addStrut(self.brush.sizeHint().height() + 2)
        layout = column(row(*pickers, self._principal, self._standardize, STRETCH), caption)
        layout.setContentsMargins(10, 6, 10, 2)
        layout.setSpacing(2)
        self.setLayout(layout)
        self.show_brush(False)

    def show_snapshot(self, snapshot: Snapshot, equal_axes: bool) -> None:
        self._show_columns(snapshot)
        kind, reason = narration.kind(snapshot)
        uneven = not equal_axes and snapshot.space.is_uneven
        self.kind.setText(kind[:40])
        self.reason.setText(reason or (_UNEVEN if uneven else ""))
        self._offers["place"].setVisible(snapshot.n > 0 and not snapshot.state.k)
        self._offers["fill_empty"].setVisible(
            bool(snapshot.partition and not snapshot.filled.all())
        )
        if self._brushing:
            names = snapshot.class_names or ("1", "2")
            offer(
                self.brush,
                [*names, "new class"],
                min(max(self.brush.currentIndex(), 0), len(names)),
            )

    def show_brush(self, shown: bool) -> None:
        self._brushing = shown
        self._brush_label.setVisible(shown)
        self.brush.setVisible(shown)

    def _show_columns(self, snapshot: Snapshot) -> None:
        state = snapshot.state
        key = state.sheet.table, state.columns, state.plane
        if key == self._filled_for:
            return
        self._filled_for, self._offered = key, offered_columns(snapshot)
        principal, shown = isinstance(state.plane, PrincipalPlane), shown_columns(state)
        names = [state.sheet.names[each] for each in self._offered]
        for axis, box in enumerate(self.axes):
            on_axis = not principal and axis < len(shown)
            box.setPlaceholderText("principal axis" if principal else "none")
            offer(box, names, self._offered.index(shown[axis]) if on_axis else -1)
        self.columns.setText(f"{counted(len(state.columns), 'column')}…")
        self.columns.setVisible(len(names) > 2)
        self._principal.setVisible(len(state.columns) > 2)

    def _choose(self, axis: int, index: int) -> None:
        self._filled_for = None  # so that a refused choice is put back
        self.column_chosen.emit(axis, self._offered[index])


def offered_columns(snapshot: Snapshot) -> list[int]:
    sheet = snapshot.state.sheet
    numeric = (each for each in sheet.numeric_columns if each != sheet.class_column)
    return sorted({*numeric, *snapshot.state.columns})
