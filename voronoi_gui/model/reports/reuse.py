"""Centres and rules, applied to other tables."""

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files import Classes, Sheet, matching_columns
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot
from voronoi_gui.model.reports.tables import Cells, class_rows


def centre_table(snapshot: Snapshot) -> Cells:
    rows: Cells = [[row.name, *(row.centre or ())] for row in class_rows(snapshot)]
    return [["class", *snapshot.state.column_names], *rows]


def points_like(snapshot: Snapshot, other: Sheet) -> tuple[Ints, Floats]:
    """The rows of another table that are points in the snapshot's columns, and those points."""
    state = snapshot.state
    return state.units.usable(*other.points(matching_columns(other, state.sheet, state.columns)))


def classes_by_rule(snapshot: RuleSnapshot, rows: Ints, points: Floats) -> Classes:
    return Classes(rows, snapshot.discrimination.rule.predict(points), snapshot.class_names)
