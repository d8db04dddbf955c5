"""The one place that chooses between NumPy and kernels, and that loads the kernels.

Their modules are imported inside functions, because importing numba takes half a second.
"""

import sys

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.block import MANY_POINTS, Block, Raster
from voronoi_gui.core.lazy import lazy
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Summaries

_FEW_POINTS = 4096  # an index over fewer does not pay
_QUICK_ENOUGH = 1e-3  # seconds for one `summarise`; a frame costs about three times that
_SECONDS_TO_IMPORT = 0.5
_SECONDS_TO_LOAD = 0.02

_loaded: set[tuple[bool, bool]] = set()  # (the tree's kernels, those for weights)
_spent = 0.0


class AdaptiveBlock(Block):
    """Answers in NumPy until the kernels are loaded, and through them from then on."""

    @lazy
    def _compiled(self) -> Block:
        from voronoi_gui.core.engine.screened_blocks import ScreenedBlock

        return ScreenedBlock(self.points, None, self.weights)

    def cost(self, k: int) -> float:
        return self._compiled.cost(k) if is_loaded(weighted=self.weighted) else super().cost(k)

    def labels(self, centres: Floats, scale: Floats) -> Ints:
        return (self._compiled.labels if is_loaded() else super().labels)(centres, scale)

    def classes(self, labels: Ints, k: int) -> Summaries:
        compiled = is_loaded(weighted=self.weighted) or len(self) >= MANY_POINTS
        return (self._compiled.classes if compiled else super().classes)(labels, k)


def block_of(
    points: Floats,
    rows: Ints | None,
    weights: Floats | None,
    progress: Progress | None = None,
    may_load: bool = True,
) -> Block:
    """A block that is indexed if the points are many, and the kernels may be or are loaded."""
    block = AdaptiveBlock(points, rows, weights)
    can_index = may_load or is_loaded(block.p == 2, block.weighted)
    return _indexed(block, progress) if can_index and len(block) >= MANY_POINTS else block


def prepared(blocks: tuple[Block, ...], k: int, progress: Progress | None) -> tuple[Block, ...]:
    """Equal blocks, as fast as they can be with about k centres."""
    if sum(block.cost(k) for block in blocks) < _QUICK_ENOUGH:
        return blocks
    load(progress, _any_weighted(blocks))
    return tuple(
        _indexed(own, progress) if type(own) is AdaptiveBlock and len(own) >= _FEW_POINTS else own
        for own in blocks
    )


def _indexed(block: Block, progress: Progress | None) -> Block:
    """The fast kind of block for these points, with all its kernels loaded."""
    from voronoi_gui.core.engine.screened_blocks import ThreadedBlock
    from voronoi_gui.core.engine.tree.block import TreeBlock

    if block.p == 2:
        load_tree(progress, block.weighted)
        return TreeBlock.of(block, progress)
    load(progress, block.weighted)
    return ThreadedBlock(block.points, block.rows, block.weights)


def _any_weighted(blocks: tuple[Block, ...]) -> bool:
    return any(block.weighted for block in blocks)


def is_loaded(tree: bool = False, weighted: bool = False) -> bool:
    """Whether the general kernels, or the tree's as well, can be called without a wait."""
    return (tree, weighted) in _loaded


def spend(blocks: tuple[Block, ...], k: int) -> None:
    """Note a step made in NumPy. Load the kernels once such steps have cost as much as that."""
    global _spent
    weighted = _any_weighted(blocks)
    if is_loaded(weighted=weighted):
        return
    _spent += sum(block.cost(k) for block in blocks)
    if _spent > (_SECONDS_TO_LOAD if "numba" in sys.modules else _SECONDS_TO_IMPORT):
        load(weighted=weighted)


def load(progress: Progress | None = None, weighted: bool = False) -> None:
    """Compile or load the kernels for any number of columns, by calling each once."""
    if is_loaded(weighted=weighted):
        return
    if weighted:
        load(progress)
    from voronoi_gui.core.engine import screened_blocks, tallies

    progress = progress or Progress()
    points, labels, weights = np.eye(2), np.arange(2), np.full(2, 2.0) if weighted else None
    block = screened_blocks.ScreenedBlock(points, None, weights)
    progress.report()
    block.labels(points, np.ones(2))
    progress.report()
    block.classes(labels, 2).recentred(points)
    progress.report()
    tallied = tallies.tally_rows(points, labels, 2, weights)
    tallies.as_summaries(tallied, block.weight_unit)
    progress.report()
    tallies.move_rows(points, labels, labels, tallied, tallies.fragile_sums(tallied, 2), weights)
    _loaded.add((False, weighted))


def load_tree(progress: Progress | None = None, weighted: bool = False) -> None:
    """Compile or load every kernel, by asking a tiny tree every kind of question."""
    if is_loaded(tree=True, weighted=weighted):
        return
    progress = progress or Progress()
    load(progress, weighted)
    from voronoi_gui.core.engine.tree.block import TreeBlock

    points, scale, box = np.eye(2), np.ones(2), (0.0, 0.0, 1.0, 1.0)
    source = Block(points, None, np.ones(2) if weighted else None)
    block = TreeBlock.of(source, Progress(lambda _: progress.report()))
    for question in (
        lambda: block.summarise(points, scale),
        lambda: block.labels(points, scale),
        lambda: block.count_changed(points, points[::-1], scale),
        lambda: block.within(box, None),
        lambda: block.add_to_raster(Raster(np.zeros((1, 1), np.int32), None), box),
        lambda: block.without(np.arange(1)),
    ):
        progress.report()
        question()
    _loaded.add((True, weighted))
