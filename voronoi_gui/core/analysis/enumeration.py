"""Every partition of a few points into k classes, ranked by J_W."""

import math
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Bools, Floats, Ints, frozen
from voronoi_gui.core.checks import InputError, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud, summaries_of
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.voronoi import RELATIVE_ERROR, doubt, reach, squared_distances, tied_centres
from voronoi_gui.translation import tr

LIMIT = 5_000_000
MAX_POINTS = 40

_PARTITIONS_AT_ONCE = 1 << 11
_BITS_AT_ONCE = 8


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
        renumbered = _fixed_numbering(self.cloud, labels)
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


def all_partitions(
    points: "ArrayLike | Cloud", k: int, progress: Progress | None = None
) -> Ranking:
    """Every partition into k non-empty classes, with its J_W and J_M."""
    cloud = as_cloud(points)
    _check_listable(cloud.n, k)
    progress = progress or Progress()
    evaluator = _Evaluator(cloud, k)
    count = count_partitions(cloud.n, k)
    within, between, fixed = np.empty(count), np.empty(count), np.empty(count, dtype=np.bool_)
    # Once glibc has freed a large block it reuses smaller ones, which halves the loop's time.
    np.empty(1 << 21)
    for start in range(0, count, _PARTITIONS_AT_ONCE):
        progress.report(start / count)
        serials = np.arange(start, min(start + _PARTITIONS_AT_ONCE, count))
        labels = _labels_at(serials, cloud.n, k)
        within[serials], between[serials], fixed[serials] = evaluator.of_many(labels)
    within = _levelled(within)
    progress.report(1.0)
    order = np.argsort(within, kind="stable")
    columns = frozen(within[order]), frozen(between[order]), frozen(fixed[order])
    return Ranking(cloud, k, *columns, order)


def best_of_all(cloud: Cloud, k: int) -> tuple[Ints, float]:
    """The labels and the scatter of the best partition, where there are only some thousands."""
    labels = _labels_at(np.arange(count_partitions(cloud.n, k)), cloud.n, k)
    masks, classes = _distinct_classes(labels, k)
    scatters = _Evaluator(cloud, k).measure(masks)[2][classes].sum(axis=1)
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


class _SubsetSums:
    """Sums of a table's rows, for subsets given as bit masks. Looking them up is faster than a
    product of matrices, and gives the same bits with any number of threads."""

    def __init__(self, table: Floats) -> None:
        self._parts = []
        for start in range(0, len(table), _BITS_AT_ONCE):
            sums = np.zeros((1, table.shape[1]))
            for row in table[start : start + _BITS_AT_ONCE]:
                sums = np.concatenate([sums, sums + row])
            self._parts.append(sums)

    def __call__(self, masks: Ints) -> Floats:
        total: Floats = self._parts[0].take(masks % (1 << _BITS_AT_ONCE), axis=0)
        for number, sums in enumerate(self._parts[1:], start=1):
            total += sums.take((masks >> number * _BITS_AT_ONCE) % len(sums), axis=0)
        return total


