"""Groups of points as (mass, centroid, scatter), and the inertias that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Bools, Floats, Ints, chunks
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.means import (
    Grouping,
    counted_means,
    rounded_mean,
    total_weights,
    weighted_means,
)
from voronoi_gui.translation import tr

# The squares of a column that stays below _TINY may underflow. In TINY_UNIT, none does.
_TINY = 1e-120
TINY_UNIT = 2.0**-600
_LEAST_DEVIATION = 1e-300  # whose reciprocal is still a float
_VALUES_AT_ONCE = 1 << 13


def weight_unit_for(weights: Floats | None, points: Floats) -> float:
    """A power of two in which weights times squares fit a float: 1, unless they are extreme."""
    heaviest = 0.0 if weights is None else float(weights.max(initial=0))
    if not heaviest or (1e-6 < heaviest < 1e18 and max(points.max(), -points.min()) < 1e130):
        return 1.0
    return float(np.ldexp(0.5, np.frexp(heaviest)[1]))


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
    keeps what the rounding took off. `scatters` is Σ w·((x − g) / unit)², column by column, which
    lets any scaling of the columns be applied afterwards. There, w is in the `weight_unit`.
    """

    counts: Ints  # how many points
    masses: Floats  # their total weight, which is what every mean divides by
    centroids: Floats
    residuals: Floats
    scatters: Floats
    units: Floats | float = 1.0
    weight_unit: float = 1.0

    @staticmethod
    def of(
        points: Floats,
        labels: Ints,
        k: int,
        units: Floats | float = 1.0,
        weights: Floats | None = None,
    ) -> Summaries:
        """The classes 0 … k − 1, merged from single points. `cloud.summaries_of` is faster."""
        return Summaries.singles(points, units, weights).merged(labels, k)

    @staticmethod
    def singles(
        points: Floats, units: Floats | float = 1.0, weights: Floats | None = None
    ) -> Summaries:
        """Each point as a group."""
        ones, nothing = np.ones(len(points), np.int64), np.broadcast_to(0.0, points.shape)
        if weights is not None and np.ndim(units):  # a weightless outlier would overflow in them
            points = np.where(weights[:, None] > 0, points, 0)
        masses = np.ones(len(points)) if weights is None else weights
        unit = weight_unit_for(weights, points)
        return Summaries(ones, masses, points, nothing, nothing, units, unit)

    @staticmethod
    def joined(parts: Sequence[Summaries]) -> Summaries:
        """The same classes, in units of 1, over several disjoint sets of points."""
        if len(parts) == 1:
            return parts[0]
        k = len(parts[0].counts)
        return Summaries.stacked(parts).merged(np.tile(np.arange(k), len(parts)), k)

    @staticmethod
    def stacked(parts: Sequence[Summaries]) -> Summaries:
        """The groups of each part in turn, in units of 1."""
        unit = max((s.weight_unit for s in parts if s.masses.any()), default=1.0)
        fields = [
            (
                s.counts,
                s.masses,
                s.centroids,
                s.residuals,
                s.scatters * min(1, s.weight_unit / unit),
            )
            for s in parts
        ]
        counts, masses, centroids, residuals, scatters = map(
            np.concatenate, zip(*fields, strict=True)
        )
        return Summaries(counts, masses, centroids, residuals, scatters, weight_unit=unit)

    def some(self, groups: Ints) -> Summaries:
        counts, masses = self.counts[groups], self.masses[groups]
        centroids, residuals, scatters = (
            own.take(groups, axis=0) for own in (self.centroids, self.residuals, self.scatters)
        )
        return Summaries(
            counts, masses, centroids, residuals, scatters, self.units, self.weight_unit
        )

    def merged(self, labels: Ints, k: int) -> Summaries:
        """The groups that share a label, merged. By Lemma 1 the centroid is the mean of theirs,
        and by Theorem 1 the scatter is their own plus that of their centroids."""
        p, own_masses = self.centroids.shape[1], self._masses_in_unit
        counts = np.bincount(labels, self.counts, k).astype(np.int64)
        weighted = bool((own_masses != self.counts).any())
        masses, lost_mass = (
            total_weights(own_masses, labels, k)
            if weighted
            else (counts.astype(float), np.zeros(k))
        )
        divisors, units = np.where(masses, masses, 1), np.full(p, self.units)[:, None]
        centroids, residuals, scatters = np.empty((3, k, p))
        for axes in chunks(p, _VALUES_AT_ONCE // (len(labels) + k)):
            x, lost = np.ascontiguousarray(self.centroids.T[axes]), self.residuals.T[axes]
            groups = Grouping(labels, k, len(x))
            given, bins = (groups, x, lost, own_masses, masses), groups.bins
            anchor, shift = weighted_means(*given, lost_mass) if weighted else counted_means(*given)
            centroid = rounded_mean(anchor, shift) if weighted else anchor + shift
            residual = (anchor - centroid) + shift
            offsets = ((x - centroid.take(bins)) + (lost - residual.take(bins))) / units[axes]
            scatter = groups.total(self.scatters.T[axes] + own_masses * offsets**2)
            deviation = np.sqrt(scatter / divisors) * units[axes]
            if weighted:  # only equal values can spread so little about their mean
                slip = np.abs(residual)
                varies = (deviation > 1.5 * slip) | (16 * slip > EPSILON * np.abs(centroid))
                residual, scatter = residual * varies, scatter * varies
            # The mean of 0.1, 0.2 and −0.3 is 0, though that of their floats is not.
            noise = np.where(np.abs(centroid) <= EPSILON * deviation, centroid, 0)
            centroids.T[axes], residuals.T[axes] = centroid - noise, residual + noise
            scatters.T[axes] = scatter
        unit = self.weight_unit
        return Summaries(counts, masses * unit, centroids, residuals, scatters, self.units, unit)

    @property
    def _masses_in_unit(self) -> Floats:
        return self.masses if self.weight_unit == 1 else self.masses / self.weight_unit

    @cached_property
    def whole(self) -> Summaries:
        """All groups as one."""
        if len(self.counts) == 1:
            return self
        return self.merged(np.zeros(len(self.counts), dtype=np.intp), 1)

    @cached_property
    def shares(self) -> Floats:
        """p_j: each group's share of the mass."""
        shares: Floats = self.masses / (self.masses.sum() or 1)
        return shares

    @property
    def variances(self) -> Floats:
        """Those of a tiny column underflow, which `deviations` never do."""
        return self._mean_squares * self.units * self.units

    @property
    def deviations(self) -> Floats:
        """The population standard deviation of each group in each column."""
        return np.sqrt(self._mean_squares) * self.units

    @cached_property
    def _mean_squares(self) -> Floats:
        return self.scatters / np.where(self.masses, self._masses_in_unit, 1)[:, None]

    @property
    def tiny_columns(self) -> Bools:
        """The columns that are all zero, or else need TINY_UNIT."""
        tiny = (np.abs(self.centroids) < _TINY) & (self.scatters < _TINY**2)
        return np.asarray(tiny.all(axis=0))

    def class_inertias(self, scale: Floats) -> Floats:
        """J_j, with each column multiplied by its `scale`."""
        factors = scale * self.units
        inertias: Floats = (self._mean_squares * factors * factors).sum(axis=1)
        return inertias

    def recentred(self, centres: Floats) -> Floats:
        """Each centre on its class's centroid. That of a class with no mass stays where it is."""
        # A centre that differs from its centroid only by rounding is on it already.
        rounding = EPSILON * (np.abs(centres) + 2 * self.deviations)
        stays = np.abs(self.centroids - centres) <= rounding
        return np.where(stays | (self.masses == 0)[:, None], centres, self.centroids)

    def spread_about(
        self,
        places: Floats,
        scale: Floats,
        residuals: Floats | float = 0.0,
        among: Bools | bool = True,
    ) -> float:
        """Σ p_j ‖g_j − place_j‖², over all groups or some."""
        filled = (self.masses > 0) & among
        offsets = ((self.centroids - places) + (self.residuals - residuals))[filled] * scale
        return float((self.shares[filled] * (offsets**2).sum(axis=1)).sum())

    def inertia(self, scale: Floats) -> Inertia:
        """J_W = Σ p_j J_j and J_M = Σ p_j ‖g_j − g‖², each in its own right."""
        whole = self.whole
        several = np.count_nonzero(self.masses) > 1
        return Inertia(
            total=float(whole.class_inertias(scale)[0]),
            within=float((self.shares * self.class_inertias(scale)).sum()),
            between=self.spread_about(whole.centroids, scale, whole.residuals) if several else 0.0,
        )

    def standard_scale(self, chosen: bool | tuple[bool, ...] = True) -> Floats:
        """1 / (standard deviation) for each chosen column, or 0 if it is constant; else 1."""
        deviations = np.where(chosen, self.whole.deviations[0], 1)
        varies = np.where(chosen, self.whole.scatters[0] > 0, True)
        if (deviations[varies] < _LEAST_DEVIATION).any():
            raise InputError(tr("A column varies by less than 1e-300, too little to standardise."))
        scale: Floats = np.divide(1, deviations, np.zeros_like(deviations), where=varies)
        return scale
