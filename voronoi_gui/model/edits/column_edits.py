"""Edits to which columns are clustered, how they are scaled, and how they are seen."""

from dataclasses import replace

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import as_points
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.plane import ColumnPlane, PrincipalPlane
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.run import Run
from voronoi_gui.model.state import State


def offered_columns(state: State) -> list[int]:
    """The columns that distances can be measured in."""
    sheet = state.sheet
    numeric = (each for each in sheet.numeric_columns if each != sheet.class_column)
    return sorted({*numeric, *state.columns})


def show_column(snapshot: Snapshot, axis: int, column: int) -> State:
    """Put a column on an axis. With two columns it replaces one; with more it joins them."""
    state = snapshot.state
    shown = list(state.shown_columns)
    if column in shown and len(shown) == 2:
        shown[shown.index(column)] = shown[axis]
    shown[axis : axis + 1] = [column]
    columns = [*state.columns, column] if len(state.columns) > 2 else shown
    return _with_columns(snapshot, list(dict.fromkeys(columns)), shown)


def set_columns(snapshot: Snapshot, columns: list[int]) -> State:
    shown = [column for column in snapshot.state.shown_columns if column in columns]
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


def centroids_of(rows: Ints, points: Floats, classes: Assignment) -> Floats:
    """An empty class gets the centroid of the rest."""
    labels = classes.labels_of(rows)
    known = labels != NO_CLASS
    summaries = summaries_of(as_points(points[known]), labels[known], classes.k)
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
    elif isinstance(snapshot, VoronoiSnapshot):
        centres = centroids_of(*state.sheet.points(chosen), snapshot.as_assignment())
    else:
        centres = np.empty((0, len(chosen)))
    run = Run.starting_at(centres, state.run.identities)
    return replace(state, columns=chosen, plane=plane, run=run, queries=None)
