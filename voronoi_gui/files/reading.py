"""Opening tables: text files, the other formats and the clipboard."""

import codecs
import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.encoding import as_utf8, encoding_of, utf8
from voronoi_gui.files.delimited.pages import paged
from voronoi_gui.files.delimited.records import Records
from voronoi_gui.files.delimited.streaming import blocks_of, whole_records
from voronoi_gui.files.detect.header import TableHead, find_heading
from voronoi_gui.files.detect.hints import hinted_encoding, with_hints
from voronoi_gui.files.detect.layout import find_layout
from voronoi_gui.files.disk import CANNOT_READ, FilePath, explained, is_standard_stream, stamp_of
from voronoi_gui.files.formats import arff, json_records, parquet
from voronoi_gui.files.formats.content import START_BYTES, Content
from voronoi_gui.files.formats.conversion import Conversion
from voronoi_gui.files.formats.signatures import Format, check_is_not_foreign, format_of
from voronoi_gui.files.formats.textbook import BookPoints, book_points
from voronoi_gui.files.formats.workbook import Workbook
from voronoi_gui.files.options import DETECT, AmbiguousFile, ReadOptions
from voronoi_gui.files.table.table import Table
from voronoi_gui.translation import tr

_HEADING_ROWS = 50  # room for titles above the rows of a preview
_EARLY_CHECK_BYTES = 1 << 23


def read_table(
    path: FilePath, options: ReadOptions = DETECT, progress: Progress | None = None
) -> Table:
    """The path - means standard input."""
    return _open(path, options, progress or Progress(), rows=None)


def preview_table(path: FilePath, options: ReadOptions = DETECT, rows: int = 50) -> Table:
    """The first rows. It asks nothing: where the file is ambiguous, it shows the best guess."""
    table = _open(path, options, Progress(), rows)
    if table.n_rows <= rows:
        return table
    page = table.pages[0]
    grid = page.split()
    first = page.data[: grid.starts[grid.rows[rows]]] if rows < page.n_rows else page.data
    return replace(table, pages=paged([first], table.separator, page.first_line))


def parse_table(text: str, options: ReadOptions = DETECT) -> Table:
    """Pasted text: a table, or points as a book prints them, such as A1(2, 10), A2(2, 5)."""
    if book := pasted_points(text):
        return table_of_points(book)
    data = utf8(text)
    if (kind := format_of(data[:START_BYTES])) in (Format.ARFF, Format.JSON):
        conversion = _text_converted(kind, blocks_of(data), Progress())
        return table_of_conversion(conversion, Progress(), ask=True)
    return table_from(blocks_of(data), options)


def table_of_points(book: BookPoints) -> Table:
    names: dict[str, Floats | Sequence[str]] = {"name": book.names} if book.names else {}
    table = Table.of_columns(names | dict(zip(book.axes, book.points.T, strict=True)))
    return replace(table, layout=replace(table.layout, label_column=0 if names else None))


def pasted_points(text: str) -> BookPoints | None:
    """The points, if the text gives them as a book does."""
    start = utf8(text[:START_BYTES])
    kind = format_of(start)
    has_records = kind is Format.ARFF or (kind is Format.JSON and b'"' in start)
    return None if has_records else book_points(text)


def sheet_names(path: FilePath) -> list[str]:
    """The sheets that hold something; none for other formats, or a pipe, which this would drain."""
    with explained(CANNOT_READ, path):
        if is_standard_stream(path) or not Path(path).is_file():
            return []
        content = Content(path, Progress())
        is_workbook = format_of(content.start) is Format.WORKBOOK
        return Workbook(content.whole()).names() if is_workbook else []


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
    layout = find_layout(heading, heading.names(head), pages, options, ask)
    return Table(replace(layout, has_bom=start.startswith(codecs.BOM_UTF8)), head.data, pages)


