"""Saving tables as text."""

import codecs
import itertools
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.encoding import from_utf8, utf8
from voronoi_gui.files.delimited.notation import Notation, reads_two_ways
from voronoi_gui.files.disk import FilePath, atomic_write, check_writable, explained
from voronoi_gui.files.formats import workbook
from voronoi_gui.files.save.class_column import Classes
from voronoi_gui.files.save.sheet_text import SheetText
from voronoi_gui.files.table.sheet import Sheet
from voronoi_gui.files.table.table import Table


@dataclass(frozen=True)
class SaveReport:
    """How a saved table differs from the one that was opened, its classes aside."""

    added: int = 0  # rows
    changed: int = 0
    removed: int = 0
    guarded: int = 0  # cells that a spreadsheet would have run as formulas


def check_table_target(path: FilePath) -> None:
    """Refuse a place where no table could be written, before any long work."""
    check_writable(path)
    with explained("write", path):
        if Path(path).suffix.lower() in workbook.SUFFIXES or workbook.is_workbook(Path(path)):
            raise InputError(f"A workbook is never written: save {Path(path).name!r} as .csv.")


def write_table(
    path: FilePath,
    sheet: Sheet,
    classes: Classes | None = None,
    progress: Progress | None = None,
    expected_stamp: Hashable = None,
) -> SaveReport:
    """Save every row and column, with the classes, if any, in a last column."""
    _write(path, SheetText(sheet, classes).text(progress or Progress()), sheet.table)
    return SaveReport()


def write_rows(
    path: FilePath,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    like: Table | None = None,
) -> SaveReport:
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
    return SaveReport()


def _write(path: FilePath, text: Iterable[bytes], like: Table) -> None:
    check_table_target(path)
    with atomic_write(path) as file:
        for piece in itertools.chain([codecs.BOM_UTF8] * like.layout.has_bom, text):
            file.write(from_utf8(piece, like.layout.encoding))
