"""Discriminant functions learnt from a reference partition, and how often they are wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.analysis.comparison import cross_table, weighted_cross_table
from voronoi_gui.core.arrays import Box, Floats, Ints, chunks, relative
from voronoi_gui.core.checks import InputError, as_points
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.engine.dispatch import AdaptiveBlock
from voronoi_gui.core.geometry import cells, regions
from voronoi_gui.core.parallel import in_parallel
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.core.voronoi import POSITION_ERROR, RELATIVE_ERROR, doubt, reach, squared_distances
from voronoi_gui.translation import tr

RuleName = Literal["centroid", "linear"]
RULES: tuple[RuleName, ...] = get_args(RuleName)
Degeneracy = Literal["no spread", "singular"] | None  # of the pooled covariance

# A direction with less than this share of a column's within-class variance counts as flat.
_FLAT = 1e-8
# A rule is learnt afresh without a point that leaves less than this share of a mass or a variance.
_LITTLE_LEFT = 1e-6
_ROWS_AT_ONCE = 1 << 14
_VALUES_AT_ONCE, _FEWEST_ROWS = 1 << 18, 256


@dataclass(frozen=True, eq=False)
class CentroidRule:
    """A point joins the class with the nearest centroid."""

    classes: Summaries
    scale: Floats
    degeneracy: Degeneracy = None

    def predict(self, points: ArrayLike) -> Ints:
        filled = np.flatnonzero(self.classes.masses)
        block = AdaptiveBlock(_checked(points, self.classes))
        return filled[block.labels(self.classes.centroids[filled], self.scale)]

    def regions(self, box: Box) -> dict[int, Floats]:
        filled = np.flatnonzero(self.classes.masses)
        polygons = cells(self.classes.centroids[filled], box, self.scale)
        return dict(zip(filled.tolist(), polygons, strict=True))

    def predict_left_out(self, points: Floats, labels: Ints, weights: Floats) -> Ints:
        """What each learning point is given by the rule learnt without it; −1 where the shortcut
        taken here does not hold."""
        masses, centroids = self.classes.masses, self.classes.centroids
        distances = squared_distances(points, centroids, self.scale)
        stretch = _stretch(masses[labels], weights)
        distances[labels, np.arange(len(points))] *= stretch**2
        distances[masses == 0] = np.inf
        least = distances.min(axis=0)
        tied = distances <= least + doubt(least, reach(centroids, self.scale))
        return np.where(stretch > 0, tied.argmax(axis=0), -1)


@dataclass(frozen=True, eq=False)
class LinearRule:
    """Linear discriminant analysis: the class with the least Mahalanobis distance² − 2 ln p_j."""

    classes: Summaries
    whitening: Floats  # (p, rank): turns the pooled within-class scatter into the identity
    degeneracy: Degeneracy = None

    def predict(self, points: ArrayLike) -> Ints:
        array = _checked(points, self.classes)
        slopes, offsets = self._scores()
        labels = np.empty(len(array), dtype=np.intp)

        def fill(some: slice) -> None:
            scores = slopes @ (array[some] - self._origin).T + offsets[:, None]
            labels[some] = self._first_best(scores, array[some], np.ones(scores.shape[1]))

        in_parallel(fill, _parts(array, len(offsets)))
        return labels

    def regions(self, box: Box) -> dict[int, Floats]:
        filled = np.flatnonzero(self.classes.masses)
        slopes, offsets = self._scores()
        polygons = regions(slopes[filled], offsets[filled], self._origin, box)
        return dict(zip(filled.tolist(), polygons, strict=True))

    def predict_left_out(self, points: Floats, labels: Ints, weights: Floats) -> Ints:
        """As `CentroidRule`'s, by the Sherman–Morrison formula."""
        masses, means = self.classes.masses, self._whitened(self.classes.centroids)
        ones = np.ones(means.shape[1])
        own = labels, np.arange(len(points))
        distances = squared_distances(self._whitened(points), means, ones)
        stretch = _stretch(masses[labels], weights)
        remaining = 1 - weights * stretch * distances[own]
        apart = squared_distances(means, means, ones)[:, labels]
        along = (distances + distances[own] - apart) / 2
        distances += weights * stretch * along**2 / np.maximum(remaining, _FLAT)
        distances[own] *= stretch**2
        scores = _log(masses)[:, None] - (self._divisor - weights) * distances / 2
        scores[own] -= np.log(np.maximum(stretch, 1))
        best = self._first_best(scores, points, 1 / np.maximum(remaining, _LITTLE_LEFT))
        return np.where((remaining > _LITTLE_LEFT) & (stretch > 0), best, -1)

    def _first_best(self, scores: Floats, points: Floats, gains: Floats) -> Ints:
        """Of the classes whose scores are the highest to within rounding, the lowest-numbered.
        Each point's rounding is multiplied by its gain."""
        spans, sizes = np.abs(points - self._origin), np.abs(points)
        most = self._errors(*(np.array([[x.max() for x in own.T]]) for own in (spans, sizes)))
        close = scores >= scores.max(axis=0) - 4 * most.max() * gains
        best = close.argmax(axis=0)
        if np.count_nonzero(close) != len(points):
            unsure = np.flatnonzero(close.sum(axis=0) != 1)
            own, errors = scores[:, unsure], self._errors(spans[unsure], sizes[unsure])
            errors *= gains[unsure]
            best[unsure] = (own + errors >= (own - errors).max(axis=0)).argmax(axis=0)
        return np.asarray(best)

    def _errors(self, offsets: Floats, points: Floats) -> Floats:
        """How far rounding can have moved each class's score for each point: a share of the terms
        summed, and the effect of the coordinates' own rounding, as in `voronoi.tied_centres`. It
        grows with the size of every coordinate, and of every offset from the origin."""
        centroids, sizes = self.classes.centroids, np.abs(self.whitening)
        # In these units a score is minus half a squared distance, plus ln p_j.
        own, theirs, rounded_own, rounded_theirs = (
            np.linalg.norm(np.abs(places) @ sizes, axis=1) * np.sqrt(self._divisor)
            for places in (offsets, centroids - self._origin, points, centroids)
        )
        theirs, rounded_theirs = theirs[:, None], rounded_theirs[:, None]
        span = own + theirs
        prior = np.abs(np.log(np.where(self.classes.masses, self.classes.masses, 1)))[:, None]
        errors: Floats = RELATIVE_ERROR * (span * theirs + prior + 1)
        errors += POSITION_ERROR * (theirs * rounded_own + span * rounded_theirs)
        return errors

    @property
    def _origin(self) -> Floats:
        origin: Floats = self.classes.whole.centroids[0]
        return origin

    @property
    def _divisor(self) -> float:
        """The pooled covariance is the within-class scatter divided by the mass, as J_W is."""
        return float(self.classes.masses.sum())

    def _whitened(self, points: Floats) -> Floats:
        return (points - self._origin) @ self.whitening

    def _scores(self) -> tuple[Floats, Floats]:
        means = self._whitened(self.classes.centroids)
        offsets = _log(self.classes.masses) - self._divisor * (means**2).sum(axis=1) / 2
        return self._divisor * means @ self.whitening.T, offsets


