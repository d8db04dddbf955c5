"""The first snapshot of new data."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.checks import InputError, as_centres, as_points
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import Sheet, Table
from voronoi_gui.model.document import Settings
from voronoi_gui.model.edits.centre_edits import place_centres
from voronoi_gui.model.edits.column_edits import scaled_by_default
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.model.evaluation.space import Space
from voronoi_gui.model.preparation.scaling import Scaling
from voronoi_gui.model.saved_classes import with_saved_classes
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr


def blank_state() -> State:
    return array_state(np.empty((0, 2)))


def array_state(points: ArrayLike, centres: ArrayLike | None = None) -> State:
    array = as_points(points if np.size(points) else np.empty((0, 2)))
    p = array.shape[1]
    names = "xy" if p <= 2 else [f"x{axis + 1}" for axis in range(p)]
    table = Table.of_columns({names[axis]: array[:, axis].copy() for axis in range(p)})
    state = State.fresh(Sheet(table), tuple(range(p)))
    return state if centres is None else state.with_centres(as_centres(centres, p))


def first_snapshot(state: State, progress: Progress | None = None, drawn: bool = True) -> Snapshot:
    """With the scale decided, if that was left open."""
    space = Space.of(state, None, progress, drawn)
    if space.cloud.n:
        state = scaled_by_default(state, space.cloud.whole.deviations[0])
    return evaluate(state, space, progress, drawn)


def open_table(table: Table, progress: Progress) -> Snapshot:
    """With its saved classes, or else ready to step from three k-means++ centres."""
    sheet = Sheet(table)
    usable = sheet.measurement_columns or tuple(
        column for column in sheet.numeric_columns if column != sheet.class_column
    )
    if not usable:
        raise InputError(tr("The table has no column of numbers."))
    state = replace(State.fresh(sheet, usable[:2]), scaling=Scaling(automatic=True))
    if sheet.class_column is not None:
        try:
            saved = with_saved_classes(state, sheet.class_column, progress)
        except InputError:  # too many to show; with no classes of ours, a save keeps them
            saved = state
        if saved is not None:
            return first_snapshot(saved, progress)
    snapshot = first_snapshot(state, progress)
    if not snapshot.n:
        return snapshot
    return evaluate(place_centres(snapshot, Settings(), progress), snapshot.space)
