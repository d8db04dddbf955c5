"""Shows the panel that the rail names. One that cannot be seen is neither built nor told."""

from collections.abc import Mapping
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.views.menus import FIRST_PANEL, PANELS

_REST_MS = 120  # between refreshes during a drag, so that it stays fluid


class PanelManager(QObject):
    def __init__(self, context: PanelContext, kinds: Mapping[str, str]) -> None:
        """`kinds` names each panel's class, which is imported when it is first shown."""
        super().__init__(context.window)
        self._context, self._kinds, self._window = context, kinds, context.window
        self._panels: dict[str, Panel] = {}
        self._seen: Panel | None = None
        self._behind = self._dragging = False
        self._author: object = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._catch_up)
        for panel in PANELS:
            self._window.commands[panel.action.name].triggered.connect(
                lambda _=False, name=panel.name: self._toggle(name)
            )
        self._window.panel_changed.connect(self._follow_choice)
        self._window.closed.connect(self._rest.stop)
        context.session.edited.connect(self._note_author)
        context.session.shown.connect(self._notice)

    def _toggle(self, name: str) -> None:
        """Choosing the open panel again puts it away."""
        self._window.show_panel(FIRST_PANEL if name == self._window.panel else name)
        (self._seen.view if self._seen else self._window.canvas).setFocus()

    def _follow_choice(self, name: str) -> None:
        if self._seen is not None:
            self._seen.conceal()
        if name in self._kinds and name not in self._panels:
            kind = getattr(import_module(f"{__package__}.{name}"), self._kinds[name])
            self._panels[name] = kind(self._context)
            self._window.fill_panel(name, self._panels[name].view)
        self._seen, self._behind = self._panels.get(name), True
        self._catch_up()

    def _notice(self) -> None:
        self._behind = True
        if not (self._dragging and self._rest.isActive()):
            self._catch_up()

    def _note_author(self, author: object) -> None:
        self._dragging, self._author = author is not None and author is self._author, author

    def _catch_up(self) -> None:
        if self._behind and self._seen is not None:
            self._behind = False
            self._seen.refresh(self._context.session.snapshot)
            self._rest.start()
