"""Tallies of points that have weights.

They have one more column than the points, which tallies the weights as if they were values: its
COUNT is the number of points and its HIGH + LOW their mass. In the other columns COUNT is that
mass, rounded as it grew, and HIGH + LOW is Σ w·x. Weights are in the block's weight unit.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core import means
from voronoi_gui.core.arrays import EPSILON, Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import as_int, inlined, kernel
from voronoi_gui.core.engine.quads import product_error
from voronoi_gui.core.engine.sums.tally import (
    COUNT,
    Tally,
    add,
    clear,
    fit_box,
    get,
    join_to_heavier,
    plus,
)

rounded_mean = inlined(means.rounded_mean)


@inlined
def of_point(x: float, weight: float) -> Tally:
    return weight, weight * x, product_error(weight, x), x, -0.0, -0.0


@inlined
def of_weights(count: float, high: float, low: float) -> Tally:
    return count, high, low, 0.0, 0.0, 0.0


@kernel
def round_off(tallies: Floats, first: int, end: int, masses: Floats, moments: Floats) -> None:
    """Masses, centroids, residuals and scatters, rounded as `Summaries.merged` rounds them."""
    p = tallies.shape[2] - 1
    for group in range(first, end):
        _, high, low, _, _, _ = get(tallies, group, p)
        mass = masses[group] = high + low
        lost = (high - mass) + low
        for axis in range(0 if mass else p):
            moments[0, group, axis] = moments[1, group, axis] = moments[2, group, axis] = 0.0
        for axis in range(p if mass else 0):
            _, high, low, anchor, shift, scatter = get(tallies, group, axis)
            if scatter:  # else the anchor is exact
                anchor = (high + low) / mass
                error = product_error(mass, anchor) + lost * anchor
                shift = (((high - mass * anchor) + low) - error) / mass
            centroid = rounded_mean(anchor, shift)
            if abs(centroid) <= EPSILON * np.sqrt(scatter / mass):
                centroid = 0.0
            moments[0, group, axis] = centroid
            moments[1, group, axis] = (anchor - centroid) + shift
            moments[2, group, axis] = scatter


@inlined
def _keep_members(weights: Floats, members: int, kept: Floats) -> int:
    """Copy the members' weights, and 0 for the rest. Returns the place of about the heaviest."""
    best = 0
    for i in range(len(weights)):
        weight = weights[i]
        kept[i] = weight = weight if members >> i & 1 else 0.0
        # Floats above zero are in the order of their bits, of which the last six are spared.
        best = max(best, as_int(np.float64(weight).view(np.int64)) & -64 | i)
    return best & 63


@inlined
def _sum_weights(weights: Floats, heaviest: float) -> tuple[float, float]:
    pivot, high, low = 4 * len(weights) * heaviest, 0.0, 0.0
    for i in range(len(weights)):
        coarse = (weights[i] + pivot) - pivot
        high, low = plus(high, coarse), plus(low, weights[i] - coarse)
    return high, low


@inlined
def _tally_values(values: Floats, weights: Floats, top: int, mass: float, bound: float) -> Tally:
    """The heaviest value, at `top`, is the anchor. None exceeds ±`bound`."""
    anchor, heaviest = values[top], weights[top]
    while True:
        pivot = 4 * len(values) * heaviest * bound
        high = low = gaps = squares = 0.0
        for i in range(len(values)):
            weight, value = weights[i], values[i]
            gap, term = value - anchor, weight * value
            coarse = (term + pivot) - pivot
            high = plus(high, coarse)
            low = plus(low, (term - coarse) + product_error(weight, value))
            gaps, squares = plus(gaps, weight * gap), plus(squares, weight * gap * gap)
        needed = abs(anchor) + np.sqrt(squares / heaviest)
        if bound <= 1e6 * needed:
            offset = gaps / mass
            return mass, high, low, anchor, offset, max(squares - gaps * offset, 0.0)
        bound = needed  # an outlier in the leaf, of another class, made the split useless


@inlined
def _add_members(
    leaf: Floats, weights: Floats, box: Floats, count: float, top: int, tallies: Floats, group: int
) -> None:
    high, low = _sum_weights(weights, weights[top])
    add(tallies, group, 2, of_weights(count, high, low))
    for axis in range(2 if weights[top] else 0):
        bound = max(-box[0, axis], box[1, axis])
        tally = _tally_values(leaf[axis], weights, top, high + low, bound)
        join_to_heavier(tallies, group, axis, tally)


@kernel
def add_pieces(
    pieces: NDArray[Any],
    leaves: Floats,
    weights: Floats,
    boxes: Floats,
    nodes: Floats,
    tallies: Floats,
    spare: Floats,
) -> None:
    """Add each piece of a cover to the tally of its class."""
    for i in range(len(pieces)):
        node, label, count = pieces[i]["node"], pieces[i]["label"], float(pieces[i]["count"])
        if count == nodes[node, COUNT, 2]:
            for axis in range(3):
                join_to_heavier(tallies, label, axis, get(nodes, node, axis))
        else:
            top = _keep_members(weights[node], pieces[i]["members"], spare)
            _add_members(leaves[node], spare, boxes[node], count, top, tallies, label)


@kernel
def fit_leaves(
    leaves: Floats,
    weights: Floats,
    present: Ints,
    stale: Bools,
    boxes: Floats,
    nodes: Floats,
    spare: Floats,
) -> None:
    """Work out the box and the tally of each stale leaf from the points present in it."""
    for leaf in range(len(leaves)):
        if stale[leaf]:
            clear(boxes, nodes, leaf)
        if stale[leaf] and present[leaf]:
            count = 0
            for i in range(len(spare)):
                count += present[leaf] >> i & 1
            for axis in range(2):
                fit_box(leaves[leaf, axis], present[leaf], boxes[leaf], axis)
            top = _keep_members(weights[leaf], present[leaf], spare)
            _add_members(leaves[leaf], spare, boxes[leaf], float(count), top, nodes, leaf)
