"""The search proper: populations of local optima that breed, within an allowance of work."""

from collections.abc import Callable
from itertools import cycle

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.search import descent, variation
from voronoi_gui.core.search.descent import Solutions
from voronoi_gui.core.search.sites import Sites

_POPULATION = 16
# Costs that agree this closely belong to the same partition.
_SAME = 1e-11
_AGREEING_RUNS = 3
PATIENCE = [3, 0.35]


class Evolution:
    """The search on one set of sites. `on_best` hears of the centres of each new best."""

    def __init__(
        self,
        sites: Sites,
        k: int,
        allowance: float,
        effort: float,
        rng: np.random.Generator,
        progress: Progress,
        on_best: Callable[[Floats], None],
    ) -> None:
        self._sites, self._k, self._rng = sites, k, rng
        self._allowance, self._spent = allowance, 0.0
        self._progress, self._on_best = progress, on_best
        self._least = np.inf
        self._patience = effort * (PATIENCE[0] + PATIENCE[1] * k)
        self._runs = 1 + effort * (_AGREEING_RUNS - 1)
        small = descent.is_small(sites, k)
        self._method = descent.descend_plainly if small else descent.descend_compiled
        # A few solutions that get far are worth more than many that do not.
        affordable = allowance / (40 * descent.likely_work(sites, k))
        self._size = 2 * int(np.clip(affordable / 2, 1, _POPULATION / 2))

    def explore(self, start: Floats | None) -> Solutions:
        """Breed fresh populations until several end at the same best, and cross their results."""
        best = self._bred(self._founders())
        agreeing = 1
        if start is not None:
            best = self._bred(self._fittest(best + self._descend(start[None])))
        while agreeing < self._runs and self._may_go_on():
            fresh = self._bred(self._founders())
            least = best.costs[0]
            if abs(fresh.costs[0] - least) <= _SAME * least:
                agreeing += 1
                continue
            half = max(1, self._size // 2)
            best = self._bred(self._fittest(best[:half] + fresh[:half]))
            if best.costs[0] < least * (1 - _SAME):
                agreeing = 1
        return best

    def refine(self, centres: Floats) -> Solutions:
        """Go on from the solutions of a search on coarser sites."""
        return self._bred(self._fittest(self._descend(centres[: self._size])))

    def _founders(self) -> Solutions:
        """Random centres, spread to where they are needed by ever smaller breaths."""
        founders = self._descend(self._sites.drawn((self._size, self._k), self._rng))
        extra = max(1, self._k // 3)
        while extra and (self._may_go_on() or extra == self._k // 3):
            self._note(founders)
            added = variation.splitters(founders, extra, 8, self._rng)
            founders = self._breathed(founders, added, noise=0)
            extra //= 3
        return self._fittest(founders)

    def _bred(self, population: Solutions) -> Solutions:
        """The population once its best has stood for some generations."""
        mutations, idle = cycle([self._split, self._swap, self._split, self._sow]), 0
        while idle < self._patience and self._may_go_on():
            # Each parent is the better of two.
            parents = self._rng.integers(len(population), size=(2, 2, self._size)).min(axis=0)
            children = variation.crossed(population[parents[0]], population[parents[1]], self._rng)
            least = population.costs[0]
            population = self._fittest(population + next(mutations)(children))
            idle = 0 if population.costs[0] < least * (1 - _SAME) else idle + 1
        return population

    def _swap(self, children: Solutions) -> Solutions:
        return self._descend(variation.swapped(children, self._sites, self._rng))

    def _split(self, children: Solutions) -> Solutions:
        return self._breathed(children, variation.splitters(children, self._depth(), 2, self._rng))

    def _sow(self, children: Solutions) -> Solutions:
        return self._breathed(children, self._sites.drawn((self._size, self._depth()), self._rng))

    def _depth(self) -> int:
        return int(self._rng.integers(min(self._k, 3 + self._k // 50))) + 1

    def _breathed(self, solutions: Solutions, added: Floats, noise: float = 0.3) -> Solutions:
        """Descend with the added centres, merge back to k, and descend again (after Fritzke)."""
        grown = self._descend(np.concatenate([solutions.centres, added], axis=1))
        self._spent += grown.centres.size * self._k * 2
        return self._descend(variation.merged(grown, self._k, noise, self._rng))

    def _descend(self, centres: Floats) -> Solutions:
        solutions, work = self._method(self._sites, centres, self._progress)
        self._spent += work + 3e5
        self._progress.report(min(1.0, self._spent / self._allowance))
        return solutions

    def _fittest(self, solutions: Solutions) -> Solutions:
        """The best few different solutions, the very best first."""
        self._note(solutions)
        order = np.argsort(solutions.costs, kind="stable")
        costs = solutions.costs[order]
        different = np.r_[True, np.diff(costs) > _SAME * costs[:-1]]
        return solutions[order[different][: self._size]]

    def _note(self, solutions: Solutions) -> None:
        best = solutions.costs.argmin()
        if solutions.costs[best] < self._least * (1 - _SAME):
            self._least = solutions.costs[best]
            self._on_best(solutions.centres[best])

    def _may_go_on(self) -> bool:
        return self._spent < self._allowance
