"""Sorting points into a balanced k-d tree. Importing this module imports numba."""

import math
from functools import partial

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import kernel
from voronoi_gui.core.parallel import in_parallel, shared_out
from voronoi_gui.core.progress import Progress


def sort_into_tree(columns: Floats, leaf: int, progress: Progress) -> tuple[Ints, Ints]:
    """Sort the points (p, m) in place. Returns where each came from, and each node's span of them.

    The root is node 1, the children of node i are 2i and 2i + 1, and no leaf has over `leaf`.
    """
    m = columns.shape[1]
    depth = (math.ceil(m / leaf) - 1).bit_length()
    order, spans = np.arange(m), np.zeros((2 << depth, 2), np.int64)
    spans[1, 1] = m

    def split(first: int, nodes: slice) -> None:
        _split(columns, order, spans, first + nodes.start, first + nodes.stop)

    for level in range(depth):
        progress.report()
        first = 1 << level
        parts = shared_out(first, columns.size * 1e-8)
        in_parallel(partial(split, first), parts)
    return order, spans


@kernel
def _split(columns: Floats, order: Ints, spans: Ints, first: int, end: int) -> None:
    """Halve some nodes of a level at the median of their widest column, by Hoare's selection."""
    for node in range(first, end):
        start, stop = spans[node, 0], spans[node, 1]
        middle, widest, key = (start + stop) // 2, -1.0, columns[0]
        for axis in range(len(columns)):
            column, least, greatest = columns[axis][start:stop], math.inf, -math.inf
            for i in range(len(column)):
                least, greatest = min(least, column[i]), max(greatest, column[i])
            if greatest - least > widest:
                widest, key = greatest - least, columns[axis]
        low, high, draw = start, stop - 1, node
        while low < high:
            draw = (draw * 48271 + 11) % 2147483647  # no order of the rows makes this slow
            pivot, i, j = key[low + draw % (high - low + 1)], low, high
            while i <= j:
                while key[i] < pivot:
                    i += 1
                while key[j] > pivot:
                    j -= 1
                if i <= j:
                    order[i], order[j] = order[j], order[i]
                    for axis in range(len(columns)):
                        columns[axis, i], columns[axis, j] = columns[axis, j], columns[axis, i]
                    i, j = i + 1, j - 1
            low, high = i if j < middle else low, j if middle < i else high
        spans[2 * node, 0], spans[2 * node, 1] = start, middle
        spans[2 * node + 1, 0], spans[2 * node + 1, 1] = middle, stop
