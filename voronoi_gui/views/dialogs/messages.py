"""Messages and questions. All text in them is plain."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLayout,
    QMessageBox,
    QWidget,
)

from voronoi_gui.translation import tr
from voronoi_gui.views.widgets import column

Button = QMessageBox.StandardButton


def tell(parent: QWidget, text: str, details: str = "", warning: bool = True) -> None:
    """Returns at once, leaving the message on screen."""
    icon = QMessageBox.Icon.Warning if warning else QMessageBox.Icon.Information
    box = _box(parent, icon, text, Button.Ok)
    box.setDetailedText(details)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def ask(parent: QWidget, text: str, buttons: Button, default: Button) -> Button:
    box = _box(parent, QMessageBox.Icon.Question, text, buttons)
    box.setDefaultButton(default)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def confirm(parent: QWidget, question: str) -> bool:
    return ask(parent, question, Button.Yes | Button.No, Button.No) == Button.Yes


def report_faults_in(window: QWidget) -> None:
    """An unexpected exception shows a message, and the program carries on."""

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        if not any(box.isVisible() for box in window.findChildren(QMessageBox)):
            text = tr(
                "Something went wrong: {error!r}\n\nYour work is intact, and you can save it.",
                error=error,
            )
            tell(window, text, "".join(traceback.format_exception(error)))

    sys.excepthook = report


class Question(QDialog):
    """A dialog with OK and Cancel that is gone once it has been answered."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        kinds = QDialogButtonBox.StandardButton
        self._buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        for button in self._buttons.buttons():  # made before the window's style could reach them
            button.setIcon(QIcon())
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self.ok = self._buttons.button(kinds.Ok)

    def lay_out(self, *items: QWidget | QLayout) -> None:
        self.setLayout(column(*items, self._buttons, margin=12))

    def confirmed(self) -> bool:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str, buttons: Button) -> QMessageBox:
    box = QMessageBox(icon, "voronoi-gui", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
