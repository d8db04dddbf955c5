"""The state of a proof: the incumbent, which is the best partition known, and a bound below it."""

import itertools
import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.proof.limits import InvalidBound, finite
from voronoi_gui.core.proof.reduction import ReducedPoints, with_narrowed_gaps
from voronoi_gui.core.seeding import starting_centres
from voronoi_gui.core.stepping import Partition, Result, steps_from
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.core.voronoi import RELATIVE_ERROR

TOLERANCE = 1e-7
MOST_CERTIFIED = 50_000  # points
_FAR_APART = 1e5  # a J / J_W from which rounding at the size of J starts to eat the tolerance
_ROUNDING = 1e-10  # the most by which a valid bound may exceed a computed J_W, as a share of it


@dataclass(frozen=True, eq=False)
class Prices:
    """A price for each point, per unit of its weight, and the bound on J_W that they give
    without branching."""

    values: Floats
    lower_bound: float


@dataclass(frozen=True, eq=False)
class Proof:
    """No partition into k classes has a J_W below `lower_bound`, and `result` is the best known."""

    result: Result
    lower_bound: float
    improved: bool  # `result` is better than the partition that the proof started from
    tolerance: float = TOLERANCE
    partitions_checked: int | None = None  # how many there are, if every one was tried
    prices: Prices | None = field(default=None, repr=False)  # the best met, for a certificate

    @property
    def gap(self) -> float:
        """The most by which J_W could still fall, as a share of the result's."""
        within = self.result.inertia.within
        return (within - self.lower_bound) / within if within else 0.0

    @property
    def proved(self) -> bool:
        return self.gap <= self.tolerance


