"""Saving tables as text."""

import codecs
import itertools
import os
import re
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

import numpy as np

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.encoding import from_utf8, utf8
from voronoi_gui.files.delimited.notation import Notation, reads_two_ways
from voronoi_gui.files.detect.header import TableHead
from voronoi_gui.files.disk import (
    CANNOT_WRITE,
    FilePath,
    atomic_write,
    check_writable,
    explained,
    is_standard_stream,
    standard_output,
)
from voronoi_gui.files.formats import workbook
from voronoi_gui.files.formats.content import GZIP, START_BYTES
from voronoi_gui.files.formats.signatures import Format, format_of
from voronoi_gui.files.save.class_column import Classes
from voronoi_gui.files.save.sheet_text import SaveReport, SheetText
from voronoi_gui.files.table.sheet import Sheet
from voronoi_gui.files.table.table import Table
from voronoi_gui.translation import tr

_TAB_ENDINGS = (".tsv", ".tab")
_TABLE_ENDINGS = (".csv", ".txt", ".dat", ".data", *_TAB_ENDINGS)
_OTHER_FORMATS = (".arff", ".geojson", ".gz", ".json", ".jsonl", ".ndjson", ".parquet", ".voronoi")
_ENDING = re.compile(r"\.(?:[a-z][a-z0-9]{0,9}|7z)")  # the .1 of "lecture 2.1" is none


def check_table_target(path: FilePath, source: FilePath | None = None) -> None:
    """Refuse a place where no table could be written, before any long work.

    The text file that a table came from, its `source`, may have any ending but another format's.
    """
    if is_standard_stream(path):
        return
    check_writable(path)
    name, ending = Path(path).name, Path(path).suffix.lower()
    with explained(CANNOT_WRITE, path):
        start = _start_of(Path(path))
        if ending in workbook.SUFFIXES or format_of(start) is Format.WORKBOOK:
            raise InputError(tr("A workbook is never written: save {name!r} as .csv.", name=name))
        is_source = source is not None and os.path.realpath(source) == os.path.realpath(path)
    is_table = ending in _TABLE_ENDINGS or (is_source and ending not in _OTHER_FORMATS)
    if _ENDING.fullmatch(ending) and not is_table:
        raise InputError(
            tr(
                "A table cannot be saved as {ending}: give {name!r} the ending .csv, .tsv or .txt.",
                ending=ending,
                name=name,
            )
        )
    if start.startswith(GZIP) or format_of(start) is not Format.TEXT:
        raise InputError(
            tr("{name!r} is in a format that is never written: save under another name.", name=name)
        )


def write_table(
    path: FilePath,
    sheet: Sheet,
    classes: Classes | None = None,
    progress: Progress | None = None,
    expected_stamp: Hashable = None,
) -> SaveReport:
    """Save every row and column, with the classes, if any, in a last column.

    Given a stamp, the file is replaced only if it still has that stamp.
    """
    check_table_target(path, sheet.table.path)
    text = SheetText(sheet, classes, with_tabs=_asks_for_tabs(path) and _may_take_tabs(sheet.table))
    _write(path, text.text(progress or Progress()), sheet.table, expected_stamp)
    return text.report()


def write_rows(
    path: FilePath,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    like: Table | None = None,
) -> SaveReport:
    """Write a small table of numbers and texts, in the style of another. None is an empty cell."""
    check_table_target(path)
    like = like or Table.of_columns({"x": np.empty(0)})
    separator = "\t" if _asks_for_tabs(path) else like.separator
    notation = Notation(like.layout.decimal)

    def text(value: object) -> str:
        if not isinstance(value, float | np.floating):
            return "" if value is None else str(value)
        number = notation.write(float(value))
        return number + "0" if separator == ";" and reads_two_ways(number) else number

    lines = [header, *([text(value) for value in row] for row in rows)]
    _write(path, (utf8(cells.joined(line, separator) + like.newline) for line in lines), like)
    return SaveReport(guarded=sum(map(cells.count_formulas, lines)))


def _start_of(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(START_BYTES)


def _asks_for_tabs(path: FilePath) -> bool:
    return Path(path).suffix.lower() in _TAB_ENDINGS


def _may_take_tabs(table: Table) -> bool:
    """True of a workbook, and of a plain table that has no file whose separator could be kept."""
    if table.is_workbook:
        return True
    if table.path and not table.converted:
        return False
    if table.layout.heading != TableHead(",", 1, 0) or table.layout.misfits:
        return False
    return not any(b"\t" in text for text in (table.head, *(page.data for page in table.pages)))


def _write(path: FilePath, text: Iterable[bytes], like: Table, stamp: Hashable = None) -> None:
    is_piped = is_standard_stream(path)
    has_bom = like.layout.has_bom and not (is_piped and like.is_workbook)  # that one is for Excel
    with standard_output() if is_piped else atomic_write(path, stamp) as file:
        for piece in itertools.chain([codecs.BOM_UTF8] * has_bom, text):
            file.write(from_utf8(piece, like.layout.encoding))
