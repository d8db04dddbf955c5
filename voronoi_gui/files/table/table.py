"""A table as it was opened: its text, and what the reader made of it."""

import bisect
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.encoding import utf8
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.pages import Page, paged, span_of
from voronoi_gui.files.delimited.parsers import csv_text, read_texts
from voronoi_gui.files.delimited.records import SplitRecords
from voronoi_gui.files.delimited.streaming import whole_records
from voronoi_gui.files.detect.excerpt import Excerpt, excerpt_of
from voronoi_gui.files.detect.findings import Finding
from voronoi_gui.files.detect.gaps import Code, Gaps
from voronoi_gui.files.detect.header import TableHead
from voronoi_gui.files.detect.hints import is_hint
from voronoi_gui.files.detect.layout import Layout
from voronoi_gui.files.detect.sampling import RowSample, sample_of
from voronoi_gui.files.options import ReadOptions, check_size, result_columns
from voronoi_gui.files.parallel import in_order
from voronoi_gui.files.table.derived import read_columns, source_of, text_from
from voronoi_gui.files.table.judgements import Judgement, judgements_of
from voronoi_gui.translation import tr

_PAGES_AT_ONCE = 8  # one page is too little to keep polars' threads busy


@dataclass(frozen=True, eq=False)
class Table:
    """The text is held in memory as UTF-8, and numbers are read from it when they are wanted."""

    layout: Layout
    head: bytes  # all that stands above the rows
    pages: tuple[Page, ...]
    path: Path | None = None
    stamp: Hashable = None
    sheet_name: str | None = None
    converted: bool = False  # from a format that is never written

    @classmethod
    def of_columns(cls, columns: Mapping[str, Floats | Sequence[str]]) -> Table:
        """A new table. Arrays are numeric columns, and lists are columns of text."""
        values = list(columns.values())
        if len({len(column) for column in values}) != 1:
            raise InputError(tr("A table needs columns, all of the same length."))
        names = tuple(columns)
        results = result_columns(names)
        check_size(len(values[0]), len(values), len(results))
        numeric = tuple(c for c, column in enumerate(values) if isinstance(column, np.ndarray))
        measurements = tuple(column for column in numeric if column not in results)
        notations = (Notation(),) * len(names)
        layout = Layout(TableHead(",", 1, 0), ".", names, notations, numeric, measurements)
        head = utf8(cells.joined(names, ",") + "\n")
        return cls(layout, head, paged(list(whole_records(csv_text(values))), ",", first_line=2))

    @property
    def options(self) -> ReadOptions:
        layout = self.layout
        has_header = layout.heading.header is not None
        return ReadOptions(
            self.separator, layout.decimal, has_header, layout.encoding, self.sheet_name
        )

    @property
    def separator(self) -> str:
        return self.layout.heading.separator

    @property
    def names(self) -> tuple[str, ...]:
        return self.layout.names

    @property
    def is_workbook(self) -> bool:
        return self.sheet_name is not None

    @property
    def judgements(self) -> tuple[Judgement, ...]:
        return judgements_of(self.layout.findings, self.names)

    @cached_property
    def sample(self) -> RowSample:
        return sample_of(self.pages, self.layout.width, ())

    @cached_property
    def excerpt(self) -> Excerpt:
        layout = self.layout
        columns = [column for column in layout.measurements if column < layout.width]
        return excerpt_of(self.pages, columns, layout.notations, layout.misfits)

    @cached_property
    def findings_by_gaps(self) -> dict[Gaps, tuple[Finding, ...]]:
        """Remembered here, since every edit makes a new sheet."""
        return {}

    @cached_property
    def n_rows(self) -> int:
        return sum(page.n_rows for page in self.pages)

    @cached_property
    def misfits(self) -> Ints:
        return np.array(self.layout.misfits, dtype=np.int32)

    @cached_property
    def newline(self) -> str:
        text = self.head or (self.pages[0].data if self.pages else b"")
        grid = SplitRecords(text, self.separator)
        return (text[grid.stops[0] : grid.ends[0]].decode() if text else "") or "\n"

    @cached_property
    def remark_lines(self) -> Ints:
        """The lines of titles, units and comments, which are kept but are not rows."""
        head = SplitRecords(self.head, self.separator)
        remarks = [
            int(head.lines[record]) + 1
            for record in sorted({*head.rows, *head.comments} - {self.layout.heading.header})
            if not is_hint(head.text(record))
        ]
        above = np.array(remarks, dtype=np.int64)
        return np.concatenate([above, *(page.comment_lines for page in self.pages)])

    def cells(self, row: int) -> Sequence[str]:
        """A row's cells, which may be fewer than the columns."""
        page = self.pages[bisect.bisect_right(self.pages, row, key=lambda p: p.first_row) - 1]
        return _cells(page.text(row), page.separator)

    @cached_property
    def has_decimal_commas(self) -> bool:
        return any(notation.decimal == "," for notation in self.layout.notations)

    @cached_property
    def unit_examples(self) -> dict[int, str]:
        """For each column that has a unit, a cell that shows where it is written."""
        return {
            column: max(self.sample.column(column), key=notation.has_just_unit, default="")
            for column, notation in enumerate(self.layout.notations)
            if notation.unit
        }

    def text(self, row: int, column: int) -> str:
        source = source_of(self.layout, column)
        return text_from(self.layout, column, "".join(self.cells(row)[source : source + 1]))

    def line_numbers(self, rows: Ints) -> Ints:
        """The line of the file on which each of some ascending rows begins."""
        lines = (page.line_numbers(page.among(rows)) for page in self.pages)
        return np.concatenate([np.empty(0, dtype=np.int64), *lines])

    def points(
        self, columns: Sequence[int], progress: Progress | None = None, gaps: Gaps | None = None
    ) -> tuple[Ints, Floats]:
        """The rows that have a finite number in each of the columns, and those numbers.

        Without `gaps`, the detected ones apply.
        """
        gaps = gaps or self.layout.gaps
        if not gaps.fill:
            return self._complete_rows(columns, progress, gaps)
        rows, points = self._complete_rows(columns, progress, gaps, keep_all=True)
        for place, column in enumerate(columns):
            self._learn_median(column, gaps, points[:, place])
        return only_finite(rows, self.filled(points, columns, gaps))

    def values(self, columns: Sequence[int], progress: Progress | None, gaps: Gaps) -> Floats:
        """Each row's numbers, with NaN for gaps."""
        return self._complete_rows(columns, progress, gaps, keep_all=True)[1]

    def median(self, column: int, gaps: Gaps) -> float:
        """NaN if the column has no number."""
        if (key := (column, gaps.codes(column))) not in self._medians:
            self._learn_median(column, gaps, self.values([column], None, gaps)[:, 0])
        return self._medians[key]

    def filled(self, points: Floats, columns: Sequence[int], gaps: Gaps) -> Floats:
        """Fills gaps in place with each column's median, except in rows that have no value."""
        missing = ~np.isfinite(points)
        missing &= ~missing.all(axis=1, keepdims=True)
        for place in np.flatnonzero(missing.any(axis=0)).tolist():
            points[missing[:, place], place] = self.median(columns[place], gaps)
        return points

    def gap_rows(self, columns: Sequence[int], gaps: Gaps) -> list[Ints]:
        """For each column the rows with no number. Instant once those columns have been read."""
        keys = [(column, gaps.codes(column)) for column in columns]
        if unread := [key[0] for key in keys if key not in self._gap_rows]:
            self._complete_rows(unread, None, gaps)
        return [self._gap_rows[key] for key in keys]

    def texts(self, column: int) -> Iterator[tuple[Ints, list[str]]]:
        """Page by page, the distinct texts of a column and which of them each row has."""
        source = source_of(self.layout, column)

        def read(page: Page) -> tuple[Ints, list[str]]:
            codes, texts = read_texts(page, source, self._n_cells)
            if source == column:
                return codes, texts
            own = [text_from(self.layout, column, text) for text in texts]
            distinct, places = np.unique(np.array(own, dtype=str), return_inverse=True)
            return places.astype(np.int32)[codes], distinct.tolist()

        return in_order(read, self.pages)

    def _complete_rows(
        self, columns: Sequence[int], progress: Progress | None, gaps: Gaps, keep_all: bool = False
    ) -> tuple[Ints, Floats]:
        rows, points = np.arange(self.n_rows, dtype=np.int32), np.empty((self.n_rows, len(columns)))

        def read(pages: Sequence[Page]) -> tuple[Ints, Floats, list[Ints]]:
            first, stop = pages[0].first_row, pages[-1].first_row + pages[-1].n_rows
            ids: Ints = rows[first:stop]
            values: Floats = points[first:stop]
            read_columns(self.layout, pages, columns, values, self._n_cells)
            gaps.blank(values, columns)
            values[self.misfits[span_of(self.misfits, first, stop)] - first] = np.nan
            finite = np.isfinite(values)
            if finite.all():
                return ids, values, [ids[:0]] * len(columns)
            lacking = [ids[~finite[:, place]] for place in range(len(columns))]
            values[~finite] = np.nan
            if not keep_all:
                ids, values = only_finite(ids, values)
            return ids, values, lacking

        size = min(_PAGES_AT_ONCE, 1 + len(self.pages) // 8)
        batches = [self.pages[start : start + size] for start in range(0, len(self.pages), size)]
        n, gap_rows = 0, [[rows[:0]] * len(columns)]
        for found, values, lacking in in_order(read, batches, progress):
            if len(found) and found[-1] != n + len(found) - 1:  # close up over skipped rows
                rows[n : n + len(found)], points[n : n + len(found)] = found, values
            n += len(found)
            gap_rows.append(lacking)
        for column, parts in zip(columns, zip(*gap_rows, strict=True), strict=True):
            self._gap_rows[column, gaps.codes(column)] = np.concatenate(parts)
        return rows[:n], points[:n]

    def _learn_median(self, column: int, gaps: Gaps, values: Floats) -> None:
        if (key := (column, gaps.codes(column))) not in self._medians:
            known = values[~np.isnan(values)]  # halved, so that the middle two cannot overflow
            self._medians[key] = 2 * float(np.median(known / 2)) if len(known) else np.nan

    @cached_property
    def _medians(self) -> dict[tuple[int, tuple[Code, ...]], float]:
        return {}

    @cached_property
    def _gap_rows(self) -> dict[tuple[int, tuple[Code, ...]], Ints]:
        return {}

    @property
    def _n_cells(self) -> int:
        return self.n_rows * len(self.names)


def only_finite(rows: Ints, values: Floats) -> tuple[Ints, Floats]:
    finite = np.isfinite(values)
    if finite.all():
        return rows, values
    keep = np.ones(len(rows), dtype=np.bool_)
    keep[np.flatnonzero(~finite) // values.shape[1]] = False  # quicker than all() over short rows
    return rows[keep], values.compress(keep, axis=0)


@lru_cache(maxsize=64)
def _cells(record: bytes, separator: str) -> tuple[str, ...]:
    return tuple(map(cells.unguarded, cells.split(record.decode(errors="replace"), separator)))
