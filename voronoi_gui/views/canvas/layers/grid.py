"""The grid that points and centres snap to."""

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from voronoi_gui.text.numbers import multiples, round_step
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import faded


def grid_steps(viewport: Viewport) -> list[float]:
    return [round_step(size * 36) for size in viewport.pixel]


def paint_grid(painter: QPainter, scene: Scene, viewport: Viewport) -> None:
    (left, bottom, right, top), (across, up) = viewport.box, grid_steps(viewport)
    places = [(x, top) for x in multiples(left, right, across)]
    columns = viewport.to_pixels(np.array(places).reshape(-1, 2))[:, 0]
    places = [(left, y) for y in multiples(bottom, top, up)]
    rows = viewport.to_pixels(np.array(places).reshape(-1, 2))[:, 1]
    painter.setPen(marks.pen(faded(scene.display.theme.ink, 0.1), 1))
    painter.drawLines([QLineF(x, 0, x, viewport.height) for x in columns.tolist()])
    if not number_line.is_line(scene.snapshot):
        painter.drawLines([QLineF(0, y, viewport.width, y) for y in rows.tolist()])
