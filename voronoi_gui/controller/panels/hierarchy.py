"""The Hierarchy panel."""

from PySide6.QtWidgets import QWidget

from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.model.evaluation import Snapshot


class HierarchyPanel(Panel):
    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = QWidget()

    def refresh(self, snapshot: Snapshot) -> None:
        pass
