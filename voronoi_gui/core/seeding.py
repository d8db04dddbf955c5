"""Starting centres: k-means++ (Arthur and Vassilvitskii), random points (Forgy), or
farthest-first traversal (Gonzalez)."""

from collections.abc import Callable

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints, chunks
from voronoi_gui.core.checks import InputError, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.voronoi import squared_distances
from voronoi_gui.translation import tr

METHODS = ("k-means++", "random", "farthest")

# Up to this many points, each one is a candidate for a centre; beyond it a sample stands in.
_CANDIDATES = 30_000
_VALUES_AT_ONCE = 1 << 17


def generator(seed: int) -> np.random.Generator:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(tr("The seed must be a whole number, 0 or more, not {seed}.", seed=seed))
    return np.random.default_rng(seed)


def check_method(method: str) -> None:
    if method not in METHODS:
        raise InputError(
            tr("The method must be one of k-means++, random, farthest, not {name}.", name=method)
        )


def starting_centres(
    cloud: Cloud,
    k: int,
    method: str,
    seed: int,
    keep: Floats | None = None,
    progress: Progress | None = None,
) -> Floats:
    """k centres, the first ones being `keep`. Points repeat only once all are taken."""
    check_k(k)
    check_method(method)
    cloud = as_cloud(cloud).without_weightless()
    rng, progress = generator(seed), progress or Progress()
    centres = [] if keep is None else list(np.asarray(keep, dtype=np.float64)[:k])
    points, weights = weighted_sample(cloud, _CANDIDATES, rng, progress)
    while len(centres) < k and len(points):
        centres = _extended(centres, k, points, weights, cloud.scale, method, rng, progress)
        if len(centres) < k:  # rare points may have escaped the sample
            uncovered = np.flatnonzero(_gaps(cloud, np.array(centres), progress))
            chosen = uncovered[:: 1 + len(uncovered) // _CANDIDATES]
            points, weights = cloud.points[chosen], _weights_at(cloud, chosen)
    repeats = cloud.points[rng.integers(cloud.n, size=k - len(centres))]
    return np.array([*centres, *repeats])


def worst_served(cloud: Cloud, centres: Floats) -> Floats:
    """The point farthest from its centre, of those that have a weight."""
    cloud = as_cloud(cloud).without_weightless()
    point: Floats = cloud.points[_gaps(cloud, centres, Progress()).argmax()].copy()
    return point


def weighted_sample(
    cloud: Cloud, size: int, rng: np.random.Generator, progress: Progress
) -> tuple[Floats, Floats]:
    """At most `size` points, and the relative weight that each stands for, which is above 0.
    A small cloud is its own sample.

    A lightweight coreset (Bachem, Lucic and Krause): half of the draws go by squared distance from
    the centroid, so that outliers are not missed.
    """
    cloud = cloud.without_weightless()
    if cloud.n <= size:
        return cloud.points, _weights_at(cloud, np.arange(cloud.n))
    odds = _squared_offsets(cloud, lambda _: cloud.whole.centroids, progress)
    odds /= odds.max() or 1.0
    odds += np.average(odds, weights=cloud.relative_weights) or 1.0
    if cloud.relative_weights is not None:
        odds *= cloud.relative_weights
    odds *= size / odds.sum()
    marks = np.arange(size) + rng.random(size)
    drawn = np.searchsorted(np.cumsum(odds)[:-1], marks)
    places, times = np.unique(drawn, return_counts=True)
    return cloud.points[places], times / odds[places] * _weights_at(cloud, places)


def _weights_at(cloud: Cloud, places: Ints) -> Floats:
    weights = cloud.relative_weights
    return np.ones(len(places)) if weights is None else weights[places]


def _extended(
    centres: list[Floats],
    k: int,
    points: Floats,
    weights: Floats,
    scale: Floats,
    method: str,
    rng: np.random.Generator,
    progress: Progress,
) -> list[Floats]:
    """The centres with more from among the points, until there are k or all are taken."""
    points = np.asfortranarray(points)
    centres = list(centres) or [points[_draw(weights, rng)]]
    gaps = np.full(len(points), np.inf)
    for number in range(1, k):
        progress.report(number / k)
        np.minimum(gaps, squared_distances(points, centres[number - 1][None], scale)[0], out=gaps)
        if number < len(centres):
            continue
        if not gaps.any():
            break
        if method == "farthest":
            centres.append(points[gaps.argmax()])
        else:
            odds = gaps / gaps.max() if method == "k-means++" else gaps > 0
            centres.append(points[_draw(weights * odds, rng)])
    return centres


def _draw(odds: Floats, rng: np.random.Generator) -> int:
    totals = np.cumsum(odds)
    return int(np.searchsorted(totals, rng.random() * totals[-1], side="right"))


def _gaps(cloud: Cloud, centres: Floats, progress: Progress) -> Floats:
    """The squared distance from each point to its centre."""
    labels = cloud.labels(centres)
    return _squared_offsets(cloud, lambda part: centres.take(labels[part], axis=0), progress)


def _squared_offsets(cloud: Cloud, places: Callable[[slice], Floats], progress: Progress) -> Floats:
    """The squared distance from each point to its place, a part of the points at a time."""
    squares = np.empty(cloud.n)
    for part in chunks(cloud.n, _VALUES_AT_ONCE // cloud.p):
        progress.report()
        # Columns become rows, because NumPy is slow along an axis of length 2.
        offsets = np.subtract(cloud.points[part].T, places(part).T, order="C")
        offsets *= cloud.scale[:, None]
        offsets *= offsets
        offsets.sum(axis=0, out=squares[part])
    return squares
