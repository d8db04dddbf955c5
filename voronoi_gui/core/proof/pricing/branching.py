"""Branch and price: find prices that prove a partition best, or else split the problem in two by
Ryan–Foster branching, with a pair of points together in one half and apart in the other."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats
from voronoi_gui.core.proof.limits import ProofBudget
from voronoi_gui.core.proof.pricing.ascent import ascend
from voronoi_gui.core.proof.pricing.boxes import best_in_boxes
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem
from voronoi_gui.core.proof.pricing.master import Relaxation, RestrictedMaster
from voronoi_gui.core.proof.pricing.subsets import MOST_POINTS, best_of_subsets
from voronoi_gui.core.proof.reduction import ReducedPoints
from voronoi_gui.core.proof.state import TOLERANCE, ProofState

_FIRST_PRICE_RANGE = 0.05
_MOVES_PER_CLIMB = 5
_MOST_BYTES_WAITING = 1 << 28


@dataclass(eq=False)
class _Node:
    """A problem, the best prices known for it with their bound, and classes to start from."""

    problem: Subproblem
    prices: Floats
    classes: Bools
    bound: float = 0.0

    def __lt__(self, other: _Node) -> bool:
        return self.bound < other.bound


class PairTree:
    """It can be interrupted at any checkpoint, and goes on from the node that it was at."""

    def __init__(self, reduced: ReducedPoints, state: ProofState) -> None:
        self._reduced, self._state = reduced, state
        self._root = Subproblem(reduced.places, reduced.weights, state.k)
        start = ascend(self._root, state.centres_in(reduced), state.checkpoint)
        self._current: _Node | None = _Node(self._root, *start)
        self._waiting: list[_Node] = []
        self._closed = math.inf

    def advance(self, budget: ProofBudget) -> bool:
        """Solve one node. False if there is none left."""
        reduced, state, waiting = self._reduced, self._state, self._waiting
        if self._current is None:
            if not waiting:
                return False
            self._current = heapq.heappop(waiting)
        node = self._current
        elsewhere = min(self._closed, waiting[0].bound if waiting else math.inf)
        for relaxation, is_best_in_range in _column_generation(node, state, budget):
            if node.problem is self._root:
                state.keep_prices(reduced, node.prices, node.bound)
            state.raise_bound(reduced.original_bound(min(node.bound, elsewhere)))
            if is_best_in_range and len(relaxation.classes):
                largest = relaxation.classes[np.argsort(-relaxation.shares)[: state.k]]
                state.offer(reduced, node.problem.centroids(largest))
        pair = _ryan_foster_pair(relaxation) if node.bound < state.cutoff else None
        if pair is None or len(waiting) * node.classes.nbytes > _MOST_BYTES_WAITING:
            self._closed = min(self._closed, node.bound)
        else:
            for child in _children(node, *pair):
                heapq.heappush(waiting, child)
        self._current = None
        return True


def _column_generation(
    node: _Node, state: ProofState, budget: ProofBudget
) -> Iterator[tuple[Relaxation, bool]]:
    """Column generation, which raises the node's bound. Yields each relaxation, and whether it is
    the best that prices within their range allow. That range widens until it holds none back."""
    problem = node.problem
    master = RestrictedMaster(problem, state.upper_bound)
    master.add(node.classes)
    width = _FIRST_PRICE_RANGE * (node.prices + node.prices.mean()) / 2
    master.limit_prices(node.prices, width)
    while True:
        relaxation = master.solve(budget)
        slack = TOLERANCE / 10 * state.upper_bound / problem.k
        prices, floor = relaxation.prices, relaxation.profit + slack
        greatest_profit, classes = _most_profitable(problem, prices, floor, slack, budget)
        bound = problem.bound(prices, greatest_profit)
        if bound > node.bound:
            node.bound, node.prices = bound, prices
        budget.spend(30 * _MOVES_PER_CLIMB * relaxation.classes.size)
        climbed = _climbed(problem, relaxation.classes, prices)
        added = master.add(classes) + master.add(climbed[problem.profits(climbed, prices) > floor])
        node.classes = master.classes
        yield relaxation, not added
        if node.bound >= state.cutoff or not (added or relaxation.at_limit.any()):
            return
        if not added:
            width = np.where(relaxation.at_limit, 2 * width, width)
            master.limit_prices(prices, width)


def _most_profitable(
    problem: Subproblem, prices: Floats, floor: float, slack: float, budget: ProofBudget
) -> tuple[float, Bools]:
    # Boxes cost about four times as much with each axis, subsets twice as much with each point.
    few = len(problem) <= min(MOST_POINTS, 14 + 2 * problem.places.shape[1])
    return (best_of_subsets if few else best_in_boxes)(problem, prices, floor, slack, budget)


def _climbed(problem: Subproblem, classes: Bools, prices: Floats) -> Bools:
    """The classes, each after a few moves of the point that gains most by joining or leaving."""
    classes, rows = classes.copy(), np.arange(len(classes))
    for _ in range(_MOVES_PER_CLIMB):
        signs = np.where(classes, -1.0, 1.0)
        before = (classes @ problem.weights)[:, None]
        after = before + signs * problem.weights
        costs = problem.squared_distances(problem.centroids(classes)) * problem.weights
        stretch = before / np.where(after > 0, after, 1)
        changes = np.where(after > 0, signs * (prices - costs * stretch), 0)
        best = changes.argmax(axis=1)
        classes[rows, best] ^= changes[rows, best] > 0
    return classes


def _ryan_foster_pair(relaxation: Relaxation) -> tuple[int, int] | None:
    """The two points that are nearest to half together; None if the relaxation is a partition."""
    together = relaxation.classes.T @ (relaxation.classes * relaxation.shares[:, None])
    doubts = np.triu(np.minimum(together, 1 - together), 1)
    first, second = divmod(int(doubts.argmax()), len(doubts))
    return (first, second) if doubts[first, second] > 1e-5 else None


def _children(node: _Node, first: int, second: int) -> tuple[_Node, _Node]:
    joined = node.problem.joined(first, second)
    prices = np.delete(node.prices, second)
    prices[first] = max(
        0, prices[first] + node.prices[second] - (joined.fixed_cost - node.problem.fixed_cost)
    )
    agreeing = node.classes[node.classes[:, first] == node.classes[:, second]]
    return (
        _Node(joined, prices, np.delete(agreeing, second, axis=1), node.bound),
        _Node(node.problem.parted(first, second), node.prices, node.classes, node.bound),
    )
