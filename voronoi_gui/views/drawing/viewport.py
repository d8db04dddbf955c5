"""Between data units and pixels."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF

from voronoi_gui.core.arrays import Bools, Box, Floats


@dataclass(frozen=True)
class Viewport:
    """A box of the plane, drawn from (0, 0) to (width, height) with y upwards."""

    box: Box
    width: float
    height: float
    ratio: float = 1.0  # device pixels to a pixel

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    @property
    def pixel(self) -> Floats:
        """The size of a pixel in data units."""
        left, bottom, right, top = self.box
        return np.array([(right - left) / self.width, (top - bottom) / self.height])

    def to_pixels(self, places: Floats) -> Floats:
        pixels: Floats = (places - (self.box[0], self.box[3])) / (self.pixel * (1, -1))
        return pixels.clip(-1e12, 1e12)

    def to_places(self, pixels: Floats) -> Floats:
        places: Floats = pixels * (self.pixel * (1, -1)) + (self.box[0], self.box[3])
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
        return QPolygonF([QPointF(x, y) for x, y in self.to_pixels(places).tolist()])

    def lines(self, starts: Floats, ends: Floats) -> list[QLineF]:
        """Lines between pixels, cut to the view, because Qt is slow with very long ones."""
        lines, crossing = self.cut(starts, ends)
        return [QLineF(*line) for line in lines[crossing].tolist()]

    def cut(self, starts: Floats, ends: Floats) -> tuple[Floats, Bools]:
        """Each line's part on view, as (x1, y1, x2, y2), and whether it has one."""
        step = ends - starts
        step[step == 0] = 1e-9
        near, far = (
            (-20 - starts) / step,
            (np.array([self.width, self.height]) + 20 - starts) / step,
        )
        enter = np.minimum(near, far).max(axis=1, initial=0, keepdims=True)
        leave = np.maximum(near, far).min(axis=1, initial=1, keepdims=True)
        return np.hstack([starts + enter * step, starts + leave * step]), (enter < leave)[:, 0]
