"""Where to branch: a box that holds a fractional number of centres."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.engine.compiled import kernel
from voronoi_gui.core.engine.sums.tally import plus
from voronoi_gui.core.proof.facilities.relaxation import Facilities, side_by_side
from voronoi_gui.core.proof.limits import ProofBudget
from voronoi_gui.core.proof.pricing.quotas import Quotas

_DRAWN = 3000
# Regions tried at the root, their factor from level to level, and the fewest. A choice near the
# root is paid for all over the tree.
_TRIED = 90, 0.65, 6
_RETRIED = 0.3  # of those are known from other nodes
_REMEMBERED = 200
_TRIAL_PENALTY = 0.13
_TRIAL_SWEEPS = 10
_MARGINS = (0.3, 0.1, 0.03, 0.01, 0.001)  # in typical distances to a centre
_WIDEST = 6.0
_FRACTIONAL = 0.02
_STILL_FRACTIONAL = 0.2
_MOST_SITES = 2000


@dataclass(frozen=True, eq=False)
class _Region:
    low: Floats
    high: Floats
    count: float

    def halves(self, quotas: Quotas) -> tuple[Quotas, Quotas]:
        fewer = math.floor(self.count)
        return quotas.plus(self.low, self.high, 1, fewer), quotas.plus(
            self.low, self.high, -1, fewer + 1
        )


class StrongBranching:
    """Tries a few regions briefly, among them those that did best at other nodes."""

    def __init__(self) -> None:
        self._merits: dict[tuple[float, ...], float] = {}  # by a region's two corners

    def halves(self, facilities: Facilities, budget: ProofBudget) -> tuple[Quotas, ...]:
        """Quotas for two halves of the problem; none if all counts are whole."""
        known = np.array(sorted(self._merits, key=self._merits.__getitem__, reverse=True))
        regions = _candidates(facilities, known[:_REMEMBERED], budget)
        if not regions:
            return ()
        pairs = [region.halves(facilities.quotas) for region in regions]
        trials = [partial(_tried, facilities, half) for pair in pairs for half in pair]
        base, tried = facilities.estimate, side_by_side(trials, budget)
        rises = np.maximum((np.array(tried) - base) / facilities.typical_profit, 1e-6)
        merits = rises[::2] * rises[1::2]
        for region, merit in zip(regions, merits, strict=True):
            self._merits[*region.low, *region.high] = merit
        return pairs[int(merits.argmax())]


def _tried(facilities: Facilities, quotas: Quotas, budget: ProofBudget) -> float:
    trial = facilities.restricted(quotas)
    trial.settle(_TRIAL_PENALTY, _TRIAL_SWEEPS, budget)
    return trial.estimate


def _candidates(facilities: Facilities, known: Floats, budget: ProofBudget) -> list[_Region]:
    """Known boxes, and then random ones, whose count stays fractional when their sides move by a
    margin. Facilities near a side would slip across it at no cost."""
    sites, rng, unit = facilities.sites, facilities.rng, facilities.typical_distance
    opened = np.argsort(-sites.shares)[: min(_MOST_SITES, np.count_nonzero(sites.shares > 1e-4))]
    centres, shares = sites.centres[opened], sites.shares[opened]
    doubts = np.abs(shares - np.round(shares)) + 1e-12
    chosen: list[_Region] = []
    at_root, factor, fewest = _TRIED
    wanted = max(fewest, round(at_root * factor ** (len(facilities.quotas) - 1)))

    def judge(lows: Floats, highs: Floats, margin: float) -> tuple[Floats, Floats]:
        """The counts, and how far each stays from a whole number."""
        inner, counts, outer = (
            _counts(centres, shares, lows - by, highs + by, budget) for by in (-margin, 0, margin)
        )
        return counts, np.minimum(inner - np.floor(counts), np.floor(counts) + 1 - outer)

    def choose(regions: Iterable[_Region], most: int) -> None:
        for region in regions:
            if len(chosen) == most:
                return
            if all(abs(region.count - other.count) > 1e-3 for other in chosen):
                chosen.append(region)

    if len(known):
        lows, highs = np.hsplit(known, 2)
        counts, merits = judge(lows, highs, _MARGINS[1] * unit)
        good = merits > _STILL_FRACTIONAL
        choose(
            map(_Region, lows[good], highs[good], counts[good], strict=True),
            int(_RETRIED * wanted),
        )
    for share in _MARGINS:
        margin = share * unit
        grid = np.ldexp(1.0, np.frexp(margin / 2)[1] - 1)  # so that the pricing's boxes fit
        middles = rng.choice(centres, _DRAWN, p=doubts / doubts.sum())
        reaches = margin * (_WIDEST / share) ** rng.random((2, *middles.shape))
        lows = np.floor((middles - reaches[0]) / grid) * grid
        highs = np.ceil((middles + reaches[1]) / grid) * grid
        counts, merits = judge(lows, highs, margin)
        order = np.argsort(-merits * rng.uniform(0.6, 1, _DRAWN))
        order = order[merits[order] > _FRACTIONAL]
        choose(map(_Region, lows[order], highs[order], counts[order], strict=True), wanted)
        if len(chosen) == wanted:
            break
    return chosen


def _counts(
    centres: Floats, shares: Floats, lows: Floats, highs: Floats, budget: ProofBudget
) -> Floats:
    budget.spend(lows.size * len(shares) / 2)
    counts, axes = np.empty(len(lows)), np.ascontiguousarray(centres.T)
    _count(
        axes, shares, np.ascontiguousarray(lows), np.ascontiguousarray(highs), shares.copy(), counts
    )
    return counts


@kernel
def _count(
    axes: Floats, shares: Floats, lows: Floats, highs: Floats, inside: Floats, counts: Floats
) -> None:
    for box in range(len(counts)):
        for j in range(len(shares)):
            inside[j] = shares[j]
        for axis in range(len(axes)):
            values, low, high = axes[axis], lows[box, axis], highs[box, axis]
            for j in range(len(shares)):
                inside[j] *= (low <= values[j]) & (values[j] < high)
        count = 0.0
        for j in range(len(shares)):
            count = plus(count, inside[j])
        counts[box] = count
