"""Ward's method: always make the merge that moves the least from J_M to J_W.

Merging a and b moves p_a·p_b / (p_a + p_b) · ‖g_a − g_b‖².
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.analysis.hierarchy.tree import FEW_POINTS, Hierarchy
from voronoi_gui.core.analysis.rows import frequencies
from voronoi_gui.core.arrays import Floats, Ints, chunks
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.voronoi import doubt, nearest, reach
from voronoi_gui.translation import tr

_WIDEST_TIE = 1e-5  # of a cost, however coarsely the points were rounded
_MOST_WORK = 2e11
_PLAIN_PAIRS = 1 << 24
_ROWS_AT_ONCE = 1 << 14


def most_points(p: int) -> int:
    """The limit for p columns. A search looks at about 8·2^p points, or at all of them."""
    limit = max(_MOST_WORK / (p * 8 * 2.0 ** min(p, 64)), math.sqrt(_MOST_WORK / p))
    return int(round(limit, 1 - int(math.log10(limit))))


def ward(
    points: ArrayLike | Cloud,
    *,
    standardize: bool = False,
    weights: ArrayLike | None = None,
    progress: Progress | None = None,
) -> Hierarchy:
    """The exact hierarchy. Points of weight 0 first join their nearest neighbours, at no cost."""
    cloud, progress = as_cloud(points, standardize, weights), progress or Progress()
    if cloud.n > most_points(cloud.p):
        raise InputError(
            tr(
                "With this many columns, Ward's hierarchy takes up to {limit} rows, not {n}.",
                limit=most_points(cloud.p),
                n=cloud.n,
            )
        )
    # Moving towards the origin rounds no more than the points were rounded already.
    places = (cloud.points - np.clip(0, *cloud.bounds)) * cloud.scale
    counts = frequencies(cloud.weights, cloud.n)
    heavy, weightless = np.flatnonzero(counts), np.flatnonzero(counts == 0)
    shares = counts[heavy] / counts.sum()
    if len(heavy) <= FEW_POINTS:
        pairs, costs = _greedy(places[heavy], shares, _reach(cloud, places, heavy), progress)
    else:
        from voronoi_gui.core.analysis.hierarchy.chain import merges

        pairs, costs = merges(places[heavy], shares, progress)
    if len(weightless):
        hosts = heavy[_nearest_of(places[heavy], places[weightless], progress)]
        pairs = _with_guests(heavy[pairs], hosts, weightless)
        costs = np.r_[np.zeros(len(weightless)), costs]
    return Hierarchy.of(pairs, costs, float(counts.sum()), progress)


def _reach(cloud: Cloud, places: Floats, rows: Ints) -> float:
    """What sets the size of rounding errors. Whole numbers had none before they were moved."""
    points = cloud.points[rows]
    whole = (points == np.round(points)).all(axis=0)
    return reach(np.where(whole, places[rows], points * cloud.scale), np.ones(cloud.p))


def _greedy(
    centroids: Floats, shares: Floats, point_reach: float, progress: Progress
) -> tuple[Ints, Floats]:
    """The merges by the definition. Of equal costs, that of the lowest-numbered points goes first.

    A class lives on in its lowest row. `table` has the cost of each pair, above the diagonal.
    """
    n = len(centroids)
    table, alive = np.full((n, n), np.inf), np.ones(n, np.bool_)

    def costs_from(row: int, others: slice | Ints) -> Floats:
        offsets = centroids[others] - centroids[row]
        factors = shares[others] * shares[row] / (shares[others] + shares[row])
        costs: Floats = factors * np.einsum("np,np->n", offsets, offsets)
        return costs

    for row in range(n):
        progress.report()
        table[row, row + 1 :] = costs_from(row, slice(row + 1, n))
    cheapest = table.min(axis=1)
    pairs, costs = np.empty((n - 1, 2), np.intp), np.empty(n - 1)
    for merge in range(n - 1):
        progress.report(merge / n)
        least = cheapest.min()
        rounding = float(doubt(least, point_reach * math.sqrt(shares.max())))
        bar = least + min(rounding, _WIDEST_TIE * least)
        low = int(np.argmax(cheapest <= bar))
        high = int(np.argmax(table[low] <= bar))
        pairs[merge], costs[merge] = (low, high), table[low, high]
        stale = alive & ((table[:, low] == cheapest) | (table[:, high] == cheapest))
        shares[low] += shares[high]
        centroids[low] += (centroids[high] - centroids[low]) * (shares[high] / shares[low])
        alive[high] = False
        table[high] = table[:, high] = cheapest[high] = np.inf
        others = np.flatnonzero(alive)
        fresh, before = costs_from(low, others), others < low
        table[others[before], low], table[low, others[others > low]] = (
            fresh[before],
            fresh[others > low],
        )
        np.minimum(cheapest, table[:, low], out=cheapest)
        stale[low] = True
        cheapest[stale] = table[stale].min(axis=1)
    return pairs, np.maximum.accumulate(costs)


def _nearest_of(hosts: Floats, guests: Floats, progress: Progress) -> Ints:
    if len(hosts) * len(guests) <= _PLAIN_PAIRS:
        return nearest(guests, hosts, np.ones(hosts.shape[1]))
    from scipy.spatial import KDTree

    tree, found = KDTree(hosts), np.empty(len(guests), np.intp)
    for part in chunks(len(guests), _ROWS_AT_ONCE // hosts.shape[1] ** 2):
        progress.report()
        found[part] = tree.query(guests[part])[1]
    return found


def _with_guests(pairs: Ints, hosts: Ints, guests: Ints) -> Ints:
    """The merges with each guest joining its host first, and classes named by their lowest rows."""
    lowest, joined = list(range(len(pairs) + len(guests) + 1)), []
    for a, b in np.r_[np.c_[hosts, guests], pairs].tolist():
        low, high = sorted((lowest[a], lowest[b]))
        joined.append((low, high))
        lowest[a] = low
    return np.array(joined)
