"""How well data with no classes can be partitioned: a Monte Carlo test after the gap statistic
(Tibshirani, Walther and Hastie) and SigClust (Liu, Hayes, Nobel and Marron)."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.rows import frequencies, sample_of
from voronoi_gui.core.analysis.validity.batch import KMeansBatch
from voronoi_gui.core.arrays import EPSILON, Floats, distinct_points
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Inertia

_SAMPLE, _SAMPLE_PER_CLASS = 2000, 30
_AXES = 30
_POINTS_OF_EACH_KIND, _FEWEST_SETS, _MOST_SETS = 8000, 6, 30
_RUNS = 3  # on our own points
_STEPS = 12
# To beat noise, log(J_M / J_W) must exceed its mean by a margin and some standard deviations.
_MARGIN, _DEVIATIONS = 0.04, 3.5
_NEARLY = 0.75  # of the way from noise to what is needed


@dataclass(frozen=True)
class NoiseComparison:
    """J_M / J at one k: ours, that of each kind of noise, and what it takes to beat both clearly.

    All come from one quick method, so `ours` may differ a little from the best partition's.
    """

    ours: float
    uniform: float
    gaussian: float
    needed: float
    sets: int  # of each kind
    sampled: int | None  # the size of the sample, if one stood in for the points

    @property
    def beaten(self) -> bool:
        return self.ours > self.needed

    @property
    def nearly_beaten(self) -> bool:
        noise = max(self.uniform, self.gaussian)
        return self.ours > noise + _NEARLY * (self.needed - noise)


class NoiseTest:
    """Partitions the points beside uniform and Gaussian sets of the same covariance and weights.

    Equal points count as one heavier point, because repeating noise does not make classes of it.
    """

    def __init__(self, cloud: Cloud, largest_k: int, rng: np.random.Generator) -> None:
        size, counts = (
            max(_SAMPLE, _SAMPLE_PER_CLASS * largest_k),
            frequencies(cloud.weights, cloud.n),
        )
        rows, weights = sample_of(counts, size, rng)
        self._sampled = size if np.count_nonzero(counts) > size else None
        points, weights = distinct_points(cloud.points[rows], weights)
        shares = weights / weights.sum()
        ours, self._rest = _principal_components((points - points[0]) * cloud.scale, shares)
        self._n, self._rng = len(ours), rng
        self._sets = int(np.clip(_POINTS_OF_EACH_KIND // self._n, _FEWEST_SETS, _MOST_SETS))
        shape = (self._sets, *ours.shape)
        noise = np.concatenate([rng.random(shape), rng.standard_normal(shape)])
        sets = np.concatenate(
            [[ours] * _RUNS, _whitened(noise, shares) * np.sqrt(shares @ ours**2)]
        )
        self._batch = KMeansBatch(sets, np.tile(shares, (len(sets), 1)))
        self._centres = self._batch.means

    def at(self, k: int, best: Inertia, progress: Progress) -> NoiseComparison | None:
        """Call with ascending k. None at 1, and with fewer than two distinct points a class."""
        if not 1 < k <= self._n / 2:
            return None
        start = self._batch.grown(self._centres, k, self._rng, progress)
        self._centres = self._batch.stepped(start, _STEPS, progress)
        within = np.clip(
            self._batch.partitions(self._centres)[1] + self._rest, EPSILON, 1 - EPSILON
        )
        odds = np.log((1 - within) / within)
        noise = odds[_RUNS:].reshape(2, self._sets)
        means = noise.mean(axis=1)
        # Few sets give a poor estimate of the deviation, as in Student's t.
        deviations = noise.std(axis=1, ddof=1) * (1 + 3 / self._sets)
        needed = (means + _MARGIN + _DEVIATIONS * deviations).max()
        figures = np.r_[odds[:_RUNS].mean(), means, needed]
        ours, uniform, gaussian, bar = (0.5 + 0.5 * np.tanh(figures / 2)).tolist()
        if self._sampled:  # a small, distant class may have escaped the sample
            ours = max(ours, best.explained or 0.0)
        return NoiseComparison(ours, uniform, gaussian, bar, self._sets, self._sampled)


def _principal_components(points: Floats, shares: Floats) -> tuple[Floats, float]:
    """The points on their main axes, scaled to J = 1, and the inertia that those axes leave out."""
    offsets = points - shares @ points
    if not offsets.any():
        return offsets[:, :0], 0.0
    offsets /= np.abs(offsets).max()
    _, spreads, axes = np.linalg.svd(offsets * np.sqrt(shares)[:, None], full_matrices=False)
    kept = min(_AXES, len(points) - 1, int(np.count_nonzero(spreads > 1e-9 * spreads[0])))
    total = np.linalg.norm(spreads)
    return offsets @ axes[:kept].T / total, float(((spreads[kept:] / total) ** 2).sum())


def _whitened(sets: Floats, shares: Floats) -> Floats:
    """Each set with a mean of 0 and the identity as its covariance, turned as little as can be."""
    offsets = sets - (shares @ sets)[:, None]
    variances, axes = np.linalg.eigh(offsets.transpose(0, 2, 1) * shares @ offsets)
    scaled = axes / np.sqrt(np.maximum(variances, EPSILON))[:, None]
    whitened: Floats = offsets @ (scaled @ axes.transpose(0, 2, 1))
    return whitened
