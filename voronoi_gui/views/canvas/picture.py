"""Paints a scene, layer by layer, on the screen or into a file."""

import time

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.geometry import cut_to
from voronoi_gui.model.identities import Identities
from voronoi_gui.text.numbers import multiples, round_step
from voronoi_gui.views.canvas.centre_layer import CentreLayer
from voronoi_gui.views.canvas.point_layer import SCREEN_SYMBOLS, PointLayer
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import Theme, faded

_SMOOTH = QPainter.RenderHint.Antialiasing
_STRIP_LINES, _OVERLAP_LINES = 96, 12


def grid_steps(viewport: Viewport) -> list[float]:
    return [round_step(size * 36) for size in viewport.pixel]


class Picture:
    """Keeps what it can from one frame to the next. With `vector`, marks are outlines."""

    def __init__(self, most_symbols: int = SCREEN_SYMBOLS, vector: bool = False) -> None:
        self._most_symbols, self._vector = most_symbols, vector
        self._points: PointLayer | None = None
        self._recent_regions: dict[object, dict[int, QPolygonF]] = {}

    def paint(self, painter: QPainter, scene: Scene, viewport: Viewport) -> None:
        if self._points is None or self._points.key != PointLayer.key_of(scene, viewport):
            self._points = PointLayer(scene, viewport, self._most_symbols, self._vector)
            self._recent_regions = {}  # they would keep the old points alive
        painter.save()
        painter.setClipRect(viewport.rect, Qt.ClipOperation.IntersectClip)
        if self._vector and self._points.density is not None:
            self._embed_ground(painter, scene, viewport, self._points)
        else:
            self._paint_ground(painter, scene, viewport, self._points)
        if scene.overlay is not None and scene.overlay.beneath:
            scene.overlay.paint(painter, scene, viewport)
        if scene.display.snap:
            _paint_grid(painter, scene, viewport)
        painter.setRenderHint(_SMOOTH)
        self._paint_borders(painter, scene, viewport, self._points)
        snapshot, display = scene.snapshot, scene.display
        paint_hulls(
            painter, snapshot.hulls, snapshot.identities, viewport, display.theme, display.zoom
        )
        centres = CentreLayer(painter, scene, viewport, self._vector)
        centres.paint_trails()
        self._points.paint(painter, scene)
        centres.paint()
        if scene.overlay is not None and not scene.overlay.beneath:
            scene.overlay.paint(painter, scene, viewport)
        painter.restore()

    def _paint_ground(
        self, painter: QPainter, scene: Scene, viewport: Viewport, points: PointLayer
    ) -> None:
        snapshot, theme, density = scene.snapshot, scene.display.theme, points.density
        painter.setRenderHint(_SMOOTH, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.fillRect(viewport.rect, QColor(theme.paper))
        for label, polygon in self._regions(scene, viewport, scene.changing).items():
            look = snapshot.identities.colour(label)
            painter.setBrush(theme.tinted(look) if density is None else theme.colour(look))
            painter.drawConvexPolygon(polygon)
        if density is None:
            return
        if not snapshot.has_cells:
            painter.drawImage(viewport.rect, density.colours(snapshot.assignment))
        painter.drawImage(viewport.rect, density.veil)

    def _embed_ground(
        self, painter: QPainter, scene: Scene, viewport: Viewport, points: PointLayer
    ) -> None:
        """In strips, as Qt holds the GIL while it compresses. They overlap, or seams would show."""
        assert points.density is not None
        image = QImage(points.density.veil.size(), QImage.Format.Format_RGB32)
        width, height = image.width(), image.height()
        with QPainter(image) as ground:
            ground.scale(width / viewport.width, height / viewport.height)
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
        painter.setBrush(Qt.BrushStyle.NoBrush)
        on_screen = self._regions(scene, viewport, scene.changing)
        stepped = snapshot.has_cells and snapshot.run.stage.changed and snapshot.state.k <= 40
        if points.density is not None and stepped:
            # Too many points to ring: those that changed lie between the old and new borders.
            painter.setPen(marks.pen(faded(ink, 0.3), 1 / viewport.ratio, Qt.PenStyle.DashLine))
            for polygon in self._regions(scene, viewport, 0).values():
                painter.drawPolygon(polygon)
        painter.setPen(marks.pen(faded(ink, 0.3), width))
        for polygon in on_screen.values():
            painter.drawPolygon(polygon)

    def _regions(self, scene: Scene, viewport: Viewport, share: float) -> dict[int, QPolygonF]:
        """The last two are kept: those on screen, and those from before the step."""
        snapshot, centres, recent = scene.snapshot, scene.centres(share), self._recent_regions
        key = snapshot.space, snapshot.state.given, snapshot.state.rule, centres.tobytes(), viewport
        polygons = recent.pop(key, None)
        if polygons is None:
            regions = snapshot.regions(viewport.grown(3), centres).items()
            polygons = {label: viewport.polygon(region) for label, region in regions if len(region)}
        self._recent_regions = dict([*recent.items(), (key, polygons)][-2:])
        return polygons


def paint_hulls(
    painter: QPainter,
    hulls: list[Floats],
    identities: Identities,
    viewport: Viewport,
    theme: Theme,
    zoom: float,
) -> None:
    for label, hull in enumerate(hulls):
        colour = theme.colour(identities.colour(label))
        if len(hull) > 2:
            painter.setPen(marks.pen(faded(colour, 0.8), 1.2))
            painter.setBrush(faded(colour, theme.tint))
            painter.drawPolygon(viewport.polygon(cut_to(hull, viewport.grown(20))))
        elif len(hull):
            ends = viewport.to_pixels(hull)
            painter.setPen(marks.pen(faded(colour, 0.22), 24 * zoom))
            painter.drawLines(viewport.lines(ends[:1], ends[-1:] + 0.1))


def _paint_grid(painter: QPainter, scene: Scene, viewport: Viewport) -> None:
    (left, bottom, right, top), (across, up) = viewport.box, grid_steps(viewport)
    places = [(x, top) for x in multiples(left, right, across)]
    columns = viewport.to_pixels(np.array(places).reshape(-1, 2))[:, 0]
    places = [(left, y) for y in multiples(bottom, top, up)]
    rows = viewport.to_pixels(np.array(places).reshape(-1, 2))[:, 1]
    painter.setPen(marks.pen(faded(scene.display.theme.ink, 0.1), 1))
    painter.drawLines([QLineF(x, 0, x, viewport.height) for x in columns.tolist()])
    painter.drawLines([QLineF(0, y, viewport.width, y) for y in rows.tolist()])
