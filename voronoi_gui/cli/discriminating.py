"""--classes: a rule learnt from a column, its record, and its classes for new rows."""

from argparse import Namespace

import numpy as np

from voronoi_gui.cli import report
from voronoi_gui.cli.inputs import about_option, read_beside
from voronoi_gui.cli.report import Answer, Part
from voronoi_gui.files import Classes, Sheet
from voronoi_gui.model.assignment import classified
from voronoi_gui.model.evaluation import RuleSnapshot
from voronoi_gui.model.reports.reuse import classes_by_rule, points_like
from voronoi_gui.model.reports.sources import rows_classified
from voronoi_gui.model.reports.working import working
from voronoi_gui.text.discrimination import error_record, rule_title
from voronoi_gui.translation import tr

_ROWS_LISTED = 50


def discriminate(snapshot: RuleSnapshot, args: Namespace) -> Answer:
    cloud, found, sheet = snapshot.space.cloud, snapshot.discrimination, snapshot.state.sheet
    rows, _, labels = classified(cloud, snapshot.as_assignment())
    nearest = cloud.labels(found.rule.classes.centroids)
    if len(rows) < cloud.n:
        nearest = nearest[np.searchsorted(cloud.rows, rows)]
    parts = [
        report.source(snapshot),
        report.class_table(snapshot),
        report.inertias(snapshot),
        _record(snapshot, args, is_fixed=np.array_equal(nearest, labels)),
    ]
    classes = Classes(rows, found.predicted, snapshot.class_names)
    if args.predict is not None:
        with about_option("--predict"):
            sheet = read_beside(args.predict, snapshot)
            classes = classes_by_rule(snapshot, *points_like(snapshot, sheet))
        parts.append(predictions(sheet, classes))
    return Answer(parts, sheet, classes, working(snapshot) if args.working else None)


def predictions(sheet: Sheet, classes: Classes) -> Part:
    by_row = np.full(sheet.n_rows, None, dtype=object)
    by_row[classes.rows] = np.array(classes.texts(), dtype=object)[classes.labels]
    first = ([str(row), name or tr("skipped")] for row, name in enumerate(by_row[:_ROWS_LISTED], 1))
    lines = [
        rows_classified(len(classes.rows), sheet.n_rows - len(classes.rows)),
        *report.aligned([[tr("row"), tr("class")], *first]),
    ]
    if sheet.n_rows > _ROWS_LISTED:
        lines.append(tr("-o or --json gives them all."))
    return Part(lines, {"predictions": by_row.tolist()})


def _record(snapshot: RuleSnapshot, args: Namespace, is_fixed: bool) -> Part:
    found, names = snapshot.discrimination, snapshot.class_names
    counts = found.confusion.tolist()
    rows = [
        ["", *names],
        *([name, *map(str, row)] for name, row in zip(names, counts, strict=True)),
    ]
    title = tr("{rule}: reference down, predicted across", rule=rule_title(args.rule))
    fields: dict[str, object] = {
        "classes": list(names),
        "rule": args.rule,
        "errors": found.errors,
        "leave_one_out_errors": found.leave_one_out_errors,
        "confusion": counts,
        "steps": 0,
        "converged": is_fixed,
        "proved_optimal": False,
    }
    return Part([title, *report.aligned(rows), *error_record(found)], fields)
