"""The sweeps of `relaxation.py`, compiled. Importing this module imports numba."""

from typing import Any, NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.engine.compiled import Places, inlined, kernel
from voronoi_gui.core.engine.prefetching import prefetch
from voronoi_gui.core.engine.quads import QUAD, read, spread, summed, write
from voronoi_gui.core.engine.vectors import greater, lesser, where_less
from voronoi_gui.core.proof.facilities.bundles import Bundles
from voronoi_gui.core.proof.facilities.links import Links, offsets_in, plane_about, squares_to

_SWEEPS_OF_ALL = 4  # closed facilities are swept at first, and then only now and again
_NEWTON_STEPS = 8
_CLOSE_ENOUGH = 0.02  # a step of this part of a share leaves far less than that to go
_DUAL_STEP = 0.65  # of the penalty; whole steps after a single sweep would oscillate


class Sites(NamedTuple):
    """The facilities, a row each."""

    centres: Floats
    shares: Floats  # how far each is open
    floors: Floats  # the least share allowed
    surpluses: Floats  # the profit less the rent
    charges: Floats  # see `Quotas`
    lows: Floats  # the box in which the centre may move
    highs: Floats


class Multipliers(NamedTuple):
    """Prices or rents, with their penalties: each moves by its step times the change in its
    violation, which is how far a point is short of being served or a quota is exceeded."""

    values: Floats
    steps: Floats
    violations: Floats


@kernel
def sweep(
    bundles: Bundles,
    prices: Multipliers,
    rents: Multipliers,
    unused: Floats,
    sites: Sites,
    links: Links,
    numbers: tuple[int, int],
    seed: int,
    room: tuple[Places, Floats],
    sums: tuple[Floats, Floats],
) -> int:
    """Make the sweeps with those numbers, each over the facilities in a random order, and add the
    prices and rents after each to `sums`. `unused` is the slack of each quota. Returns the work."""
    (order, gains), random, work = room, np.uint64(seed), 0
    for number in range(*numbers):
        count = 0
        for j in range(len(sites.shares)):
            if number < _SWEEPS_OF_ALL or not number % _SWEEPS_OF_ALL or sites.shares[j] > 0:
                random = random * np.uint64(6364136223846793005) + np.uint64(1)  # Knuth's factor
                place = (random >> np.uint64(32)) * np.uint64(count + 1) >> np.uint64(32)
                order[count], count = order[place], count + 1
                order[place] = j
        for turn in range(count):
            ahead = order[min(turn + 2, count - 1)]
            if sites.shares[ahead] > 0:
                prefetch(links.parts[QUAD * links.starts[ahead] : QUAD * links.starts[ahead + 1]])
            prefetch(links.points[links.starts[ahead] : links.starts[ahead + 1]])
            j = order[turn]
            start, stop = links.starts[j], links.starts[j + 1]
            own = links.points[start:stop], links.parts[QUAD * start : QUAD * stop]
            _improve(bundles, prices, rents, sites, j, *own, gains)
            work += 12 + stop - start
        for region in range(len(unused)):
            change = max(-unused[region], -rents.values[region] / rents.steps[region])
            unused[region] += change
            _violate(rents, region, change)
        _step(prices, sums[0])
        _step(rents, sums[1])
    return work


@inlined
def _violate(rents: Multipliers, region: int, change: float) -> None:
    rents.violations[region] += change
    rents.values[region] += rents.steps[region] * change


@inlined
def _step(multipliers: Multipliers, sums: Floats) -> None:
    values, steps, violations = multipliers
    for i in range(len(values)):
        sums[i] += values[i]
        values[i] += _DUAL_STEP * steps[i] * violations[i]


