"""Edits to the table and its points. Each takes a state and returns the next."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import as_points
from voronoi_gui.files import Sheet, class_name
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.state import Given, State


def add_points(state: State, points: Floats, label: int = 0, weight: float = 1) -> State:
    """Under a given partition, the new points join class `label`."""
    sheet, rows = state.sheet.with_rows_added(len(points))
    values = as_points(state.units.to_user(points))
    if state.weight_column is not None:
        sheet = sheet.with_numbers(
            rows, [state.weight_column], [float(f"{weight:.3g}")] * len(rows)
        )
    state = _with_sheet(state, sheet.with_numbers(rows, state.columns, values))
    return state.with_given(state.given.with_class(rows, label)) if state.given else state


def move_point(state: State, row: int, origin: Floats, point: Floats) -> State:
    """Cells whose values stay are left as they were typed."""
    values = as_points([state.units.to_user(point)])[0]
    changed = np.flatnonzero(values != state.units.to_user(origin))
    if not len(changed):
        return state
    columns = [state.columns[axis] for axis in changed]
    return _with_sheet(state, state.sheet.with_numbers([row], columns, values[changed]))


def remove_rows(state: State, rows: Ints) -> State:
    return _with_sheet(state, state.sheet.without_rows(rows)) if len(rows) else state


def set_cells(state: State, texts: Mapping[tuple[int, int], str]) -> State:
    """Type into cells, given by position in the table and column. The table grows to take them."""
    if not texts:
        return state
    missing = max(position for position, _ in texts) + 1 - state.sheet.n_rows
    sheet = state.sheet.with_rows_added(missing)[0] if missing > 0 else state.sheet
    rows = sheet.rows_at(np.array([position for position, _ in texts])).tolist()
    cells = {(row, key[1]): text for row, (key, text) in zip(rows, texts.items(), strict=True)}
    sheet = sheet.with_texts(cells)
    rule, clustering = state.rule, state.clustering
    if isinstance(clustering, Given) and any(
        key[1] == clustering.assignment.column for key in cells
    ):
        clustering = Given(_following(clustering.assignment, cells))
    reference = state.reference and _following(state.reference, cells)
    state = replace(state, sheet=sheet, kind=clustering, reference=reference).with_rule(rule)
    if not any(column in state.source.read_columns for _, column in texts):
        return state
    _, edited, values = sheet.patch(state.source.read_columns)
    state.source.points_of(edited, as_points(values))  # refuses what could not be shown
    return _with_sheet(state, sheet)


def _following(assignment: Assignment, cells: Mapping[tuple[int, int], str]) -> Assignment:
    """Classes taken from a column follow what is typed into it."""
    for (row, column), text in cells.items():
        if column == assignment.column:
            assignment = assignment.with_named_class(np.array([row]), class_name(text) or "")
    return assignment


def _with_sheet(state: State, sheet: Sheet) -> State:
    return replace(state, sheet=sheet).revised()