class _Evaluator:
    """Measures many partitions at once, working out each class that occurs only once."""

    def __init__(self, cloud: Cloud, k: int) -> None:
        self.cloud, self.k = cloud, k
        whole = cloud.whole
        offsets = ((cloud.points - whole.centroids) - whole.residuals) * cloud.scale
        pairs = squared_distances(cloud.points, cloud.points, cloud.scale)
        self.weights = cloud.relative_weights
        column = np.ones((cloud.n, 1)) if self.weights is None else self.weights[:, None]
        self.offset_sums = _SubsetSums(offsets * column)
        self.distance_sums = _SubsetSums(pairs * column)
        self.mass_sums, self.widest = _SubsetSums(column), pairs.max()
        self.first_twins = pairs.argmin(axis=1)
        self.reach = reach(cloud.points, cloud.scale)

    def measure(self, masks: Ints) -> tuple[Bools, Floats, Floats]:
        """Each class's members, each point's Σ squared distance to them, and its n_j J_j."""
        octets = masks.astype("<u8").view(np.uint8).reshape(-1, 8)
        members = np.unpackbits(octets, axis=1, count=self.cloud.n, bitorder="little").view(
            np.bool_
        )
        # From the distances between points: n_j J_j is their sum over a class's pairs, over n_j.
        distances = self.distance_sums(masks)
        masses = self._masses(masks)
        if self.weights is None:
            return members, distances, np.einsum("ci,ci->c", distances, members) / (2 * masses)
        shares = members * self.weights / np.where(masses, masses, 1)[:, None]
        return members, distances, np.einsum("ci,ci->c", distances, shares) / 2

    def _masses(self, masks: Ints) -> Floats:
        if self.weights is None:
            return np.bitwise_count(masks).astype(np.float64)
        return self.mass_sums(masks)[:, 0]

    def of_many(self, labels: Ints) -> tuple[Floats, Floats, Bools]:
        """J_W, J_M and whether it is a fixed point, for each row of labels."""
        masks, classes = _distinct_classes(labels, self.k)
        members, distances, scatters = self.measure(masks)
        masses = self._masses(masks)
        sizes = np.where(masses, masses, 1)
        distances -= scatters[:, None]
        distances /= sizes[:, None]  # now from each point to the class's centroid
        sums = self.offset_sums(masks)
        spreads = np.einsum("ca,ca->c", sums, sums) / sizes * (self.k > 1)
        scatter = scatters[classes].sum(axis=1)
        leads = _least_leads(distances, members, classes, labels)
        farthest = 2 * scatter  # no point is farther from its centroid, unless it is light
        if self.weights is not None:
            farthest = np.full_like(scatter, self.widest)
            leads[~masses[classes].all(axis=1)] = -np.inf  # such a class has no centroid
        fixed = self._fixed(labels, leads, doubt(farthest, self.reach))
        mass = self.cloud.relative_mass
        return scatter / mass, spreads[classes].sum(axis=1) / mass, fixed

    def _fixed(self, labels: Ints, leads: Floats, margins: Floats) -> Bools:
        fixed = leads > margins
        unsure = np.flatnonzero(np.abs(leads) <= margins)
        # No Voronoi partition separates equal points.
        unsure = unsure[(labels[unsure] == labels[unsure][:, self.first_twins]).all(axis=1)]
        fixed[unsure] = [_fixed_numbering(self.cloud, row) is not None for row in labels[unsure]]
        return fixed


def _distinct_classes(labels: Ints, k: int) -> tuple[Ints, Ints]:
    """The distinct classes as bit masks, and which k of them make up each partition."""
    m, n = labels.shape
    slots = labels.T + k * np.arange(m)
    bits = np.repeat(2.0 ** np.arange(n), m)
    masks, classes = np.unique(np.bincount(slots.ravel(), bits), return_inverse=True)
    return masks.astype(np.int64), classes.reshape(m, k)


def _least_leads(distances: Floats, members: Bools, classes: Ints, labels: Ints) -> Floats:
    """For each partition, the least by which a point is nearer its own centroid than any other."""
    own = distances[np.take_along_axis(classes, labels, axis=1), np.arange(labels.shape[1])]
    foreign = np.where(members, np.inf, distances)
    nearest_other = foreign[classes[:, 0]]
    for column in classes.T[1:]:
        np.minimum(nearest_other, foreign.take(column, axis=0), out=nearest_other)
    leads: Floats = (nearest_other - own).min(axis=1)
    return leads


def _fixed_numbering(cloud: Cloud, labels: Ints) -> Ints | None:
    """The labels, renumbered if ties need it, that a step leaves unchanged; None if none do."""
    k = int(labels.max()) + 1
    classes = summaries_of(cloud.points, labels, k, cloud.weights)
    if not classes.masses.all():
        return None
    tied = tied_centres(cloud.points, classes.centroids, cloud.scale)
    if (tied.argmax(axis=0) == labels).all():
        return labels
    if not tied[labels, np.arange(cloud.n)].all():
        return None
    # A point's own class must come before every other that it is tied with.
    earlier = {j: set(labels[tied[j]].tolist()) - {j} for j in range(k)}
    try:
        return np.argsort(list(TopologicalSorter(earlier).static_order()))[labels]
    except CycleError:
        return None
