"""The values on a page, cell by cell. This defines them; `polars_parser` only finds them faster."""

from collections.abc import Sequence

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files.delimited.degrees import read_pair
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.pages import Page


def read_numbers(
    pages: Sequence[Page], columns: Sequence[int], notations: Sequence[Notation], into: Floats
) -> None:
    """Fill in each row's number in each of some columns, or NaN."""
    rows = [row for page in pages for row in _rows(page)]
    for place, column in enumerate(columns):
        read = notations[column].read
        into[:, place] = [read(row[column]) if column < len(row) else np.nan for row in rows]


def texts(page: Page, column: int) -> tuple[Ints, list[str]]:
    """The distinct texts of a column, and which of them each row has."""
    known: dict[str, int] = {}
    cells = (row[column] if column < len(row) else "" for row in _rows(page))
    codes = [known.setdefault(cell, len(known)) for cell in cells]
    return np.array(codes, dtype=np.int32), list(known)


def read_pairs(page: Page, column: int, longitude_first: bool) -> Floats:
    """Each row's longitude and latitude, from a column that holds both."""
    codes, cells = texts(page, column)
    return np.array([read_pair(cell, longitude_first) for cell in cells]).reshape(-1, 2)[codes]


def _rows(page: Page) -> list[list[str]]:
    grid = page.split()
    return [grid.cells(record) for record in grid.rows.tolist()]
