"""Finding rows by a piece of their text, whatever its case."""

import re
from functools import partial

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited.encoding import utf8
from voronoi_gui.files.delimited.pages import Page
from voronoi_gui.files.delimited.records import SplitRecords
from voronoi_gui.files.parallel import in_order
from voronoi_gui.files.table.sheet import Sheet
from voronoi_gui.translation import has_decimal_comma


def as_in_file(sheet: Sheet, text: str) -> str:
    """A number that is shown with a decimal comma is sought with the point that the file has."""
    is_shown = has_decimal_comma() and re.fullmatch(r"[-+]?\d+,\d*", text)
    notations = (sheet.table.layout.notations[column] for column in sheet.numeric_columns)
    if is_shown and any(notation.decimal == "." for notation in notations):
        return text.replace(",", ".")
    return text


def holds(cell: str, text: str) -> bool:
    """The definition of a match. Pages are only searched faster."""
    return text.casefold() in cell.casefold()


def matching_column(sheet: Sheet, row: int, text: str) -> int | None:
    """The first cell of a row that holds the text. Classes saved in the file do not count."""
    columns = (column for column in range(len(sheet.names)) if column != sheet.class_column)
    return next((column for column in columns if holds(sheet.text(row, column), text)), None)


def matching_rows(sheet: Sheet, text: str, progress: Progress) -> Ints:
    """The live rows, ascending, with a cell that holds the text, which is not empty."""
    found = np.zeros(sheet.n_ids, dtype=np.bool_)
    for rows in in_order(partial(_on_page, sheet, text), sheet.table.pages, progress):
        found[rows] = True
    for count, row in enumerate(np.unique(sheet.edits.merged().rows).tolist()):
        if not count % 1000:
            progress.report()
        found[row] = matching_column(sheet, row, text) is not None
    found[sheet.removed.sorted()] = False
    return np.flatnonzero(found).astype(np.int32)


def _on_page(sheet: Sheet, text: str, page: Page) -> Ints:
    data = page.data
    data = data.lower() if data.isascii() else data.decode(errors="replace").casefold().encode()
    # A file doubles quotes and guards formulas, so such a text is confirmed cell by cell.
    needle = utf8(max(text.casefold().split('"'), key=len) or '"')
    is_doubtful = '"' in text or text.startswith("'") or text != text.strip()
    if needle not in data:
        return np.empty(0, dtype=np.intp)
    grid = SplitRecords(data, page.separator)
    hits = grid.find(needle[0])
    for offset, byte in enumerate(needle[1:], 1):
        hits = hits[grid.at(hits + offset) == byte]
    records = np.searchsorted(grid.ends, hits, side="right")
    marks_before = np.searchsorted(grid.marks, hits)
    in_one_cell = marks_before == np.searchsorted(grid.marks, hits + len(needle))
    if sheet.class_column is not None:
        columns = marks_before - np.searchsorted(grid.marks, grid.starts[records])
        in_one_cell &= columns != sheet.class_column
    has_hit = np.zeros(len(grid), dtype=np.bool_)
    has_hit[records[in_one_cell]] = True
    rows: Ints = page.first_row + np.flatnonzero(has_hit[grid.rows])
    if is_doubtful:
        return rows[[matching_column(sheet, row, text) is not None for row in rows.tolist()]]
    return rows
