"""Rousseeuw's silhouette, (b − a) / max(a, b), which is 0 for a point alone in its class.

a is a point's mean distance to the rest of its class, and b that to the nearest other class.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.analysis.rows import as_classes, frequencies, members_of, sample_of
from voronoi_gui.core.arrays import Floats, Ints, chunks, frozen
from voronoi_gui.core.cloud import Cloud, as_cloud, summaries_of
from voronoi_gui.core.parallel import in_parallel
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import generator
from voronoi_gui.core.voronoi import squared_distances

EXACT_WORK = 3e10  # pairs of points, times (p + 8)
_FEWEST_MEMBERS, _MOST_MEMBERS, _DRAWN_FOR_EACH = 32, 2000, 64
_PLAIN_POINTS = 2000  # NumPy is done with these before numba would have loaded
_PAIRS_AT_ONCE = 1 << 15
_WORK_AT_ONCE = 1 << 26


@dataclass(frozen=True, eq=False)
class Silhouettes:
    """Each row's silhouette, NaN if there is only one class.

    `sampled` is how many points stood in for each larger class, or None if all are exact.
    """

    values: Floats
    sampled: int | None


def silhouettes(
    points: ArrayLike | Cloud, labels: ArrayLike, seed: int = 0, progress: Progress | None = None
) -> Silhouettes:
    cloud = as_cloud(points)
    labels, k = as_classes(labels, cloud.n, None)
    n, pair = cloud.n, cloud.p + 8
    most = None
    if n * n * pair > EXACT_WORK:
        # In few columns, the bounds rule out most classes.
        affordable = EXACT_WORK / (n * pair * min(k, 2 + cloud.p))
        most = int(np.clip(affordable, _FEWEST_MEMBERS, _MOST_MEMBERS))
    counts, rng = frequencies(cloud.weights, n), generator(seed)
    return _silhouettes(
        cloud.points, labels, counts, cloud.scale, progress or Progress(), most, rng
    )


def mean_silhouette(
    points: Floats, labels: Ints, scale: Floats, progress: Progress, weights: Floats | None = None
) -> float | None:
    """The exact mean. None if there is one class, or each point is alone."""
    counts = frequencies(weights, len(points))
    if not 1 < len(np.unique(labels[counts > 0])) < counts.sum():
        return None
    found = _silhouettes(points, labels, counts, scale, progress, None, generator(0))
    return float(np.average(found.values, weights=counts))


def _silhouettes(
    points: Floats,
    labels: Ints,
    counts: Floats,
    scale: Floats,
    progress: Progress,
    most: int | None,
    rng: np.random.Generator,
) -> Silhouettes:
    k = int(labels.max()) + 1
    classes = summaries_of(points, labels, k, None if (counts == 1).all() else counts)
    if np.count_nonzero(classes.masses) < 2:
        return Silhouettes(frozen(np.full(len(points), np.nan)), None)
    progress.report()
    members, shares, exact = [], [], np.ones(k, np.bool_)
    for j, rows in enumerate(members_of(labels, k, counts)):
        progress.report()
        if most is not None and len(rows) > most:
            drawn, weights = sample_of(counts[rows], _DRAWN_FOR_EACH * most, rng)
            members.append(_stand_ins(points[rows[drawn]], weights, scale, most))
            shares.append(np.full(most, 1 / most))
            exact[j] = False
        else:
            members.append(points[rows])
            shares.append(counts[rows] / counts[rows].sum())
    means = _compiled_means if len(points) > _PLAIN_POINTS else _plain_means
    a, b = means(points, labels, members, shares, scale, progress)
    # A row is not its own neighbour.
    others = np.maximum(classes.masses - 1, 0)
    inside = counts > 0
    a *= np.where(inside, np.where(exact, classes.masses / np.maximum(others, 1), 1)[labels], 1)
    larger = np.maximum(a, b)
    defined = (larger > 0) & np.isfinite(larger) & ((others > 0)[labels] | ~inside)
    values = np.divide(b - a, larger, np.zeros(len(a)), where=defined)
    return Silhouettes(frozen(values), None if exact.all() else most)


def _stand_ins(points: Floats, weights: Floats, scale: Floats, count: int) -> Floats:
    """One point from each of `count` equally heavy shells around the centroid, centred on it."""
    centroid = np.average(points, axis=0, weights=weights)
    order = np.argsort(squared_distances(points, centroid[None], scale)[0], kind="stable")
    totals = np.cumsum(weights[order])
    chosen = points[order[np.searchsorted(totals, (np.arange(count) + 0.5) / count * totals[-1])]]
    centred: Floats = chosen + (centroid - chosen.mean(axis=0))
    return centred


def _plain_means(
    points: Floats,
    labels: Ints,
    members: list[Floats],
    shares: list[Floats],
    scale: Floats,
    progress: Progress,
) -> tuple[Floats, Floats]:
    """Each point's mean distance to its own class, and the least to another."""
    means = np.full((len(members), len(points)), np.inf)
    for row, own, weights in zip(means, members, shares, strict=True):
        if not len(own):
            continue
        columns = np.asfortranarray(own)
        for part in chunks(len(points), _PAIRS_AT_ONCE // len(own)):
            progress.report()
            squares = squared_distances(columns, points[part], scale)
            row[part] = (np.sqrt(squares) * weights).sum(axis=1)
    each = np.arange(len(points))
    a = means[labels, each]
    means[labels, each] = np.inf
    return a, means.min(axis=0)


def _compiled_means(
    points: Floats,
    labels: Ints,
    members: list[Floats],
    shares: list[Floats],
    scale: Floats,
    progress: Progress,
) -> tuple[Floats, Floats]:
    from voronoi_gui.core.analysis.validity.kernels import mean_distances
    from voronoi_gui.core.engine.compiled import for_kernel

    n, p = points.shape
    sizes = [len(own) for own in members]
    centroids = [
        own[0] + ((own - own[0]) * weights[:, None]).sum(axis=0) if len(own) else np.zeros(p)
        for own, weights in zip(members, shares, strict=True)
    ]
    classes = (
        for_kernel(np.concatenate(members).T),
        for_kernel(np.concatenate(shares)),
        for_kernel(np.cumsum([0, *sizes]), np.int64),
        for_kernel(np.transpose(centroids)),
        for_kernel(scale),
    )
    a, b = np.empty(n), np.empty(n)

    def measure(part: slice) -> None:
        progress.report(part.start / n)
        rows = for_kernel(points[part]), for_kernel(labels[part], np.int64)
        mean_distances(
            *rows, *classes, np.empty(len(sizes)), np.empty(max(sizes)), a[part], b[part]
        )

    in_parallel(measure, chunks(n, _WORK_AT_ONCE // (sum(sizes) * (p + 8))))
    return a, b
