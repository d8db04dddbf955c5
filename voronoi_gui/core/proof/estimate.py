"""A close bound for more sites than branch and price can take, in a few dimensions."""

from collections.abc import Iterator

import numpy as np

from voronoi_gui.core.proof.ascent import ascend
from voronoi_gui.core.proof.boxes import best_in_boxes
from voronoi_gui.core.proof.limits import Budget
from voronoi_gui.core.proof.problem import Problem
from voronoi_gui.core.proof.record import Record
from voronoi_gui.core.proof.sites import Sites

_MOST_PRICED = 1 << 15
_FEWEST_SQUARES = 3000
_SQUARES_PER_CLASS = 60
_MOST_DISTANCES = 4_000_000  # squares × classes
_SLACKS = (0.1, 0.02, 0.004, 0.0002)  # shares of the scatter


def priced_bounds(sites: Sites, record: Record, budget: Budget) -> Iterator[float]:
    """Ever closer bounds, from prices that are found on a grid and then spread over the sites."""
    k, checkpoint = record.k, record.checkpoint
    sites = sites.coarsened(_MOST_PRICED, checkpoint)
    most = max(_FEWEST_SQUARES, min(_SQUARES_PER_CLASS * k, _MOST_DISTANCES // k))
    square = sites.squares(most, checkpoint)
    grid = sites.gathered(square, checkpoint)
    if len(grid) <= k:
        return
    coarse, centres = Problem(grid.places, grid.weights, k), record.centres_among(sites)
    grid_prices = ascend(coarse, centres, checkpoint)[0]
    # Each site is left the same gain from the nearest centre as its square.
    distances = coarse.squared_distances(centres)
    gains = grid_prices / grid.weights - distances.min(axis=0)
    own = ((sites.places - centres[distances.argmin(axis=0)[square]]) ** 2).sum(axis=1)
    prices = sites.weights * np.maximum(gains[square] + own, 0)
    problem = Problem(sites.places, sites.weights, k)
    for share in _SLACKS:
        slack = share * float(sites.weights @ own) / k
        greatest_profit = best_in_boxes(problem, prices, 0.0, slack, budget)[0]
        yield sites.for_the_points(problem.bound(prices, greatest_profit))
