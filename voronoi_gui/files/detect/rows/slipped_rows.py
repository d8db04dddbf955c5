"""Rows whose cells have slipped out of their columns."""

import re
from collections.abc import Sequence

import numpy as np

from voronoi_gui.core.checks import InputError
from voronoi_gui.files.delimited.notation import is_number
from voronoi_gui.files.delimited.pages import Page
from voronoi_gui.files.delimited.records import byte_set
from voronoi_gui.files.detect.columns import stand_in
from voronoi_gui.files.detect.sampling import RowSample
from voronoi_gui.files.detect.separators import filled_width, usual_width
from voronoi_gui.files.options import BLANKS, result_columns
from voronoi_gui.translation import tr_plural

_SPLIT_NUMBER = re.compile(r"(?:^|,)-?\d+,\d+(?:,|$)|(?:^|,)-?\d{1,3},\d{3}\.")
_SPLIT_THOUSANDS = re.compile(r"(?:^|,)-?\d{1,3},\d{3}(?:[,.]|$)")


def slipped_rows(
    pages: Sequence[Page],
    sample: RowSample,
    header: Sequence[str],
    numeric: Sequence[int],
    decimal: str | None,
) -> set[int]:
    """Rows where a comma or a doubled tab made an extra cell, or one vanished among blanks."""
    if not pages or not numeric or pages[0].separator not in (",", "\t", BLANKS):
        return set()
    own = min(result_columns(header), default=None)
    usual = usual_width([row.cells[:own] for row in sample.rows])
    if pages[0].separator == BLANKS:
        needed = max((column for column in numeric if column < usual), default=0) + 1
        return {row for page in pages for row in _shorter_than(needed, page)}
    # A slip makes its row longer. Spreadsheets fill out every row, and so does saving classes.
    widths = {width for page in pages if page.n_rows for width in (page.narrowest, page.widest)}
    if own is None and len(widths | ({len(header)} - {0})) == 1:
        return set()
    named = filled_width(
        [name if name != stand_in(c) else "" for c, name in enumerate(header[:own])]
    )
    if 0 < named < usual and pages[0].separator == ",":
        _check_header_fits(sample, named, decimal)
    if own is None and len(widths) == 1:
        return set()
    width = max(named, usual)
    return (
        set() if width == own else {row for page in pages for row in _overflowing(width, own, page)}
    )


def _check_header_fits(sample: RowSample, named: int, decimal: str | None) -> None:
    split = _SPLIT_THOUSANDS if decimal == "." else _SPLIT_NUMBER
    wider = [row for row in sample.rows if is_number(row.cells[named])]
    if wider and all(split.search(_rejoined(row.cells)) for row in wider):
        raise InputError(
            tr_plural(
                "Line {line} has {cells} cells under {n} column name. Name every column; numbers "
                "with commas in them need quotes or semicolons.",
                "Line {line} has {cells} cells under {n} column names. Name every column; numbers "
                "with commas in them need quotes or semicolons.",
                named,
                line=wider[0].line,
                cells=filled_width(wider[0].cells),
            )
        )


def _shorter_than(width: int, page: Page) -> list[int]:
    if page.narrowest >= width:
        return []
    grid = page.split()
    return [page.first_row + int(row) for row in np.flatnonzero(grid.widths[grid.rows] < width)]


def _overflowing(width: int, first_result: int | None, page: Page) -> list[int]:
    if page.widest <= width:
        return []
    grid = page.split()
    wider = np.flatnonzero(grid.widths[grid.rows] > width)
    starts, _ = grid.cell_bounds(grid.rows[wider], width)
    return [
        page.first_row + int(row)
        for row in wider[byte_set(b"0123456789-")[grid.at(starts)]]
        if _has_slipped(grid.cells(grid.rows[row]), width, first_result, page.separator)
    ]


def _has_slipped(
    cells: Sequence[str], width: int, first_result: int | None, separator: str
) -> bool:
    if first_result is not None and any(cells[first_result:]):  # it was a point when it was saved
        return False
    if separator == "\t":
        return "" in cells[:width]
    return bool(_SPLIT_NUMBER.search(_rejoined(cells[:first_result])))


def _rejoined(cells: Sequence[str]) -> str:
    """A comma that was in quotes has split nothing."""
    return ",".join(cell.replace(",", ";") for cell in cells)
