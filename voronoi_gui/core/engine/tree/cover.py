"""The Voronoi partition of a tree as a cover: a list of pieces that each lie in one cell.

This is Kanungo's filtering algorithm. Each node drops the centres that are clearly beaten all over
its box. With one centre left, the whole node is a piece. A leaf with several left is split into a
piece for each, and its near-ties go to `voronoi.nearest`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core import voronoi
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import Places, as_int, for_kernel, inlined, kernel
from voronoi_gui.core.engine.tree.nodes import LEAF_SIZE, STACK_SIZE, Tree
from voronoi_gui.core.engine.vectors import count_bits, lowest_bit
from voronoi_gui.core.parallel import in_parallel, spans

# Pieces are in order of leaf. `members` has a bit for each point of a leaf that is in the piece,
# and (x, y) is one of those points, unless the piece is a whole node with a label.
Cover = NDArray[Any]
_PIECE = np.dtype(
    [(name, "i4") for name in ("node", "label", "first_leaf", "end_leaf")]
    + [("members", "i8"), ("count", "i8"), ("x", "f8"), ("y", "f8")]
)
_UNSURE = -1

_Pair = tuple[float, float]
_ERRORS = (voronoi.RELATIVE_ERROR, voronoi.POSITION_ERROR)


def find_cover(tree: Tree, centres: Floats, scale: Floats) -> Cover:
    contenders = voronoi.contenders(centres, scale)
    candidates = np.empty((STACK_SIZE, len(contenders)), dtype=np.uint32)
    candidates[0] = contenders
    spare = (
        np.empty((STACK_SIZE, 3), dtype=np.int64),
        np.empty((len(contenders) + 1, LEAF_SIZE)),
        np.empty(len(contenders), dtype=np.int64),
    )
    problem = for_kernel(centres), (float(scale[0]), float(scale[1])), _ERRORS
    nodes = tree.leaves, tree.present, tree.links, tree.boxes, tree.counts
    size = int(32 * (len(tree.leaves) * len(centres)) ** 0.5)
    while True:
        cover = np.empty(size, dtype=_PIECE)
        size, unsure = _walk(*nodes, *problem, candidates, spare, cover)
        if size <= len(cover):
            break
    cover = cover[:size]
    if unsure:
        ties = np.flatnonzero(cover["label"] == _UNSURE)
        points = np.column_stack([cover["x"][ties], cover["y"][ties]])
        cover["label"][ties] = voronoi.nearest(points, centres, scale)
    return cover


def label_places(tree: Tree, cover: Cover, n: int) -> Ints:
    """The class of the point at each of n places; anything where it has been removed."""
    labels = np.empty(n, dtype=np.int32)
    parts = spans(len(cover), 1, 1 + n // 250_000)
    in_parallel(lambda part: _spread_labels(cover[part], tree.places, labels), parts)
    return labels


@kernel
def count_differences(before: Cover, after: Cover) -> int:
    """How many points have different labels in two covers of one tree."""
    total = start = 0
    for i in range(len(before)):
        old = before[i]
        while after[start]["end_leaf"] <= old["first_leaf"]:
            start += 1
        for j in range(start, len(after)):
            new = after[j]
            if new["first_leaf"] >= old["end_leaf"]:
                break
            if new["label"] == old["label"]:
                continue
            if new["members"] == -1 or old["members"] == -1:  # one piece holds the other
                total += min(old["count"], new["count"])
            else:
                total += count_bits(old["members"] & new["members"])
    return total


@kernel
def _spread_labels(cover: Cover, places: Places, labels: Ints) -> None:
    for i in range(len(cover)):
        label, members = cover[i]["label"], cover[i]["members"]
        if members == -1:
            for leaf in range(cover[i]["first_leaf"], cover[i]["end_leaf"]):
                for bit in range(places.shape[1]):
                    labels[places[leaf, bit]] = label
        else:
            while members:
                labels[places[cover[i]["node"], lowest_bit(members)]] = label
                members &= members - 1


@kernel
def _walk(
    leaves: Floats,
    present: Ints,
    links: NDArray[Any],
    boxes: Floats,
    counts: Floats,
    centres: Floats,
    scale: _Pair,
    errors: _Pair,
    candidates: Places,
    spare: tuple[Ints, Floats, Ints],
    cover: Cover,
) -> tuple[int, bool]:
    """Fill `cover` as far as it goes. Returns the size it needs, and whether a piece is unsure."""
    stack, distances, claims = spare
    stack[0, 0], stack[0, 1], stack[0, 2] = len(links) - 1, 0, candidates.shape[1]
    top, size, unsure = 1, as_int(0), False
    while top:
        top -= 1
        node, depth, inherited = stack[top, 0], stack[top, 1], stack[top, 2]
        box, link = boxes[node], links[node]
        if box[0, 0] > box[1, 0]:  # all its points have been removed
            continue
        own = candidates[depth + 1]
        left, margin = _filter(box, centres, scale, errors, candidates[depth, :inherited], own)
        one_spot = (box[1, 0] - box[0, 0]) * scale[0] == 0 == (box[1, 1] - box[0, 1]) * scale[1]
        if left == 1 or one_spot:
            label = as_int(own[0]) if left == 1 else _UNSURE
            whole = as_int(-1), as_int(counts[node]), box[0, 0], box[0, 1]
            size = _append(cover, size, node, link, label, whole)
            unsure |= left > 1
        elif node >= len(leaves):
            for child in range(link["end_child"] - 1, link["first_child"] - 1, -1):
                stack[top, 0], stack[top, 1], stack[top, 2] = child, depth + 1, left
                top += 1
        else:
            leaf = leaves[node]
            ties = present[node] & _claim(
                leaf, centres, scale, own[:left], margin, distances, claims
            )
            for j in range(left):
                members = claims[j] & present[node] & ~ties
                if members:
                    size = _append(cover, size, node, link, as_int(own[j]), _part(leaf, members))
            while ties:
                size = _append(cover, size, node, link, as_int(_UNSURE), _part(leaf, ties & -ties))
                ties &= ties - 1
                unsure = True
    return size, unsure


@inlined
def _filter(
    box: Floats, centres: Floats, scale: _Pair, errors: _Pair, candidates: Places, kept: Places
) -> tuple[int, float]:
    """Keep the candidates that may be nearest somewhere in the box, and say how many they are.

    Also returns `voronoi.doubt` for the box, whose own reach serves as well as the centres'.
    """
    left, bottom, right, top = box[0, 0], box[0, 1], box[1, 0], box[1, 1]
    least, best = np.inf, candidates[0]
    for i in range(len(candidates)):
        j = candidates[i]
        distance = _squared(
            (left + right) / 2 - centres[j, 0], (bottom + top) / 2 - centres[j, 1], scale
        )
        best = j if distance < least else best
        least = min(least, distance)
    best_x, best_y = centres[best, 0], centres[best, 1]
    farthest = _squared(
        max(best_x - left, right - best_x), max(best_y - bottom, top - best_y), scale
    )
    rounding = errors[1] * (max(-left, right) * scale[0] + max(-bottom, top) * scale[1])
    margin = 4 * (errors[0] * farthest + rounding * (np.sqrt(farthest) + rounding))
    count = 0
    for i in range(len(candidates)):
        j = candidates[i]
        # The corner where this centre does best against the best one.
        x = right if centres[j, 0] > best_x else left
        y = top if centres[j, 1] > best_y else bottom
        distance = _squared(x - centres[j, 0], y - centres[j, 1], scale)
        kept[count] = j
        count += distance <= _squared(x - best_x, y - best_y, scale) + margin
    return count, margin


@inlined
def _claim(
    leaf: Floats,
    centres: Floats,
    scale: _Pair,
    candidates: Places,
    margin: float,
    distances: Floats,
    claims: Ints,
) -> int:
    """Let each candidate claim the points it may be nearest to. Returns those claimed twice."""
    least = distances[-1]
    for i in range(len(least)):
        least[i] = np.inf
    for j in range(len(candidates)):
        x, y = centres[candidates[j], 0], centres[candidates[j], 1]
        for i in range(len(least)):
            distance = _squared(leaf[0, i] - x, leaf[1, i] - y, scale)
            distances[j, i], least[i] = distance, min(least[i], distance)
    claimed = ties = 0
    for j in range(len(candidates)):
        claim = 0
        for i in range(len(least)):
            claim |= int(distances[j, i] <= least[i] + margin) << i
        claims[j] = claim
        ties |= claimed & claim
        claimed |= claim
    return ties


@inlined
def _squared(across: float, up: float, scale: _Pair) -> float:
    across, up = across * scale[0], up * scale[1]
    return across * across + up * up


@inlined
def _part(leaf: Floats, members: int) -> tuple[int, int, float, float]:
    first = lowest_bit(members)
    return members, count_bits(members), leaf[0, first], leaf[1, first]


@inlined
def _append(
    cover: Cover, size: int, node: int, link: Any, label: int, part: tuple[int, int, float, float]
) -> int:
    if size < len(cover):
        piece = cover[size]
        piece["node"], piece["label"] = node, label
        piece["first_leaf"], piece["end_leaf"] = link["first_leaf"], link["end_leaf"]
        piece["members"], piece["count"], piece["x"], piece["y"] = part
    return size + 1
