"""A table's text, kept as it was typed in pieces of whole records."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.lazy import lazy
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.options import check_size
from voronoi_gui.files.parallel import in_order
from voronoi_gui.files.records import Grid, Records


@dataclass(frozen=True, eq=False)
class Page:
    data: bytes
    separator: str
    first_row: int
    first_line: int
    n_rows: int
    n_records: int
    n_lines: int
    narrowest: int
    widest: int
    comment_lines: Ints
    has_quotes: bool
    is_regular: bool  # polars divides it into the same records and cells as we do

    def grid(self) -> Grid:
        return Grid(self.data, self.separator)

    def text(self, row: int) -> bytes:
        start, stop = self._bounds[row - self.first_row]
        return self.data[start:stop]

    def line_numbers(self, rows: Ints) -> Ints:
        offsets = rows.astype(np.int64) - self.first_row
        if self.n_lines == self.n_rows or not len(rows):
            return self.first_line + offsets
        grid = self.grid()
        return self.first_line + grid.lines.take(grid.rows[offsets])

    @lazy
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
    def survey(data: bytes) -> tuple[Grid, Ints]:
        grid = Grid(data, separator)
        every_record_is_a_row = len(grid.rows) == len(grid)
        return grid, grid.widths if every_record_is_a_row else grid.widths[grid.rows]

    pages = []
    first_row = 0
    for grid, widths in in_order(survey, [piece for piece in pieces if piece], progress):
        narrowest, widest = (int(widths.min()), int(widths.max())) if len(widths) else (0, 0)
        check_size(first_row + len(widths), widest)
        comments = grid.lines[grid.comments] if len(grid.comments) else grid.comments
        pages.append(
            Page(
                grid.data,
                separator,
                first_row,
                first_line,
                n_rows=len(widths),
                n_records=len(grid),
                n_lines=len(grid.line_ends),
                narrowest=narrowest,
                widest=widest,
                comment_lines=first_line + comments,
                has_quotes=bool(len(grid.quotes)),
                is_regular=grid.is_regular and not len(grid.lone_returns),
            )
        )
        first_row += len(widths)
        first_line += len(grid.line_ends)
    return tuple(pages)
