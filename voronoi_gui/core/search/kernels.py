"""Hartigan's moves, compiled: a point changes class whenever that lowers J_W.

Each point keeps a bound above its distance to its own centre and one below that to any other
(Hamerly), so most are passed over. Centres move during a sweep, which makes the bounds nearly
but not strictly valid; the core's own steps have the last word.

The kernels return their work, in units of about a nanosecond.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import inlined, inlined_loosely, kernel
from voronoi_gui.core.engine.quads import QUAD, read, spread, write
from voronoi_gui.core.engine.vectors import greater, lesser, where_less

_Indices = NDArray[np.uint32]  # unsigned, so that no look-up tests for a negative index

_TILE = 4 * QUAD  # points, whose distances to a centre stay in registers
# Centres within this many radii of a class are the ones that compete for its points.
_HORIZON = 2.1
_WORK_PER_CALL = 4e7


class Scratch(NamedTuple):
    """What a descent knows between sweeps."""

    labels: _Indices
    upper: Floats  # per point: at least the distance to its centre
    lower: Floats  # per point: at most the distance to any other
    before: Floats  # the centres when the bounds were last adjusted
    shifts: Floats  # how far each centre has moved since
    radii: Floats
    horizons: Floats
    active: Bools  # whether any centre within the horizon has moved
    rivals: _Indices  # per class: the centres within its horizon
    rival_counts: _Indices
    drifts: Floats  # the largest shift of a rival
    lightest: Floats  # the least mass of a rival
    ranks: Floats  # as `_rank` fills them

    @classmethod
    def of(cls, n: int, k: int, p: int) -> Scratch:
        ranks = np.empty((3, n + -n % _TILE))
        shifts, radii, horizons, drifts, lightest = np.empty((5, k))
        labels, rivals, counts = (np.empty(shape, np.uint32) for shape in (n, (k, k), k))
        before, active = np.empty((k, p)), np.empty(k, bool)
        return cls(
            labels, ranks[1], ranks[2], before, shifts, radii, horizons,
            active, rivals, counts, drifts, lightest, ranks,
        )  # fmt: skip


def tiles_of(points: Floats) -> Floats:
    """The points as (tiles, p, points in a tile), filled up with zeros."""
    padded = np.zeros((len(points) + -len(points) % _TILE, points.shape[1]))
    padded[: len(points)] = points
    return np.ascontiguousarray(padded.reshape(-1, _TILE, points.shape[1]).transpose(0, 2, 1))


def nearest(points: Floats, centres: Floats) -> Ints:
    """Each point's nearest centre, with near-ties left to rounding."""
    tiles = tiles_of(points)
    ranks = np.empty((3, len(tiles) * _TILE))
    _rank(tiles, np.ascontiguousarray(centres), ranks)
    return ranks[0, : len(points)].astype(np.intp)


@kernel
def descend(
    points: Floats,
    tiles: Floats,
    weights: Floats,
    ballast: Floats,
    centres: Floats,
    masses: Floats,
    scatters: Floats,
    settled: Bools,
    margin: float,
    scratch: Scratch,
) -> float:
    """Improve each unsettled solution in place, for a limited spell. `ballast` is an extra mass
    that each class has on its centre."""
    work = 0.0
    for s in range(len(centres)):
        if settled[s]:
            continue
        assigning = _assign(tiles, centres[s], scratch)
        _summarise(points, weights, ballast, scratch.labels, centres[s], masses[s], scatters[s])
        spent = 0.0
        while spent < _WORK_PER_CALL + 2 * assigning and not settled[s]:
            spent += _find_rivals(centres[s], masses[s], spent == 0, scratch)
            sweeping, moves = _sweep(points, weights, centres[s], masses[s], margin, scratch)
            spent += sweeping
            settled[s] = moves == 0
        _summarise(points, weights, ballast, scratch.labels, centres[s], masses[s], scatters[s])
        work += assigning + spent
    return work


@inlined
def _assign(tiles: Floats, centres: Floats, scratch: Scratch) -> float:
    """Label the points afresh, with bounds that are exact."""
    n, (k, p), radii = len(scratch.labels), centres.shape, scratch.radii
    _rank(tiles, centres, scratch.ranks)
    for j in range(k):
        radii[j] = 0.0
        for axis in range(p):
            scratch.before[j, axis] = centres[j, axis]
    for i in range(n):
        label, upper = np.uint32(scratch.ranks[0, i]), math.sqrt(scratch.upper[i])
        scratch.labels[i], radii[label] = label, max(radii[label], upper)
        scratch.upper[i], scratch.lower[i] = upper, math.sqrt(scratch.lower[i])
    return float(n * (20 + k * (0.4 + 0.2 * p) + 2 * p))


@kernel
def _rank(tiles: Floats, centres: Floats, ranks: Floats) -> None:
    """Three rows: each point's nearest centre, and its two least squared distances."""
    zero, far = spread(0.0), spread(np.inf)
    for number in range(len(tiles)):
        tile = tiles[number]
        of_a = of_b = of_c = of_d = zero, far, far
        for j in range(len(centres)):
            a = b = c = d = zero
            for axis in range(centres.shape[1]):
                row, place = tile[axis], spread(centres[j, axis])
                a, b = _plus_gap(a, row, 0, place), _plus_gap(b, row, QUAD, place)
                c, d = _plus_gap(c, row, 2 * QUAD, place), _plus_gap(d, row, 3 * QUAD, place)
            of_a, of_b = _ranked(of_a, a, j), _ranked(of_b, b, j)
            of_c, of_d = _ranked(of_c, c, j), _ranked(of_d, d, j)
        for part, own in enumerate((of_a, of_b, of_c, of_d)):
            for rank in range(3):
                write(ranks[rank], number * _TILE + part * QUAD, own[rank])


