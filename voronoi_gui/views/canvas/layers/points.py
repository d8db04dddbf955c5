"""The points: symbols while they are few, a density image beyond that."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QPainter

from voronoi_gui.core.arrays import Floats, Ints, look_up
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation import RuleSnapshot
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.layers.density import Density
from voronoi_gui.views.canvas.layers.names import NameLayer
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.canvas.symbols import SCREEN_SYMBOLS, point_radius, stacks, symbols_on_view
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.drawing.weights import WEIGHTLESS, bubble, landmark
from voronoi_gui.views.theme import faded

_MOST_MARKS = 600
_LARGEST_DOT = 9  # in device pixels


def point_pixels(scene: Scene, viewport: Viewport, rows: Ints) -> Floats:
    """Where the points of ascending rows are drawn, for any number of columns."""
    snapshot = scene.snapshot
    rows, points = snapshot.space.located(rows)
    pixels = viewport.to_pixels(snapshot.state.plane.project(points))
    if shown := stacks(snapshot, viewport, scene.display.zoom):
        places, on_view = look_up(rows, shown.rows)
        pixels[on_view] = shown.pixels[places[on_view]]
    return pixels


class PointLayer:
    """The points of one cloud in one view. Whatever depends on the classes is left to `paint`."""

    def __init__(self, scene: Scene, viewport: Viewport, most_symbols: int, vector: bool) -> None:
        snapshot, display = scene.snapshot, scene.display
        self.key = self.key_of(scene, viewport)
        self._viewport = viewport
        self._ratio = None if vector else viewport.ratio
        shown = self._symbols = symbols_on_view(snapshot, viewport, display.zoom, most_symbols)
        self.names = NameLayer(scene, viewport, shown)
        self._radius = display.zoom * point_radius(len(shown.rows) if shown.are_all else 2000)
        self._sample = (shown.rows, shown.places) if shown.are_all else None
        self._pixels = shown.pixels if shown.are_all else None
        self.density: Density | None = None
        if not shown.are_all:
            self.density = Density(
                snapshot.space,
                viewport,
                display.theme,
                lambda count: min(
                    display.zoom * point_radius(count), _LARGEST_DOT / viewport.ratio
                ),
                with_rows=not snapshot.has_cells,
                tinted=scene.tinted,
                as_histogram=number_line.is_line(snapshot),
            )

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
        display, snapshot = scene.display, scene.snapshot
        if display.lines and display.shows_centres:
            self._paint_lines(painter, scene)
        theme, zoom = display.theme, display.zoom
        wrong = snapshot.misclassified if isinstance(snapshot, RuleSnapshot) else None
        flags: tuple[tuple[Ints | None, Callable[[float], marks.Mark]], ...] = (
            (None if display.bare else wrong, lambda size: marks.cross(theme, size * 1.7 + 2, 45)),
            (tied if scene.phase == 1 else None, lambda size: marks.tie(theme, size * 2.2)),
            (scene.highlighted, lambda size: marks.ring(theme.ink, size * 1.7 + 2, 2.2 * zoom)),
            (scene.selection, lambda size: marks.ring(theme.accent, size * 1.6 + 2, 2 * zoom)),
        )
        for rows, mark_for in flags:
            if rows is not None and len(rows):
                self._flag(painter, scene, rows, mark_for)
        if len(self._symbols.rows):
            self._paint_symbols(painter, scene)
        if not display.bare:
            self._paint_queries(painter, scene)

    def _paint_symbols(self, painter: QPainter, scene: Scene) -> None:
        snapshot, theme = scene.snapshot, scene.display.theme
        rows, places, pixels, radii, are_all = self._symbols
        labels, before = np.full(len(rows), NO_CLASS), None
        if not scene.display.bare:
            labels = snapshot.classes_at(rows, places)
            before = snapshot.classes_before_step(rows, places)
        shown = labels if before is None or scene.changing >= 0.5 else before
        colours = shapes = np.array([*snapshot.identities.colours, NO_CLASS])[shown]
        reference = snapshot.state.reference
        if reference is not None and scene.display.reference_symbols and not scene.display.bare:
            shapes = reference.labels_of(rows)
        # The largest go first, so that none hides a smaller one.
        grades = np.unique(-radii, return_inverse=True)[1]
        looks = (grades * 4096 + colours + 1) * 4096 + shapes + 1
        _, firsts, which = np.unique(looks, return_index=True, return_inverse=True)
        kinds = zip(*(each[firsts].tolist() for each in (colours, shapes, radii)), strict=True)
        symbols = [self._symbol(scene, *kind) for kind in kinds]
        order = np.argsort(which, kind="stable")
        marks.Stamps(symbols, self._ratio).paint(painter, which[order], pixels[order])
        if before is not None and scene.changing > 0 and are_all:
            times = 1.5 + round(8 * (1 - scene.changing)) / 4
            width = min(1.2 * scene.display.zoom, self._radius / 4)
            changed = rows[before != labels]
            self._flag(
                painter,
                scene,
                changed,
                lambda size: marks.ring(theme.ink, size * times + 1.5, width),
            )

    def _symbol(self, scene: Scene, look: int, shape: int, radius: float) -> marks.Mark:
        theme = scene.display.theme
        if scene.snapshot.state.weight_column is None:
            return marks.symbol(theme, look, shape, radius)
        if radius == WEIGHTLESS * scene.display.zoom:
            return marks.symbol(theme, look, shape, radius, hollow=True)
        if self.density is not None:
            return landmark(theme, look, radius)
        return bubble(theme, look, shape, radius)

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

    def _flag(
        self, painter: QPainter, scene: Scene, rows: Ints, mark_for: Callable[[float], marks.Mark]
    ) -> None:
        """Put a mark, for a symbol of some radius, on each of the ascending rows."""
        if self.density is not None:
            places = scene.snapshot.space.flat.find(rows[:: -(-len(rows) // _MOST_MARKS)])[1]
            self._stamp(painter, mark_for(self._radius), self._viewport.to_pixels(places))
            return
        flagged = look_up(self._some_points(scene)[0], rows)[1]
        # Marks are roomy, and need not grow as fast as symbols do.
        sizes = self._radius + np.ceil(0.7 * (self._symbols.radii[flagged] - self._radius))
        sizes, which = np.unique(sizes, return_inverse=True)
        each = [mark_for(size) for size in sizes.tolist()]
        marks.Stamps(each, self._ratio).paint(painter, which, self.pixels(scene)[flagged])

    def _stamp(self, painter: QPainter, mark: marks.Mark, pixels: Floats) -> None:
        marks.stamp(painter, mark, pixels[self._viewport.shows(pixels)], self._ratio)
