"""The parts of the inertia panel. Where it is narrow, words give way and figures do not."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from voronoi_gui.core.summaries import Inertia
from voronoi_gui.translation import tr
from voronoi_gui.views.chart import series_colour
from voronoi_gui.views.theme import faded, theme_of
from voronoi_gui.views.widgets import LiveLabel

_GAP = 6
_USUAL_FIGURE = "0.888888"


class FigureLabel(LiveLabel):
    """It widens for a long figure, rather than cut it short."""

    def __init__(self, name: str, role: str) -> None:
        super().__init__(name, role, _USUAL_FIGURE, right=True)

    def setText(self, text: str) -> None:
        if text == self.text():
            return
        width = self.fontMetrics().horizontalAdvance
        usual, before, now = map(width, (_USUAL_FIGURE, self.text(), text))
        super().setText(text)
        if max(usual, before) != max(usual, now):
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        needed = self.fontMetrics().horizontalAdvance(self.text()) + 2
        return super().sizeHint().expandedTo(QSize(needed, 0))


class FractionLabel(LiveLabel):
    """The fraction before a decimal, and a word to its left. Each is shown whole, or not at all."""

    def __init__(self, word: str, name: str) -> None:
        super().__init__(name, "muted")
        self._word = word

    def paintEvent(self, event: QPaintEvent) -> None:
        width, middle = self.fontMetrics().horizontalAdvance, Qt.AlignmentFlag.AlignVCenter
        fraction = self.text() if width(self.text()) <= self.width() else ""
        with QPainter(self) as painter:
            if width(f"{self._word} {fraction}") <= self.width():
                painter.drawText(self.rect(), middle, self._word)
            painter.setPen(QColor(theme_of(self).ink))
            painter.drawText(self.rect(), middle | Qt.AlignmentFlag.AlignRight, fraction)


class FigureLine(QWidget):
    """A title and a figure, which ends where the column of `asides` begins if there is room."""

    def __init__(self, title: QLabel, value: QLabel, tip: str, *asides: QWidget) -> None:
        super().__init__(toolTip=tip)
        self._title, self._value, self._asides = title, value, asides
        title.setParent(self)
        value.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return self._title.sizeHint().expandedTo(self._value.sizeHint())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            title, value = self._title.sizeHint().width(), self._value.sizeHint().width()
            margin = max(aside.sizeHint().width() for aside in self._asides) + _GAP
            left = min(max(self.width() - margin - value, title + _GAP), self.width() - value)
            self._title.setGeometry(0, 0, left - _GAP, self.height())
            self._value.setGeometry(left, 0, value, self.height())
        return super().event(event)


class TheoremBar(QWidget):
    """J split into J_W and J_M. A paler stretch is what the last step moved across."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Theorem 1 as a bar"))
        self.setToolTip(
            tr("Theorem 1: the inertias within and between classes add up to the total")
        )
        self._shares: tuple[float, float] | None = None

    def show_inertia(self, now: Inertia | None, before: Inertia | None) -> None:
        shares = None
        if now is not None and now.explained is not None:
            shares = 1 - now.explained, 1 - ((before or now).explained or 0)
        if shares != self._shares:
            self._shares = shares
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, whole = theme_of(self), QRectF(self.rect())
        rounded = QPainterPath()
        rounded.addRoundedRect(whole, 4, 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(
                rounded, series_colour(theme, 1) if self._shares else QColor(theme.line)
            )
            if self._shares is None:
                return
            now, before = (share * whole.width() for share in self._shares)
            for end, colour in ((before, faded(theme.window, 0.5)), (now, series_colour(theme, 0))):
                painter.setClipRect(QRectF(0, 0, end, whole.height()))
                painter.fillPath(rounded, colour)
