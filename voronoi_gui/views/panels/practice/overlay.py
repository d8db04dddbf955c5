"""What Practice draws over the bare points: the centres so far, and the student's classes."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.model.identities import Identities
from voronoi_gui.views.canvas.layers.points import point_pixels
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.canvas.symbols import point_radius
from voronoi_gui.views.drawing import badges, marks
from voronoi_gui.views.drawing.viewport import Viewport

_RING_GROWTH = 1.3  # so that a ringed point still shows inside a centre


@dataclass(frozen=True, eq=False)
class PracticeOverlay:
    identities: Identities
    rows: Ints
    labels: Ints
    centres: dict[int, Floats]  # as seen in the plane
    ringed: list[int]  # places in `rows`
    mistaken: list[int]  # the first is joined to the centres, whose distances decide it
    beneath: bool = False

    def paint(self, painter: QPainter, scene: Scene, viewport: Viewport) -> None:
        theme, zoom = scene.display.theme, scene.display.zoom
        radius = point_radius(len(self.rows)) * zoom

        def stamp(mark: marks.Mark, places: Ints | list[int]) -> None:
            marks.stamp(painter, mark, point_pixels(scene, viewport, self.rows[places]), None)

        if self.centres:
            self._paint_centres(painter, scene, viewport)
        if self.mistaken:
            stamp(marks.cross(theme, radius * 2 + 2, 45), self.mistaken)
        for label in np.unique(self.labels[self.labels >= 0]).tolist():
            look, members = self.identities.colour(label), np.flatnonzero(self.labels == label)
            stamp(marks.ring(theme.paper, radius / 2, radius + 1), members)  # hides the bare dot
            stamp(marks.symbol(theme, look, look, radius), members)
        if self.ringed:
            stamp(marks.ring(theme.ink, radius * 1.7 + 2, 1.6 * zoom), self.ringed)

    def _paint_centres(self, painter: QPainter, scene: Scene, viewport: Viewport) -> None:
        theme, zoom = scene.display.theme, scene.display.zoom
        radius = marks.centre_radius(len(self.identities), zoom) * _RING_GROWTH
        pixels = viewport.to_pixels(np.array(list(self.centres.values())))
        widths = np.full(len(pixels), badges.width("1"))
        numbers = pixels + badges.badge_offsets(pixels / radius, widths) * radius
        for j, centre, number in zip(self.centres, pixels[:, None], numbers[:, None], strict=True):
            look = self.identities.colour(j)
            if self.mistaken:
                point = point_pixels(scene, viewport, self.rows[self.mistaken[:1]])
                painter.setPen(marks.pen(theme.colour(look), 1.5 * zoom, Qt.PenStyle.DashLine))
                painter.drawLines(viewport.lines(point, centre[: len(point)]))
            marks.stamp(painter, marks.centre(theme, look, radius, empty=False), centre, None)
            badge = marks.badge(theme, look, str(j + 1), radius / _RING_GROWTH, empty=False)
            marks.stamp(painter, badge, number, None)
