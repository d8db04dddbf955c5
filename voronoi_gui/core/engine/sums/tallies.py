"""The tallies of classes, of the pieces of a cover and of a tree's nodes. `tally.py` says what a
tally is, and `weighted_tallies.py` has the kernels for weights."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import EPSILON, Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import for_kernel, inlined, kernel
from voronoi_gui.core.engine.sums import weighted_tallies
from voronoi_gui.core.engine.sums.bunches import NO_WEIGHTS, Bunches, add_rows
from voronoi_gui.core.engine.sums.tally import (
    COUNT,
    HIGH,
    LOW,
    SCATTER,
    Tally,
    clear,
    fit_box,
    get,
    join,
    join_to_heavier,
    plus,
)
from voronoi_gui.core.engine.sums.two_pass import CompiledSummaries
from voronoi_gui.core.parallel import in_parallel, spans
from voronoi_gui.core.summaries import Summaries


def no_tallies(groups: int, p: int, weighted: bool = False) -> Floats:
    return np.zeros((groups, 6, p + weighted))


def as_summaries(tallies: Floats, weight_unit: float | None = None) -> Summaries:
    """`weight_unit` is None if the tallies have no weights."""
    k, p = len(tallies), tallies.shape[2] - (weight_unit is not None)
    masses, moments = np.empty(k), np.empty((3, k, p))
    rounding = round_off if weight_unit is None else weighted_tallies.round_off
    rounding(tallies, 0, k, masses, moments)
    return CompiledSummaries.of_moments(counts_of(tallies), masses, moments, weight_unit)


def counts_of(tallies: Floats) -> Ints:
    return tallies[:, COUNT, -1].astype(np.int64)


def tally_rows(points: Floats, labels: Ints, k: int, weights: Floats | None = None) -> Floats:
    """The tallies of the classes 0 … k − 1."""
    p, weighted = points.shape[1], weights is not None

    def tally(part: slice) -> Floats:
        tallies, room = no_tallies(k, p, weighted), Bunches.room_for(k, p)
        own = NO_WEIGHTS if weights is None else for_kernel(weights[part])
        rows = for_kernel(points[part]), own, labels[part].astype(np.int32), np.empty(0, np.uint32)
        add_rows(*rows, (0, k), 1.0, tallies, room)
        return tallies

    if not 0 <= labels.min() <= labels.max() < k:
        raise ValueError("A label is not one of the classes.")
    least = max(200_000 // (p + 8), 32 * k)
    total, *others = in_parallel(tally, spans(len(points), least, 16))
    for part in others:
        add_tallies(part, total, weighted)
    return total


@inlined
def _add_group(others: Floats, other: int, tallies: Floats, group: int, weighted: bool) -> None:
    for axis in range(tallies.shape[2]):
        if weighted:
            join_to_heavier(tallies, group, axis, get(others, other, axis))
        else:
            join(tallies, group, axis, get(others, other, axis))


@kernel
def add_tallies(others: Floats, tallies: Floats, weighted: bool) -> None:
    for group in range(len(tallies)):
        _add_group(others, group, tallies, group, weighted)


@kernel
def round_off(tallies: Floats, first: int, end: int, masses: Floats, moments: Floats) -> None:
    """Centroids, residuals and scatters of some groups, rounded as `Summaries.merged` does."""
    for group in range(first, end):
        own, count = tallies[group], tallies[group, COUNT, 0]
        highs, lows, squares = own[HIGH], own[LOW], own[SCATTER]
        centroids, residuals, scatters = moments[0, group], moments[1, group], moments[2, group]
        masses[group], count = count, max(count, 1.0)
        for axis in range(len(highs)):
            pivot = 4 * abs(highs[axis])
            coarse = (highs[axis] / count + pivot) - pivot
            shift = ((highs[axis] - count * coarse) + lows[axis]) / count
            centroid = coarse + shift
            is_noise = abs(centroid) <= EPSILON * np.sqrt(squares[axis] / count)
            centroid = 0.0 if is_noise else centroid
            centroids[axis], residuals[axis] = centroid, (coarse - centroid) + shift
            scatters[axis] = squares[axis]


@inlined
def _tally_leaf(values: Floats, members: int, anchor: float, bound: float) -> Tally:
    """Tally the values whose bit is set. `anchor` is one of them, and none exceeds ±`bound`."""
    while True:
        # Adding and removing a large number splits off parts that add up exactly in any order.
        pivot = 4 * len(values) * bound
        high = low = gaps = squares = 0.0
        count = 0
        for i in range(len(values)):
            member = members >> i & 1
            value = values[i]
            gap = value - anchor if member else 0.0
            value = value if member else 0.0
            coarse = (value + pivot) - pivot
            high, low = plus(high, coarse), plus(low, value - coarse)
            gaps, squares = plus(gaps, gap), plus(squares, gap * gap)
            count += member
        needed = abs(anchor) + np.sqrt(squares)
        if bound <= 1e6 * needed:
            offset = gaps / count
            return float(count), high, low, anchor, offset, max(squares - gaps * offset, 0.0)
        bound = needed  # an outlier in the leaf, of another class, made the split useless


@kernel
def add_pieces(
    pieces: NDArray[Any], leaves: Floats, boxes: Floats, nodes: Floats, tallies: Floats
) -> None:
    """Add each piece of a cover to the tally of its class."""
    for i in range(len(pieces)):
        piece = pieces[i]
        node = piece["node"]
        for axis in range(2):
            if piece["count"] == nodes[node, COUNT, 0]:
                tally = get(nodes, node, axis)
            else:
                bound = max(-boxes[node, 0, axis], boxes[node, 1, axis])
                anchor = piece["y"] if axis else piece["x"]
                tally = _tally_leaf(leaves[node, axis], piece["members"], anchor, bound)
            join(tallies, piece["label"], axis, tally)


@kernel
def fit_leaves(leaves: Floats, present: Ints, stale: Bools, boxes: Floats, nodes: Floats) -> None:
    """Work out the box and the tally of each stale leaf from the points present in it."""
    for leaf in range(len(leaves)):
        if stale[leaf]:
            clear(boxes, nodes, leaf)
        for axis in range(2 if stale[leaf] and present[leaf] else 0):
            values, members = leaves[leaf, axis], present[leaf]
            fit_box(values, members, boxes[leaf], axis)
            least, greatest = boxes[leaf, 0, axis], boxes[leaf, 1, axis]
            join(nodes, leaf, axis, _tally_leaf(values, members, least, max(-least, greatest)))


@kernel
def fit_branches(links: NDArray[Any], stale: Bools, boxes: Floats, nodes: Floats) -> None:
    """Work out the box and the tally of each node above a stale one, from its children."""
    for node in range(links[-1]["end_leaf"], len(links)):
        children = range(links[node]["first_child"], links[node]["end_child"])
        for child in children:
            stale[node] |= stale[child]
        if not stale[node]:
            continue
        clear(boxes, nodes, node)
        for child in children:
            for axis in range(2):
                boxes[node, 0, axis] = min(boxes[node, 0, axis], boxes[child, 0, axis])
                boxes[node, 1, axis] = max(boxes[node, 1, axis], boxes[child, 1, axis])
            _add_group(nodes, child, nodes, node, nodes.shape[2] > 2)