@inlined
def _improve(
    bundles: Bundles,
    prices: Multipliers,
    rents: Multipliers,
    sites: Sites,
    j: int,
    points: Places,
    parts: Floats,
    gains: Floats,
) -> None:
    """Give a facility its best share, parts and centre. The first two axes share the main loops."""
    centre, zero, before = sites.centres[j], spread(0.0), sites.shares[j]
    plane, profit = plane_about(bundles.axes, centre), (zero, zero)
    for link in range(len(points)):
        i, at = points[link], QUAD * link
        steps, squares = read(prices.steps, i, zero), squares_to(plane, i)
        own = read(prices.values, i, zero) - read(bundles.weights, i, zero) * squares
        if before > 0:  # a closed facility serves no part, and most are closed
            own = own + steps * read(parts, at, zero)
        write(gains, at, own)
        profit = _plus_profit(profit, own, steps, before)
    share = _reopen(prices, rents, sites, j, points, gains, profit)
    total = across = up = zero
    for link in range(len(points)):
        i, at = points[link], QUAD * link
        own, served = read(gains, at, zero), zero
        if share > 0 or before > 0:
            steps = read(prices.steps, i, zero)
            served = lesser(greater(own / steps, zero), spread(share))
            change = served - read(parts, at, zero)
            write(parts, at, served)
            write(prices.values, i, read(prices.values, i, zero) - steps * change)
            write(prices.violations, i, read(prices.violations, i, zero) - change)
        if share == 0:  # a closed facility climbs towards more profit
            served = where_less(zero, own, spread(1.0), zero)
        masses, (x, y) = served * read(bundles.weights, i, zero), offsets_in(plane, i)
        write(gains, at, masses)
        total, across, up = total + masses, across + masses * x, up + masses * y
    mass = summed(total)
    for axis in range(len(centre) if mass > 0 else 0):
        pull, middle = across if axis == 0 else up if axis == 1 else zero, spread(centre[axis])
        for link in range(len(points) if axis > 1 else 0):
            offsets = read(bundles.axes[axis], points[link], zero) - middle
            pull = pull + read(gains, QUAD * link, zero) * offsets
        moved = centre[axis] + summed(pull) / mass
        centre[axis] = min(max(moved, sites.lows[j, axis]), sites.highs[j, axis])


@inlined
def _plus_profit(so_far: tuple[Any, Any], gains: Any, steps: Any, share: float) -> tuple[Any, Any]:
    """A profit at that share, and how fast it falls with it."""
    own, zero = gains - steps * spread(share), spread(0.0)
    return so_far[0] + greater(own, zero), so_far[1] + where_less(zero, own, steps, zero)


@inlined
def _reopen(
    prices: Multipliers,
    rents: Multipliers,
    sites: Sites,
    j: int,
    points: Places,
    gains: Floats,
    profit: tuple[Any, Any],
) -> float:
    """Set the share at which a facility's profit meets its rent, by Newton's method from the profit
    at its present share."""
    before = share = float(sites.shares[j])
    charges, zero, rent, stiffness = sites.charges[j], spread(0.0), 0.0, 0.0
    for region in range(len(charges)):
        rent += charges[region] * rents.values[region]
        stiffness += abs(charges[region]) * rents.steps[region]
    for _ in range(_NEWTON_STEPS):
        surplus = summed(profit[0]) - rent - stiffness * (share - before)
        change = max(sites.floors[j] - share, surplus / (summed(profit[1]) + stiffness))
        share += change
        if abs(change) <= _CLOSE_ENOUGH * share:
            break
        profit = zero, zero
        for link in range(len(points)):
            own, steps = read(gains, QUAD * link, zero), read(prices.steps, points[link], zero)
            profit = _plus_profit(profit, own, steps, share)
    sites.shares[j], sites.surpluses[j] = share, surplus
    for region in range(len(charges) if share != before else 0):
        _violate(rents, region, charges[region] * (share - before))
    return share


@kernel
def fence(centres: Floats, regions: tuple[Floats, Floats], lows: Floats, highs: Floats) -> None:
    """Shrink the box about each centre until it stays in the same regions all over it. Like the
    regions, given by their corners, the boxes lack their top."""
    bottoms, tops = regions
    for j in range(len(centres)):
        for region in range(len(bottoms)):
            parting, widest = -1, -1.0
            for axis in range(centres.shape[1]):
                value, low, high = centres[j, axis], bottoms[region, axis], tops[region, axis]
                if max(low - value, value - high) > widest and not low <= value < high:
                    parting, widest = axis, max(low - value, value - high)
            if parting < 0:
                for axis in range(centres.shape[1]):
                    lows[j, axis] = max(lows[j, axis], bottoms[region, axis])
                    highs[j, axis] = min(highs[j, axis], tops[region, axis])
            elif centres[j, parting] < bottoms[region, parting]:
                highs[j, parting] = min(highs[j, parting], bottoms[region, parting])
            else:
                lows[j, parting] = max(lows[j, parting], tops[region, parting])
