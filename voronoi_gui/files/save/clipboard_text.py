"""Rows as tab-separated text, for the clipboard."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.pages import Page
from voronoi_gui.files.delimited.records import TAB, SplitRecords, byte_set
from voronoi_gui.files.options import BLANKS, CLASS_COLUMN
from voronoi_gui.files.save.formula_guard import with_formulas_guarded
from voronoi_gui.files.table.sheet import Sheet

_MAY_NEED_QUOTES = byte_set(b'"\t;|#`')
_LINE_END = re.compile(r"\r\n?")
_FEW_ROWS = 50  # on a page, which are quicker one by one


def clipboard_text(
    sheet: Sheet,
    rows: ArrayLike,
    columns: Sequence[int],
    header: bool,
    classes: Sequence[str] = (),
    progress: Progress | None = None,
) -> str:
    """The rows and the columns both ascend. `classes`, one a row, go in a last column."""
    progress = progress or Progress()
    ids = np.asarray(rows, dtype=np.int32)
    lines: list[str | None] = []
    for page in sheet.table.pages:
        progress.report(len(lines) / max(len(ids), 1) / 2)
        lines += _plain_lines(page, page.among(ids), columns, len(sheet.names))
    lines += [None] * (len(ids) - len(lines))
    for place in np.flatnonzero(np.isin(ids, sheet.edits.merged().rows)).tolist():
        lines[place] = None

    def cell_by_cell(place: int) -> str:
        if not place % 100:
            progress.report((1 + place / len(ids)) / 2)
        return cells.joined([sheet.text(int(ids[place]), column) for column in columns], "\t")

    texts = [cell_by_cell(place) if line is None else line for place, line in enumerate(lines)]
    if classes:
        endings = {name: "\t" + cells.written(name, "\t") for name in set(classes)}
        texts = [text + endings[name] for text, name in zip(texts, classes, strict=True)]
    titles = [sheet.names[column] for column in columns] + [CLASS_COLUMN] * bool(classes)
    return "\n".join([*[cells.joined(titles, "\t")] * header, *texts, ""])


def _plain_lines(page: Page, rows: Ints, columns: Sequence[int], width: int) -> list[str | None]:
    """The rows whose own bytes will do once tabs divide them; None for the others."""
    lines: list[str | None] = [None] * len(rows)
    if len(rows) < _FEW_ROWS or not page.is_regular:
        return lines
    grid, _ = with_formulas_guarded(page.split())
    data, keep = grid.bytes.copy(), np.ones(len(grid.data), dtype=np.bool_)
    is_plain = grid.widths == width
    is_odd = _MAY_NEED_QUOTES[data]
    is_odd[grid.marks] = is_odd[grid.quotes] = False
    is_plain[np.searchsorted(grid.ends, np.flatnonzero(is_odd), side="right")] = False
    is_plain[_with_true_quotes(grid)] = False
    if page.separator == BLANKS:
        blanks = grid.find(ord(BLANKS))
        keep[blanks] = np.searchsorted(grid.quotes, blanks) % 2 == 1
    keep[grid.quotes], keep[grid.marks], data[grid.marks] = False, True, TAB
    all_lines = _LINE_END.sub("\n", data[keep].tobytes().decode(errors="replace")).split("\n")
    records = grid.rows[rows - page.first_row]
    places = np.flatnonzero(is_plain[records])
    for place, number in zip(places.tolist(), grid.lines[records[places]].tolist(), strict=True):
        lines[place] = all_lines[number]
    if len(columns) == width:
        return lines
    split = (None if line is None else line.split("\t") for line in lines)
    return [None if row is None else "\t".join([row[c] for c in columns]) for row in split]


def _with_true_quotes(grid: SplitRecords) -> Ints:
    """The records with a doubled quote, a blank outside the quotes, or a line break inside them."""
    opening, closing = grid.quotes[::2], grid.quotes[1::2]
    is_padded = grid.separator != BLANKS and byte_set(b' "')[grid.at(opening - 1)]
    odd = is_padded | byte_set(b'"' if grid.separator == BLANKS else b' "')[grid.at(closing + 1)]
    odd |= grid.line_ends.searchsorted(opening, "right") != grid.line_ends.searchsorted(
        closing, "right"
    )
    return np.searchsorted(grid.ends, opening[odd], side="right")