Rule = CentroidRule | LinearRule


@dataclass(frozen=True, eq=False)
class Discrimination:
    """A rule and its record. `confusion[i, j]` counts the points of class i that it gives j.

    Counts are of points, whatever they weigh; the rates are shares of the total weight. A point is
    left out with all of its weight, so that the unit of the weights does not matter.
    """

    rule: Rule
    predicted: Ints
    confusion: Ints
    errors: int
    leave_one_out_errors: int
    error_rate: float
    leave_one_out_error_rate: float
    weighted_confusion: Floats | None  # the total weights, if the points have any


def learn(
    points: Floats,
    labels: Ints,
    k: int,
    name: RuleName,
    scale: Floats,
    weights: Floats | None = None,
) -> Rule:
    """The rule for classes 0 … k − 1. It never gives one that has no mass."""
    weights = None if weights is None else relative(weights)
    classes = summaries_of(points, labels, k, weights)
    if name == "centroid":
        return CentroidRule(classes, scale)
    spread = np.sqrt(classes.scatters.sum(axis=0) * classes.weight_unit) * classes.units
    if not spread.any():
        return CentroidRule(classes, scale, "no spread")
    spread[spread == 0] = 1
    correlation = np.zeros((len(spread), len(spread)))
    for some in chunks(len(points), _ROWS_AT_ONCE):
        offsets = (points[some] - classes.centroids[labels[some]]) / spread
        if weights is not None:
            offsets *= np.sqrt(weights[some, None])
        correlation += offsets.T @ offsets
    variances, directions = np.linalg.eigh(correlation)
    kept = variances > _FLAT
    whitening = directions[:, kept] / np.sqrt(variances[kept]) / spread[:, None]
    return LinearRule(classes, whitening, None if kept.all() else "singular")


