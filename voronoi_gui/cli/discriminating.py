"""--classes: a rule learnt from a column, its record, and its classes for new rows."""

from argparse import Namespace
from collections.abc import Sequence

import numpy as np

from voronoi_gui.cli import report
from voronoi_gui.cli.inputs import Data, read_points
from voronoi_gui.cli.report import Answer, Part
from voronoi_gui.core.analysis.discrimination import Discrimination, RuleName, assess
from voronoi_gui.core.checks import InputError
from voronoi_gui.files import Classes, Sheet
from voronoi_gui.text.discrimination import error_record, rule_title
from voronoi_gui.text.numbers import counted
from voronoi_gui.text.working import Blackboard

_ROWS_LISTED = 50


def discriminate(data: Data, reference: Classes, args: Namespace) -> Answer:
    cloud, labels, names = data.cloud, reference.labels, reference.names or ()
    found = assess(cloud.points, labels, len(names), args.rule, cloud.scale)
    classes = found.rule.classes
    is_fixed = np.array_equal(cloud.labels(classes.centroids), labels)
    parts = [
        report.source(data),
        report.class_table(data, classes, classes.centroids, labels),
        report.inertias(data, classes.inertia(cloud.scale)),
        _record(found, names, args.rule, is_fixed),
    ]
    sheet, given = data.sheet, Classes(cloud.rows, found.predicted, names)
    if args.predict is not None:
        try:
            sheet, rows, points = read_points(args.predict, data)
            given = Classes(rows, found.rule.predict(points), names)
        except InputError as error:
            raise InputError(f"--predict: {error}") from None
        parts.append(_predictions(sheet, given, names))
    if args.working:
        parts.append(
            report.working(Blackboard(cloud).partition(classes, labels, names), args.latex)
        )
    return Answer(parts, sheet, given)


def _record(found: Discrimination, names: Sequence[str], rule: RuleName, is_fixed: bool) -> Part:
    counts = found.confusion.tolist()
    rows = [
        ["", *names],
        *([name, *map(str, row)] for name, row in zip(names, counts, strict=True)),
    ]
    title = f"{rule_title(rule)}: reference down, predicted across"
    fields: dict[str, object] = {
        "classes": list(names),
        "rule": rule,
        "errors": found.errors,
        "leave_one_out_errors": found.leave_one_out_errors,
        "confusion": counts,
        "steps": 0,
        "converged": is_fixed,
        "proved_optimal": False,
    }
    return Part([title, *report.aligned(rows), *error_record(found)], fields)


def _predictions(sheet: Sheet, given: Classes, names: Sequence[str]) -> Part:
    by_row = np.full(sheet.n_rows, None, dtype=object)
    by_row[given.rows] = np.array(names, dtype=object)[given.labels]
    skipped = sheet.n_rows - len(given.rows)
    lines = [
        f"Classified {counted(len(given.rows), 'new row')}"
        + f", skipped {skipped:,}" * (skipped > 0)
    ]
    first = ([str(row), name or "skipped"] for row, name in enumerate(by_row[:_ROWS_LISTED], 1))
    lines += report.aligned([["row", "class"], *first])
    if sheet.n_rows > _ROWS_LISTED:
        lines.append("-o or --json gives them all.")
    return Part(lines, {"predictions": by_row.tolist()})
