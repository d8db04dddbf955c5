"""The weighted points that the search works on in place of the cloud."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints, distinct_points
from voronoi_gui.core.checks import MAX_MAGNITUDE
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.engine.block import MANY_POINTS
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import weighted_sample
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.core.voronoi import squared_distances

_GROUPING_WORK = 5e8
_FEW_PAIRS = 1e7
_FAR_AWAY = 1e12  # in the search's units: a fixed centre beyond it serves no point


@dataclass(frozen=True)
class Normalisation:
    """Coordinates in which distances are plain and the cloud is about one unit across."""

    origin: Floats
    factors: Floats

    @classmethod
    def of(cls, cloud: Cloud) -> Normalisation:
        low, high = cloud.bounds
        _, exponent = np.frexp(((high - low) * cloud.scale).max(initial=1 / MAX_MAGNITUDE))
        # Subtracting the cloud's nearest approach to zero costs no point any of its digits.
        return cls(np.clip(0.0, low, high), np.ldexp(cloud.scale, -exponent))

    def inward(self, places: Floats) -> Floats:
        return (places - self.origin) * self.factors

    def outward(self, places: Floats) -> Floats:
        return self.origin + places / np.where(self.factors > 0, self.factors, np.inf)


@dataclass(frozen=True, eq=False)
class Coreset:
    """Distinct normalised points, each standing for `weights` of the cloud's."""

    points: Floats
    weights: Floats
    plain: bool  # whether to search them in NumPy, without loading kernels
    fixed: Floats | None = None  # centres that every solution has besides its own
    is_sample: bool = False  # and so the masses of classes are only roughly right

    @classmethod
    def of(
        cls,
        cloud: Cloud,
        fixed: Floats,
        count: int,
        plain: bool,
        rng: np.random.Generator,
        progress: Progress,
    ) -> Coreset:
        """The points if there are at most `count`; else about as many groups, or a sample."""
        points, weights = weighted_sample(cloud, count, rng, progress)
        is_sample = cloud.n > count and not _can_group(cloud, count)
        if cloud.n > count and not is_sample:
            # By Theorem 1, a group that stays in one class may be replaced by its centroid.
            groups = _groups_around(cloud, distinct_points(points, weights)[0], progress)
            filled = groups.masses > 0
            points, weights = groups.centroids[filled], groups.masses[filled]
            if cloud.weighted:
                weights = groups.shares[filled] * cloud.relative_mass
        normalisation = Normalisation.of(cloud)
        with np.errstate(over="ignore"):
            held = normalisation.inward(fixed).clip(-_FAR_AWAY, _FAR_AWAY) if len(fixed) else None
        return cls(*distinct_points(normalisation.inward(points), weights), plain, held, is_sample)

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def columns(self) -> Floats:
        return np.ascontiguousarray(self.points.T)

    @cached_property
    def tiles(self) -> Floats:
        from voronoi_gui.core.search import kernels

        return kernels.tiles_of(self.points)

    def drawn(self, shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
        """Random points, with outlying ones the more likely."""
        return self._picked(self._odds, shape, rng)

    def ill_served(self, centres: Floats, count: int, rng: np.random.Generator) -> Floats:
        """Random points, with odds of weight times squared distance to the nearest centre."""
        gaps, ones = np.full(len(self), np.inf), np.ones(len(self.columns))
        for centre in centres if self.fixed is None else np.concatenate([self.fixed, centres]):
            np.minimum(gaps, squared_distances(self.columns.T, centre[None], ones)[0], out=gaps)
        return self._picked(np.cumsum(self.weights * gaps), (count,), rng)

    def _picked(self, odds: Floats, shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
        """The odds are cumulative."""
        points: Floats = self.points[np.searchsorted(odds[:-1], rng.random(shape) * odds[-1])]
        return points

    @cached_property
    def _odds(self) -> Floats:
        """Cumulative."""
        centroid = np.average(self.points, axis=0, weights=self.weights)
        squares = ((self.points - centroid) ** 2).sum(axis=1)
        return np.cumsum(self.weights * (squares + 2 * np.average(squares, weights=self.weights)))


def _can_group(cloud: Cloud, count: int) -> bool:
    """Whether it is cheap to find each point's group, as it always is in the plane."""
    return cloud.p == 2 or cloud.n * 2 * math.isqrt(count) * (cloud.p + 10) <= _GROUPING_WORK


def _groups_around(cloud: Cloud, seeds: Floats, progress: Progress) -> Summaries:
    """Each point with its nearest seed. Unless a tree or few pairs make that quick, it is sought
    only in the point's district, which is the cell of one of a few of the seeds."""
    if (cloud.p == 2 and cloud.n >= MANY_POINTS) or cloud.n * len(seeds) <= _FEW_PAIRS:
        return cloud.summarise(seeds)
    from voronoi_gui.core.search.kernels import nearest

    points, seeds = map(Normalisation.of(cloud).inward, (cloud.points, seeds))
    heads = np.arange(0, len(seeds), math.isqrt(len(seeds)))
    members, rivals = (_cells(nearest(own, seeds[heads]), len(heads)) for own in (points, seeds))
    labels = np.empty(cloud.n, np.intp)
    for head, own, near in zip(heads, members, rivals, strict=True):
        progress.report()
        near = np.append(near, head)
        labels[own] = near[nearest(points.take(own, axis=0), seeds[near])]
    return summaries_of(cloud.points, labels, len(seeds), cloud.weights)


def _cells(labels: Ints, k: int) -> list[Ints]:
    """The places of the points of each class."""
    ends = np.bincount(labels, minlength=k).cumsum()
    return np.split(np.argsort(labels.astype(np.int16), kind="stable"), ends[:-1])
