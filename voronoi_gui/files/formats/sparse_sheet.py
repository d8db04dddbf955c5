"""Closing the gaps in an .xlsx sheet whose few cells lie far apart.

Calamine makes room for every cell up to the last used one: gigabytes for one stray value. So only
the addresses of the used cells are looked at here, and the library still reads what they hold.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.translation import tr

MAX_CELLS = 50_000_000

_HARMLESS_CELLS = 1_000_000
_USED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"(?=[^>/]*>(?!</))')
_NO_ADDRESS = re.compile(rb'<(?:\w+:)?c(?![^>]* r=")[ >]')


class ClosedUp(NamedTuple):
    workbook: bytes
    rows: list[int]  # where each row and column was, from 0
    columns: list[int]


def too_many_cells() -> InputError:
    message = tr("The sheet's rows and columns span over {n:,} cells, the limit.", n=MAX_CELLS)
    return InputError(message)


def close_gaps(workbook: bytes, name: str, progress: Progress) -> ClosedUp | None:
    """The workbook without that sheet's empty rows and columns; None if there is no need."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        member = _member_of(archive, name)
        if member is None:
            return None
        letters: set[bytes] = set()
        digits: set[bytes] = set()
        for piece in _pieces(archive, member, progress):
            found = _USED_CELL.findall(piece)
            letters.update([column for column, _ in found])
            digits.update([row for _, row in found])
        rows, columns = sorted(map(int, digits)), sorted(letters, key=_column_number)
        used = len(rows) * len(columns)
        if used > MAX_CELLS:
            raise too_many_cells()
        if not used or rows[-1] * _column_number(columns[-1]) <= max(4 * used, _HARMLESS_CELLS):
            return None
        pieces = list(_pieces(archive, member, progress))
        if any(map(_NO_ADDRESS.search, pieces)):  # such a cell would not move with the others
            return None
        new_rows = {row: place for place, row in enumerate(rows, 1)}
        new_columns = {column: _letters(place) for place, column in enumerate(columns, 1)}

        def moved(cell: re.Match[bytes]) -> bytes:
            return b' r="%b%d"' % (new_columns[cell[1]], new_rows[int(cell[2])])

        with zipfile.ZipFile(copy := io.BytesIO(), "w") as closed:
            closed.writestr(member, b"".join(_USED_CELL.sub(moved, piece) for piece in pieces))
            for other in set(archive.namelist()) - {member}:
                closed.writestr(other, archive.read(other))
    column_numbers = [_column_number(column) - 1 for column in columns]
    return ClosedUp(copy.getvalue(), [row - 1 for row in rows], column_numbers)


def _member_of(archive: zipfile.ZipFile, name: str) -> str | None:
    """Which member holds a sheet's XML. None in the other kinds of workbook."""
    try:
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        sheet = {sheet.get("name"): sheet for sheet in sheets}[name]
        ids = [value for key, value in sheet.items() if key.endswith("}id")]
        target = {link.get("Id"): link.attrib["Target"] for link in links}[ids[0]]
        return archive.getinfo(posixpath.join("/xl", target).lstrip("/")).filename
    except LookupError:
        return None


def _pieces(archive: zipfile.ZipFile, member: str, progress: Progress) -> Iterator[bytes]:
    """The member's XML, cut between rows."""
    held = b""
    with archive.open(member) as file:
        while block := file.read(1 << 19):
            progress.report()
            before, end, after = block.rpartition(b"row>")
            if end:
                yield held + before + end
                held = b""
            held += after
    yield held


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * int(26**power) for power, letter in enumerate(reversed(letters)))


def _letters(number: int) -> bytes:
    return _letters((number - 1) // 26) + bytes([65 + (number - 1) % 26]) if number else b""
