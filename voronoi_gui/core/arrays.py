"""Names for the kinds of array that the package passes around, and a few small helpers."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Box = tuple[float, float, float, float]  # xmin, ymin, xmax, ymax

EPSILON = float(np.finfo(np.float64).eps)
_TELLING = 12  # columns are enough to tell neighbours from strangers


def reuse_freed_memory() -> None:
    """For a process of our own. glibc hands freed blocks back to the system until it has seen a
    larger one freed, and fetching them again takes half of NumPy's time on 100,000 points."""
    np.empty(30 << 20, np.uint8)


def frozen[Array: NDArray[Any]](array: Array) -> Array:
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


def neighbourly_order(places: Floats, least: int) -> Ints:
    """An order in which each run of `least` places lies close together, and longer runs mostly do.
    It halves them again and again across their widest spread."""
    count, starts = len(places), np.zeros(1, np.intp)
    order, places = np.arange(count), places[:, np.argsort(np.ptp(places, axis=0))[-_TELLING:]]
    while (sizes := np.diff(starts, append=count)).max() > least:
        parts, offsets = np.repeat(np.arange(len(starts)), sizes), places[order]
        offsets -= (np.add.reduceat(offsets, starts) / sizes[:, None])[parts]
        offsets /= np.abs(offsets).max() or 1.0
        # Not by BLAS, whose threads would go on spinning beside the kernels'.
        farthest = np.lexsort((-np.einsum("ij,ij->i", offsets, offsets), parts))[starts]
        along = np.einsum("ij,ij->i", offsets, offsets[farthest][parts])
        widest = np.add.reduceat(offsets * along[:, None], starts)[parts]
        order = order[np.lexsort((np.einsum("ij,ij->i", offsets, widest), parts))]
        middles = starts + (sizes + least) // (2 * least) * least
        starts = np.sort(np.append(starts, middles[sizes > least]))
    return order
