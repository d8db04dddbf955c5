"""Paints a dendrogram with its cut, on the screen or into a file."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from voronoi_gui.core.arrays import Floats
from voronoi_gui.model.pictures.hierarchy import CutTree
from voronoi_gui.text.numbers import figure, round_step
from voronoi_gui.translation import tr
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.axes import Ticks, paint_axes, widest
from voronoi_gui.views.theme import Theme, faded
from voronoi_gui.views.widgets import paint_formula

_HEADROOM = 1.12  # so that there is room for a cut above the last merge
_SMALLEST_TYPE = 8
_REACH = 5  # pixels within which a branch is pointed at
_MIDDLE = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip)


@dataclass(frozen=True, eq=False)
class TreeLook:
    tree: CutTree
    theme: Theme
    rooted: bool = False  # the axis is on a square-root scale, which opens up the low merges


class TreeDrawing:
    """Above the tree, a bar has its heights laid end to end, which makes J."""

    def __init__(self, look: TreeLook, page: QRectF, type_size: float) -> None:
        self._tree, self._theme, self._top = look.tree, look.theme, look.tree.dendrogram
        self._power = 0.5 if look.rooted else 1.0
        self._highest = (float(self._top.heights.max()) or 1.0) ** self._power * _HEADROOM
        self._font, self._page = marks.font(type_size), page
        metrics = QFontMetricsF(self._font)
        line = self._line = metrics.height()
        self._ticks = self._height_ticks(page.height() / (3.5 * line))
        self._handle = metrics.horizontalAdvance(f"k = {self._tree.leaves}") + 8
        left = round(widest(self._ticks, metrics)) + 12
        self.area = page.adjusted(left, 3.7 * line, -self._handle - 3, -6)
        self._pitch = max(self.area.width(), 1) / self._tree.leaves
        self._name_font = marks.font(max(min(type_size, self._pitch * 0.9), _SMALLEST_TYPE))
        names = QFontMetricsF(self._name_font)
        longest = max(map(names.horizontalAdvance, self._tree.names))
        self._upright = longest + 3 < self._pitch
        self._name_room = line if self._upright else min(longest + 2, page.height() * 0.22)
        if self._pitch < _SMALLEST_TYPE:
            self._name_room = 0
        self.area.setBottom(max(self.area.bottom() - self._name_room, self.area.top() + 1))
        self.x = self.area.left() + (self._top.x + 0.5) * self._pitch
        self.y = self._y_of(self._top.heights)

    @property
    def cut_y(self) -> float:
        """Halfway between the last merge made and the next."""
        ys = np.append(self.y, self.area.top())
        return float(ys[self._tree.first_unmade - 1 :][:2].mean())

    def k_at(self, y: float) -> int:
        share = max(self.area.bottom() - y, 0) / self.area.height()
        return self._tree.k_at((share * self._highest) ** (1 / self._power))

    def branch_at(self, point: QPointF) -> int | None:
        """Its place in the dendrogram. A branch is its crossbar and the stem above it."""
        x, y, children = point.x(), point.y(), self._top.children
        if y > self.area.bottom() + 1:
            leaf = math.floor((x - self.area.left()) / self._pitch)
            return leaf if 0 <= leaf < self._tree.leaves else None
        tops, lefts, rights = self.y.copy(), self.x.copy(), self.x.copy()
        tops[children] = self.y[self._tree.leaves :, None]
        lefts[self._tree.leaves :], rights[self._tree.leaves :] = self.x[children].T
        stems = np.hypot(x - self.x, y - np.clip(y, tops, self.y))
        gaps = np.minimum(stems, np.hypot(x - np.clip(x, lefts, rights), y - self.y))
        nearest = len(gaps) - 1 - int(gaps[::-1].argmin())
        return nearest if gaps[nearest] <= _REACH else None

    def paint(
        self, painter: QPainter, pointed: int | None = None, held_at: float | None = None
    ) -> None:
        """`held_at` is the y to which the cut is being dragged."""
        painter.fillRect(self._page, QColor(self._theme.paper))
        painter.setFont(self._font)
        self._paint_sum(painter, pointed)
        paint_axes(painter, self.area, (0, 0, 1, self._highest), [], self._ticks, self._theme)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if pointed is not None:
            self._paint_halo(painter, pointed)
        self._paint_branches(painter)
        self._paint_cut(painter, self.cut_y if held_at is None else held_at)
        if self._name_room:
            self._paint_names(painter)

    def _y_of(self, heights: Floats) -> Floats:
        ys: Floats = self.area.bottom() - heights**self._power / self._highest * self.area.height()
        return ys

    def _height_ticks(self, count: float) -> Ticks:
        """Evenly spaced on either scale, so on that of roots they are squares."""
        step = round_step(self._highest / max(count, 2))
        places = [step * index for index in range(math.floor(self._highest / step) + 1)]
        return [(place, figure(place ** (1 / self._power))) for place in places]

    def _paint_sum(self, painter: QPainter, pointed: int | None) -> None:
        tree, theme, line = self._tree, self._theme, self._line
        bar = QRectF(self._page.left() + 8, self._page.top() + 1.4 * line, 0, 0.65 * line)
        bar.setRight(self._page.right() - 8)
        ends = tree.hidden + np.cumsum(self._top.heights)
        edges = (bar.left() + ends / (tree.total or 1) * bar.width()).tolist()
        cut = edges[tree.first_unmade - 1]
        painter.fillRect(bar, QColor(theme.between if tree.total else theme.line))
        painter.fillRect(QRectF(bar.topLeft(), QPointF(cut, bar.bottom())), QColor(theme.ink))
        if pointed is not None and pointed >= tree.leaves:
            part = QRectF(edges[pointed - 1], bar.top() - 2, 0, bar.height() + 4)
            part.setRight(max(edges[pointed], part.left() + 2))
            painter.fillRect(part, QColor(theme.accent))
        painter.setPen(QColor(theme.paper))
        for left, right in pairwise(edges):
            if right - left >= 3:
                painter.drawLine(QLineF(left, bar.top(), left, bar.bottom()))
        metrics, base = QFontMetricsF(self._font), bar.top() - 0.35 * line
        between = tr("above: J_M = {value}", value=figure(tree.between))
        within = tr("below the cut: J_W = {value}", value=figure(tree.within))
        if metrics.horizontalAdvance(within + between) > bar.width():
            within, between = f"J_W = {figure(tree.within)}", f"J_M = {figure(tree.between)}"
        left = bar.right() - metrics.horizontalAdvance(between.replace("_", ""))
        caption = tr("Height: what a merge moves from J_M to J_W. All add up to J.")
        if metrics.horizontalAdvance(caption.replace("_", "")) > bar.width():
            caption = tr("Height: what a merge adds to J_W. In all, J.")
        for text, colour, x, y in (
            (within, theme.ink, bar.left(), base),
            (between, theme.between, left, base),
            (caption, theme.muted, bar.left(), bar.bottom() + line),
        ):
            painter.setPen(QColor(colour))
            paint_formula(painter, text, x, y)

    def _paint_halo(self, painter: QPainter, place: int) -> None:
        first = last = place
        while first >= self._tree.leaves:
            first = self._top.children[first - self._tree.leaves, 0]
        while last >= self._tree.leaves:
            last = self._top.children[last - self._tree.leaves, 1]
        corner = QPointF(self.x[first] - self._pitch / 2, self.y[place] - 4)
        opposite = QPointF(self.x[last] + self._pitch / 2, self.area.bottom() + self._name_room + 3)
        painter.fillRect(QRectF(corner, opposite), faded(self._theme.accent, 0.16))

    def _paint_branches(self, painter: QPainter) -> None:
        """A class's stem keeps its colour up to the merge that ends it."""
        tree, x, y = self._tree, self.x.tolist(), self.y.tolist()
        colours, lines = tree.colours.tolist(), dict[int, list[QLineF]]()
        for place, (left, right) in enumerate(self._top.children.tolist(), tree.leaves):
            own = QLineF(x[left], y[place], x[right], y[place])
            lines.setdefault(colours[place], []).append(own)
            for child in (left, right):
                stem = QLineF(x[child], y[child], x[child], y[place])
                lines.setdefault(colours[child], []).append(stem)
        width = min(max(self._pitch / 4, 1), 2.2)
        for colour in sorted(lines):
            painter.setPen(marks.pen(self._theme.colour(colour), width))
            painter.drawLines(lines[colour])
        for leaf in range(tree.leaves):
            painter.setPen(marks.pen(self._theme.colour(colours[leaf]), min(self._pitch * 0.6, 7)))
            painter.drawPoint(QPointF(x[leaf], y[leaf]))

    def _paint_cut(self, painter: QPainter, y: float) -> None:
        area, theme, shown = self.area, self._theme, self._tree.shown
        y, colour = min(max(y, area.top()), area.bottom()), theme.accent if shown else theme.muted
        painter.setPen(marks.pen(colour, 1.5, Qt.PenStyle(1 if shown else 2)))
        painter.drawLine(QLineF(area.left(), y, area.right(), y))
        handle = QRectF(area.right(), y - self._line / 2, self._handle, self._line)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(handle, 3, 3)
        painter.setPen(QColor(theme.paper))
        painter.drawText(handle, _MIDDLE, f"k = {self._tree.k}")

    def _paint_names(self, painter: QPainter) -> None:
        metrics, top = QFontMetricsF(self._name_font), self.area.bottom() + 5
        painter.save()
        painter.setFont(self._name_font)
        painter.setPen(QColor(self._theme.ink))
        if not self._upright:
            painter.rotate(-90)
        for x, name in zip(self.x.tolist(), self._tree.names, strict=False):
            if self._upright:
                painter.drawText(QRectF(x - 1, top, 2, metrics.height()), _MIDDLE, name)
            else:
                text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, self._name_room)
                length = metrics.horizontalAdvance(text)
                painter.drawText(QRectF(-top - length, x - 1, length, 2), _MIDDLE, text)
        painter.restore()
