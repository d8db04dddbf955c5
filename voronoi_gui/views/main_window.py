"""The window: where each view sits."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QMainWindow,
    QTabBar,
    QToolBar,
    QWidget,
)

from voronoi_gui.views.actions import DOCKS, TOOLS, Actions
from voronoi_gui.views.canvas.widget import Canvas
from voronoi_gui.views.classes_panel import ClassesPanel
from voronoi_gui.views.column_bar import ColumnBar
from voronoi_gui.views.inertia_panel import InertiaPanel
from voronoi_gui.views.keyboard import KeySharing
from voronoi_gui.views.status_bar import StatusBar
from voronoi_gui.views.theme import icon
from voronoi_gui.views.transport import Transport
from voronoi_gui.views.widgets import column

PANEL_WIDTH = 446
_SIDE = Qt.DockWidgetArea.RightDockWidgetArea


class MainWindow(QMainWindow):
    file_dropped = Signal(Path)
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.commands = Actions(self)
        self.canvas = Canvas()
        self.column_bar = ColumnBar(self.commands)
        self.transport = Transport(self.commands)
        self.inertia_panel = InertiaPanel(self.commands)
        self.classes_panel = ClassesPanel(self.commands)
        self.status = StatusBar(self.commands)
        self.may_close: Callable[[], bool] = lambda: True
        self.setWindowIcon(icon("app", "black"))
        self.setAcceptDrops(True)
        self.setAnimated(False)
        self.setStatusBar(self.status)
        for menu in self.commands.menu_bar:
            self.menuBar().addMenu(menu)
        self._add_tools()
        centre = QWidget()
        layout = column(self.column_bar, self.canvas, self.transport)
        layout.setSpacing(0)
        centre.setLayout(layout)
        self.setCentralWidget(centre)
        self.inertia_dock = self._fixed_dock("Inertia", self.inertia_panel)
        self.classes_dock = self._fixed_dock("Classes", self.classes_panel)
        self.docks = {spec.name: self._closed_dock(spec.name) for spec in DOCKS}
        self.resize(1280, 720)
        self.resizeDocks([self.classes_dock], [PANEL_WIDTH], Qt.Orientation.Horizontal)
        self.canvas.setFocus()
        KeySharing(self)

    def createPopupMenu(self) -> None:
        """Qt's own would offer to hide the side panel."""

    def name_tabs(self) -> None:
        """Qt makes the docks' tab bars as it needs them, without accessible names."""
        for tabs in self.findChildren(QTabBar):
            tabs.setAccessibleName("Panels")
            tabs.setDrawBase(False)
            tabs.setElideMode(Qt.TextElideMode.ElideNone)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_close())
        if event.isAccepted():
            self.closed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            event.acceptProposedAction()
            self.file_dropped.emit(path)

    def _add_tools(self) -> None:
        tools = QToolBar("Tools", movable=False, iconSize=QSize(22, 22))
        tools.setObjectName("tools")
        tools.setAccessibleName("Tools")
        for names in ([spec.name for spec in TOOLS], ["fit", "snap"], ["undo", "redo"]):
            if tools.actions():
                tools.addSeparator()
            for action in (self.commands[name] for name in names):
                tools.addAction(action)
                tools.widgetForAction(action).setAccessibleName(action.iconText())
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, tools)

    def _fixed_dock(self, title: str, content: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title.lower())
        dock.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(content)
        self.addDockWidget(_SIDE, dock)
        return dock

    def _closed_dock(self, name: str) -> QDockWidget:
        """It stays an empty shell until it is first opened."""
        dock = QDockWidget(self.commands[name].iconText(), self)
        dock.setObjectName(f"{name}_panel")
        self.addDockWidget(_SIDE, dock)
        self.tabifyDockWidget(self.classes_dock, dock)
        dock.hide()
        return dock


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
