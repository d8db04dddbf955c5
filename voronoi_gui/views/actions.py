"""The window's actions and menus, built from their declarations."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QMenu, QWidget

from voronoi_gui.translation import tr
from voronoi_gui.views.menus import MENUS, Menu, Spec
from voronoi_gui.views.theme import Theme, icon

_WHEN_CHECKED = {"play": "pause", "unlocked": "locked"}


class Actions:
    """The window's actions and menus, by name."""

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._actions: dict[str, QAction] = {}
        self._icons: dict[str, str] = {}
        self.menus: dict[str, QMenu] = {}
        self.menu_bar = [self._menu(menu) for menu in MENUS]

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def bind(self, **handlers: Callable[[], object]) -> None:
        for name, handler in handlers.items():
            self[name].triggered.connect(lambda _checked=False, handler=handler: handler())

    def use_theme(self, theme: Theme) -> None:
        for name, drawing in self._icons.items():
            picture = icon(drawing, theme.ink)
            if drawing in _WHEN_CHECKED:
                checked = icon(_WHEN_CHECKED[drawing], theme.ink)
                for size in checked.availableSizes():
                    picture.addPixmap(checked.pixmap(size, 1.0), state=picture.State.On)
            self[name].setIcon(picture)

    def _menu(self, declared: Menu) -> QMenu:
        menu = self.menus[declared.name] = QMenu(tr(declared.title), self._window)
        menu.setToolTipsVisible(True)
        group = QActionGroup(menu) if declared.exclusive else None
        for entry in declared.entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Menu):
                menu.addMenu(self._menu(entry))
            else:
                menu.addAction(self._action(entry, group))
        return menu

    def _action(self, spec: Spec, group: QActionGroup | None) -> QAction:
        action = self._actions[spec.name] = QAction(tr(spec.text), self._window)
        action.setObjectName(spec.name)
        action.triggered.connect(_enter_typed_number)  # first, so that every handler sees it
        action.setCheckable(spec.checkable)
        action.setIconVisibleInMenu(False)
        action.setShortcuts([QKeySequence(keys) for keys in spec.keys.split("|") if keys])
        if spec.tip or spec.icon:
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            tip = tr(spec.tip) if spec.tip else action.iconText()
            action.setToolTip(f"{tip} ({keys})" if keys else tip)
        if spec.icon:
            self._icons[spec.name] = spec.icon
        if group is not None:
            group.addAction(action)
        self._window.addAction(action)
        return action


def _enter_typed_number() -> None:
    """Buttons and shortcuts leave the focus where it is, so Qt would go on waiting for Enter."""
    if isinstance(box := QApplication.focusWidget(), QAbstractSpinBox):
        box.interpretText()
