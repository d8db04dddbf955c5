"""The branch and bound of `pricing/boxes.py`, compiled and depth first, with rents to pay.

Besides the bound it reports the lesser peaks of the profit, since all of them need a facility.
"""

import math
from typing import NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import inlined, inlined_loosely, kernel
from voronoi_gui.core.proof.limits import ProofBudget, finite
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem
from voronoi_gui.core.proof.pricing.quotas import Quotas
from voronoi_gui.core.proof.reduction import groups_of

_RIMS_PER_CALL = 1 << 20
_PEAKS_PER_CALL = 1 << 13
_HALVINGS_PER_AXIS = 60
_INSIDE = 1 - 2.0**-20
_LESSER = 0.05  # peaks are sought down to this share of the highest


class _Path(NamedTuple):
    """The boxes from the whole space down to the present one, a row each."""

    middles: Floats
    half_widths: Floats
    axes: Ints  # along which each is halved
    covering: Floats  # the quadratic of the discs that cover it: pull, value and curvature
    rims: Ints  # how many of the first discs cross it
    halves_done: Ints


def highest_peaks(
    problem: Subproblem,
    prices: Floats,
    quotas: Quotas,
    rents: Floats,
    slack: float,
    spacing: float,
    most: int,
    budget: ProofBudget,
) -> tuple[float, Floats]:
    """A bound on profit less rent, at most `slack` above the greatest or above 0, and the `most`
    best centres that make more than their rent, about `spacing` apart."""
    dimension, priced = problem.places.shape[1], prices > 0
    table = np.vstack([problem.places.T, prices / problem.weights, problem.weights])
    discs = np.ascontiguousarray(table[:, priced])
    path = _first_path(problem.places, discs.shape[1])
    regions = np.column_stack([quotas.lows, quotas.highs, quotas.signs * rents])[rents > 0]
    scratch, sums = np.empty((5, discs.shape[1])), np.empty((2, dimension + 2))
    found, fresh = np.empty((0, dimension + 1)), np.empty((_PEAKS_PER_CALL, dimension + 1))
    depth, best, bound = 0, 0.0, 0.0
    while depth >= 0:
        depth, best, bound, count, work = _descend(
            discs,
            np.ascontiguousarray(regions),
            path,
            depth,
            best,
            bound,
            slack,
            spacing,
            fresh,
            scratch,
            sums,
        )
        found = np.concatenate([found, fresh[:count]])
        if depth < 0 or len(found) > 4 * most:
            found = found[np.argsort(-found[:, -1])]
            found = found[np.sort(groups_of(np.floor(found[:, :-1] / spacing))[0])[:most]]
        budget.spend(20_000 + 2 * (2 + dimension) * work)
    return finite(bound), found[:, :-1]


def greatest_profit(
    problem: Subproblem, prices: Floats, slack: float, budget: ProofBudget
) -> float:
    """The bound alone, with no rent to pay."""
    quotas = Quotas.of(problem.k, problem.places.shape[1])
    return highest_peaks(problem, prices, quotas, np.zeros(1), slack, math.inf, 1, budget)[0]


def _first_path(places: Floats, discs: int) -> _Path:
    # Powers of two, so that the middles are exact and the boxes leave no gaps.
    widths = [np.ldexp(1.0, np.frexp(np.abs(places).max(axis=0) / _INSIDE)[1])]
    dimension = places.shape[1]
    length = _HALVINGS_PER_AXIS * dimension
    for _ in range(length - 1):
        widths.append(widths[-1].copy())
        widths[-1][widths[-1].argmax()] /= 2
    half_widths = np.array(widths)
    return _Path(
        np.zeros((length, dimension)),
        half_widths,
        half_widths.argmax(axis=1),
        np.zeros((length, dimension + 2)),
        np.full(length, discs),
        np.full(length, -1),
    )


@kernel
def _descend(
    discs: Floats,
    regions: Floats,
    path: _Path,
    depth: int,
    best: float,
    bound: float,
    slack: float,
    spacing: float,
    found: Floats,
    scratch: Floats,
    sums: Floats,
) -> tuple[int, float, float, int, int]:
    """Go on for a while. `best` is the greatest surplus reached, and `bound` the highest bound of a
    box that was dropped. Returns those after the depth, then the peaks found and the work done."""
    count = work = 0
    while depth >= 0 and work < _RIMS_PER_CALL and count < len(found):
        if path.halves_done[depth] == 2:
            depth -= 1
        elif path.halves_done[depth] >= 0:
            _enter_half(path, depth)
            depth += 1
        else:
            work += 20 + path.rims[depth]
            middle, half_widths = path.middles[depth], path.half_widths[depth]
            _examine(discs, path, depth, scratch, sums)
            least, most = _rent_range(regions, middle, half_widths)
            above = _peak(sums[0], middle, half_widths, 1.0, found[count]) - least
            reached = _peak(sums[1], middle, half_widths, _INSIDE, found[count]) - most
            is_wide = half_widths[path.axes[depth]] > spacing / 2
            if reached > (_LESSER * best if is_wide else best):
                found[count, -1], best = reached, max(best, reached)
                count += 1
            if above > (_LESSER * best if is_wide else best) + slack and depth + 1 < len(path.axes):
                path.halves_done[depth] = 0
            else:
                bound = math.inf if math.isnan(above) else max(bound, above)
                depth -= 1
    return depth, best, bound, count, work


