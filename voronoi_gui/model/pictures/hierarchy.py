"""Ward's hierarchy of a document's points: its cuts as states, and its top ready to draw."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from voronoi_gui.core.analysis.hierarchy import Dendrogram, Hierarchy, ward
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import MAX_CLASSES, check_k
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.geometry import hulls
from voronoi_gui.core.plane import ColumnPlane
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.preparation.source import Source
from voronoi_gui.model.reports.working import about_units
from voronoi_gui.model.state import Basis, Given, State, WardCut
from voronoi_gui.text.merges import WorkedMerges
from voronoi_gui.text.numbers import whole
from voronoi_gui.text.working import Line
from voronoi_gui.text.working.notation import BoardNotation

_WHOLE_TREE = 100  # up to so many points, each is a leaf
_TOP_LEAVES = 32
_ROWS_ASKED = 2048  # about their class, for the colours of the leaves


@dataclass(frozen=True, eq=False)
class CutTree:
    """The top of a hierarchy with a cut through it. Arrays go with the dendrogram's."""

    dendrogram: Dendrogram
    k: int
    shown: bool  # whether the cut is the partition on screen
    colours: Ints  # of the class on screen that holds each branch, or −1
    names: tuple[str, ...]  # of the leaves: a row's name, or a size in brackets
    total: float
    hidden: float  # the part of J that the merges below the leaves make

    @property
    def leaves(self) -> int:
        return len(self.names)

    @property
    def first_unmade(self) -> int:
        """The place of the first merge above the cut."""
        return 2 * self.leaves - self.k

    @property
    def within(self) -> float:
        return self.hidden + float(self.dendrogram.heights[: self.first_unmade].sum())

    @property
    def between(self) -> float:
        return float(self.dendrogram.heights[self.first_unmade :].sum())

    def k_at(self, height: float) -> int:
        return 1 + int(np.count_nonzero(self.dendrogram.heights > max(height, 0)))


@dataclass(frozen=True)
class PointSet:
    """Equal while the points and their scale are, however they are indexed or seen."""

    source: Source
    basis: Basis
    cloud: Cloud = field(compare=False)

    @classmethod
    def of(cls, snapshot: Snapshot) -> PointSet:
        return cls(snapshot.state.source, snapshot.state.basis, snapshot.space.cloud)

    def serves(self, state: State) -> bool:
        return (self.source, self.basis) == (state.source, state.basis)


@dataclass(frozen=True, eq=False)
class _Pieces:
    """The finest cut that can be shown. Every other is put together from its classes."""

    assignment: Assignment
    classes: Summaries
    corners: tuple[Floats, Ints] | None

    @classmethod
    def of(cls, cloud: Cloud, hierarchy: Hierarchy) -> _Pieces:
        k = min(hierarchy.n, MAX_CLASSES)
        labels, corners = hierarchy.cut(k), None
        if cloud.p <= 2:
            each = hulls(ColumnPlane((0, 1)[: cloud.p]).project(cloud.points), labels, k)
            corners = np.vstack(each)[:, : cloud.p], np.arange(k).repeat(list(map(len, each)))
        classes = summaries_of(cloud.points, labels, k, cloud.weights)
        return cls(Assignment.of(cloud.rows, labels, Identities.numbered(k)), classes, corners)


