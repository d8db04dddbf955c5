"""The spatial tree: sorted points in leaves of 64, under nodes that know their box and tally."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import Places, for_kernel, kernel
from voronoi_gui.core.engine.sums import weighted_tallies
from voronoi_gui.core.engine.sums.tallies import fit_branches, fit_leaves, no_tallies
from voronoi_gui.core.engine.sums.tally import COUNT
from voronoi_gui.core.engine.tree.sorting import sort_into
from voronoi_gui.core.parallel import in_parallel, spans
from voronoi_gui.core.progress import Progress

LEAF_SIZE = 64  # a set of a leaf's points is the bits of one integer
FAN_OUT = 4
STACK_SIZE = 16 * FAN_OUT  # enough for a depth-first walk over 2**32 points

_LINK = np.dtype([(name, "i4") for name in ("first_child", "end_child", "first_leaf", "end_leaf")])
_LEAVES_AT_ONCE = 512


class Tree(NamedTuple):
    """Nodes are numbered level by level, from the leaves up to the root, which is the last."""

    leaves: Floats  # (leaves, 2, 64): the x and the y of the points
    places: Places  # (leaves, 64): where each point is in the input
    rows: Places  # (leaves, 64): its row number
    present: Ints  # (leaves,): a bit for each point that has not been removed
    links: NDArray[Any]  # (nodes,): the ranges of its children and of its leaves
    boxes: Floats  # (nodes, 2, 2): its least and its greatest corner
    tallies: Floats  # (nodes, 6, 2), and one column more with weights
    counts: Floats  # (nodes,): how many points it has
    weights: Floats | None  # (leaves, 64), in the weight unit


def build_tree(points: Floats, progress: Progress, weights: Floats | None = None) -> Tree:
    n = len(points)
    count = -(-n // LEAF_SIZE)
    ordered, places = np.empty((count * LEAF_SIZE, 2)), np.empty(count * LEAF_SIZE, np.uint32)
    sort_into(for_kernel(points), ordered, places, progress)
    ordered[n:], places[n:] = ordered[n - 1], places[n - 1]
    present = np.full(count, -1, dtype=np.int64)
    present.view(np.uint64)[-1] >>= np.uint64(count * LEAF_SIZE - n)
    links = _links(count)
    tallies = no_tallies(len(links), 2, weights is not None)
    boxes, stale = np.empty((len(links), 2, 2)), np.ones(len(links), dtype=np.bool_)
    leaves, by_leaf = ordered.reshape(count, 2, LEAF_SIZE), places.reshape(count, LEAF_SIZE)
    own = None if weights is None else np.empty(by_leaf.shape)
    tree = Tree(leaves, by_leaf, by_leaf, present, links, boxes, tallies, np.empty(0), own)

    def fit(part: slice) -> None:
        progress.report(0.9 + 0.1 * part.start / count)
        _split_axes(ordered.reshape(count, -1)[part], np.empty(2 * LEAF_SIZE))
        if weights is not None and own is not None:
            _gather(for_kernel(weights), by_leaf[part], own[part])
        _fit_leaves(tree, stale, part)

    in_parallel(fit, spans(count, _LEAVES_AT_ONCE))
    return _with_branches_fitted(tree, stale)


def pruned(tree: Tree, places: Ints) -> Tree:
    """The tree less the points at some places. What they touched is tallied afresh."""
    marks = np.zeros(len(tree.leaves), dtype=np.int64)
    _mark(for_kernel(places, np.intp), marks)
    present, boxes, tallies = tree.present.copy(), tree.boxes.copy(), tree.tallies.copy()
    tree = tree._replace(present=present, boxes=boxes, tallies=tallies)
    stale = np.zeros(len(tree.links), dtype=np.bool_)

    def refit(part: slice) -> None:
        remove_marked(tree.places[part], marks, present[part], stale[part])
        _fit_leaves(tree, stale, part)

    in_parallel(refit, spans(len(present), 8 * _LEAVES_AT_ONCE))
    return _with_branches_fitted(tree, stale)


def levels(leaves: int) -> list[range]:
    """The nodes of each level, from the leaves up."""
    found = [range(leaves)]
    while len(found[-1]) > 1:
        below = found[-1]
        found.append(range(below.stop, below.stop - (-len(below) // FAN_OUT)))
    return found


def _fit_leaves(tree: Tree, stale: Bools, part: slice) -> None:
    leaves = tree.leaves[part]
    nodes = tree.present[part], stale[part], tree.boxes[part], tree.tallies[part]
    if tree.weights is None:
        fit_leaves(leaves, *nodes)
    else:
        weighted_tallies.fit_leaves(leaves, tree.weights[part], *nodes, np.empty(LEAF_SIZE))


def _with_branches_fitted(tree: Tree, stale: Bools) -> Tree:
    fit_branches(tree.links, stale, tree.boxes, tree.tallies)
    # A view would be strided in all trees but the smallest, and so have two types.
    return tree._replace(counts=tree.tallies[:, COUNT, -1].copy())


def _links(leaves: int) -> NDArray[Any]:
    all_levels = levels(leaves)
    links = np.empty(all_levels[-1].stop, dtype=_LINK)
    below = range(0)
    for height, level in enumerate(all_levels):
        own, edges = links[level.start : level.stop], np.arange(len(level) + 1)
        children = np.minimum(below.start + FAN_OUT * edges, below.stop)
        covered = np.minimum(FAN_OUT**height * edges, leaves)
        own["first_child"], own["end_child"] = children[:-1], children[1:]
        own["first_leaf"], own["end_leaf"] = covered[:-1], covered[1:]
        below = level
    return links


@kernel
def _split_axes(leaves: Floats, spare: Floats) -> None:
    """Turn each row from x, y, x, y, … into x, x, …, y, y, …, which suits vector instructions."""
    for leaf in range(len(leaves)):
        for i in range(len(spare)):
            spare[i] = leaves[leaf, i]
        for i in range(LEAF_SIZE):
            leaves[leaf, i], leaves[leaf, LEAF_SIZE + i] = spare[2 * i], spare[2 * i + 1]


@kernel
def _gather(values: Floats, places: Places, gathered: Floats) -> None:
    for leaf in range(len(places)):
        for i in range(LEAF_SIZE):
            gathered[leaf, i] = values[places[leaf, i]]


@kernel
def _mark(places: Ints, marks: Ints) -> None:
    for i in range(len(places)):
        marks[places[i] >> 6] |= 1 << (places[i] & 63)


@kernel
def remove_marked(places: Places, marks: Ints, present: Ints, stale: Bools) -> None:
    for leaf in range(len(places)):
        marked = 0
        for i in range(LEAF_SIZE):
            place = np.int64(places[leaf, i])
            marked |= (marks[place >> 6] >> (place & 63) & 1) << i
        stale[leaf] = present[leaf] & marked != 0
        present[leaf] &= ~marked
