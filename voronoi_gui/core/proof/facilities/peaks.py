"""The branch and bound of `pricing/boxes.py`, compiled and depth first, with rents to pay.

Besides the bound it reports the lesser peaks of the profit, since all of them need a facility.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import Places, as_place, inlined, kernel
from voronoi_gui.core.engine.quads import QUAD, product_of, read, spread, summed, write
from voronoi_gui.core.engine.vectors import following, greater, where_less
from voronoi_gui.core.proof.facilities.bundles import Bundles
from voronoi_gui.core.proof.limits import ProofBudget, finite
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem
from voronoi_gui.core.proof.pricing.quotas import Quotas
from voronoi_gui.core.proof.reduction import groups_of

_RIMS_PER_CALL = 1 << 19
_PEAKS_PER_CALL = 1 << 13
_HALVINGS_PER_AXIS = 60
_INSIDE = 1 - 2.0**-20
_LESSER = 0.01  # peaks are sought down to this share of the highest


class _Path(NamedTuple):
    """The boxes from the whole space down to the present one, a row each."""

    middles: Floats
    half_widths: Floats
    axes: Ints  # along which each is halved
    covering: Floats  # the quadratic of the bundles that do not cross it: pull, value, curvature
    rims: Ints  # how many of the first bundles have a disc that crosses it
    rents: Floats  # of the regions that hold it
    borders: Ints  # how many of the first regions hold only a part of it
    halves_done: Ints


class _Discs(NamedTuple):
    """About each point, where a centre would gain by it."""

    axes: Floats
    radii: Floats  # squared
    weights: Floats
    bundles: Places  # the first point of each, in an order that the search changes


def highest_peaks(
    bundles: Bundles,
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
    dimension, size = bundles.axes.shape
    radii = bundles.radii(prices)
    discs = _Discs(bundles.axes, radii, bundles.weights, np.arange(0, size, QUAD, dtype=np.uint32))
    regions = np.column_stack([quotas.lows, quotas.highs, quotas.signs * rents])[rents > 0]
    path = _first_path(bundles.axes.T, len(discs.bundles), len(regions))
    scratch, sums = np.empty((3, size)), np.empty((2, dimension + 2))
    found, fresh = np.empty((0, dimension + 1)), np.empty((_PEAKS_PER_CALL, dimension + 1))
    depth, best, bound = 0, 0.0, 0.0
    while depth >= 0:
        depth, best, bound, count, work = _descend(
            discs,
            regions,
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
    return highest_peaks(
        Bundles.of(problem), prices, quotas, np.zeros(1), slack, math.inf, 1, budget
    )[0]


def _first_path(places: Floats, bundles: int, regions: int) -> _Path:
    # Powers of two, so that the middles are exact and the boxes leave no gaps.
    widths = np.ldexp(1.0, np.frexp(np.abs(places).max(axis=0) / _INSIDE)[1])
    dimension = places.shape[1]
    length = _HALVINGS_PER_AXIS * dimension
    # The widest axis is halved each time.
    axes = (
        np.argsort(-np.ldexp(widths, -np.arange(length)[:, None]), None, "stable")[:length]
        % dimension
    )
    halvings = axes[:, None] == np.arange(dimension)
    half_widths = np.ldexp(widths, halvings - halvings.cumsum(axis=0))
    return _Path(
        np.zeros((length, dimension)),
        half_widths,
        axes,
        np.zeros((length, dimension + 2)),
        np.full(length, bundles),
        np.zeros(length),
        np.full(length, regions),
        np.full(length, -1),
    )


@kernel
def _descend(
    discs: _Discs,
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
            work += 12 + path.rims[depth]
            middle, half_widths = path.middles[depth], path.half_widths[depth]
            _examine(discs, path, depth, scratch, sums)
            least, most = _rent_range(regions, path, depth)
            above = _peak(sums[0], middle, half_widths, 1.0, found[count]) - least
            is_wide = half_widths[path.axes[depth]] > spacing / 2
            if above > (_LESSER * best if is_wide else best):
                reached = _peak(sums[1], middle, half_widths, _INSIDE, found[count]) - most
                if reached > (_LESSER * best if is_wide else best):
                    found[count, -1], best = reached, max(best, reached)
                    count += 1
            if above > (_LESSER * best if is_wide else best) + slack and depth + 1 < len(path.axes):
                path.halves_done[depth] = 0
                path.rims[depth] = _crossing_first(discs.bundles[: path.rims[depth]], scratch[2])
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
    path.rents[depth + 1], path.borders[depth + 1] = path.rents[depth], path.borders[depth]
    for at in range(dimension):
        path.middles[depth + 1, at] = path.middles[depth, at]
    path.middles[depth + 1, axis] += step
    covering = path.covering[depth + 1]
    for at in range(dimension + 2):
        covering[at] = path.covering[depth, at]
    covering[dimension] += step * (2 * covering[axis] - covering[dimension + 1] * step)
    covering[axis] -= covering[dimension + 1] * step


@inlined
def _examine(discs: _Discs, path: _Path, depth: int, scratch: Floats, sums: Floats) -> None:
    """Put in `sums` a quadratic above the profit in the box and one below it. A disc adds
    value − weight · (‖δ‖² − 2 δ · offset). `scratch[2]` is left 0 for a bundle that crosses."""
    size, middle, covering = path.rims[depth], path.middles[depth], path.covering[depth]
    listed, dimension, zero = discs.bundles, len(middle), spread(0.0)
    value_above = value_below = value_settled = above = below = settled = zero
    for slot in range(size):
        i, at = listed[slot], QUAD * slot
        near, central, far = _distances(discs.axes, i, middle, path.half_widths[depth])
        radii, weights = read(discs.radii, i, zero), read(discs.weights, i, zero)
        # The gain max(0, radius² − distance²) lies below its chord from `near` to `far`.
        slopes = where_less(near, radii, weights * ((radii - near) / (far - near)), zero)
        upper = where_less(radii, far, slopes, weights)
        values = upper * (greater(far, radii) - central)
        lower = where_less(central, radii, weights, zero)
        stays = product_of(where_less(near, where_less(radii, far, radii, zero), zero, spread(1.0)))
        value_above, above = value_above + values, above + upper
        value_below, below = value_below + lower * (radii - central), below + lower
        value_settled, settled = value_settled + stays * values, settled + stays * upper
        write(scratch[0], at, upper)
        write(scratch[1], at, lower)
        write(scratch[2], at, stays)
    _add_sums(sums, covering, dimension, value_above, value_below, value_settled)
    _add_sums(sums, covering, dimension + 1, above, below, settled)
    for axis in range(dimension):
        above = below = settled = zero
        for slot in range(size):
            at, offsets = (
                QUAD * slot,
                read(discs.axes[axis], listed[slot], zero) - spread(middle[axis]),
            )
            pulls = read(scratch[0], at, zero) * offsets
            above, below = above + pulls, below + read(scratch[1], at, zero) * offsets
            settled = settled + read(scratch[2], at, zero) * pulls
        _add_sums(sums, covering, axis, above, below, settled)


@inlined
def _crossing_first(listed: Places, stays: Floats) -> int:
    """Returns how many of the bundles that were just examined cross the box."""
    rims = as_place(0)
    for slot in range(len(listed)):
        listed[slot], listed[rims] = listed[rims], listed[slot]
        rims += as_place(stays[QUAD * slot] == 0)
    return rims


@inlined
def _distances(axes: Floats, i: int, middle: Floats, half_widths: Floats) -> tuple[Any, Any, Any]:
    """Squared, from a bundle to the nearest place of a box, to its middle and to its farthest."""
    near = central = far = zero = spread(0.0)
    axis = as_place(0)
    while axis < as_place(len(middle)):
        offsets, half = read(axes[axis], i, zero) - spread(middle[axis]), spread(half_widths[axis])
        spans = greater(offsets, zero - offsets)
        least, most = greater(spans - half, zero), spans + half
        near, central, far = near + least * least, central + spans * spans, far + most * most
        axis = following(axis)
    return near, central, far


@inlined
def _add_sums(
    sums: Floats, covering: Floats, at: int, above: Any, below: Any, settled: Any
) -> None:
    sums[0, at], sums[1, at] = covering[at] + summed(above), covering[at] + summed(below)
    covering[at] += summed(settled)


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
def _rent_range(regions: Floats, path: _Path, depth: int) -> tuple[float, float]:
    """The least and the most that a centre pays in a box, which like a region lacks its top. The
    regions that hold only a part of it are moved to the front."""
    middle, half_widths, borders = path.middles[depth], path.half_widths[depth], 0
    earned = paid = 0.0
    for region in range(path.borders[depth]):
        meets = within = True
        for axis in range(len(middle)):
            low, high = regions[region, axis], regions[region, len(middle) + axis]
            bottom, top = middle[axis] - half_widths[axis], middle[axis] + half_widths[axis]
            meets &= (low < top) & (bottom < high)
            within &= (low <= bottom) & (top <= high)
        rent = regions[region, -1]
        if within:
            path.rents[depth] += rent
        elif meets:
            earned, paid = earned + min(rent, 0.0), paid + max(rent, 0.0)
            for at in range(regions.shape[1]):
                regions[region, at], regions[borders, at] = (
                    regions[borders, at],
                    regions[region, at],
                )
            borders += 1
    path.borders[depth] = borders
    return float(path.rents[depth] + earned), float(path.rents[depth] + paid)
