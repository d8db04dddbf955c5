"""Rigorous Lagrangian bounds in a few dimensions, for too many points to branch and price."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.proof.limits import ProofBudget
from voronoi_gui.core.proof.pricing.ascent import ascend
from voronoi_gui.core.proof.pricing.boxes import best_in_boxes
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem
from voronoi_gui.core.proof.reduction import ReducedPoints
from voronoi_gui.core.proof.state import TOLERANCE, ProofState

_FIRST_PRICED = 1 << 15
_MOST_PRICED = 1 << 21
_MOST_SQUARES = 50_000
_FEWEST_SQUARES = 3000
_SQUARES_PER_CLASS = 60
_MOST_DISTANCES = 4_000_000  # squares × classes
_SLACKS = (0.1, 0.02, 0.004, 0.0002)  # shares of the scatter


class Pricer(NamedTuple):
    # From the centres of a good partition, prices that give a close bound.
    find_prices: Callable[[Subproblem, Floats, ProofBudget], Floats]
    # From prices and a slack, a bound on the profit of any class.
    bound_profit: Callable[[Subproblem, Floats, float, ProofBudget], float]


PLAIN_PRICER = Pricer(
    lambda problem, centres, budget: ascend(problem, centres, partial(budget.spend, 0))[0],
    lambda problem, prices, slack, budget: best_in_boxes(problem, prices, 0.0, slack, budget)[0],
)


def grid_bounds(
    reduced: ReducedPoints,
    state: ProofState,
    pricer: Pricer,
    level: int,
    budget: ProofBudget,
) -> Iterator[float]:
    """Ever closer bounds, from prices that are found on a grid and then spread over the points.
    Each level has finer grids."""
    k, checkpoint = state.k, state.checkpoint
    reduced = reduced.coarsened(min(_FIRST_PRICED << 2 * level, _MOST_PRICED), checkpoint)
    most = max(_FEWEST_SQUARES, min(_SQUARES_PER_CLASS * k, _MOST_DISTANCES // k))
    most = min(most << level // 2, _MOST_SQUARES)
    square = reduced.squares(most, checkpoint)
    grid = reduced.gathered(square, checkpoint)
    if len(grid) <= k:
        return
    coarse, centres = Subproblem(grid.places, grid.weights, k), state.centres_in(reduced)
    distances = coarse.squared_distances(centres)
    if grid.weights @ distances.min(axis=0) <= TOLERANCE * state.upper_bound:
        return
    grid_prices = pricer.find_prices(coarse, centres, budget.remainder())
    # Each point is left the same gain from the nearest centre as its square.
    gains = grid_prices / grid.weights - distances.min(axis=0)
    own = ((reduced.places - centres[distances.argmin(axis=0)[square]]) ** 2).sum(axis=1)
    prices = reduced.weights * np.maximum(gains[square] + own, 0)
    problem = Subproblem(reduced.places, reduced.weights, k)
    for share in _SLACKS:
        slack = share * float(reduced.weights @ own) / k
        greatest_profit = pricer.bound_profit(problem, prices, slack, budget)
        yield reduced.original_bound(problem.bound(prices, greatest_profit))
