"""Nearly the best prices without a linear program: gradient ascent on the smoothed Lagrangian dual.

Probes climb to the most profitable centres, and k classes are shared out among them. The price
of a point rises while it is in less than one class, and falls while it is in more.
"""

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.proof.limits import Checkpoint
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem

_MOST_ROUNDS = 300
_ROUNDS_PER_POINT = 6
_MOST_GAINS = 3e8  # rounds × probes × points
_SPARE_PROBES = 60
_PROBES_PER_CLASS = 4
_RATES = (0.1, 0.001)  # in the first and the last round
_MOMENTUM = 0.8


def ascend(problem: Subproblem, centres: Floats, checkpoint: Checkpoint) -> tuple[Floats, Bools]:
    """Prices and profitable classes, starting from the centres of a good partition."""
    prices, own_classes = equal_profits(problem, centres)
    rng = np.random.default_rng(0)
    count = min(_SPARE_PROBES + _PROBES_PER_CLASS * problem.k, len(problem))
    probes = np.concatenate([centres, rng.choice(problem.places, count, replace=False)])
    affordable = int(_MOST_GAINS / len(probes) / len(problem))
    rounds = min(_MOST_ROUNDS, _ROUNDS_PER_POINT * len(problem), affordable)
    typical_profit = prices.sum() / 2 / problem.k
    trend = np.zeros(len(problem))
    for rate in np.geomspace(*_RATES, rounds):
        checkpoint()
        gains = np.maximum(problem.gains(probes, prices), 0)
        profits, classes = gains.sum(axis=1), gains > 0
        shares = np.exp((profits - profits.max()) / (rate * typical_profit))
        shortfall = 1 - problem.k * (shares / shares.sum()) @ classes
        trend = _MOMENTUM * trend + (1 - _MOMENTUM) * shortfall
        prices = prices * np.exp(rate * np.maximum(trend, -3))
        probes = problem.centroids(classes)
        idle = _least_useful(profits)[: 1 + count // 10]
        need = prices * (np.maximum(shortfall, 0) + 0.05)
        probes[idle] = rng.choice(problem.places, len(idle), p=need / need.sum())
    return prices, np.concatenate([own_classes, classes])


def equal_profits(problem: Subproblem, centres: Floats) -> tuple[Floats, Bools]:
    """The classes of the centres, and prices at which they all make the same profit."""
    distances = problem.squared_distances(centres)
    labels, own = distances.argmin(axis=0), distances.min(axis=0)
    profit = problem.weights @ own / problem.k
    prices = problem.weights * (own + profit / np.bincount(labels, problem.weights)[labels])
    return prices, labels == np.arange(len(centres))[:, None]


def _least_useful(profits: Floats) -> Ints:
    """The probes in order: those that repeat another, then the rest by rising profit."""
    firsts = np.unique(profits, return_index=True)[1]
    return np.concatenate([np.delete(np.arange(len(profits)), firsts), firsts])
