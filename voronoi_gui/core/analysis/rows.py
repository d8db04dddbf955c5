"""Rows as the analyses need them: counted by weight, grouped by class, and sampled."""

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.checks import MAX_CLASSES, InputError, as_labels
from voronoi_gui.core.progress import Progress
from voronoi_gui.translation import tr

_MOST_LIGHTEST = 10
_SAMPLE_PER_CLASS = 20


def frequencies(weights: Floats | None, n: int) -> Floats:
    """How many rows each row counts as, whatever the weights' unit.

    Weights in whole proportions become the least whole numbers. Otherwise the lightest is 1.
    """
    if weights is None:
        return np.ones(n)
    unit = max(weights.min(where=weights > 0, initial=np.inf), weights.max() * EPSILON)
    counts: Floats = np.maximum(weights / unit, weights > 0)
    for lightest in range(1, _MOST_LIGHTEST + 1):
        if are_whole(counts[:100] * lightest) and are_whole(counts * lightest):
            return np.round(counts * lightest)
    return counts


def are_whole(counts: Floats) -> bool:
    """Whether they can stand for repeated rows. Other weights are no further observations."""
    return bool((np.abs(counts - np.round(counts)) <= 8 * EPSILON * counts).all())


def as_classes(labels: ArrayLike, n: int, k: int | None) -> tuple[Ints, int]:
    """Checked labels from 0 to k − 1, and k, which by default is just enough for them."""
    array, limit = as_labels(labels, n), k or MAX_CLASSES
    if array.dtype.kind not in "iu" or not n or array.min() < 0 or array.max() >= limit:
        raise InputError(tr("The labels must be whole numbers from 0 to {last}.", last=limit - 1))
    return array.astype(np.intp, copy=False), k or int(array.max()) + 1


def members_of(labels: Ints, k: int, weights: Floats | None = None) -> list[Ints]:
    """The ascending rows of each class, less those of weight 0."""
    keys = labels.astype(np.int16)  # which NumPy sorts in linear time
    if weights is not None:
        keys[weights == 0] = k
    ends = np.cumsum(np.bincount(keys, minlength=k)[:k])
    return np.split(np.argsort(keys, kind="stable"), ends)[:k]


def sample_of(weights: Floats, size: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """At most `size` rows, drawn by weight, and the weight that each stands for.

    Where no more than that have any weight, they are all taken as they are.
    """
    if np.count_nonzero(weights) <= size:
        rows = np.flatnonzero(weights)
        return rows, weights[rows]
    total = weights.sum()
    if weights.min() == weights.max():
        return np.sort(rng.choice(len(weights), size, replace=False)), np.full(size, total / size)
    rows, times = np.unique(rng.choice(len(weights), size, p=weights / total), return_counts=True)
    return rows, times * (total / size)


def stratified_sample(
    labels: Ints, k: int, weights: Floats, size: int, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """Like `sample_of`, with about `size` rows, but with some of every class, however small."""
    if np.count_nonzero(weights) <= size:
        return sample_of(weights, size, rng)
    rows, stand_for, total = [], [], weights.sum()
    for own in members_of(labels, k, weights):
        share = max(_SAMPLE_PER_CLASS, round(size * weights[own].sum() / total))
        drawn, times = sample_of(weights[own], share, rng)
        rows.append(own[drawn])
        stand_for.append(times)
    return np.concatenate(rows), np.concatenate(stand_for)


def standing_at(fraction: float, progress: Progress) -> Progress:
    """A handle for a part of the work, whose own idea of how much is done does not count."""
    return Progress(lambda _: progress.report(fraction))
