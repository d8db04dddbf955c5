"""The outline of each class in the plane on view: its convex hull, or that of its bulk."""

from functools import lru_cache

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.geometry import hulls

BULK = 0.9  # the share of a class that its outline holds
_SMALL_TABLE, _SMALL_CLASS = 200, 30  # up to these sizes every point counts
_SAMPLE, _ENOUGH = 4000, 250  # points in all, and for one class
_GOLDEN = (5**0.5 - 1) / 2
_ANGLES = np.linspace(0, 2 * np.pi, 40, endpoint=False)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def trimmed_classes(counts: Ints, p: int) -> Bools:
    """Which classes are outlined by their bulk, among points of p columns."""
    return (counts > _SMALL_CLASS) & bool(p > 2 and counts.sum() > _SMALL_TABLE)


def outlines(places: Floats, labels: Ints, counts: Ints, p: int) -> list[Floats]:
    """A convex polygon for each class. `places` are points of p columns, as they are seen.

    They may be a sample for which `is_enough`, with the `counts` of the whole classes.
    """
    trimmed, k = trimmed_classes(counts, p), len(counts)
    if not trimmed.any():
        return hulls(places, labels, k)
    sample = _sample(labels, np.bincount(labels, minlength=k))
    sample = sample[np.argsort(labels[sample].astype(np.int16), kind="stable")]
    ends = np.cumsum(np.bincount(labels[sample], minlength=k))
    return [
        _bulk(own[:: 1 + len(own) // _SAMPLE].tobytes())
        if trim
        else hulls(own, np.zeros(len(own), dtype=np.intp), 1)[0]
        for own, trim in zip(np.split(places[sample], ends[:-1]), trimmed, strict=True)
    ]


def is_enough(labels: Ints, counts: Ints) -> bool:
    """Whether a sample with these labels can outline classes of these sizes."""
    found = np.bincount(labels, minlength=len(counts))
    return bool((found >= np.minimum(counts, 2 * _SMALL_CLASS)).all())


def scattered(size: int, n: int) -> Ints:
    """Places among n, for n of at least twice the size. Unlike a stride, multiples of the golden
    ratio keep step with no pattern in the rows."""
    return (np.arange(size) * _GOLDEN % 1 * n).astype(np.intp)


def _sample(labels: Ints, counts: Ints) -> Ints:
    """The same points whatever the classes, so that outlines hold still during a drag.

    A class that would get too few of them is taken whole.
    """
    size = max(_SAMPLE, 2 * _ENOUGH * len(counts))
    if len(labels) <= 2 * size:
        return np.arange(len(labels))
    sample = scattered(size, len(labels))
    rare = np.bincount(labels[sample], minlength=len(counts)) < np.minimum(counts, _ENOUGH)
    if not rare.any():
        return sample
    return np.concatenate([sample[~rare[labels[sample]]], np.flatnonzero(rare.take(labels))])


@lru_cache(maxsize=128)  # a drag leaves most classes as they were
def _bulk(coordinates: bytes) -> Floats:
    """The hull of the points nearest the middle, by Mahalanobis distance.

    The middle and the covariance are those of the points kept so far, as in the concentration
    steps of Rousseeuw and Van Driessen's FAST-MCD, so outliers cannot stretch them.
    """
    places = np.frombuffer(coordinates).reshape(-1, 2)
    offsets = np.ascontiguousarray((places - places[0]).T)
    offsets /= np.maximum(np.abs(offsets).max(axis=1, keepdims=True), 1e-300)
    count, kept = round(BULK * len(places)), np.arange(len(places))
    for _ in range(2):
        offsets -= offsets.take(kept, axis=1).mean(axis=1, keepdims=True)
        inner = offsets.take(kept, axis=1)
        spreads, axes = np.linalg.eigh(inner @ inner.T)
        sphered = (axes / np.sqrt(np.maximum(spreads, spreads[1] * 1e-12 + 1e-200))).T @ offsets
        kept = np.argpartition(sphered[0] ** 2 + sphered[1] ** 2, count - 1)[:count]
    farthest = kept[(_DIRECTIONS @ sphered.take(kept, axis=1)).argmax(axis=1)]
    if spreads[0] <= spreads[1] * 1e-12:  # all on one line, or in one place
        return hulls(places[kept], np.zeros(count, dtype=np.intp), 1)[0]
    return np.asarray(places[list(dict.fromkeys(farthest.tolist()))])
