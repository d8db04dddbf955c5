"""Small dialogs that ask for a choice."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from voronoi_gui.views.dialogs.messages import Question
from voronoi_gui.views.widgets import STRETCH, button, label, row, spin

_MOST_PIXELS = 8000


def choose_columns(
    parent: QWidget, names: Mapping[int, str], chosen: Sequence[int]
) -> list[int] | None:
    dialog, boxes, everything = Question(parent, "Columns"), QListWidget(), button("Tick All")
    boxes.setAccessibleName("Columns")
    items = {column: QListWidgetItem(name, boxes) for column, name in names.items()}

    def tick(columns: Sequence[int]) -> None:
        for column, item in items.items():
            item.setCheckState(
                Qt.CheckState.Checked if column in columns else Qt.CheckState.Unchecked
            )

    def ticked() -> list[int]:
        return [
            column for column, item in items.items() if item.checkState() == Qt.CheckState.Checked
        ]

    tick(chosen)
    boxes.itemChanged.connect(lambda: dialog.ok.setEnabled(bool(ticked())))
    everything.clicked.connect(lambda: tick(list(items)))
    dialog.lay_out(label("Measure distances in these columns:"), boxes, row(everything, STRETCH))
    return ticked() if dialog.confirmed() else None


def choose_size(parent: QWidget, suggested: QSize) -> QSize | None:
    dialog = Question(parent, "Size of the Picture")
    width = spin("Width", 200, _MOST_PIXELS, suggested.width())
    height = spin("Height", 200, _MOST_PIXELS, suggested.height())
    dialog.lay_out(row(label("Width"), width, label("height"), height, label("pixels")))
    return QSize(width.value(), height.value()) if dialog.confirmed() else None


def choose_seconds(parent: QWidget) -> int | None:
    dialog, seconds = Question(parent, "Time Limit"), spin("Time limit", 1, 86_400, 60)
    dialog.lay_out(row(label("Stop proving after"), seconds, label("seconds")))
    return seconds.value() if dialog.confirmed() else None


def choose_name(parent: QWidget, name: str) -> str | None:
    dialog, box = Question(parent, "Rename"), QLineEdit(name, maxLength=40)
    box.setAccessibleName("Name")
    box.selectAll()
    dialog.lay_out(row(label("Name"), box))
    return box.text() if dialog.confirmed() else None
