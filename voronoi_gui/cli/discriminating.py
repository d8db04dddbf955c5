"""--classes: a rule learnt from a column, its record, and its classes for new rows."""

from argparse import Namespace

import numpy as np

from voronoi_gui.cli.answer import Answer
from voronoi_gui.cli.other_tables import about_option, paired_columns, read_beside
from voronoi_gui.cli.printing import partition
from voronoi_gui.cli.printing.parts import Part, aligned, warning
from voronoi_gui.cli.printing.predictions import predictions
from voronoi_gui.files import Classes
from voronoi_gui.model.assignment import classified
from voronoi_gui.model.classifying.preparation import Preparation
from voronoi_gui.model.describing.members import Members
from voronoi_gui.model.evaluation import RuleSnapshot
from voronoi_gui.model.reports.reuse import classes_by_rule
from voronoi_gui.model.reports.working import working
from voronoi_gui.text.discrimination import error_record, rule_title
from voronoi_gui.translation import tr


def discriminate(snapshot: RuleSnapshot, args: Namespace) -> Answer:
    cloud, found, sheet = snapshot.space.cloud, snapshot.discrimination, snapshot.state.sheet
    rows, points, labels = classified(cloud, snapshot.as_assignment())
    centroids = found.rule.classes.centroids
    nearest = cloud.labels(centroids)
    if len(rows) < cloud.n:
        nearest = nearest[np.searchsorted(cloud.rows, rows)]
    parts = [
        partition.source(snapshot),
        partition.class_table(snapshot),
        partition.inertias(snapshot),
        _record(snapshot, args, is_fixed=np.array_equal(nearest, labels)),
    ]
    classes = Classes(rows, found.predicted, snapshot.class_names)
    if args.predict is not None:
        preparation = Preparation.of(snapshot.state)
        with about_option("--predict"):
            sheet = read_beside(args.predict, sheet.table.options)
            columns, warnings = paired_columns(sheet, preparation, snapshot.state.sheet)
            rows, points = preparation.points(sheet, columns)
            classes = classes_by_rule(snapshot, rows, points)
        parts += [predictions(sheet, classes, args.json), warning(*warnings)]
    return Answer(
        parts,
        sheet,
        classes,
        lambda: Members.on_scale(rows, points, classes.labels, centroids, cloud.scale),
        snapshot,
        working=working(snapshot) if args.working else None,
    )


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
    return Part([title, *aligned(rows), *error_record(found)], fields)
