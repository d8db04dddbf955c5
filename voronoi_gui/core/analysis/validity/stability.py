"""Hennig's cluster-wise stability: how well each class comes back in bootstrap samples."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.analysis.rows import (
    are_whole,
    as_classes,
    frequencies,
    standing_at,
    stratified_sample,
)
from voronoi_gui.core.analysis.validity.batch import KMeansBatch
from voronoi_gui.core.arrays import Floats, Ints, frozen
from voronoi_gui.core.cloud import Cloud, as_cloud, summaries_of
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import generator

Grade = Literal["highly_stable", "stable", "doubtful", "unstable", "dissolved"]

SAMPLE = 5000
_FEWEST_RESAMPLES, _MOST_RESAMPLES = 20, 100
_WORK = 3e8  # resamples × fresh starts × points × k × (p + 20)
_FEWEST_STARTS, _MOST_STARTS, _STEPS = 3, 10, 25
_VALUES_AT_ONCE = 1 << 17


@dataclass(frozen=True, eq=False)
class Stability:
    """`jaccard` has each class's mean Jaccard index with its best match; NaN for an empty class.

    `sampled` is the size of the sample that stood in for the points, if one did.
    """

    jaccard: Floats
    resamples: int
    sampled: int | None

    @property
    def grades(self) -> list[Grade | None]:
        return [None if np.isnan(value) else grade(value) for value in self.jaccard]


def grade(jaccard: float) -> Grade:
    if jaccard >= 0.75:
        return "highly_stable" if jaccard >= 0.85 else "stable"
    if jaccard >= 0.6:
        return "doubtful"
    return "unstable" if jaccard > 0.5 else "dissolved"


def stability(
    points: ArrayLike | Cloud,
    labels: ArrayLike,
    k: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Stability:
    """Partition each resample afresh, and match the given classes with the new ones."""
    cloud, rng, progress = as_cloud(points), generator(seed), progress or Progress()
    labels, k = as_classes(labels, cloud.n, k)
    every = frequencies(cloud.weights, cloud.n)
    rows, counts = stratified_sample(labels, k, every, SAMPLE, rng)
    sampled = len(rows) < np.count_nonzero(every)
    filled, labels = np.unique(labels[rows], return_inverse=True)
    sample = (cloud.points[rows] - np.median(cloud.points[rows], axis=0)) * cloud.scale
    sample /= np.abs(sample).max() or 1.0
    centroids = summaries_of(sample, labels, len(filled), counts).centroids
    affordable = _WORK / (len(rows) * len(filled) * (cloud.p + 20))
    resamples = int(np.clip(affordable / _FEWEST_STARTS, _FEWEST_RESAMPLES, _MOST_RESAMPLES))
    fresh = int(np.clip(affordable / resamples, _FEWEST_STARTS, _MOST_STARTS))
    matches: list[Floats] = []
    while len(matches) < resamples:
        size = min(resamples - len(matches), 1 + _VALUES_AT_ONCE // (len(rows) * (cloud.p + 20)))
        if sampled or not are_whole(counts):
            drawn = counts * rng.multinomial(len(rows), np.full(len(rows), 1 / len(rows)), size)
        else:
            draws = round(min(counts.sum(), 2**53))
            drawn = rng.multinomial(draws, counts / counts.sum(), size).astype(np.float64)
        share = standing_at(len(matches) / resamples, progress)
        found = _partitions(sample, drawn, centroids, fresh, rng, share)
        matches += [_jaccard(labels, *each, len(filled)) for each in zip(found, drawn, strict=True)]
    jaccard = np.full(k, np.nan)
    jaccard[filled] = np.ma.masked_invalid(matches).mean(axis=0).filled(np.nan)
    return Stability(frozen(jaccard), resamples, len(rows) if sampled else None)


def _partitions(
    points: Floats,
    drawn: Floats,
    centroids: Floats,
    fresh: int,
    rng: np.random.Generator,
    progress: Progress,
) -> Ints:
    """For each resample, the best of the runs from the given centroids and from fresh starts.

    The first alone would flatter a poor partition, and the others alone would slight a good one.
    """
    batch = KMeansBatch(np.broadcast_to(points, (len(drawn), *points.shape)), drawn)
    starts = [np.tile(centroids, (len(drawn), 1, 1))]
    for _ in range(fresh):
        firsts = [rng.choice(len(points), p=weights / weights.sum()) for weights in drawn]
        starts.append(batch.grown(points[firsts][:, None], len(centroids), rng, progress))
    ends = [batch.partitions(batch.stepped(start, _STEPS, progress)) for start in starts]
    best = np.argmin([costs for _, costs in ends], axis=0)
    return np.array([ends[run][0][resample] for resample, run in enumerate(best)])


def _jaccard(given: Ints, found: Ints, weights: Floats, k: int) -> Floats:
    """Each given class's highest Jaccard index with a found one; NaN if none of it was drawn."""
    shared = np.bincount(given * k + found, weights, k * k).reshape(k, k)
    sizes = shared.sum(axis=1)
    either = sizes[:, None] + shared.sum(axis=0) - shared
    return np.where(sizes > 0, (shared / np.where(either, either, 1)).max(axis=1), np.nan)
