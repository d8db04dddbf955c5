"""From a script's array or frame to a state, and from a state back to a result."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats, frozen
from voronoi_gui.core.checks import InputError, as_centres, as_points, as_weights
from voronoi_gui.core.frames import column_names
from voronoi_gui.core.stepping import Result
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.files import Sheet, Table, find_column, some_names
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.edits.centre_edits import in_space
from voronoi_gui.model.edits.column_edits import mapped
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.preparation.scaling import Scaling
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr

_WEIGHT = "weight"


def data_state(
    data: Any,
    centres: ArrayLike | None = None,
    standardize: bool = False,
    weights: ArrayLike | str | None = None,
) -> State:
    """All of an array's columns are used, and all of a frame's measurements."""
    if column_names(data) is None:
        state = _array_state(data, weights)
    else:
        state = _frame_state(data, centres, weights)
    state = mapped(replace(state, scaling=Scaling(standardize, flat=standardize)), None)
    if centres is None:
        return state
    if (names := column_names(centres)) is not None and column_names(data) is not None:
        order = np.argsort([find_column(state.sheet, str(name)) for name in names])
        centres = as_points(centres)[:, order]
    return state.with_centres(in_space(state, as_centres(centres, len(state.columns))))


def script_result(snapshot: Snapshot) -> Result:
    """With a label for each row of the table as it was given, or −1."""
    state, rows, total = snapshot.state, snapshot.space.cloud.rows, snapshot.total or 0.0
    labels = np.full(state.sheet.n_ids, NO_CLASS)
    centres, steps = snapshot.centres, snapshot.run.position if snapshot.stages else 0
    if snapshot.classes is not None:
        labels[rows] = snapshot.as_assignment().labels_of(rows)
        centroids = np.where(snapshot.filled[:, None], snapshot.classes.centroids, np.nan)
        centres = centres if len(centres) else centroids
    voronoi = snapshot if isinstance(snapshot, VoronoiSnapshot) else None
    return Result(
        frozen(state.units.to_user(voronoi.partition.centres if voronoi else centres)),
        frozen(labels[: state.sheet.table.n_rows]),
        snapshot.inertia or Inertia(total, total, 0.0),
        steps - snapshot.run.halfway if steps else 0,
        converged=voronoi is not None and not voronoi.can_step,
        fixed_term=voronoi.partition.fixed_term if voronoi else 0.0,
    )


def _array_state(points: ArrayLike, weights: ArrayLike | str | None) -> State:
    array = as_points(points if np.size(points) else np.empty((0, 2)))
    p = array.shape[1]
    names = "xy" if p <= 2 else [f"x{axis + 1}" for axis in range(p)]
    columns: dict[str, Floats] = {names[axis]: array[:, axis].copy() for axis in range(p)}
    if (checked := as_weights(weights, len(array))) is not None:
        columns[_WEIGHT] = checked
    state = State.fresh(Sheet(Table.of_columns(columns)), tuple(range(p)))
    return replace(state, weight_column=None if checked is None else p)


def _frame_state(frame: Any, centres: Any, weights: ArrayLike | str | None) -> State:
    from voronoi_gui.files.frames import table_of_frame  # polars is slow to import

    is_named = weights is None or isinstance(weights, str)
    sheet = Sheet(
        table_of_frame(frame, {} if is_named else {_WEIGHT: as_weights(weights, len(frame))})
    )
    weight_column = None if is_named else len(sheet.names) - 1
    if isinstance(weights, str):
        weight_column = find_column(sheet, weights)
    state = State.fresh(sheet, _frame_columns(sheet, centres, weight_column))
    return replace(state, weight_column=weight_column)


def _frame_columns(sheet: Sheet, centres: Any, weight_column: int | None) -> tuple[int, ...]:
    """Centres tell which columns are meant: by their names, or by how many they are."""
    if (names := column_names(centres)) is not None:
        named = {find_column(sheet, str(name)) for name in names}
        return tuple(sorted(named))
    choices = [
        tuple(column for column in sorted(columns) if column != weight_column)
        for columns in (sheet.map_columns or (), sheet.measurement_columns, sheet.numeric_columns)
    ]
    width = None if centres is None else as_points(centres).shape[1]
    fitting = [each for each in choices if each and width in (None, len(each))]
    if not any(choices):
        raise InputError(tr("None of {columns} holds numbers.", columns=some_names(sheet.names)))
    return (fitting or [each for each in choices if each])[0]