@dataclass(frozen=True, eq=False)
class WardTree:
    cloud: Cloud
    hierarchy: Hierarchy
    _pieces: _Pieces
    _are_cuts: WeakKeyDictionary[Assignment, bool] = field(default_factory=WeakKeyDictionary)

    @classmethod
    def of(cls, cloud: Cloud, progress: Progress | None = None) -> WardTree:
        hierarchy = ward(cloud, progress=progress)
        return cls(cloud, hierarchy, _Pieces.of(cloud, hierarchy))

    @property
    def most_classes(self) -> int:
        return self._pieces.assignment.k

    def cut(self, state: State, k: int) -> State:
        """With the k classes of the cut as a given partition. From cut to cut, names stay."""
        check_k(k)
        current = self.shown_k(state)
        if k == current:
            return state
        identities = (state.identities if current else Identities()).resized(k)
        pieces, labels = self._pieces, self.hierarchy.coarsening(self.most_classes, k)
        classes = pieces.assignment.relabelled(labels, identities)
        corners = pieces.corners and (pieces.corners[0], labels[pieces.corners[1]])
        known = WardCut(state.source, state.basis, pieces.classes.merged(labels, k), corners)
        self._are_cuts[classes] = True
        return replace(state, kind=Given(classes, cut=known))

    def shown_k(self, state: State) -> int | None:
        """None unless the partition on screen is one of the cuts."""
        if not isinstance(state.kind, Given) or state.k > self.hierarchy.n:
            return None
        classes = state.kind.assignment
        if classes not in self._are_cuts:
            labels = classes.labels_of(self.cloud.rows)
            self._are_cuts[classes] = np.array_equal(labels, self.hierarchy.cut(state.k))
        return state.k if self._are_cuts[classes] else None

    def working(self, state: State, k: int, progress: Progress | None = None) -> list[Line]:
        """The merges from single points to k classes."""
        return about_units(state) + self._merges(state).down_to(k, progress or Progress())

    def working_of_merge(self, state: State, k: int) -> list[Line]:
        """Only the one that leaves k classes."""
        return about_units(state) + self._merges(state).last(k)

    def rows_under(self, node: int) -> Ints:
        """Ascending."""
        under = np.zeros(self.hierarchy.n, np.bool_)
        under[self.hierarchy.rows_under(node)] = True
        rows: Ints = self.cloud.rows[under]
        return rows

    def top(self, snapshot: Snapshot, state: State) -> CutTree:
        """Cut at the k of `state`, which may be a cut that the snapshot has yet to follow."""
        n, k = self.hierarchy.n, min(max(state.k, 1), self.most_classes)
        leaves = n if n <= _WHOLE_TREE else _TOP_LEAVES
        while leaves < k:
            leaves *= 2
        leaves = min(leaves, self.most_classes)
        top = self.hierarchy.top(leaves - 1)
        nodes = top.nodes[:leaves].tolist()
        names = tuple(
            state.row_name(int(self.cloud.rows[node])) if node < n else f"({whole(size)})"
            for node, size in zip(nodes, top.sizes.tolist(), strict=False)
        )
        colours = [
            state.identities.colour(label) for label in self._classes_of(nodes, snapshot, state)
        ]
        for left, right in top.children.tolist():
            colours.append(colours[left] if colours[left] == colours[right] else NO_CLASS)
        hidden = max(self._total - float(top.heights.sum()), 0.0) if leaves < n else 0.0
        shown = self.shown_k(state) is not None
        return CutTree(top, k, shown, np.array(colours), names, self._total, hidden)

    @cached_property
    def _total(self) -> float:
        return float(self.hierarchy.costs.sum())

    def _classes_of(self, nodes: list[int], snapshot: Snapshot, state: State) -> list[int]:
        """The commonest class under each node, among an even spread of its rows."""
        groups = [self.hierarchy.rows_under(node) for node in nodes]
        groups = [own[:: 1 + len(own) * len(nodes) // _ROWS_ASKED] for own in groups]
        places, back = np.unique(np.concatenate(groups), return_inverse=True)
        rows = self.cloud.rows[places]
        if state.given is not None:
            labels = state.given.labels_of(rows)
        else:
            labels = snapshot.classes_at(rows, self.cloud.points[places])
        parts = np.split(labels[back], np.cumsum([len(own) for own in groups[:-1]], dtype=int))
        return [int(np.bincount(own + 1).argmax()) - 1 for own in parts]

    def _merges(self, state: State) -> WorkedMerges:
        return WorkedMerges(BoardNotation(self.cloud, state.row_name, ()), self.hierarchy)
