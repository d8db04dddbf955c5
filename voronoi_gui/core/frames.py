"""Numbers and labels out of what scripts pass: lists, arrays, and pandas or polars frames.

Frames are known by their attributes, so neither library is imported.
"""

import sys
from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_DATES = (np.datetime64, np.timedelta64)


def is_frame(values: Any) -> bool:
    return hasattr(values, "columns") and hasattr(values, "shape")


def column_names(values: Any) -> list[Hashable] | None:
    """None unless it is a frame whose columns have names, rather than the numbers 0, 1, …"""
    names = list(values.columns) if is_frame(values) else []
    return None if names == list(range(len(names))) else names


def column_at(frame: Any, place: int) -> Any:
    return frame.iloc[:, place] if hasattr(frame, "iloc") else frame[:, place]


def name_of(column: Any) -> str | None:
    """That of a series, if it has one."""
    name = getattr(column, "name", None)
    return None if name is None or name == "" else str(name)


def has_masked(values: Any) -> bool:
    """NumPy would read the numbers under a mask, in an array or in a list of them."""
    if "numpy.ma" not in sys.modules:  # importing it is slow, and then nothing can have a mask
        return False
    if isinstance(values, list | tuple):
        masked = any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, values)))
        return masked and any(map(np.ma.is_masked, values))
    return isinstance(values, np.ma.MaskedArray) and bool(np.ma.is_masked(values))


def has_missing(array: NDArray[Any]) -> bool:
    """Whether it holds None, NaN, NaT or pandas' NA."""
    if array.dtype.kind == "O":
        return any(map(_is_missing, array.flat))
    return array.dtype.kind in "fcmM" and bool(np.isnan(array).any())


def has_dates(array: NDArray[Any]) -> bool:
    """Dates, times and durations, which NumPy would read as counts of some unit."""
    if array.dtype.kind != "O":
        return array.dtype.kind in "mM"
    return any(
        issubclass(kind, _DATES) or hasattr(kind, "isoformat") or hasattr(kind, "total_seconds")
        for kind in set(map(type, array.flat))
    )


def _is_missing(value: Any) -> bool:
    same = value == value  # false for NaN and NaT, and NA for NA
    return value is None or (not same if isinstance(same, bool | np.bool_) else same is value)