def assess(
    points: Floats,
    labels: Ints,
    k: int,
    name: RuleName,
    scale: Floats,
    progress: Progress | None = None,
    weights: Floats | None = None,
) -> Discrimination:
    """Learn a rule and count its errors. A point alone in its class is a leave-one-out error."""
    rule = learn(points, labels, k, name, scale, weights)
    own = np.ones(len(points)) if weights is None else relative(weights)
    predicted = rule.predict(points)
    left_out = np.empty(len(points), dtype=np.intp)

    def leave_out(some: slice) -> None:
        left_out[some] = rule.predict_left_out(points[some], labels[some], own[some])
        if progress is not None:
            progress.report(some.start / len(points))

    in_parallel(leave_out, _parts(points, k))
    alone = np.bincount(labels, own > 0, k)[labels] == (own > 0)
    for index in np.flatnonzero((left_out < 0) & ~alone):
        rest = np.delete(points, index, axis=0), np.delete(labels, index)
        others = None if weights is None else np.delete(weights, index)
        left_out[index] = learn(*rest, k, name, scale, others).predict(points[[index]])[0]
    wrong, wrong_left_out = predicted != labels, alone | (left_out != labels)
    return Discrimination(
        rule,
        predicted,
        cross_table(labels, predicted, (k, k)),
        errors=int(np.count_nonzero(wrong)),
        leave_one_out_errors=int(np.count_nonzero(wrong_left_out)),
        error_rate=float(own[wrong].sum() / own.sum()),
        leave_one_out_error_rate=float(own[wrong_left_out].sum() / own.sum()),
        weighted_confusion=(
            None if weights is None else weighted_cross_table(labels, predicted, (k, k), weights)
        ),
    )


def _parts(points: Floats, k: int) -> Iterator[slice]:
    return chunks(len(points), max(_FEWEST_ROWS, _VALUES_AT_ONCE // (k + points.shape[1])))


def _stretch(masses: Floats, weights: Floats) -> Floats:
    """How many times as far a point's centroid is without it; 0 if little of the class is left."""
    rest = masses - weights
    stretch: Floats = np.divide(
        masses, rest, np.zeros(len(rest)), where=rest > _LITTLE_LEFT * masses
    )
    return stretch


def _checked(points: ArrayLike, classes: Summaries) -> Floats:
    array, p = as_points(points), classes.centroids.shape[1]
    if array.shape[1] != p:
        raise InputError(
            tr("The rule was learnt on p = {p} columns, not {given}.", p=p, given=array.shape[1])
        )
    return array


def _log(masses: Floats) -> Floats:
    logs: Floats = np.log(masses, np.full(len(masses), -np.inf), where=masses > 0)
    return logs
