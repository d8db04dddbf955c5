"""`Summaries.of` and `Summaries.recentred` as kernels: the means first, then the scatters.

They round as NumPy does, so a small problem gives the same bits whether or not they are loaded.
"""

import math
from typing import Any

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.engine.compiled import as_place, for_kernel, inlined, kernel
from voronoi_gui.core.engine.quads import QUAD, product_error, read, spread, write
from voronoi_gui.core.engine.sums.weighted_tallies import rounded_mean
from voronoi_gui.core.means import total_weights
from voronoi_gui.core.parallel import in_parallel, shared_out
from voronoi_gui.core.summaries import Summaries

_BAND = 16  # threads share out the columns in bands of this many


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
        recentre(moved, self._masses_in_unit, self.centroids, self.scatters)
        return moved


def summarise(
    points: Floats, labels: Ints, k: int, weights: Floats | None, weight_unit: float | None
) -> Summaries:
    """The weights are in the weight unit."""
    if len(labels) and not 0 <= labels.min() <= labels.max() < k:
        raise ValueError("A label is not one of the classes.")
    given, p = (for_kernel(points), for_kernel(labels, np.intp)), points.shape[1]
    counts = np.bincount(given[1], minlength=k).astype(np.int64, copy=False)
    if weights is not None and (not len(weights) or (weights[0] == 1 and (weights == 1).all())):
        weights = None
    masses, lost = (
        (counts.astype(np.float64), None)
        if weights is None
        else total_weights(weights, given[1], k)
    )
    moments = np.empty((3, k, p))

    def fill(bands: slice) -> None:
        columns = slice(_BAND * bands.start, _BAND * bands.stop if bands.stop < p // _BAND else p)
        own = np.zeros((3, k, columns.stop - columns.start))
        if weights is None or lost is None:
            _summarise(*given, columns.start, masses, own)
        else:
            summarise_weighted(*given, columns.start, for_kernel(weights), masses, lost, own)
        moments[:, :, columns] = own

    in_parallel(fill, shared_out(p // _BAND, points.size * 1e-9, each=1))
    return CompiledSummaries.of_moments(counts, masses, moments, weight_unit)


def offset_sums(points: Floats, labels: Ints, weights: Floats | None, centroids: Floats) -> Floats:
    """As `offsets.offset_sums`."""
    sums, own = (
        np.zeros((len(centroids), 2, points.shape[1])),
        np.empty(0) if weights is None else weights,
    )
    given = for_kernel(points), for_kernel(labels, np.int32), for_kernel(own), for_kernel(centroids)
    add_offsets(*given, sums)
    return sums


@kernel
def recentre(centres: Floats, masses: Floats, centroids: Floats, scatters: Floats) -> bool:
    """Says whether any centre moved."""
    moves = 0
    for j in range(len(centres)):
        centre, centroid, squares, mass = centres[j], centroids[j], scatters[j], masses[j]
        for axis in range(len(centre) if mass else 0):
            old, new = centre[axis], centroid[axis]
            is_off = abs(new - old) > EPSILON * (abs(old) + 2 * np.sqrt(squares[axis] / mass))
            centre[axis], moves = new if is_off else old, moves + is_off
    return moves > 0


@kernel
def add_offsets(
    points: Floats, labels: Ints, weights: Floats, centroids: Floats, sums: Floats
) -> None:
    """The kernel of `offsets.py`. The weights are empty if there are none."""
    rest = points.shape[1] - points.shape[1] % QUAD
    for i in range(len(points)):
        j, weight = as_place(labels[i]), weights[i] if len(weights) else 1.0
        for axis in range(0, rest, QUAD):
            _add_offset(points[i], centroids[j], sums[j], axis, spread(weight))
        for axis in range(rest, points.shape[1]):
            _add_offset(points[i], centroids[j], sums[j], axis, weight)


@inlined
def _add_offset(point: Floats, centroid: Floats, sums: Floats, axis: int, weight: Any) -> None:
    offset = read(point, axis, weight) - read(centroid, axis, weight)
    write(sums[0], axis, read(sums[0], axis, weight) + weight * offset)
    write(sums[1], axis, read(sums[1], axis, weight) + weight * offset * offset)


@inlined
def _to_pivots(sizes: Floats) -> None:
    """Turn sums of absolute values into the pivots of `Grouping.split`."""
    for j in range(len(sizes)):
        for axis in range(sizes.shape[1]):
            size = sizes[j, axis]
            power = np.int64(np.float64(size).view(np.int64) >> 52 << 52).view(np.float64)
            sizes[j, axis] = 8 * power if power else math.ldexp(4.0, math.frexp(size)[1])


@kernel
def _summarise(points: Floats, labels: Ints, first: int, masses: Floats, moments: Floats) -> None:
    """The moments of some columns, from the `first` on. Their room holds the sums at first."""
    pivots, highs, lows = moments[0], moments[1], moments[2]
    centroids, residuals, scatters, columns = pivots, highs, lows, range(moments.shape[2])
    for i in range(len(labels)):
        j, point = as_place(labels[i]), points[i, first:]
        for axis in range(moments.shape[2]):
            pivots[j, axis] += abs(point[axis])
    _to_pivots(pivots)
    for i in range(len(labels)):
        j, point = as_place(labels[i]), points[i, first:]
        for axis in range(moments.shape[2]):
            x, pivot = point[axis], pivots[j, axis]
            coarse = (x + pivot) - pivot
            highs[j, axis] += coarse
            lows[j, axis] += x - coarse
    for j in range(len(masses)):
        for axis in columns:
            high, pivot, mass = highs[j, axis], pivots[j, axis], max(masses[j], 1)
            anchor = (high / mass + pivot) - pivot
            shift = ((high - masses[j] * anchor) + lows[j, axis]) / mass
            _set_mean(moments, j, axis, anchor + shift, anchor, shift)
    for i in range(len(labels)):
        j, point = as_place(labels[i]), points[i, first:]
        for axis in range(moments.shape[2]):
            offset = (point[axis] - centroids[j, axis]) - residuals[j, axis]
            scatters[j, axis] += offset * offset
    for j in range(len(masses)):
        for axis in columns:
            _drop_noise(moments, j, axis, np.sqrt(scatters[j, axis] / max(masses[j], 1)))


@kernel
def summarise_weighted(
    points: Floats,
    labels: Ints,
    first: int,
    weights: Floats,
    masses: Floats,
    lost: Floats,
    moments: Floats,
) -> None:
    """`lost` is what rounding took off the masses."""
    pivots, highs, lows = moments[0], moments[1], moments[2]
    centroids, residuals, scatters, columns = pivots, highs, lows, range(moments.shape[2])
    for i in range(len(labels)):
        j, point, weight = as_place(labels[i]), points[i, first:], weights[i]
        for axis in range(moments.shape[2]):
            pivots[j, axis] += abs(weight * point[axis])
    _to_pivots(pivots)
    for i in range(len(labels)):
        j, point, weight = as_place(labels[i]), points[i, first:], weights[i]
        for axis in range(moments.shape[2]):
            x, pivot = point[axis], pivots[j, axis]
            coarse = (weight * x + pivot) - pivot
            highs[j, axis] += coarse
            lows[j, axis] += (weight * x - coarse) + product_error(weight, x)
    for j in range(len(masses)):
        for axis in columns:
            mass, high, low = masses[j] or 1.0, highs[j, axis], lows[j, axis]
            anchor = (high + low) / mass
            error = product_error(mass, anchor) + lost[j] * anchor
            shift = (((high - mass * anchor) + low) - error) / mass
            _set_mean(moments, j, axis, rounded_mean(anchor, shift), anchor, shift)
    for i in range(len(labels)):
        j, point, weight = as_place(labels[i]), points[i, first:], weights[i]
        for axis in range(moments.shape[2]):
            offset = (point[axis] - centroids[j, axis]) - residuals[j, axis]
            scatters[j, axis] += weight * (offset * offset)
    for j in range(len(masses)):
        for axis in columns:
            deviation = np.sqrt(scatters[j, axis] / (masses[j] or 1.0))
            slip = abs(residuals[j, axis])
            if deviation <= 1.5 * slip and 16 * slip <= EPSILON * abs(centroids[j, axis]):
                residuals[j, axis] = scatters[j, axis] = 0.0
            _drop_noise(moments, j, axis, deviation)


@inlined
def _set_mean(
    moments: Floats, j: int, axis: int, centroid: float, anchor: float, shift: float
) -> None:
    moments[0, j, axis] = centroid
    moments[1, j, axis], moments[2, j, axis] = (anchor - centroid) + shift, 0.0


@inlined
def _drop_noise(moments: Floats, j: int, axis: int, deviation: float) -> None:
    if abs(moments[0, j, axis]) <= EPSILON * deviation:
        moments[0, j, axis], moments[1, j, axis] = 0.0, moments[1, j, axis] + moments[0, j, axis]
