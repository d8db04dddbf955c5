"""The numbers of a table, or of a few megabytes from all over a large one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.pages import Page, paged
from voronoi_gui.files.delimited.parsers import read_numbers
from voronoi_gui.files.delimited.records import Records

_WHOLE_BYTES = 8 << 20
_EXCERPT_BYTES = 1 << 20
_PLACES = 16


@dataclass(frozen=True, eq=False)
class Excerpt:
    rows: Ints
    values: dict[int, Floats]  # by column; NaN where a cell holds no number
    is_whole: bool


def excerpt_of(
    pages: Sequence[Page],
    columns: Sequence[int],
    notations: Sequence[Notation],
    misfits: Collection[int],
) -> Excerpt:
    pages = [page for page in pages if page.n_rows]
    n_cells = sum(page.n_rows for page in pages) * len(notations)
    is_whole = sum(len(page.data) for page in pages) <= _WHOLE_BYTES
    if not is_whole:
        places = np.unique(np.linspace(0, len(pages) - 1, _PLACES).round().astype(int))
        pages = [_start_of(pages[place], _EXCERPT_BYTES // len(places)) for place in places]
    spans = (np.arange(page.first_row, page.first_row + page.n_rows) for page in pages)
    rows = np.concatenate([np.empty(0, dtype=np.intp), *spans])
    values = np.empty((len(rows), len(columns)), order="F")
    if values.size:
        read_numbers(pages, columns, notations, values, n_cells)
    values[np.isinf(values)] = np.nan
    keep = ~np.isin(rows, list(misfits))
    return Excerpt(rows[keep], dict(zip(columns, values.T[:, keep], strict=True)), is_whole)


def _start_of(page: Page, size: int) -> Page:
    """About `size` bytes of a page, where that is a safe place to cut it."""
    ends = Records(page.data[: 2 * size]).ends
    cut = int(ends[ends <= size].max(initial=0))
    if not cut or page.data.count(b'"', 0, cut) % 2:
        return page
    (start,) = paged([page.data[:cut]], page.separator, page.first_line)
    return replace(start, first_row=page.first_row) if start.n_rows else page
