"""The blackboard."""

from PySide6.QtWidgets import QTextBrowser, QWidget

from voronoi_gui.text.working import Line, as_html
from voronoi_gui.translation import tr
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.widgets import STRETCH, button, column, row, tick_box

_STYLE = """
    h4 { margin: 9px 0 2px 0; }
    p { margin: 2px 0; }
    p.formula { margin-left: 26px; text-indent: -14px; }
"""


class WorkingView(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.board = QTextBrowser()
        self.board.setAccessibleName(tr("Working"))
        self.board.document().setDefaultStyleSheet(_STYLE)
        self.copy_latex = button(tr("Copy LaTeX"))
        self.copy_markdown = button(tr("Copy Markdown"))
        controls = row(tick_box(actions["spokes"]), STRETCH, self.copy_latex, self.copy_markdown)
        self.setLayout(column(self.board, controls, margin=10))

    def show_lines(self, lines: list[Line]) -> None:
        scrolled = self.board.verticalScrollBar().value()
        self.board.setHtml(as_html(lines))
        self.board.verticalScrollBar().setValue(scrolled)
