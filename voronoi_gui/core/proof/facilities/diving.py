"""From the relaxation to a partition, by diving: open a few facilities in full, let the rest
settle, and repeat."""

from functools import partial

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.proof.facilities.relaxation import Facilities, side_by_side
from voronoi_gui.core.proof.limits import ProofBudget
from voronoi_gui.core.proof.reduction import ReducedPoints
from voronoi_gui.core.proof.state import ProofState
from voronoi_gui.core.search import find_best
from voronoi_gui.core.voronoi import squared_distances

_SHARE_OF_WORK = 0.12
_AT_ONCE = 2  # dives; fixed, so that results ignore the machine
_FEWEST_FREED = 15
_POLISH_EFFORT = 0.02
_POLISH_WORK = 2e7
_PENALTY = 0.05
_SWEEPS = 28
_OPEN = 1e-3
# Squared, in typical distances to a centre.
_SAME_SITE = 0.15
_TAKEN = 1.0
_SAME_TURN = 2.0


class Diver:
    """Offers partitions to a proof, for a share of the work."""

    def __init__(self, reduced: ReducedPoints, state: ProofState) -> None:
        self._reduced, self._state = reduced, state
        self._rng = np.random.default_rng(0)
        self._spent = 0.0

    def dive_from(self, facilities: Facilities, budget: ProofBudget) -> None:
        sites = facilities.sites
        if np.count_nonzero(sites.shares > 0.5) == self._state.k:
            self._state.offer(self._reduced, sites.centres[sites.shares > 0.5])
        if self._spent <= _SHARE_OF_WORK * budget.spent:
            before = budget.spent
            dives = [
                partial(_dive, facilities, self._known(), rng) for rng in self._rng.spawn(_AT_ONCE)
            ]
            for centres in side_by_side(dives, budget):
                self._state.offer(self._reduced, self._polished(centres, budget))
            self._spent += budget.spent - before

    def _known(self) -> Floats:
        """The incumbent's centres, but for those nearest to one of them; often none is left."""
        centres, k = self._state.centres_in(self._reduced), self._state.k
        order = np.argsort(((centres - self._rng.choice(centres)) ** 2).sum(axis=1))
        return centres[order[self._rng.integers(min(_FEWEST_FREED, k), 2 * k) :]]

    def _polished(self, centres: Floats, budget: ProofBudget) -> Floats:
        reduced, state = self._reduced, self._state
        if len(centres) != state.k:
            return centres
        budget.spend(_POLISH_WORK)
        return find_best(
            reduced.places,
            state.k,
            weights=None if (reduced.weights == 1).all() else reduced.weights,
            effort=_POLISH_EFFORT,
            start=centres,
            progress=state.progress,
        ).centres


def _dive(
    start: Facilities, known: Floats, rng: np.random.Generator, budget: ProofBudget
) -> Floats:
    """Up to k centres. The facilities nearest to the `known` centres are opened first."""
    facilities, k = start.copy(), start.problem.k
    sites = facilities.sites
    scale = np.full(sites.centres.shape[1], 1 / facilities.typical_distance)
    if len(known):
        sites.floors[squared_distances(sites.centres, known, scale).argmin(axis=1)] = 1
        facilities.settle(_PENALTY, 2 * _SWEEPS, budget)
    while (left := k - int(sites.floors.sum())) > 0:
        opened = np.flatnonzero(sites.shares > _OPEN)
        shares, centres = sites.shares[opened], sites.centres[opened]
        budget.spend(10 * len(opened) ** 2)
        distances = squared_distances(centres, centres, scale)
        merits = np.maximum(1 - distances / (2 * _SAME_SITE), 0) @ shares
        merits *= shares**0.05 * rng.lognormal(0, 0.1, len(opened))
        crowded = (distances[sites.floors[opened] > 0] < _TAKEN).any(axis=0)
        merits[crowded] *= 0.01
        merits[sites.floors[opened] > 0] = 0
        if not merits.any():
            break
        for _ in range(max(1, left // 6)):
            if merits[best := merits.argmax()] > 0:
                sites.floors[opened[best]] = 1
                merits[distances[best] < _SAME_TURN] = 0
        facilities.settle(_PENALTY, _SWEEPS, budget)
    return sites.centres[sites.floors > 0]
