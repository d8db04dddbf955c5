"""The block for many points in the plane."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Box, Floats, Ints, look_up
from voronoi_gui.core.engine.block import Block, Raster
from voronoi_gui.core.engine.sums import tallies, weighted_tallies
from voronoi_gui.core.engine.tree import viewing
from voronoi_gui.core.engine.tree.cover import Cover, count_differences, find_cover, label_places
from voronoi_gui.core.engine.tree.nodes import LEAF_SIZE, Tree, build_tree, pruned
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Summaries


class TreeBlock(Block):
    """Points of the plane under a tree: those of a plain block, less those at some places."""

    def __init__(self, source: Block, tree: Tree, removed: Ints) -> None:
        self._source = source
        self.weighted = source.weighted
        self._tree = tree
        self._removed = removed  # ascending
        # A frame asks about its centres and those of the frame before.
        self._covers = lru_cache(maxsize=3)(
            lambda centres, scale: find_cover(
                tree, np.frombuffer(centres).reshape(-1, 2), np.frombuffer(scale)
            )
        )

    @classmethod
    def of(cls, source: Block, progress: Progress | None = None) -> TreeBlock:
        tree = build_tree(source.points, progress or Progress(), source.weights_in_unit)
        rows = source.rows_at(tree.places).astype(np.uint32, copy=False)
        return cls(source, tree._replace(rows=rows), np.empty(0, np.intp))

    def __len__(self) -> int:
        return len(self._source) - len(self._removed)

    @property
    def p(self) -> int:
        return 2

    @cached_property
    def points(self) -> Floats:
        # As complex numbers, whole points are copied at once.
        pairs = self._source.points.view(np.complex128)[:, 0]
        return self._kept(pairs).view(np.float64).reshape(-1, 2)

    @cached_property
    def rows(self) -> Ints:
        return self._kept(self._source.rows)

    @cached_property
    def weights(self) -> Floats | None:
        return None if self._source.weights is None else self._kept(self._source.weights)

    def cost(self, k: int) -> float:
        return 1e-4 + 2e-7 * float(np.sqrt(len(self) * k))

    def without(self, rows: Ints) -> Block:
        places = self._source.places_of(rows)
        if not len(places):
            return self
        removed = np.concatenate([self._removed, places])
        removed.sort(kind="stable")
        removed = removed[np.diff(removed, prepend=-1) > 0]
        if len(removed) == len(self._source):
            return Block(np.empty((0, 2)), None, np.empty(0) if self.weighted else None)
        return TreeBlock(self._source, pruned(self._tree, places), removed)

    def find(self, rows: Ints) -> tuple[Ints, Floats]:
        places = self._source.places_of(rows)
        places = places[~look_up(places, self._removed)[1]]
        return self._source.rows_at(places), self._source.points[places]

    @cached_property
    def whole(self) -> Summaries:
        return tallies.as_summaries(self._tree.tallies[-1:], self._source.weight_unit)

    @cached_property
    def bounds(self) -> Floats:
        return np.array(self._tree.boxes[-1])

    def labels(self, centres: Floats, scale: Floats) -> Ints:
        return self._kept(label_places(self._tree, self._cover(centres, scale), len(self._source)))

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        tree, classes = self._tree, tallies.no_tallies(len(centres), 2, self.weighted)
        cover = self._cover(centres, scale)
        if tree.weights is None:
            tallies.add_pieces(cover, tree.leaves, tree.boxes, tree.tallies, classes)
        else:
            nodes = tree.leaves, tree.weights, tree.boxes, tree.tallies
            weighted_tallies.add_pieces(cover, *nodes, classes, np.empty(LEAF_SIZE))
        return tallies.as_summaries(classes, self._source.weight_unit)

    def count_changed(self, before: Floats, after: Floats, scale: Floats) -> int:
        return count_differences(self._cover(before, scale), self._cover(after, scale))

    def within(self, box: Box, limit: int | None) -> tuple[Ints, Floats] | None:
        return viewing.points_within(self._tree, box, len(self) if limit is None else int(limit))

    def add_to_raster(self, raster: Raster, box: Box) -> None:
        viewing.bin_points(self._tree, box, raster, self._source.weight_unit or 1.0)

    def _cover(self, centres: Floats, scale: Floats) -> Cover:
        return self._covers(np.asarray(centres, np.float64).tobytes(), scale.tobytes())

    def _kept(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.delete(values, self._removed) if len(self._removed) else values
