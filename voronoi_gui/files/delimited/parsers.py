"""The parser that suits a table's size."""

from collections.abc import Sequence

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files.delimited import python_parser
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.pages import Page

# Below this many cells, Python is done before polars has been imported.
BULK_CELLS = 60_000


def is_bulk(cells: int) -> bool:
    return cells >= BULK_CELLS


def read_numbers(
    pages: Sequence[Page],
    columns: Sequence[int],
    notations: Sequence[Notation],
    into: Floats,
    bulk: bool,
) -> None:
    read = python_parser.read_numbers
    if bulk:
        from voronoi_gui.files.delimited.polars_parser import read_numbers as read
    read(pages, columns, notations, into)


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
