"""Apache Parquet, through polars, which this module imports."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited.streaming import blocks_of
from voronoi_gui.files.formats.content import check_unpacked_size
from voronoi_gui.files.formats.conversion import EMPTY_ROW, FILLER, Conversion
from voronoi_gui.files.options import check_size
from voronoi_gui.translation import tr

_CELLS_AT_ONCE = 4_000_000
_NEEDS_QUOTES = r'[",\r\n\t;|]|^[#`]'
_PANDAS_INDEX = "__index_level_"


def converted(data: bytes, rows: int | None, progress: Progress) -> Conversion:
    """All the rows, or the first ones."""
    with _as_damage():
        scan = pl.scan_parquet(data)
        schema = scan.collect_schema()
        height = scan.select(pl.len()).collect().item()
    height = height if rows is None else min(height, rows)
    check_size(height, len(schema))
    check_unpacked_size(height * len(schema))  # a cell takes a byte at least
    nominal = frozenset(
        place
        for place, (name, kind) in enumerate(schema.items())
        if not kind.is_numeric() or name.startswith(_PANDAS_INDEX)
    )
    return Conversion(list(schema), _text(scan, height, len(schema), progress), nominal)


def _text(scan: pl.LazyFrame, height: int, width: int, progress: Progress) -> Iterator[bytes]:
    step, size = _CELLS_AT_ONCE // max(width, 1), 0
    for start in range(0, height, step):
        progress.report(start / height)
        with _as_damage():
            stored = scan.slice(start, min(step, height - start)).collect()
            stored.columns = [str(place) for place in range(width)]  # ^a$ would be a pattern
            columns = {each.name: _writable(each) for each in stored}
            # A text that is stored once may fill every row, so measure before writing it out.
            texts = [each for each in columns.values() if each.dtype == pl.String]
            expected = size + sum(each.str.len_bytes().cast(pl.Int64).sum() for each in texts)
            check_unpacked_size(int(expected * height / (start + len(stored))))
            text = _csv(pl.DataFrame(columns))
        size += len(text)
        yield from blocks_of(text)


def _writable(column: pl.Series) -> pl.Series:
    """Numbers stay, since polars writes the shortest text that gives them back."""
    kind = column.dtype
    if kind.is_numeric():
        return column
    if isinstance(kind, pl.Datetime):
        return column.dt.to_string("%Y-%m-%dT%H:%M:%S%.f" + ("%:z" if kind.time_zone else ""))
    if kind.is_temporal():
        return column.dt.to_string("%H:%M:%S%.f" if kind == pl.Time else "iso")
    if kind == pl.Binary:
        return column.bin.encode("hex")
    return _as_json(column) if kind.is_nested() else column.cast(pl.String)


def _as_json(column: pl.Series) -> pl.Series:
    if "Binary" in repr(column.dtype):  # which polars cannot encode
        texts = (
            None if each is None else json.dumps(each, default=str) for each in column.to_list()
        )
        return pl.Series(texts, dtype=pl.String)
    wrapped = pl.struct("v").struct.json_encode()
    text = pl.when(pl.col("v").is_not_null()).then(wrapped.str.slice(5).str.strip_suffix("}"))
    return column.to_frame("v").select(text).to_series()


def _csv(frame: pl.DataFrame) -> bytes:
    text = pl.col(pl.String)
    quoted = ('"' + text.str.replace_all('"', '""', literal=True) + '"').name.keep()
    blanks = [
        pl.col(name).str.strip_chars(FILLER).fill_null("") == ""
        if kind == pl.String
        else pl.col(name).is_null()
        for name, kind in frame.schema.items()
    ]
    is_empty = frame.select(pl.all_horizontal(blanks)).to_series()
    frame = frame.with_columns(
        pl.when(text.str.contains(_NEEDS_QUOTES)).then(quoted).otherwise(text).name.keep()
    )
    if is_empty.any():
        first = pl.when(~is_empty).then(pl.col("0").cast(pl.String)).otherwise(pl.lit(EMPTY_ROW))
        frame = frame.with_columns(first)
    frame.write_csv(written := io.BytesIO(), include_header=False, quote_style="never")
    return written.getvalue()


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError(
            tr("This Parquet file cannot be read: it is damaged, cut short or encrypted.")
        ) from None
