"""The classes at the end of a run, in one more pass over the points.

Every means of stepping ends at the same centroids, but its scatters carry the rounding of its own
path. Summed again about those centroids, they have the same bits in NumPy as in a kernel.
"""

from collections.abc import Callable

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints, chunks
from voronoi_gui.core.means import Grouping
from voronoi_gui.core.parallel import in_parallel, power_of_two, spans
from voronoi_gui.core.summaries import Inertia, Summaries

# From points, labels, weights and centroids to Σ w·(x − g) and Σ w·(x − g)², shape (k, 2, p).
OffsetSums = Callable[[Floats, Ints, Floats | None, Floats], Floats]

_VALUES_AT_ONCE = 1 << 15


class _Rescattered(Summaries):
    def inertia(self, scale: Floats) -> Inertia:
        """As precise as these residuals allow. Merging the classes, to a correctly rounded
        centroid, would take a third of a short run."""
        mass = self.masses.sum()
        shares = (self.masses / mass)[:, None]
        gaps = (self.centroids - self.centroids[self.masses.argmax()]) + self.residuals
        gaps = (gaps - (shares * gaps).sum(axis=0)) * (shares > 0) * scale
        within = float((self.scatters / (mass / self.weight_unit) * scale * scale).sum())
        between = float((shares * gaps * gaps).sum())
        return Inertia(within + between, within, between)


def rescattered(
    classes: Summaries, points: Floats, labels: Ints, weights: Floats | None, sums_of: OffsetSums
) -> Summaries:
    """The same classes. The weights are in their weight unit."""
    k, p = classes.centroids.shape

    def of_part(rows: slice) -> Floats:
        own = None if weights is None else weights[rows]
        return sums_of(points[rows], labels[rows], own, classes.centroids)

    count = power_of_two(min(len(points) // max(400_000 // (p + 8), 8 * k), 8))
    total, *others = in_parallel(of_part, spans(len(points), 1, count))
    for other in others:
        total += other
    masses = classes.masses / classes.weight_unit
    residuals = total[:, 0] / (masses + (masses == 0))[:, None]
    # No point is nearer to the mean than its rounded centroid, so at most half cancels.
    scatters = np.maximum(total[:, 1] - residuals * total[:, 0], 0)
    fields = classes.counts, classes.masses, classes.centroids, residuals, scatters
    return _Rescattered(*fields, 1.0, classes.weight_unit)


def offset_sums(points: Floats, labels: Ints, weights: Floats | None, centroids: Floats) -> Floats:
    k, p = centroids.shape
    sums = np.empty((k, 2, p))
    for axes in chunks(p, _VALUES_AT_ONCE // len(points)):
        offsets = points.T[axes] - centroids.T[axes].take(labels, axis=1)
        groups = Grouping(labels, k, len(offsets))
        terms = offsets if weights is None else weights * offsets
        sums[:, 0, axes], sums[:, 1, axes] = groups.total(terms).T, groups.total(terms * offsets).T
    return sums
