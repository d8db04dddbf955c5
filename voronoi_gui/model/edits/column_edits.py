"""Edits to which columns are clustered, how they are scaled, and how they are seen."""

from dataclasses import replace

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError, as_points, check_some_weight
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.maps.projections import Globe
from voronoi_gui.core.plane import ColumnPlane, PrincipalPlane
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import Gaps
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.preparation.scaling import swamping_column
from voronoi_gui.model.preparation.source import Points
from voronoi_gui.model.preparation.units import MapUnits
from voronoi_gui.model.run import Run
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr


def offered_columns(state: State) -> list[int]:
    """The columns that distances can be measured in."""
    sheet = state.sheet
    numeric = (each for each in sheet.numeric_columns if each not in sheet.result_columns)
    return sorted({*numeric, *state.columns})


def show_column(snapshot: Snapshot, axis: int, column: int, progress: Progress) -> State:
    """Put a column on an axis. With two columns it replaces one; with more it joins them."""
    state = snapshot.state
    shown = list(state.shown_columns)
    if column in shown and len(shown) == 2:
        shown[shown.index(column)] = shown[axis]
    shown[axis : axis + 1] = [column]
    columns = [*state.columns, column] if len(state.columns) > 2 else shown
    chosen, plane = _arranged(columns, shown)
    if state.map is not None and set(chosen) == set(state.columns):
        return state  # east is to the right
    if chosen == state.columns:
        return state if plane == state.plane else replace(state, plane=plane)
    return _remeasured(snapshot, replace(state, columns=chosen, plane=plane), progress)


def set_columns(
    snapshot: Snapshot,
    columns: list[int],
    progress: Progress | None = None,
    principal: bool = False,
) -> State:
    """`principal` turns the view to the principal plane, if it is not there already."""
    state = snapshot.state
    if not columns:
        raise InputError(tr("At least one column is needed to measure distances in."))
    shown = [column for column in state.shown_columns if column in columns]
    chosen, plane = _arranged(columns, list(dict.fromkeys([*shown, *columns]))[:2])
    if set(chosen) == set(state.columns):
        return state
    principal = (principal or isinstance(state.plane, PrincipalPlane)) and len(chosen) > 2
    return _remeasured(snapshot, replace(state, columns=chosen, plane=plane), progress, principal)


def set_principal(snapshot: Snapshot, principal: bool) -> State:
    state = snapshot.state
    return state if state.map else _seen_in(state, snapshot.space.cloud, principal)


def set_standardized(snapshot: Snapshot, on: bool, column: int | None = None) -> State:
    """For one column, or for all."""
    state = replace(snapshot.state, scaling=snapshot.state.scaling.with_standardize(on, column))
    if isinstance(state.plane, PrincipalPlane):
        state = _seen_in(state, snapshot.space.cloud, principal=True)
    return state.restarted()


def with_logarithm(state: State, column: int, progress: Progress | None = None) -> State:
    """ln x, or ln(1 + x) if the column has zeros. The centres are left to the caller."""
    least = state.sheet.points((column,), progress)[1].min(initial=1)
    if least < 0:
        name = state.sheet.names[column]
        raise InputError(tr("{name!r} has negative values, which have no logarithm.", name=name))
    return replace(state, scaling=state.scaling.with_shift(column, 0.0 if least else 1.0))


def set_scaling(
    snapshot: Snapshot, column: int, standardize: bool, log: bool, progress: Progress
) -> State:
    state, scaling = snapshot.state, snapshot.state.scaling
    if log == (scaling.shift(column) is not None):
        return set_standardized(snapshot, standardize, column)
    state = replace(state, scaling=scaling.with_standardize(standardize, column))
    if log:
        state = with_logarithm(state, column, progress)
    else:
        state = replace(state, scaling=state.scaling.with_shift(column, None))
    return _remeasured(snapshot, state.revised(), progress) if column in state.columns else state


def set_gaps(snapshot: Snapshot, gaps: Gaps, progress: Progress) -> State:
    state = snapshot.state
    if gaps == state.sheet.gaps:
        return state
    state = replace(state, sheet=state.sheet.with_gaps(gaps)).revised()
    return _remeasured(snapshot, state, progress)


def set_weights(snapshot: Snapshot, column: int | None, progress: Progress) -> State:
    """A column that becomes the weight stops being a measurement, unless it is the only one."""
    state = snapshot.state
    if column == state.weight_column:
        return state
    if column in state.columns and len(state.columns) > 1:
        others = [each for each in state.columns if each != column]
        state = replace(state, columns=tuple(others), plane=ColumnPlane((0, 1)[: len(others)]))
    return _remeasured(snapshot, replace(state, weight_column=column).revised(), progress)


