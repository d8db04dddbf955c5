"""Which part of the plane to look at."""

import math

import numpy as np

from voronoi_gui.core.arrays import Box
from voronoi_gui.core.maps.projections import Globe
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.views.canvas.number_line import is_line

_EMPTY_CANVAS = (0.0, 0.0, 10.0, 8.0)
# Gall's isographic grid: shapes are true at 45°, and the world is about as wide as a window.
_GLOBE_ASPECT = math.cos(math.radians(45))


def fitted_box(snapshot: Snapshot) -> Box:
    """Around the points and the centres, with a margin."""
    corners = snapshot.state.plane.project(snapshot.centres)
    if snapshot.n:
        corners = np.vstack([corners, snapshot.space.flat.bounds])
    if not len(corners):
        return _EMPTY_CANVAS
    low, high = corners.min(axis=0), corners.max(axis=0)
    spans = high - low
    margins = np.where(spans > 0, spans, spans.max() or 20) * (0.15 if snapshot.n < 30 else 0.06)
    margins = np.maximum(margins, np.abs(high) * 1e-12)
    (left, bottom), (right, top) = (low - margins).tolist(), (high + margins).tolist()
    return left, bottom, right, top


def equal_aspect(snapshot: Snapshot) -> float | None:
    """The length on screen of a unit of x over that of y at which distances look true."""
    if isinstance(snapshot.state.plane, Globe):
        return _GLOBE_ASPECT
    across, up = snapshot.space.view_scale.tolist()
    return across / up if across and up and not is_line(snapshot) else None


def kept_on(world: Box, box: Box) -> Box:
    """A box of the same shape, moved and if need be shrunk to show as much world as it can."""
    (low, high), (least, most) = np.reshape(box, (2, 2)), np.reshape(world, (2, 2))
    half = (high - low) / 2 / max(1, ((high - low) / (most - least)).min())
    slack, middle = np.maximum((most - least) / 2 - half, 0), (least + most) / 2
    middle = np.clip((low + high) / 2, middle - slack, middle + slack)
    (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
    return left, bottom, right, top


def widened(box: Box, aspect: float, width: float, height: float) -> Box:
    """The least box around this one that has the given aspect at the given size."""
    left, bottom, right, top = box
    pixel = max((right - left) * aspect / width, (top - bottom) / height)
    across, up = (
        (pixel * width / aspect - (right - left)) / 2,
        (pixel * height - (top - bottom)) / 2,
    )
    return left - across, bottom - up, right + across, top + up