@inlined
def _plus_gap(squares: Any, row: Floats, start: int, place: Any) -> Any:
    gaps = read(row, start, place) - place
    return squares + gaps * gaps


@inlined
def _ranked(so_far: tuple[Any, Any, Any], squares: Any, j: int) -> tuple[Any, Any, Any]:
    best, least, second = so_far
    best = where_less(squares, least, spread(float(j)), best)
    return best, lesser(squares, least), lesser(greater(least, squares), second)


@inlined
def _summarise(
    points: Floats,
    weights: Floats,
    ballast: Floats,
    labels: _Indices,
    centres: Floats,
    masses: Floats,
    scatters: Floats,
) -> None:
    """Masses, centroids and scatters afresh, free of the rounding that moves have built up."""
    k, p = centres.shape
    for j in range(k):
        masses[j], scatters[j] = ballast[j], 0.0
    for i in range(len(points)):
        j = labels[i]
        masses[j] += weights[i]
        share = weights[i] / masses[j]
        scatters[j] += (masses[j] - weights[i]) * share * _square(points, i, centres, j)
        for axis in range(p):
            centres[j, axis] += share * (points[i, axis] - centres[j, axis])


@inlined
def _find_rivals(centres: Floats, masses: Floats, everywhere: bool, scratch: Scratch) -> float:
    """Note how the centres have moved, and list the rivals of each class that this affects."""
    shifts, horizons, active = scratch.shifts, scratch.horizons, scratch.active
    k, p = centres.shape
    pairs = 0
    for a in range(k):
        shifts[a] = math.sqrt(_square(centres, a, scratch.before, a))
        horizons[a] = _HORIZON * (scratch.radii[a] + shifts[a])
        active[a] = everywhere
        for axis in range(p):
            scratch.before[a, axis] = centres[a, axis]
    for b in range(k):
        if shifts[b] and not everywhere:
            pairs += k
            for a in range(k):
                active[a] |= _square(centres, a, centres, b) <= horizons[a] * horizons[a]
    for a in range(k):
        if not active[a]:
            continue
        count, drift, lightest, limit = 0, 0.0, masses[a], horizons[a] * horizons[a]
        for b in range(k):
            if (_square(centres, a, centres, b) <= limit or not masses[b]) and b != a:
                scratch.rivals[a, count] = b
                count, drift, lightest = count + 1, max(drift, shifts[b]), min(lightest, masses[b])
        scratch.rival_counts[a], scratch.drifts[a], scratch.lightest[a] = count, drift, lightest
        scratch.radii[a] = 0.0
        pairs += k
    return float(pairs * (1.5 + 0.15 * p))


@inlined
def _sweep(
    points: Floats,
    weights: Floats,
    centres: Floats,
    masses: Floats,
    margin: float,
    scratch: Scratch,
) -> tuple[float, int]:
    """Offer each point of an active class a move. Also returns how many moved."""
    moves = visits = pairs = 0
    for i in range(len(points)):
        a = scratch.labels[i]
        if not scratch.active[a]:
            continue
        visits += 1
        weight, mass, light = weights[i], masses[a], scratch.lightest[a]
        upper = scratch.upper[i] + scratch.shifts[a]
        lower = max(0.0, min(scratch.lower[i] - scratch.drifts[a], scratch.horizons[a] - upper))
        # Leaving saves d²·n_a / (n_a − w), and joining costs d²·n_b / (n_b + w).
        if lower * lower * light * (mass - weight) <= upper * upper * mass * (light + weight):
            pairs += scratch.rival_counts[a] + 5
            b, upper, lower = _best_class(points, i, weight, a, centres, masses, margin, scratch)
            if b != a:
                masses[a], masses[b] = mass - weight, masses[b] + weight
                push, pull = weight / masses[a], weight / masses[b]
                for axis in range(points.shape[1]):
                    centres[a, axis] -= push * (points[i, axis] - centres[a, axis])
                    centres[b, axis] += pull * (points[i, axis] - centres[b, axis])
                scratch.labels[i] = a = b
                moves += 1
        scratch.upper[i], scratch.lower[i] = upper, lower
        scratch.radii[a] = max(scratch.radii[a], upper)
    return len(points) + 4 * visits + pairs * (3 + 0.15 * points.shape[1]), moves


@inlined
def _best_class(
    points: Floats,
    i: int,
    weight: float,
    a: int,
    centres: Floats,
    masses: Floats,
    margin: float,
    scratch: Scratch,
) -> tuple[int, float, float]:
    """Where point i of class a costs least, and its upper and lower bound there."""
    home = _square(points, i, centres, a)
    alone = masses[a] < 1.000001 * weight
    cheapest = 0.0 if alone else margin * home * masses[a] / (masses[a] - weight)
    best, chosen, other = a, home, np.inf
    for place in range(scratch.rival_counts[a]):
        b = scratch.rivals[a, place]
        square = _square(points, i, centres, b)
        if square * masses[b] < cheapest * (masses[b] + weight):
            cheapest = square * masses[b] / (masses[b] + weight)
            best, chosen, square = b, square, chosen
        other = min(other, square)
    return best, math.sqrt(chosen), math.sqrt(other)


@inlined_loosely
def _square(these: Floats, i: int, those: Floats, j: int) -> float:
    """The squared distance between two rows."""
    if these.shape[1] == 2:
        x, y = these[i, 0] - those[j, 0], these[i, 1] - those[j, 1]
        return float(x * x + y * y)
    total = 0.0
    for axis in range(these.shape[1]):
        total += (these[i, axis] - those[j, axis]) * (these[i, axis] - those[j, axis])
    return total
