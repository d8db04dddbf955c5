"""The values on a page, cell by cell. This defines them; `bulk` only finds them faster."""

from collections.abc import Mapping

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files.notation import Notation
from voronoi_gui.files.pages import Page


def numbers(page: Page, notations: Mapping[int, Notation]) -> Floats:
    """For each row, its number in each of some columns, or NaN."""
    values = [
        [
            notation.read(row[column]) if column < len(row) else np.nan
            for column, notation in notations.items()
        ]
        for row in _rows(page)
    ]
    return np.array(values, dtype=np.float64).reshape(page.n_rows, len(notations))


def texts(page: Page, column: int) -> tuple[Ints, list[str]]:
    """The distinct texts of a column, and which of them each row has."""
    known: dict[str, int] = {}
    cells = (row[column] if column < len(row) else "" for row in _rows(page))
    codes = [known.setdefault(cell, len(known)) for cell in cells]
    return np.array(codes, dtype=np.int32), list(known)


def _rows(page: Page) -> list[list[str]]:
    grid = page.grid()
    return [grid.cells(record) for record in grid.rows.tolist()]
