"""What a press, a drag and a release do. Each gesture is one entry in the undo history."""

import math
from collections.abc import Callable

import numpy as np

from voronoi_gui.controller.canvas import picking
from voronoi_gui.controller.session import Session
from voronoi_gui.core.arrays import Floats
from voronoi_gui.model.edits import centre_edits, point_edits
from voronoi_gui.text.numbers import round_step, snapped
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas.layers.grid import grid_steps
from voronoi_gui.views.canvas.maps.degrees import SNAP_SPACING, degree_steps, on_round_degrees
from voronoi_gui.views.canvas.widget import Canvas, Pointer

SPRAY_RADIUS = 36
ERASER_RADIUS = 14
_SPRAY_BURST = 4
_WOBBLE = 4  # pixels that a hand may move during a click


def circle(pixel: Floats, radius: float) -> Floats:
    angles = np.linspace(0, 2 * math.pi, 40)
    return np.column_stack([pixel[0] + radius * np.cos(angles), pixel[1] + radius * np.sin(angles)])


def points_for(canvas: Canvas, places: Floats) -> Floats:
    """The points that places on the canvas stand for. Hidden columns get their means."""
    assert canvas.shown is not None
    snapshot = canvas.shown.snapshot
    middle = snapshot.space.cloud.whole.centroids
    return snapshot.state.plane.moved(middle, _rounded(canvas, places))


def _rounded(canvas: Canvas, places: Floats) -> Floats:
    """On the grid, or without false precision."""
    scene, view = canvas.shown, canvas.view
    assert scene is not None
    if (units := scene.snapshot.state.map) is not None:
        spacing = SNAP_SPACING if scene.display.snap else 1 / 500
        steps = degree_steps(units.projection, view, spacing)
        return on_round_degrees(units.projection, places, steps)
    steps = (
        grid_steps(view) if scene.display.snap else [round_step(size / 500) for size in view.pixel]
    )
    return np.array([list(map(snapped, place, steps, strict=False)) for place in places.tolist()])


class Gesture:
    """Until the pointer has really moved it may still be a click, which calls `on_click`."""

    def __init__(
        self,
        session: Session,
        canvas: Canvas,
        start: Pointer,
        on_click: Callable[[], object] | None = None,
    ) -> None:
        self.session, self.canvas, self.start, self.last = session, canvas, start, start
        self._on_click = on_click
        self._dragging = False

    def move(self, pointer: Pointer) -> None:
        self._dragging = self._dragging or np.hypot(*(pointer.pixel - self.start.pixel)) >= _WOBBLE
        if self._dragging:
            self.drag(pointer)
            self.last = pointer

    def release(self, pointer: Pointer) -> None:
        if (pointer.pixel != self.last.pixel).any():
            self.move(pointer)
        if self._dragging:
            self.drop()
        elif self._on_click is not None:
            self._on_click()

    def begin(self) -> None:
        """The button has gone down."""

    def drag(self, pointer: Pointer) -> None:
        """The pointer has moved on from `last`."""

    def drop(self) -> None:
        """The drag has ended."""


class Pan(Gesture):
    def drag(self, pointer: Pointer) -> None:
        self.canvas.pan(pointer.pixel - self.last.pixel)


class _Carry(Gesture):
    """Moves something without making it jump to the pointer."""

    origin: Floats  # (1, p)

    def carried_to(self, pointer: Pointer) -> Floats:
        scene, shift = self.canvas.shown, pointer.place - self.start.place
        assert scene is not None
        plane = scene.snapshot.state.plane
        start = plane.project(self.origin)
        places = _rounded(self.canvas, start + shift)
        if not scene.display.snap:  # rounding alone is no move
            places = np.where(pointer.pixel == self.start.pixel, start, places)
        return plane.moved(self.origin, places)


class MoveCentre(_Carry):
    def __init__(self, session: Session, canvas: Canvas, start: Pointer, index: int) -> None:
        super().__init__(session, canvas, start)
        self._index, self.origin = index, session.snapshot.centres[[index]]

    def drag(self, pointer: Pointer) -> None:
        point = self.carried_to(pointer)[0]
        self.session.apply(
            tr("Move Centre"),
            lambda state: centre_edits.move_centre(state, self._index, point),
            self,
        )


class MovePoint(_Carry):
    def __init__(self, session: Session, canvas: Canvas, start: Pointer, row: int) -> None:
        super().__init__(session, canvas, start, lambda: session.select(np.array([row])))
        self._row, self.origin = row, session.snapshot.space.located(np.array([row]))[1]
        self._before = session.document.state

    def drag(self, pointer: Pointer) -> None:
        """From the state before the drag, so that a cell that comes back is not rewritten."""
        move = self._before, self._row, self.origin[0], self.carried_to(pointer)[0]
        self.session.apply(tr("Move Point"), lambda _: point_edits.move_point(*move), self)


class Spray(Gesture):
    def __init__(self, session: Session, canvas: Canvas, start: Pointer, label: int) -> None:
        super().__init__(session, canvas, start)
        self._label = label
        self._random = np.random.default_rng(session.document.state.sheet.n_ids)  # repeatable

    def begin(self) -> None:
        self.drag(self.start)

    def drag(self, pointer: Pointer) -> None:
        pixels = pointer.pixel + self._random.normal(0, SPRAY_RADIUS / 2.2, (_SPRAY_BURST, 2))
        points = points_for(self.canvas, self.canvas.view.to_places(pixels))
        self.canvas.show_outline(circle(pointer.pixel, SPRAY_RADIUS))
        weight = self.session.snapshot.mean_weight
        self.session.apply(
            tr("Spray Points"),
            lambda state: point_edits.add_points(state, points, self._label, weight),
            self,
        )


class Erase(Gesture):
    """A press on a centre takes only that centre; a stroke takes only points."""

    def begin(self) -> None:
        assert self.canvas.shown is not None
        index = picking.centre_at(self.canvas.shown, self.canvas.view, self.start.pixel)
        self._on_centre = index is not None
        if index is None:
            self.drag(self.start)
        else:
            self.session.apply(
                tr("Remove Centre"), lambda state: centre_edits.remove_centre(state, index), self
            )

    def drag(self, pointer: Pointer) -> None:
        if self._on_centre:
            return
        assert self.canvas.shown is not None
        view, snapshot, zoom = (
            self.canvas.view,
            self.session.snapshot,
            self.canvas.shown.display.zoom,
        )
        stops = 1 + int(np.hypot(*(pointer.pixel - self.last.pixel)) / (ERASER_RADIUS / 2))
        path = np.linspace(pointer.place, self.last.place, stops, endpoint=False)
        rows = np.concatenate(
            [picking.points_near(snapshot, view, at, ERASER_RADIUS, zoom) for at in path]
        )
        self.canvas.show_outline(circle(pointer.pixel, ERASER_RADIUS))
        self.session.apply(
            tr("Erase Points"), lambda state: point_edits.remove_rows(state, rows), self
        )


class Lasso(Gesture):
    """Hands the outline that was drawn, in data units, to `on_close`."""

    def __init__(
        self,
        session: Session,
        canvas: Canvas,
        start: Pointer,
        on_click: Callable[[], object],
        on_close: Callable[[Floats], object],
    ) -> None:
        super().__init__(session, canvas, start, on_click)
        self._on_close, self._places = on_close, [start.place]

    def drag(self, pointer: Pointer) -> None:
        self._places.append(pointer.place)
        self.canvas.show_outline(self.canvas.view.to_pixels(np.array(self._places)))

    def drop(self) -> None:
        self._on_close(np.array(self._places))
