"""The best partition for each of several k, scored so that a k can be suggested."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.analysis.rows import frequencies, sample_of, standing_at, stratified_sample
from voronoi_gui.core.analysis.validity.noise import NoiseComparison, NoiseTest
from voronoi_gui.core.analysis.validity.silhouette import mean_silhouette
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.search import TooFewPoints, find_best
from voronoi_gui.core.seeding import generator, starting_centres
from voronoi_gui.core.stepping import Result
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.translation import tr

Reason = Literal["untested", "like_noise", "repeats", "silhouette", "both_indices", "beats_noise"]
Separation = Literal["strong", "reasonable", "weak", "none"]

SILHOUETTE_POINTS = 5000
_NEAR = 0.1
# Up to this many points, a search that confirms its result is still over in a moment.
_FEW_POINTS = 1000


@dataclass(frozen=True, eq=False)
class Score:
    """An index is None where it is undefined. `sampled` is the silhouette's sample size."""

    k: int
    centres: Floats
    inertia: Inertia
    calinski_harabasz: float | None
    silhouette: float | None
    sampled: int | None
    noise: NoiseComparison | None = None

    @property
    def separation(self) -> Separation | None:
        """Kaufman and Rousseeuw's reading of the silhouette."""
        if self.silhouette is None:
            return None
        if self.silhouette > 0.5:
            return "strong" if self.silhouette > 0.7 else "reasonable"
        return "weak" if self.silhouette > 0.25 else "none"


@dataclass(frozen=True, eq=False)
class Choice:
    """A suggested k, and why.

    `evidence` has the figures behind it: the suggested k's score or, where noise does as well at
    every k, that of the k that the indices favour. It is None if nothing could be tested.
    """

    suggested: int
    reason: Reason
    evidence: Score | None
    scores: tuple[Score, ...]

    @classmethod
    def of(cls, scores: Iterable[Score]) -> Choice:
        """What the indices favour among the k that beat noise; 1 if none does."""
        scores = tuple(scores)
        by_k = {score.k: score for score in scores}
        for score in scores:
            if not score.inertia.within and math.isclose(score.silhouette or 0, 1):
                return cls(score.k, "repeats", score, scores)
        tested = [score for score in scores if score.noise and score.silhouette is not None]
        if not tested:
            return cls(1, "untested", None, scores)
        real = [score for score in tested if score.noise and score.noise.beaten]
        if not real:
            return cls(1, "like_noise", by_k[suggest(tested)], scores)
        k = suggest(real)
        if k != suggest(tested):
            return cls(k, "beats_noise", by_k[k], scores)
        widest = max(tested, key=lambda score: score.silhouette or 0.0)
        return cls(k, "silhouette" if widest.k == k else "both_indices", by_k[k], scores)

    @property
    def close_call(self) -> Score | None:
        """Where no k beats noise, the lowest that nearly does."""
        near = (score for score in self.scores if score.noise and score.noise.nearly_beaten)
        return next(near, None) if self.reason == "like_noise" else None

    @property
    def at_limit(self) -> bool:
        """Whether the range ends at the suggestion, so that a larger k may be better still."""
        return self.suggested == self.scores[-1].k > 1 and self.reason != "repeats"


def choose_k(
    points: ArrayLike | Cloud,
    ks: Iterable[int] = range(1, 11),
    seed: int = 0,
    *,
    standardize: bool = False,
    weights: ArrayLike | None = None,
    progress: Progress | None = None,
) -> Choice:
    """Score each k and suggest one. That is 1, in the range or not, unless some k beats noise."""
    return Choice.of(survey(as_cloud(points, standardize, weights), ks, seed, progress=progress))


def survey(
    points: ArrayLike | Cloud,
    ks: Iterable[int],
    seed: int = 0,
    *,
    standardize: bool = False,
    progress: Progress | None = None,
) -> Iterator[Score]:
    """A score for each k in ascending order, leaving out those that the points cannot fill."""
    cloud, progress = as_cloud(points, standardize), progress or Progress()
    wanted = _checked(ks)
    rng, counts = generator(seed), frequencies(cloud.weights, cloud.n)
    sampled = np.count_nonzero(counts) > SILHOUETTE_POINTS
    common = sample_of(counts, SILHOUETTE_POINTS, rng)
    noise = NoiseTest(cloud, wanted[-1], rng)
    last: Result | None = None
    for done, k in enumerate(wanted):
        share = standing_at(done / len(wanted), progress)
        try:
            best = _best_after(last, cloud, k, seed, share)
        except TooFewPoints:
            if last is None:
                raise
            return
        share.report()  # a cancelled search returns a poor result, which must not be scored
        sample, weights = common
        if len(np.unique(best.labels[sample])) < k:
            sample, weights = stratified_sample(best.labels, k, counts, SILHOUETTE_POINTS, rng)
        width = mean_silhouette(
            cloud.points[sample], best.labels[sample], cloud.scale, share, weights
        )
        index = calinski_harabasz(best.inertia, float(counts.sum()), k)
        size = len(sample) if sampled else None
        against_noise = noise.at(k, best.inertia, share)
        yield Score(k, best.centres, best.inertia, index, width, size, against_noise)
        last = best


def suggest(scores: Iterable[Score]) -> int:
    """Of the k whose silhouette is near the highest, the one with the best Calinski–Harabasz.

    The silhouette alone lumps neighbouring clusters together; the other alone often never peaks.
    """
    scores = list(scores)
    widths = {score: score.silhouette for score in scores if score.silhouette is not None}
    if not widths:
        return min(score.k for score in scores)
    highest = max(widths.values())
    near = [score for score, width in widths.items() if width >= highest - _NEAR * abs(highest)]
    # Beside a silhouette, the index is undefined only where J_W = 0.
    return max(near, key=lambda score: score.calinski_harabasz or math.inf).k


def calinski_harabasz(inertia: Inertia, n: float, k: int) -> float | None:
    """(J_M / (k − 1)) / (J_W / (n − k))."""
    if k == 1 or not inertia.within:
        return None
    return inertia.between / inertia.within * (n - k) / (k - 1)


def _checked(ks: Iterable[int]) -> list[int]:
    wanted = set()
    for k in ks:
        check_k(k)
        wanted.add(int(k))
    if not wanted:
        raise InputError(tr("The range of k is empty."))
    return sorted(wanted)


def _best_after(last: Result | None, cloud: Cloud, k: int, seed: int, progress: Progress) -> Result:
    """A short search, whose J_W is below that of the last, smaller k."""
    effort = 0.3 if cloud.n <= _FEW_POINTS else 0.1
    search = partial(find_best, cloud, k, seed, effort=effort, progress=progress)
    best = search()
    if last is None or best.inertia.within < last.inertia.within:
        return best
    return search(start=starting_centres(cloud, k, "k-means++", seed, last.centres, progress))
