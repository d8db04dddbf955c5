"""Ways to make new centres from old, each for a whole batch of solutions at once."""

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.search.coreset import Coreset
from voronoi_gui.core.search.descent import Solutions

_TINY = 1e-300
_SHAKE = 0.25
_PAIRS_AT_ONCE = 1 << 16
# In the search's units no two classes cost this much to merge.
_LAST_RESORT = 1e30


def crossed(mothers: Solutions, fathers: Solutions, rng: np.random.Generator) -> Solutions:
    """The mother's classes around a random one of them, and the father's everywhere else."""
    count, k, _ = mothers.centres.shape
    each = np.arange(count)[:, None]
    pivots = mothers.centres[each, rng.integers(k, size=(count, 1))]
    near, far = (
        ((parents.centres - pivots) ** 2).sum(axis=2).argsort(axis=1, kind="stable")
        for parents in (mothers, fathers)
    )
    maternal = np.arange(k) <= rng.integers(max(1, k // 2), size=(count, 1))
    parent, place = np.where(maternal, each, each + count), np.where(maternal, near, far)
    return (mothers + fathers)[parent, place]


def swapped(solutions: Solutions, coreset: Coreset, rng: np.random.Generator) -> Floats:
    """The centres, with one of them moved to a random point (Fränti's random swap)."""
    count, k, _ = solutions.centres.shape
    centres = solutions.centres.copy()
    centres[np.arange(count), rng.integers(k, size=count)] = coreset.drawn((count,), rng)
    return centres


def shaken(solutions: Solutions, rng: np.random.Generator) -> Floats:
    """Each centre moved at random, by a part of its class's spread."""
    spreads = np.sqrt(solutions.scatters / (solutions.centres.shape[2] * solutions.masses + _TINY))
    return rng.normal(solutions.centres, _SHAKE * spreads[..., None])


def splitters(solutions: Solutions, extra: int, rng: np.random.Generator, greed: float) -> Floats:
    """New centres inside `extra` classes, drawn with odds of scatter ** greed."""
    keys = greed * np.log(solutions.scatters + _TINY) + rng.gumbel(size=solutions.masses.shape)
    chosen = np.argsort(-keys, axis=1)[:, :extra]
    return shaken(solutions[np.arange(len(solutions))[:, None], chosen], rng)


def merged(solutions: Solutions, k: int, noise: float, rng: np.random.Generator) -> Floats:
    """k centres, by merging the pairs that raise J_W least (Ward), give or take the noise."""
    centres, masses = solutions.centres.copy(), solutions.masses + _TINY
    count, many, _ = centres.shape
    partners, costs = _cheapest_merges(centres, masses)
    costs *= rng.lognormal(sigma=noise, size=costs.shape)
    each = np.arange(count)
    for _ in range(many - k):
        gone = costs.argmin(axis=1)
        kept = partners[each, gone]
        share = masses[each, gone] / (masses[each, gone] + masses[each, kept])
        centres[each, kept] += share[:, None] * (centres[each, gone] - centres[each, kept])
        # Costs that involve this pair are now out of date.
        costs[(partners == gone[:, None]) | (partners == kept[:, None])] += _LAST_RESORT
        costs[each, kept] += _LAST_RESORT
        costs[each, gone] = np.inf
    return centres[np.isfinite(costs)].reshape(count, k, -1)


def _cheapest_merges(centres: Floats, masses: Floats) -> tuple[Ints, Floats]:
    """For each class a, the b with the least n_a n_b / (n_a + n_b) · ‖g_a − g_b‖², and that."""
    count, k, _ = centres.shape
    columns = np.ascontiguousarray(centres.transpose(2, 0, 1))
    partners, costs = np.empty((count, k), dtype=np.intp), np.empty((count, k))
    for some in np.array_split(np.arange(k), min(k, 1 + count * k * k // _PAIRS_AT_ONCE)):
        rises = np.zeros((count, len(some), k))
        for x in columns:
            rises += (x[:, some, None] - x[:, None]) ** 2
        rises /= 1 / masses[:, some, None] + 1 / masses[:, None]
        rises[:, np.arange(len(some)), some] = np.inf
        partners[:, some], costs[:, some] = rises.argmin(axis=2), rises.min(axis=2)
    return partners, costs
