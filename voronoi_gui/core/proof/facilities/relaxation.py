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

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Floats
from voronoi_gui.core.parallel import in_parallel
from voronoi_gui.core.proof.facilities.bundles import Bundles
from voronoi_gui.core.proof.facilities.links import Links, relinked, trimmed
from voronoi_gui.core.proof.facilities.peaks import highest_peaks
from voronoi_gui.core.proof.facilities.sweeps import Multipliers, Sites, fence, sweep
from voronoi_gui.core.proof.limits import BudgetExhausted, ProofBudget, finite
from voronoi_gui.core.proof.pricing.ascent import equal_profits
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem
from voronoi_gui.core.proof.pricing.quotas import Quotas
from voronoi_gui.core.proof.reduction import groups_of

# Penalties are shares of each price. The first, and its factor from round to round:
_ROOT_PENALTY = 0.2, 0.85
_BRANCH_PENALTY = 0.12, 0.4
_LEAST_PENALTY = 0.002
_SWEEPS = 32
_ROUNDS_FOR_PRICES = 40
_SWEEPS_AT_ONCE = 8
_HOPEFUL = 0.08  # a closed facility is kept if it loses less than this, times penalty and profit
_MERGED = 0.05  # facilities this close become one, times the penalty's root and a typical distance
_PEAK_SPACINGS = (0.02, 0.02, 0.15, 0.4)  # by number of axes, in typical distances to a centre
_PEAKS_PER_CLASS = 40


