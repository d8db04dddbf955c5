"""Messages, questions and file choosers. All text in them is plain."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLayout,
    QMessageBox,
    QWidget,
)

from voronoi_gui.views.widgets import column

Button = QMessageBox.StandardButton
TABLES = "Tables (*.csv *.tsv *.txt *.xlsx)"
WORKSPACE_SUFFIX = ".voronoi"
CSV = "CSV table (*.csv)"
WORKSPACE = f"Workspace (*{WORKSPACE_SUFFIX})"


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


def file_to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), f"{kinds};;All files (*)")
    return Path(name) if name else None


def file_to_save(parent: QWidget, title: str, suggested: Path, kinds: Sequence[str]) -> Path | None:
    """A name typed without an ending gets that of the chosen kind."""
    name, kind = QFileDialog.getSaveFileName(parent, title, str(suggested), ";;".join(kinds))
    if not name:
        return None
    if Path(name).suffix:
        return Path(name)
    path = Path(name + (kind if kind in kinds else kinds[0]).rpartition("*")[2].rstrip(")"))
    return (
        None if path.exists() and not may_replace(parent, f"{path.name} already exists.") else path
    )


def may_replace(parent: QWidget, reason: str) -> bool:
    return ask(parent, f"{reason} Replace it?", Button.Yes | Button.No, Button.No) == Button.Yes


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
