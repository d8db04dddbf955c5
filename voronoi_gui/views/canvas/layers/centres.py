"""Centres, centroids, and the lines that join them."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from voronoi_gui.core.arrays import Floats
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.identities import Identities
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import badges, marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import Theme, faded

_MOST_TRAIL_CORNERS = 600
_FEW_CLASSES = 20
_SMALL = 0.6  # of a ring, for a centre in a crowd


def badge_boxes(scene: Scene, viewport: Viewport, centres: Floats) -> Floats:
    """The middle and half the size of the badge of each centre, given in pixels. One that has no
    room shrinks to the centre."""
    identities = scene.snapshot.identities
    radius = marks.centre_radius(len(identities), scene.display.zoom)
    widths = _badge_widths(identities)[: len(centres)]
    offsets, on_view = np.zeros_like(centres), viewport.shows(centres)
    offsets[on_view] = badges.badge_offsets(centres[on_view] / radius, widths[on_view])
    halves = np.column_stack([widths, np.full(len(widths), badges.HEIGHT)]) / 2
    crowded = np.flatnonzero(on_view)[badges.crowded(centres[on_view] / radius)]
    offsets[crowded] = halves[crowded] = 0
    return np.hstack([centres + offsets * radius, halves * radius])


@lru_cache(maxsize=2)
def _badge_widths(identities: Identities) -> Floats:
    return np.array([badges.width(identities.badge(label)) for label in range(len(identities))])


@lru_cache(maxsize=4)
def _rings_and_badges(
    theme: Theme,
    identities: Identities,
    radius: float,
    ratio: float | None,
    empty: bytes,
    fixed: bytes,
) -> marks.Stamps:
    """The k rings, the k badges, and k small rings. `empty` and `fixed` have a byte for each."""
    rings, numbers, small = [], [], []
    for label, look in enumerate(identities.colours):
        is_empty = bool(empty[label])
        rings.append(marks.centre(theme, look, radius, is_empty, bool(fixed[label])))
        numbers.append(marks.badge(theme, look, identities.badge(label), radius, is_empty))
        small.append(marks.centre(theme, look, radius * _SMALL, is_empty, bool(fixed[label])))
    return marks.Stamps(rings + numbers + small, ratio)


class CentreLayer:
    def __init__(self, painter: QPainter, scene: Scene, viewport: Viewport, vector: bool) -> None:
        self._painter, self._scene, self._viewport = painter, scene, viewport
        self._snapshot, self._theme = scene.snapshot, scene.display.theme
        self._identities = scene.snapshot.identities
        self._ratio = None if vector else viewport.ratio
        self._radius = marks.centre_radius(scene.snapshot.state.k, scene.display.zoom)
        # Qt draws lines of one device pixel many times faster, which tells when there are many.
        self._few = scene.snapshot.state.k <= _FEW_CLASSES
        self._line_width = self._radius / 7 if self._few else scene.display.zoom / viewport.ratio
        self._centres = self._pixels(scene.centres(scene.moving))
        self._badges = badge_boxes(scene, viewport, self._centres)
        self._fixed = np.zeros(len(self._centres), dtype=np.bool_)
        self._fixed[list(scene.snapshot.state.fixed)] = True

    @property
    def obstacles(self) -> Floats:
        """The boxes of the rings, badges and centroids, as in `labelling`."""
        boxes = [
            self._badges,
            np.hstack([self._centres, np.full_like(self._centres, self._radius)]),
        ]
        if self._snapshot.classes is not None:
            centroids = self._pixels(self._snapshot.classes.centroids[self._snapshot.filled])
            boxes.append(np.hstack([centroids, np.full_like(centroids, self._radius / 2)]))
        return np.vstack(boxes)

    def paint(self) -> None:
        scene, snapshot, centres = self._scene, self._snapshot, self._centres
        if snapshot.classes is not None:
            filled = snapshot.filled
            centroids = self._pixels(snapshot.classes.centroids[filled])
            if scene.display.spokes:
                self._paint_spokes(centroids, self._pixels(snapshot.classes.whole.centroids))
            if len(centres):
                free = ~self._fixed[filled]
                if scene.phase < 1:  # where the centres are going
                    centroids[free] = self._pixels(snapshot.centres[filled][free])
                self._paint_arrows(centres[filled][free], centroids[free])
            roomy = self._badges[filled, 2] > 0 if len(centres) else np.ones(len(centroids), bool)
            for size, which in ((0.5, roomy), (0.5 * _SMALL, ~roomy)):
                self._stamp(marks.cross(self._theme, self._radius * size), centroids[which])
        self._paint_centres()

    def paint_trails(self) -> None:
        """Many are in one quiet colour."""
        scene, run, centres = self._scene, self._snapshot.run, self._centres
        if not (scene.display.trails and len(centres) and run.position):
            return
        stride = -(-run.position * len(centres) // _MOST_TRAIL_CORNERS)
        earlier = [self._pixels(stage.centres) for stage in run.stages[: run.position : stride]]
        corners = np.array([*earlier, centres])
        starts, ends = corners[:-1].reshape(-1, 2), corners[1:].reshape(-1, 2)
        dotted = (np.hypot(*(ends - starts).T) > self._radius / 2) & self._viewport.shows(starts)
        colours = np.resize(self._identities.colours if self._few else NO_CLASS, len(starts))
        looks, which = np.unique(colours, return_inverse=True)
        for number, lines in enumerate(self._viewport.sorted_lines(starts, ends, which)):
            self._painter.setPen(
                marks.pen(self._theme.colour(int(looks[number])), self._line_width)
            )
            self._painter.drawLines(lines)
        dots = [marks.symbol(self._theme, x, 0, self._radius / 4, True) for x in looks.tolist()]
        marks.Stamps(dots, self._ratio).paint(self._painter, which[dotted], starts[dotted])

    def _paint_centres(self) -> None:
        """Badges come last, so that no ring covers one. One that had to move out has a stem."""
        theme, radius, identities = self._theme, self._radius, self._identities
        shown = np.flatnonzero(self._viewport.shows(self._centres))
        if not len(shown):
            return
        centres, middles = self._centres[shown], self._badges[shown, :2]
        lengths = np.hypot(*(middles - centres).T)
        for index in np.flatnonzero(lengths > 2 * radius).tolist():
            rim = centres[index] + (middles[index] - centres[index]) * radius / lengths[index]
            self._painter.setPen(
                marks.pen(theme.colour(identities.colour(int(shown[index]))), radius / 5)
            )
            self._painter.drawLine(QLineF(*rim, *middles[index]))
        empty = ~self._snapshot.filled & (self._snapshot.n > 0)
        flags = empty.tobytes(), self._fixed.tobytes()
        k, roomy = len(identities), self._badges[shown, 2] > 0
        _rings_and_badges(theme, identities, radius, self._ratio, *flags).paint(
            self._painter,
            np.append(np.where(roomy, shown, shown + 2 * k), shown[roomy] + k),
            np.vstack([centres, middles[roomy]]),
        )

    def _paint_arrows(self, starts: Floats, ends: Floats) -> None:
        ends = self._viewport.short_way(starts, ends)
        lengths = np.hypot(*(ends - starts).T)
        long = lengths > self._radius * 2
        along = (ends - starts)[long] / lengths[long, None] * self._radius
        tails, tips = starts[long] + along * 1.2, ends[long] - along * 0.7
        across = along[:, ::-1] * (0.35, -0.35)
        barbs = [tips - along * 0.65 + across, tips - along * 0.65 - across]
        pen = marks.pen(faded(self._theme.ink, 0.85), self._line_width)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)  # Qt has a quick way for lines with straight ends
        self._painter.setPen(pen)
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
