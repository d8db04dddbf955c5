"""A table's text, kept as it was typed in pieces of whole records."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited.bit_count import plain_shape
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.records import Records, SplitRecords
from voronoi_gui.files.options import check_size
from voronoi_gui.files.parallel import in_order


@dataclass(frozen=True, eq=False)
class Page:
    data: bytes
    separator: str
    n_rows: int
    n_records: int
    n_lines: int
    narrowest: int
    widest: int
    comment_lines: Ints = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    has_quotes: bool = False
    is_regular: bool = True  # polars divides it into the same records and cells as we do
    first_row: int = 0
    first_line: int = 0

    def split(self) -> SplitRecords:
        return SplitRecords(self.data, self.separator)

    def text(self, row: int) -> bytes:
        start, stop = self._bounds[row - self.first_row]
        return self.data[start:stop]

    def line_numbers(self, rows: Ints) -> Ints:
        offsets = rows.astype(np.int64) - self.first_row
        if self.n_lines == self.n_rows or not len(rows):
            return self.first_line + offsets
        grid = self.split()
        return self.first_line + grid.lines.take(grid.rows[offsets])

    @cached_property
    def parsed(self) -> dict[tuple[int, Notation], Floats]:
        """The columns of a small table that have been read, since Python reads them slowly."""
        return {}

    @cached_property
    def _bounds(self) -> Ints:
        """Where each row starts and stops. Kept only for the pages that someone looks at."""
        records = Records(self.data)
        return np.column_stack((records.starts, records.stops))[records.rows].astype(np.int32)

    def among(self, rows: Ints) -> Ints:
        """Those of some ascending rows that are on this page."""
        return rows[span_of(rows, self.first_row, self.first_row + self.n_rows)]


def span_of(rows: Ints, first: int, stop: int) -> slice:
    """Where a range lies in some ascending rows."""
    # Bounds of another type would make NumPy convert all the rows.
    return slice(*rows.searchsorted(np.array([first, stop], dtype=rows.dtype)))


def paged(
    pieces: Sequence[bytes], separator: str, first_line: int, progress: Progress | None = None
) -> tuple[Page, ...]:
    pages = []
    first_row = 0
    for page in in_order(partial(_surveyed, separator), list(filter(None, pieces)), progress):
        check_size(first_row + page.n_rows, page.widest)
        comment_lines = first_line + page.comment_lines
        pages.append(
            replace(page, first_row=first_row, first_line=first_line, comment_lines=comment_lines)
        )
        first_row += page.n_rows
        first_line += page.n_lines
    return tuple(pages)


def _surveyed(separator: str, data: bytes) -> Page:
    """The page as if it were the first, with lines counted from 0."""
    if shape := plain_shape(data, separator):
        lines, width = shape
        return Page(data, separator, lines, lines, lines, narrowest=width, widest=width)
    grid = SplitRecords(data, separator)
    widths = grid.widths if len(grid.rows) == len(grid) else grid.widths[grid.rows]
    return Page(
        data,
        separator,
        n_rows=len(widths),
        n_records=len(grid),
        n_lines=len(grid.line_ends),
        narrowest=int(widths.min()) if len(widths) else 0,
        widest=int(widths.max(initial=0)),
        comment_lines=grid.lines[grid.comments] if len(grid.comments) else grid.comments,
        has_quotes=bool(len(grid.quotes)),
        is_regular=grid.is_regular and not len(grid.lone_returns),
    )
