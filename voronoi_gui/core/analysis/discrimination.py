"""Discriminant functions learnt from a reference partition, and how often they are wrong."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.analysis.comparison import cross_table
from voronoi_gui.core.arrays import Box, Floats, Ints, chunks
from voronoi_gui.core.checks import InputError, as_points
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.engine.dispatch import AdaptiveBlock
from voronoi_gui.core.geometry import cells, regions
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.core.voronoi import doubt, reach, squared_distances
from voronoi_gui.translation import tr

RuleName = Literal["centroid", "linear"]
RULES: tuple[RuleName, ...] = get_args(RuleName)
Degeneracy = Literal["no spread", "singular"] | None  # of the pooled covariance

# A direction with less than this share of a column's within-class variance counts as flat.
_FLAT = 1e-8
_ROWS_AT_ONCE = 1 << 14


@dataclass(frozen=True, eq=False)
class CentroidRule:
    """A point joins the class with the nearest centroid."""

    classes: Summaries
    scale: Floats
    degeneracy: Degeneracy = None

    def predict(self, points: ArrayLike) -> Ints:
        filled = np.flatnonzero(self.classes.counts)
        block = AdaptiveBlock(_checked(points, self.classes))
        return filled[block.labels(self.classes.centroids[filled], self.scale)]

    def regions(self, box: Box) -> dict[int, Floats]:
        filled = np.flatnonzero(self.classes.counts)
        polygons = cells(self.classes.centroids[filled], box, self.scale)
        return dict(zip(filled.tolist(), polygons, strict=True))

    def predict_left_out(self, points: Floats, labels: Ints) -> Ints:
        """What each learning point is given by the rule learnt without it."""
        counts, centroids = self.classes.counts, self.classes.centroids
        distances = squared_distances(points, centroids, self.scale)
        # Without a point, its class's centroid is n_j / (n_j − 1) times as far from it.
        own = labels, np.arange(len(points))
        distances[own] *= (counts / np.maximum(counts - 1, 1))[labels] ** 2
        distances[counts == 0] = np.inf
        least = distances.min(axis=0)
        tied = distances <= least + doubt(least, reach(centroids, self.scale))
        winners: Ints = tied.argmax(axis=0)
        return winners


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
        for some in chunks(len(array), _ROWS_AT_ONCE):
            labels[some] = ((array[some] - self._origin) @ slopes.T + offsets).argmax(axis=1)
        return labels

    def regions(self, box: Box) -> dict[int, Floats]:
        filled = np.flatnonzero(self.classes.counts)
        slopes, offsets = self._scores()
        polygons = regions(slopes[filled], offsets[filled], self._origin, box)
        return dict(zip(filled.tolist(), polygons, strict=True))

    def predict_left_out(self, points: Floats, labels: Ints) -> Ints:
        """As `CentroidRule`'s, by the Sherman–Morrison formula; −1 where that does not hold."""
        counts, means = self.classes.counts, self._whitened(self.classes.centroids)
        ones = np.ones(means.shape[1])
        own = labels, np.arange(len(points))
        distances = squared_distances(self._whitened(points), means, ones)
        stretch = (counts / np.maximum(counts - 1, 1))[labels]
        remaining = 1 - stretch * distances[own]
        apart = squared_distances(means, means, ones)[:, labels]
        along = (distances + distances[own] - apart) / 2
        distances += stretch * along**2 / np.maximum(remaining, _FLAT)
        distances[own] *= stretch**2
        scores = _log(counts)[:, None] - (self._divisor - 1) * distances / 2
        scores[own] += (_log(np.maximum(counts - 1, 1)) - _log(np.maximum(counts, 1)))[labels]
        return np.where(remaining > 1e-6, scores.argmax(axis=0), -1)

    @property
    def _origin(self) -> Floats:
        origin: Floats = self.classes.whole.centroids[0]
        return origin

    @property
    def _divisor(self) -> int:
        """The pooled covariance is the within-class scatter divided by n, as J_W is."""
        return int(self.classes.counts.sum())

    def _whitened(self, points: Floats) -> Floats:
        return (points - self._origin) @ self.whitening

    def _scores(self) -> tuple[Floats, Floats]:
        means = self._whitened(self.classes.centroids)
        offsets = _log(self.classes.counts) - self._divisor * (means**2).sum(axis=1) / 2
        return self._divisor * means @ self.whitening.T, offsets


Rule = CentroidRule | LinearRule


@dataclass(frozen=True, eq=False)
class Discrimination:
    """A rule and its record. `confusion[i, j]` counts the points of class i that it gives j."""

    rule: Rule
    predicted: Ints
    confusion: Ints
    errors: int
    leave_one_out_errors: int


def learn(points: Floats, labels: Ints, k: int, name: RuleName, scale: Floats) -> Rule:
    """The rule for classes 0 … k − 1, of which some may be empty."""
    classes = summaries_of(points, labels, k)
    if name == "centroid":
        return CentroidRule(classes, scale)
    spread = np.sqrt(classes.scatters.sum(axis=0)) * classes.units
    if not spread.any():
        return CentroidRule(classes, scale, "no spread")
    spread[spread == 0] = 1
    correlation = np.zeros((len(spread), len(spread)))
    for some in chunks(len(points), _ROWS_AT_ONCE):
        offsets = (points[some] - classes.centroids[labels[some]]) / spread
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
) -> Discrimination:
    """Learn a rule and count its errors. A point alone in its class is a leave-one-out error."""
    rule = learn(points, labels, k, name, scale)
    predicted = rule.predict(points)
    left_out = np.empty(len(points), dtype=np.intp)
    for some in chunks(len(points), _ROWS_AT_ONCE):
        left_out[some] = rule.predict_left_out(points[some], labels[some])
        if progress is not None:
            progress.report(some.start / len(points))
    alone = rule.classes.counts[labels] == 1
    for index in np.flatnonzero((left_out < 0) & ~alone):
        rest = np.delete(points, index, axis=0), np.delete(labels, index)
        left_out[index] = learn(*rest, k, name, scale).predict(points[[index]])[0]
    return Discrimination(
        rule,
        predicted,
        cross_table(labels, predicted, (k, k)),
        errors=int(np.count_nonzero(predicted != labels)),
        leave_one_out_errors=int(np.count_nonzero(alone | (left_out != labels))),
    )


def _checked(points: ArrayLike, classes: Summaries) -> Floats:
    array, p = as_points(points), classes.centroids.shape[1]
    if array.shape[1] != p:
        raise InputError(
            tr("The rule was learnt on p = {p} columns, not {given}.", p=p, given=array.shape[1])
        )
    return array


def _log(counts: Ints) -> Floats:
    logs: Floats = np.log(counts, np.full(len(counts), -np.inf), where=counts > 0)
    return logs