def set_flat(snapshot: Snapshot, flat: bool, progress: Progress) -> State:
    """Take degrees for plain numbers; or else show the map, whatever was on view."""
    state = replace(snapshot.state, scaling=replace(snapshot.state.scaling, flat=flat))
    columns = state.shown_columns if flat else tuple(sorted(state.sheet.map_columns or ()))
    return _remeasured(snapshot, replace(state, columns=columns, plane=ColumnPlane()), progress)


def mapped(state: State, progress: Progress | None) -> State:
    """As a map if its columns are just longitude and latitude, and otherwise not. No centres."""
    pair, plane, units = state.sheet.map_columns, state.plane, None
    if pair is not None and set(pair) == set(state.columns) and not state.scaling.flat:
        values = state.sheet.points(state.columns, progress)[1]
        units = MapUnits.of(values, latitude_first=state.columns != pair)
        plane = units.projection if isinstance(units.projection, Globe) else ColumnPlane()
    elif isinstance(plane, Globe):
        plane = ColumnPlane()
    state = replace(state, map=units, plane=plane)
    run = Run.starting_at(np.empty((0, state.units.dimensions)), Identities())
    return replace(state, run=run)


def scaled_by_default(state: State, deviations: Floats) -> State:
    """Unless the user has said which, standardise where one column would swamp the rest."""
    if not state.scaling.automatic or state.map is not None:
        return state
    is_swamped = swamping_column(deviations) is not None
    on = is_swamped and not state.sheet.are_coordinates(state.columns)
    return replace(state, scaling=replace(state.scaling, standardize=on))


def centroids_of(found: Points, classes: Assignment) -> Floats:
    """An empty class gets the centroid of the rest."""
    labels = classes.labels_of(found.rows)
    known = labels != NO_CLASS
    weights = None if found.weights is None else found.weights[known]
    summaries = summaries_of(as_points(found.points[known]), labels[known], classes.k, weights)
    return np.where(summaries.masses[:, None] > 0, summaries.centroids, summaries.whole.centroids)


def _arranged(columns: list[int], shown: list[int]) -> tuple[tuple[int, ...], ColumnPlane]:
    columns, shown = list(dict.fromkeys(columns)), list(dict.fromkeys(shown))
    chosen = tuple(shown if len(columns) <= 2 else sorted(columns))
    return chosen, ColumnPlane(tuple(chosen.index(column) for column in shown))


def _seen_in(state: State, cloud: Cloud, principal: bool) -> State:
    if principal and cloud.p > 2 and cloud.n > 0:
        return replace(state, plane=PrincipalPlane.of(cloud.with_standardized(state.standardized)))
    return replace(state, plane=ColumnPlane((0, 1)[: cloud.p]))


def _remeasured(
    old: Snapshot, state: State, progress: Progress | None, principal: bool = False
) -> State:
    """After a change of columns, units, weights or gaps. The centres follow their classes."""
    before = old.state
    if (state.columns, state.scaling.flat) != (before.columns, before.scaling.flat):
        state = mapped(state, progress)
    found = rows, points, weights = state.points(progress)
    if len(rows):
        check_some_weight(weights)
        whole = summaries_of(as_points(points), np.zeros(len(rows), dtype=np.int16), 1, weights)
        state = scaled_by_default(state, whole.deviations[0])
    if principal or isinstance(state.plane, PrincipalPlane):
        state = _seen_in(state, Cloud.of(points, rows, progress, weights), principal=True)
    if state.map != before.map:
        state = state.revised()
    centres, fixed = np.empty((0, points.shape[1])), before.run.fixed
    if set(state.columns) <= set(before.columns):
        centres = _converted(before, state)
    if np.isnan(centres).any():
        centres = centres[:0]
    if not len(centres) and isinstance(old, VoronoiSnapshot):
        centres, fixed = centroids_of(found, old.as_assignment()), ()
    run = Run.starting_at(centres, before.run.identities)
    return replace(state, run=replace(run, fixed=fixed if len(centres) else ()), queries=None)


def _converted(before: State, state: State) -> Floats:
    """The same centres in some of the old columns; NaN where the new units have no such place."""
    centres, axes = before.run.centres, list(map(before.columns.index, state.columns))
    if state.map == before.map and state.scaling.logs == before.scaling.logs:
        return centres if state.map else centres[:, axes].copy()
    return state.units.to_space(np.ascontiguousarray(before.units.to_user(centres)[:, axes]))
