"""The program that `parquet` runs: Parquet on standard input, text on standard output.

The first line describes the table in JSON, and comma-separated rows follow. It imports nothing of
ours, so that it starts quickly and from anywhere.
"""

import json
import sys

import polars as pl

_CELLS_AT_ONCE = 4_000_000
_NEEDS_QUOTES = r'[",\r\n\t;|]|^[#`]'
_PANDAS_INDEX = "__index_level_"


def main(rows: int | None, most_bytes: int, too_large: int, empty_row: str, filler: str) -> int:
    """`too_large` is the exit status for text that would be over `most_bytes`."""
    scan, out = pl.scan_parquet(sys.stdin.buffer.read()), sys.stdout.buffer
    schema, height = scan.collect_schema(), scan.select(pl.len()).collect().item()
    height = height if rows is None else min(height, rows)
    nominal = [
        place
        for place, (name, kind) in enumerate(schema.items())
        if not kind.is_numeric() or name.startswith(_PANDAS_INDEX)
    ]
    out.write(json.dumps([list(schema), nominal, height]).encode() + b"\n")
    out.flush()
    step, size = _CELLS_AT_ONCE // max(len(schema), 1), 0
    for start in range(0, height, step):
        stored = scan.slice(start, min(step, height - start)).collect()
        stored.columns = [str(place) for place in range(stored.width)]  # ^a$ would be a pattern
        frame = pl.DataFrame({column.name: _writable(column) for column in stored})
        # A text that is stored once may fill every row, so measure before writing it out.
        texts = (column for column in frame if column.dtype == pl.String)
        size += sum(int(column.str.len_bytes().cast(pl.Int64).sum()) for column in texts)
        if size > most_bytes:
            return too_large
        cells = _as_cells(frame, empty_row, filler)
        out.write(cells.write_csv(include_header=False, quote_style="never").encode())
    return 0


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


def _as_cells(frame: pl.DataFrame, empty_row: str, filler: str) -> pl.DataFrame:
    text = pl.col(pl.String)
    quoted = ('"' + text.str.replace_all('"', '""', literal=True) + '"').name.keep()
    blanks = [
        pl.col(name).str.strip_chars(filler).fill_null("") == ""
        if kind == pl.String
        else pl.col(name).is_null()
        for name, kind in frame.schema.items()
    ]
    is_empty = frame.select(pl.all_horizontal(blanks)).to_series()
    frame = frame.with_columns(
        pl.when(text.str.contains(_NEEDS_QUOTES)).then(quoted).otherwise(text).name.keep()
    )
    if is_empty.any():
        first = pl.when(~is_empty).then(pl.col("0").cast(pl.String)).otherwise(pl.lit(empty_row))
        frame = frame.with_columns(first)
    return frame


if __name__ == "__main__":
    sys.exit(main(**json.loads(sys.argv[1])))
