"""All the rules about numeric columns, in their order."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from voronoi_gui.files.detect.excerpt import Excerpt
from voronoi_gui.files.detect.findings import Finding
from voronoi_gui.files.detect.gaps import Gaps
from voronoi_gui.files.detect.roles.column import SeenColumn
from voronoi_gui.files.detect.roles.gappy import gappy_findings
from voronoi_gui.files.detect.roles.measurements import left_out
from voronoi_gui.files.detect.roles.missing_codes import missing_codes
from voronoi_gui.files.detect.sampling import RowSample


def judge_columns(
    excerpt: Excerpt, sample: RowSample, names: Sequence[str | None]
) -> tuple[tuple[int, ...], Gaps, list[Finding]]:
    """The measurements, gappy ones included; the codes for "missing"; and the reasons."""
    if not len(excerpt.rows):
        return tuple(excerpt.values), Gaps(), []
    codes = missing_codes(excerpt.values)
    seen = {}
    for column, values in excerpt.values.items():
        known = (
            np.where(np.isin(values, codes[column]), np.nan, values) if column in codes else values
        )
        seen[column] = SeenColumn(names[column], sample.column(column), excerpt.rows, known)
    rules = left_out(seen, any(names))
    measurements = tuple(column for column in seen if column not in rules)
    coded = [(column, code) for column in measurements for code in codes.get(column, ())]
    gaps = Gaps(own=frozenset(coded))

    shared: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for column, rule in sorted(rules.items()):
        if rule != "empty" or seen[column].name:
            shared[rule, ""].append(column)
    for column, code in coded:
        shared["missing-code", repr(code).removesuffix(".0")].append(column)
    for column in measurements:
        if excerpt.is_whole and len(excerpt.rows) > 1 and seen[column].low == seen[column].high:
            shared["constant", ""].append(column)
    findings = [Finding(rule, tuple(columns), value) for (rule, value), columns in shared.items()]
    return measurements, gaps, findings + gappy_findings(excerpt, measurements, gaps)
