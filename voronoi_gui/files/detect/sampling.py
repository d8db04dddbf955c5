"""Rows from all over a table, enough to tell what its columns hold."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from voronoi_gui.files.delimited.notation import decimal_shown_by
from voronoi_gui.files.delimited.pages import Page

_CELLS = 3_000
_PAGES = 6


class SampledRow(NamedTuple):
    id: int
    line: int
    width: int  # before `cells` was filled out to the width of the table
    cells: list[str]


@dataclass(frozen=True)
class RowSample:
    """Ascending rows, which include the first and the last ones."""

    rows: list[SampledRow]

    def column(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows]

    def without(self, ids: set[int]) -> RowSample:
        return RowSample([row for row in self.rows if row.id not in ids])

    def blanking(self, columns: Sequence[int]) -> RowSample:
        """The same rows with nothing in some columns."""
        return RowSample(
            [
                row._replace(
                    cells=["" if c in columns else cell for c, cell in enumerate(row.cells)]
                )
                for row in self.rows
            ]
        )


def sample_of(pages: Sequence[Page], width: int, results: Sequence[int]) -> RowSample:
    filled = [page for page in pages if page.n_rows]
    spread = np.linspace(0, len(filled) - 1, min(len(filled), _PAGES)).round().astype(int)
    each = max(_CELLS // max(width, 1), 30) // max(len(spread), 1)
    rows: list[SampledRow] = []
    for page in (filled[place] for place in spread):
        ends = np.arange(min(each // 3 + 1, page.n_rows))
        between = np.linspace(0, page.n_rows - 1, min(each, page.n_rows)).astype(int)
        rows += _rows_of(page, sorted({*ends, *between, *(page.n_rows - 1 - ends)}), width)
    texts = (cell for row in rows for c, cell in enumerate(row.cells) if c not in results)
    if not any(map(decimal_shown_by, texts)):
        rows += _rows_with_marks(filled, width)
    return RowSample(sorted({row.id: row for row in rows}.values()))


def _rows_of(page: Page, offsets: Iterable[int], width: int) -> Iterator[SampledRow]:
    grid = page.split()
    for offset in offsets:
        record = grid.rows[offset]
        cells = [cell.strip() for cell in grid.cells(record)]
        line = page.first_line + int(grid.lines[record])
        yield SampledRow(
            page.first_row + int(offset), line, len(cells), cells + [""] * (width - len(cells))
        )


def _rows_with_marks(pages: Sequence[Page], width: int) -> Iterator[SampledRow]:
    """The first numbers with a point or comma, and the first that show which is the decimal mark.

    Without them, thousands of whole numbers at the top could hide how the rest are written.
    """
    separator = pages[0].separator if pages else ""
    if separator == ",":
        searches = [(b'"', rb'"-?\d+,\d+"'), (b'"', rb'"-?(?:0,\d+|\d+,(?!\d{3}")\d+)"')]
    else:
        marks = (b",", b".") if separator == ";" else (b",",)  # elsewhere a point is decimal
        forms = (rb"[%b](?<=\d.)\d", rb"[%b](?<=\d.)(?:(?<=\D0.)|(?!\d{3}\b))\d")
        searches = [(mark, form % mark) for mark in marks for form in forms]
    for needed, pattern in searches:
        for page in pages:
            if needed in page.data and (found := re.search(pattern, page.data)):
                grid = page.split()
                first = int(np.searchsorted(grid.ends[grid.rows], found.start(), side="right"))
                yield from _rows_of(page, range(first, min(first + 10, page.n_rows)), width)
                break
