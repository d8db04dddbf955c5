"""Colours, and the look of the window in light and dark."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from voronoi_gui.bundle import bundled
from voronoi_gui.model.colours import ON_WHITE, Palette

_MOST_PANEL_ZOOM = 1.4  # or a panel would not fit beside the canvas


@dataclass(frozen=True, eq=False)
class Theme:
    dark: bool
    window: str
    paper: str
    ink: str
    muted: str
    line: str
    accent: str
    between: str  # of J_M, where J_W is in ink; no class has either colour
    classes: Palette
    tint: float  # how much of a class's colour its cell gets

    def colour(self, index: int) -> QColor:
        """For `Identities.colour`; grey for −1, which is no class."""
        return _colour(self, index)

    def tinted(self, index: int) -> QColor:
        return _tint(self, index)


@cache
def _colour(theme: Theme, index: int) -> QColor:
    return QColor(theme.muted if index < 0 else theme.classes.colour(index))


@cache
def _tint(theme: Theme, index: int) -> QColor:
    return mixed(QColor(theme.paper), theme.colour(index), theme.tint)


LIGHT = Theme(
    dark=False,
    window="#f3f4f6",
    paper="#ffffff",
    ink="#1c2330",
    muted="#636c7b",
    line="#d5d9e0",
    accent="#1f66c1",
    between="#7c5cd6",
    classes=ON_WHITE,
    tint=0.11,
)
DARK = Theme(
    dark=True,
    window="#22262e",
    paper="#16191f",
    ink="#e6e9ef",
    muted="#9aa3b2",
    line="#3a404c",
    accent="#5b9ff0",
    between="#a68bf5",
    classes=Palette(
        (
            *("#3d9be0", "#f0b030", "#24bd8f", "#e08fbd", "#f0782a"),
            *("#9bd6f7", "#c9527f", "#c2c24f", "#8f80e8", "#6fd0bf"),
        ),
        taken=("#9aa3b2", "#a68bf5"),
        lightness=(0.52, 0.9),
    ),
    tint=0.13,
)


def theme_of(widget: QWidget) -> Theme:
    return DARK if widget.palette().window().color().lightness() < 128 else LIGHT


def mixed(first: QColor, second: QColor, share: float) -> QColor:
    red, green, blue = (
        round(a + (b - a) * share)
        for a, b in (
            (first.red(), second.red()),
            (first.green(), second.green()),
            (first.blue(), second.blue()),
        )
    )
    return QColor(red, green, blue)


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def readable_on(colour: QColor) -> QColor:
    brightness = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()
    return QColor("#10141b" if brightness > 0.52 else "#ffffff")


def palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    window, ink = QColor(theme.window), QColor(theme.ink)
    result = QPalette(mixed(window, QColor("white"), 0.06 if theme.dark else 0.5), window)
    for colour, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.paper, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.paper, (role.HighlightedText,)),
    ):
        for each in roles:
            result.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, each, mixed(window, ink, 0.35))
    return result


def style_sheet(theme: Theme, usual: float, zoom: float) -> str:
    """`usual` is the size of ordinary type. What the audience reads grows by all of the zoom."""
    points, large = usual * min(zoom, _MOST_PANEL_ZOOM), usual * zoom
    window, accent = QColor(theme.window), QColor(theme.accent)
    hover = mixed(window, QColor(theme.ink), 0.08).name()
    chosen = mixed(window, accent, 0.2).name()
    return f"""
        QWidget {{ font-size: {points}pt; }}
        QSplitter::handle {{ background: {theme.line}; }}
        QToolBar {{ border: none; border-right: 1px solid {theme.line}; padding: 3px;
                    spacing: 2px; }}
        QToolBar::separator {{ background: {theme.line}; height: 1px; margin: 5px 4px; }}
        QToolButton[flat=true], QToolBar QToolButton {{
            border: 1px solid transparent; border-radius: 5px; padding: 4px; }}
        QToolButton[flat=true]:hover, QToolBar QToolButton:hover {{ background: {hover}; }}
        QToolBar QToolButton:checked {{ background: {chosen}; }}
        QToolButton[flat=true]:focus {{ border-color: {theme.accent}; }}
        QToolButton[primary=true] {{
            background: {theme.accent}; color: {theme.paper}; font-weight: bold;
            border: 1px solid transparent; border-radius: 5px; padding: 5px 18px; }}
        QToolButton[primary=true]:hover {{ background: {accent.lighter(112).name()}; }}
        QToolButton[primary=true]:pressed {{ background: {accent.darker(115).name()}; }}
        QToolButton[primary=true]:focus {{ border-color: {theme.ink}; }}
        QToolButton[primary=true]:disabled {{ background: {theme.line}; color: {theme.muted}; }}
        QStatusBar {{ border-top: 1px solid {theme.line};
                      min-height: {round(1.5 * usual + 1.35 * large)}px; }}
        QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
        QStatusBar::item {{ border: none; }}
        QCheckBox::indicator:unchecked, QTableView::indicator:unchecked {{
            width: 12px; height: 12px; border-radius: 2px;
            border: 1px solid {theme.muted}; background: {theme.paper}; }}
        QCheckBox::indicator:unchecked:disabled {{ border-color: {theme.line}; }}
        #rail {{ border-left: 1px solid {theme.line}; }}
        #rail QPushButton {{ border: 1px solid transparent; border-radius: 5px; padding: 4px 7px;
                             text-align: left; }}
        #rail QPushButton:hover {{ background: {hover}; }}
        #rail QPushButton:checked {{ background: {chosen}; }}
        #rail QPushButton:focus {{ border-color: {theme.accent}; }}
        QLabel[role=heading] {{ color: {theme.muted}; font-size: {points * 0.8}pt;
                                font-weight: bold; padding: 10px 0 2px 4px; }}
        QLabel[role=muted] {{ color: {theme.muted}; }}
        QLabel[role=strong] {{ font-weight: bold; }}
        QLabel[role=figure], QLabel[role=between] {{ font-size: {points * 1.4}pt;
                                                     font-weight: bold; }}
        QLabel[role=between] {{ color: {theme.between}; }}
        QLabel[role=tip] {{ background: {theme.ink}; color: {theme.paper};
                            border-radius: 4px; padding: 4px 6px; }}
        QStatusBar QLabel, #transport QWidget, #canvas QLabel {{ font-size: {large}pt; }}
        #strip QLabel {{ font-size: {large * 1.2}pt; }}
    """


def icon(name: str, colour: str) -> QIcon:
    result = QIcon()
    renderer = QSvgRenderer(QByteArray(_drawing(name).replace(b"currentColor", colour.encode())))
    for size in (22, 44, 88):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        result.addPixmap(pixmap)
    return result


@cache
def _drawing(name: str) -> bytes:
    return bundled(f"resources/icons/{name}.svg").read_bytes()
