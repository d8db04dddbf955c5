"""Ward's merges by the nearest-neighbour chain (Benzécri, Juan), searching a k-d tree.

Two classes that are each other's cheapest partners can be merged at once, because no other merge
makes a cheaper one for either. Importing this module imports numba.
"""

import math
from typing import NamedTuple

import numpy as np

from voronoi_gui.core.analysis.hierarchy.splitting import sort_into_tree
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import as_int, inlined, kernel
from voronoi_gui.core.progress import Progress

_WORK_AT_ONCE = 1 << 25
_SHORT_CHAIN = 6
_NARROW_LEAF, _WIDE_LEAF = 16, 256


class _ClassTree(NamedTuple):
    """Classes in slots, and a complete binary tree over the slots, whose root is node 1.

    A class that was merged away has an infinite centroid and share.
    """

    columns: Floats  # (p, slots): the centroids
    shares: Floats
    rows: Ints  # each class's lowest row
    formed: Floats  # the cost of the merge that made each class
    leaf_of: Ints
    spans: Ints  # (nodes, 2): the first slot, and the one after the last
    lows: Floats  # (nodes, p)
    highs: Floats
    lightest: Floats  # the least share in each node


class _Chain(NamedTuple):
    slots: Ints  # each one's cheapest partner is the next
    linked: Ints  # whether a slot is in the chain
    known: Ints  # (slots, 2): the partner last found, and how many merges had been made by then
    changed: Ints  # how many merges had been made when each slot last changed
    state: Ints  # the chain's length, the next slot to start from, and the merges made
    waiting: Ints  # the nodes that a search has yet to look at
    point: Floats
    squares: Floats


