"""Opening tables: text files, workbooks and the clipboard."""

import codecs
import itertools
import re
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited.encoding import as_utf8, encoding_of, utf8
from voronoi_gui.files.delimited.pages import paged
from voronoi_gui.files.delimited.records import Records
from voronoi_gui.files.delimited.streaming import (
    blocks_of,
    check_file_size,
    read_blocks,
    whole_records,
)
from voronoi_gui.files.detect.header import find_heading
from voronoi_gui.files.detect.hints import hinted_encoding, with_hints
from voronoi_gui.files.detect.layout import find_layout
from voronoi_gui.files.disk import CANNOT_READ, FilePath, explained, stamp_of
from voronoi_gui.files.formats.workbook import Workbook, is_workbook
from voronoi_gui.files.options import DETECT, AmbiguousFile, ReadOptions
from voronoi_gui.files.table.table import Table
from voronoi_gui.translation import tr

_HEADING_ROWS = 50  # room for titles above the rows of a preview
_EARLY_CHECK_BYTES = 1 << 23
_POINTS = re.compile(r"(?:\s*+\([-−+.\d ]++(?:[,;][-−+.\d ]++)++\)[,;.]?)++\s*")


def read_table(
    path: FilePath, options: ReadOptions = DETECT, progress: Progress | None = None
) -> Table:
    return _open(Path(path), options, progress or Progress(), rows=None)


def preview_table(path: FilePath, options: ReadOptions = DETECT, rows: int = 50) -> Table:
    """The first rows. It asks nothing: where the file is ambiguous, it shows the best guess."""
    table = _open(Path(path), options, Progress(), rows)
    if table.n_rows <= rows:
        return table
    page = table.pages[0]
    grid = page.split()
    first = page.data[: grid.starts[grid.rows[rows]]] if rows < page.n_rows else page.data
    return replace(table, pages=paged([first], table.separator, page.first_line))


def parse_table(text: str, options: ReadOptions = DETECT) -> Table:
    """Pasted text: a table, or points as a book prints them, such as (1, 1) (2, 2)."""
    if _POINTS.fullmatch(text):
        points = re.findall(r"\((.*?)\)", text)
        separator = ";" if ";" in points[0] else ","
        text, options = "\n".join(points), replace(options, separator=separator)
    return table_from(blocks_of(utf8(text)), options)


def sheet_names(path: FilePath) -> list[str]:
    """The sheets that hold something; none for a text file."""
    with explained(CANNOT_READ, path):
        return Workbook(Path(path)).names() if is_workbook(Path(path)) else []


def table_from(
    text: Iterable[bytes], options: ReadOptions, progress: Progress | None = None, ask: bool = True
) -> Table:
    """The table in blocks of UTF-8. Unless `ask`, guess where in doubt and refuse no content."""
    pieces = whole_records(text)
    start = next(pieces, b"")
    records = Records(start.removeprefix(codecs.BOM_UTF8))
    options = with_hints(records, options)
    heading = find_heading(records, options, ask)
    cut = records.ends[heading.size - 1] if heading.size else 0
    head = Records(records.data[:cut])
    body = [records.data[cut:], *pieces]
    pages = paged(body, heading.separator, len(head.line_ends) + 1, progress)
    layout = find_layout(heading, heading.names(head), pages, options.decimal, ask)
    return Table(replace(layout, has_bom=start.startswith(codecs.BOM_UTF8)), head.data, pages)


def _open(path: Path, options: ReadOptions, progress: Progress, rows: int | None) -> Table:
    with explained(CANNOT_READ, path):
        stamp = stamp_of(path)
        size = path.stat().st_size
        check_file_size(size)
        if is_workbook(path):
            table = _from_workbook(Workbook(path), options, progress, rows)
        else:
            if rows is None and size > _EARLY_CHECK_BYTES:
                _check_start(path, options)
            table = _from_text(path, options, progress, whole=rows is None, ask=rows is None)
    return replace(table, path=path, stamp=stamp)


def _check_start(path: Path, options: ReadOptions) -> None:
    """Refuse a huge file that is no table without reading all of it."""
    with path.open("rb") as file:
        start = file.read(1 << 16)
    if 2 * len(start.translate(None, b"0123456789")) < len(start):  # mostly figures
        return
    with suppress(AmbiguousFile):  # the rest of the file may settle it
        _from_text(path, options, Progress(), whole=False, ask=True)


def _from_text(
    path: Path, options: ReadOptions, progress: Progress, whole: bool, ask: bool
) -> Table:
    blocks = deque(read_blocks(path, progress, None if whole else 2))
    if not blocks:
        raise InputError(tr("The file is empty."))
    encoding = encoding_of(blocks, options.encoding or hinted_encoding(blocks[0]))
    # Each block is let go as it is used, so the text is never in memory twice.
    text: Iterable[bytes] = as_utf8((blocks.popleft() for _ in range(len(blocks))), encoding)
    if not whole:
        text = itertools.islice(whole_records(text), 1)
    table = table_from(text, options, progress, ask)
    return replace(table, layout=replace(table.layout, encoding=encoding))


def _from_workbook(
    book: Workbook, options: ReadOptions, progress: Progress, rows: int | None
) -> Table:
    """The chosen sheet, or else the first that holds a table of measurements."""
    tables, refusals = [], []
    for name in book.all_names() if options.sheet is None else [options.sheet]:
        try:
            text = book.text(name, None if rows is None else rows + _HEADING_ROWS, progress)
            if not any(text):
                continue
            table = table_from(text, replace(options, separator=","), progress, rows is None)
        except AmbiguousFile:
            raise
        except InputError as refusal:
            refusals.append(refusal)
            continue
        # Excel takes a CSV file for UTF-8 only when it starts with a byte-order mark.
        tables.append(replace(table, layout=replace(table.layout, has_bom=True), sheet_name=name))
        if table.n_rows > 1 and len(table.layout.measurements) > 1:
            return tables[-1]
    if not tables:
        empty = tr("The sheet is empty.") if options.sheet else tr("The workbook is empty.")
        raise refusals[0] if refusals else InputError(empty)
    return max(tables, key=lambda table: table.n_rows * len(table.layout.measurements))
