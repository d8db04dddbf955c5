"""`Summaries.of` and `Summaries.recentred` as kernels: the means first, then the scatters.

They round as NumPy does, so a small problem gives the same bits whether or not they are loaded.
"""

import math

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.engine.compiled import as_place, for_kernel, kernel
from voronoi_gui.core.summaries import Summaries


class CompiledSummaries(Summaries):
    """What kernels return. On a thousand points, NumPy would take a third of each step here."""

    def recentred(self, centres: Floats) -> Floats:
        moved = np.array(centres, dtype=np.float64, order="C")
        _recentre(moved, self.masses, self.centroids, self.scatters, EPSILON)
        return moved


def summarise(points: Floats, labels: Ints, k: int) -> Summaries:
    masses, moments = np.zeros(k), np.zeros((3, k, points.shape[1]))
    given = for_kernel(points), for_kernel(labels, np.intp)
    _summarise(*given, EPSILON, masses, moments, np.empty((k, 3)))
    return CompiledSummaries(masses.astype(np.int64), masses, moments[0], moments[1], moments[2])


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
