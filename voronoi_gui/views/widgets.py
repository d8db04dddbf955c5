"""Small controls, each with an accessible name, and none that reads a user's text as HTML."""

import html
from collections.abc import Iterable, Sequence

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
)
from PySide6.QtGui import QAction, QFont, QFontMetricsF, QPainter, QPaintEvent, QStaticText
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QTableView,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from voronoi_gui.text.working import with_subscripts
from voronoi_gui.views.theme import theme_of

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
STRETCH = None
_Item = QWidget | QLayout | None


def label(text: str = "", role: str = "", name: str = "", wrap: bool = False) -> QLabel:
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    result.setAccessibleName(name)
    return result


def formula_label(formula: str, role: str = "") -> QLabel:
    result = label(with_subscripts(formula), role)
    result.setTextFormat(Qt.TextFormat.RichText)
    result.setIndent(2)  # the tail of a J reaches left of its box
    return result


def paint_formula(painter: QPainter, formula: str, x: float, y: float) -> None:
    """Each _ lowers the next letter. Qt's rich text would come out as outlines in an SVG."""
    usual = painter.font()
    small = QFont(usual)
    small.setPixelSize(round(usual.pixelSize() * 0.72))
    for index, piece in enumerate(formula.split("_")):
        parts = [(piece[:1], small, 3), (piece[1:], usual, 0)] if index else [(piece, usual, 0)]
        for text, font, drop in parts:
            painter.setFont(font)
            painter.drawText(round(x), round(y + drop), text)
            x += QFontMetricsF(font).horizontalAdvance(text)


def plain_tip(text: str) -> str:
    """Tooltips guess at HTML, so give them HTML that shows the text as it is."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def button(text: str, tip: str = "") -> QPushButton:
    result = QPushButton(text, autoDefault=False)
    result.setAccessibleName(text.rstrip("…"))
    result.setToolTip(tip)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return result


def action_button(action: QAction, look: str = "") -> QToolButton:
    """`look` is "flat", "primary", or nothing for an ordinary button."""
    result = QToolButton()
    result.setDefaultAction(action)
    result.setAccessibleName(action.iconText())
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if look:
        result.setProperty(look, True)
    return result


def tick_box(action: QAction) -> QCheckBox:
    box = QCheckBox(action.iconText())
    box.setAccessibleName(action.iconText())
    box.setToolTip(action.toolTip())
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setChecked(action.isChecked())
    box.setEnabled(action.isEnabled())
    box.clicked.connect(action.trigger)
    action.toggled.connect(box.setChecked)
    action.enabledChanged.connect(box.setEnabled)
    return box


def combo(name: str, items: Iterable[str] = (), characters: int = 0) -> QComboBox:
    """With `characters`, it asks for no more room than that, however long its items are."""
    result = QComboBox()
    result.setAccessibleName(name)
    result.addItems(list(items))
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if characters:
        result.setMinimumContentsLength(characters)
        result.setMinimumWidth(64)
        result.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return result


def offer(box: QComboBox, items: Sequence[str], current: int) -> None:
    """Refill a combo box only if its items differ, so that an open list is left alone."""
    if [box.itemText(index) for index in range(box.count())] != list(items):
        box.clear()
        box.addItems(items)
    box.setCurrentIndex(current)


def spin(name: str, low: int, high: int, value: int = 0) -> QSpinBox:
    result = QSpinBox(minimum=low, maximum=high)
    result.setKeyboardTracking(False)
    result.setValue(value)
    result.setAccessibleName(name)
    return result


def set_quietly(box: QSpinBox, value: int) -> None:
    if box.value() != value:
        with QSignalBlocker(box):
            box.setValue(value)


def row(*items: _Item) -> QBoxLayout:
    return _filled(QHBoxLayout(), items)


def column(*items: _Item, margin: int = 0) -> QBoxLayout:
    layout = _filled(QVBoxLayout(), items)
    layout.setContentsMargins(margin, margin, margin, margin)
    return layout


def form(*fields: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    for title, control in fields:
        layout.addRow(label(title), control)
    return layout


def _filled(layout: QBoxLayout, items: Iterable[_Item]) -> QBoxLayout:
    layout.setSpacing(6)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        elif item is not None:
            layout.addWidget(item)
    return layout


class LiveLabel(QLabel):
    """One line that changes often. It never resizes the layout, and shortens itself to fit."""

    def __init__(self, name: str, role: str = "", widest: str = "", right: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._widest, self._text = widest, ""
        self.setAccessibleName(name)
        self.setProperty("role", role)
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        across = QSizePolicy.Policy.Preferred if widest else QSizePolicy.Policy.Expanding
        self.setSizePolicy(across, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        """QLabel's own would have the whole window laid out again."""
        if text != self._text:
            self._text = text
            self.update()

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self._widest) + 2, metrics.height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip("" if text == self.text() else plain_tip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


class FormulaHeader(QHeaderView):
    """Column titles with real subscripts."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        theme = theme_of(self)
        text = QStaticText(with_subscripts(self.model().headerData(section, self.orientation())))
        text.setTextFormat(Qt.TextFormat.RichText)
        text.prepare(font=painter.font())
        painter.fillRect(rect, theme.paper)
        painter.setPen(theme.line)
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        painter.setPen(theme.muted)
        top = rect.top() + (rect.height() - text.size().height()) / 2
        painter.drawStaticText(QPointF(rect.left() + 4, top), text)


def plain_table(name: str, table: QTableView | None = None) -> QTableView:
    table = table or QTableView()
    table.setAccessibleName(name)
    table.setTabKeyNavigation(False)
    return table


def figure_table(name: str, table: QTableView | None = None) -> QTableView:
    """A quiet table of our own figures, whose titles are formulas."""
    table = plain_table(name, table)
    table.setShowGrid(False)
    table.setHorizontalHeader(FormulaHeader())
    table.horizontalHeader().setStretchLastSection(True)
    table.verticalHeader().hide()
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    return table
