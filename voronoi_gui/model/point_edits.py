"""Edits to the table and its points. Each takes a state and returns the next."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import as_points
from voronoi_gui.files import Sheet
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.state import State


def add_points(state: State, points: Floats, label: int = 0) -> State:
    """Under a given partition, the new points join class `label`."""
    sheet, rows = state.sheet.with_rows_added(len(points))
    state = move_points(replace(state, sheet=sheet), rows, points)
    return state.with_given(state.given.with_class(rows, label)) if state.given else state


def move_points(state: State, rows: Ints, points: Floats) -> State:
    return _with_sheet(state, state.sheet.with_numbers(rows, state.columns, as_points(points)))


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
    state = replace(
        state,
        sheet=sheet,
        manual=_following(state.manual, cells),
        reference=_following(state.reference, cells),
    )
    if not any(column in state.columns for _, column in texts):
        return state
    as_points(sheet.patch(state.columns)[2])
    return _with_sheet(state, sheet)


def _following(
    assignment: Assignment | None, cells: Mapping[tuple[int, int], str]
) -> Assignment | None:
    """Classes taken from a column follow what is typed into it."""
    for (row, column), text in cells.items():
        if assignment is not None and column == assignment.column:
            assignment = assignment.with_named_class(np.array([row]), text.strip())
    return assignment


def _with_sheet(state: State, sheet: Sheet) -> State:
    return replace(state, sheet=sheet, revision=secrets.token_hex(8)).restarted()
