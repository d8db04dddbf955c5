"""Centres, centroids, and the lines that join them."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from voronoi_gui.core.arrays import Floats
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import faded

_MOST_TRAIL_CORNERS = 600


class CentreLayer:
    def __init__(self, painter: QPainter, scene: Scene, viewport: Viewport, vector: bool) -> None:
        self._painter, self._scene, self._viewport = painter, scene, viewport
        self._snapshot, self._theme = scene.snapshot, scene.display.theme
        self._identities = scene.snapshot.identities
        self._ratio = None if vector else viewport.ratio
        self._radius = marks.centre_radius(scene.snapshot.state.k, scene.display.zoom)
        # Qt draws lines of one device pixel many times faster, which tells when there are many.
        self._line_width = self._radius / 7 if scene.snapshot.state.k <= 20 else 1 / viewport.ratio

    def paint(self) -> None:
        scene, snapshot = self._scene, self._snapshot
        centres = self._pixels(scene.centres(scene.moving))
        if snapshot.classes is not None:
            filled = snapshot.filled
            centroids = self._pixels(snapshot.classes.centroids[filled])
            if scene.display.spokes:
                self._paint_spokes(centroids, self._pixels(snapshot.classes.whole.centroids))
            if scene.phase < 1 and len(centres):
                centroids = self._pixels(snapshot.centres[filled])  # where the centres are going
            if len(centres):
                self._paint_arrows(centres[filled], centroids)
            self._stamp(marks.cross(self._theme, self._radius * 0.5), centroids)
        for label in np.flatnonzero(self._viewport.shows(centres)).tolist():
            empty = snapshot.n > 0 and not snapshot.counts[label]
            look, badge = self._identities.colour(label), self._identities.badge(label)
            mark = marks.centre(self._theme, look, badge, self._radius, empty)
            marks.stamp(self._painter, mark, centres[label : label + 1], self._ratio)

    def paint_trails(self) -> None:
        scene, run = self._scene, self._snapshot.run
        centres = self._pixels(scene.centres(scene.moving))
        if not (scene.display.trails and len(centres) and run.position):
            return
        stride = -(-run.position * len(centres) // _MOST_TRAIL_CORNERS)
        earlier = [self._pixels(stage.centres) for stage in run.stages[: run.position : stride]]
        corners = np.array([*earlier, centres])
        starts, ends = corners[:-1].reshape(-1, 2), corners[1:].reshape(-1, 2)
        lines, crossing = self._viewport.cut(starts, ends)
        dotted = (np.hypot(*(ends - starts).T) > self._radius / 2) & self._viewport.shows(starts)
        colours = np.resize(self._identities.colours, len(starts)) % len(self._theme.classes)
        for look in np.unique(colours).tolist():
            own = colours == look
            self._painter.setPen(marks.pen(self._theme.colour(look), self._line_width))
            self._painter.drawLines([QLineF(*line) for line in lines[own & crossing].tolist()])
            dot = marks.symbol(self._theme, look, 0, self._radius / 4, hollow=True)
            marks.stamp(self._painter, dot, starts[own & dotted], self._ratio)

    def _paint_arrows(self, starts: Floats, ends: Floats) -> None:
        lengths = np.hypot(*(ends - starts).T)
        long = lengths > self._radius * 2
        along = (ends - starts)[long] / lengths[long, None] * self._radius
        tails, tips = starts[long] + along * 1.2, ends[long] - along * 0.7
        across = along[:, ::-1] * (0.35, -0.35)
        barbs = [tips - along * 0.65 + across, tips - along * 0.65 - across]
        self._painter.setPen(marks.pen(faded(self._theme.ink, 0.85), self._line_width))
        self._painter.drawLines(
            self._viewport.lines(np.vstack([tails, *barbs]), np.vstack([tips] * 3))
        )

    def _paint_spokes(self, centroids: Floats, middle: Floats) -> None:
        """G_P: the width of each spoke and the area of each disc grow with p_j."""
        snapshot, painter, zoom = self._snapshot, self._painter, self._scene.display.zoom
        assert snapshot.classes is not None
        on_view = self._viewport.shows(centroids)
        for index, label in enumerate(np.flatnonzero(snapshot.filled).tolist()):
            share = snapshot.classes.shares[label]
            colour = self._theme.colour(self._identities.colour(label))
            painter.setPen(marks.pen(faded(colour, 0.6), zoom * (1 + 13 * share)))
            painter.drawLines(self._viewport.lines(middle, centroids[[index]]))
            if on_view[index]:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded(colour, 0.3))
                size = zoom * 36 * share**0.5
                painter.drawEllipse(QPointF(*centroids[index]), size, size)
        if self._viewport.shows(middle)[0]:
            place = QPointF(*middle[0])
            painter.setPen(marks.pen(self._theme.paper, 1.5))
            painter.setBrush(QColor(self._theme.ink))
            painter.drawEllipse(place, 5 * zoom, 5 * zoom)
            painter.setPen(QColor(self._theme.ink))
            painter.setFont(marks.font(16 * zoom, bold=True))
            painter.drawText(place + QPointF(8, -9) * zoom, "g")

    def _pixels(self, points: Floats) -> Floats:
        return self._viewport.to_pixels(self._snapshot.state.plane.project(points))

    def _stamp(self, mark: marks.Mark, pixels: Floats) -> None:
        marks.stamp(self._painter, mark, pixels[self._viewport.shows(pixels)], self._ratio)
