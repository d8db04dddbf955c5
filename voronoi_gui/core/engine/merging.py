"""`Summaries.merged` and `Partition.next_centres` as kernels, operation for operation.

So a small problem gives the same bits whether or not kernels happen to be loaded.
"""

import math

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.compiled import inlined, kernel
from voronoi_gui.core.engine.arguments import as_place, for_kernel
from voronoi_gui.core.summaries import Summaries

_NOTHING = for_kernel(np.empty((0, 0)))
_SINGLE_POINTS = for_kernel(np.empty(0), np.int64), _NOTHING, _NOTHING


def merge_points(points: Floats, labels: Ints, k: int) -> Summaries:
    return _merged(points, _SINGLE_POINTS, labels, k)


def merge_groups(groups: Summaries, labels: Ints, k: int) -> Summaries:
    rest = (
        for_kernel(groups.counts, np.int64),
        for_kernel(groups.residuals),
        for_kernel(groups.scatters),
    )
    return _merged(groups.centroids, rest, labels, k)


def step_centres(centres: Floats, classes: Summaries) -> Floats:
    moved = np.array(centres, dtype=np.float64, order="C")
    _step(moved, classes.counts, classes.centroids, classes.scatters, EPSILON)
    return moved


def _merged(
    centroids: Floats, rest: tuple[Ints, Floats, Floats], labels: Ints, k: int
) -> Summaries:
    counts, moments = np.zeros(k, dtype=np.int64), np.zeros((3, k, centroids.shape[1]))
    labels = for_kernel(labels, np.intp)
    _merge(for_kernel(centroids), *rest, labels, EPSILON, counts, moments, np.empty((k, 3)))
    return Summaries(counts, moments[0], moments[1], moments[2])


@kernel
def _step(
    centres: Floats, counts: Ints, centroids: Floats, scatters: Floats, epsilon: float
) -> None:
    for j in range(len(centres)):
        for axis in range(centres.shape[1] if counts[j] else 0):
            rounding = epsilon * (
                abs(centres[j, axis]) + 2 * np.sqrt(scatters[j, axis] / counts[j])
            )
            if abs(centroids[j, axis] - centres[j, axis]) > rounding:
                centres[j, axis] = centroids[j, axis]


@kernel
def _merge(
    values: Floats,
    weights: Ints,
    lost: Floats,
    own_scatters: Floats,
    labels: Ints,
    epsilon: float,
    counts: Ints,
    moments: Floats,
    sums: Floats,
) -> None:
    """With no weights, the values are single points."""
    groups = len(weights) > 0
    for i in range(len(labels)):
        if not 0 <= labels[i] < len(counts):
            raise ValueError("A label is not one of the classes.")
        counts[labels[i]] += weights[i] if groups else 1
    pivots, coarse_sums, fine_sums = sums[:, 0], sums[:, 1], sums[:, 2]
    for axis in range(values.shape[1]):
        centroids, residuals = moments[0, :, axis], moments[1, :, axis]
        scatters = moments[2, :, axis]
        for j in range(len(counts)):
            pivots[j] = coarse_sums[j] = fine_sums[j] = 0.0
        for i in range(len(labels)):
            pivots[as_place(labels[i])] += (weights[i] if groups else 1) * abs(values[i, axis])
        for j in range(len(counts)):
            pivots[j] = math.ldexp(4.0, math.frexp(pivots[j])[1])
        for i in range(len(labels)):
            j, x = as_place(labels[i]), values[i, axis]
            coarse = (x + pivots[j]) - pivots[j]
            coarse_sums[j] += weights[i] * coarse if groups else coarse
            fine_sums[j] += weights[i] * ((x - coarse) + lost[i, axis]) if groups else x - coarse
        for j in range(len(counts)):
            centroids[j], residuals[j] = _mean(coarse_sums[j], fine_sums[j], counts[j], pivots[j])
        for i in range(len(labels)):
            j = as_place(labels[i])
            offset = (values[i, axis] - centroids[j]) + (
                (lost[i, axis] if groups else 0.0) - residuals[j]
            )
            square = offset * offset
            scatters[j] += own_scatters[i, axis] + weights[i] * square if groups else square
        for j in range(len(counts)):
            if abs(centroids[j]) <= epsilon * np.sqrt(scatters[j] / max(counts[j], 1)):
                centroids[j], residuals[j] = 0.0, residuals[j] + centroids[j]


@inlined
def _mean(coarse_sum: float, fine_sum: float, count: int, pivot: float) -> tuple[float, float]:
    anchor = (coarse_sum / max(count, 1) + pivot) - pivot
    shift = ((coarse_sum - count * anchor) + fine_sum) / max(count, 1)
    return anchor + shift, (anchor - (anchor + shift)) + shift
