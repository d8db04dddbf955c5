"""The classes of new rows."""

import numpy as np

from voronoi_gui.cli.printing.parts import Part, aligned
from voronoi_gui.files import Classes, Sheet
from voronoi_gui.model.reports.sources import rows_classified
from voronoi_gui.translation import tr

_ROWS_LISTED = 50


def predictions(sheet: Sheet, classes: Classes, in_full: bool) -> Part:
    count = sheet.n_rows if in_full else min(sheet.n_rows, _ROWS_LISTED)
    by_row = np.array([*classes.texts(), None], dtype=object)[classes.between(0, count)].tolist()
    first = ([str(row), name or tr("skipped")] for row, name in enumerate(by_row[:_ROWS_LISTED], 1))
    lines = [
        rows_classified(len(classes.rows), sheet.n_rows - len(classes.rows)),
        *aligned([[tr("row"), tr("class")], *first]),
    ]
    if sheet.n_rows > _ROWS_LISTED:
        lines.append(tr("-o or --json gives them all."))
    return Part(lines, {"predictions": by_row})
