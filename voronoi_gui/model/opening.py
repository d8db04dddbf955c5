"""The first snapshot of new data."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.checks import InputError, as_centres, as_points
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import METHODS
from voronoi_gui.files import Sheet, Table, saved_classes
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.centre_edits import place_centres
from voronoi_gui.model.column_edits import centroids_in
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import State

# Rows times pairs of columns that are worth trying, to find those that gave the saved classes.
_PAIR_BUDGET = 2_000_000


def blank_state() -> State:
    return array_state(np.empty((0, 2)))


def array_state(points: ArrayLike, centres: ArrayLike | None = None) -> State:
    array = as_points(points if np.size(points) else np.empty((0, 2)))
    p = array.shape[1]
    names = "xy" if p <= 2 else [f"x{axis + 1}" for axis in range(p)]
    table = Table.of_columns({names[axis]: array[:, axis].copy() for axis in range(p)})
    state = State.fresh(Sheet(table), tuple(range(p)))
    return state if centres is None else state.with_centres(as_centres(centres, p))


def open_table(table: Table, progress: Progress) -> Snapshot:
    """Ready to step: at the saved classes' centroids, or else at three k-means++ centres."""
    sheet = Sheet(table)
    usable = tuple(sheet.measurement_columns or sheet.numeric_columns)
    if not usable:
        raise InputError("The table has no column of numbers.")
    codes = saved_classes(sheet)
    if codes is not None and codes.max(initial=NO_CLASS) != NO_CLASS:
        classes = Assignment(codes.astype(np.int16), ()).with_k(int(codes.max()) + 1)
        return evaluate(_as_saved(sheet, usable, classes, progress), None, progress)
    snapshot = evaluate(State.fresh(sheet, usable[:2]), None, progress)
    if not snapshot.n:
        return snapshot
    return evaluate(place_centres(snapshot, METHODS[0], 0, progress), snapshot.space)


def _as_saved(
    sheet: Sheet, usable: tuple[int, ...], classes: Assignment, progress: Progress
) -> State:
    """A table does not say which columns and scale gave its classes, so look for those that do."""
    for columns in _column_choices(sheet, usable):
        rows, points = sheet.points(columns)
        labels, centres = classes.labels_of(rows), centroids_in(sheet, columns, classes)
        if not len(rows) or (labels == NO_CLASS).any():
            continue
        cloud = Cloud.of(points, rows, progress)
        for standardized in (False, True):
            progress.report()
            if np.array_equal(cloud.with_standardized(standardized).labels(centres), labels):
                state = State.fresh(sheet, columns).with_centres(centres)
                return replace(state, standardized=standardized)
    return State.fresh(sheet, usable[:2]).with_centres(centroids_in(sheet, usable[:2], classes))


def _column_choices(sheet: Sheet, usable: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    choices = [usable[:2], usable]
    numeric = [column for column in sheet.numeric_columns if column != sheet.class_column]
    for size in range(2, len(numeric) + 1):
        for columns in combinations(numeric, size):
            if len(choices) * max(sheet.n_rows, 5000) > _PAIR_BUDGET:
                return iter(dict.fromkeys(choices))
            choices.append(columns)
    return iter(dict.fromkeys(choices))
