"""Rows from all over a table, enough to tell what its columns hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.files.pages import Page

_CELLS = 6_000
_PAGES = 6
_Found = dict[int, tuple[int, list[str]]]  # the line and the cells of some rows


@dataclass(frozen=True)
class Sample:
    """Ascending rows, which include the first and the last ones. All are as wide as the table."""

    rows: list[int]
    lines: list[int]
    cells: list[list[str]]

    def column(self, column: int) -> list[str]:
        return [row[column] for row in self.cells]

    def without(self, rows: set[int]) -> "Sample":
        kept = [place for place, row in enumerate(self.rows) if row not in rows]
        return Sample(
            [self.rows[place] for place in kept],
            [self.lines[place] for place in kept],
            [self.cells[place] for place in kept],
        )


def sample_of(pages: Sequence[Page], width: int) -> Sample:
    filled = [page for page in pages if page.n_rows]
    spread = np.linspace(0, len(filled) - 1, min(len(filled), _PAGES)).round().astype(int)
    each = max(_CELLS // max(width, 1), 30) // max(len(spread), 1)
    found: _Found = {}
    for page in (filled[place] for place in spread):
        ends = np.arange(min(each // 3 + 1, page.n_rows))
        between = np.linspace(0, page.n_rows - 1, min(each, page.n_rows)).astype(int)
        found |= _rows_of(page, np.unique([*ends, *between, *(page.n_rows - 1 - ends)]).tolist())
    for mark in ".,":
        found |= next(_rows_with_decimals(filled, mark), {})
    rows = sorted(found)
    padded = [found[row][1] + [""] * (width - len(found[row][1])) for row in rows]
    return Sample(rows, [found[row][0] for row in rows], padded)


def _rows_of(page: Page, offsets: list[int]) -> _Found:
    grid = page.grid()
    return {
        page.first_row + offset: (
            page.first_line + int(grid.lines[record]),
            [cell.strip() for cell in grid.cells(record)],
        )
        for offset, record in zip(offsets, grid.rows[offsets].tolist(), strict=True)
    }


def _rows_with_decimals(pages: Sequence[Page], mark: str) -> Iterator[_Found]:
    """The first rows that use a mark in a number, however many whole numbers come before."""
    for page in pages:
        only_in_quotes = mark == page.separator
        if mark.encode() not in page.data or (only_in_quotes and b'"' not in page.data):
            continue
        pattern = rf'"-?\d+{mark}\d+"' if only_in_quotes else rf"[{mark}](?<=\d.)\d"
        if found := re.search(pattern.encode(), page.data):
            grid = page.grid()
            first = int(np.searchsorted(grid.ends[grid.rows], found.start(), side="right"))
            yield _rows_of(page, list(range(first, min(first + 10, page.n_rows))))
