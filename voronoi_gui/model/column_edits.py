"""Edits to which columns are clustered, how they are scaled, and how they are seen."""

from dataclasses import replace

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import as_points
from voronoi_gui.core.plane import ColumnPlane, PrincipalPlane
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.files import Sheet
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.run import Run
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import State


def shown_columns(state: State) -> tuple[int, ...]:
    """The columns along x and y; for the principal plane, those it would give way to."""
    axes = state.plane.axes if isinstance(state.plane, ColumnPlane) else (0, 1)
    return tuple(state.columns[axis] for axis in axes)


def show_column(snapshot: Snapshot, axis: int, column: int) -> State:
    """Put a column on an axis. With two columns it replaces one; with more it joins them."""
    state = snapshot.state
    shown = list(shown_columns(state))
    if column in shown and len(shown) == 2:
        shown[shown.index(column)] = shown[axis]
    shown[axis : axis + 1] = [column]
    columns = [*state.columns, column] if len(state.columns) > 2 else shown
    return _with_columns(snapshot, list(dict.fromkeys(columns)), shown)


def set_columns(snapshot: Snapshot, columns: list[int]) -> State:
    shown = [column for column in shown_columns(snapshot.state) if column in columns]
    return _with_columns(snapshot, columns, list(dict.fromkeys([*shown, *columns]))[:2])


def set_principal(snapshot: Snapshot, principal: bool) -> State:
    cloud = snapshot.space.cloud
    possible = principal and cloud.p > 2 and cloud.n > 0
    plane = PrincipalPlane.of(cloud) if possible else ColumnPlane((0, 1)[: cloud.p])
    return replace(snapshot.state, plane=plane)


def set_standardized(snapshot: Snapshot, standardized: bool) -> State:
    state = replace(snapshot.state, standardized=standardized).restarted()
    if isinstance(state.plane, PrincipalPlane) and snapshot.n:
        cloud = snapshot.space.cloud.with_standardized(standardized)
        return replace(state, plane=PrincipalPlane.of(cloud))
    return state


def centroids_in(sheet: Sheet, columns: tuple[int, ...], classes: Assignment) -> Floats:
    """The classes' centroids in these columns. An empty class gets the centroid of the rest."""
    rows, points = sheet.points(columns)
    labels = classes.labels_of(rows)
    known = labels != NO_CLASS
    summaries = Summaries.of(as_points(points[known]), labels[known], classes.k)
    return np.where(summaries.counts[:, None] > 0, summaries.centroids, summaries.whole.centroids)


def _with_columns(snapshot: Snapshot, columns: list[int], shown: list[int]) -> State:
    """The centres follow their classes into the new columns."""
    state = snapshot.state
    shown = list(dict.fromkeys(shown))
    chosen = tuple(shown if len(columns) <= 2 else sorted(columns))
    plane = ColumnPlane(tuple(chosen.index(column) for column in shown))
    if chosen == state.columns:
        return state if plane == state.plane else replace(state, plane=plane)
    if set(chosen) <= set(state.columns):
        centres = state.run.centres[:, [state.columns.index(column) for column in chosen]].copy()
    elif snapshot.partition is not None:
        centres = centroids_in(state.sheet, chosen, snapshot.as_assignment())
    else:
        centres = np.empty((0, len(chosen)))
    return replace(state, columns=chosen, plane=plane, run=Run.starting_at(centres), queries=None)
