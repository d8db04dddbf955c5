"""Rows that sum up other rows, and so are not points."""

import re
from collections.abc import Sequence

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.files.delimited.notation import Notation, is_number
from voronoi_gui.files.detect.sampling import RowSample

_TOTAL = re.compile(
    r"(.+ )?(sub-?)?(totals?|totale|totaal)( \(.*\)| for .*)?|sum|suma( końcowa)?|razem|ogółem"
    r"|łącznie|(zwischen|gesamt)?summe|gesamt(ergebnis)?|insgesamt|somme|soma|celkem|итого|всего"
    r"|total général|合計|合计|总计|σ|∑"
)
_STATISTIC = re.compile(
    r"mean|average|avg|median|min(imum)?|max(imum)?|sd|std\.? ?(dev)?|count|all|overall|średnia"
    r"|mittelwert|moyenne"
)


def totals_rows(
    sample: RowSample, numeric: Sequence[int], notations: Sequence[Notation]
) -> set[int]:
    """Rows at the foot that are labelled as a summary, and others that add up the rows above."""
    labels = [_label(row.cells) for row in sample.rows]
    foot = len(labels)
    while foot > 1 and _is_footer(labels[foot - 1], sample.rows[foot - 1].cells, numeric):
        foot -= 1
    # A label that ordinary rows have too is a category, such as quality = average.
    categories = {label for label in labels[:foot] if not _TOTAL.fullmatch(label)}
    is_complete = bool(sample.rows) and sample.rows[-1].id == len(sample.rows) - 1
    values = np.array([[notations[c].read(row.cells[c]) for c in numeric] for row in sample.rows])
    found = {
        sample.rows[place].id
        for place in range(foot, len(labels))
        if _is_summary(labels[place])
        and labels[place] not in categories
        and _bears_out(labels[place], values[place], values[:foot], is_complete)
    }
    if is_complete and numeric:
        found |= _sums(labels, values, found)
    return found


def _label(row: Sequence[str]) -> str:
    return next((cell.lower().strip(" :*") for cell in row if cell and not is_number(cell)), "")


def _is_summary(label: str) -> bool:
    return bool(_TOTAL.fullmatch(label) or _STATISTIC.fullmatch(label))


def _bears_out(label: str, row: Floats, above: Floats, is_complete: bool) -> bool:
    """Max, Min and Soma are also people, and SD a state, so the values must fit those above."""
    if label not in ("max", "min", "sd", "soma", "suma"):
        return True
    fits = []
    for value, column in zip(row, above.T, strict=True):
        known = column[np.abs(column) < 1e150]
        if not (abs(value) < 1e150 and len(known)):
            continue
        if label in ("soma", "suma"):
            fits.append(value >= known.max() or known.min() < 0)
        elif label == "sd":
            slack = 1.1 if is_complete else 2
            fits.append(known.std() / slack <= value <= known.std(ddof=len(known) > 1) * slack)
        else:
            beyond = value - known.max() if label == "max" else known.min() - value
            slack = 0.01 * np.ptp(known)
            fits.append(-slack <= beyond and (beyond <= slack or not is_complete))
    return 2 * sum(fits) > len(fits) or not fits


def _is_footer(label: str, row: Sequence[str], numeric: Sequence[int]) -> bool:
    return _is_summary(label) or not any(is_number(row[column]) for column in numeric)


def _sums(labels: Sequence[str], values: Floats, known: set[int]) -> set[int]:
    """Subtotals, a total at the top, and a last row of sums whose label was left empty."""
    values = np.where(np.abs(values) < 1e300, values, 0.0)

    def agreeing(row: int, rows: Sequence[int]) -> int:
        sums = values[list(rows)].sum(axis=0)
        return int(np.count_nonzero((sums != 0) & np.isclose(values[row], sums, 1e-4, 0)))

    marked = [row for row, label in enumerate(labels) if _TOTAL.fullmatch(label)]
    plain = sorted(set(range(len(labels))) - set(marked) - known)
    found = {
        row
        for before, row in zip([-1, *marked], marked, strict=False)
        if labels[row].startswith(("sub", "grand"))
        or agreeing(row, range(before + 1, row))
        or (len(plain) > 1 and agreeing(row, plain))
    }
    last = len(labels) - 1
    is_unlabelled = last >= 3 and not labels[last] and all(labels[:last])
    if is_unlabelled and agreeing(last, plain[:-1]) >= min(2, values.shape[1]):
        found.add(last)
    return found
