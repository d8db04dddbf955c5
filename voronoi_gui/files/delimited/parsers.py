"""Reading and writing cells in Python, NumPy or polars, whichever suits the table's size."""

import sys
from collections.abc import Iterator, Sequence

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files.delimited import cells, python_parser
from voronoi_gui.files.delimited.encoding import utf8
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.pages import Page
from voronoi_gui.files.delimited.streaming import blocks_of
from voronoi_gui.files.options import BLANKS

# Below these many cells, Python or NumPy is done before polars has been imported.
BULK_CELLS, PLAIN_BULK_CELLS = 60_000, 500_000


def read_numbers(
    pages: Sequence[Page],
    columns: Sequence[int],
    notations: Sequence[Notation],
    into: Floats,
    n_cells: int,
) -> None:
    """Fill in each row's number in each of some columns, or NaN. `n_cells` is the table's size."""
    most_cells = BULK_CELLS if "polars" in sys.modules else PLAIN_BULK_CELLS
    if n_cells < most_cells and all(_parse(own, columns, notations, n_cells) for own in pages):
        start = 0
        for page in pages:
            for place, column in enumerate(columns):
                into[start : start + page.n_rows, place] = page.parsed[column, notations[column]]
            start += page.n_rows
        return
    from voronoi_gui.files.delimited.polars_parser import read_numbers as read

    read(pages, columns, notations, into)


def _parse(page: Page, columns: Sequence[int], notations: Sequence[Notation], n_cells: int) -> bool:
    """Have the page remember the columns, unless polars would read them sooner."""
    if unread := [c for c in columns if (c, notations[c]) not in page.parsed]:
        numbers = _plain_numbers(page, unread, {notations[c].decimal for c in unread})
        if numbers is None:
            if n_cells >= BULK_CELLS:
                return False
            numbers = np.empty((page.n_rows, len(unread)))
            python_parser.read_numbers([page], unread, notations, numbers)
        page.parsed.update({(c, notations[c]): numbers[:, at] for at, c in enumerate(unread)})
    return True


def _plain_numbers(page: Page, columns: Sequence[int], marks: set[str]) -> Floats | None:
    """By NumPy, if each of the cells is a bare number."""
    data = page.data
    if page.has_quotes or page.separator == BLANKS or not 0 < page.n_rows == page.n_records:
        return None
    if marks != {"."}:
        if marks != {","} or page.separator == "," or b"." in data:
            return None
        data = data.replace(b",", b".")
    try:
        numbers = np.loadtxt(
            data.splitlines(),
            delimiter=page.separator,
            usecols=columns,
            comments=None,
            ndmin=2,
            encoding="utf-8",
        )
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None


def read_texts(page: Page, column: int, n_cells: int) -> tuple[Ints, list[str]]:
    read = python_parser.texts
    if n_cells >= BULK_CELLS:
        from voronoi_gui.files.delimited.polars_parser import texts as read
    return read(page, column)


def read_pairs(page: Page, column: int, longitude_first: bool, n_cells: int) -> Floats:
    read = python_parser.read_pairs
    if n_cells >= BULK_CELLS:
        from voronoi_gui.files.delimited.polars_parser import read_pairs as read
    return read(page, column, longitude_first)


def csv_text(columns: Sequence[Floats | Sequence[str]]) -> Iterator[bytes]:
    """Comma-separated rows, from arrays of numbers and lists of texts."""
    n = len(columns[0])
    step = max(1, 100_000 // len(columns))
    for start in range(0, n, step):
        parts = [_writable(column[start : start + step]) for column in columns]
        if n * len(columns) >= BULK_CELLS:
            from voronoi_gui.files.delimited.polars_parser import csv_rows

            yield from blocks_of(csv_rows(parts))
        else:
            texts = [
                [Notation().write(x) or "NaN" for x in part]
                if isinstance(part, np.ndarray)
                else part
                for part in parts
            ]
            yield utf8("".join(",".join(row) + "\n" for row in zip(*texts, strict=True)))


def _writable(column: Floats | Sequence[str]) -> Floats | Sequence[str]:
    if isinstance(column, np.ndarray):
        return column.astype(np.float64)
    return [cells.written(text, ",") for text in column]
