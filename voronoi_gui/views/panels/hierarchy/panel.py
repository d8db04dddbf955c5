"""The dendrogram, with the working of its merges beneath it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QSplitter, QWidget

from voronoi_gui.model.pictures.hierarchy import CutTree
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.hierarchy.tree import TreeView
from voronoi_gui.views.panels.working import BoardView
from voronoi_gui.views.widgets import STRETCH, button, column, combo, label, row, set_quietly, spin


class HierarchyView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeView()
        self.board = BoardView(tr("Working of the merges"))
        self.k = spin(tr("Classes in the cut"), 1, 1)
        self.cut = button(tr("Show"), tr("Show this cut on the canvas"))
        self.split = button(tr("Split"), tr("Take the last merge back (Down)"))
        self.merge = button(tr("Merge"), tr("Make the next merge (Up)"))
        self.extent = combo(tr("Merges to work out"), [tr("This merge"), tr("All merges")], 9)
        self.rooted = QCheckBox(tr("√ scale"))
        self.rooted.setAccessibleName(tr("Square-root scale"))
        self.rooted.setToolTip(tr("A square-root scale, which opens up the low merges"))
        self.rooted.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rooted.toggled.connect(self.tree.set_rooted)
        self.note = label(role="muted", name=tr("About the hierarchy"), wrap=True)
        self.export, menu = button(tr("Export")), QMenu(self)
        self.export.setMenu(menu)
        self.export_picture = menu.addAction(tr("Export Picture…"))
        self.copy_picture = menu.addAction(tr("Copy Picture"))
        self.copy_latex = menu.addAction(tr("Copy LaTeX"))
        self.copy_markdown = menu.addAction(tr("Copy Markdown"))
        for each in (self.cut, self.split, self.merge, self.export):
            each.setMinimumWidth(48)
        below = QWidget()
        below.setLayout(column(row(self.extent, self.rooted, STRETCH, self.export), self.board))
        self.board.setMinimumHeight(3 * self.fontMetrics().height())
        parts = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        parts.addWidget(self.tree)
        parts.addWidget(below)
        parts.setSizes([620, 380])
        parts.setStyleSheet("QSplitter::handle { background: none; }")
        steps = row(label(tr("Cut at")), self.k, self.cut, STRETCH, self.split, self.merge)
        layout = column(steps, self.note, parts, margin=10)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.tree)

    @property
    def all_merges(self) -> bool:
        return self.extent.currentIndex() == 1

    def show_reason(self, reason: str, may_retry: bool = False) -> None:
        self.tree.show_tree(None, reason)
        self.board.show_lines([])
        self.note.hide()
        self.cut.setEnabled(may_retry)
        for control in (self.k, self.split, self.merge, self.export):
            control.setEnabled(False)

    def show_tree(self, tree: CutTree, most_classes: int, note: str) -> None:
        self.tree.show_tree(tree)
        self.k.blockSignals(True)
        self.k.setMaximum(most_classes)
        self.k.blockSignals(False)
        set_quietly(self.k, tree.k)
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.cut.setEnabled(not tree.shown)
        self.split.setEnabled(tree.k < most_classes)
        self.merge.setEnabled(tree.k > 1)
        for control in (self.k, self.export):
            control.setEnabled(True)
