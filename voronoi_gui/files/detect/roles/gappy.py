"""Columns whose gaps would cost too many rows."""

from collections.abc import Sequence

import numpy as np

from voronoi_gui.core.arrays import Bools
from voronoi_gui.files.detect.excerpt import Excerpt
from voronoi_gui.files.detect.findings import Finding
from voronoi_gui.files.detect.gaps import Gaps

_ONE_MAY_COST = 0.1  # of the rows
_ALL_MAY_COST = 0.25
_FEW_ROWS = 2  # never worth a column, however short the table


def gappy_columns(excerpt: Excerpt, columns: Sequence[int], gaps: Gaps) -> tuple[int, ...]:
    """Those to leave out. The two fullest stay, and others join them, the cheapest first."""
    if len(columns) <= 2:
        return ()
    values = np.array([excerpt.values[column] for column in columns])
    gaps.blank(values.T, columns)
    missing = np.isnan(values)
    if not missing.any():
        return ()
    missing = missing[:, ~missing.all(axis=0)]  # no choice of columns would save those rows
    counts = missing.sum(axis=1)
    is_constant = np.fmax.reduce(values, axis=1) == np.fmin.reduce(values, axis=1)
    order = np.lexsort((counts, is_constant)).tolist()
    if gaps.fill:  # a column that is mostly its own median says little
        left_out = [place for place in order[2:] if 2 * counts[place] > missing.shape[1]]
    else:
        left_out = _too_costly(missing, order)
    return tuple(sorted(columns[place] for place in left_out))


def _too_costly(missing: Bools, order: Sequence[int]) -> list[int]:
    usable = ~missing[order[0]] & ~missing[order[1]]
    one_may_cost = max(_ONE_MAY_COST * len(usable), _FEW_ROWS)
    at_first = np.count_nonzero(usable)
    least = at_first - max(_ALL_MAY_COST * at_first, _FEW_ROWS)
    left_out = []
    for place in order[2:]:
        cost = np.count_nonzero(usable & missing[place])
        if cost > one_may_cost or np.count_nonzero(usable) - cost < least:
            left_out.append(place)
        else:
            usable &= ~missing[place]
    return left_out


def gappy_findings(excerpt: Excerpt, columns: Sequence[int], gaps: Gaps) -> list[Finding]:
    """A finding's value is "sparse" where even filling would not bring the columns back."""
    gappy = gappy_columns(excerpt, columns, gaps)
    sparse = set(gappy and gappy_columns(excerpt, columns, gaps.with_fill()))
    return [Finding("gappy", gappy, "sparse" * (sparse >= set(gappy)))] if gappy else []
