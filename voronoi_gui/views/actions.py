"""Every action, declared once. Menus, toolbars and the sheet of shortcuts are built from these."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QMenu, QWidget

from voronoi_gui.views.theme import Theme, icon


@dataclass(frozen=True)
class Spec:
    name: str
    text: str
    keys: str = ""  # several are separated by |
    tip: str = ""
    icon: str = ""
    checkable: bool = False


@dataclass(frozen=True)
class Menu:
    title: str
    entries: tuple["Spec | Menu | None", ...] = ()  # None is a separator
    exclusive: bool = False


def _switch(name: str, text: str, keys: str = "", tip: str = "", icon: str = "") -> Spec:
    return Spec(name, text, keys, tip, icon, checkable=True)


TOOLS = (
    _switch("tool_move", "&Add and Move", "V", "Click to add a point; drag to move", "pointer"),
    _switch("tool_spray", "&Spray Points", "S", "Drag to spray points", "spray"),
    _switch("tool_centre", "Add a &Centre", "C", "Click to add a centre", "centre"),
    _switch("tool_erase", "&Erase", "E", "Click or drag over points or centres", "erase"),
    _switch("tool_class", "Give a C&lass", "L", "Click or lasso points to class them", "classify"),
)
DOCKS = (
    _switch("dock_data", "&Data", "Ctrl+1", "The rows, to read and to type into"),
    _switch("dock_working", "&Working", "Ctrl+2", "The calculation, written out"),
    _switch("dock_compare", "&Compare", "Ctrl+3", "Pinned partitions side by side"),
    _switch("dock_partitions", "&All Partitions", "Ctrl+4", "Every partition of a few points"),
    _switch("dock_discrimination", "D&iscrimination", "Ctrl+5", "Learn a rule from known classes"),
    _switch("dock_choose_k", "Choose &k", "Ctrl+6", "Compare different numbers of classes"),
)
_EXPORTS = (
    Spec("export_picture", "&Picture (PNG, SVG, PDF)…", "Ctrl+E"),
    Spec("export_run", "&Run as Animated GIF…"),
    Spec("export_centres", "&Centres…"),
    Spec("export_summary", "Class &Summary…"),
)
_THEMES = (
    _switch("theme_system", "As the &System"),
    _switch("theme_light", "&Light"),
    _switch("theme_dark", "&Dark"),
)
_FILE = (
    Spec("new", "&New", "Ctrl+N"),
    Spec("open", "&Open…", "Ctrl+O"),
    Spec("open_with_options", "Open with O&ptions…", "Ctrl+Shift+O"),
    Menu("Open &Recent"),
    None,
    Spec("save", "&Save", "Ctrl+S"),
    Spec("save_as", "Save &As…", "Ctrl+Shift+S"),
    Spec("save_workspace", "Save &Workspace…", tip="The whole scene, in one file"),
    Menu("&Export", _EXPORTS),
    None,
    Spec("quit", "&Quit", "Ctrl+Q"),
)
_EDIT = (
    Spec("undo", "&Undo", "Ctrl+Z", icon="undo"),
    Spec("redo", "&Redo", "Ctrl+Shift+Z|Ctrl+Y", icon="redo"),
    None,
    Spec("copy", "&Copy Rows", "Ctrl+C", "The selected rows, or all of them"),
    Spec("copy_picture", "Copy P&icture", "Ctrl+Shift+C"),
    Spec("paste", "&Paste", "Ctrl+V", "Rows from a spreadsheet"),
    Spec("delete", "&Delete Selected Rows", "Del|Backspace"),
    None,
    Menu("&Tool", TOOLS, exclusive=True),
    _switch("snap", "Snap to &Grid", "G", icon="grid"),
    _switch("standardize", "&Standardise", "", "Divide each column by its standard deviation"),
    Menu("Classes &from Column"),
)
_CENTRES = (
    Spec("step", "&Step", "Space", "Move each centre to its centroid, then reassign the points"),
    Spec("back", "&Back", "Shift+Space", "One step back", "back"),
    Spec("reset", "&Reset", "Home", "Back to the start of the run", "reset"),
    _switch("play", "&Play", "P", "Step by itself, or pause", "play"),
    Spec("run_to_end", "Run to the &End", "End", icon="end"),
    None,
    Spec("place", "P&lace Centres", "R", "New starting centres, by this method and seed"),
    Spec("more_classes", "&More Classes", "]"),
    Spec("fewer_classes", "Fe&wer Classes", "["),
    Spec("fill_empty", "Move Empt&y Centres", "", "Each goes to the worst-served point"),
    None,
    Spec("find_best", "&Find Best", "B", "Search for the partition with the least inertia within"),
    Spec("search_longer", "Search Lo&nger", "Shift+B", "Go on from here, with twice the effort"),
    Spec("prove", "Pr&ove", "O", "Prove that no partition is better, or find one that is"),
    Spec("prove_within", "Prove with a &Time Limit…"),
    Spec("stop", "Stop", "Esc", "Stop the work in progress"),
    None,
    Spec("pin", "P&in Partition", "Ctrl+D", "Keep this partition, to compare it with others"),
)
_VIEW = (
    *DOCKS,
    None,
    Spec("fit", "&Fit to Data", "F", icon="fit"),
    _switch("equal_axes", "&Equal Axes", "", "The same scale along both axes"),
    _switch("principal", "Principal Pla&ne", "", "See the plane that keeps the most inertia"),
    None,
    _switch("trails", "Centre &Trails", "T"),
    _switch("lines", "Point-to-Centre &Lines", "D"),
    _switch("spokes", "&Spokes from g", "M", "The centroid g, joined to each class's centroid"),
    _switch("reference_symbols", "&Reference Classes as Symbols"),
    None,
    Menu("T&heme", _THEMES, exclusive=True),
    _switch("presentation", "&Presentation Mode", "F5", "Larger type and marks"),
)
_HELP = (
    Spec("theory", "&Theory", "F1"),
    Spec("shortcuts", "&Shortcuts", "Ctrl+/"),
    Spec("about", "&About"),
)
MENUS = (
    Menu("&File", _FILE),
    Menu("&Edit", _EDIT),
    Menu("&Samples"),
    Menu("&Centres", _CENTRES),
    Menu("&View", _VIEW),
    Menu("&Help", _HELP),
)


class Actions:
    """The window's actions and menus, by name. A menu's name is its title without the &."""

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
            if name == "play":
                pause = icon("pause", theme.ink)
                for size in pause.availableSizes():
                    picture.addPixmap(pause.pixmap(size, 1.0), state=picture.State.On)
            self[name].setIcon(picture)

    def _menu(self, declared: Menu) -> QMenu:
        menu = self.menus[declared.title.replace("&", "")] = QMenu(declared.title, self._window)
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
        action = self._actions[spec.name] = QAction(spec.text, self._window)
        action.setObjectName(spec.name)
        action.triggered.connect(_enter_typed_number)  # first, so that every handler sees it
        action.setCheckable(spec.checkable)
        action.setIconVisibleInMenu(False)
        action.setShortcuts([QKeySequence(keys) for keys in spec.keys.split("|") if keys])
        if spec.tip or spec.icon:
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip((spec.tip or action.iconText()) + (f" ({keys})" if keys else ""))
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
