"""What lies under the pointer."""

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.geometry import enclosed
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.layers.centres import badge_boxes
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.canvas.symbols import SCREEN_SYMBOLS, stacks, symbols_on_view
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.viewport import Viewport

_REACH = 8  # pixels


def centre_at(scene: Scene, view: Viewport, pixel: Floats) -> int | None:
    """By its ring or its badge. Of two in one place, the one drawn on top."""
    snapshot = scene.snapshot
    if not (len(snapshot.centres) and scene.display.shows_centres):
        return None
    radius = marks.centre_radius(snapshot.state.k, scene.display.zoom)
    centres = view.to_pixels(snapshot.state.plane.project(snapshot.centres))
    to_badges = np.hypot(*(pixel - badge_boxes(scene, view, centres)[:, :2]).T) + 0.3 * radius
    distances = np.minimum(np.hypot(*(pixel - centres).T), to_badges)[::-1]
    nearest = int(distances.argmin())
    return len(distances) - 1 - nearest if distances[nearest] <= radius + 3 else None


def point_at(scene: Scene, view: Viewport, place: Floats) -> int | None:
    """The nearest point's row. Where points crowd, the search narrows rather than scans."""
    reach, space = _REACH * scene.display.zoom, scene.snapshot.space
    if space.cloud.weighted or number_line.is_line(scene.snapshot):
        rows, _, pixels, radii, are_all = symbols_on_view(scene.snapshot, view, scene.display.zoom)
        distances = np.hypot(*(pixels - view.to_pixels(place)).T)
        # Of the symbols under the pointer, the smallest is on top.
        hits = np.flatnonzero(distances <= radii + 1)
        if len(hits):
            return int(rows[hits[np.lexsort((distances[hits], radii[hits]))[0]]])
        if are_all:
            return int(rows[distances.argmin()]) if distances.min(initial=np.inf) <= reach else None
    crowded = None
    for radius in (reach, 2, 0.5):
        found = space.flat.within(view.box_around(place, radius), 5000)
        if found is not None:
            rows, places = found
            distances = np.hypot(*((places - place) / view.pixel).T)
            if len(rows) and distances.min() <= reach:
                return int(rows[distances.argmin()])
            break
        crowded = radius
    if crowded is None:
        return None
    raster = space.flat.raster(view.box_around(place, crowded), 1, 1, with_rows=True)
    return None if raster.rows is None or raster.rows.max() < 0 else int(raster.rows.max())


def is_crowded(snapshot: Snapshot, view: Viewport, place: Floats) -> bool:
    """Whether the points here are an image, in which a drag means to pan, not to move one."""
    flat = snapshot.space.flat
    many = flat.n > SCREEN_SYMBOLS and flat.within(view.box, SCREEN_SYMBOLS) is None
    return many and flat.within(view.box_around(place, _REACH), 1) is None


def points_near(
    snapshot: Snapshot, view: Viewport, place: Floats, radius: float, zoom: float = 1.0
) -> Ints:
    if stacked := stacks(snapshot, view, zoom):
        distances = np.hypot(*(stacked.pixels - view.to_pixels(place)).T)
        return stacked.rows[np.flatnonzero(distances <= radius)]
    found = snapshot.space.flat.within(view.box_around(place, radius))
    assert found is not None
    rows, places = found
    across, up = ((places - place) / view.pixel).T
    return rows[np.flatnonzero(across * across + up * up <= radius * radius)]


def points_inside(snapshot: Snapshot, outline: Floats) -> Ints:
    """On a number line, those of the whole interval that the outline spans."""
    (left, bottom), (right, top) = outline.min(axis=0), outline.max(axis=0)
    box, on_a_line = (left, bottom, right, top), number_line.is_line(snapshot)
    found = snapshot.space.flat.within(number_line.levelled(box) if on_a_line else box)
    assert found is not None
    rows, places = found
    return np.sort(rows if on_a_line else rows[enclosed(places, outline)])
