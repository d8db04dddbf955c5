"""Names for the kinds of array that the package passes around, and a few small helpers."""

from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Box = tuple[float, float, float, float]  # xmin, ymin, xmax, ymax

EPSILON = float(np.finfo(np.float64).eps)

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """A read-only view, so that a shared result cannot be changed by accident."""
    view = array.view()
    view.flags.writeable = False
    return view


def chunks(length: int, size: int) -> Iterator[slice]:
    """range(length) in pieces of that size, but never of less than one."""
    size = max(1, size)
    return (slice(start, start + size) for start in range(0, length, size))


def look_up(rows: Ints, ascending: Ints) -> tuple[Ints, Bools]:
    """Where each row is, or would go, among some ascending ones; and whether it is there."""
    # Rows of a wider type would make the search convert all of the others.
    places = np.searchsorted(ascending, rows.astype(ascending.dtype, copy=False))
    if not len(ascending):
        return places, np.zeros(places.shape, dtype=np.bool_)
    return places, ascending.take(places, mode="clip") == rows


def relative(weights: Floats) -> Floats:
    """The weights times a power of two that brings their mean to between ½ and 1. Sums of squares
    with these fit a float wherever those without weights do."""
    scaled: Floats = np.ldexp(weights, -np.frexp(weights.sum() / max(len(weights), 1))[1])
    return scaled


def distinct_points(points: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Equal points as one, with the sum of their weights."""
    order = np.lexsort(points.T)
    points = points[order]
    firsts = np.flatnonzero(np.append(True, (points[1:] != points[:-1]).any(axis=1)))
    return points[firsts], np.add.reduceat(weights[order], firsts)
