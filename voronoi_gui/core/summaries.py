"""Groups of points as (count, centroid, scatter), and the inertias that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.checks import MAX_CLASSES, InputError, as_points
from voronoi_gui.core.engine import loading
from voronoi_gui.core.lazy import lazy


@dataclass(frozen=True)
class Inertia:
    """J, J_W and J_M. They are means, not sums."""

    total: float
    within: float
    between: float

    @property
    def explained(self) -> float | None:
        """J_M / J, or None when all points coincide."""
        return min(1.0, self.between / self.total) if self.total else None


@dataclass(frozen=True, eq=False)
class Summaries:
    """One row per group. An empty group is all zeros.

    Far from the origin a rounded centroid is too coarse to subtract from another, so `residuals`
    keeps what the rounding took off. `scatters` is Σ (x − g)², column by column, which lets any
    scaling of the columns be applied afterwards.
    """

    counts: Ints
    centroids: Floats
    residuals: Floats
    scatters: Floats

    @classmethod
    def of(cls, points: Floats, labels: Ints, k: int) -> "Summaries":
        """The summaries of the classes 0 … k − 1."""
        if len(points) >= loading.MANY_POINTS:
            from voronoi_gui.core.engine.tallies import as_summaries, tally_rows

            return as_summaries(tally_rows(points, labels, k))
        if loading.is_loaded():
            from voronoi_gui.core.engine.merging import merge_points

            return merge_points(points, labels, k)
        return cls.singles(points).merged(labels, k)

    @classmethod
    def singles(cls, points: Floats) -> "Summaries":
        """Each point as a group of its own."""
        nothing = np.broadcast_to(0.0, points.shape)
        return cls(np.broadcast_to(np.int64(1), len(points)), points, nothing, nothing)

    @classmethod
    def stacked(cls, parts: Sequence["Summaries"]) -> "Summaries":
        """The groups of all the parts, one after another."""
        return cls(
            np.concatenate([part.counts for part in parts]),
            np.concatenate([part.centroids for part in parts]),
            np.concatenate([part.residuals for part in parts]),
            np.concatenate([part.scatters for part in parts]),
        )

    @classmethod
    def joined(cls, parts: Sequence["Summaries"]) -> "Summaries":
        """The summaries of the same classes over several disjoint sets of points."""
        if len(parts) == 1:
            return parts[0]
        k = len(parts[0].counts)
        return cls.stacked(parts).merged(np.tile(np.arange(k), len(parts)), k)

    def merged(self, labels: Ints, k: int) -> "Summaries":
        """Merge the groups that share a label, by Theorem 1. `engine.merging` mirrors this."""
        if loading.is_loaded():
            from voronoi_gui.core.engine.merging import merge_groups

            return merge_groups(self, labels, k)
        weights = self.counts.astype(np.float64)

        def total(values: Floats) -> Floats:
            return np.bincount(labels, values, k).astype(np.float64, copy=False)

        counts = total(weights)
        divisor = np.maximum(counts, 1)
        centroids, residuals, scatters = np.empty((3, k, self.centroids.shape[1]))
        for axis, (x, lost) in enumerate(zip(self.centroids.T, self.residuals.T, strict=True)):
            # Adding and removing a large power of two splits off parts that add up exactly.
            pivot = np.ldexp(4.0, np.frexp(total(weights * np.abs(x)))[1])
            own_pivot = pivot[labels]
            coarse = (x + own_pivot) - own_pivot
            coarse_sum, fine_sum = total(weights * coarse), total(weights * ((x - coarse) + lost))
            anchor = (coarse_sum / divisor + pivot) - pivot
            shift = ((coarse_sum - counts * anchor) + fine_sum) / divisor
            centroid = anchor + shift
            residual = (anchor - centroid) + shift
            offsets = (x - centroid[labels]) + (lost - residual[labels])
            scatter = total(self.scatters[:, axis] + weights * offsets**2)
            # The mean of 0.1, 0.2 and −0.3 is 0, though that of their floats is not.
            noise = np.where(np.abs(centroid) <= EPSILON * np.sqrt(scatter / divisor), centroid, 0)
            centroids[:, axis], residuals[:, axis] = centroid - noise, residual + noise
            scatters[:, axis] = scatter
        return Summaries(counts.astype(np.int64), centroids, residuals, scatters)

    @lazy
    def whole(self) -> "Summaries":
        """All groups as one."""
        return self.merged(np.zeros(len(self.counts), dtype=np.intp), 1)

    @property
    def shares(self) -> Floats:
        """p_j = n_j / n."""
        return self.counts / max(int(self.counts.sum()), 1)

    @property
    def variances(self) -> Floats:
        return self.scatters / np.maximum(self.counts, 1)[:, None]

    def class_inertias(self, scale: Floats) -> Floats:
        """J_j, with each column multiplied by its `scale`."""
        inertias: Floats = (self.variances * scale * scale).sum(axis=1)
        return inertias

    def spread_about(self, places: Floats, scale: Floats, residuals: Floats | float = 0.0) -> float:
        """Σ p_j ‖g_j − place_j‖²."""
        filled = self.counts > 0
        offsets = ((self.centroids - places) + (self.residuals - residuals))[filled] * scale
        return float((self.shares[filled] * (offsets**2).sum(axis=1)).sum())

    def inertia(self, scale: Floats) -> Inertia:
        """J_W = Σ p_j J_j and J_M = Σ p_j ‖g_j − g‖², each in its own right."""
        whole = self.whole
        several = np.count_nonzero(self.counts) > 1
        return Inertia(
            total=float(whole.class_inertias(scale)[0]),
            within=float((self.shares * self.class_inertias(scale)).sum()),
            between=self.spread_about(whole.centroids, scale, whole.residuals) if several else 0.0,
        )

    def standard_scale(self) -> Floats:
        """1 / (population standard deviation) per column; 0 for a constant column."""
        deviations = np.sqrt(self.whole.variances[0])
        scale: Floats = np.divide(1, deviations, np.zeros_like(deviations), where=deviations > 0)
        return scale


def inertia(points: ArrayLike, labels: ArrayLike, *, standardize: bool = False) -> Inertia:
    """J, J_W and J_M of any partition. Points with equal labels form a class."""
    array = as_points(points)
    names = np.asarray(labels)
    if not len(array):
        raise InputError("There are no points.")
    if names.shape != (len(array),):
        raise InputError(f"Expected one label for each of {len(array)} points, not {names.shape}.")
    classes = Summaries.of(array, *_numbered(names))
    return classes.inertia(classes.standard_scale() if standardize else np.ones(array.shape[1]))


def _numbered(names: NDArray[Any]) -> tuple[Ints, int]:
    """Labels from 0 to k − 1, and k. Small whole numbers serve as they are, with no sorting."""
    if names.dtype.kind in "iub":
        least, greatest = int(names.min()), int(names.max())
        if abs(least) <= MAX_CLASSES and greatest <= MAX_CLASSES:
            codes = names if names.dtype.kind == "i" and not least else names.astype(np.intp)
            return codes - least if least else codes, greatest - least + 1
    distinct = np.unique(names)
    return np.searchsorted(distinct, names), len(distinct)
