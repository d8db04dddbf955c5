"""--model: the rows of FILE, in classes that were found in another table."""

from argparse import Namespace

import numpy as np

from voronoi_gui.cli.answer import Answer
from voronoi_gui.cli.arguments import read_options
from voronoi_gui.cli.other_tables import about_option, read_beside
from voronoi_gui.cli.printing.parts import Part, aligned
from voronoi_gui.cli.printing.predictions import predictions
from voronoi_gui.files import Classes, ReadOptions, Sheet
from voronoi_gui.model.classifying.classifier import NewRows
from voronoi_gui.model.classifying.model_file import read_model
from voronoi_gui.model.describing.members import Members
from voronoi_gui.model.describing.provenance import skipped_lines
from voronoi_gui.model.reports.sources import blame
from voronoi_gui.text.numbers import listed, whole
from voronoi_gui.translation import localised, tr


def classify(args: Namespace) -> Answer:
    with about_option("--model"):
        model = read_model(args.model)
    first = ReadOptions(model.preparation.separator, model.preparation.decimal)
    sheet = read_beside(args.file, first, read_options(args))
    new = model.classify(sheet)
    parts = [_source(sheet, new), _sizes(new.classes), predictions(sheet, new.classes, args.json)]
    return Answer(parts, sheet, new.classes, lambda: Members.of_new(new))


def _source(sheet: Sheet, new: NewRows) -> Part:
    names, skipped = [sheet.names[c] for c in new.columns], sheet.line_numbers(new.skipped)
    lines = [tr("Columns: {columns}", columns=listed(names))]
    lines += [skipped_lines(skipped)] if len(skipped) else []
    lines += [blame(new.skipped_for)] if new.skipped_for else []
    fields: dict[str, object] = {
        "n": len(new.points),
        "columns": names,
        "skipped": len(skipped),
        "skipped_lines": skipped.tolist(),
        "skipped_for": new.skipped_for,
    }
    return Part(lines, fields)


def _sizes(classes: Classes) -> Part:
    names = classes.texts()
    sizes = np.bincount(classes.labels, minlength=len(names)).tolist()
    rows = [
        [name, whole(size), localised(f"{size / (len(classes.rows) or 1):.3f}")]
        for name, size in zip(names, sizes, strict=True)
    ]
    lines = aligned([[tr("class"), "n_j", "p_j"], *rows])
    return Part(lines, {"k": len(names), "classes": names, "sizes": sizes})
