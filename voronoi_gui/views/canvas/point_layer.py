"""The points: symbols while they are few, a density image beyond that."""

import math

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from voronoi_gui.core.arrays import Floats, Ints, look_up
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation import RuleSnapshot
from voronoi_gui.views.canvas.density import Density
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import faded

SCREEN_SYMBOLS = 1500
EXPORT_SYMBOLS = 20_000
_NUMBERED_POINTS = 30
_MOST_MARKS = 600
_LARGEST_DOT = 9  # in device pixels


def point_radius(count: int) -> float:
    """Points shrink as they crowd, so symbols have become dots by the time the image takes over."""
    sizes = (1, 2.2, 3.18, 4, 5), (6, 4.4, 2.3, 1.7, 1.1)
    return round(4 * float(np.interp(math.log10(max(count, 1)), *sizes))) / 4


class PointLayer:
    """The points of one cloud in one view. Whatever depends on the classes is left to `paint`."""

    def __init__(self, scene: Scene, viewport: Viewport, most_symbols: int, vector: bool) -> None:
        snapshot, display = scene.snapshot, scene.display
        self.key = self.key_of(scene, viewport)
        self._viewport = viewport
        self._ratio = None if vector else viewport.ratio
        self._sample = snapshot.space.visible(viewport.grown(8), most_symbols)
        self.density: Density | None = None
        self._radius = display.zoom * point_radius(len(self._sample[0]) if self._sample else 2000)
        if self._sample is None:
            self.density = Density(
                snapshot.space.flat,
                viewport,
                display.theme,
                lambda count: min(
                    display.zoom * point_radius(count), _LARGEST_DOT / viewport.ratio
                ),
                with_rows=not snapshot.has_cells,
                tinted=scene.tinted,
            )

    @staticmethod
    def key_of(scene: Scene, viewport: Viewport) -> tuple[object, ...]:
        snapshot, display = scene.snapshot, scene.display
        look = display.theme, display.zoom, scene.tinted
        return snapshot.space.flat, viewport, snapshot.has_cells, look

    def paint(self, painter: QPainter, scene: Scene) -> None:
        if scene.display.lines and scene.display.shows_centres:
            self._paint_lines(painter, scene)
        theme, radius = scene.display.theme, self._radius
        wrong = scene.snapshot.misclassified if isinstance(scene.snapshot, RuleSnapshot) else None
        for rows, mark in (
            (None if scene.display.bare else wrong, marks.cross(theme, radius * 1.7 + 2, 45)),
            (scene.highlighted, marks.ring(theme.ink, radius * 1.7 + 2, 2.2)),
            (scene.selection, marks.ring(theme.accent, radius * 1.6 + 2, 2)),
        ):
            if rows is not None and len(rows):
                self._stamp(painter, mark, self._places_of(scene, rows))
        if self.density is None:
            rows, places = self._some_points(scene)
            if scene.display.bare:
                self._stamp(painter, marks.symbol(theme, NO_CLASS, 0, radius), places)
            else:
                self._paint_symbols(painter, scene)
            if scene.snapshot.n <= _NUMBERED_POINTS:
                self._paint_numbers(painter, scene, rows, self._viewport.to_pixels(places))
        if not scene.display.bare:
            self._paint_queries(painter, scene)

    def _paint_symbols(self, painter: QPainter, scene: Scene) -> None:
        snapshot, theme = scene.snapshot, scene.display.theme
        rows, places = self._some_points(scene)
        labels = snapshot.classes_at(rows, places)
        before = snapshot.classes_before_step(rows, places)
        shown = labels if before is None or scene.changing >= 0.5 else before
        reference = snapshot.state.reference if scene.display.reference_symbols else None
        colours = np.array([*snapshot.identities.colours, NO_CLASS])[shown]
        shapes = colours if reference is None else reference.labels_of(rows)
        looks = (colours + 1) * 4096 + shapes + 1
        order = np.argsort(looks, kind="stable")
        pixels = self._viewport.to_pixels(places)
        for group in (
            np.split(order, np.flatnonzero(np.diff(looks[order])) + 1) if len(rows) else ()
        ):
            mark = marks.symbol(theme, int(colours[group[0]]), int(shapes[group[0]]), self._radius)
            marks.stamp(painter, mark, pixels[group], self._ratio)
        if before is not None and scene.changing > 0:
            radius = self._radius * (1.5 + round(8 * (1 - scene.changing)) / 4) + 1.5
            mark = marks.ring(theme.ink, radius, min(1.2, self._radius / 4))
            self._stamp(painter, mark, places[before != labels])

    def _paint_numbers(self, painter: QPainter, scene: Scene, rows: Ints, pixels: Floats) -> None:
        zoom, state = scene.display.zoom, scene.snapshot.state
        painter.setFont(marks.font(12 * zoom))
        painter.setPen(QColor(scene.display.theme.muted))
        for row, (x, y) in zip(rows.tolist(), pixels.tolist(), strict=True):
            painter.drawText(QPointF(x + 10 * zoom, y + 20 * zoom), state.row_name(row))

    def _paint_lines(self, painter: QPainter, scene: Scene) -> None:
        snapshot = scene.snapshot
        if snapshot.classes is None:
            return
        hubs = scene.centres(scene.moving) if len(snapshot.centres) else snapshot.classes.centroids
        ends = self._viewport.to_pixels(snapshot.state.plane.project(hubs))
        rows, places = self._some_points(scene)
        labels = snapshot.classes_at(rows, places)
        if (
            scene.changing < 0.5
            and (before := snapshot.classes_before_step(rows, places)) is not None
        ):
            labels = before
        for label in np.unique(labels[labels >= 0]).tolist():
            starts = self._viewport.to_pixels(places[labels == label])
            colour = scene.display.theme.colour(snapshot.identities.colour(label))
            painter.setPen(marks.pen(faded(colour, 0.45), 1 / self._viewport.ratio))
            painter.drawLines(self._viewport.lines(starts, ends[[label]]))

    def _paint_queries(self, painter: QPainter, scene: Scene) -> None:
        snapshot, state = scene.snapshot, scene.snapshot.state
        if not isinstance(snapshot, RuleSnapshot) or state.queries is None:
            return
        queries = state.queries[:: -(-len(state.queries) // SCREEN_SYMBOLS) or 1]
        places, labels = state.plane.project(queries), snapshot.discrimination.rule.predict(queries)
        radius = scene.display.zoom * point_radius(len(queries)) * 1.15
        for label in np.unique(labels).tolist():
            look = snapshot.identities.colour(label)
            mark = marks.symbol(scene.display.theme, look, look, radius, hollow=True)
            self._stamp(painter, mark, places[labels == label])

    def _some_points(self, scene: Scene) -> tuple[Ints, Floats]:
        """All the points on view or, under a density image, an even scatter of them."""
        if self._sample is None:
            space = scene.snapshot.space
            picked = space.flat.raster(self._viewport.box, 32, 24, with_rows=True).rows
            assert picked is not None
            rows, points = space.located(np.sort(picked[picked >= 0]))
            self._sample = rows, scene.snapshot.state.plane.project(points)
        return self._sample

    def _places_of(self, scene: Scene, rows: Ints) -> Floats:
        if self.density is None:
            on_view, places = self._some_points(scene)
            return places[look_up(on_view, rows)[1]]
        return scene.snapshot.space.flat.find(rows[:: -(-len(rows) // _MOST_MARKS)])[1]

    def _stamp(self, painter: QPainter, mark: marks.Mark, places: Floats) -> None:
        pixels = self._viewport.to_pixels(places)
        marks.stamp(painter, mark, pixels[self._viewport.shows(pixels)], self._ratio)
