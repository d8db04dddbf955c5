"""Between data units and pixels."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF
from shiboken6 import VoidPtr

from voronoi_gui.core.arrays import Bools, Box, Floats, Ints


@dataclass(frozen=True)
class Viewport:
    """A box of the plane, drawn from (0, 0) to (width, height) with y upwards."""

    box: Box
    width: float
    height: float
    ratio: float = 1.0  # device pixels to a pixel
    world: Box | None = None  # on a map, the part of the plane in which there is any Earth
    wraps: bool = False  # the world's left and right edges are one meridian

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    @property
    def sheet_box(self) -> Box:
        """The part of the box that is in the world, or all of it if none is."""
        world = self.world or self.box
        left, bottom = map(max, self.box[:2], world[:2], strict=True)
        right, top = map(min, self.box[2:], world[2:], strict=True)
        return (left, bottom, right, top) if left < right and bottom < top else self.box

    @cached_property
    def sheet(self) -> QRectF:
        """The same in pixels."""
        if self.sheet_box == self.box:
            return self.rect
        (left, bottom), (right, top) = self.to_pixels(np.reshape(self.sheet_box, (2, 2))).round()
        return QRectF(QPointF(left, top), QPointF(right, bottom)) & self.rect

    @cached_property
    def pixel(self) -> Floats:
        """The size of a pixel in data units."""
        left, bottom, right, top = self.box
        return np.array([(right - left) / self.width, (top - bottom) / self.height])

    @cached_property
    def _corner_and_step(self) -> tuple[Floats, Floats]:
        return np.array([self.box[0], self.box[3]]), self.pixel * (1, -1)

    def to_pixels(self, places: Floats) -> Floats:
        corner, step = self._corner_and_step
        pixels: Floats = np.maximum(np.minimum((places - corner) / step, 1e12), -1e12)
        return pixels

    def to_places(self, pixels: Floats) -> Floats:
        corner, step = self._corner_and_step
        places: Floats = pixels * step + corner
        return places

    def box_around(self, place: Floats, radius: float) -> Box:
        (x, y), (across, up) = place, self.pixel * radius
        return x - across, y - up, x + across, y + up

    def grown(self, margin: float) -> Box:
        across, up = self.pixel * margin
        return self.box[0] - across, self.box[1] - up, self.box[2] + across, self.box[3] + up

    def shows(self, pixels: Floats, margin: float = 40) -> Bools:
        size = np.array([self.width, self.height])
        return np.asarray(((pixels > -margin) & (pixels < size + margin)).all(axis=1))

    def polygon(self, places: Floats) -> QPolygonF:
        return as_polygon(self.to_pixels(places))

    def polygons(self, each: list[Floats]) -> list[QPolygonF]:
        """As `polygon`, but several times as quick for many small ones."""
        corners = self.polygon(np.concatenate([np.empty((0, 2)), *each]))
        starts = accumulate(map(len, each), initial=0)
        return [
            QPolygonF(corners.mid(start, len(own)))
            for start, own in zip(starts, each, strict=False)
        ]

    def short_way(self, starts: Floats, ends: Floats) -> Floats:
        """The ends, in pixels, or where they would be seen past the edge of a world that wraps."""
        if not self.wraps:
            return ends
        lap = self._lap
        return np.asarray(ends - np.round((ends - starts)[:, :1] / lap[0]) * lap)

    def lines(self, starts: Floats, ends: Floats) -> list[QLineF]:
        """Lines between pixels, cut to the view, because Qt is slow with very long ones."""
        lines, shown = self._cut(starts, ends)
        return [QLineF(*line) for line in lines[shown].tolist()]

    def sorted_lines(self, starts: Floats, ends: Floats, kinds: Ints) -> list[list[QLineF]]:
        """The `lines` of each kind 0, 1, …"""
        lines, shown = self._cut(starts, ends)
        found: list[list[QLineF]] = [[] for _ in range(kinds.max(initial=-1) + 1)]
        own = np.resize(kinds, len(lines))[shown]
        for kind, line in zip(own.tolist(), lines[shown].tolist(), strict=True):
            found[kind].append(QLineF(*line))
        return found

    def _cut(self, starts: Floats, ends: Floats) -> tuple[Floats, Bools]:
        """The lines, once for each lap of a world that wraps, and which of them are on view."""
        step = self.short_way(starts, ends) - starts
        step[step == 0] = 1e-9
        low, high = np.full(2, -20), np.array([self.width, self.height]) + 20
        if self.wraps:
            starts = np.broadcast_to(starts, step.shape)
            starts = np.vstack([starts + laps * self._lap for laps in (-1, 0, 1)])
            step = np.tile(step, (3, 1))
            low[0], high[0] = self.sheet.left(), self.sheet.right()
        near, far = (low - starts) / step, (high - starts) / step
        enter = np.minimum(near, far).max(axis=1, initial=0, keepdims=True)
        leave = np.maximum(near, far).min(axis=1, initial=1, keepdims=True)
        return np.hstack([starts + enter * step, starts + leave * step]), (enter < leave)[:, 0]

    @property
    def _lap(self) -> Floats:
        """Once round the world, in pixels."""
        return np.array([360 / self.pixel[0], 0])


def as_polygon(pixels: Floats) -> QPolygonF:
    """Filled through its memory, since a QPointF for each corner is slow."""
    polygon = QPolygonF()
    if len(pixels):
        polygon.resize(len(pixels))
        memory = VoidPtr(polygon.data(), 16 * len(pixels), True)  # type: ignore[call-arg, arg-type]
        np.frombuffer(memory).reshape(-1, 2)[:] = pixels  # type: ignore[call-overload]
    return polygon