class Facilities:
    """The relaxation as far as it has been solved. It is whole at every checkpoint."""

    def __init__(self, problem: Subproblem, centres: Floats) -> None:
        """Start from the partition of k centres, which must have some scatter."""
        self.problem, self.quotas = problem, Quotas.of(problem.k, centres.shape[1])
        self._bundles = bundles = Bundles.of(problem)
        self.rng = np.random.default_rng(0)
        prices, classes = equal_profits(problem, centres)
        self.typical_profit = float(prices.sum()) / 2 / problem.k
        self.typical_distance = math.sqrt(prices.sum() / 2 / problem.weights.sum())
        self._prices = Multipliers(bundles.inward(prices, -1), *np.zeros((2, len(bundles.weights))))
        self._rents = Multipliers(np.array([self.typical_profit]), np.zeros(1), np.zeros(1))
        self._unused = np.zeros(1)  # the slack of each quota
        self.prices, self.rents = prices.copy(), self._rents.values.copy()  # averaged over sweeps
        self._lowered = self.prices
        self.best_prices, self._best_bound = self.prices, -math.inf
        self.sites = self._sites(np.array(centres, order="C"), np.ones(problem.k))
        self._links = Links.of_classes(bundles, classes)
        self._peaks, self._surplus = centres[:0], self.typical_profit

    def copy(self) -> Facilities:
        twin = copy(self)
        twin.rng = deepcopy(self.rng)
        twin.sites = Sites(*(array.copy() for array in self.sites))
        twin._prices = Multipliers(*(array.copy() for array in self._prices))
        twin._rents = Multipliers(*(array.copy() for array in self._rents))
        twin._unused = self._unused.copy()
        twin._links = self._links._replace(parts=self._links.parts.copy())
        return twin

    def restricted(self, quotas: Quotas) -> Facilities:
        """A copy under quotas that begin with its own."""
        twin, known = self.copy(), len(self.quotas)
        twin.quotas, none = quotas, np.zeros(len(quotas) - known)
        twin.sites = twin._sites(twin.sites.centres, twin.sites.shares)
        excess = (twin.sites.shares @ twin.sites.charges - quotas.limits)[known:]
        twin._rents = Multipliers(*map(np.append, self._rents, (none, none, excess), strict=True))
        twin._unused, twin.rents = np.append(self._unused, none), np.append(self.rents, none)
        return twin

    def packed(self) -> Facilities:
        """A small twin, to wait for its next round. That will find the other links again."""
        twin = copy(self)
        twin._links = self._links.in_use()
        return twin

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (*self._links, *self.sites, *self._prices))

    @property
    def estimate(self) -> float:
        """What the bound would be if no centre made more than its rent."""
        return float(self.prices.sum() - self.rents @ self.quotas.limits)

    @property
    def hope(self) -> float:
        """What the next `bound` will be if it finds no more peaks."""
        return float(self._lowered.sum() - self.rents @ self.quotas.limits)

    def bound(self, slack: float, budget: ProofBudget) -> float:
        """A bound on the scatter under the quotas, at most `slack` short of the best that the
        prices give. The centres that hold it down will be facilities in the next round.

        The highest peak is charged to all k centres. Lowering the prices about each peak costs far
        less, so that is done for the next call."""
        problem, prices, rents = self.problem, self._lowered, self.rents
        # High peaks are wide, and should not crowd out the others.
        width = math.sqrt(min(self._surplus / self.typical_profit, 4)) / 2
        spacing = max(width, _PEAK_SPACINGS[: len(self._bundles.axes)][-1]) * self.typical_distance
        most = _PEAKS_PER_CLASS * problem.k
        self._surplus, peaks = highest_peaks(
            self._bundles, prices, self.quotas, rents, slack / problem.k, spacing, most, budget
        )
        rounding = 4 * EPSILON * (len(problem) + len(rents)) * problem.k * rents.sum()
        bound = problem.bound(prices, self._surplus) - finite(
            float(rents @ self.quotas.limits) + rounding
        )
        if bound > self._best_bound:
            self.best_prices, self._best_bound = prices, bound
        self._peaks = np.concatenate([self._peaks, peaks])
        if len(peaks):
            nobody = np.empty(0, np.intp), np.empty(0, np.intp)
            links = relinked(self._bundles, self.prices, peaks, self._links, nobody, budget)
            self._lowered = self._trimmed(prices, peaks, links)
        return bound

    def _trimmed(self, prices: Floats, centres: Floats, links: Links) -> Floats:
        rents = self.quotas.charges(centres) @ self.rents
        return trimmed(self._bundles, prices, centres, links, rents)

    def improve(self, rounds_done: int, budget: ProofBudget) -> None:
        """A round of the method, with a penalty that falls as they go by."""
        first, cooling = _ROOT_PENALTY if len(self.quotas) == 1 else _BRANCH_PENALTY
        penalty = max(_LEAST_PENALTY, first * cooling**rounds_done)
        self._renew(penalty, budget)
        self.settle(penalty, _SWEEPS, budget)
        self._lowered = self._trimmed(self.prices, self.sites.centres, self._links)

    def _renew(self, penalty: float, budget: ProofBudget) -> None:
        """Merge facilities that have met, drop the hopeless, and add the peaks and a few more."""
        sites, problem = self.sites, self.problem
        hopeful = sites.surpluses > -penalty * self.typical_profit * _HOPEFUL
        kept = np.flatnonzero((sites.shares > 0) | hopeful)
        old, shares = sites.centres[kept], sites.shares[kept]
        side = self.typical_distance * math.sqrt(penalty) * _MERGED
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
        inheritance = heirs[order], kept[order]
        self._links = relinked(
            self._bundles, self.prices, centres, self._links, inheritance, budget
        )
        self.sites = self._sites(centres, np.bincount(heirs, shares, len(centres)).astype(float))
        self._peaks = centres[:0]

    def settle(self, penalty: float, sweeps: int, budget: ProofBudget) -> None:
        """Come nearer to the solution. A lower penalty gives finer prices, but moves them less."""
        prices, rents, bundles = self._prices, self._rents, self._bundles
        _set_steps(prices, bundles.inward(penalty * self._padded_prices, 1))
        _set_steps(rents, penalty * self.typical_profit / (1 + np.abs(self.quotas.limits)))
        given = bundles, prices, rents, self._unused, self.sites, self._links
        room = (
            np.empty(len(self.sites.shares), np.uint32),
            np.empty(len(bundles.weights)),
        )
        for half in (range(sweeps // 2), range(sweeps // 2, sweeps)):  # the second is averaged
            sums = np.zeros(len(bundles.weights)), np.zeros(len(self.quotas))
            for first in half[::_SWEEPS_AT_ONCE]:
                numbers = first, min(first + _SWEEPS_AT_ONCE, half.stop)
                work = sweep(*given, numbers, int(self.rng.integers(1 << 62)), room, sums)
                budget.spend(30_000 + (5 + 2 * len(bundles.axes)) * work)
        self.prices = np.maximum(bundles.outward(sums[0]) / len(half), 0)
        self.rents = np.maximum(sums[1] / len(half), 0)

    @property
    def _padded_prices(self) -> Floats:
        return self.prices + self.problem.weights * self.typical_distance**2 / 5

    def _sites(self, centres: Floats, shares: Floats) -> Sites:
        floors, surpluses = np.zeros((2, len(shares)))
        lows, highs = np.full(centres.shape, -np.inf), np.full(centres.shape, np.inf)
        fence(centres, (self.quotas.lows, self.quotas.highs), lows, highs)
        charges, highs = self.quotas.charges(centres), np.nextafter(highs, -np.inf)
        return Sites(centres, shares, floors, surpluses, charges, lows, highs)


def relaxed_prices(problem: Subproblem, centres: Floats, budget: ProofBudget) -> Floats:
    """The best prices that the budget buys."""
    facilities = Facilities(problem, centres)
    scatter = doubt = facilities.estimate
    with suppress(BudgetExhausted):
        for rounds in range(_ROUNDS_FOR_PRICES):
            facilities.improve(rounds, budget)
            bound = max(facilities.bound(doubt / 10, budget) for _ in range(2))
            doubt = max(abs(facilities.estimate - bound), 1e-4 * scatter)
    return facilities.best_prices


def side_by_side[Outcome](
    pieces: Sequence[Callable[[ProofBudget], Outcome]], budget: ProofBudget
) -> list[Outcome]:
    """Each piece's outcome. The work is added up in their order, whatever the threads do."""
    shares = [budget.remainder() for _ in pieces]
    outcomes = in_parallel(lambda at: pieces[at](shares[at]), range(len(pieces)))
    budget.spend(sum(share.spent for share in shares))
    return outcomes


def _set_steps(multipliers: Multipliers, steps: Floats) -> None:
    multipliers.values[:] += (steps - multipliers.steps) * multipliers.violations
    multipliers.steps[:] = steps
