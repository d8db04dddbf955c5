"""The pages of the Help menu."""

import html
from collections.abc import Iterator, Sequence
from importlib import metadata

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from voronoi_gui.model.samples import SAMPLES
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.manual import Manual
from voronoi_gui.views.dialogs.messages import tell
from voronoi_gui.views.menus import MENUS, Menu
from voronoi_gui.views.widgets import STRETCH, button, column, row


def show_about(parent: QWidget) -> None:
    credits = (tr(sample.credit) for sample in SAMPLES if sample.credit)
    lines = f"voronoi-gui {metadata.version('voronoi-gui')}", tr("See and steer k-means."), ""
    tell(parent, "\n".join([*lines, *credits]), warning=False)


def show_theory(parent: QWidget) -> None:
    _show_markdown(parent, tr("Theory"), "theory")


def show_guide(parent: QWidget) -> None:
    _show_markdown(parent, tr("Guide"), "guide")


def _show_markdown(parent: QWidget, title: str, name: str) -> None:
    manual, back = Manual(), button(tr("Back"))
    back.setShortcut(QKeySequence.StandardKey.Back)
    back.clicked.connect(manual.go_back)
    dialog = _dialog(parent, title, manual)
    bar = row(back, STRETCH)
    bar.setContentsMargins(6, 0, 6, 6)
    dialog.setLayout(column(manual, bar))
    manual.turned.connect(dialog.setWindowTitle)
    manual.turned.connect(lambda _, can_go_back: back.setEnabled(can_go_back))
    manual.follow(QUrl(f"{name}.md"))
    dialog.show()


def show_shortcuts(parent: QWidget) -> None:
    sections: list[tuple[str, Sequence[tuple[str, str]]]] = [(tr("On the canvas"), _gestures())]
    sections += [(tr(menu.title).replace("&", ""), tuple(_shortcuts(menu))) for menu in MENUS]
    page = ""
    for title, lines in sections:
        if lines:
            page += f'<tr><td colspan="2"><h3>{title}</h3></td></tr>'
        for text, keys in lines:
            page += f"<tr><td>{html.escape(text)}</td><td><b>{html.escape(keys)}</b></td></tr>"
    browser = QTextBrowser()
    browser.document().setDocumentMargin(16)
    browser.setHtml(f'<table cellpadding="3" width="100%">{page}</table>')
    dialog = _dialog(parent, tr("Shortcuts"), browser)
    dialog.setLayout(column(browser))
    dialog.show()


def _shortcuts(menu: Menu) -> Iterator[tuple[str, str]]:
    for entry in menu.entries:
        if isinstance(entry, Menu):
            yield from _shortcuts(entry)
        elif entry is not None and entry.keys:
            yield tr(entry.text).replace("&", "").rstrip("…"), _native(entry.keys.split("|")[0])


def _gestures() -> list[tuple[str, str]]:
    def dragging(modifier: str) -> str:
        return tr("{key}+drag", key=_native(f"{modifier}+A").removesuffix("A").rstrip("+"))

    return [
        (tr("Add a point, or select one"), tr("Click")),
        (tr("Move a centre or a point, or pan"), tr("Drag")),
        (tr("Move the point beneath a centre"), dragging("Ctrl")),
        (tr("Select points with a lasso"), dragging("Shift")),
        (tr("Pan with any tool"), tr("Middle drag, or arrow keys")),
        (tr("Zoom"), tr("Wheel, or + and −")),
        (tr("Give the selected points a class"), tr("1 to 9")),
        (tr("Give up a drag, or the selection"), _native("Esc")),
        (tr("Step, or go back, with a clicker"), f"{_native('PgDown')}, {_native('PgUp')}"),
    ]


def _native(keys: str) -> str:
    """As this system names them: Ctrl is ⌘ on macOS."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def _dialog(parent: QWidget, title: str, browser: QTextBrowser) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(780, 640)
    browser.setAccessibleName(title)
    return dialog
