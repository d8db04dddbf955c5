"""Every partition of a few points into k classes, ranked by J_W."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.analysis.class_masks import (
    PartitionMeasurer,
    distinct_classes,
    fixed_numbering,
)
from voronoi_gui.core.arrays import Bools, Floats, Ints, frozen
from voronoi_gui.core.checks import InputError, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.voronoi import RELATIVE_ERROR
from voronoi_gui.translation import tr

LIMIT = 5_000_000
MAX_POINTS = 40

_PARTITIONS_AT_ONCE = 1 << 11


@dataclass(frozen=True, eq=False)
class Ranking:
    """All partitions, the best first. Those of equal J_W are in dictionary order of their labels.

    A partition is `fixed` if a step leaves it unchanged under some numbering of its classes.
    """

    cloud: Cloud
    k: int
    within: Floats
    between: Floats
    fixed: Bools
    _serials: Ints  # places in dictionary order

    def __len__(self) -> int:
        return len(self.within)

    def labels(self, rank: int) -> Ints:
        """The class of each point. Classes are numbered in order of first appearance, unless a
        fixed point needs another numbering for its ties to fall the right way."""
        labels: Ints = _labels_at(self._serials[[rank]], self.cloud.n, self.k)[0]
        renumbered = fixed_numbering(self.cloud, labels)
        return labels if renumbered is None else renumbered


def count_partitions(n: int, k: int) -> int:
    """The number of partitions of n points into k non-empty classes: Stirling's S(n, k)."""
    if not 0 <= k <= n:
        return 0
    onto: int = sum((-1) ** j * math.comb(k, j) * (k - j) ** n for j in range(k + 1))
    return onto // math.factorial(k)


def log10_count(n: int, k: int) -> float:
    """Roughly log₁₀ S(n, k), at once for any n; 0 where there is at most one partition."""
    return _log10_count(n, k) if 1 < k < n else 0.0


def can_list(n: int, k: int) -> bool:
    return 1 <= k <= n <= MAX_POINTS and count_partitions(n, k) <= LIMIT


def all_partitions(points: ArrayLike | Cloud, k: int, progress: Progress | None = None) -> Ranking:
    """Every partition into k non-empty classes, with its J_W and J_M."""
    cloud = as_cloud(points)
    _check_listable(cloud.n, k)
    progress = progress or Progress()
    measurer = PartitionMeasurer(cloud, k)
    count = count_partitions(cloud.n, k)
    within, between, fixed = np.empty(count), np.empty(count), np.empty(count, dtype=np.bool_)
    # Once glibc has freed a large block it reuses smaller ones, which halves the loop's time.
    np.empty(1 << 21)
    for start in range(0, count, _PARTITIONS_AT_ONCE):
        progress.report(start / count)
        serials = np.arange(start, min(start + _PARTITIONS_AT_ONCE, count))
        labels = _labels_at(serials, cloud.n, k)
        within[serials], between[serials], fixed[serials] = measurer.of_many(labels)
    within = _levelled(within)
    progress.report(1.0)
    order = np.argsort(within, kind="stable")
    columns = frozen(within[order]), frozen(between[order]), frozen(fixed[order])
    return Ranking(cloud, k, *columns, order)


def best_of_all(cloud: Cloud, k: int) -> tuple[Ints, float]:
    """The labels and the scatter of the best partition, where there are only some thousands."""
    labels = _labels_at(np.arange(count_partitions(cloud.n, k)), cloud.n, k)
    masks, classes = distinct_classes(labels, k)
    scatters = PartitionMeasurer(cloud, k).measure(masks)[2][classes].sum(axis=1)
    return labels[_levelled(scatters).argmin()], float(scatters.min())


def _check_listable(n: int, k: int) -> None:
    check_k(k)
    if k > n:
        raise InputError(tr("k = {k} needs at least as many points, not {n}.", k=k, n=n))
    if not can_list(n, k):
        raise InputError(tr("The list is limited to 5,000,000 partitions and 40 points."))


def _log10_count(n: int, k: int) -> float:
    """log₁₀ S(n, k) for 1 < k < n, by Temme's approximation, which is good to about 0.1 / n."""
    ratio = n / k
    root = 0.0  # Newton's method climbs to the solution below 1 of G = ratio · exp(G − ratio)
    for _ in range(40):
        image = ratio * math.exp(root - ratio)
        root += (image - root) / (1 - image)
    logarithm = (
        math.log((ratio - 1) / (ratio * (1 - root))) / 2
        + (n - k) * math.log((ratio - 1) / (ratio - root))
        + n * math.log(k)
        + k * (1 - root - math.log(n))
        + math.lgamma(n + 1)
        - math.lgamma(k + 1)
        - math.lgamma(n - k + 1)
    )
    return logarithm / math.log(10)


@cache
def _completions(n: int, k: int) -> Ints:
    """[i, c]: the ways to label the points from i onwards when c classes have been opened."""
    ways = np.zeros((n + 1, k + 2), dtype=np.int64)
    ways[n, k] = 1
    for i in reversed(range(n)):
        opened = np.arange(min(i, k) + 1)
        ways[i, opened] = opened * ways[i + 1, opened] + ways[i + 1, opened + 1]
    return ways


def _labels_at(serials: Ints, n: int, k: int) -> Ints:
    """The (m, n) labels, as restricted growth strings, at these places in dictionary order."""
    labels = np.empty((n, len(serials)), dtype=np.intp)
    rest, opened = serials.copy(), np.zeros(len(serials), dtype=np.intp)
    for point, ways in enumerate(_completions(n, k)[1:]):
        each = ways[opened]
        # Each old class accounts for `each` partitions; after those, the point opens a new one.
        label = np.where(rest >= opened * each, opened, rest // np.maximum(each, 1))
        rest -= label * each
        opened += label == opened
        labels[point] = label
    return labels.T


def _levelled(values: Floats) -> Floats:
    """Values that differ only by rounding, made equal."""
    order = np.argsort(values)
    rising = values[order]
    is_new = np.diff(rising, prepend=-np.inf) > RELATIVE_ERROR * rising
    levelled = np.empty_like(values)
    levelled[order] = rising[is_new][np.cumsum(is_new) - 1]
    return levelled
