"""Every action and panel, declared once. Menus, toolbars and the rail are built from these."""

from dataclasses import dataclass

from voronoi_gui.translation import translatable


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
    name: str
    title: str
    entries: tuple[Spec | Menu | None, ...] = ()  # None is a separator
    exclusive: bool = False


@dataclass(frozen=True)
class PanelSpec:
    name: str
    action: Spec
    heading: str = ""  # of the group that it begins in the rail
    wide: bool = False  # opens across the window


def _panel(
    name: str, text: str, keys: str, tip: str, heading: str = "", wide: bool = False
) -> PanelSpec:
    return PanelSpec(name, _switch(f"panel_{name}", text, keys, tip), heading, wide)


def _switch(name: str, text: str, keys: str = "", tip: str = "", icon: str = "") -> Spec:
    return Spec(name, text, keys, tip, icon, checkable=True)


TOOLS = (
    _switch(
        "tool_move",
        translatable("&Add and Move"),
        "V",
        translatable("Click to add a point; drag to move"),
        "pointer",
    ),
    _switch(
        "tool_spray",
        translatable("&Spray Points"),
        "S",
        translatable("Drag to spray points"),
        "spray",
    ),
    _switch(
        "tool_centre",
        translatable("Add a &Centre"),
        "C",
        translatable("Click to add a centre"),
        "centre",
    ),
    _switch(
        "tool_erase",
        translatable("&Erase"),
        "E",
        translatable("Click or drag over points or centres"),
        "erase",
    ),
    _switch(
        "tool_class",
        translatable("Give a C&lass"),
        "L",
        translatable("Click or lasso points to class them"),
        "classify",
    ),
)
FIRST_PANEL = "classes"
PANELS = (
    _panel(
        FIRST_PANEL,
        translatable("C&lasses"),
        "Ctrl+0",
        translatable("The classes, their centres and the run"),
    ),
    _panel(
        "data",
        translatable("&Data"),
        "Ctrl+1",
        translatable("The rows, to read and to type into"),
        wide=True,
    ),
    _panel(
        "working",
        translatable("&Working"),
        "Ctrl+2",
        translatable("The calculation, written out"),
        translatable("Learn"),
    ),
    _panel(
        "practice",
        translatable("P&ractice"),
        "Ctrl+8",
        translatable("Hide the answers, and work out the steps yourself"),
    ),
    _panel(
        "compare",
        translatable("&Compare"),
        "Ctrl+3",
        translatable("Pinned partitions side by side"),
    ),
    _panel(
        "partitions",
        translatable("&All Partitions"),
        "Ctrl+4",
        translatable("Every partition of a few points"),
    ),
    _panel("starts", translatable("S&tarts"), "F7", translatable("Where each start leads")),
    _panel(
        "hierarchy",
        translatable("&Hierarchy"),
        "F8",
        translatable("Ward's merges, as a tree to cut"),
    ),
    _panel(
        "columns",
        translatable("C&olumns"),
        "Ctrl+7",
        translatable("How the table was read, and which columns are used"),
        translatable("Analyse"),
        wide=True,
    ),
    _panel(
        "profiles",
        translatable("Pro&files"),
        "Ctrl+9",
        translatable("What each class is like"),
        wide=True,
    ),
    _panel(
        "choose_k",
        translatable("Choose &k"),
        "Ctrl+6",
        translatable("Compare different numbers of classes"),
    ),
    _panel(
        "discrimination",
        translatable("D&iscrimination"),
        "Ctrl+5",
        translatable("Learn a rule from known classes"),
    ),
)
_EXPORTS = (
    Spec("export_picture", translatable("&Picture (PNG, SVG, PDF)…"), "Ctrl+E"),
    Spec("export_run", translatable("&Run as Animated GIF…")),
    Menu(
        "picture_parts",
        translatable("&Leave Out of Pictures"),
        (
            _switch("omit_cells", translatable("&Cells and Hulls")),
            _switch("omit_centres", translatable("C&entres and Centroids")),
            _switch("omit_inertias", translatable("&Inertias")),
        ),
    ),
    None,
    Spec(
        "export_report",
        translatable("Re&port (HTML)…"),
        tip=translatable("One page with the picture, profiles and verdict"),
    ),
    Spec(
        "save_model",
        translatable("&Model…"),
        tip=translatable("What it takes to give new rows these classes"),
    ),
    Spec(
        "save_certificate",
        translatable("Certi&ficate of the Proof…"),
        tip=translatable("A file by which anybody can check the proof"),
    ),
    Spec("export_centres", translatable("&Centres…")),
    Spec(
        "export_cells",
        translatable("&Territories (GeoJSON)…"),
        tip=translatable("The cells and centres of a map"),
    ),
    Spec("export_summary", translatable("Class &Summary…")),
)
_THEMES = (
    _switch("theme_system", translatable("As the &System")),
    _switch("theme_light", translatable("&Light")),
    _switch("theme_dark", translatable("&Dark")),
)
_FILE = (
    Spec("new", translatable("&New"), "Ctrl+N"),
    Spec("open", translatable("&Open…"), "Ctrl+O"),
    Spec("open_with_options", translatable("Open with O&ptions…"), "Ctrl+Shift+O"),
    Menu("recent", translatable("Open &Recent")),
    None,
    Spec("save", translatable("&Save"), "Ctrl+S"),
    Spec("save_as", translatable("Save &As…"), "Ctrl+Shift+S"),
    Spec(
        "save_workspace",
        translatable("Save &Workspace…"),
        tip=translatable("The whole scene, in one file"),
    ),
    _switch(
        "save_details",
        translatable("Save with &Distances and Silhouettes"),
        tip=translatable(
            "Two more columns: how far each row is from its centre, and how well it fits"
        ),
    ),
    Menu("export", translatable("&Export"), _EXPORTS),
    None,
    Spec(
        "classify_file",
        translatable("Classif&y Another File…"),
        tip=translatable("By the classes on screen, or by a saved model"),
    ),
    Spec(
        "make_exercises",
        translatable("Make E&xercises…"),
        tip=translatable("A question sheet, its key and practice workspaces"),
    ),
    None,
    Spec("quit", translatable("&Quit"), "Ctrl+Q"),
)
_EDIT = (
    Spec("undo", translatable("&Undo"), "Ctrl+Z", icon="undo"),
    Spec("redo", translatable("&Redo"), "Ctrl+Shift+Z|Ctrl+Y", icon="redo"),
    None,
    Spec(
        "copy",
        translatable("&Copy Rows"),
        "Ctrl+C",
        translatable("The selected rows, or all of them"),
    ),
    Spec("copy_picture", translatable("Copy P&icture"), "Ctrl+Shift+C"),
    Spec("paste", translatable("&Paste"), "Ctrl+V", translatable("Rows from a spreadsheet")),
    Spec("delete", translatable("&Delete Selected Rows"), "Del|Backspace"),
    None,
    Menu("tool", translatable("&Tool"), TOOLS, exclusive=True),
    _switch(
        "lock",
        translatable("&Lock the Points"),
        "K",
        translatable("While locked, no click or drag changes a row"),
        "unlocked",
    ),
    _switch("snap", translatable("Snap to &Grid"), "G", icon="grid"),
    _switch(
        "standardize",
        translatable("&Standardise"),
        "",
        translatable("Divide each column by its standard deviation"),
    ),
    Menu("weight_by", translatable("&Weight by Column")),
    Menu("classes_from_column", translatable("Classes &from Column")),
)
_CENTRES = (
    Spec(
        "step",
        translatable("&Step"),
        "Space|PgDown",
        translatable("Move each centre to its centroid, then reassign the points"),
    ),
    Spec("back", translatable("&Back"), "Shift+Space|PgUp", translatable("One step back"), "back"),
    Spec(
        "reset",
        translatable("&Reset"),
        "Home",
        translatable("Back to the start of the run"),
        "reset",
    ),
    _switch("play", translatable("&Play"), "P", translatable("Step by itself, or pause"), "play"),
    _switch(
        "half_steps",
        translatable("&Half Steps"),
        "H",
        translatable("Stop between moving the centres and changing the classes"),
    ),
    Spec("run_to_end", translatable("Run to the &End"), "End", icon="end"),
    None,
    Spec(
        "place",
        translatable("P&lace Centres"),
        "R",
        translatable("New starting centres, by this method and seed"),
    ),
    Spec("more_classes", translatable("&More Classes"), "]"),
    Spec("fewer_classes", translatable("Fe&wer Classes"), "["),
    Spec(
        "fill_empty",
        translatable("Move Empt&y Centres"),
        "",
        translatable("Each goes to the worst-served point"),
    ),
    None,
    Spec(
        "find_best",
        translatable("&Find Best"),
        "B",
        translatable("Search for the partition with the least inertia within"),
    ),
    Spec(
        "search_longer",
        translatable("Search Lo&nger"),
        "Shift+B",
        translatable("Go on from here, with twice the effort"),
    ),
    Spec(
        "prove",
        translatable("Pr&ove"),
        "O",
        translatable("Prove that no partition is better, or find one that is"),
    ),
    Spec("prove_within", translatable("Prove with a &Time Limit…")),
    Spec(
        "prove_longer",
        translatable("&Keep Going"),
        "Shift+O",
        translatable("Go on proving from where it stopped"),
    ),
    Spec("stop", translatable("Stop"), "Esc", translatable("Stop the work in progress")),
    None,
    Spec(
        "pin",
        translatable("P&in Partition"),
        "Ctrl+D",
        translatable("Keep this partition, to compare it with others"),
    ),
)
_VIEW = (
    *(panel.action for panel in PANELS),
    None,
    Spec("fit", translatable("&Fit to Data"), "F", icon="fit"),
    _switch(
        "equal_axes",
        translatable("&Equal Axes"),
        "",
        translatable("The same scale along both axes"),
    ),
    _switch(
        "principal",
        translatable("Principal Pla&ne"),
        "",
        translatable("See the plane that keeps the most inertia"),
    ),
    None,
    _switch("trails", translatable("Centre &Trails"), "T"),
    _switch("legend", translatable("Le&gend")),
    _switch("lines", translatable("Point-to-Centre &Lines"), "D"),
    _switch(
        "spokes",
        translatable("&Spokes from g"),
        "M",
        translatable("The centroid g, joined to each class's centroid"),
    ),
    _switch("reference_symbols", translatable("&Reference Classes as Symbols")),
    None,
    Menu("theme", translatable("T&heme"), _THEMES, exclusive=True),
    Menu("language", translatable("L&anguage")),
    _switch(
        "presentation",
        translatable("&Presentation Mode"),
        "F5",
        translatable("Full screen, with larger type and marks"),
    ),
)
_HELP = (
    Spec("guide", translatable("&Guide")),
    Spec("theory", translatable("&Theory"), "F1"),
    Spec("shortcuts", translatable("&Shortcuts"), "Ctrl+/"),
    Spec("about", translatable("&About")),
)
MENUS = (
    Menu("file", translatable("&File"), _FILE),
    Menu("edit", translatable("&Edit"), _EDIT),
    Menu("samples", translatable("&Samples")),
    Menu("centres", translatable("&Centres"), _CENTRES),
    Menu("view", translatable("&View"), _VIEW),
    Menu("help", translatable("&Help"), _HELP),
)
