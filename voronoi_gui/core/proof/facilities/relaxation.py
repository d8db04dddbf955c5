"""The linear relaxation of facility location, by the method of multipliers (Hestenes; Powell) with
block coordinate descent inside.

A facility is a centre that is open by some share, and serves up to that part of each point. Its
multipliers are the prices of the Lagrangian bound. A facility stands for all the classes about its
centre, so this needs far fewer of them than column generation needs classes, and no simplex.
Nothing here has to be exact: only `bound` makes a claim, and it holds for any prices.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from typing import TypeVar

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Floats, Ints, chunks
from voronoi_gui.core.parallel import in_parallel
from voronoi_gui.core.proof.facilities.peaks import highest_peaks
from voronoi_gui.core.proof.facilities.sweeps import Links, Multipliers, Sites, relink, sweep
from voronoi_gui.core.proof.limits import BudgetExhausted, ProofBudget, finite
from voronoi_gui.core.proof.pricing.ascent import equal_profits
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem
from voronoi_gui.core.proof.pricing.quotas import Quotas
from voronoi_gui.core.proof.reduction import groups_of

LANES = 2  # pieces of work that run side by side; fixed, so that results ignore the machine

_Outcome = TypeVar("_Outcome")

# Penalties are shares of each price. The first, and its factor from round to round:
_ROOT_PENALTY = 0.2, 0.88
_BRANCH_PENALTY = 0.1, 0.77
_LEAST_PENALTY = 0.003
_SWEEPS = 40
_ROUNDS_FOR_PRICES = 40
_SMOOTHING = 0.4
_DUAL_STEP = 0.4  # of the penalty; whole steps after a single sweep would oscillate
_SWEEPS_OF_ALL = 4  # closed facilities are swept at first, and then only now and again
_PEAK_SPACINGS = (0.02, 0.02, 0.15, 0.4)  # by number of axes, in typical distances to a centre
_PEAKS_PER_CLASS = 40
_DISTANCES_AT_ONCE = 1 << 24


class Facilities:
    """The relaxation as far as it has been solved. It is whole at every checkpoint."""

    def __init__(self, problem: Subproblem, centres: Floats) -> None:
        """Start from the partition of k centres, which must have some scatter."""
        self.problem, self.quotas = problem, Quotas.of(problem.k, centres.shape[1])
        self._axes = np.ascontiguousarray(problem.places.T)
        self.rng = np.random.default_rng(0)
        prices, classes = equal_profits(problem, centres)
        self.typical_profit = float(prices.sum()) / 2 / problem.k
        self.typical_distance = math.sqrt(prices.sum() / 2 / problem.weights.sum())
        self._prices = Multipliers(prices, np.zeros_like(prices), np.zeros_like(prices))
        self._rents = Multipliers(np.array([self.typical_profit]), np.zeros(1), np.zeros(1))
        self._unused = np.zeros(1)  # the slack of each quota
        self.prices, self.rents = prices.copy(), self._rents.values.copy()  # averaged over sweeps
        self._mean_prices, self._mean_rents = self.prices, self.rents
        self.best_prices, self._best_bound = self.prices, -math.inf
        self.sites = self._sites(np.array(centres, order="C"), np.ones(problem.k))
        starts, members = np.append(0, np.cumsum(classes.sum(axis=1))), np.nonzero(classes)[1]
        self._links = Links(starts, members.astype(np.uint32), np.ones(len(problem)))
        self._peaks, self._surplus = centres[:0], self.typical_profit

    def copy(self) -> "Facilities":
        twin = copy(self)
        twin.rng = deepcopy(self.rng)
        twin.sites = Sites(*(array.copy() for array in self.sites))
        twin._prices = Multipliers(*(array.copy() for array in self._prices))
        twin._rents = Multipliers(*(array.copy() for array in self._rents))
        twin._links = self._links._replace(parts=self._links.parts.copy())
        return twin

    def restricted(self, quotas: Quotas) -> "Facilities":
        """A copy under quotas that begin with its own."""
        twin, known = self.copy(), len(self.quotas)
        twin.quotas, none = quotas, np.zeros(len(quotas) - known)
        twin.sites = twin._sites(twin.sites.centres, twin.sites.shares)
        excess = (twin.sites.shares @ twin.sites.charges - quotas.limits)[known:]
        twin._rents = Multipliers(*map(np.append, self._rents, (none, none, excess)))
        twin._unused, twin.rents = np.append(self._unused, none), np.append(self.rents, none)
        twin._mean_rents = np.append(self._mean_rents, none)
        return twin

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (*self._links, *self.sites, *self._prices))

    @property
    def estimate(self) -> float:
        """What the bound would be if no centre made more than its rent."""
        return float(self.prices.sum() - self.rents @ self.quotas.limits)

    def bound(self, slack: float, budget: ProofBudget) -> float:
        """A bound on the scatter under the quotas, at most `slack` short of the best that the
        prices give. The centres that hold it down will be facilities in the next round."""
        problem = self.problem
        # Each round's prices leave other peaks, so a running mean leaves lower ones.
        prices = self._mean_prices = self.prices + _SMOOTHING * (self._mean_prices - self.prices)
        rents = self._mean_rents = self.rents + _SMOOTHING * (self._mean_rents - self.rents)
        # High peaks are wide, and should not crowd out the others.
        width = math.sqrt(self._surplus / self.typical_profit) / 2
        spacing = max(width, _PEAK_SPACINGS[: len(self._axes)][-1]) * self.typical_distance
        most = _PEAKS_PER_CLASS * problem.k
        self._surplus, self._peaks = highest_peaks(
            problem, prices, self.quotas, rents, slack / problem.k, spacing, most, budget
        )
        rounding = 4 * EPSILON * (len(problem) + len(rents)) * problem.k * rents.sum()
        bound = problem.bound(prices, self._surplus) - finite(rents @ self.quotas.limits + rounding)
        if bound > self._best_bound:
            self.best_prices, self._best_bound = prices, bound
        return bound

    def improve(self, rounds_done: int, budget: ProofBudget) -> None:
        """A round of the method, with a penalty that falls as they go by."""
        first, cooling = _ROOT_PENALTY if len(self.quotas) == 1 else _BRANCH_PENALTY
        penalty = max(_LEAST_PENALTY, first * cooling**rounds_done)
        self._renew(penalty, budget)
        self.settle(penalty, _SWEEPS, budget)

    def _renew(self, penalty: float, budget: ProofBudget) -> None:
        """Merge facilities that have met, drop the hopeless, and add the peaks and a few more."""
        sites, problem = self.sites, self.problem
        hopeful = sites.surpluses > -penalty * self.typical_profit / 30
        kept = np.flatnonzero((sites.shares > 0) | hopeful)
        old, shares = sites.centres[kept], sites.shares[kept]
        side = self.typical_distance * math.sqrt(penalty) / 30
        squares = np.floor(old / side + self.rng.random(old.shape[1]))
        firsts, heirs = groups_of(np.column_stack([squares, sites.charges[kept]]))
        votes = shares + 1e-12
        sums = np.column_stack([np.bincount(heirs, votes * values) for values in old.T])
        merged = sums / np.bincount(heirs, votes)[:, None]
        merged = np.clip(merged, sites.lows[kept[firsts]], sites.highs[kept[firsts]])
        needs = self._padded_prices
        fresh = self.rng.choice(problem.places, problem.k, p=needs / needs.sum())
        centres = np.concatenate([merged, self._peaks, fresh])
        order = np.argsort(heirs)
        self._links = self._relinked(centres, heirs[order], kept[order], budget)
        self.sites = self._sites(centres, np.bincount(heirs, shares, len(centres)).astype(float))
        self._peaks = centres[:0]

    def settle(self, penalty: float, sweeps: int, budget: ProofBudget) -> None:
        """Come nearer to the solution. A lower penalty gives finer prices, but moves them less."""
        prices, rents, sites, problem = self._prices, self._rents, self.sites, self.problem
        _set_steps(prices, penalty * self._padded_prices)
        _set_steps(rents, penalty * self.typical_profit / (1 + np.abs(self.quotas.limits)))
        scratch, sizes = np.empty((3 + len(self._axes), len(problem))), np.diff(self._links.starts)
        price_sums, rent_sums = np.zeros(len(problem)), np.zeros(len(self.quotas))
        for done in range(sweeps):
            order = self.rng.permutation(len(sizes))
            if done >= _SWEEPS_OF_ALL and done % _SWEEPS_OF_ALL:
                order = order[sites.shares[order] > 0]
            budget.spend(40_000 + 100 * len(order) + (3 + len(self._axes)) * sizes[order].sum())
            sweep(self._axes, problem.weights, prices, rents, sites, self._links, order, scratch)
            change = np.maximum(-self._unused, -rents.values / rents.steps)
            self._unused = self._unused + change
            rents.violations[:] += change
            rents.values[:] += rents.steps * change
            if done >= sweeps // 2:
                price_sums += prices.values
                rent_sums += rents.values
            for each in (prices, rents):
                each.values[:] += _DUAL_STEP * each.steps * each.violations
        counted = sweeps - sweeps // 2
        self.prices = np.maximum(price_sums / counted, 0)
        self.rents = np.maximum(rent_sums / counted, 0)

    @property
    def _padded_prices(self) -> Floats:
        return self.prices + self.problem.weights * self.typical_distance**2 / 5

    def _sites(self, centres: Floats, shares: Floats) -> Sites:
        floors, surpluses = np.zeros((2, len(shares)))
        charges, room = self.quotas.charges(centres), self.quotas.room(centres)
        return Sites(centres, shares, floors, surpluses, charges, *room)

    def _relinked(self, centres: Floats, heirs: Ints, sources: Ints, budget: ProofBudget) -> Links:
        size, old = len(self.problem), self._links
        radii, scratch = self.prices / self.problem.weights, np.zeros((2, size))
        starts, points, parts = [np.zeros(1, np.intp)], [], []
        for rows in chunks(len(centres), max(1, _DISTANCES_AT_ONCE // size)):
            lot = centres[rows]
            budget.spend(len(lot) * size * (1 + len(self._axes)) / 3)
            own = slice(*np.searchsorted(heirs, [rows.start, rows.start + len(lot)]))
            count, room = 2 * len(lot) * len(old.points) // len(old.starts) + 1, 0
            while count > room:
                room = count
                new = Links(
                    np.zeros(len(lot) + 1, np.intp), np.empty(room, np.uint32), np.empty(room)
                )
                count = relink(
                    self._axes, radii, lot, heirs[own] - rows.start, old, sources[own], new, scratch
                )
            starts.append(new.starts[1:] + starts[-1][-1])
            points.append(new.points[:count])
            parts.append(new.parts[:count])
        return Links(np.concatenate(starts), np.concatenate(points), np.concatenate(parts))


def relaxed_prices(problem: Subproblem, centres: Floats, budget: ProofBudget) -> Floats:
    """The best prices that the budget buys."""
    facilities = Facilities(problem, centres)
    scatter = doubt = facilities.estimate
    with suppress(BudgetExhausted):
        for rounds in range(_ROUNDS_FOR_PRICES):
            facilities.improve(rounds, budget)
            bound = facilities.bound(doubt / 10, budget)
            doubt = max(abs(facilities.estimate - bound), 1e-4 * scatter)
    return facilities.best_prices


def side_by_side(
    pieces: Sequence[Callable[[ProofBudget], _Outcome]], budget: ProofBudget
) -> list[_Outcome]:
    """Each piece's outcome. The work is added up in their order, whatever the threads do."""
    shares = [budget.remainder() for _ in pieces]
    outcomes = in_parallel(lambda at: pieces[at](shares[at]), range(len(pieces)))
    budget.spend(sum(share.spent for share in shares))
    return outcomes


def _set_steps(multipliers: Multipliers, steps: Floats) -> None:
    multipliers.values[:] += (steps - multipliers.steps) * multipliers.violations
    multipliers.steps[:] = steps