class ProofState:
    """Where the methods hand in partitions and bounds. Bounds are scatters: mass · J_W."""

    def __init__(self, cloud: Cloud, k: int) -> None:
        self.cloud, self.k = cloud, k
        # These three belong to a run, and the next run may bring others.
        self.progress = Progress()
        self.on_update: Callable[[Proof], None] | None = None
        self.wanted_gap = TOLERANCE
        self.incumbent: Result | None = None
        self.start_within: float | None = None  # the J_W of the user's own partition
        self.partitions_checked: int | None = None
        self._bound = 0.0
        self.prices: Prices | None = None

    def checkpoint(self) -> None:
        self.progress.report()

    @property
    def upper_bound(self) -> float:
        """The least scatter reached so far."""
        if self.incumbent is None:
            return self.cloud.relative_mass * self.cloud.whole.inertia(self.cloud.scale).total
        return self.cloud.relative_mass * self.incumbent.inertia.within

    @property
    def cutoff(self) -> float:
        """A bound this high is proof, with room to spare for rounding."""
        return self.upper_bound * (1 - TOLERANCE / 2)

    @property
    def proved(self) -> bool:
        return self.incumbent is not None and self.proof().proved

    @property
    def is_close_enough(self) -> bool:
        return self.incumbent is not None and self.proof().gap <= self.wanted_gap

    def has_halved(self, upper_bound: float) -> bool:
        """Whether work that set its precision by an earlier upper bound should start afresh."""
        return self.upper_bound < upper_bound / 2

    def sharpened(self, reduced: ReducedPoints) -> ReducedPoints:
        """The whole reduction, rid of what only costs digits or time at the present upper bound."""
        assert self.incumbent is not None
        if self.incumbent.inertia.total / _FAR_APART > self.incumbent.inertia.within:
            narrowed = with_narrowed_gaps(self.cloud, self.upper_bound, self.checkpoint)
            reduced = ReducedPoints.of(narrowed, self.checkpoint)
        return reduced.flattened(TOLERANCE / 100 * self.upper_bound)

    def centres_in(self, reduced: ReducedPoints) -> Floats:
        """The incumbent's centres, in the reduced coordinates."""
        assert self.incumbent is not None
        cloud, centres = reduced.cloud, self.incumbent.centres
        if cloud is not self.cloud:
            labels = self.incumbent.labels
            centres = summaries_of(cloud.points, labels, self.k, cloud.weights).centroids
        offsets = (centres - cloud.whole.centroids) * cloud.scale
        return offsets @ (reduced.directions * cloud.scale).T

    def proof(self) -> Proof:
        assert self.incumbent is not None
        within, bound = self.incumbent.inertia.within, self._bound / self.cloud.relative_mass
        if bound > within * (1 + _ROUNDING):
            raise InvalidBound
        improved = self.start_within is not None and _is_less(within, self.start_within)
        checked = self.partitions_checked
        return Proof(self.incumbent, min(bound, within), improved, TOLERANCE, checked, self.prices)

    def raise_bound(self, bound: float) -> None:
        if finite(bound) > self._bound:
            self._bound = bound
            self._announce()

    def keep_prices(self, reduced: ReducedPoints, prices: Floats, bound: float) -> None:
        """Take the prices of the places, if their Lagrangian bound is the best so far."""
        within = reduced.original_bound(bound) / self.cloud.relative_mass
        if self.cloud.n > MOST_CERTIFIED:
            return
        if within > (self.prices.lower_bound if self.prices else 0):
            of_places, of_points = reduced.duplicates
            totals = np.bincount(of_places, prices, of_points.max() + 1)
            masses = np.bincount(of_points, self.cloud.relative_weights)
            self.prices = Prices(totals[of_points] / masses[of_points], within)

    def keep(self, result: Result) -> None:
        """Take a converged partition with k classes, if it is the best so far."""
        if self.incumbent is None or _is_less(result.inertia.within, self.incumbent.inertia.within):
            if result.inertia.within < sys.float_info.min and _has_spread(self.cloud, result):
                raise InvalidBound  # J_W has underflowed, so partitions cannot be compared
            self.incumbent = result
            self._announce()

    def offer(self, reduced: ReducedPoints, centres: Floats) -> None:
        """Step from up to k centres in the reduced coordinates, and keep what comes of it."""
        # Turning the axes back rounds the centres, so they only serve to find the classes.
        centres = reduced.cloud.whole.centroids + centres @ reduced.directions
        if reduced.cloud is self.cloud:
            self.offer_classes(self.cloud.summarise(centres))
        else:
            labels = reduced.cloud.labels(centres)
            self.offer_classes(summaries_of(self.cloud.points, labels, self.k, self.cloud.weights))

    def offer_classes(self, classes: Summaries) -> None:
        centroids = classes.centroids[classes.counts > 0]
        self.step_from(centroids[np.lexsort(centroids.T[::-1])])

    def step_from(self, centres: Floats) -> None:
        for steps, partition in enumerate(refilling_steps(self.cloud, centres, self.k)):
            if partition.converged and partition.classes.counts.all():
                self.keep(partition.result(steps, converged=True))
                return
            self.checkpoint()

    def _announce(self) -> None:
        if self.on_update is not None and self.incumbent is not None:
            self.on_update(self.proof())


def refilling_steps(cloud: Cloud, centres: Floats, k: int) -> Iterator[Partition]:
    """Steps from up to k centres. Those missing or empty move to the worst-served points."""
    filled = 0
    while True:
        if len(centres) < k:
            centres = starting_centres(cloud, k, "farthest", 0, keep=centres)
        first = Partition(cloud, centres)
        for partition in itertools.chain([first], steps_from(first)):
            yield partition
        centres = partition.centres[partition.classes.counts > 0]
        if len(centres) == k or len(centres) <= filled:
            return
        filled = len(centres)


def _has_spread(cloud: Cloud, result: Result) -> bool:
    one_of_each = np.empty_like(result.centres)
    one_of_each[result.labels] = cloud.points
    return bool((cloud.points != one_of_each[result.labels]).any())


def _is_less(within: float, other: float) -> bool:
    return within < other and not math.isclose(within, other, rel_tol=RELATIVE_ERROR)
