"""The key to the shading, and how each starting method's runs divide among the ends."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from voronoi_gui.core.analysis.starts import StartTally
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.seeding import METHODS
from voronoi_gui.model.pictures.starts import EndMap, nearly_best
from voronoi_gui.text.numbers import figure, percent, small_percent
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.starts.shading import Shades, shades
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import plain_tip

_ARROW = 6
_KEY_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_BESIDE = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_AT_THE_END = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


def method_titles() -> list[str]:
    titles = {"random": tr("random"), "farthest": tr("farthest")}
    return [titles.get(method, method) for method in METHODS]


def _fill_in_turn(painter: QPainter, bar: QRectF, rights: Floats, colours: Shades) -> None:
    """Each colour up to its right edge. Of thousands, only those that reach a new pixel show."""
    left = round(bar.left())
    edges, firsts = np.unique(np.rint(rights), return_index=True)
    for right, colour in zip(edges.tolist(), colours[firsts].tolist(), strict=True):
        painter.fillRect(QRectF(left, bar.top(), right - left, bar.height()), QColor(colour))
        left = right


class ShadeKey(QWidget):
    """A cell for each end, from the best, with an arrow at the one that this start leads to."""

    picked = Signal(int)  # a rank

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Key to the shading"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.ends: EndMap | None = None
        self.marked: int | None = None

    def show_ends(self, ends: EndMap | None, marked: int | None = None) -> None:
        self.ends, self.marked = ends, marked
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, 2 * self.fontMetrics().height() + _ARROW + 4)

    def cell(self, rank: int) -> QRectF:
        """The best keeps some room, however many there are."""
        assert self.ends is not None
        count, height = len(self.ends.shares), self.fontMetrics().height()
        first = max(self.width() / count, self.width() / 8)
        other = (self.width() - first) / max(count - 1, 1)
        left, width = (first + (rank - 1) * other, other) if rank else (0, first)
        return QRectF(left, _ARROW, width, height + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.ends is None:
            return
        theme, ends, metrics = theme_of(self), self.ends.basins.ends, self.fontMetrics()
        first, last = self.cell(0), self.cell(len(ends) - 1)
        has_room = last.width() > metrics.averageCharWidth()
        values = [figure(end.objective) for end in (ends if has_room else (ends[0], ends[-1]))]
        inside = has_room and max(map(metrics.horizontalAdvance, values)) + 4 < last.width()
        with QPainter(self) as painter:
            rights = first.right() + last.width() * np.arange(len(ends))
            _fill_in_turn(painter, first.united(last), rights, shades(theme, ends))
            painter.setPen(QColor(theme.ink))
            for rank, value in enumerate(values if inside else ()):
                painter.drawText(self.cell(rank), int(Qt.AlignmentFlag.AlignCenter), value)
            painter.setPen(QColor(theme.muted))
            painter.drawRect(QRectF(0, _ARROW, self.width() - 1, self.cell(0).height()))
            base, font = self.height() - metrics.descent(), painter.font()
            font.setPixelSize(round(self.fontInfo().pixelSize() * 0.92))
            painter.setFont(font)
            painter.drawText(0, base, tr("best, {value}", value=values[0]))
            if len(ends) > 1:
                worst = tr("worst of {count:,}, {value}", count=len(ends), value=values[-1])
                left = self.width() - painter.fontMetrics().horizontalAdvance(worst) - 1
                painter.drawText(left, base, worst)
            if self.marked is not None:
                tip = QPointF(self.cell(self.marked).center().x(), _ARROW + 2)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.accent if self.hasFocus() else theme.ink))
                painter.drawPolygon([tip, tip + QPointF(-6, -8), tip + QPointF(6, -8)])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        rank = self._rank_at(event)
        if rank is None or self.ends is None:
            self.setToolTip("")
            return
        tip = tr(
            "{value}, from {share} of the view. Click for a run that ends there.",
            value=figure(self.ends.basins.ends[rank].objective),
            share=small_percent(self.ends.shares[rank]),
        )
        self.setToolTip(plain_tip(tip))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        rank = self._rank_at(event)
        if rank is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(rank)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _KEY_STEPS.get(Qt.Key(event.key()))
        if step is None or self.ends is None:
            super().keyPressEvent(event)
        elif (
            0 <= (rank := 0 if self.marked is None else self.marked + step) < len(self.ends.shares)
        ):
            self.picked.emit(rank)

    def _rank_at(self, event: QMouseEvent) -> int | None:
        ranks = range(0 if self.ends is None else len(self.ends.shares))
        return next(
            (rank for rank in ranks if event.position().x() < self.cell(rank).right()), None
        )


class MethodBars(QWidget):
    """For each method, all its starts as one bar, shaded by where they end."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("How often each method ends at the best"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._tally: StartTally | None = None

    def show_tally(self, tally: StartTally | None) -> None:
        self._tally = tally
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, len(METHODS) * (self.fontMetrics().height() + 3))

    def paintEvent(self, event: QPaintEvent) -> None:
        tally, theme, metrics = self._tally, theme_of(self), self.fontMetrics()
        if tally is None:
            return
        titles, pitch = method_titles(), self.height() / len(METHODS)
        colours, near = shades(theme, tally.ends), nearly_best(tally.ends)
        left = max(map(metrics.horizontalAdvance, titles)) + 8
        with QPainter(self) as painter:
            for line, (method, title) in enumerate(zip(METHODS, titles, strict=True)):
                bar = QRectF(left, line * pitch, self.width() - left - 1, pitch - 3)
                shares = tally.counts(method) / tally.starts
                _fill_in_turn(painter, bar, left + shares.cumsum() * bar.width(), colours)
                painter.setPen(QColor(theme.muted))
                painter.drawRect(bar)
                painter.setPen(QColor(theme.ink))
                painter.drawText(QRectF(0, bar.top(), left, bar.height()), _BESIDE, title)
                best = tr("best in {share}", share=percent(shares[0]))
                if near > 1:
                    best = tr("about best in {share}", share=percent(sum(shares[:near])))
                painter.drawText(bar.adjusted(5, 0, 0, 0), _BESIDE, best)
                mean = tr("mean {value}", value=figure(tally.mean_objective(method)))
                if metrics.horizontalAdvance(best + mean) + 20 < bar.width():
                    painter.drawText(bar.adjusted(0, 0, -5, 0), _AT_THE_END, mean)
