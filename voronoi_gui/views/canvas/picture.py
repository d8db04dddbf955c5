"""Paints a scene, layer by layer, on the screen or into a file."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.maps.graticule import world_box
from voronoi_gui.core.maps.projections import Globe
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation.ties import tied_rows
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.layers import legend
from voronoi_gui.views.canvas.layers.cells import CellLayer, Shapes, paint_hulls
from voronoi_gui.views.canvas.layers.centres import CentreLayer
from voronoi_gui.views.canvas.layers.density import Density
from voronoi_gui.views.canvas.layers.grid import paint_grid
from voronoi_gui.views.canvas.layers.names import NameLayer
from voronoi_gui.views.canvas.layers.points import PointLayer
from voronoi_gui.views.canvas.maps.graticule_layer import GraticuleLayer
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import faded

_SMOOTH = QPainter.RenderHint.Antialiasing
_STRIP_LINES, _OVERLAP_LINES = 96, 12


class Picture:
    """Keeps what it can from one frame to the next. With `vector`, marks are outlines."""

    def __init__(self, most_symbols: int, vector: bool = False) -> None:
        self._most_symbols, self._vector = most_symbols, vector
        self._points: PointLayer | None = None
        self._names: NameLayer | None = None
        self._cells = CellLayer()
        self._graticule: GraticuleLayer | None = None

    def paint(
        self, painter: QPainter, scene: Scene, viewport: Viewport, patience: float = math.inf
    ) -> bool:
        """Says whether it is complete. Given a `patience`, in seconds, names may lag behind."""
        viewport = self._lay_out_map(scene, viewport)
        key, old, panning = PointLayer.key_of(scene, viewport), self._points, False
        if self._points is None or self._points.key != key:
            self._points = PointLayer(scene, viewport, self._most_symbols, self._vector)
            self._cells = CellLayer()  # the old one would keep the old points alive
            if old and self._names and old.key[1:] == key[1:]:
                self._points.names.learn_from(self._names)
                panning = patience < math.inf and self._names.can_follow(viewport)
        names = self._names = self._names if self._names and panning else self._points.names
        points, display = self._points, scene.display
        painter.save()
        painter.setClipRect(viewport.rect, Qt.ClipOperation.IntersectClip)
        self._paint_backdrop(painter, scene, viewport, points)
        centres = CentreLayer(painter, scene, viewport, self._vector)
        tied = tied_rows(scene.snapshot) if display.shows_centres else None
        obstacles = self._paint_legend(painter, scene, viewport, points, tied)
        if display.shows_centres:
            centres.paint_trails()
        points.paint(painter, scene, tied)
        if self._graticule is not None:
            self._graticule.paint_texts(painter, None if self._vector else viewport.ratio)
            obstacles = np.vstack([obstacles, self._graticule.obstacles])
        if display.shows_centres:
            centres.paint()
        known = names.read(scene, patience)
        if names.texts and known:
            if display.shows_centres:
                obstacles = np.vstack([obstacles, centres.obstacles])
            names.paint(painter, scene, viewport, obstacles)
        if scene.overlay is not None and not scene.overlay.beneath:
            scene.overlay.paint(painter, scene, viewport)
        painter.restore()
        return known and not panning

    def _lay_out_map(self, scene: Scene, viewport: Viewport) -> Viewport:
        """Gives the view, with the world's edges if it is a map."""
        units = scene.snapshot.state.map
        if units is None:
            self._graticule = None
            return viewport
        projection = units.projection
        viewport = replace(
            viewport, world=world_box(projection), wraps=isinstance(projection, Globe)
        )
        if self._graticule is None or self._graticule.key != (projection, viewport, scene.display):
            self._graticule = GraticuleLayer(projection, viewport, scene.display)
        return viewport

    def _paint_backdrop(
        self, painter: QPainter, scene: Scene, viewport: Viewport, points: PointLayer
    ) -> None:
        """The cells, hulls and grid, and the points if they are an image."""
        snapshot, display = scene.snapshot, scene.display
        line = number_line.is_line(snapshot)
        painter.save()
        if line:
            level = number_line.level(viewport)
            highest = level - number_line.tallest(viewport)
            if points.density is None:
                highest = points.pixels(scene)[:, 1].min(initial=level)
            painter.fillRect(viewport.rect, QColor(display.theme.paper))
            band = number_line.band(viewport, highest, display.zoom)
            painter.setClipRect(band, Qt.ClipOperation.IntersectClip)
        elif viewport.sheet != viewport.rect:
            painter.setClipRect(viewport.sheet, Qt.ClipOperation.IntersectClip)
        if self._vector and points.density is not None:
            self._embed_ground(painter, scene, viewport, points)
        else:
            self._paint_ground(painter, scene, viewport, points)
        if display.snap and self._graticule is None:
            paint_grid(painter, scene, viewport)
        painter.setRenderHint(_SMOOTH)
        if self._graticule is not None:
            self._graticule.paint_lines(painter)
        if display.shows_cells:
            self._paint_borders(painter, scene, viewport, points)
            paint_hulls(
                painter, snapshot.hulls, snapshot.identities, viewport, display.theme, display.zoom
            )
        painter.restore()
        painter.setRenderHint(_SMOOTH)
        if line:
            number_line.paint_line(painter, scene, viewport)

    def _paint_legend(
        self,
        painter: QPainter,
        scene: Scene,
        viewport: Viewport,
        points: PointLayer,
        tied: Ints | None,
    ) -> Floats:
        """Gives its box, if it has one."""
        dense = points.density is not None
        shown = list(legend.entries(scene, tied is not None, dense)) if scene.display.legend else []
        if not shown:
            return np.empty((0, 4))
        area = self._graticule.free_area if self._graticule else None
        key = legend.Legend(scene, viewport, shown, points.pixels(scene), area)
        key.paint(painter, None if self._vector else viewport.ratio)
        return key.box[None]

    def _paint_ground(
        self, painter: QPainter, scene: Scene, viewport: Viewport, points: PointLayer
    ) -> None:
        theme, density = scene.display.theme, points.density
        painter.setRenderHint(_SMOOTH, False)
        painter.fillRect(viewport.rect, QColor(theme.paper))
        if scene.underlay is not None:
            painter.save()
            scene.underlay.paint(painter, scene, viewport)
            painter.restore()
        if density is None:
            if scene.tinted:
                self._fill_regions(painter, scene, viewport, theme.tinted)
            return
        if density.stencil is None:
            self._colour_crowd(painter, scene, viewport, density)
        else:
            dots = density.stencil.copy()
            with _painter_on(dots, viewport) as stencilled:
                stencilled.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
                self._colour_crowd(stencilled, scene, viewport, density)
            painter.drawImage(viewport.rect, dots)
        painter.drawImage(viewport.rect, density.veil)

    def _colour_crowd(
        self, painter: QPainter, scene: Scene, viewport: Viewport, density: Density
    ) -> None:
        snapshot, theme = scene.snapshot, scene.display.theme
        if scene.display.bare:
            painter.fillRect(viewport.rect, theme.colour(NO_CLASS))
            return
        if snapshot.has_cells or scene.tinted:
            self._fill_regions(painter, scene, viewport, theme.colour)
        if not snapshot.has_cells:
            density.paint_colours(painter, viewport.rect, snapshot)

    def _fill_regions(
        self, painter: QPainter, scene: Scene, viewport: Viewport, colour: Callable[[int], QColor]
    ) -> None:
        self._shapes(scene, viewport, scene.changing).fill(
            painter, scene.snapshot.identities, colour
        )

    def _embed_ground(
        self, painter: QPainter, scene: Scene, viewport: Viewport, points: PointLayer
    ) -> None:
        """In strips, as Qt holds the GIL while it compresses. They overlap, or seams would show."""
        assert points.density is not None
        image = QImage(points.density.veil.size(), QImage.Format.Format_RGB32)
        width, height = image.width(), image.height()
        with _painter_on(image, viewport) as ground:
            self._paint_ground(ground, scene, viewport, points)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        line = viewport.height / height
        for top in range(0, height, _STRIP_LINES):
            strip = image.copy(0, top, width, min(_STRIP_LINES + _OVERLAP_LINES, height - top))
            painter.drawImage(QRectF(0, top * line, viewport.width, strip.height() * line), strip)
            time.sleep(0.005)  # painting the window takes the GIL many times over

    def _paint_borders(
        self, painter: QPainter, scene: Scene, viewport: Viewport, points: PointLayer
    ) -> None:
        snapshot, ink = scene.snapshot, scene.display.theme.ink
        width = 1 if self._vector or snapshot.state.k <= 20 else 1 / viewport.ratio
        zoom = scene.display.zoom
        on_screen = self._shapes(scene, viewport, scene.changing)
        stepped = snapshot.has_cells and snapshot.run.stage.changed and snapshot.state.k <= 40
        if points.density is not None and stepped:
            # Too many points to ring: those that changed lie between the old and new borders.
            painter.setPen(marks.pen(faded(ink, 0.3), zoom / viewport.ratio, Qt.PenStyle.DashLine))
            self._shapes(scene, viewport, 0).outline(painter)
        painter.setPen(marks.pen(faded(ink, 0.3), width * zoom))
        on_screen.outline(painter)

    def _shapes(self, scene: Scene, viewport: Viewport, share: float) -> Shapes:
        return self._cells.shapes(scene.snapshot, viewport, scene.centres(share))


def _painter_on(image: QImage, viewport: Viewport) -> QPainter:
    painter = QPainter(image)
    painter.scale(image.width() / viewport.width, image.height() / viewport.height)
    return painter