def _open(path: FilePath, options: ReadOptions, progress: Progress, rows: int | None) -> Table:
    is_piped = is_standard_stream(path)
    with explained(CANNOT_READ, path):
        stamp = None if is_piped else stamp_of(path)
        content = Content(path, progress)
        kind = format_of(content.start)
        if kind is Format.WORKBOOK:
            table = _from_workbook(Workbook(content.whole()), options, progress, rows)
        elif kind is Format.TEXT:
            check_is_not_foreign(content.start)
            if rows is None and (content.size > _EARLY_CHECK_BYTES or content.is_packed):
                _check_start(content, options)
            table = _from_text(content, options, progress, whole=rows is None, ask=rows is None)
        else:
            conversion = _converted(kind, content, options, progress, rows)
            table = table_of_conversion(conversion, progress, ask=rows is None)
    converted = content.is_packed or kind not in (Format.TEXT, Format.WORKBOOK)
    return replace(table, path=None if is_piped else Path(path), stamp=stamp, converted=converted)


def _check_start(content: Content, options: ReadOptions) -> None:
    """Refuse a huge file that is no table without reading all of it."""
    start = content.start[: 1 << 16]
    is_mostly_figures = 2 * len(start.translate(None, b"0123456789")) < len(start)
    if (is_mostly_figures and b"\n" in start) or len(content.start) < START_BYTES:
        return
    with suppress(AmbiguousFile):  # the rest of the file may settle it
        _from_text(content, options, Progress(), whole=False, ask=True)


def _decoded(blocks: deque[bytes], options: ReadOptions) -> tuple[Iterable[bytes], str]:
    """The text as UTF-8, and the encoding that it had."""
    if not blocks:
        raise InputError(tr("The file is empty."))
    encoding = encoding_of(blocks, options.encoding or hinted_encoding(blocks[0]))
    # Each block is let go as it is used, so the text is never in memory twice.
    return as_utf8((blocks.popleft() for _ in range(len(blocks))), encoding), encoding


def _from_text(
    content: Content, options: ReadOptions, progress: Progress, whole: bool, ask: bool
) -> Table:
    text, encoding = _decoded(content.blocks(None if whole else 2), options)
    if not whole:
        text = itertools.islice(whole_records(text), 1)
    table = table_from(text, options, progress, ask)
    return replace(table, layout=replace(table.layout, encoding=encoding))


def _converted(
    kind: Format, content: Content, options: ReadOptions, progress: Progress, rows: int | None
) -> Conversion:
    if kind is Format.PARQUET:
        return parquet.converted(content.whole(), rows, progress)
    if kind is Format.ARFF:
        return _text_converted(kind, _decoded(content.blocks(), options)[0], progress)
    json_records.check_json_size(content.size)
    blocks = content.blocks(json_records.MAX_BLOCKS)
    json_records.check_json_size(sum(map(len, blocks)))
    encoding = options.encoding or "utf-8"  # as RFC 8259 requires
    return _text_converted(kind, _decoded(blocks, ReadOptions(encoding=encoding))[0], progress)


def _text_converted(kind: Format, text: Iterable[bytes], progress: Progress) -> Conversion:
    if kind is Format.ARFF:
        return arff.converted(_lines(text), progress)
    return json_records.converted(b"".join(text).decode("utf-8-sig", "replace"), progress)


def _lines(text: Iterable[bytes]) -> Iterator[str]:
    for piece in whole_records(text):
        for line in piece.removeprefix(codecs.BOM_UTF8).splitlines():
            yield line.decode(errors="replace")


def table_of_conversion(conversion: Conversion, progress: Progress, ask: bool) -> Table:
    """The format has told the names, the rows and the decimal mark, so none is guessed."""
    heading = TableHead(",", 1, 0)
    head = utf8(",".join(cells.quoted(name, ",") for name in conversion.names) + "\n")
    pages = paged(list(whole_records(conversion.rows)), ",", head.count(b"\n") + 1, progress)
    layout = find_layout(
        heading, heading.names(Records(head)), pages, ReadOptions(decimal="."), ask
    )
    quantities = tuple(each for each in layout.measurements if each not in conversion.nominal)
    return Table(replace(layout, measurements=quantities or layout.measurements), head, pages)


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
