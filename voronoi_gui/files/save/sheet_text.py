"""The text of a sheet as it is saved: the table's own, with the edits and classes worked in."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voronoi_gui.core.arrays import Bools, Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.encoding import utf8
from voronoi_gui.files.delimited.notation import is_number
from voronoi_gui.files.delimited.pages import Page, span_of
from voronoi_gui.files.delimited.records import TAB, SplitRecords
from voronoi_gui.files.detect.hints import OWN_HINT, hinted_encoding
from voronoi_gui.files.options import BLANKS
from voronoi_gui.files.parallel import in_order
from voronoi_gui.files.save.class_column import Classes
from voronoi_gui.files.save.formula_guard import with_formulas_guarded
from voronoi_gui.files.save.reopening import with_hint_if_needed
from voronoi_gui.files.save.splicing import Splice, with_cells
from voronoi_gui.files.table.sheet import Sheet

_ADDED_AT_ONCE = 10_000
_FOOT_ROWS = 20


@dataclass(frozen=True)
class SaveReport:
    """How a saved table differs from the one that was opened, its classes aside."""

    added: int = 0  # rows
    changed: int = 0
    removed: int = 0
    guarded: int = 0  # cells that a spreadsheet would have run as formulas


class SheetText:
    def __init__(self, sheet: Sheet, classes: Classes | None, with_tabs: bool) -> None:
        """`with_tabs` is for text in which every tab is quoted."""
        self._with_tabs = with_tabs
        self._changed: list[int] = []  # counts, which the pages' threads append
        self._guarded: list[int] = []
        self._sheet, self._table, self._classes = sheet, sheet.table, classes
        self._class_texts = classes.texts() if classes else []
        self._formula_labels = np.flatnonzero([*map(cells.is_formula, self._class_texts)])
        self._old_results = sheet.result_columns if classes else ()
        self._columns = [c for c in range(sheet.table.layout.width) if c not in self._old_results]
        self._newline = sheet.table.newline.encode()
        self._removed = sheet.removed.sorted()
        edits = sheet.edits.merged()
        by_row = np.argsort(edits.rows, kind="stable")
        by_row = by_row[edits.columns[by_row] < sheet.table.layout.width]
        self._edited_rows, self._edited_columns = edits.rows[by_row], edits.columns[by_row]

    def text(self, progress: Progress) -> Iterator[bytes]:
        """Pieces of UTF-8, each of whole records."""
        body = map(self._separated, filter(None, self._body(progress)))
        start = b"".join(itertools.islice(body, 3))  # a short table has three: rows, added, foot
        head = self._separated(self._ended(self._head()) if start else self._head())
        options = replace(self._table.options, encoding=self._encoding_to_name())
        if self._with_tabs:
            options = replace(options, separator="\t")
        options = replace(options, header=options.header or self._classes is not None)
        notations = [self._table.layout.notations[column] for column in self._columns]
        yield with_hint_if_needed(head, start, options, notations, self._newline)
        yield start
        yield from body

    def report(self) -> SaveReport:
        """Complete once all the text has been taken."""
        removed = int(np.count_nonzero(self._removed < self._table.n_rows))
        added = self._sheet.n_added - (len(self._removed) - removed)
        return SaveReport(added, sum(self._changed), removed, sum(self._guarded))

    def _encoding_to_name(self) -> str | None:
        """A code page is guessed from the letters, and those of class names may come back wrong."""
        encoding = self._table.layout.encoding
        has_accents = not all(map(str.isascii, self._class_texts))
        is_needed = has_accents or hinted_encoding(self._table.head)
        return encoding if is_needed and not encoding.startswith("utf") else None

    def _separated(self, text: bytes) -> bytes:
        if not self._with_tabs:
            return text
        grid = SplitRecords(text, self._table.separator)
        data = grid.bytes.copy()
        data[grid.marks] = TAB
        return data.tobytes()

    def _head(self) -> bytes:
        heading = self._table.layout.heading
        grid, guarded = with_formulas_guarded(SplitRecords(self._table.head, heading.separator))
        self._guarded.append(len(guarded))
        splice = Splice(grid)
        hints = [record for record in grid.comments[:1] if OWN_HINT.fullmatch(grid.text(record))]
        splice.cut_records(np.array(hints, dtype=np.intp))
        if self._classes is None:
            return splice.result()
        if heading.header is None:
            names = [self._sheet.names[column] for column in self._columns]
            return self._ended(splice.result()) + self._line([*names, *self._classes.titles])
        # Row names have no cell in R's header, and NumPy's # is a cell that names nothing.
        shift = len(heading.names(grid)) - int(grid.widths[heading.header])
        header = np.array([heading.header])
        titles = cells.joined(self._classes.titles, heading.separator)
        splice.append_each(header, self._cut_results(splice, header, shift), [titles])
        return splice.result()

    def _body(self, progress: Progress) -> Iterator[bytes]:
        pages, foot = self._table.pages, b""
        for page, text in zip(pages, in_order(self._page, pages, progress), strict=True):
            if page is pages[-1] and self._sheet.n_added:
                cut = self._start_of_foot(text)
                text, foot = self._ended(text[:cut]), text[cut:]
            yield text
        for first in range(self._table.n_rows, self._sheet.n_ids, _ADDED_AT_ONCE):
            progress.report()
            yield self._added(first, min(first + _ADDED_AT_ONCE, self._sheet.n_ids))
        yield foot

    def _start_of_foot(self, text: bytes) -> int:
        """Added rows go above the totals, which would pass for data anywhere but at the end."""
        last = np.arange(max(self._table.n_rows - _FOOT_ROWS, 0), self._table.n_rows)
        last = last[~self._sheet.removed.has(last)]
        is_total = np.isin(last, self._table.misfits)
        for place in np.flatnonzero(~is_total).tolist():
            if any(map(is_number, self._table.cells(int(last[place])))):
                is_total[:place] = False  # what has data below it is not the foot
        rows_in_foot = len(is_total) - int(np.argmax(is_total)) if is_total.any() else 0
        grid = SplitRecords(text, self._table.separator)
        if 0 < rows_in_foot <= len(grid.rows):
            return int(grid.starts[grid.rows[-rows_in_foot]])
        return len(text)

    def _page(self, page: Page) -> bytes:
        grid, first = page.split(), page.first_row
        records = grid.rows
        live = np.ones(page.n_rows, dtype=np.bool_)
        live[page.among(self._removed) - first] = False
        changes = self._changes(page, records, live)
        grid, guarded = with_formulas_guarded(with_cells(grid, changes))
        gone = set(records[~live].tolist()) if guarded else set()
        self._guarded.append(sum(r not in gone and c not in self._old_results for r, c in guarded))
        self._guarded.append(sum(cells.count_formulas(row.values()) for row in changes.values()))
        self._changed.append(len(changes))
        splice = Splice(grid)
        splice.cut_records(records[~live])
        if self._classes is not None:
            if page.separator == BLANKS:  # filling a short row would hide that a cell is missing
                misfits = page.among(self._table.misfits) - first
                live[misfits] &= grid.widths[records[misfits]] >= len(self._columns)
            labels = self._classes.between(first, first + page.n_rows)
            gaps = self._cut_results(splice, records[live])
            if self._classes.details is None:
                splice.append(records[live], gaps, labels[live], self._class_texts)
            else:
                endings = self._endings(self._classes, first + np.flatnonzero(live), labels[live])
                splice.append_each(records[live], gaps, endings)
            self._guarded.append(int(np.isin(labels, self._formula_labels).sum()))
        return splice.result()

    def _changes(self, page: Page, records: Ints, live: Bools) -> dict[int, dict[int, str]]:
        """A cell that was edited back to its value stays as it was typed."""
        here = span_of(self._edited_rows, page.first_row, page.first_row + page.n_rows)
        rows, columns = self._edited_rows[here].tolist(), self._edited_columns[here].tolist()
        changes: dict[int, dict[int, str]] = {}
        for row, column in zip(rows, columns, strict=True):
            at = row - page.first_row
            if live[at] and column not in self._old_results and self._sheet.is_changed(row, column):
                changes.setdefault(int(records[at]), {})[column] = self._sheet.text(row, column)
        return changes

    def _cut_results(self, splice: Splice, records: Ints, shift: int = 0) -> Ints:
        """Returns how many cells each record then lacks."""
        widths = splice.grid.widths[records] + shift
        for place, column in enumerate(self._old_results):
            widths -= splice.cut_column(records, column - shift, column - shift == place)
        lacking: Ints = np.maximum(len(self._columns) - widths, 0)
        return lacking

    def _endings(self, classes: Classes, rows: Ints, labels: Ints) -> list[str]:
        """The details and the class of each row, as they are written."""
        separator, decimal = self._table.separator, self._table.layout.decimal
        details = classes.detail_texts(rows, decimal)
        if separator in (decimal, BLANKS):
            details = [[cells.quoted(text, separator) for text in own] for own in details]
        names = [cells.written(text, separator) for text in (*self._class_texts, "")]
        own_names = map(names.__getitem__, labels.tolist())
        return list(map(separator.join, zip(*details, own_names, strict=True)))

    def _added(self, first: int, stop: int) -> bytes:
        rows = np.arange(first, stop)
        live = ~self._sheet.removed.has(rows)
        lines = [[self._sheet.text(row, c) for c in self._columns] for row in rows[live].tolist()]
        if self._classes is not None:
            details = self._classes.detail_texts(rows[live], self._table.layout.decimal)
            labels = self._classes.between(first, stop)[live]
            for line, label, *own in zip(lines, labels, *details, strict=True):
                line += [*own, self._class_texts[label] if label >= 0 else ""]
        return b"".join(map(self._line, lines))

    def _line(self, texts: Sequence[str]) -> bytes:
        self._guarded.append(cells.count_formulas(texts))
        return utf8(cells.joined(texts, self._table.separator)) + self._newline

    def _ended(self, text: bytes) -> bytes:
        return text if not text or text.endswith((b"\n", b"\r")) else text + self._newline
