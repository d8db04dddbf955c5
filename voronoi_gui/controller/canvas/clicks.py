"""The edits that a click, a lasso or the context menu makes on the canvas."""

from collections.abc import Callable

import numpy as np

from voronoi_gui.controller.canvas import gestures, picking
from voronoi_gui.controller.session import BEARABLE_SECONDS, Session
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.model.edits import centre_edits, class_edits, point_edits
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot
from voronoi_gui.model.reports import narration
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas.widget import Canvas, Pointer


class Clicks:
    def __init__(self, session: Session, canvas: Canvas) -> None:
        self._session, self._canvas = session, canvas

    def _point_under(self, pointer: Pointer) -> Floats:
        return gestures.points_for(self._canvas, pointer.place[None])

    def add_point(self, pointer: Pointer, label: int) -> None:
        new = self._point_under(pointer), label, self._session.snapshot.mean_weight
        self._session.apply(tr("Add Point"), lambda state: point_edits.add_points(state, *new))

    def add_centre(self, pointer: Pointer, row: int | None) -> None:
        """On a point, exactly there."""
        point, snapshot = self._point_under(pointer), self._session.snapshot
        if row is not None and not picking.is_crowded(snapshot, self._canvas.view, pointer.place):
            point = snapshot.space.located(np.array([row]))[1]
        self._session.edit(tr("Add Centre"), lambda now: centre_edits.add_centre(now, point))

    def add_query(self, snapshot: RuleSnapshot, pointer: Pointer) -> None:
        point = self._point_under(pointer)
        self._session.apply(
            tr("Classify New Point"), lambda state: class_edits.add_queries(state, point)
        )
        self._session.announced.emit(narration.query_verdict(snapshot, point))

    def remove(self, rows: Ints) -> None:
        self._session.apply(tr("Delete Rows"), lambda state: point_edits.remove_rows(state, rows))

    def remove_centre(self, index: int) -> None:
        self._session.apply(
            tr("Remove Centre"), lambda state: centre_edits.remove_centre(state, index)
        )

    def give_class(self, rows: Ints, label: int) -> None:
        self._class_found(lambda _: rows, label)

    def class_inside(self, label: int, outline: Floats) -> None:
        self._class_found(lambda now: picking.points_inside(now, outline), label)

    def _class_found(self, find: Callable[[Snapshot], Ints], label: int) -> None:
        self._session.compute(
            tr("Give Class"), lambda now, _: class_edits.give_class(now, find(now), label)
        )

    def select_inside(self, outline: Floats) -> None:
        session, snapshot = self._session, self._session.snapshot

        def select(rows: Ints) -> None:
            if snapshot.state.sheet is self._session.document.state.sheet:
                self._session.select(rows)

        session.jobs.start(
            "lasso",
            lambda _: picking.points_inside(snapshot, outline),
            select,
            tr("Selecting"),
            wait=BEARABLE_SECONDS / 2,
        )
