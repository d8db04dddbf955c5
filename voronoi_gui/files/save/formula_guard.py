"""Finding the cells that a spreadsheet would run, and putting an apostrophe before them."""

import re

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.encoding import KEEP_BYTES
from voronoi_gui.files.delimited.records import SplitRecords, byte_set
from voronoi_gui.files.save.splicing import with_records

_BEFORE_CELL = byte_set(b',;|\t\r\n" \x0b\x0c\xa0')
_BEFORE_SIGN = byte_set(b',;|\t\r\n" eE')
_WIDE_SIGN = re.compile("|".join(s for s in cells.FORMULA_SIGNS if not s.isascii()).encode())
_IN_NUMBERS = b'0123456789.,\r\n" eE+-'


def with_formulas_guarded(grid: SplitRecords) -> tuple[SplitRecords, list[tuple[int, int]]]:
    """The text, and the record and column of each cell that was guarded."""
    records, guarded = {}, []
    for record in {*_might_hold_formulas(grid).tolist(), *_with_wide_signs(grid).tolist()}:
        line = grid.text(record).decode(errors=KEEP_BYTES)
        for column, (start, stop) in reversed(list(enumerate(cells.spans(line, grid.separator)))):
            cell = line[start:stop]
            text = cells.unquoted(cell)
            if not cells.is_formula(text):
                continue
            if text != cell:
                cell = cell.replace('"', "\"'", 1)
            elif "\n" in cell or "\r" in cell:  # its stray quotes hold it together no longer
                cell = cells.written(text, grid.separator)
            else:
                cell = "'" + cell
            records[record] = line = line[:start] + cell + line[stop:]
            guarded.append((record, column))
    return with_records(grid, records), guarded


def _with_wide_signs(grid: SplitRecords) -> Ints:
    signs = _WIDE_SIGN.finditer(grid.data) if 0xEF in grid.data else ()  # their first byte
    return np.searchsorted(grid.ends, [sign.start() for sign in signs], side="right")


def _might_hold_formulas(grid: SplitRecords) -> Ints:
    """The records with a cell that starts like a formula and has more than a number's bytes."""
    openers = np.concatenate([grid.find(byte) for byte in b"+-=@"])
    before = grid.at(openers - 1)
    leading = np.sort(openers[_BEFORE_CELL[before]])
    if not len(leading):
        return leading
    is_strange = bytes(~byte_set(_IN_NUMBERS + grid.separator.encode()))
    strange = np.frombuffer(grid.data.translate(is_strange), dtype=np.bool_).copy()
    strange[openers[~_BEFORE_SIGN[before]]] = True
    strange[leading[~byte_set(b"0123456789.,")[grid.at(leading + 1)]]] = True
    places = np.flatnonzero(strange)
    if not len(places):
        return places
    records = np.searchsorted(grid.ends, leading, side="right")
    next_mark = np.append(grid.marks, len(grid.data))[np.searchsorted(grid.marks, leading)]
    next_strange = np.append(places, len(grid.data))[np.searchsorted(places, leading)]
    return np.unique(records[next_strange < np.minimum(next_mark, grid.stops[records])])
