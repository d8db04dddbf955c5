"""Rows from all over a table, enough to tell what its columns hold."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from voronoi_gui.files.notation import decimal_shown_by
from voronoi_gui.files.pages import Page

_CELLS = 4_000
_PAGES = 6


class Row(NamedTuple):
    id: int
    line: int
    width: int  # before `cells` was filled out to the width of the table
    cells: list[str]


@dataclass(frozen=True)
class Sample:
    """Ascending rows, which include the first and the last ones."""

    rows: list[Row]

    def column(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows]

    def without(self, ids: set[int]) -> "Sample":
        return Sample([row for row in self.rows if row.id not in ids])


def sample_of(pages: Sequence[Page], width: int) -> Sample:
    filled = [page for page in pages if page.n_rows]
    spread = np.linspace(0, len(filled) - 1, min(len(filled), _PAGES)).round().astype(int)
    each = max(_CELLS // max(width, 1), 30) // max(len(spread), 1)
    rows: list[Row] = []
    for page in (filled[place] for place in spread):
        ends = np.arange(min(each // 3 + 1, page.n_rows))
        between = np.linspace(0, page.n_rows - 1, min(each, page.n_rows)).astype(int)
        rows += _rows_of(page, sorted({*ends, *between, *(page.n_rows - 1 - ends)}), width)
    if not any(decimal_shown_by(cell) for row in rows for cell in row.cells):
        for mark in ".,":
            rows += _rows_with_decimals(filled, mark, width)
    return Sample(sorted({row.id: row for row in rows}.values()))


def _rows_of(page: Page, offsets: Iterable[int], width: int) -> Iterator[Row]:
    grid = page.grid()
    for offset in offsets:
        record = grid.rows[offset]
        cells = [cell.strip() for cell in grid.cells(record)]
        line = page.first_line + int(grid.lines[record])
        yield Row(
            page.first_row + int(offset), line, len(cells), cells + [""] * (width - len(cells))
        )


def _rows_with_decimals(pages: Sequence[Page], mark: str, width: int) -> Iterable[Row]:
    """The first rows that use a mark in a number, however many whole numbers come before."""
    for page in pages:
        only_in_quotes = mark == page.separator
        if mark.encode() not in page.data or (only_in_quotes and b'"' not in page.data):
            continue
        pattern = rf'"-?\d+{mark}\d+"' if only_in_quotes else rf"[{mark}](?<=\d.)\d"
        if found := re.search(pattern.encode(), page.data):
            grid = page.grid()
            first = int(np.searchsorted(grid.ends[grid.rows], found.start(), side="right"))
            return _rows_of(page, range(first, min(first + 10, page.n_rows)), width)
    return ()
