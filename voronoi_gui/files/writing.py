"""Saving tables as text."""

import codecs
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import cells, workbook
from voronoi_gui.files.classes import Classes
from voronoi_gui.files.decoding import from_utf8, utf8
from voronoi_gui.files.disk import FilePath, atomic_write, check_writable, explained
from voronoi_gui.files.heading import EXCEL_HINT, OWN_HINT, own_hint
from voronoi_gui.files.notation import Notation, reads_two_ways
from voronoi_gui.files.options import BLANKS, CLASS_COLUMN, DETECT, AmbiguousFile
from voronoi_gui.files.pages import Page, span_of
from voronoi_gui.files.parallel import in_order
from voronoi_gui.files.reading import table_from
from voronoi_gui.files.records import Grid
from voronoi_gui.files.rewriting import Splice, with_cells, with_formulas_guarded
from voronoi_gui.files.sheet import Sheet
from voronoi_gui.files.table import Table

_ADDED_AT_ONCE = 10_000


def check_table_target(path: FilePath) -> None:
    """Refuse a place where no table could be written, before any long work."""
    check_writable(path)
    with explained("write", path):
        if Path(path).suffix.lower() in workbook.SUFFIXES or workbook.is_workbook(Path(path)):
            raise InputError(f"A workbook is never written: save {Path(path).name!r} as .csv.")


def write_table(
    path: FilePath, sheet: Sheet, classes: Classes | None = None, progress: Progress | None = None
) -> None:
    """Save every row and column, with the classes, if any, in a last column."""
    _write(path, _Saving(sheet, classes).text(progress or Progress()), sheet.table)


def write_rows(
    path: FilePath,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    like: Table | None = None,
) -> None:
    """Write a small table of numbers and texts, in the style of another. None is an empty cell."""
    like = like or Table.of_columns({"x": np.empty(0)})
    notation = Notation(like.layout.decimal)

    def text(value: object) -> str:
        if not isinstance(value, float | np.floating):
            return "" if value is None else str(value)
        number = notation.write(float(value))
        return number + "0" if like.separator == ";" and reads_two_ways(number) else number

    lines = [header, *([text(value) for value in row] for row in rows)]
    _write(path, (utf8(cells.joined(line, like.separator) + like.newline) for line in lines), like)


def _write(path: FilePath, text: Iterable[bytes], like: Table) -> None:
    check_table_target(path)
    with atomic_write(path) as file:
        for piece in itertools.chain([codecs.BOM_UTF8] * like.layout.has_bom, text):
            file.write(from_utf8(piece, like.layout.encoding))


