"""What a press, a drag and a release do. Each gesture is one entry in the undo history."""

import math
from collections.abc import Callable

import numpy as np

from voronoi_gui.controller import picking
from voronoi_gui.controller.session import Session
from voronoi_gui.core.arrays import Floats
from voronoi_gui.model import centre_edits, point_edits
from voronoi_gui.text.numbers import round_step, snapped
from voronoi_gui.views.canvas.picture import grid_steps
from voronoi_gui.views.canvas.widget import Canvas, Pointer

SPRAY_RADIUS = 36
ERASER_RADIUS = 14
_SPRAY_BURST = 4
_WOBBLE = 4  # pixels that a hand may move during a click


def circle(pixel: Floats, radius: float) -> Floats:
    angles = np.linspace(0, 2 * math.pi, 40)
    return np.column_stack([pixel[0] + radius * np.cos(angles), pixel[1] + radius * np.sin(angles)])


def points_for(canvas: Canvas, places: Floats, base: Floats | None = None) -> Floats:
    """The points that places on the canvas stand for: on the grid, or without false precision.

    Coordinates that are not on view come from `base`, or else from the centroid.
    """
    scene, view = canvas.shown, canvas.view
    assert scene is not None
    steps = (
        grid_steps(view) if scene.display.snap else [round_step(size / 500) for size in view.pixel]
    )
    rounded = np.array([list(map(snapped, place, steps)) for place in places.tolist()])
    snapshot = scene.snapshot
    return snapshot.state.plane.moved(
        snapshot.space.cloud.whole.centroids if base is None else base, rounded
    )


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
        place = self.session.document.state.plane.project(self.origin)
        return points_for(self.canvas, place + (pointer.place - self.start.place), self.origin)


class MoveCentre(_Carry):
    def __init__(self, session: Session, canvas: Canvas, start: Pointer, index: int) -> None:
        super().__init__(session, canvas, start)
        self._index, self.origin = index, session.snapshot.centres[[index]]

    def drag(self, pointer: Pointer) -> None:
        point = self.carried_to(pointer)[0]
        self.session.apply(
            "Move Centre", lambda state: centre_edits.move_centre(state, self._index, point), self
        )


class MovePoint(_Carry):
    def __init__(self, session: Session, canvas: Canvas, start: Pointer, row: int) -> None:
        super().__init__(session, canvas, start, lambda: session.document.select(self._rows))
        self._rows, self.origin = session.snapshot.space.located(np.array([row]))

    def drag(self, pointer: Pointer) -> None:
        points = self.carried_to(pointer)
        self.session.apply(
            "Move Point", lambda state: point_edits.move_points(state, self._rows, points), self
        )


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
        self.session.apply(
            "Spray Points", lambda state: point_edits.add_points(state, points, self._label), self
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
                "Remove Centre", lambda state: centre_edits.remove_centre(state, index), self
            )

    def drag(self, pointer: Pointer) -> None:
        if self._on_centre:
            return
        view, snapshot = self.canvas.view, self.session.snapshot
        stops = 1 + int(np.hypot(*(pointer.pixel - self.last.pixel)) / (ERASER_RADIUS / 2))
        path = np.linspace(pointer.place, self.last.place, stops, endpoint=False)
        rows = np.concatenate(
            [picking.points_near(snapshot, view, at, ERASER_RADIUS) for at in path]
        )
        self.canvas.show_outline(circle(pointer.pixel, ERASER_RADIUS))
        self.session.apply("Erase Points", lambda state: point_edits.remove_rows(state, rows), self)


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
