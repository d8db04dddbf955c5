"""A finished hierarchy: its merges, its cuts, and the top of it laid out for drawing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints, frozen
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.translation import tr

FEW_POINTS = 1000  # up to here ties follow the rule, and nothing is compiled


@dataclass(frozen=True, eq=False)
class Dendrogram:
    """The last m merges, over m + 1 leaves that stand at x = 0 … m.

    Each array has the leaves from left to right, and then the merges in the order they were made.
    """

    nodes: Ints  # their numbers in the hierarchy
    x: Floats
    heights: Floats  # the cost of the merge, and 0 for a leaf
    sizes: Ints  # in rows
    children: Ints  # (m, 2): each merge's left and right branch, as places in these arrays


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """Nodes 0 … n − 1 are the rows, and merge i makes node n + i, as in SciPy.

    `costs` has what each merge moves from J_M to J_W. They never fall, and add up to J.
    `pairs` names the two classes of each merge by their lowest rows, the lower one first.
    `order` has the rows from left to right, so that those of any node lie together.
    """

    linkage: Floats
    costs: Floats
    pairs: Ints
    order: Ints
    _places: Ints  # of each row in `order`

    @classmethod
    def of(cls, pairs: Ints, costs: Floats, count: float, progress: Progress) -> Hierarchy:
        """From the merges in order. `count` is the number of rows that the points count as."""
        n = len(pairs) + 1
        linkage, offsets = np.empty((n - 1, 4)), np.zeros(n, np.intp)
        progress.report()
        link = _link if n <= FEW_POINTS else _compiled_link()
        link(np.ascontiguousarray(pairs), np.arange(n), np.ones(n, np.intp), linkage, offsets)
        progress.report()
        linkage[:, 2] = np.sqrt(costs) * np.sqrt(2 * count)
        order = np.empty(n, np.intp)
        order[offsets] = np.arange(n)
        return cls(frozen(linkage), frozen(costs), frozen(pairs), frozen(order), offsets)

    @property
    def n(self) -> int:
        return len(self.order)

    def cut(self, k: int) -> Ints:
        """The labels with k classes. From k to k + 1, one class splits and its new part is k."""
        starts = self._starts(k)
        classes = np.argsort(starts)
        sizes = np.diff(np.append(starts[classes], self.n))
        in_order = np.repeat(classes.astype(np.min_scalar_type(k)), sizes)  # to stay in the cache
        return frozen(in_order.take(self._places).astype(np.intp))

    def coarsening(self, finer: int, k: int) -> Ints:
        """For each class of the cut with `finer` classes, its class in the cut with k."""
        starts = self._starts(k)
        classes = np.argsort(starts)
        return classes[np.searchsorted(starts[classes], self._starts(finer), side="right") - 1]

    def k_at(self, height: float) -> int:
        """How many classes are left once every merge that costs no more than that is made."""
        return self.n - int(np.searchsorted(self.costs, height, side="right"))

    def rows_under(self, node: int) -> Ints:
        """The rows of a node, from left to right. It takes no time, whatever their number."""
        if node < self.n:
            return self.order[self._places[node] :][:1]
        merge = node - self.n
        return self.order[self._places[self.pairs[merge, 0]] :][: int(self.linkage[merge, 3])]

    def top(self, merges: int) -> Dendrogram:
        """The last merges, or all of them if there are no more."""
        m = min(merges, self.n - 1)
        first = self.n - 1 - m
        starts = np.sort(self._starts(m + 1))
        leaves = np.searchsorted(starts, self._places[self.pairs[first:]])
        nodes = np.r_[self.order[starts], self.n + np.arange(first, self.n - 1)]
        x, children = np.arange(2.0 * m + 1), np.empty((m, 2), np.intp)
        tops = list(range(m + 1))  # the highest node so far that starts at each leaf
        for i, (left, right) in enumerate(leaves.tolist()):
            children[i] = tops[left], tops[right]
            x[m + 1 + i], tops[left] = (x[tops[left]] + x[tops[right]]) / 2, m + 1 + i
        for node in self.linkage[first:, :2].astype(np.intp).ravel().tolist():
            if self.n <= node < self.n + first:
                nodes[np.searchsorted(starts, self._places[self.pairs[node - self.n, 0]])] = node
        if not m and self.n > 1:
            nodes[0] = 2 * self.n - 2
        sizes = np.r_[np.diff(starts, append=self.n), self.linkage[first:, 3].astype(np.intp)]
        return Dendrogram(nodes, x, np.r_[np.zeros(m + 1), self.costs[first:]], sizes, children)

    def _starts(self, k: int) -> Ints:
        """Where in `order` each of k classes starts."""
        if not isinstance(k, int | np.integer) or not 1 <= k <= self.n:
            raise InputError(tr("k must be a whole number from 1 to {n}, not {k}.", n=self.n, k=k))
        starts: Ints = np.r_[0, self._places[self.pairs[::-1, 1][: k - 1]]]
        return starts


def _link(pairs: Ints, nodes: Ints, sizes: Ints, linkage: Floats, places: Ints) -> None:
    """Fill in the nodes and size of each merge, and each row's place from left to right. `nodes`
    and `sizes` follow the class that lives on in each row."""
    for merge in range(len(pairs)):
        low, high = pairs[merge, 0], pairs[merge, 1]
        linkage[merge, 0] = min(nodes[low], nodes[high])
        linkage[merge, 1] = max(nodes[low], nodes[high])
        places[high] = sizes[low]  # a class stands right after the one it joins
        nodes[low], sizes[low] = len(nodes) + merge, sizes[low] + sizes[high]
        linkage[merge, 3] = sizes[low]
    for merge in range(len(pairs) - 1, -1, -1):
        places[pairs[merge, 1]] += places[pairs[merge, 0]]


@cache
def _compiled_link() -> Callable[..., None]:
    from voronoi_gui.core.engine.compiled import kernel

    return kernel(_link)
