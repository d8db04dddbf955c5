"""Centres and rules, applied to other tables."""

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files import Classes, Sheet, named_column
from voronoi_gui.model.classifying.preparation import Preparation
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot
from voronoi_gui.model.reports.tables import Cells, class_rows

_SCALE, _LOG_SHIFT = "voronoi_scale {}", "voronoi_log_shift {}"
_SAME_SCALE = 1e-9  # a spreadsheet keeps 15 digits


def centre_table(snapshot: Snapshot) -> Cells:
    """Centres that mean nothing without their scale or logarithms carry them in more columns."""
    marks = _scale_marks(snapshot)
    rows: Cells = [[row.name, *(row.centre or ()), *marks.values()] for row in class_rows(snapshot)]
    return [["class", *snapshot.state.column_names, *marks], *rows]


def standardized_in(centres: Sheet, name: str) -> bool:
    """Whether exported centres were found with that column standardised."""
    return named_column(centres, _SCALE.format(name)) is not None


def carries_other_scale(centres: Sheet, snapshot: Snapshot) -> bool:
    """Whether exported centres were found in another space than the snapshot's."""
    prefixes = _SCALE.format(""), _LOG_SHIFT.format("")
    if not any(name.startswith(prefixes) for name in centres.names):
        return False
    marks = _scale_marks(snapshot)
    for name in snapshot.state.column_names:
        for title in (_SCALE.format(name), _LOG_SHIFT.format(name)):
            column = named_column(centres, title)
            if (column is None) != (title not in marks):
                return True
            if column is not None:
                carried = centres.values(column)
                if not np.allclose(carried[~np.isnan(carried)], marks[title], _SAME_SCALE, 0):
                    return True
    return False


def points_like(snapshot: Snapshot, other: Sheet) -> tuple[Ints, Floats]:
    """The rows of another table that are points in the snapshot's columns, and those points."""
    preparation = Preparation.of(snapshot.state)
    return preparation.points(other, preparation.columns_in(other))


def classes_by_rule(snapshot: RuleSnapshot, rows: Ints, points: Floats) -> Classes:
    return Classes(rows, snapshot.discrimination.rule.predict(points), snapshot.class_names)


def _scale_marks(snapshot: Snapshot) -> dict[str, float]:
    state, marks = snapshot.state, dict[str, float]()
    if state.map is not None:
        return marks
    factors = snapshot.space.cloud.scale.tolist() if snapshot.n else [1.0] * len(state.columns)
    for column, name, factor in zip(state.columns, state.column_names, factors, strict=True):
        if state.scaling.standardizes(column):
            marks[_SCALE.format(name)] = factor
        if (shift := state.scaling.shift(column)) is not None:
            marks[_LOG_SHIFT.format(name)] = shift
    return marks
