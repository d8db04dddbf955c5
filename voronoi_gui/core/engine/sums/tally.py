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
from voronoi_gui.core.engine.quads import QUAD, product_error, read, spread, write

COUNT, HIGH, LOW, ANCHOR, OFFSET, SCATTER = range(6)

Tally = tuple[float, float, float, float, float, float]  # one column of one group


@inlined
def add(tallies: Floats, group: int, axis: int, other: Tally) -> None:
    """Add points to a group. The first to join must have set its anchor."""
    count, high, low, anchor, offset, scatter = other
    own_count, own_high, own_low, own_anchor, own_offset, own_scatter = get(tallies, group, axis)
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
def add_point(tallies: Floats, group: int, point: Floats, weight: float, is_unit: bool) -> None:
    """As `add`, in the point's columns. A negative weight removes it; `is_unit` says it is ±1."""
    own, count = tallies[group], tallies[group, COUNT, 0]
    share, rest = weight / (count + weight), len(point) - len(point) % QUAD
    for axis in range(0 if count else len(point)):
        own[ANCHOR, axis] = point[axis]
    for axis in range(0, rest, QUAD):
        _add_values(own, point, axis, spread(weight), spread(count), spread(share), is_unit)
    for axis in range(rest, len(point)):
        _add_values(own, point, axis, weight, count, share, is_unit)


@inlined
def _add_values(
    own: Floats, point: Floats, axis: int, weight: Any, count: Any, share: Any, is_unit: bool
) -> None:
    """One column, or four if the numbers are quads."""
    x, high = read(point, axis, count), read(own[HIGH], axis, count)
    offset, term = read(own[OFFSET], axis, count), weight * x
    total, gap = high + term, (x - read(own[ANCHOR], axis, count)) - offset
    kept, shift = total - high, gap * share
    lost = (high - (total - kept)) + (term - kept)
    if not is_unit:
        lost = product_error(weight, x) + lost
    write(own[COUNT], axis, count + weight)
    write(own[HIGH], axis, total)
    write(own[LOW], axis, read(own[LOW], axis, count) + lost)
    write(own[OFFSET], axis, offset + shift)
    write(own[SCATTER], axis, read(own[SCATTER], axis, count) + gap * shift * count)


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
