"""The best partition for each of several k, scored so that a k can be suggested."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats, Ints, chunks
from voronoi_gui.core.checks import InputError, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud, summaries_of
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.search import TooFewPoints, find_best
from voronoi_gui.core.seeding import generator, starting_centres
from voronoi_gui.core.stepping import Result
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.core.voronoi import squared_distances
from voronoi_gui.translation import tr

SILHOUETTE_POINTS = 5000
_NEAR = 0.1
# Up to this many points, a search that confirms its result is still over in a moment.
_FEW_POINTS = 1000
_PAIRS_AT_ONCE = 1 << 15


@dataclass(frozen=True, eq=False)
class Score:
    """An index is None where it is undefined. `sampled` is the silhouette's sample size."""

    k: int
    centres: Floats
    inertia: Inertia
    calinski_harabasz: float | None
    silhouette: float | None
    sampled: int | None


def survey(
    points: "ArrayLike | Cloud",
    ks: Iterable[int],
    seed: int = 0,
    *,
    standardize: bool = False,
    progress: Progress | None = None,
) -> Iterator[Score]:
    """A score for each k in ascending order, leaving out those that the points cannot fill."""
    cloud, progress = as_cloud(points, standardize), progress or Progress()
    wanted = _checked(ks)
    sampled = SILHOUETTE_POINTS if cloud.n > SILHOUETTE_POINTS else None
    sample = generator(seed).choice(cloud.n, sampled or cloud.n, replace=False)
    last: Result | None = None
    for done, k in enumerate(wanted):
        share = _standing_at(done / len(wanted), progress)
        try:
            best = _best_after(last, cloud, k, seed, share)
        except TooFewPoints:
            if last is None:
                raise
            return
        share.report()  # a cancelled search returns a poor result, which must not be scored
        width = silhouette(cloud.points[sample], best.labels[sample], cloud.scale, share)
        index = calinski_harabasz(best.inertia, cloud.n, k)
        yield Score(k, best.centres, best.inertia, index, width, sampled)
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


def calinski_harabasz(inertia: Inertia, n: int, k: int) -> float | None:
    """(J_M / (k − 1)) / (J_W / (n − k))."""
    if k == 1 or not inertia.within:
        return None
    return inertia.between / inertia.within * (n - k) / (k - 1)


def silhouette(points: Floats, labels: Ints, scale: Floats, progress: Progress) -> float | None:
    """Rousseeuw's mean of (b − a) / max(a, b), which is 0 for a point alone in its class.

    a is a point's mean distance to the rest of its class, and b that to the nearest other class.
    """
    names, labels = np.unique(labels, return_inverse=True)
    if not 1 < len(names) < len(points):
        return None
    classes = summaries_of(points, labels, len(names))
    own = labels == np.arange(len(names))[:, None]
    # A mean distance to a class lies between d and √(d² + J_j), d being that to its centroid.
    floors = squared_distances(points, classes.centroids, scale)
    ceilings = np.where(own, np.inf, floors + classes.class_inertias(scale)[:, None])
    needed = own | (floors <= ceilings.min(axis=0))
    means = np.full(own.shape, np.inf)
    for row, askers, members in zip(means, needed, own, strict=True):
        row[askers] = _mean_distances(points[askers], points[members], scale, progress)
    sizes = classes.counts[labels]
    a = means.T[own.T] * sizes / np.maximum(sizes - 1, 1)
    b = np.where(own, np.inf, means).min(axis=0)
    larger = np.maximum(a, b)
    return float(
        np.divide(b - a, larger, np.zeros_like(a), where=(sizes > 1) & (larger > 0)).mean()
    )


def _checked(ks: Iterable[int]) -> list[int]:
    wanted = set()
    for k in ks:
        check_k(k)
        wanted.add(int(k))
    if not wanted:
        raise InputError(tr("The range of k is empty."))
    return sorted(wanted)


def _standing_at(fraction: float, progress: Progress) -> Progress:
    return Progress(lambda _: progress.report(fraction))


def _best_after(last: Result | None, cloud: Cloud, k: int, seed: int, progress: Progress) -> Result:
    """A short search, whose J_W is below that of the last, smaller k."""
    effort = 0.3 if cloud.n <= _FEW_POINTS else 0.1
    search = partial(find_best, cloud, k, seed, effort=effort, progress=progress)
    best = search()
    if last is None or best.inertia.within < last.inertia.within:
        return best
    return search(start=starting_centres(cloud, k, "k-means++", seed, last.centres, progress))


def _mean_distances(points: Floats, members: Floats, scale: Floats, progress: Progress) -> Floats:
    members = np.asfortranarray(members)
    means = np.empty(len(points))
    for part in chunks(len(points), _PAIRS_AT_ONCE // len(members)):
        progress.report()
        squares = squared_distances(members, points[part], scale)
        means[part] = np.sqrt(squares, out=squares).mean(axis=1)
    return means
