"""A pandas or polars frame as a table. Importing this module imports polars."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from voronoi_gui.core.progress import Progress
from voronoi_gui.files.formats import parquet
from voronoi_gui.files.reading import table_of_conversion
from voronoi_gui.files.table.table import Table


def table_of_frame(frame: Any, extra: dict[str, Any]) -> Table:
    """Read as its Parquet file would be, with a row for each of its own and some more columns."""
    columns = frame.get_columns() if isinstance(frame, pl.DataFrame) else _pandas_columns(frame)
    columns += [pl.Series(name, values) for name, values in extra.items()]
    numbered = pl.DataFrame({str(place): column for place, column in enumerate(columns)})
    numbered.write_parquet(file := io.BytesIO(), compression="uncompressed")
    conversion = parquet.converted(file.getvalue(), None, Progress())
    named = replace(conversion, names=[column.name for column in columns])
    return table_of_conversion(named, Progress(), ask=True)


def _pandas_columns(frame: Any) -> list[pl.Series]:
    """polars' own conversion would need pyarrow. An index of texts comes last, to name the rows."""
    columns = [(name, frame.iloc[:, place]) for place, name in enumerate(frame.columns)]
    if frame.index.dtype.kind not in "iuf":
        columns.append((frame.index.name or "name", frame.index.to_flat_index().to_series()))
    return [pl.Series(str(name), _values(column)) for name, column in columns]


def _values(column: Any) -> Any:
    if column.dtype.kind in "iuf":
        is_plain = isinstance(column.dtype, np.dtype)
        return column.to_numpy() if is_plain else column.to_numpy(float, na_value=np.nan)
    missing = column.isna().tolist()
    return [None if gap else str(value) for value, gap in zip(column, missing, strict=True)]
