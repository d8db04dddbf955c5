"""The blackboard."""

import numpy as np
from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from voronoi_gui.text.working import Line, as_html, row_of_anchor
from voronoi_gui.translation import tr
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.widgets import STRETCH, button, column, combo, row, tick_box

_STYLE = """
    h4 { margin: 9px 0 2px 0; }
    p { margin: 2px 0; }
    p.formula { margin-left: 26px; text-indent: -14px; }
"""


class BoardView(QTextBrowser):
    """Lines of working, with their tables cut to its width."""

    pointed = Signal(object)  # the rows to light: that of a table's line, or None

    def __init__(self, name: str) -> None:
        self._lines: list[Line] = []
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.LinksAccessibleByMouse
        )
        self.document().setDefaultStyleSheet(_STYLE)
        self._characters = 0
        self.highlighted.connect(self._point_at)

    def show_lines(self, lines: list[Line]) -> None:
        scrolled = self.verticalScrollBar().value()
        self._lines, self._characters = lines, self._characters_across()
        self.setHtml(as_html(lines, self._characters))
        self.verticalScrollBar().setValue(scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._characters != self._characters_across():
            self.show_lines(self._lines)

    def changeEvent(self, event: QEvent) -> None:
        """Links keep the colour that they were given, which may be the other theme's."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._lines:
            self.show_lines(self._lines)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def _characters_across(self) -> int:
        return self.width() // self.fontMetrics().averageCharWidth()

    def _point_at(self, anchor: QUrl) -> None:
        point = row_of_anchor(anchor.toString())
        self.pointed.emit(None if point is None else np.array([point]))


class WorkingView(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.board = BoardView(tr("Working"))
        self.extent = combo(tr("What to work out"), [tr("This step"), tr("Whole run")])
        self.copy_latex = button(tr("Copy LaTeX"))
        self.copy_markdown = button(tr("Copy Markdown"))
        choices = row(self.extent, STRETCH, tick_box(actions["spokes"]))
        copies = row(self.copy_latex, self.copy_markdown)
        self.setLayout(column(choices, self.board, copies, margin=10))

    @property
    def whole_run(self) -> bool:
        return self.extent.currentIndex() == 1