@inlined
def _enter_half(path: _Path, depth: int) -> None:
    axis, dimension = path.axes[depth], path.middles.shape[1]
    step = path.half_widths[depth + 1, axis] * (2 * path.halves_done[depth] - 1)
    path.halves_done[depth] += 1
    path.halves_done[depth + 1], path.rims[depth + 1] = -1, path.rims[depth]
    for at in range(dimension):
        path.middles[depth + 1, at] = path.middles[depth, at]
    path.middles[depth + 1, axis] += step
    covering = path.covering[depth + 1]
    for at in range(dimension + 2):
        covering[at] = path.covering[depth, at]
    covering[dimension] += step * (2 * covering[axis] - covering[dimension + 1] * step)
    covering[axis] -= covering[dimension + 1] * step


@inlined_loosely
def _add_terms(
    sums: Floats, discs: Floats, middle: Floats, values: Floats, weights: Floats
) -> None:
    """To a quadratic, add value − weight · (‖δ‖² − 2 δ · offset) for each of the first discs."""
    value = curvature = 0.0
    for i in range(len(values)):
        value += values[i]
        curvature += weights[i]
    sums[len(middle)] += value
    sums[len(middle) + 1] += curvature
    for axis in range(len(middle)):
        places, origin, pull = discs[axis], middle[axis], 0.0
        for i in range(len(weights)):
            pull += weights[i] * _difference(places[i], origin)
        sums[axis] += pull


@inlined
def _difference(first: float, second: float) -> float:
    """Kept out of the loose sums, which might otherwise multiply before they subtract."""
    return first - second


@inlined
def _examine(discs: Floats, path: _Path, depth: int, scratch: Floats, sums: Floats) -> None:
    """Move the discs that cross the box to the front, and put in `sums` a quadratic above the
    profit in the box and one below it."""
    size, middle, covering = path.rims[depth], path.middles[depth], path.covering[depth]
    near, far, central = scratch[0, :size], scratch[1, :size], scratch[2, :size]
    values, factors = scratch[3, :size], scratch[4, :size]
    radii, weights = discs[len(middle)], discs[len(middle) + 1]
    for i in range(size):
        near[i] = far[i] = central[i] = 0.0
    for axis in range(len(middle)):
        places, origin, half = discs[axis], middle[axis], path.half_widths[depth, axis]
        for i in range(size):
            span = abs(places[i] - origin)
            near[i] += max(span - half, 0.0) ** 2
            far[i] += (span + half) ** 2
            central[i] += span**2
    for i in range(size):
        factors[i] = weights[i] if far[i] <= radii[i] else 0.0
        values[i] = factors[i] * (radii[i] - central[i])
    _add_terms(covering, discs, middle, values, factors)
    for at in range(len(covering)):
        sums[0, at] = sums[1, at] = covering[at]
    for i in range(size):
        is_in = (central[i] < radii[i]) & (radii[i] < far[i])
        factors[i] = weights[i] if is_in else 0.0
        values[i] = factors[i] * (radii[i] - central[i])
    _add_terms(sums[1], discs, middle, values, factors)
    for i in range(size):
        # The gain max(0, radius² − distance²) lies below its chord from `near` to `far`.
        slope = weights[i] * ((radii[i] - near[i]) / (far[i] - near[i]))
        crosses = (near[i] < radii[i]) & (radii[i] < far[i])
        factors[i], near[i] = slope if crosses else 0.0, 1.0 if crosses else 0.0
        values[i] = factors[i] * (far[i] - central[i])
    _add_terms(sums[0], discs, middle, values, factors)
    for row in range(len(discs)):
        column, rims = discs[row], 0
        for i in range(size):
            column[i], column[rims] = column[rims], column[i]
            rims += 1 if near[i] else 0
        path.rims[depth] = rims


@inlined
def _peak(sums: Floats, middle: Floats, half_widths: Floats, part: float, centre: Floats) -> float:
    """The greatest value of a quadratic in that part of a box. Where it lies is put in `centre`."""
    value, curvature = float(sums[len(middle)]), sums[len(middle) + 1]
    for axis in range(len(middle)):
        limit = part * half_widths[axis]
        shift = min(max(sums[axis] / curvature, -limit), limit) if curvature > 0 else 0.0
        value += shift * (2 * sums[axis] - curvature * shift)
        centre[axis] = middle[axis] + shift
    return value


@inlined
def _rent_range(regions: Floats, middle: Floats, half_widths: Floats) -> tuple[float, float]:
    """The least and the most that a centre pays in a box, which like a region lacks its top."""
    least = most = 0.0
    for region in range(len(regions)):
        meets = within = True
        for axis in range(len(middle)):
            low, high = regions[region, axis], regions[region, len(middle) + axis]
            bottom, top = middle[axis] - half_widths[axis], middle[axis] + half_widths[axis]
            meets &= (low < top) & (bottom < high)
            within &= (low <= bottom) & (top <= high)
        rent = regions[region, -1]
        least += rent if (within if rent > 0 else meets) else 0.0
        most += rent if (meets if rent > 0 else within) else 0.0
    return least, most
