"""A finished hierarchy: its merges, its cuts, and the top of it laid out for drawing."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints, chunks, frozen
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.translation import tr

_MERGES_AT_ONCE = 1 << 15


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
        nodes, sizes = list(range(n)), [1] * n
        for part in chunks(n - 1, _MERGES_AT_ONCE):
            progress.report()
            made: list[int] = []
            for node, (low, high) in enumerate(
                zip(*pairs[part].T.tolist(), strict=True), n + part.start
            ):
                made += nodes[low], nodes[high], sizes[low], sizes[high]
                nodes[low] = node
                sizes[low] += sizes[high]
            table = np.reshape(made, (-1, 4))
            linkage[part, :2], linkage[part, 3] = np.sort(table[:, :2]), table[:, 2] + table[:, 3]
            offsets[pairs[part, 1]] = table[:, 2]
        linkage[:, 2] = np.sqrt(costs) * np.sqrt(2 * count)
        # A class stands right after the one it joins. Pointer jumping adds those offsets up.
        joins = np.zeros(n, np.intp)
        joins[pairs[:, 1]] = pairs[:, 0]
        while joins.any():
            progress.report()
            offsets, joins = offsets + offsets[joins], joins[joins]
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
