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

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.engine.compiled import inlined, inlined_loosely

COUNT, HIGH, LOW, ANCHOR, OFFSET, SCATTER = range(6)

Tally = tuple[float, float, float, float, float, float]  # one column of one group


@inlined
def two_sum(a: Any, b: Any) -> tuple[Any, Any]:
    """a + b rounded, and exactly what the rounding took off (Knuth), for floats or quads."""
    total = a + b
    kept = total - a
    return total, (a - (total - kept)) + (b - kept)


@inlined
def add(tallies: Floats, group: int, axis: int, other: Tally) -> None:
    """Add points to a group. The first to join must have set its anchor."""
    count, high, low, anchor, offset, scatter = other
    own_count, own_high, own_low, own_anchor, own_offset, own_scatter = get(tallies, group, axis)
    total, lost = two_sum(own_high, high)
    gap = (anchor - own_anchor) + (offset - own_offset)
    shift = gap * (count / (own_count + count))
    tallies[group, COUNT, axis] = own_count + count
    tallies[group, HIGH, axis] = total
    tallies[group, LOW, axis] = own_low + (low + lost)
    tallies[group, OFFSET, axis] = own_offset + shift
    tallies[group, SCATTER, axis] = own_scatter + (scatter + gap * shift * own_count)


@inlined
def get(tallies: Floats, group: int, axis: int) -> Tally:
    # Not through a slice, which would keep the compiler from using vectors across the columns.
    count, high = tallies[group, COUNT, axis], tallies[group, HIGH, axis]
    low, anchor = tallies[group, LOW, axis], tallies[group, ANCHOR, axis]
    return count, high, low, anchor, tallies[group, OFFSET, axis], tallies[group, SCATTER, axis]


@inlined
def join(tallies: Floats, group: int, axis: int, other: Tally) -> None:
    if other[COUNT]:
        if not tallies[group, COUNT, axis]:
            tallies[group, ANCHOR, axis] = other[ANCHOR]
        add(tallies, group, axis, other)


@inlined
def join_to_heavier(tallies: Floats, group: int, axis: int, other: Tally) -> None:
    """The heavier side keeps its anchor: a light one far away would cost the rest their digits."""
    if other[COUNT] > tallies[group, COUNT, axis]:
        own = get(tallies, group, axis)
        for row in range(len(other)):
            tallies[group, row, axis] = other[row]
        other = own
    if other[COUNT]:
        add(tallies, group, axis, other)


@inlined_loosely
def plus(total: float, term: float) -> float:
    return total + term


@inlined_loosely
def _lesser(a: float, b: float) -> float:
    return a if a < b else b


@inlined_loosely
def _greater(a: float, b: float) -> float:
    return a if a > b else b


@inlined
def clear(boxes: Floats, nodes: Floats, node: int) -> None:
    for axis in range(2):
        boxes[node, 0, axis], boxes[node, 1, axis] = np.inf, -np.inf
    for row in range(nodes.shape[1]):
        for axis in range(nodes.shape[2]):
            nodes[node, row, axis] = 0.0


@inlined
def fit_box(values: Floats, members: int, box: Floats, axis: int) -> None:
    """Fit one side of a box to the values whose bit is set."""
    least, greatest = np.inf, -np.inf
    for i in range(len(values)):
        value, member = values[i], members >> i & 1
        least = _lesser(least, value if member else np.inf)
        greatest = _greater(greatest, value if member else -np.inf)
    box[0, axis], box[1, axis] = least, greatest
