"""Reading and writing cells in Python or through polars, whichever suits the table's size."""

from collections.abc import Iterator, Sequence

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files.delimited import cells, python_parser
from voronoi_gui.files.delimited.encoding import utf8
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.pages import Page
from voronoi_gui.files.delimited.streaming import blocks_of

# Below this many cells, Python is done before polars has been imported.
BULK_CELLS = 60_000


def is_bulk(n_cells: int) -> bool:
    return n_cells >= BULK_CELLS


def read_numbers(
    pages: Sequence[Page],
    columns: Sequence[int],
    notations: Sequence[Notation],
    into: Floats,
    bulk: bool,
) -> None:
    """Fill in each row's number in each of some columns, or NaN."""
    if bulk:
        from voronoi_gui.files.delimited.polars_parser import read_numbers as read

        read(pages, columns, notations, into)
        return
    start = 0
    for page in pages:
        if unread := [c for c in columns if (c, notations[c]) not in page.parsed]:
            numbers = np.empty((page.n_rows, len(unread)))
            python_parser.read_numbers([page], unread, notations, numbers)
            page.parsed.update({(c, notations[c]): numbers[:, at] for at, c in enumerate(unread)})
        for place, column in enumerate(columns):
            into[start : start + page.n_rows, place] = page.parsed[column, notations[column]]
        start += page.n_rows


def read_texts(page: Page, column: int, bulk: bool) -> tuple[Ints, list[str]]:
    read = python_parser.texts
    if bulk:
        from voronoi_gui.files.delimited.polars_parser import texts as read
    return read(page, column)


def read_pairs(page: Page, column: int, longitude_first: bool, bulk: bool) -> Floats:
    read = python_parser.read_pairs
    if bulk:
        from voronoi_gui.files.delimited.polars_parser import read_pairs as read
    return read(page, column, longitude_first)


def csv_text(columns: Sequence[Floats | Sequence[str]]) -> Iterator[bytes]:
    """Comma-separated rows, from arrays of numbers and lists of texts."""
    n = len(columns[0])
    step = max(1, 100_000 // len(columns))
    for start in range(0, n, step):
        parts = [_writable(column[start : start + step]) for column in columns]
        if is_bulk(n * len(columns)):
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
