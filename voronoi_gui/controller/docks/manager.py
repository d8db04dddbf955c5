"""Opens and closes the docks. One that cannot be seen is neither built nor told anything."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.views.main_window import MainWindow

_REST_MS = 120  # between refreshes during a drag, so that it stays fluid


@dataclass(frozen=True)
class Desk:
    window: MainWindow
    session: Session
    presenter: Presenter


class Panel(QObject):
    """The controller of one dock's contents."""

    view: QWidget

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window)
        self.window, self.session, self.presenter = desk.window, desk.session, desk.presenter

    def refresh(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def conceal(self) -> None:
        """The dock has gone out of sight: give up any work."""


class Docks(QObject):
    def __init__(self, desk: Desk, kinds: Mapping[str, Callable[[Desk], Panel]]) -> None:
        super().__init__(desk.window)
        self._desk, self._kinds = desk, kinds
        self._panels: dict[str, Panel] = {}
        self._seen: set[str] = set()
        self._behind = self._dragging = False
        self._author: object = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._catch_up)
        for name, dock in desk.window.docks.items():
            dock.visibilityChanged.connect(partial(self._follow_visibility, name))
            desk.window.commands[name].triggered.connect(
                lambda _=False, name=name: self._toggle(name)
            )
        desk.session.edited.connect(self._note_author)
        desk.session.shown.connect(self._notice)
        desk.window.closed.connect(self._rest.stop)

    def _toggle(self, name: str) -> None:
        """An open dock behind another comes to the front rather than closing."""
        dock = self._desk.window.docks[name]
        dock.setVisible(name not in self._seen)
        self._desk.window.commands[name].setChecked(not dock.isHidden())
        if dock.isHidden():
            self._desk.window.canvas.setFocus()
            return
        dock.raise_()
        self._follow_visibility(name, True)
        dock.widget().setFocus()

    def _follow_visibility(self, name: str, visible: bool) -> None:
        window = self._desk.window
        window.commands[name].setChecked(not window.docks[name].isHidden())
        if visible and name not in self._seen:
            if name not in self._panels:
                self._panels[name] = self._kinds[name](self._desk)
                window.docks[name].setWidget(self._panels[name].view)
            self._seen.add(name)
            self._panels[name].refresh(self._desk.session.snapshot)
            window.name_tabs()
        elif not visible and name in self._seen:
            self._seen.remove(name)
            self._panels[name].conceal()

    def _notice(self) -> None:
        self._behind = bool(self._seen)
        if not (self._dragging and self._rest.isActive()):
            self._catch_up()

    def _note_author(self, author: object) -> None:
        self._dragging, self._author = author is not None and author is self._author, author

    def _catch_up(self) -> None:
        if self._behind:
            self._behind = False
            for name in sorted(self._seen):
                self._panels[name].refresh(self._desk.session.snapshot)
            self._rest.start()
