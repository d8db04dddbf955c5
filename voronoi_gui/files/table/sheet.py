"""A table with the user's edits. Every edit gives a new sheet and leaves the old one as it was."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.detect.findings import Finding
from voronoi_gui.files.detect.gaps import Gaps
from voronoi_gui.files.options import CLASS_COLUMN, check_size, result_columns
from voronoi_gui.files.table import roles
from voronoi_gui.files.table.categories import categories_of
from voronoi_gui.files.table.edits import CellBatch, CellEdits, RowSet, keys_of, typed_cell
from voronoi_gui.files.table.judgements import Judgement, judgements_of
from voronoi_gui.files.table.pair_edits import in_step
from voronoi_gui.files.table.table import Table, only_finite


@dataclass(frozen=True, eq=False)
class Sheet:
    """Rows are known by ids: the table's count from 0, added ones follow, and none is reused."""

    table: Table
    n_added: int = 0
    removed: RowSet = field(default_factory=RowSet)
    edits: CellEdits = field(default_factory=CellEdits)
    chosen_gaps: Gaps | None = None  # in place of the detected ones

    @property
    def names(self) -> tuple[str, ...]:
        return self.table.names

    @property
    def n_ids(self) -> int:
        """How many row ids have been issued."""
        return self.table.n_rows + self.n_added

    @property
    def n_rows(self) -> int:
        return self.n_ids - len(self.removed)

    @property
    def numeric_columns(self) -> tuple[int, ...]:
        return roles.numeric_with(self.table, self.gaps)

    @property
    def measurement_columns(self) -> tuple[int, ...]:
        return roles.measurements(self.table, self._findings)

    @property
    def label_column(self) -> int | None:
        """The text column of names or ids that labels the rows."""
        return self.table.layout.label_column

    @property
    def map_columns(self) -> tuple[int, int] | None:
        """The columns of longitude and latitude."""
        return self.table.layout.map_columns

    @property
    def gaps(self) -> Gaps:
        return self.chosen_gaps or self.table.layout.gaps

    @property
    def judgements(self) -> tuple[Judgement, ...]:
        """The table's, as they stand with this sheet's gaps."""
        return judgements_of(self._findings, self.names)

    @property
    def _findings(self) -> tuple[Finding, ...]:
        return roles.findings_with(self.table, self.gaps)

    def role(self, column: int) -> str:
        """One of measurement, constant, gappy, identifier, name, class, time, code, stray, text."""
        return roles.role_of(self.table, self._findings, column)

    def are_coordinates(self, columns: Sequence[int]) -> bool:
        """Whether the columns are the axes of one space, which standardising would distort."""
        return roles.are_coordinates(self.table, columns)

    @cached_property
    def class_column(self) -> int | None:
        return self.names.index(CLASS_COLUMN) if CLASS_COLUMN in self.names else None

    @cached_property
    def result_columns(self) -> tuple[int, ...]:
        """The class column and the details that a save has added, which new classes replace."""
        return result_columns(self.names)

    def row_at(self, position: int) -> int:
        return int(self.rows_at([position])[0]) if self.removed.runs else position

    def rows_at(self, positions: ArrayLike) -> Ints:
        return self.removed.others_at(_as_ids(positions))

    def position_of(self, row: int) -> int:
        """How many live rows come before this one."""
        return row - self.removed.count_below(row)

    def text(self, row: int, column: int) -> str:
        if edit := self.edits.find(row, column):
            number, text = edit
            notation, commas = self.table.layout.notations[column], self.table.has_decimal_commas
            text = notation.write(number, commas) if text is None else text
            # Bare numbers could come to outnumber the rest, which would then reopen as unreadable.
            return (
                notation.with_unit(text, self.table.unit_examples[column])
                if notation.unit
                else text
            )
        return self.table.text(row, column) if row < self.table.n_rows else ""

    def shown_text(self, row: int, column: int, editable: bool = False) -> str:
        """For people, and for an editor from which it must read back as the same number."""
        text, notation = self.text(row, column), self.table.layout.notations[column]
        if column not in self.numeric_columns:
            return text
        return notation.editable(text) if editable else notation.shown(text)

    def is_changed(self, row: int, column: int) -> bool:
        """Whether an edit has left a cell of the table with another value than it had."""
        edit = self.edits.find(row, column)
        if edit is None:
            return False
        number, text = edit
        original = self.table.text(row, column)
        is_value = text is None or column in self.table.layout.measurements  # a code 007 is not 7
        if is_value and number == self.table.layout.notations[column].read(original):
            return False
        return self.text(row, column) != original

    def line_numbers(self, rows: ArrayLike) -> Ints:
        """The line of the file on which each row begins; 0 for an added row."""
        ids = _as_ids(rows)
        order = np.argsort(ids, kind="stable")
        found = self.table.line_numbers(ids[order])
        lines = np.zeros(len(ids), dtype=np.int64)
        lines[order[: len(found)]] = found
        return lines

    def with_rows_added(self, count: int) -> tuple[Sheet, Ints]:
        check_size(self.n_rows + count)
        ids = np.arange(self.n_ids, self.n_ids + count, dtype=np.int32)
        return replace(self, n_added=self.n_added + count), ids

    def with_numbers(self, rows: ArrayLike, columns: Sequence[int], values: ArrayLike) -> Sheet:
        keys = keys_of(_as_ids(rows)[:, None], _as_ids(columns)).ravel()
        numbers = np.asarray(values, dtype=np.float64).reshape(len(keys))
        return self._with(CellBatch(keys, numbers, np.full(len(keys), None)))

    def with_texts(self, texts: Mapping[tuple[int, int], str]) -> Sheet:
        """Type into cells. Raises InputError for a number such as 1,234 that reads two ways."""
        places = np.array(list(texts), dtype=np.int64).reshape(-1, 2)
        notations, numeric = self.table.layout.notations, self.numeric_columns
        typed = [typed_cell(text, notations[c], c in numeric) for (_, c), text in texts.items()]
        run = CellBatch(
            keys_of(places[:, 0], places[:, 1]),
            np.array([number for number, _ in typed], dtype=np.float64),
            np.array([text for _, text in typed], dtype=object),
        )
        return self._with(run)

    def _with(self, run: CellBatch) -> Sheet:
        sheet = replace(self, edits=self.edits.plus(run))
        if self.table.layout.pair is None:
            return sheet
        return replace(sheet, edits=sheet.edits.plus(in_step(self.table, run, sheet.text)))

    def with_gaps(self, gaps: Gaps) -> Sheet:
        return replace(self, chosen_gaps=gaps)

    def without_rows(self, rows: ArrayLike) -> Sheet:
        return replace(self, removed=self.removed.plus(_as_ids(rows)))

    def patch(self, columns: Sequence[int]) -> tuple[Ints, Ints, Floats]:
        """The table's rows that no longer hold, and the usable rows and points that are new."""
        changed, points = self._edited(columns)
        if self.gaps.fill:
            points = self.table.filled(points, columns, self.gaps)
        dropped = self.removed.plus(changed).sorted()
        return dropped[dropped < self.table.n_rows], *only_finite(changed, points)

    def _edited(self, columns: Sequence[int]) -> tuple[Ints, Floats]:
        """The live rows with an edit in these columns, and their numbers, with NaN for gaps."""
        runs = [self.edits.in_column(column) for column in columns]
        changed = RowSet().plus(np.concatenate([run.rows for run in runs])).sorted()
        changed = changed[~self.removed.has(changed) & ~np.isin(changed, self.table.misfits)]
        points = np.full((len(changed), len(columns)), np.nan)
        is_edited = np.zeros(points.shape, dtype=np.bool_)
        for place, run in enumerate(runs):
            is_edited[:, place] = np.isin(changed, run.rows)
            points[is_edited[:, place], place] = run.numbers[np.isin(run.rows, changed)]
        notations = self.table.layout.notations
        for at, place in np.argwhere(~is_edited & (changed < self.table.n_rows)[:, None]).tolist():
            column = columns[place]
            points[at, place] = notations[column].read(self.text(int(changed[at]), column))
        self.gaps.blank(points, columns)
        return changed, np.where(np.isinf(points), np.nan, points)

    def points(
        self, columns: Sequence[int], progress: Progress | None = None
    ) -> tuple[Ints, Floats]:
        """The usable rows, ascending, and their points."""
        rows, points = self.table.points(columns, progress, self.gaps)
        dropped, new_rows, new_points = self.patch(columns)
        if len(dropped):
            keep = ~np.isin(rows, dropped, kind="table")
            rows, points = rows[keep], points[keep]
        if not len(new_rows):
            return rows, points
        places = np.searchsorted(rows, new_rows)
        return np.insert(rows, places, new_rows), np.insert(points, places, new_points, axis=0)

    def values(self, column: int, progress: Progress | None = None) -> Floats:
        """A number for each row id; NaN for a gap, filled or not, and for a removed row."""
        return self.matrix([column], progress)[:, 0]

    def matrix(self, columns: Sequence[int], progress: Progress | None = None) -> Floats:
        """The `values` of several columns, read in one pass."""
        values = self.table.values(columns, progress, self.gaps)
        if self.n_added:
            values = np.concatenate((values, np.full((self.n_added, len(columns)), np.nan)))
        changed, numbers = self._edited(columns)
        values[changed], values[self.removed.sorted()] = numbers, np.nan
        return values

    def blame(self, rows: ArrayLike, columns: Sequence[int]) -> dict[int, int]:
        """In how many of these rows each column has a gap, worst first; totals blame none."""
        asked = np.zeros(self.n_ids, dtype=np.bool_)
        asked[_as_ids(rows)] = True
        asked[self.table.misfits] = False
        counts = {}
        for column, own in zip(columns, self.table.gap_rows(columns, self.gaps), strict=True):
            lacking = np.zeros(self.n_ids, dtype=np.bool_)
            changed, numbers = self._edited([column])
            lacking[own] = lacking[self.table.n_rows :] = True
            lacking[changed] = np.isnan(numbers[:, 0])
            counts[column] = int(np.count_nonzero(lacking & asked))
        return {c: counts[c] for c in sorted(counts, key=lambda c: -counts[c]) if counts[c]}

    def rows_other_than(self, rows: Ints) -> Ints:
        """The live rows that are not among these: given the usable rows, the skipped ones."""
        others = np.ones(self.n_ids, dtype=np.bool_)
        others[rows] = others[self.removed.sorted()] = False
        return np.flatnonzero(others).astype(np.int32)

    def categories(self, column: int) -> tuple[Ints, list[str]]:
        """For each row id the place of its value among the names, or −1; and the names."""
        edits = self.edits.in_column(column)
        typed = {row: cells.guarded(self.text(row, column)) for row in edits.rows.tolist()}
        return categories_of(
            self.table, column, self.n_ids, typed, self.removed.sorted(), self.gaps
        )


def _as_ids(values: ArrayLike) -> Ints:
    return np.asarray(values, dtype=np.int32).reshape(-1)
