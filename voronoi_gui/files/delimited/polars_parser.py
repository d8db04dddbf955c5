"""The same values as `python_parser` finds, through polars, which this module imports."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files.delimited import python_parser
from voronoi_gui.files.delimited.degrees import TWO_NUMBERS, WKT_POINT, read_pair
from voronoi_gui.files.delimited.notation import Notation, grouped_pattern
from voronoi_gui.files.delimited.pages import Page
from voronoi_gui.files.delimited.records import LF, SPACE, TAB
from voronoi_gui.files.options import BLANKS


def read_numbers(
    pages: Sequence[Page], columns: Sequence[int], notations: Sequence[Notation], into: Floats
) -> None:
    """All the pages in one call if they are plain numbers, and otherwise one by one."""
    marks = {notations[column].decimal for column in columns}
    # With a decimal comma polars still reads 1.234 as a fraction, where we read thousands.
    is_direct = marks == {"."} or (marks == {","} and not any(b"." in page.data for page in pages))
    if is_direct and (numbers := _read(pages, columns, pl.Float64(), marks == {","})):
        for place, series in enumerate(numbers):
            _copy(series, into[:, place])
    elif len(pages) > 1:
        start = 0
        for page in pages:
            read_numbers([page], columns, notations, into[start : start + page.n_rows])
            start += page.n_rows
    elif cells := _read(pages, columns, pl.String()):
        for place, (column, series) in enumerate(zip(columns, cells, strict=True)):
            into[:, place] = _as_numbers(series, notations[column])
    else:
        python_parser.read_numbers(pages, columns, notations, into)


def texts(page: Page, column: int) -> tuple[Ints, list[str]]:
    cells = _read([page], [column], pl.String())
    return python_parser.texts(page, column) if cells is None else _coded(cells[0])


def read_pairs(page: Page, column: int, longitude_first: bool) -> Floats:
    """WKT and two plain numbers here, and what is left in Python."""
    cells = _read([page], [column], pl.String())
    if cells is None:
        return python_parser.read_pairs(page, column, longitude_first)
    points = np.full((page.n_rows, 2), np.nan)
    rest = np.arange(page.n_rows)
    for pattern, step in ((WKT_POINT, 1), (TWO_NUMBERS, 1 if longitude_first else -1)):
        groups = cells[0].gather(rest).str.extract_groups(f"^{pattern}$").struct.unnest()
        points[rest] = groups.cast(pl.Float64).to_numpy()[:, ::step]
        rest = rest[np.isnan(points[rest, 0])]
    if len(rest):
        codes, distinct = _coded(cells[0].gather(rest))
        points[rest] = np.array([read_pair(cell, longitude_first) for cell in distinct])[codes]
    return points


def csv_rows(columns: Sequence[Floats | Sequence[str]]) -> bytes:
    """Comma-separated rows, from numbers and from texts that are quoted already."""
    frame = pl.DataFrame({str(place): column for place, column in enumerate(columns)})
    return frame.write_csv(include_header=False, quote_style="never").encode()


def _copy(series: pl.Series, into: Floats) -> None:
    """Chunk by chunk, since joining the chunks first would copy them twice."""
    start = 0
    for chunk in series.get_chunks():
        into[start : start + len(chunk)] = chunk.to_numpy()
        start += len(chunk)


def _coded(series: pl.Series) -> tuple[Ints, list[str]]:
    series = series.fill_null("")
    distinct = series.unique(maintain_order=True)
    codes = series.cast(pl.Enum(distinct)).to_physical().to_numpy()
    return codes.astype(np.int32), distinct.to_list()


def _as_numbers(cells: pl.Series, notation: Notation) -> Floats:
    """Plain numbers first, then those with thousands marks, and what is left in Python."""
    decimal, other = (".", ",") if notation.decimal == "." else (",", ".")
    text = pl.first().str.strip_chars(" ")
    plain = pl.when(~text.str.contains(other, literal=True)).then(text)
    is_grouped = text.str.contains(f"^{grouped_pattern(decimal)}$")
    grouped = pl.when(is_grouped).then(text.str.replace_all(f"[^-0-9{decimal}]", ""))
    values = np.empty(len(cells))
    gaps = np.arange(len(cells))
    for form in (plain, grouped):
        number = form.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        values[gaps] = cells.gather(gaps).to_frame().select(number).to_series().to_numpy()
        gaps = gaps[np.isnan(values[gaps])]
    codes, distinct = _coded(cells.gather(gaps))
    values[gaps] = np.array([notation.read(cell) for cell in distinct])[codes]
    return values


def _read(
    pages: Sequence[Page], columns: Sequence[int], kind: pl.DataType, decimal_comma: bool = False
) -> list[pl.Series] | None:
    """Some columns of the pages' rows; None if polars cannot, or might not, read them rightly."""
    first = pages[0]
    if len(pages) > 1 and not all(_are_alike(page, first) for page in pages):
        return None
    sources = [data for data in map(_as_standard, pages) if data is not None]
    if len(sources) < len(pages):
        return None
    # polars looks for a compression format or a byte-order mark at the start of each source.
    skipped_lines = int(any(data[:1] not in b"-0123456789" for data in sources))
    if skipped_lines:
        sources = [b"\n" + data for data in sources]
    try:
        scan = pl.scan_csv(
            sources,
            has_header=False,
            skip_lines=skipped_lines,
            separator=first.separator,
            quote_char='"' if first.has_quotes else None,
            schema={str(column): kind for column in range(max(columns) + 1)},
            decimal_comma=decimal_comma,
            encoding="utf8" if kind.is_float() else "utf8-lossy",
            null_values="NA" if kind.is_float() and any(b"N" in data for data in sources) else None,
            truncate_ragged_lines=True,
            missing_columns="insert",
            extra_columns="ignore",
        )
        frame = scan.select(str(column) for column in sorted(set(columns))).collect()
    except pl.exceptions.PolarsError:
        return None
    if frame.height != sum(page.n_records for page in pages):
        return None
    rows = frame if first.n_rows == first.n_records else frame[first.split().rows]
    return [rows.get_column(str(column)) for column in columns]


def _are_alike(page: Page, other: Page) -> bool:
    """Whether a page holds only rows, and quotes as the other does."""
    return page.n_rows == page.n_records and page.has_quotes == other.has_quotes


def _as_standard(page: Page) -> bytes | None:
    """The page with single separators and no lone carriage returns."""
    if page.is_regular and page.separator != BLANKS:
        return page.data
    grid = page.split()
    if not grid.is_regular:
        return None
    data = grid.bytes.copy()
    data[grid.lone_returns] = LF
    if page.separator != BLANKS:
        return data.tobytes()
    blanks = np.flatnonzero((data == SPACE) | (data == TAB))
    keep = np.ones(len(data), dtype=np.bool_)
    keep[blanks] = np.searchsorted(grid.quotes, blanks) % 2 == 1
    keep[grid.marks], data[grid.marks] = True, SPACE
    return data[keep].tobytes()
