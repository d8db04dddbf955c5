"""The best partition into two classes, which a hyperplane separates: a search over its direction.

A partition has a vector z = √(n₁n₂/n) (g₁ − g₂), with ‖z‖² = n·J_M. Sorting the points along a
direction u gives the greatest u·z of all partitions. If that is h_i on each edge u_i of a cone, no
z inside the cone is longer than the w that solves u_i·w = h_i. Cones are halved until that settles.
"""

import heapq
import itertools
import math
from contextlib import suppress

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.proof.limits import BudgetExhausted, ProofBudget
from voronoi_gui.core.proof.reduction import ReducedPoints, running_sums
from voronoi_gui.core.proof.state import TOLERANCE, ProofState

_NARROWEST = 1e-7


def solve_two_classes(reduced: ReducedPoints, state: ProofState, budget: ProofBudget) -> None:
    """Raise the state's bound and improve its partition until they meet."""
    splitter = _Splitter(reduced, state, budget)
    with suppress(BudgetExhausted):
        _narrow_cones(splitter, reduced, state)
    splitter.offer_best()


def _narrow_cones(splitter: _Splitter, reduced: ReducedPoints, state: ProofState) -> None:
    signs = itertools.product([1.0], *[(1.0, -1.0)] * (reduced.dimension - 1))
    serial = itertools.count()
    cones = [(splitter.bound(edges), next(serial), edges) for edges in map(np.diag, signs)]
    heapq.heapify(cones)
    rounding = 16 * EPSILON * math.sqrt(len(reduced)) * splitter.total
    splitter.offer_best()  # something to show in the meantime
    while True:
        bound, _, edges = heapq.heappop(cones)
        state.raise_bound(reduced.original_bound(bound - rounding))
        widths = np.linalg.norm(edges[:, None] - edges, axis=2)
        if (
            splitter.least - bound <= max(TOLERANCE / 100 * bound, rounding)
            or widths.max() < _NARROWEST
        ):
            return
        pair = list(divmod(int(widths.argmax()), len(edges)))
        middle = edges[pair].sum(axis=0)
        for edge in pair:
            half = edges.copy()
            half[edge] = middle / np.linalg.norm(middle)
            heapq.heappush(cones, (max(bound, splitter.bound(half)), next(serial), half))


class _Splitter:
    def __init__(self, reduced: ReducedPoints, state: ProofState, budget: ProofBudget) -> None:
        self.reduced, self.state, self.budget = reduced, state, budget
        self.total = float(running_sums(reduced.weights * (reduced.places**2).sum(axis=1))[-1])
        self.least = math.inf  # the scatter of the best partition met
        self._halves: list[Ints] = []
        self._heights: dict[bytes, float] = {}

    def bound(self, edges: Floats) -> float:
        """A bound on the scatter of the partitions whose z lies in the cone."""
        self.budget.spend(50_000)
        for edge in edges:
            if edge.tobytes() not in self._heights:
                self._heights[edge.tobytes()] = self._split_across(edge)
        corner = np.linalg.solve(edges, [self._heights[edge.tobytes()] for edge in edges])
        return self.total - float(corner @ corner)

    def offer_best(self) -> None:
        places, weights = self.reduced.places, self.reduced.weights
        centres = [np.average(places[half], 0, weights[half]) for half in self._halves]
        self.state.offer(self.reduced, np.array(centres))

    def _split_across(self, direction: Floats) -> float:
        """The greatest u·z. The partition that has it is remembered if it is the best yet."""
        self.budget.spend(50_000 + 50 * len(self.reduced))
        values = self.reduced.places @ direction
        order = np.argsort(values)
        weights = self.reduced.weights[order]
        counts, sums = np.cumsum(weights), running_sums(weights * values[order])[1:]
        shares = counts[:-1] / counts[-1]
        divisors = np.sqrt(shares * (counts[-1] - counts[:-1]))
        heights = (shares * sums[-1] - sums[:-1]) / divisors
        cut = int(heights.argmax()) + 1
        z = weights[:cut] @ self.reduced.places[order[:cut]] / divisors[cut - 1]
        scatter = self.total - float(z @ z)
        if scatter < self.least:
            self.least, self._halves = scatter, np.split(order, [cut])
        return float(heights[cut - 1])