class _Saving:
    """The text of a sheet, piece by piece."""

    def __init__(self, sheet: Sheet, classes: Classes | None) -> None:
        self.sheet, self.table, self.classes = sheet, sheet.table, classes
        self.class_texts = classes.texts() if classes else []
        self.old_classes = sheet.class_column if classes else None
        self.columns = [c for c in range(len(sheet.names)) if c != self.old_classes]
        self.newline = self.table.newline.encode()
        self.removed = sheet.removed.sorted()
        edits = sheet.edits.merged()
        by_row = np.argsort(edits.rows, kind="stable")
        self.edited_rows, self.edited_columns = edits.rows[by_row], edits.columns[by_row]

    def text(self, progress: Progress) -> Iterator[bytes]:
        head, body = self._head(), self._body(progress)
        start = next(body, b"")
        if head and start and not head.endswith((b"\n", b"\r")):
            head += self.newline
        yield head if self._reads_back(head, start) else self._with_hint(head)
        yield start
        yield from body

    def _head(self) -> bytes:
        heading = self.table.layout.heading
        grid = Grid(self.table.head, self.table.separator)
        grid = with_formulas_guarded(grid)
        splice = Splice(grid)
        hints = [r for r in range(min(len(grid), 2)) if OWN_HINT.fullmatch(grid.text(r))]
        splice.cut_records(np.array(hints, dtype=np.intp))
        if self.classes is None:
            return splice.result()
        if heading.header is None:
            names = [*(self.sheet.names[column] for column in self.columns), CLASS_COLUMN]
            return splice.result() + self._line(names)
        # The # of a commented header is a cell of its own when blanks divide the cells.
        shift = len(heading.names(grid)) - int(grid.widths[heading.header])
        header = np.array([heading.header])
        self._append(splice, header, grid.widths[header] + shift, np.zeros(1, int), [CLASS_COLUMN])
        if self.old_classes is not None:
            splice.cut_column(header, self.old_classes - shift)
        return splice.result()

    def _body(self, progress: Progress) -> Iterator[bytes]:
        """The pages, with added rows after the last ordinary row, so that totals stay last."""
        pages = self.table.pages
        for page, text in zip(pages, in_order(self._page, pages, progress), strict=True):
            if page is pages[-1] and self.sheet.n_added:
                above, foot = self._split_at_foot(text)
                yield from _with_first_joined(above, self._added(progress))
                yield foot
            else:
                yield text
        if not pages:
            yield from self._added(progress)

    def _split_at_foot(self, text: bytes) -> tuple[bytes, bytes]:
        last = np.arange(max(self.table.n_rows - 20, 0), self.table.n_rows, dtype=np.int32)
        live = last[~self.sheet.removed.has(last)]
        is_total = np.isin(live, self.table.misfits)
        foot = len(live) - int(np.argmax(is_total)) if is_total.any() else 0
        grid = Grid(text, self.table.separator)
        if 0 < foot <= len(grid.rows):
            cut = grid.starts[grid.rows[-foot]]
            return text[:cut], text[cut:]
        return text if text.endswith((b"\n", b"\r")) or not text else text + self.newline, b""

    def _page(self, page: Page) -> bytes:
        grid = page.grid()
        records = grid.rows
        changes: dict[int, dict[int, str]] = {}
        first = page.first_row
        here = span_of(self.edited_rows, first, first + page.n_rows)
        for row, column in zip(self.edited_rows[here], self.edited_columns[here], strict=True):
            text = self.sheet.text(int(row), int(column))
            changes.setdefault(int(records[row - first]), {})[int(column)] = text
        grid = with_formulas_guarded(with_cells(grid, changes))
        splice = Splice(grid)
        live = np.ones(page.n_rows, dtype=np.bool_)
        live[page.among(self.removed) - first] = False
        splice.cut_records(records[~live])
        if self.classes is not None:
            if page.separator == BLANKS:  # filling a short row would hide that a cell is missing
                misfits = page.among(self.table.misfits) - first
                live[misfits] &= grid.widths[records[misfits]] >= len(self.columns)
            labels = self.classes.between(first, first + page.n_rows)[live]
            records = records[live]
            self._append(splice, records, grid.widths[records], labels, self.class_texts)
            if self.old_classes is not None:
                splice.cut_column(records, self.old_classes)
        return splice.result()

    def _append(
        self, splice: Splice, records: Ints, widths: Ints, labels: Ints, texts: Sequence[str]
    ) -> None:
        if self.old_classes is not None:
            widths = widths - (widths > max(self.old_classes, 1))
        splice.append(records, np.maximum(len(self.columns) - widths, 0), labels, texts)

    def _added(self, progress: Progress) -> Iterator[bytes]:
        for first in range(self.table.n_rows, self.sheet.n_ids, _ADDED_AT_ONCE):
            progress.report()
            stop = min(first + _ADDED_AT_ONCE, self.sheet.n_ids)
            rows = np.arange(first, stop, dtype=np.int32)
            live = ~self.sheet.removed.has(rows)
            lines = [[self.sheet.text(row, c) for c in self.columns] for row in rows[live].tolist()]
            if self.classes is not None:
                for line, label in zip(lines, self.classes.between(first, stop)[live], strict=True):
                    line.append(self.class_texts[label] if label >= 0 else "")
            yield b"".join(map(self._line, lines))

    def _line(self, texts: Sequence[str]) -> bytes:
        return utf8(cells.joined(texts, self.table.separator)) + self.newline

    def _reads_back(self, head: bytes, start: bytes) -> bool:
        """Whether the reader, told nothing, would find the same numbers in the first rows."""
        try:
            again = table_from([head + start], DETECT)
        except AmbiguousFile:
            return False
        except InputError:  # no hint would make it a table of numbers
            return True
        ours = Grid(start, self.table.separator)
        notations = [self.table.layout.notations[column] for column in self.columns]
        return again.n_rows == len(ours.rows) and all(
            _numbers(ours.cells(ours.rows[row]), notations)
            == _numbers(again.cells(row), again.layout.notations[: len(notations)])
            for row in range(min(again.n_rows, 1 + 2000 // len(self.sheet.names)))
        )

    def _with_hint(self, head: bytes) -> bytes:
        options = self.table.options
        hint = own_hint(replace(options, header=options.header or self.classes is not None))
        grid = Grid(head, self.table.separator)
        cut = grid.ends[0] if head and EXCEL_HINT.fullmatch(grid.text(0)) else 0
        return head[:cut] + hint.encode() + self.newline + head[cut:]


def _with_first_joined(start: bytes, pieces: Iterator[bytes]) -> Iterator[bytes]:
    yield start + next(pieces, b"")
    yield from pieces


def _numbers(texts: Sequence[str], notations: Sequence[Notation]) -> list[str]:
    return [repr(notation.read(text)) for text, notation in zip(texts, notations, strict=False)]
