"""Branch and bound on the number of centres in a region, with the relaxation at each node."""

import heapq
import math
from dataclasses import dataclass
from functools import partial

from voronoi_gui.core.proof.facilities.diving import Diver
from voronoi_gui.core.proof.facilities.regions import StrongBranching
from voronoi_gui.core.proof.facilities.relaxation import Facilities, side_by_side
from voronoi_gui.core.proof.limits import ProofBudget
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem
from voronoi_gui.core.proof.pricing.quotas import Quotas
from voronoi_gui.core.proof.reduction import ReducedPoints
from voronoi_gui.core.proof.state import ProofState

# Shares of a node's gap. It is split once better prices could close no more than the first two.
_SETTLED_ROOT = 0.05
_SETTLED_BRANCH = 0.4
_WORTH_A_SEARCH = 0.1
_MOST_SEARCHES = 3  # for peaks, in a round
_AT_ONCE = 6  # nodes; fixed, so that results ignore the machine
_FEWEST_ROUNDS = 2
_MOST_ROUNDS = 300
_AHEAD = 0.5  # a node waits once its gap is this share of another's
_MOST_BYTES_WAITING = 1 << 30


@dataclass(eq=False)
class _Branch:
    quotas: Quotas
    facilities: Facilities  # an ancestor's, until work on this branch begins
    bound: float
    rounds: int = 0
    doubt: float = math.inf  # about how much better prices could add to the bound

    def __lt__(self, other: _Branch) -> bool:
        return self.bound < other.bound

    def tighten(self, upper_bound: float, wanted_gap: float, budget: ProofBudget) -> None:
        """One round of better prices."""
        if self.facilities.quotas is not self.quotas:
            self.facilities = self.facilities.restricted(self.quotas)
        facilities, earlier = self.facilities, self.facilities.estimate
        facilities.improve(self.rounds, budget)
        self.rounds += 1
        enough = upper_bound * (1 - wanted_gap)
        for _ in range(_MOST_SEARCHES):
            slack = min(max(upper_bound, facilities.estimate) - self.bound, upper_bound / 100) / 50
            if self.rounds < _FEWEST_ROUNDS:  # only the high peaks are wanted, as facilities
                slack *= 30
            if facilities.estimate > enough:  # no bound matters but the one that closes the node
                room, lack = facilities.hope - enough, facilities.estimate - facilities.hope
                slack = max(slack, room / 2 if room > 0 else 10 * lack)
            self.bound = max(self.bound, facilities.bound(slack, budget))
            hope = max(facilities.hope, self.bound)
            self.doubt = abs(facilities.estimate - hope) + abs(facilities.estimate - earlier) / 2
            is_worth_more = hope - self.bound > _WORTH_A_SEARCH * (upper_bound - self.bound)
            will_be_split = self.is_settled(upper_bound, wanted_gap)
            if not (self.bound < enough < hope or (will_be_split and is_worth_more)):
                break

    def is_settled(self, upper_bound: float, wanted_gap: float) -> bool:
        """Whether the relaxation is known well enough to say that it will not do."""
        share = _SETTLED_ROOT if len(self.quotas) == 1 else _SETTLED_BRANCH
        return (
            self.rounds >= _FEWEST_ROUNDS
            and self.doubt < share * (upper_bound - self.bound)
            and self.facilities.estimate < upper_bound * (1 - 0.7 * wanted_gap)
        )


class RegionTree:
    """It can be interrupted at any checkpoint, and goes on from there."""

    def __init__(self, reduced: ReducedPoints, state: ProofState, may_branch: bool) -> None:
        self._reduced, self._state, self._may_branch = reduced, state, may_branch
        problem = Subproblem(reduced.places, reduced.weights, state.k)
        self._root = Facilities(problem, state.centres_in(reduced))
        self._current = [_Branch(self._root.quotas, self._root, 0.0)]
        self._waiting: list[_Branch] = []
        self._closed = math.inf
        self._diver, self._branching = Diver(reduced, state), StrongBranching()

    def advance(self, budget: ProofBudget) -> bool:
        """Do a round on the nodes with the lowest bounds. False if there is nothing left to do."""
        state, current, waiting = self._state, self._current, self._waiting
        while waiting and len(current) < _AT_ONCE and not self._is_far_ahead(waiting[0]):
            current.append(heapq.heappop(waiting))
        unproved = [node for node in current if node.bound < state.cutoff]
        aim = state.upper_bound, state.wanted_gap
        side_by_side([partial(node.tighten, *aim) for node in unproved], budget)
        if current and current[0].quotas is self._root.quotas:
            state.keep_prices(self._reduced, self._root.best_prices, current[0].bound)
        bound = min([self._closed, *(node.bound for node in current + waiting[:1])])
        state.raise_bound(self._reduced.original_bound(bound))
        for node in list(current):
            if state.is_close_enough:
                return True
            if self._is_done_with(node, budget):
                current.remove(node)
        return bool(current or waiting)

    def _is_done_with(self, node: _Branch, budget: ProofBudget) -> bool:
        """Close the node, split it or put it back to wait, if the time has come."""
        if node.bound >= self._state.cutoff or node.rounds >= _MOST_ROUNDS:
            self._closed = min(self._closed, node.bound)
            return True
        if self._is_far_ahead(node):
            node.facilities = node.facilities.packed()
            self._wait(node)
            return True
        if not node.is_settled(self._state.upper_bound, self._state.wanted_gap):
            return False
        self._diver.dive_from(node.facilities, budget)
        if not node.is_settled(self._state.upper_bound, self._state.wanted_gap):
            return False
        if not self._may_branch:
            return node.rounds > _MOST_ROUNDS / 5
        halves = self._branching.halves(node.facilities, budget)
        start = node.facilities.packed()
        for quotas in halves:
            self._wait(_Branch(quotas, start, node.bound))
        return bool(halves)

    def _is_far_ahead(self, node: _Branch) -> bool:
        upper_bound = self._state.upper_bound
        lowest = min(other.bound for other in [node, *self._current, *self._waiting[:1]])
        enough = upper_bound * (1 - self._state.wanted_gap)
        return lowest < node.bound and (
            lowest < enough < node.bound
            or upper_bound - node.bound < _AHEAD * (upper_bound - lowest)
        )

    def _wait(self, node: _Branch) -> None:
        held = {id(other.facilities): other.facilities.nbytes for other in self._waiting}
        if sum(held.values()) > _MOST_BYTES_WAITING:
            node.facilities, node.rounds = self._root, 0
        heapq.heappush(self._waiting, node)
