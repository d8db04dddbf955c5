"""The same values as `parsing` finds, through polars. Importing this module imports polars."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files import parsing
from voronoi_gui.files.notation import Notation, grouped_pattern
from voronoi_gui.files.options import BLANKS
from voronoi_gui.files.pages import Page
from voronoi_gui.files.records import LF, SPACE, TAB


def numbers(page: Page, notations: Mapping[int, Notation]) -> Floats:
    values = np.full((page.n_rows, len(notations)), np.nan)
    columns = list(notations)
    marks = {notation.decimal for notation in notations.values()}
    # With a decimal comma polars still reads 1.234 as a fraction, where we read thousands.
    is_direct = marks == {"."} or (marks == {","} and b"." not in page.data)
    frame = _read(page, columns, pl.Float64(), marks == {","}) if is_direct else None
    unread = list(range(len(columns)))
    if frame is not None:
        for place, series in enumerate(frame):
            values[:, place] = series.to_numpy()
        unread = [place for place, series in enumerate(frame) if series.has_nulls()]
    if unread:
        frame = _read(page, [columns[place] for place in unread], pl.String())
        if frame is None:
            return parsing.numbers(page, notations)
        for place, series in zip(unread, frame, strict=True):
            _fill_gaps(values[:, place], series, notations[columns[place]])
    return values


def texts(page: Page, column: int) -> tuple[Ints, list[str]]:
    frame = _read(page, [column], pl.String())
    return parsing.texts(page, column) if frame is None else _coded(frame.to_series())


def csv_rows(columns: Sequence[Floats | Sequence[str]]) -> bytes:
    """Comma-separated rows, from numbers and from texts that are quoted already."""
    frame = pl.DataFrame({str(place): column for place, column in enumerate(columns)})
    return frame.write_csv(include_header=False, quote_style="never").encode()


def _coded(series: pl.Series) -> tuple[Ints, list[str]]:
    series = series.fill_null("")
    distinct = series.unique(maintain_order=True)
    codes = series.cast(pl.Enum(distinct)).to_physical().to_numpy()
    return codes.astype(np.int32), distinct.to_list()


def _fill_gaps(values: Floats, series: pl.Series, notation: Notation) -> None:
    """Read what is still NaN: the common forms here, and each other distinct text in Python."""
    gaps = np.flatnonzero(np.isnan(values))
    text = pl.first().str.strip_chars(" ")
    grouped = text.str.contains(f"^{grouped_pattern(notation.decimal)}$")
    ungrouped = text.str.replace_all(f"[^-0-9{notation.decimal}]", "")
    plain = pl.when(grouped).then(ungrouped).otherwise(text).str.replace(",", ".", literal=True)
    frame = series.gather(gaps).to_frame()
    values[gaps] = frame.select(plain.cast(pl.Float64, strict=False)).to_series().to_numpy()
    gaps = gaps[np.isnan(values[gaps])]
    codes, distinct = _coded(series.gather(gaps))
    values[gaps] = np.array([notation.read(cell) for cell in distinct])[codes]


def _read(
    page: Page, columns: Sequence[int], kind: pl.DataType, decimal_comma: bool = False
) -> pl.DataFrame | None:
    """Some columns of the page's rows; None if the text is not such as polars is sure to read."""
    data = _as_standard(page)
    if data is None:
        return None
    try:
        frame = pl.read_csv(
            data,
            has_header=False,
            separator=page.separator,
            schema={str(column): kind for column in range(max(columns) + 1)},
            columns=sorted(columns),
            decimal_comma=decimal_comma,
            encoding="utf8" if kind.is_float() else "utf8-lossy",
            ignore_errors=True,
            truncate_ragged_lines=True,
            missing_columns="insert",
            extra_columns="ignore",
        )
    except pl.exceptions.PolarsError:
        return None
    if frame.height != page.n_records:
        return None
    frame = pl.DataFrame([frame.get_column(str(column)) for column in columns])
    return frame if page.n_rows == page.n_records else frame[page.grid().rows]


def _as_standard(page: Page) -> bytes | None:
    """The page with single separators and no lone carriage returns."""
    if page.is_regular and page.separator != BLANKS:
        return page.data
    grid = page.grid()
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
