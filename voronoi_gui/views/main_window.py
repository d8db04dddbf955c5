"""The window: where each view sits."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QLayout, QMainWindow, QSplitter, QStackedWidget, QToolBar, QWidget

from voronoi_gui.translation import tr
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.canvas.widget import Canvas
from voronoi_gui.views.column_bar import ColumnBar
from voronoi_gui.views.inertia_strip import InertiaStrip
from voronoi_gui.views.keyboard import KeySharing
from voronoi_gui.views.menus import FIRST_PANEL, PANELS, TOOLS
from voronoi_gui.views.panels.classes.panel import ClassesPanel
from voronoi_gui.views.panels.frame import PanelFrame
from voronoi_gui.views.panels.inertia import InertiaPanel
from voronoi_gui.views.rail import Rail
from voronoi_gui.views.status_bar import StatusBar
from voronoi_gui.views.theme import icon
from voronoi_gui.views.transport import Transport
from voronoi_gui.views.widgets import column, row

_SIZE = QSize(1280, 720)
_FRAME = QSize(16, 40)  # room for the title bar and borders
_SIDE_WIDTH = 420
_LEAST_PICTURE_WIDTH, _LEAST_SIDE_WIDTH = 320, 300  # so that all fits 800 pixels
_WIDE_SHARE = 0.42
_PRESENTED_SIDE = 0.4  # of the screen's width


@dataclass(frozen=True)
class _Arrangement:
    """What a presentation puts back when it ends."""

    geometry: QByteArray
    state: Qt.WindowState
    side_width: int
    panel: str | None  # None if it stayed open


class MainWindow(QMainWindow):
    file_dropped = Signal(Path)
    reopening_wanted = Signal(Path)  # with other options
    panel_changed = Signal(str)
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.commands = Actions(self)
        self.canvas = Canvas()
        self.column_bar = ColumnBar(self.commands)
        self.transport = Transport(self.commands)
        self.inertia_panel = InertiaPanel(self.commands)
        self.inertia_strip = InertiaStrip()
        self.classes_panel = ClassesPanel(self.commands)
        self.rail = Rail(self.commands)
        self.status = StatusBar(self.commands)
        self.may_close: Callable[[], bool] = lambda: True
        self.panel = FIRST_PANEL
        self._concealed = False
        self._usual: _Arrangement | None = None  # while presenting

        self.setWindowIcon(icon("app", "black"))
        self.setAcceptDrops(True)
        self.setStatusBar(self.status)
        for menu in self.commands.menu_bar:
            self.menuBar().addMenu(menu)
        self._add_tools()
        self._lay_out()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.scale_side(1)
        self.fill_panel(FIRST_PANEL, self.classes_panel)
        self.show_panel(FIRST_PANEL)
        self._show_parts()
        self.canvas.setFocus()
        KeySharing(self)

    def show_panel(self, name: str) -> None:
        """One at a time. Beside a wide one, the side keeps the classes."""
        name = name if name in self._pages else FIRST_PANEL
        page, old = self._pages[name], self._pages[self.panel]
        if page is not old and (focus := self.focusWidget()) and old.isAncestorOf(focus):
            self.canvas.setFocus()  # what cannot be seen must not keep the keyboard
        is_wide = self._wide.indexOf(page) >= 0
        self._side.setCurrentWidget(self._pages[FIRST_PANEL] if is_wide else page)
        if is_wide:
            self._wide.setCurrentWidget(page)
        self.rail.mark(name)
        for panel in PANELS:
            self.commands[panel.action.name].setChecked(panel.name == name)
        if name != self.panel:
            self.panel = name
            self._show_parts()
            self.panel_changed.emit(name)

    def conceal_answers(self, concealed: bool) -> None:
        self._concealed = concealed
        self._show_parts()

    def start_presenting(self) -> None:
        """Full screen, with little but the canvas. A panel that asks questions stays."""
        panel = None if self._concealed else self.panel
        side = self._beside.width()
        self._usual = _Arrangement(self.saveGeometry(), self.windowState(), side, panel)
        self.show_panel(FIRST_PANEL if panel else self.panel)
        self._show_parts()
        self.showFullScreen()
        self._set_side_width(round(self.screen().size().width() * _PRESENTED_SIDE))
        self.canvas.setFocus()

    def stop_presenting(self) -> None:
        usual, self._usual = self._usual, None
        if usual is not None:
            if usual.panel is not None and not self._concealed:
                self.show_panel(usual.panel)
            self._show_parts()
            self.setWindowState(usual.state)
            self._set_side_width(usual.side_width)

    @property
    def usual_geometry(self) -> QByteArray:
        return self.saveGeometry() if self._usual is None else self._usual.geometry

    def fill_panel(self, name: str, view: QWidget) -> None:
        self._pages[name].hold(view)

    def scale_side(self, zoom: float) -> None:
        self._set_side_width(round(min(_SIDE_WIDTH * zoom, self.width() * 0.4)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._usual is not None:
            self.commands["presentation"].trigger()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        """The desktop, too, can take a window out of full screen."""
        super().changeEvent(event)
        by_desktop = event.type() == QEvent.Type.WindowStateChange and event.spontaneous()
        if by_desktop and self._usual is not None and not self.isFullScreen():
            self.commands["presentation"].trigger()

    def createPopupMenu(self) -> None:
        """Qt's own would offer to hide the tools."""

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

    def _show_parts(self) -> None:
        presenting, answers = self._usual is not None, not self._concealed
        is_wide = self._wide.indexOf(self._pages[self.panel]) >= 0
        for frill in (self.menuBar(), self._tools, self.rail, self.status.count, self.status.place):
            frill.setVisible(not presenting)
        for part, shown in (
            (self.column_bar, answers and not presenting),
            (self.inertia_panel, answers and not presenting),
            (self.inertia_strip, answers and presenting),
            (self.transport, answers),
            (self._wide, is_wide),
            (self._beside, not presenting or not (is_wide or self.panel == FIRST_PANEL)),
        ):
            part.setVisible(shown)

    def _set_side_width(self, width: int) -> None:
        """The picture takes up any difference, now or when the window's size changes."""
        self._across.setSizes([_LEAST_PICTURE_WIDTH, width])

    def _add_tools(self) -> None:
        tools = self._tools = QToolBar(tr("Tools"), movable=False, iconSize=QSize(22, 22))
        tools.setObjectName("tools")
        tools.setAccessibleName(tr("Tools"))
        for names in ([spec.name for spec in TOOLS], ["fit", "snap", "lock"], ["undo", "redo"]):
            if tools.actions():
                tools.addSeparator()
            for action in (self.commands[name] for name in names):
                tools.addAction(action)
                tools.widgetForAction(action).setAccessibleName(action.iconText())
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, tools)

    def _lay_out(self) -> None:
        self._side, self._wide = QStackedWidget(), QStackedWidget()
        self._pages = {panel.name: PanelFrame() for panel in PANELS}
        for panel in PANELS:
            (self._wide if panel.wide else self._side).addWidget(self._pages[panel.name])
        self.transport.setObjectName("transport")
        picture = _packed(column(self.column_bar, self.canvas, self.transport))
        picture.setMinimumWidth(_LEAST_PICTURE_WIDTH)
        self._beside = _packed(column(self.inertia_panel, self._side))
        self._beside.setMinimumWidth(_LEAST_SIDE_WIDTH)
        self._across = _split(Qt.Orientation.Horizontal, picture, self._beside)
        down = _split(Qt.Orientation.Vertical, self._across, self._wide)
        wide = round(_SIZE.height() * _WIDE_SHARE)
        down.setSizes([_SIZE.height() - wide, wide])
        self.setCentralWidget(_packed(column(self.inertia_strip, row(down, self.rail))))


def _packed(layout: QLayout) -> QWidget:
    layout.setSpacing(0)
    layout.setContentsMargins(0, 0, 0, 0)
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def _split(orientation: Qt.Orientation, growing: QWidget, other: QWidget) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=1)
    splitter.addWidget(growing)
    splitter.addWidget(other)
    splitter.setStretchFactor(0, 1)
    return splitter


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
