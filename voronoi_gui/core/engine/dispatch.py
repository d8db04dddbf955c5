"""The one place that chooses between NumPy and kernels, and that loads the kernels.

Their modules are imported inside functions, because importing numba takes half a second.
"""

import sys
import threading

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

_general, _planar = threading.Event(), threading.Event()
_spent = 0.0


class AdaptiveBlock(Block):
    """Answers in NumPy until the kernels are loaded, and through them from then on."""

    @lazy
    def _compiled(self) -> Block:
        from voronoi_gui.core.engine.screened_blocks import ScreenedBlock

        return ScreenedBlock(self.points)

    def cost(self, k: int) -> float:
        return self._compiled.cost(k) if is_loaded() else super().cost(k)

    def labels(self, centres: Floats, scale: Floats) -> Ints:
        return (self._compiled.labels if is_loaded() else super().labels)(centres, scale)

    def classes(self, labels: Ints, k: int) -> Summaries:
        compiled = not self.weighted and (is_loaded() or len(self) >= MANY_POINTS)
        return (self._compiled.classes if compiled else super().classes)(labels, k)


def block_of(
    points: Floats,
    rows: Ints | None,
    weights: Floats | None,
    progress: Progress | None = None,
    may_load: bool = True,
) -> Block:
    """A block that is indexed if the points are many, and the kernels may be or are loaded."""
    if weights is not None:
        return Block(points, rows, weights)
    block = AdaptiveBlock(points, rows)
    can_index = may_load or is_loaded(tree=block.p == 2)
    return _indexed(block, progress) if can_index and len(block) >= MANY_POINTS else block


def prepared(blocks: tuple[Block, ...], k: int, progress: Progress | None) -> tuple[Block, ...]:
    """Equal blocks, as fast as they can be with about k centres."""
    if sum(block.cost(k) for block in blocks) < _QUICK_ENOUGH:
        return blocks
    load(progress)
    return tuple(
        _indexed(own, progress) if type(own) is AdaptiveBlock and len(own) >= _FEW_POINTS else own
        for own in blocks
    )


def _indexed(block: Block, progress: Progress | None) -> Block:
    """The fast kind of block for these points, with all its kernels loaded."""
    from voronoi_gui.core.engine.screened_blocks import ThreadedBlock
    from voronoi_gui.core.engine.tree.block import TreeBlock

    if block.p == 2:
        load_tree(progress)
        return TreeBlock.of(block, progress)
    load(progress)
    return ThreadedBlock(block.points, block.rows)


def is_loaded(tree: bool = False) -> bool:
    """Whether the general kernels, or the tree's as well, can be called without a wait."""
    return (_planar if tree else _general).is_set()


def spend(blocks: tuple[Block, ...], k: int) -> None:
    """Note a step made in NumPy. Load the kernels once such steps have cost as much as that."""
    global _spent
    if is_loaded():
        return
    _spent += sum(block.cost(k) for block in blocks)
    if _spent > (_SECONDS_TO_LOAD if "numba" in sys.modules else _SECONDS_TO_IMPORT):
        load()


def load(progress: Progress | None = None) -> None:
    """Compile or load the kernels for any number of columns, by calling each once."""
    if is_loaded():
        return
    from voronoi_gui.core.engine import screened_blocks, tallies

    progress = progress or Progress()
    points, labels = np.eye(2), np.arange(2)
    block = screened_blocks.ScreenedBlock(points)
    progress.report()
    block.labels(points, np.ones(2))
    progress.report()
    block.classes(labels, 2).recentred(points)
    progress.report()
    tallies.as_summaries(tallies.tally_rows(points, labels, 2))
    progress.report()
    tallies.move_rows(points, labels, labels, tallies.no_tallies(2, 2), np.zeros((2, 2)))
    _general.set()


def load_tree(progress: Progress | None = None) -> None:
    """Compile or load every kernel, by asking a tiny tree every kind of question."""
    if is_loaded(tree=True):
        return
    progress = progress or Progress()
    load(progress)
    from voronoi_gui.core.engine.tree.block import TreeBlock

    points, scale, box = np.eye(2), np.ones(2), (0.0, 0.0, 1.0, 1.0)
    block = TreeBlock.of(Block(points), Progress(lambda _: progress.report()))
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
    _planar.set()
