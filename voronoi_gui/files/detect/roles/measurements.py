"""Which numeric columns are measurements, and so chosen by default."""

from collections.abc import Mapping, Sequence

from voronoi_gui.files.detect.roles import classes, identifiers, times
from voronoi_gui.files.detect.roles.column import SeenColumn


def left_out(columns: Mapping[int, SeenColumn], has_header: bool) -> dict[int, str]:
    """The rule by which each column is no measurement. Doubtful ones stay, to make up two."""
    rules = {c: _by_name(seen) if len(seen.values) else "empty" for c, seen in columns.items()}
    for column in [c for c in columns if not rules[c]]:
        others = [seen for c, seen in columns.items() if c != column and not rules[c]]
        rules[column] = _by_values(columns[column], others, column == 0) if others else ""
    rest = [c for c in columns if not rules[c]]
    doubts = {c: _doubt(c, columns, has_header) for c in rest}
    sure = [c for c in rest if not doubts[c]]
    for column in sure[-1:] + sure[:1]:
        if classes.has_class_values(columns[column], [columns[c] for c in sure if c != column]):
            rules[column] = "class-values"
            break
    doubtful = [c for c in rest if doubts[c]]
    rules |= {c: doubts[c] for c in doubtful[::-1][max(0, 2 - len(sure)) :]}
    return {column: rule for column, rule in rules.items() if rule}


def _by_name(column: SeenColumn) -> str:
    if identifiers.has_code_name(column):
        return "code-name"
    if classes.has_class_name(column):
        return "class-name"
    return "id-name" if identifiers.has_id_name(column) else ""


def _by_values(column: SeenColumn, others: Sequence[SeenColumn], is_first: bool) -> str:
    if times.has_time_name(column):
        return "time-name"
    if times.has_time_values(column):
        return "time-values"
    return "id-values" if identifiers.has_id_values(column, others, is_first) else ""


def _doubt(place: int, columns: Mapping[int, SeenColumn], has_header: bool) -> str:
    column = columns[place]
    if place and has_header and column.name == "":
        return "unnamed"
    if column.name in ("x", "X") and any(other.name in ("y", "Y") for other in columns.values()):
        return ""
    if times.is_calendar(column):
        return "time-name"
    if classes.is_trait(column):
        return "class-name"
    if identifiers.is_padded(column):
        return "code-values"
    return "counter" if identifiers.counts_rows(column) else ""
