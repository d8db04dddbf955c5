"""A memetic algorithm: populations of local optima that breed, within a budget of work."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.search import variation
from voronoi_gui.core.search.coreset import Coreset
from voronoi_gui.core.search.descent import Solutions, descend

_POPULATION = 16
# Costs that agree this closely belong to the same partition.
_SAME = 1e-11
# What the Python around a batch of descents costs.
_WORK_PER_BATCH = 3e5


@dataclass
class SearchBudget:
    """Work, in units of about a nanosecond on one core. It is counted, never timed."""

    total: float
    progress: Progress
    spent: float = 0.0
    reserved: float = 0.0  # for a later stage

    @property
    def left(self) -> float:
        return self.total - self.reserved - self.spent

    def spend(self, work: float) -> None:
        self.spent += work
        self.progress.report(min(1.0, self.spent / self.total))


class Evolution:
    """The search on one coreset. `on_best` is given the centres of each new best."""

    def __init__(
        self,
        coreset: Coreset,
        k: int,
        effort: float,
        budget: SearchBudget,
        rng: np.random.Generator,
        on_best: Callable[[Floats], None],
    ) -> None:
        self._coreset, self._k, self._rng = coreset, k, rng
        self._budget, self._on_best = budget, on_best
        self._patience = effort * (1 + 0.4 * k)
        self._agreement_needed = round(2 * effort)
        self._size = _POPULATION
        self._least = np.inf
        self.was_easy = False  # several fresh populations had the best before any breeding
        self._mutations = cycle(
            [self._add_splitters, self._swap, self._add_random, self._add_splitters, self._shake]
        )

    def explore(self, start: Floats | None) -> Solutions:
        """Breed fresh populations, and cross their best, until enough end at the same one."""
        starts = self._coreset.drawn((_POPULATION, self._k), self._rng)
        best = self._spread(self._first_descents(starts, batches=40))
        if start is not None:
            best = self._fittest(best + self._descend(start[None]))
        founded = [best.costs[0]]
        best, agreement = self._bred(best), 0.0
        while agreement < self._agreement_needed and self._budget.left > 0:
            starts = self._coreset.drawn((self._size, self._k), self._rng)
            founders = self._spread(self._descend(starts))
            founded.append(founders.costs[0])
            fresh, least = self._bred(founders), best.costs[0]
            if _beats(fresh.costs[0], least) or _beats(least, fresh.costs[0]):
                half = self._size // 2
                best = self._bred(self._fittest(best[:half] + fresh[:half]))
                agreement = 0 if _beats(best.costs[0], least) else agreement
            else:
                # Where the best takes breeding to reach, a better one hides more easily.
                agreement += 0.25 if _beats(least, founders.costs[0]) else 1
                best = self._fittest(best + fresh)
        self.was_easy = len(founded) > 2 and not _beats(best.costs[0], max(founded))
        return best

    def refine(self, centres: Floats, most_idle: float) -> Solutions:
        """Go on from the solutions of a search on a coarser coreset. They have already stood there,
        so they get half the usual idle generations, or fewer."""
        founders = self._fittest(self._first_descents(centres, batches=3))
        return self._bred(founders, min(most_idle, self._patience / 2))

    def relocate(self, population: Solutions) -> Solutions:
        """Offer the best solution a centre where it serves worst, for as long as that helps: the
        local search of Lattanzi and Sohler. Other draws seldom hit points that are far but light,
        or the few that fixed centres leave unserved."""
        for _ in range(self._k):
            least, copies = population.costs[0], population[np.zeros(self._size, dtype=np.intp)]
            added = self._coreset.ill_served(population.centres[0], self._size, self._rng)
            population = self._fittest(population + self._breathed(copies, added[:, None]))
            if not _beats(population.costs[0], least):
                break
            population = self._bred(population)
        return population

    def _first_descents(self, centres: Floats, batches: int) -> Solutions:
        """The first descents. Their cost sizes the population, so that `batches` are affordable."""
        left = self._budget.left
        found = self._descend(centres[:2])
        pairs = left / (batches * (left - self._budget.left))
        self._size = min(_POPULATION, 2 * max(1, int(pairs)))
        rest = centres[2 : self._size]
        return found + self._descend(rest) if len(rest) else found

    def _spread(self, founders: Solutions) -> Solutions:
        """Take random centres to where they are needed, by adding and merging ever fewer."""
        extra = self._k // 3
        while extra:
            self._note(founders)
            added = variation.splitters(founders, extra, self._rng, greed=8)
            founders = self._breathed(founders, added, noise=0)
            extra = extra // 3 if self._budget.left > 0 else 0
        return self._fittest(founders)

    def _bred(self, population: Solutions, patience: float | None = None) -> Solutions:
        """The population once its best has stood for so many generations, or for the usual."""
        idle, patience = 0, self._patience if patience is None else patience
        while idle < patience and self._budget.left > 0:
            # Each parent is the better of two.
            parents = self._rng.integers(len(population), size=(2, 2, self._size)).min(axis=0)
            children = variation.crossed(population[parents[0]], population[parents[1]], self._rng)
            least = population.costs[0]
            population = self._fittest(population + next(self._mutations)(children))
            idle = 0 if _beats(population.costs[0], least) else idle + 1
        return population

    def _swap(self, children: Solutions) -> Solutions:
        return self._descend(variation.swapped(children, self._coreset, self._rng))

    def _shake(self, children: Solutions) -> Solutions:
        return self._descend(variation.shaken(children, self._rng))

    def _add_splitters(self, children: Solutions) -> Solutions:
        added = variation.splitters(children, self._depth(), self._rng, greed=2)
        return self._breathed(children, added)

    def _add_random(self, children: Solutions) -> Solutions:
        return self._breathed(children, self._coreset.drawn((self._size, self._depth()), self._rng))

    def _depth(self) -> int:
        return 1 + int(self._rng.integers(min(self._k, 3 + self._k // 50)))

    def _breathed(self, solutions: Solutions, added: Floats, noise: float = 0.3) -> Solutions:
        """Fritzke's breathing k-means: descend with more centres, merge back to k, and descend."""
        grown = self._descend(np.concatenate([solutions.centres, added], axis=1))
        self._budget.spend(3 * self._k * grown.centres.size)
        return self._descend(variation.merged(grown, self._k, noise, self._rng))

    def _descend(self, centres: Floats) -> Solutions:
        solutions, work = descend(self._coreset, centres, self._budget.progress)
        self._budget.spend(work + _WORK_PER_BATCH)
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
        if _beats(solutions.costs[best], self._least):
            self._least = solutions.costs[best]
            self._on_best(solutions.centres[best])


def _beats(cost: float, other: float) -> bool:
    return cost < other * (1 - _SAME)
