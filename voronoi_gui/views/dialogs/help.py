"""The pages of the Help menu."""

import html
import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from voronoi_gui.bundle import bundled
from voronoi_gui.views.actions import MENUS, Menu
from voronoi_gui.views.widgets import column

_GESTURES = (
    ("Add a point, or select one", "Click"),
    ("Move a centre or a point, or pan", "Drag"),
    ("Move the point beneath a centre", "Ctrl+drag"),
    ("Select points with a lasso", "Shift+drag"),
    ("Pan with any tool", "Middle drag, or arrow keys"),
    ("Zoom", "Wheel, or + and −"),
    ("Give the selected points a class", "1 to 9"),
    ("Give up a drag, or the selection", "Esc"),
)


def show_theory(parent: QWidget) -> None:
    document = QTextDocument()
    document.setMarkdown(bundled("docs/theory.md").read_text(encoding="utf-8"))
    body = document.toHtml().partition("<body")[2].partition(">")[2]
    # The page holds no user's text, so every underscore in it marks a subscript.
    _show_page(parent, "Theory", re.sub(r"(?<=[A-Za-z])_(\w)", r"<sub>\1</sub>", body))


def show_shortcuts(parent: QWidget) -> None:
    sections: list[tuple[str, Sequence[tuple[str, str]]]] = [("On the canvas", _GESTURES)]
    sections += [(menu.title.replace("&", ""), tuple(_shortcuts(menu))) for menu in MENUS]
    page = ""
    for title, lines in sections:
        if lines:
            page += f'<tr><td colspan="2"><h3>{title}</h3></td></tr>'
        for text, keys in lines:
            page += f"<tr><td>{html.escape(text)}</td><td><b>{html.escape(keys)}</b></td></tr>"
    _show_page(parent, "Shortcuts", f'<table cellpadding="3" width="100%">{page}</table>')


def _shortcuts(menu: Menu) -> Iterator[tuple[str, str]]:
    for entry in menu.entries:
        if isinstance(entry, Menu):
            yield from _shortcuts(entry)
        elif entry is not None and entry.keys:
            keys = QKeySequence(entry.keys.split("|")[0])
            yield (
                entry.text.replace("&", "").rstrip("…"),
                keys.toString(QKeySequence.SequenceFormat.NativeText),
            )


def _show_page(parent: QWidget, title: str, page: str) -> None:
    dialog, browser = QDialog(parent), QTextBrowser()
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    browser.setAccessibleName(title)
    browser.document().setDocumentMargin(16)
    browser.setHtml(page)
    dialog.setLayout(column(browser))
    dialog.resize(720, 640)
    dialog.show()
