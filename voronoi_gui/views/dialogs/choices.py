"""Small dialogs that ask for a choice."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.messages import Question
from voronoi_gui.views.widgets import STRETCH, button, form, label, row, spin

_MOST_PIXELS = 8000


def choose_columns(
    parent: QWidget, names: Mapping[int, str], chosen: Sequence[int]
) -> list[int] | None:
    dialog, boxes, everything = (
        Question(parent, tr("Columns")),
        QListWidget(),
        button(tr("Tick All")),
    )
    boxes.setAccessibleName(tr("Columns"))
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
    dialog.lay_out(
        label(tr("Measure distances in these columns:")), boxes, row(everything, STRETCH)
    )
    return ticked() if dialog.confirmed() else None


def choose_size(parent: QWidget, suggested: QSize) -> QSize | None:
    dialog = Question(parent, tr("Size of the Picture"))
    width = spin(tr("Width"), 200, _MOST_PIXELS, suggested.width())
    height = spin(tr("Height"), 200, _MOST_PIXELS, suggested.height())
    dialog.lay_out(form((tr("Width in pixels"), width), (tr("Height in pixels"), height)))
    return QSize(width.value(), height.value()) if dialog.confirmed() else None


def choose_seconds(parent: QWidget) -> int | None:
    dialog, seconds = Question(parent, tr("Time Limit")), spin(tr("Time limit"), 1, 86_400, 60)
    dialog.lay_out(form((tr("Seconds to prove for"), seconds)))
    return seconds.value() if dialog.confirmed() else None


def choose_name(parent: QWidget, name: str) -> str | None:
    dialog, box = Question(parent, tr("Rename")), QLineEdit(name, maxLength=40)
    box.setAccessibleName(tr("Name"))
    box.selectAll()
    dialog.lay_out(form((tr("Name"), box)))
    return box.text() if dialog.confirmed() else None
