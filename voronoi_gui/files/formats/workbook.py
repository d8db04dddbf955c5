"""A sheet of a workbook as comma-separated text, which is then read like any other."""

import datetime
import io
import itertools
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CellError, SheetVisibleEnum, load_workbook

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.formats.content import check_unpacked_size
from voronoi_gui.files.formats.signatures import check_zip_is_workbook
from voronoi_gui.files.formats.sparse_sheet import close_gaps, too_many_cells
from voronoi_gui.files.options import check_size
from voronoi_gui.translation import tr

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_CELLS_AT_ONCE = 20_000
_DECIMAL_COMMA = re.compile(rb'"-?[\d. ]+,\d+"')
_Writers = dict[type, Callable[[Any], str]]


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._is_zip, self._is_ods = self._data.startswith(b"PK"), False
        with _as_damage():
            if self._is_zip:
                with zipfile.ZipFile(io.BytesIO(self._data)) as archive:
                    check_zip_is_workbook(archive.namelist())
                    check_unpacked_size(sum(member.file_size for member in archive.infolist()))
                    self._is_ods = "content.xml" in archive.namelist()
            self._book = load_workbook(io.BytesIO(self._data))

    def all_names(self) -> list[str]:
        """With the hidden sheets last."""
        sheets = self._book.sheets_metadata
        sheets = sorted(sheets, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        return [sheet.name for sheet in sheets]

    def names(self) -> list[str]:
        """The sheets that hold something."""
        return [name for name in self.all_names() if self._holds_something(name)]

    def text(self, name: str, rows: int | None, progress: Progress) -> list[bytes]:
        """A line for each of the sheet's rows, or of its first ones."""
        if name not in self._book.sheet_names:
            known = ", ".join(map(repr, self.names()))
            message = tr(
                "The workbook has no sheet {name!r}; it has {known}.", name=name, known=known
            )
            raise InputError(message)
        with _as_damage():
            sheet, row_numbers, column_numbers = self._load(name, progress)
            check_size(columns=sheet.width)

            def lines(writers: _Writers) -> list[bytes]:
                found = itertools.islice(_rows(sheet, row_numbers, column_numbers), rows)
                return list(_csv(found, sheet.width, writers, progress))

            text = lines(_WRITERS)
            if any(map(_DECIMAL_COMMA.search, text)):  # among those, 1.234 would be thousands
                return lines(_WRITERS | {float: _unmistakable_number})
            return text

    def _holds_something(self, name: str) -> bool:
        try:
            with _as_damage():
                return bool(self._load(name, Progress())[0].width)
        except InputError:  # choosing that sheet will tell why, and the others still open
            return True

    def _load(self, name: str, progress: Progress) -> tuple[CalamineSheet, list[int], list[int]]:
        """The sheet, and where its rows and columns were if gaps between them were closed."""
        closed = close_gaps(self._data, name, progress) if self._is_zip else None
        book = load_workbook(io.BytesIO(closed.workbook)) if closed else self._book
        sheet = book.get_sheet_by_name(name, load_merged_cells=not self._is_ods)
        if closed:
            return sheet, closed.rows, closed.columns
        last_row, last_column = sheet.end or (-1, -1)
        return sheet, list(range(last_row + 1)), list(range(last_column + 1))


def _rows(
    sheet: CalamineSheet, row_numbers: list[int], column_numbers: list[int]
) -> Iterator[tuple[int, list[Any]]]:
    """Each row's number and values. A cell that is merged downwards counts in all its rows."""
    if not sheet.start:
        return
    places = {number: place for place, number in enumerate(column_numbers[sheet.start[1] :])}
    starting: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in _merged_ranges(sheet):
        if bottom > top and left in places:
            starting.setdefault(top, []).append((places[left], bottom))
    spanning: list[tuple[int, int, Any]] = []
    values: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, row in zip(row_numbers, values, strict=True):
        if spanning and any(value != "" for value in row):
            spanning = [span for span in spanning if span[1] >= number]
            for place, _, value in spanning:
                row[place] = value
        if number in starting:
            spanning += [(place, bottom, row[place]) for place, bottom in starting[number]]
        yield number, row


def _merged_ranges(sheet: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    try:
        return sheet.merged_cell_ranges
    except CalamineError:  # the library cannot tell those of an .ods file
        return []


def _csv(
    rows: Iterable[tuple[int, list[Any]]], width: int, writers: _Writers, progress: Progress
) -> Iterator[bytes]:
    lines, done = [], 0
    for number, row in rows:
        line = ",".join([writers[type(value)](value) for value in row])
        lines.append("\r\n" * (number - done) + line + "\r\n")
        done = number + 1
        if len(lines) * width >= _CELLS_AT_ONCE:
            progress.report()
            yield "".join(lines).encode()
            lines.clear()
    yield "".join(lines).encode()


def _number(value: float) -> str:
    text = repr(value)
    is_long = "+" in text and abs(value) < 1e21  # such as an account number
    return format(Decimal(text), "f") if is_long else text.removesuffix(".0")


def _unmistakable_number(value: float) -> str:
    text = _number(value)
    return text + "0" if text[-4:-3] == "." and text[-1].isdigit() and "e" not in text else text


def _moment(value: datetime.time | datetime.datetime) -> str:
    return str(value).rstrip("0") if value.microsecond else str(value)


def _duration(value: datetime.timedelta) -> str:
    """In hours, as spreadsheets show it: 36:00:00."""
    hours, rest = divmod(abs(value), datetime.timedelta(hours=1))
    sign = "-" if value.days < 0 else ""
    return f"{sign}{hours}{_moment((datetime.datetime.min + rest).time())[2:]}"


_WRITERS: _Writers = {
    float: _number,
    int: str,
    str: lambda text: text and cells.quoted(text, ","),
    bool: lambda truth: str(truth).upper(),
    datetime.date: str,
    datetime.time: _moment,
    datetime.datetime: _moment,
    datetime.timedelta: _duration,
    CellError: lambda error: error.value,
}


@contextmanager
def _as_damage() -> Iterator[None]:
    damage = (CalamineError, ParseError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
    try:
        yield
    except BaseException as error:
        # A panic in the library's Rust is not an Exception, and its class cannot be imported.
        if not isinstance(error, damage) and type(error).__name__ != "PanicException":
            raise
        if "Cell limit" in str(error):
            raise too_many_cells() from None
        raise InputError(
            tr(
                "This is not a workbook that can be read: it is damaged, protected by a password, "
                "or another kind of archive."
            )
        ) from None