def merges(points: Floats, shares: Floats, progress: Progress) -> tuple[Ints, Floats]:
    """Each merge's two lowest rows, and its cost, cheapest first."""
    n, p = points.shape
    pairs, costs = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    columns, rows, formed = np.ascontiguousarray(points.T), np.arange(n), np.zeros(n)
    leaf, done = _NARROW_LEAF if p < 5 else _WIDE_LEAF, 0
    while done < n - 1:
        tree = _planted(columns, shares, rows, formed, leaf, progress)
        m, state = len(tree.rows), np.array([0, 0, done])
        slots, linked, changed = np.zeros((3, m), np.int64)
        scratch = np.empty(128, np.int64), np.empty(p), np.empty(leaf)
        chain = _Chain(slots, linked, np.full((m, 2), -1), changed, state, *scratch)
        done += max(1, m // 2)  # by then, a new tree repays its cost
        while state[2] < done:
            progress.report(int(state[2]) / n)
            _follow(tree, chain, done, pairs, costs)
        alive = np.flatnonzero(np.isfinite(tree.shares))
        columns, shares = tree.columns.take(alive, axis=1), tree.shares[alive]
        rows, formed = tree.rows[alive], tree.formed[alive]
    order = np.argsort(costs, kind="stable")
    return pairs[order], costs[order]


def _planted(
    columns: Floats, shares: Floats, rows: Ints, formed: Floats, leaf: int, progress: Progress
) -> _ClassTree:
    order, spans = sort_into_tree(columns, leaf, progress)
    p, leaves = len(columns), len(spans) // 2
    leaf_of = np.repeat(np.arange(leaves, 2 * leaves), spans[leaves:, 1] - spans[leaves:, 0])
    boxes = np.empty((len(spans), p)), np.empty((len(spans), p)), np.empty(len(spans))
    tree = _ClassTree(columns, shares[order], rows[order], formed[order], leaf_of, spans, *boxes)
    _fit_all(tree)
    return tree


@kernel
def _fit(tree: _ClassTree, node: int) -> bool:
    """Work out a node's box and least share. Returns whether they changed."""
    is_leaf, lightest, changed = 2 * node >= len(tree.spans), math.inf, False
    start, stop = tree.spans[node, 0], tree.spans[node, 1]
    for axis in range(len(tree.columns)):
        low, high = math.inf, -math.inf
        if is_leaf:
            column = tree.columns[axis][start:stop]
            for i in range(len(column)):
                x = column[i]
                low, high = min(low, x), max(high, x if x < math.inf else -math.inf)
        else:
            low = min(tree.lows[2 * node, axis], tree.lows[2 * node + 1, axis])
            high = max(tree.highs[2 * node, axis], tree.highs[2 * node + 1, axis])
        changed |= low != tree.lows[node, axis] or high != tree.highs[node, axis]
        tree.lows[node, axis], tree.highs[node, axis] = low, high
    for share in tree.shares[start:stop] if is_leaf else tree.lightest[2 * node : 2 * node + 2]:
        lightest = min(lightest, share)
    changed |= lightest != tree.lightest[node]
    tree.lightest[node] = lightest
    return bool(changed)


@kernel
def _fit_all(tree: _ClassTree) -> None:
    for node in range(len(tree.spans) - 1, 0, -1):
        _fit(tree, node)


@inlined
def _cost(tree: _ClassTree, a: int, b: int) -> float:
    square = 0.0
    for column in tree.columns:
        square += (column[b] - column[a]) ** 2
    return float(square * (tree.shares[a] * tree.shares[b] / (tree.shares[a] + tree.shares[b])))


@inlined
def _fill_squares(columns: Floats, start: int, point: Floats, squares: Floats) -> None:
    """Four columns at a time where there are as many, to pass over `squares` less often."""
    squares[:] = 0.0
    fours = len(point) - len(point) % 4
    for axis in range(0, fours, 4):
        w, x, y, z = point[axis], point[axis + 1], point[axis + 2], point[axis + 3]
        ws, xs = columns[axis][start:], columns[axis + 1][start:]
        ys, zs = columns[axis + 2][start:], columns[axis + 3][start:]
        for i in range(len(squares)):
            squares[i] += (ws[i] - w) ** 2 + (xs[i] - x) ** 2 + (ys[i] - y) ** 2 + (zs[i] - z) ** 2
    for axis in range(fours, len(point)):
        x, xs = point[axis], columns[axis][start:]
        for i in range(len(squares)):
            squares[i] += (xs[i] - x) ** 2


@inlined
def _cheapest_partner(
    tree: _ClassTree, chain: _Chain, slot: int, best: int
) -> tuple[int, float, int]:
    """The partner, its cost and the work done. `best`, if not −1, wins a tie."""
    point, share, p = chain.point, tree.shares[slot], len(chain.point)
    least, work = math.inf, as_int(0)
    for axis in range(p):
        point[axis] = tree.columns[axis, slot]
    if best >= 0:
        least = _cost(tree, slot, best)
    known, since = chain.known[slot, 0], chain.known[slot, 1]
    if since >= max(chain.changed[slot], chain.changed[known]):  # no other merge can undercut it
        cost = _cost(tree, slot, known)
        return (known, cost, work) if cost < least else (best, least, work)
    # The slot's own leaf comes first, and then the sibling of each node above it.
    node, count = tree.leaf_of[slot], as_int(0)
    while node >> count:
        count += 1
    for level in range(count - 1):
        chain.waiting[count - 2 - level] = (node >> level) ^ 1
    chain.waiting[count - 1] = node
    while count and least > 0:
        count -= 1
        node, square = chain.waiting[count], 0.0
        for axis in range(p):
            gap = max(
                tree.lows[node, axis] - point[axis], point[axis] - tree.highs[node, axis], 0.0
            )
            square += gap * gap
        work += 8 * p
        lightest = tree.lightest[node]
        if not square * (share * lightest / (share + lightest)) < least:  # NaN if it is empty
            continue
        if 2 * node < len(tree.spans):
            lean = 0.0
            for axis in range(p):
                left = tree.lows[2 * node, axis] + tree.highs[2 * node, axis]
                right = tree.lows[2 * node + 1, axis] + tree.highs[2 * node + 1, axis]
                lean += (right - left) * (4 * point[axis] - left - right)
            nearer = 2 * node + (lean > 0)
            chain.waiting[count], chain.waiting[count + 1] = nearer ^ 1, nearer
            count += 2
            continue
        start = tree.spans[node, 0]
        squares, shares = chain.squares[: tree.spans[node, 1] - start], tree.shares[start:]
        _fill_squares(tree.columns, start, point, squares)
        bar, hopes = least / (share * lightest / (share + lightest)), as_int(0)
        for i in range(len(squares)):
            hopes += squares[i] < bar
        for i in range(len(squares) if hopes else 0):
            if squares[i] < bar and start + i != slot:
                cost = squares[i] * (share * shares[i] / (share + shares[i]))
                if cost < least:
                    best, least = start + i, cost
        work += len(squares) * p
    return best, least, work


@kernel
def _follow(tree: _ClassTree, chain: _Chain, until: int, pairs: Ints, costs: Floats) -> None:
    """Lengthen the chain and merge at its end, for a moment or until that many merges are made."""
    length, cursor, done, work = chain.state[0], chain.state[1], chain.state[2], as_int(0)
    while done < until and work < _WORK_AT_ONCE:
        if not length:
            cursor = (cursor + 1) % len(tree.shares)
            while tree.shares[cursor] == math.inf:
                cursor = (cursor + 1) % len(tree.shares)
            chain.slots[0], chain.linked[cursor], length = cursor, 1, 1
        a, b = chain.slots[length - 1], chain.slots[length - 2] if length > 1 else -1
        partner, cost, spent = _cheapest_partner(tree, chain, a, b)
        work += spent + 100
        chain.known[a, 0], chain.known[a, 1] = partner, done
        # Only rounding can make an earlier link seem cheaper than the last, so that is a tie.
        if not chain.linked[partner]:
            chain.slots[length], chain.linked[partner] = partner, 1
            length += 1
            continue
        length -= 2
        chain.linked[a] = chain.linked[b] = 0
        # A fresh start elsewhere keeps nearby classes alike in size, and so the bounds tight.
        while 0 < length <= _SHORT_CHAIN:
            length -= 1
            chain.linked[chain.slots[length]] = 0
        if tree.shares[a] < tree.shares[b]:
            a, b = b, a
        pairs[done, 0], pairs[done, 1] = (
            min(tree.rows[a], tree.rows[b]),
            max(tree.rows[a], tree.rows[b]),
        )
        costs[done] = tree.formed[a] = max(cost, tree.formed[a], tree.formed[b])
        tree.rows[a] = pairs[done, 0]
        done += 1
        chain.changed[a] = chain.changed[b] = done
        tree.shares[a] += tree.shares[b]
        for column in tree.columns:
            column[a] += (column[b] - column[a]) * (tree.shares[b] / tree.shares[a])
            column[b] = math.inf
        tree.shares[b] = math.inf
        for slot in (a, b):
            node = tree.leaf_of[slot]
            while node and _fit(tree, node):
                node >>= 1
    chain.state[0], chain.state[1], chain.state[2] = length, cursor, done
