"""The cells, a rule's regions and hulls, as shapes in pixels."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPolygonF

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.geometry import cells_after_move, cut_to
from voronoi_gui.core.maps.globe_cells import globe_cells
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.identities import Identities
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import Theme, faded

_QUICKLY_CUT = 32  # fewer cells than this are all cut anew


@dataclass(frozen=True, eq=False)
class Shapes:
    centres: Floats
    areas: dict[int, QPolygonF]
    regions: dict[int, Floats]  # in data units; none on the globe
    arcs: list[QPolygonF] | None = None  # the borders on the globe, where areas have stray edges

    def fill(
        self, painter: QPainter, identities: Identities, colour: Callable[[int], QColor]
    ) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for label, polygon in self.areas.items():
            painter.setBrush(colour(identities.colour(label)))
            painter.drawPolygon(polygon)  # four times as quick as drawConvexPolygon

    def outline(self, painter: QPainter) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self.arcs is None:
            for polygon in self.areas.values():
                painter.drawPolygon(polygon)
        for arc in self.arcs or ():
            painter.drawPolyline(arc)


class CellLayer:
    """Keeps the last two sets of shapes: those on screen, and those from before the step."""

    def __init__(self) -> None:
        self._key: object = None
        self._recent: list[Shapes] = []

    def shapes(self, snapshot: Snapshot, viewport: Viewport, centres: Floats) -> Shapes:
        key = snapshot.space, snapshot.state.given, snapshot.state.rule, viewport
        recent = self._recent if key == self._key else []
        found = next((each for each in recent if np.array_equal(each.centres, centres)), None)
        found = found or _shapes(snapshot, viewport, centres, recent[-1] if recent else None)
        self._key, self._recent = key, [*(each for each in recent if each is not found), found][-2:]
        return found


def _shapes(snapshot: Snapshot, view: Viewport, centres: Floats, last: Shapes | None) -> Shapes:
    if snapshot.has_cells and view.wraps:
        found = globe_cells(centres, view.sheet_box, view.pixel)
        areas = dict(zip(found.areas, view.polygons(list(found.areas.values())), strict=True))
        return Shapes(centres, areas, {}, view.polygons(found.borders))
    box, project = view.grown(3), snapshot.state.plane.project
    if last is not None and last.regions and (moved := _only_move(last.centres, centres)) >= 0:
        old, sites = list(last.regions.values()), project(centres)
        cut = cells_after_move(
            old, moved, project(last.centres)[moved], sites, box, snapshot.space.view_scale
        )
        areas = {label: area for label, area in last.areas.items() if label not in cut}
        regions = last.regions | cut
    else:
        areas, cut = {}, snapshot.regions(box, centres)
        regions = cut
    shown = {label: region for label, region in cut.items() if len(region)}
    areas |= zip(shown, view.polygons(list(shown.values())), strict=True)
    return Shapes(centres, areas, regions)


def _only_move(before: Floats, after: Floats) -> int:
    """Which of many centres has moved, if just one has; else −1."""
    if before.shape != after.shape or len(after) < _QUICKLY_CUT:
        return -1
    moved = np.flatnonzero((before != after).any(axis=1))
    return int(moved[0]) if len(moved) == 1 else -1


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
            laps = (-360, 0, 360) if viewport.wraps else (0,)
            for part in (cut_to(hull + np.array([lap, 0]), viewport.grown(20)) for lap in laps):
                # Smoothing the fill too would be slow, and its edge is under the line.
                for pen, brush, smooth in (
                    (QPen(Qt.PenStyle.NoPen), QBrush(faded(colour, theme.tint)), False),
                    (marks.pen(colour, max(zoom, 1)), QBrush(), True),
                ):
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
                    painter.setPen(pen)
                    painter.setBrush(brush)
                    painter.drawPolygon(viewport.polygon(part))
        elif len(hull):
            ends = viewport.to_pixels(hull)
            painter.setPen(marks.pen(faded(colour, 0.22), 24 * zoom))
            painter.drawLines(viewport.lines(ends[:1], ends[-1:] + 0.1))
