"""`Summaries.of` and `Summaries.recentred` as kernels: the means first, then the scatters.

They round as NumPy does, so a small problem gives the same bits whether or not they are loaded.
"""

import math

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.engine.compiled import as_place, for_kernel, inlined, kernel
from voronoi_gui.core.engine.fused import product_error
from voronoi_gui.core.summaries import Summaries


class CompiledSummaries(Summaries):
    """What kernels return. On a thousand points, NumPy would take a third of each step here."""

    @classmethod
    def of_moments(
        cls, counts: Ints, masses: Floats, moments: Floats, weight_unit: float | None
    ) -> Summaries:
        """From masses in the weight unit, and the centroids, residuals and scatters."""
        unit = weight_unit or 1.0
        masses = masses if unit == 1 else masses * unit
        return cls(counts, masses, moments[0], moments[1], moments[2], 1.0, unit)

    def recentred(self, centres: Floats) -> Floats:
        moved = np.array(centres, dtype=np.float64, order="C")
        _recentre(moved, self._masses_in_unit, self.centroids, self.scatters, EPSILON)
        return moved


def summarise(
    points: Floats, labels: Ints, k: int, weights: Floats | None, weight_unit: float | None
) -> Summaries:
    """The weights are in the weight unit."""
    masses, moments = np.zeros(k), np.zeros((3, k, points.shape[1]))
    given = for_kernel(points), for_kernel(labels, np.intp)
    if weights is None or not len(weights) or (weights[0] == 1 and (weights == 1).all()):
        _summarise(*given, EPSILON, masses, moments, np.empty((k, 3)))
        counts = masses.astype(np.int64)
    else:
        counts, spare = np.zeros(k, np.int64), np.empty((k, 4))
        _summarise_weighted(*given, for_kernel(weights), EPSILON, counts, masses, moments, spare)
    return CompiledSummaries.of_moments(counts, masses, moments, weight_unit)


@kernel
def _recentre(
    centres: Floats, masses: Floats, centroids: Floats, scatters: Floats, epsilon: float
) -> None:
    for j in range(len(centres)):
        for axis in range(centres.shape[1] if masses[j] else 0):
            centre, deviation = centres[j, axis], np.sqrt(scatters[j, axis] / masses[j])
            if abs(centroids[j, axis] - centre) > epsilon * (abs(centre) + 2 * deviation):
                centres[j, axis] = centroids[j, axis]


@kernel
def _summarise(
    points: Floats, labels: Ints, epsilon: float, masses: Floats, moments: Floats, sums: Floats
) -> None:
    for i in range(len(labels)):
        if not 0 <= labels[i] < len(masses):
            raise ValueError("A label is not one of the classes.")
        masses[labels[i]] += 1
    pivots, coarse_sums, fine_sums = sums[:, 0], sums[:, 1], sums[:, 2]
    for axis in range(points.shape[1]):
        centroids, residuals = moments[0, :, axis], moments[1, :, axis]
        scatters = moments[2, :, axis]
        for j in range(len(masses)):
            pivots[j] = coarse_sums[j] = fine_sums[j] = 0.0
        for i in range(len(labels)):
            pivots[as_place(labels[i])] += abs(points[i, axis])
        for j in range(len(masses)):
            pivots[j] = math.ldexp(4.0, math.frexp(pivots[j])[1])
        for i in range(len(labels)):
            j, x = as_place(labels[i]), points[i, axis]
            coarse = (x + pivots[j]) - pivots[j]
            coarse_sums[j] += coarse
            fine_sums[j] += x - coarse
        for j in range(len(masses)):
            anchor = (coarse_sums[j] / max(masses[j], 1) + pivots[j]) - pivots[j]
            shift = ((coarse_sums[j] - masses[j] * anchor) + fine_sums[j]) / max(masses[j], 1)
            centroids[j], residuals[j] = anchor + shift, (anchor - (anchor + shift)) + shift
        for i in range(len(labels)):
            j = as_place(labels[i])
            offset = (points[i, axis] - centroids[j]) - residuals[j]
            scatters[j] += offset * offset
        for j in range(len(masses)):
            if abs(centroids[j]) <= epsilon * np.sqrt(scatters[j] / max(masses[j], 1)):
                centroids[j], residuals[j] = 0.0, residuals[j] + centroids[j]


@inlined
def _start_sums(sums: Floats) -> None:
    """Turn each class's sum of absolute values into its pivot, and clear the two sums after it."""
    for j in range(len(sums)):
        sums[j, 0], sums[j, 1], sums[j, 2] = math.ldexp(4.0, math.frexp(sums[j, 0])[1]), 0.0, 0.0


@inlined
def _add_term(sums: Floats, j: int, term: float, error: float) -> None:
    coarse = (term + sums[j, 0]) - sums[j, 0]
    sums[j, 1] += coarse
    sums[j, 2] += (term - coarse) + error


@kernel
def _summarise_weighted(
    points: Floats,
    labels: Ints,
    weights: Floats,
    epsilon: float,
    counts: Ints,
    masses: Floats,
    moments: Floats,
    sums: Floats,
) -> None:
    """A row of `sums` has a class's pivot, its coarse and its fine sum, and its lost weight."""
    k = len(masses)
    for j in range(k):
        sums[j, 0] = 0.0
    for i in range(len(labels)):
        if not 0 <= labels[i] < k:
            raise ValueError("A label is not one of the classes.")
        counts[as_place(labels[i])] += 1
        sums[as_place(labels[i]), 0] += weights[i]
    _start_sums(sums)
    for i in range(len(labels)):
        _add_term(sums, as_place(labels[i]), weights[i], -0.0)
    for j in range(k):
        masses[j] = sums[j, 1] + sums[j, 2]
        sums[j, 3] = (sums[j, 1] - masses[j]) + sums[j, 2]
    for axis in range(points.shape[1]):
        centroids, residuals = moments[0, :, axis], moments[1, :, axis]
        scatters = moments[2, :, axis]
        for j in range(k):
            sums[j, 0] = 0.0
        for i in range(len(labels)):
            sums[as_place(labels[i]), 0] += abs(weights[i] * points[i, axis])
        _start_sums(sums)
        for i in range(len(labels)):
            weight, x = weights[i], points[i, axis]
            _add_term(sums, as_place(labels[i]), weight * x, product_error(weight, x))
        for j in range(k):
            mass, high, low = masses[j] or 1.0, sums[j, 1], sums[j, 2]
            anchor = (high + low) / mass
            error = product_error(mass, anchor) + sums[j, 3] * anchor
            shift = (((high - mass * anchor) + low) - error) / mass
            centroids[j], residuals[j] = anchor + shift, (anchor - (anchor + shift)) + shift
        for i in range(len(labels)):
            j = as_place(labels[i])
            offset = (points[i, axis] - centroids[j]) - residuals[j]
            scatters[j] += weights[i] * (offset * offset)
        for j in range(k):
            deviation, slip = np.sqrt(scatters[j] / (masses[j] or 1.0)), abs(residuals[j])
            if deviation <= 1.5 * slip and 16 * slip <= epsilon * abs(centroids[j]):
                residuals[j] = scatters[j] = 0.0
            if abs(centroids[j]) <= epsilon * deviation:
                centroids[j], residuals[j] = 0.0, residuals[j] + centroids[j]
