"""The compiled loops of `relaxation.py`. Importing this module imports numba."""

from typing import NamedTuple

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import Places, inlined_loosely, kernel

_NEWTON_STEPS = 8
_REACH = 1.25  # of a point's disc, squared: room for prices and centres to move


class Links(NamedTuple):
    """For each facility, the points near it and the part of each that it serves."""

    starts: Ints
    points: Places
    parts: Floats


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
def relink(
    axes: Floats,
    radii: Floats,
    centres: Floats,
    heirs: Ints,
    old: Links,
    sources: Ints,
    new: Links,
    scratch: Floats,
) -> int:
    """Link each centre to the points near it. The facility sources[i] hands its parts to the
    centre heirs[i]; those ascend. Returns how many links that takes, even if they do not fit."""
    served, distances = scratch[0], scratch[1]
    count = handed = 0
    for j in range(len(centres)):
        for i in range(len(radii)):
            distances[i] = -_REACH * radii[i]
        for axis in range(len(axes)):
            values, middle = axes[axis], centres[j, axis]
            for i in range(len(radii)):
                distances[i] += (values[i] - middle) ** 2
        while handed < len(heirs) and heirs[handed] == j:
            for link in range(old.starts[sources[handed]], old.starts[sources[handed] + 1]):
                if old.parts[link] > 0:
                    served[old.points[link]] += old.parts[link]
                    distances[old.points[link]] = -1
            handed += 1
        for i in range(len(radii)):
            if distances[i] < 0:
                if count < len(new.points):
                    new.points[count], new.parts[count] = i, served[i]
                served[i] = 0
                count += 1
        new.starts[j + 1] = count
    return count


@inlined_loosely
def _takings(gains: Floats, steps: Floats, share: float) -> tuple[float, float]:
    """The profit of a facility that is open by this share, and how fast it falls with the share."""
    profit = slope = 0.0
    for i in range(len(gains)):
        gain = gains[i] - steps[i] * share
        profit += gain if gain > 0 else 0.0
        slope += steps[i] if gain > 0 else 0.0
    return profit, slope


@inlined_loosely
def _pull(masses: Floats, offsets: Floats) -> float:
    total = 0.0
    for i in range(len(masses)):
        total += masses[i] * offsets[i]
    return total


@kernel
def sweep(
    axes: Floats,
    weights: Floats,
    prices: Multipliers,
    rents: Multipliers,
    sites: Sites,
    links: Links,
    order: Ints,
    scratch: Floats,
) -> None:
    """Give each facility in turn its best share, parts and centre."""
    centres, shares, charges = sites.centres, sites.shares, sites.charges
    for j in order:
        points = links.points[links.starts[j] : links.starts[j + 1]]
        parts = links.parts[links.starts[j] : links.starts[j + 1]]
        size = len(points)
        gains, own_steps, masses = scratch[0, :size], scratch[1, :size], scratch[2, :size]
        for at in range(size):
            i = points[at]
            own_steps[at], masses[at] = prices.steps[i], weights[i]
            gains[at] = prices.values[i] + prices.steps[i] * parts[at]
        for axis in range(len(axes)):
            values, offsets, middle = axes[axis], scratch[3 + axis], centres[j, axis]
            for at in range(size):
                offsets[at] = values[points[at]] - middle
            for at in range(size):
                gains[at] -= masses[at] * offsets[at] ** 2
        before = share = shares[j]
        rent = stiffness = 0.0
        for region in range(len(rents.values)):
            rent += charges[j, region] * rents.values[region]
            stiffness += abs(charges[j, region]) * rents.steps[region]
        for _ in range(_NEWTON_STEPS):
            profit, slope = _takings(gains, own_steps, share)
            surplus = profit - rent - stiffness * (share - before)
            change = max(sites.floors[j] - share, surplus / (slope + stiffness))
            share += change
            if abs(change) < 1e-12:
                break
        shares[j], sites.surpluses[j] = share, surplus
        for region in range(len(rents.values)):
            change = charges[j, region] * (share - before)
            rents.values[region] += rents.steps[region] * change
            rents.violations[region] += change
        if share > 0 or before > 0:
            for at in range(size):
                gains[at] = min(max(gains[at] / own_steps[at], 0.0), share)
            for at in range(size):
                i, change = points[at], gains[at] - parts[at]
                parts[at] = gains[at]
                prices.values[i] -= own_steps[at] * change
                prices.violations[i] -= change
        if share == 0:  # a closed facility climbs towards more profit
            for at in range(size):
                gains[at] = 1.0 if gains[at] > 0 else 0.0
        mass = _pull(masses, gains)
        if mass > 0:
            for at in range(size):
                masses[at] *= gains[at]
            for axis in range(len(axes)):
                middle = centres[j, axis] + _pull(masses, scratch[3 + axis]) / mass
                centres[j, axis] = min(max(middle, sites.lows[j, axis]), sites.highs[j, axis])
