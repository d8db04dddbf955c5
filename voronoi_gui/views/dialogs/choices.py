"""Small dialogs that ask for a choice."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit, QWidget

from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.messages import Question
from voronoi_gui.views.widgets import form, spin

_MOST_PIXELS = 8000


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
