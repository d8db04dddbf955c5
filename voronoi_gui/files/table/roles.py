"""What each column of a table is for, given what counts as a gap."""

from collections.abc import Sequence
from dataclasses import replace

from voronoi_gui.files.delimited.notation import is_missing, is_number
from voronoi_gui.files.detect.columns import stand_in
from voronoi_gui.files.detect.findings import ROLES, Finding
from voronoi_gui.files.detect.gaps import Gaps
from voronoi_gui.files.detect.roles.coordinates import are_axes
from voronoi_gui.files.detect.roles.gappy import gappy_findings
from voronoi_gui.files.options import CLASS_COLUMN, DETAIL_COLUMNS
from voronoi_gui.files.table.table import Table


def findings_with(table: Table, gaps: Gaps) -> tuple[Finding, ...]:
    """The reader's findings, less codes that were taken back, and with gaps judged anew."""
    layout = table.layout
    if gaps == layout.gaps:
        return layout.findings
    if gaps not in table.findings_by_gaps:
        kept = [_still_coded(f, gaps) for f in layout.findings if f.rule != "gappy"]
        gappy = gappy_findings(table.excerpt, list(table.excerpt.values), gaps)
        table.findings_by_gaps[gaps] = (*filter(None, kept), *gappy)
    return table.findings_by_gaps[gaps]


def _still_coded(finding: Finding, gaps: Gaps) -> Finding | None:
    if finding.rule != "missing-code":
        return finding
    columns = tuple(c for c in finding.columns if float(finding.value) in gaps.codes(c))
    return replace(finding, columns=columns) if columns else None


def numeric_with(table: Table, gaps: Gaps) -> tuple[int, ...]:
    """The numeric columns, and those whose words are codes for "missing"."""
    numeric = set(table.layout.numeric)
    if all(not isinstance(code, str) for code in (*gaps.common, *(code for _, code in gaps.own))):
        return table.layout.numeric
    for column in set(range(table.layout.width)) - numeric:
        codes, cells = gaps.codes(column), table.sample.column(column)
        filled = [text for text in cells if text not in codes and not is_missing(text)]
        if any(text in codes for text in cells) and 2 * sum(map(is_number, filled)) > len(filled):
            numeric.add(column)
    return tuple(sorted(numeric))


def measurements(table: Table, findings: Sequence[Finding]) -> tuple[int, ...]:
    gappy = {
        column for finding in findings if finding.rule == "gappy" for column in finding.columns
    }
    return tuple(column for column in table.layout.measurements if column not in gappy)


def role_of(table: Table, findings: Sequence[Finding], column: int) -> str:
    layout = table.layout
    for finding in reversed(findings):
        if finding.rule in ROLES and column in finding.columns:
            return ROLES[finding.rule]
    if table.names[column] == CLASS_COLUMN:
        return "class"
    if table.names[column] in DETAIL_COLUMNS:
        return "stray"
    if column in layout.numeric:
        return "measurement" if column in layout.measurements else "code"
    return "name" if column == layout.label_column else "text"


def are_coordinates(table: Table, columns: Sequence[int]) -> bool:
    layout = table.layout
    if layout.map_columns is not None and set(columns) == set(layout.map_columns):
        return True
    if layout.pair is not None and set(columns) == {layout.width, layout.width + 1}:
        return True
    if all(table.names[column] == stand_in(column) for column in columns):
        return len(columns) == 2 == len(layout.measurements)
    return are_axes([table.names[column] for column in columns])
