"""The points: symbols while they are few, a density image beyond that."""

import math

import numpy as np
from PySide6.QtGui import QPainter

from voronoi_gui.core.arrays import Floats, Ints, look_up
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.density import Density
from voronoi_gui.views.canvas.name_layer import NameLayer
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import faded

SCREEN_SYMBOLS = 1500  # the most points that are drawn one by one
EXPORT_SYMBOLS = 20_000
_MOST_MARKS = 600
_LARGEST_DOT = 9  # in device pixels


def point_radius(count: int) -> float:
    """Points shrink as they crowd, so symbols have become dots by the time the image takes over."""
    sizes = (1, 2.2, 3.18, 4, 5), (6, 4.4, 2.3, 1.7, 1.1)
    return round(4 * float(np.interp(math.log10(max(count, 1)), *sizes))) / 4


def stacks(snapshot: Snapshot, viewport: Viewport, zoom: float) -> tuple[Ints, Floats] | None:
    """The rows on view, ascending, and their pixels, if they are stacked on a number line."""
    if not number_line.is_line(snapshot):
        return None
    found = snapshot.space.visible(viewport.grown(8), SCREEN_SYMBOLS)
    if found is None:
        return None
    rows, places = found
    return rows, number_line.stacked(
        viewport.to_pixels(places), zoom * point_radius(len(rows)), viewport
    )


def point_pixels(scene: Scene, viewport: Viewport, rows: Ints) -> Floats:
    """Where the points of ascending rows are drawn, for any number of columns."""
    snapshot = scene.snapshot
    rows, points = snapshot.space.located(rows)
    pixels = viewport.to_pixels(snapshot.state.plane.project(points))
    if shown := stacks(snapshot, viewport, scene.display.zoom):
        places, on_view = look_up(rows, shown[0])
        pixels[on_view] = shown[1][places[on_view]]
    return pixels


class PointLayer:
    """The points of one cloud in one view. Whatever depends on the classes is left to `paint`."""

    def __init__(self, scene: Scene, viewport: Viewport, most_symbols: int, vector: bool) -> None:
        snapshot, display = scene.snapshot, scene.display
        self.key = self.key_of(scene, viewport)
        self._viewport = viewport
        self._ratio = None if vector else viewport.ratio
        line = number_line.is_line(snapshot)
        self._sample = snapshot.space.visible(
            viewport.grown(8), min(most_symbols, SCREEN_SYMBOLS) if line else most_symbols
        )
        self._pixels: Floats | None = None
        self.density: Density | None = None
        self.names: NameLayer | None = None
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
                as_histogram=line,
            )
            return
        self._pixels = viewport.to_pixels(self._sample[1])
        if line:
            self._pixels = number_line.stacked(self._pixels, self._radius, viewport)
        self.names = NameLayer(scene, viewport, self._sample[0], self._pixels, self._radius)

    @staticmethod
    def key_of(scene: Scene, viewport: Viewport) -> tuple[object, ...]:
        snapshot, display, state = scene.snapshot, scene.display, scene.snapshot.state
        look = display.theme, display.zoom, display.bare, scene.tinted
        names = state.label_column, None if state.label_column is None else state.sheet
        return viewport, snapshot.space.flat, snapshot.has_cells, look, names

    def pixels(self, scene: Scene) -> Floats:
        """Those of `_some_points`."""
        if self._pixels is None:
            self._pixels = self._viewport.to_pixels(self._some_points(scene)[1])
        return self._pixels

    def paint(self, painter: QPainter, scene: Scene, tied: Ints | None) -> None:
        display, snapshot, radius = scene.display, scene.snapshot, self._radius
        if display.lines and display.shows_centres:
            self._paint_lines(painter, scene)
        theme, zoom = display.theme, display.zoom
        wrong = snapshot.misclassified if isinstance(snapshot, RuleSnapshot) else None
        for rows, mark in (
            (None if display.bare else wrong, marks.cross(theme, radius * 1.7 + 2, 45)),
            (tied if scene.phase == 1 else None, marks.tie(theme, radius * 2.2)),
            (scene.highlighted, marks.ring(theme.ink, radius * 1.7 + 2, 2.2 * zoom)),
            (scene.selection, marks.ring(theme.accent, radius * 1.6 + 2, 2 * zoom)),
        ):
            if rows is not None and len(rows):
                self._stamp(painter, mark, self._pixels_of(scene, rows))
        if self.density is None and display.bare:
            self._stamp(painter, marks.symbol(theme, NO_CLASS, 0, radius), self.pixels(scene))
        elif self.density is None:
            self._paint_symbols(painter, scene)
        if not display.bare:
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
        pixels = self.pixels(scene)
        for group in (
            np.split(order, np.flatnonzero(np.diff(looks[order])) + 1) if len(rows) else ()
        ):
            mark = marks.symbol(theme, int(colours[group[0]]), int(shapes[group[0]]), self._radius)
            marks.stamp(painter, mark, pixels[group], self._ratio)
        if before is not None and scene.changing > 0:
            radius = self._radius * (1.5 + round(8 * (1 - scene.changing)) / 4) + 1.5
            mark = marks.ring(theme.ink, radius, min(1.2 * scene.display.zoom, self._radius / 4))
            self._stamp(painter, mark, pixels[before != labels])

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
            starts = self.pixels(scene)[labels == label]
            colour = scene.display.theme.colour(snapshot.identities.colour(label))
            painter.setPen(
                marks.pen(faded(colour, 0.45), scene.display.zoom / self._viewport.ratio)
            )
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
            self._stamp(painter, mark, self._viewport.to_pixels(places[labels == label]))

    def _some_points(self, scene: Scene) -> tuple[Ints, Floats]:
        """All the points on view or, under a density image, an even scatter of them."""
        if self._sample is None:
            space = scene.snapshot.space
            picked = space.flat.raster(self._viewport.box, 32, 24, with_rows=True).rows
            assert picked is not None
            rows, points = space.located(np.sort(picked[picked >= 0]))
            self._sample = rows, scene.snapshot.state.plane.project(points)
        return self._sample

    def _pixels_of(self, scene: Scene, rows: Ints) -> Floats:
        if self.density is None:
            return self.pixels(scene)[look_up(self._some_points(scene)[0], rows)[1]]
        places = scene.snapshot.space.flat.find(rows[:: -(-len(rows) // _MOST_MARKS)])[1]
        return self._viewport.to_pixels(places)

    def _stamp(self, painter: QPainter, mark: marks.Mark, pixels: Floats) -> None:
        marks.stamp(painter, mark, pixels[self._viewport.shows(pixels)], self._ratio)
