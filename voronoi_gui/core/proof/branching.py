"""Branch and price: find prices that prove a partition best, or else split the problem in two,
with a pair of sites together in one half and apart in the other."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats
from voronoi_gui.core.proof.ascent import ascend
from voronoi_gui.core.proof.boxes import best_in_boxes
from voronoi_gui.core.proof.limits import Budget
from voronoi_gui.core.proof.master import Master, Mixture
from voronoi_gui.core.proof.problem import Problem
from voronoi_gui.core.proof.record import TOLERANCE, Record
from voronoi_gui.core.proof.sites import Sites
from voronoi_gui.core.proof.subsets import MOST_SITES, best_of_subsets

_FIRST_PRICE_RANGE = 0.05
_MOVES_PER_CLIMB = 5
_MOST_BYTES_WAITING = 1 << 28


@dataclass(eq=False)
class _Node:
    """A problem, the best prices known for it with their bound, and classes to start from."""

    problem: Problem
    prices: Floats
    classes: Bools
    bound: float = 0.0

    def __lt__(self, other: "_Node") -> bool:
        return self.bound < other.bound


def branch_and_price(sites: Sites, record: Record, budget: Budget) -> None:
    """Improve the record's partition and bound until they meet."""
    problem = Problem(sites.places, sites.weights, record.k)
    waiting = [_Node(problem, *ascend(problem, record.centres_among(sites), record.checkpoint))]
    closed, first_ceiling = math.inf, record.ceiling
    while waiting and not record.proved and not record.has_outgrown(first_ceiling):
        node = heapq.heappop(waiting)
        elsewhere = min(closed, waiting[0].bound if waiting else math.inf)
        for mixture, is_best_in_range in _mixtures(node, record, budget):
            record.raise_bound(sites.for_the_points(min(node.bound, elsewhere)))
            if is_best_in_range and len(mixture.classes):
                largest = mixture.classes[np.argsort(-mixture.shares)[: record.k]]
                record.offer(sites, node.problem.centroids(largest))
        pair = _undecided_pair(mixture) if node.bound < record.cutoff else None
        if pair is None or len(waiting) * node.classes.nbytes > _MOST_BYTES_WAITING:
            closed = min(closed, node.bound)
        else:
            for child in _children(node, *pair):
                heapq.heappush(waiting, child)


def _mixtures(node: _Node, record: Record, budget: Budget) -> Iterator[tuple[Mixture, bool]]:
    """Column generation, which raises the node's bound. Yields each mixture, and whether it is
    the best that prices within their range allow. That range widens until it holds none back."""
    problem = node.problem
    master = Master(problem, record.ceiling)
    master.add(node.classes)
    leeway = _FIRST_PRICE_RANGE * (node.prices + node.prices.mean()) / 2
    master.limit_prices(node.prices, leeway)
    while True:
        mixture = master.solve(budget)
        slack = TOLERANCE / 10 * record.ceiling / problem.k
        prices, floor = mixture.prices, mixture.profit + slack
        greatest_profit, classes = _most_profitable(problem, prices, floor, slack, budget)
        bound = problem.bound(prices, greatest_profit)
        if bound > node.bound:
            node.bound, node.prices = bound, prices
        budget.spend(30 * _MOVES_PER_CLIMB * mixture.classes.size)
        climbed = _climbed(problem, mixture.classes, prices)
        added = master.add(classes) + master.add(climbed[problem.profits(climbed, prices) > floor])
        yield mixture, not added
        if node.bound >= record.cutoff or not (added or mixture.strained.any()):
            node.classes = master.classes
            return
        if not added:
            leeway = np.where(mixture.strained, 2 * leeway, leeway)
            master.limit_prices(prices, leeway)


def _most_profitable(
    problem: Problem, prices: Floats, floor: float, slack: float, budget: Budget
) -> tuple[float, Bools]:
    # Boxes cost about four times as much with each axis, subsets twice as much with each site.
    few = len(problem) <= min(MOST_SITES, 14 + 2 * problem.places.shape[1])
    return (best_of_subsets if few else best_in_boxes)(problem, prices, floor, slack, budget)


def _climbed(problem: Problem, classes: Bools, prices: Floats) -> Bools:
    """The classes, each after a few moves of the site that gains most by joining or leaving."""
    classes, rows = classes.copy(), np.arange(len(classes))
    for _ in range(_MOVES_PER_CLIMB):
        signs = np.where(classes, -1.0, 1.0)
        before = (classes @ problem.weights)[:, None]
        after = before + signs * problem.weights
        costs = problem.squared_distances(problem.centroids(classes)) * problem.weights
        changes = np.where(after > 0, signs * (prices - costs * (before / np.maximum(after, 1))), 0)
        best = changes.argmax(axis=1)
        classes[rows, best] ^= changes[rows, best] > 0
    return classes


def _undecided_pair(mixture: Mixture) -> tuple[int, int] | None:
    """The two sites that are nearest to half together; None if the mixture is a partition."""
    together = mixture.classes.T @ (mixture.classes * mixture.shares[:, None])
    doubts = np.triu(np.minimum(together, 1 - together), 1)
    first, second = divmod(int(doubts.argmax()), len(doubts))
    return (first, second) if doubts[first, second] > 1e-5 else None


def _children(node: _Node, first: int, second: int) -> tuple[_Node, _Node]:
    joined = node.problem.joined(first, second)
    prices = np.delete(node.prices, second)
    prices[first] = max(0, prices[first] + node.prices[second] - (joined.paid - node.problem.paid))
    agreeing = node.classes[node.classes[:, first] == node.classes[:, second]]
    return (
        _Node(joined, prices, np.delete(agreeing, second, axis=1), node.bound),
        _Node(node.problem.parted(first, second), node.prices, node.classes, node.bound),
    )
