"""Summaries in a form that grows one point or one group at a time, by Theorem 1: the
pairwise update of Chan, Golub and LeVeque.

The tallies of m groups are an (m, 6, p) array, with these six rows:

COUNT           the number of points
HIGH + LOW      their sum, to twice the precision of a float, so centroids round correctly
ANCHOR + OFFSET their centroid as one of the points plus the rest, precise far from the origin
SCATTER         Σ (x − g)²
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import EPSILON, Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import (
    THREADS,
    for_kernel,
    in_parallel,
    inlined,
    inlined_loosely,
    kernel,
    spans,
)
from voronoi_gui.core.engine.two_pass import CompiledSummaries
from voronoi_gui.core.summaries import Summaries

COUNT, HIGH, LOW, ANCHOR, OFFSET, SCATTER = range(6)

_Tally = tuple[float, float, float, float, float, float]  # one column of one group


def no_tallies(groups: int, p: int) -> Floats:
    return np.zeros((groups, 6, p))


def as_summaries(tallies: Floats) -> Summaries:
    masses, moments = np.empty(len(tallies)), np.zeros((3, len(tallies), tallies.shape[2]))
    _round_off(tallies, EPSILON, masses, moments)
    return CompiledSummaries(masses.astype(np.int64), masses, moments[0], moments[1], moments[2])


def tally_rows(points: Floats, labels: Ints, k: int) -> Floats:
    """The tallies of the classes 0 … k − 1."""

    def tally(part: slice) -> Floats:
        tallies = no_tallies(k, points.shape[1])
        _add_rows(for_kernel(points[part]), for_kernel(labels[part], np.intp), tallies)
        return tallies

    if not 0 <= labels.min() <= labels.max() < k:
        raise ValueError("A label is not one of the classes.")
    total = no_tallies(k, points.shape[1])
    for part in in_parallel(tally, spans(len(points), max(12_000, 16 * k))):
        _add_tallies(part, total)
    return total


def move_rows(points: Floats, before: Ints, after: Ints, tallies: Floats, peaks: Floats) -> bool:
    """Update the tallies for the points whose label changed, and say whether that worked.

    It does not if many moved, or if subtraction cost precision: that is, if a scatter fell far
    below the greatest value it has had, which `peaks` keeps. The tallies are then of no use.
    """
    moved = np.flatnonzero(before != after)
    if len(moved) > len(points) // 6:
        return False
    old, new = before[moved], after[moved]

    def movers(labels: Ints, classes: slice) -> tuple[Floats, Ints]:
        own = np.flatnonzero((labels >= classes.start) & (labels < classes.stop))
        return for_kernel(points.take(moved[own], axis=0)), for_kernel(labels[own], np.intp)

    def update(classes: slice) -> None:
        _add_rows(*movers(new, classes), tallies)
        np.maximum(peaks[classes], tallies[classes, SCATTER], out=peaks[classes])
        _remove_rows(*movers(old, classes), tallies)

    # Each class has one writer, so the cut changes no bit.
    in_parallel(
        update, spans(len(tallies), 1, min(THREADS, len(moved) * points.shape[1] // 15_000))
    )
    return bool((tallies[:, SCATTER] >= peaks / 64).all())


@inlined
def _add(tallies: Floats, group: int, axis: int, other: _Tally) -> None:
    """Add points to a group. The first to join must have set its anchor."""
    count, high, low, anchor, offset, scatter = other
    own_count, own_high, own_low, own_anchor, own_offset, own_scatter = _get(tallies, group, axis)
    total = own_high + high
    kept = total - own_high
    gap = (anchor - own_anchor) + (offset - own_offset)
    shift = gap * (count / (own_count + count))
    tallies[group, COUNT, axis] = own_count + count
    tallies[group, HIGH, axis] = total
    tallies[group, LOW, axis] = own_low + (low + ((own_high - (total - kept)) + (high - kept)))
    tallies[group, OFFSET, axis] = own_offset + shift
    tallies[group, SCATTER, axis] = own_scatter + (scatter + gap * shift * own_count)


@inlined
def _get(tallies: Floats, group: int, axis: int) -> _Tally:
    # Not through a slice, which would keep the compiler from using vectors across the columns.
    count, high = tallies[group, COUNT, axis], tallies[group, HIGH, axis]
    low, anchor = tallies[group, LOW, axis], tallies[group, ANCHOR, axis]
    return count, high, low, anchor, tallies[group, OFFSET, axis], tallies[group, SCATTER, axis]


@inlined
def _join(tallies: Floats, group: int, axis: int, other: _Tally) -> None:
    if other[COUNT]:
        if not tallies[group, COUNT, axis]:
            tallies[group, ANCHOR, axis] = other[ANCHOR]
        _add(tallies, group, axis, other)


@kernel
def _add_rows(points: Floats, labels: Ints, tallies: Floats) -> None:
    for i in range(len(points)):
        group = labels[i]
        if not tallies[group, COUNT, 0]:
            for axis in range(points.shape[1]):
                tallies[group, ANCHOR, axis] = points[i, axis]
        for axis in range(points.shape[1]):
            # Adding −0.0 changes nothing, so the compiler leaves those additions out.
            _add(tallies, group, axis, (1.0, points[i, axis], -0.0, points[i, axis], -0.0, -0.0))


@kernel
def _remove_rows(points: Floats, labels: Ints, tallies: Floats) -> None:
    """Emptying a group leaves its scatter not a number."""
    for i in range(len(points)):
        for axis in range(points.shape[1]):
            x = points[i, axis]
            _add(tallies, labels[i], axis, (-1.0, -x, -0.0, x, -0.0, -0.0))


@kernel
def _add_tallies(others: Floats, tallies: Floats) -> None:
    for group in range(len(tallies)):
        for axis in range(tallies.shape[2]):
            _join(tallies, group, axis, _get(others, group, axis))


@kernel
def _round_off(tallies: Floats, epsilon: float, masses: Floats, moments: Floats) -> None:
    """Centroids, residuals and scatters, rounded as `Summaries.merged` rounds them."""
    for group in range(len(tallies)):
        masses[group] = tallies[group, COUNT, 0]
        for axis in range(tallies.shape[2] if masses[group] else 0):
            count, high, low, _, _, scatter = _get(tallies, group, axis)
            pivot = 4 * abs(high)
            coarse = (high / count + pivot) - pivot
            shift = ((high - count * coarse) + low) / count
            centroid = coarse + shift
            if abs(centroid) <= epsilon * np.sqrt(scatter / count):
                centroid = 0.0
            moments[0, group, axis] = centroid
            moments[1, group, axis] = (coarse - centroid) + shift
            moments[2, group, axis] = scatter


@inlined_loosely
def _plus(total: float, term: float) -> float:
    return total + term


@inlined_loosely
def _lesser(a: float, b: float) -> float:
    return a if a < b else b


@inlined_loosely
def _greater(a: float, b: float) -> float:
    return a if a > b else b


@inlined
def _tally_leaf(values: Floats, members: int, anchor: float, bound: float) -> _Tally:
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
            high, low = _plus(high, coarse), _plus(low, value - coarse)
            gaps, squares = _plus(gaps, gap), _plus(squares, gap * gap)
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
                tally = _get(nodes, node, axis)
            else:
                bound = max(-boxes[node, 0, axis], boxes[node, 1, axis])
                anchor = piece["y"] if axis else piece["x"]
                tally = _tally_leaf(leaves[node, axis], piece["members"], anchor, bound)
            _join(tallies, piece["label"], axis, tally)


@inlined
def _clear(boxes: Floats, nodes: Floats, node: int, axis: int) -> None:
    boxes[node, 0, axis], boxes[node, 1, axis] = np.inf, -np.inf
    for row in range(nodes.shape[1]):
        nodes[node, row, axis] = 0.0


@kernel
def fit_leaves(leaves: Floats, present: Ints, stale: Bools, boxes: Floats, nodes: Floats) -> None:
    """Work out the box and the tally of each stale leaf from the points present in it."""
    for leaf in range(len(leaves)):
        for axis in range(2 if stale[leaf] else 0):
            _clear(boxes, nodes, leaf, axis)
            values, members = leaves[leaf, axis], present[leaf]
            least, greatest = np.inf, -np.inf
            for i in range(len(values)):
                value, member = values[i], members >> i & 1
                least = _lesser(least, value if member else np.inf)
                greatest = _greater(greatest, value if member else -np.inf)
            if members:
                boxes[leaf, 0, axis], boxes[leaf, 1, axis] = least, greatest
                _join(nodes, leaf, axis, _tally_leaf(values, members, least, max(-least, greatest)))


@kernel
def fit_branches(links: NDArray[Any], stale: Bools, boxes: Floats, nodes: Floats) -> None:
    """Work out the box and the tally of each node above a stale one, from its children."""
    for node in range(links[-1]["end_leaf"], len(links)):
        children = range(links[node]["first_child"], links[node]["end_child"])
        for child in children:
            stale[node] |= stale[child]
        for axis in range(2 if stale[node] else 0):
            _clear(boxes, nodes, node, axis)
            for child in children:
                boxes[node, 0, axis] = min(boxes[node, 0, axis], boxes[child, 0, axis])
                boxes[node, 1, axis] = max(boxes[node, 1, axis], boxes[child, 1, axis])
                _join(nodes, node, axis, _get(nodes, child, axis))
