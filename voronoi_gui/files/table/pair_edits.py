"""Keeping a column of points and the two columns that come from it in step."""

import math
from collections.abc import Callable

import numpy as np

from voronoi_gui.files.delimited.degrees import is_wkt, read_pair, written_pair
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.table.edits import CellBatch, keys_of
from voronoi_gui.files.table.table import Table

_ROWS_FOR_MANNER = 20


def in_step(table: Table, run: CellBatch, text: Callable[[int, int], str]) -> CellBatch:
    """The edits that follow from a run of them. `text` gives the cells as they stand after it."""
    pair, first = table.layout.pair, table.layout.width
    assert pair is not None
    cells: list[tuple[int, int, float, str | None]] = []
    typed = run.rows[run.columns == pair.source]
    for row in typed.tolist():
        point = read_pair(text(row, pair.source), pair.longitude_first)
        cells += [(row, first + axis, point[axis], None) for axis in range(2)]
    tops = (table.text(row, pair.source) for row in range(min(table.n_rows, _ROWS_FOR_MANNER)))
    usual = next(filter(is_wkt, tops), "")
    for row in np.setdiff1d(run.rows[run.columns >= first], typed).tolist():
        numbers = [Notation().read(text(row, first + axis)) for axis in range(2)]
        old = table.text(row, pair.source) if row < table.n_rows else ""
        if tuple(numbers) == read_pair(old, pair.longitude_first):
            cell = old
        elif all(map(math.isfinite, numbers)):
            longitude, latitude = map(repr, numbers)
            cell = written_pair(longitude, latitude, old or usual, pair.longitude_first)
        else:  # half a point cannot be written
            cell = ""
        cells.append((row, pair.source, math.nan, cell))
    places = np.array([cell[:2] for cell in cells], dtype=np.int64).reshape(-1, 2)
    return CellBatch(
        keys_of(places[:, 0], places[:, 1]),
        np.array([cell[2] for cell in cells], dtype=np.float64),
        np.array([cell[3] for cell in cells], dtype=object),
    )
