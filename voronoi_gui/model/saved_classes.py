"""The classes in a table's column voronoi_class, and the scene that shows exactly those."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, count

import numpy as np

from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import parse_number
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.edits.column_edits import centroids_of, offered_columns
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.preparation.scaling import Scaling
from voronoi_gui.model.state import State

# Rows times sets of columns that are worth trying, to find those that gave the saved classes.
_SEARCH_BUDGET = 2_000_000


def with_saved_classes(state: State, column: int, progress: Progress) -> State | None:
    """With cells if they are the Voronoi partition of their centroids. None if there are none."""
    classes = _by_number(Assignment.from_column(state.sheet, column))
    labelled = np.count_nonzero(classes.base != NO_CLASS)
    if not labelled:
        return None
    for columns in _column_choices(state):
        tried = state if columns == state.columns else State.fresh(state.sheet, columns)
        found = rows, points, _ = tried.points(progress)
        labels = classes.labels_of(rows)
        if len(rows) != labelled or (labels == NO_CLASS).any():
            continue
        cloud, centres = Cloud.of(points, rows, progress), centroids_of(found, classes)
        for standardized in (False,) if tried.map else (False, True):
            if np.array_equal(cloud.with_standardized(standardized).labels(centres), labels):
                tried = replace(tried, scaling=Scaling(standardized))
                return tried.with_centres(centres, classes.identities)
    return state.with_given(classes)


def _by_number(classes: Assignment) -> Assignment:
    """A numbered class gets that place, and named ones fill the gaps."""
    numbers = [parse_number(name) for name in classes.names]
    taken = {number for number in numbers if number is not None}
    if not all(number.is_integer() and 1 <= number <= MAX_CLASSES for number in taken):
        return classes
    gaps = (place for place in count(1) if place not in taken)
    labels = [int(number or next(gaps)) - 1 for number in numbers]
    names = [str(label + 1) for label in range(max(labels) + 1)]
    for label, number, name in zip(labels, numbers, classes.names, strict=True):
        if number is None:
            names[label] = name
    return classes.relabelled(np.array(labels), Identities.named(names))


def _column_choices(state: State) -> Iterator[tuple[int, ...]]:
    """A table does not say which columns and scale gave its classes. Likely ones come first."""
    choices = [state.columns, state.sheet.measurement_columns or state.columns]
    numeric = offered_columns(state)
    for size in range(2, len(numeric) + 1):
        for columns in combinations(numeric, size):
            if len(choices) * max(state.sheet.n_rows, 5000) > _SEARCH_BUDGET:
                return iter(dict.fromkeys(choices))
            choices.append(columns)
    return iter(dict.fromkeys(choices))
