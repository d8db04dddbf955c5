"""The map of ends on the canvas, and its shades."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from voronoi_gui.core.analysis.starts import End
from voronoi_gui.core.arrays import Floats
from voronoi_gui.model.pictures.starts import EndMap, nearly_best
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import Theme

# The best, then the second best and the worst, and the borders. Greys leave colour to the classes.
_LIGHT = "#ffe694", "#f1f3f7", "#9ea7b8", "#7d8798"
_DARK = "#695613", "#454d5e", "#101217", "#778194"
_BORDERED_STRIDE = 4
_MOST_PIXELS = 1e6  # across; Qt cannot place an image that is stretched much further

Shades = NDArray[np.uint32]  # as `QColor.rgb` gives them


def shades(theme: Theme, ends: tuple[End, ...]) -> Shades:
    """Gold for the best, and paler gold for those nearly as good. The others' greys darken half
    by rank, so that they all differ, and half by J_W, so that a much worse end looks it."""
    best, second, worst, _ = (QColor(own).rgb() for own in (_DARK if theme.dark else _LIGHT))
    near, least = nearly_best(ends), ends[0].objective
    golds = _mixed(best, second, 0.25 + 0.35 * np.arange(1, near) / near)
    excesses = np.array([end.objective - least for end in ends[near:]])
    depths = (np.arange(len(excesses)) / len(ends) + excesses / excesses.max(initial=0)) / 2
    return np.concatenate([np.array([best], np.uint32), golds, _mixed(second, worst, depths)])


def _mixed(first: Shades | int, second: int, share: Floats | float) -> Shades:
    """As `theme.mixed`, for thousands of ends at once."""
    this, that = (
        np.array(own, np.uint32, ndmin=1)[:, None].view(np.uint8) for own in (first, second)
    )
    channels: Floats = np.rint(this + (that - this.astype(float)) * np.reshape(share, (-1, 1)))
    return channels.astype(np.uint8).view(np.uint32).ravel()


@dataclass(frozen=True, eq=False)
class Shading:
    """An overlay. A `stale` one is for an earlier start, and is drawn faintly."""

    ends: EndMap
    stale: bool = False
    beneath: bool = True
    _images: dict[Theme, QImage] = field(default_factory=dict)

    def as_stale(self) -> Shading:
        return replace(self, stale=True)

    def paint(self, painter: QPainter, scene: Scene, viewport: Viewport) -> None:
        theme, (left, bottom, right, top) = scene.display.theme, self.ends.box
        corners = viewport.to_pixels(np.array([[left, top], [right, bottom]]))
        if number_line.is_line(scene.snapshot):
            corners[:, 1] = 0, viewport.height
        if np.abs(corners).max() > _MOST_PIXELS:
            return
        if theme not in self._images:
            self._images[theme] = self._image(theme)
        painter.setOpacity(0.35 if self.stale else 1)
        painter.drawImage(QRectF(QPointF(*corners[0]), QPointF(*corners[1])), self._images[theme])
        if not self.stale and scene.display.shows_centres:
            self._paint_start(painter, scene, viewport)

    def _image(self, theme: Theme) -> QImage:
        """Borders tell neighbours apart even where there are too many ends for shades to."""
        basins = self.ends.basins
        ranks, colours = basins.ranks[::-1], shades(theme, basins.ends)
        pixels = colours.take(ranks)
        if basins.stride <= _BORDERED_STRIDE:
            border, edges = (
                QColor((_DARK if theme.dark else _LIGHT)[3]),
                np.zeros(ranks.shape, bool),
            )
            edges[1:] = ranks[1:] != ranks[:-1]
            edges[:, 1:] |= ranks[:, 1:] != ranks[:, :-1]
            pixels[edges] = _mixed(colours, border.rgb(), 0.55).take(ranks[edges])
        height, width = ranks.shape
        return QImage(pixels.tobytes(), width, height, QImage.Format.Format_RGB32).copy()

    def _paint_start(self, painter: QPainter, scene: Scene, viewport: Viewport) -> None:
        """A dashed ring where each centre started, and a second ring round the open one."""
        start, display, snapshot = self.ends.start, scene.display, scene.snapshot
        if len(snapshot.centres) != len(start.partition.centres):
            return
        pixels = viewport.to_pixels(start.plane.project(snapshot.run.stages[0].centres))
        radius = marks.centre_radius(len(pixels), display.zoom)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for label in np.flatnonzero(viewport.shows(pixels)).tolist():
            middle = QPointF(*pixels[label])
            if snapshot.run.position:
                colour = display.theme.colour(snapshot.identities.colour(label))
                painter.setPen(marks.pen(colour, 1.6 * display.zoom, Qt.PenStyle.DotLine))
                painter.drawEllipse(middle, radius, radius)
            if label == start.centre:
                painter.setPen(marks.pen(display.theme.ink, 1.2 * display.zoom))
                painter.drawEllipse(middle, 1.55 * radius, 1.55 * radius)
