"""Symbols whose areas show weights."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from voronoi_gui.core.arrays import Floats
from voronoi_gui.views.drawing.marks import Mark, outline, pen
from voronoi_gui.views.theme import Theme, faded

WEIGHTLESS = 2.1  # the radius of a point of weight 0, and of no other
_SMALLEST, _LARGEST, _MOST_TIMES = 1.4, 24, 7  # radii; and as a multiple of the usual one
_LANDMARK_RADII = 3, 11
_GRADES = 12  # sizes for each doubling, so that symbols can share their images


def weighted_radii(weights: Floats, usual: float) -> Floats:
    """Areas in proportion, within limits. A weight of 1 gets the usual radius."""
    least, most = min(_SMALLEST, usual) / usual, min(_LARGEST / usual, _MOST_TIMES)
    return np.where(weights > 0, usual * _graded(np.sqrt(weights).clip(least, most)), WEIGHTLESS)


def landmark_radii(weights: Floats) -> Floats:
    """For the heaviest few of a crowd, in proportion among themselves."""
    least, most = _LANDMARK_RADII
    return _graded(np.maximum(most * np.sqrt(weights / weights.max(initial=0)), least))


def bubble(theme: Theme, look: int, shape: int, radius: float) -> Mark:
    """A symbol whose area is a weight. Others show through a large one."""
    return Mark(_draw_bubble, radius * 1.6 + 2, (theme, look, shape, radius))


def landmark(theme: Theme, look: int, radius: float) -> Mark:
    """A heavy point that stands out of a crowd of its own colour."""
    return Mark(_draw_landmark, radius + 2, (theme, look, radius))


def weight_key(theme: Theme, radius: float, dense: bool) -> Mark:
    """Nested circles; or, for a density image, deepening shades."""
    return Mark(_draw_weight_key, radius + 2, (theme, radius, dense))


def _graded(sizes: Floats) -> Floats:
    return np.asarray(np.exp2(np.round(np.log2(sizes) * _GRADES) / _GRADES))


def _draw_bubble(painter: QPainter, theme: Theme, look: int, shape: int, radius: float) -> None:
    colour = theme.colour(look)
    painter.setPen(pen(colour, 0.9) if radius > 4 else Qt.PenStyle.NoPen)
    painter.setBrush(faded(colour, float(np.interp(radius, (3, 12), (0.85, 0.35)))))
    painter.drawPath(outline(shape, radius))


def _draw_landmark(painter: QPainter, theme: Theme, look: int, radius: float) -> None:
    painter.setPen(pen(faded(theme.ink, 0.65), 0.8))
    painter.setBrush(faded(theme.colour(look), 0.45))
    painter.drawEllipse(QPointF(), radius, radius)


def _draw_weight_key(painter: QPainter, theme: Theme, radius: float, dense: bool) -> None:
    painter.setPen(Qt.PenStyle.NoPen if dense else pen(theme.muted, radius / 7))
    painter.setBrush(faded(theme.muted, 0.4 if dense else 0.15))
    for size in (radius, 0.65 * radius, 0.3 * radius) if dense else (radius, radius / 2):
        painter.drawEllipse(QPointF(0, 0 if dense else radius - size), size, size)
