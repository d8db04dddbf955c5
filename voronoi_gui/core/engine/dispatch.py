"""The one place that chooses between NumPy and kernels. `loading.py` says which are at hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine import loading
from voronoi_gui.core.engine.block import (
    FEW_POINTS,
    MANY_POINTS,
    Block,
    Leap,
    RememberingBlock,
    RunBlock,
)
from voronoi_gui.core.engine.patches import Patches
from voronoi_gui.core.engine.screens import products
from voronoi_gui.core.engine.sums.offsets import OffsetSums
from voronoi_gui.core.parallel import in_parallel, spans
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Summaries

_FEW_VALUES = 512  # remembering a step over fewer does not pay
# From this n, and this n · (k + 20), a run in the plane is quicker with a tree.
_TREE_POINTS, _TREE_PAIRS = 30_000, 5_000_000
_IN_CACHE = 30_000  # points, on which NumPy works twice as fast as on millions
_QUICK_ENOUGH = 1e-3  # seconds for one `summarise`; a frame costs about three times that


class AdaptiveBlock(RememberingBlock):
    """Answers in NumPy until the kernels are loaded, and through them from then on."""

    stand_in: Patches | Block | None = None  # for a long wait

    @cached_property
    def compiled(self) -> Block:
        from voronoi_gui.core.engine.screened_blocks import ScreenedBlock

        return ScreenedBlock(self.points, None, self.weights)

    def cost(self, k: int) -> float:
        if loading.is_loaded(self.p, self.weighted):
            return self.compiled.cost(k)
        if (stand_in := self.stand_in) is not None:
            return stand_in.cost(k)
        return 2e-4 + len(self) * (25 * (self.p + 1) + k * (1.5 + self.p / 25)) * 1e-9

    def for_one_run(self) -> Block:
        return AdaptiveRun(self)

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        if (stand_in := self.stand_in) is not None:
            return stand_in.summarise(centres, scale)
        return super().summarise(centres, scale)

    def nearest(self, centres: Floats, scale: Floats) -> Ints:
        if loading.is_loaded(self.p):
            return self.compiled.shared_labels(centres, scale)
        return products.nearest(self.points, centres, scale)

    def classes(self, labels: Ints, k: int) -> Summaries:
        if loading.is_loaded(self.p, self.weighted):
            return self.compiled.classes(labels, k)
        if len(self) < MANY_POINTS or self.weighted:  # the masses of parts would be rounded
            return super().classes(labels, k)
        parts = spans(len(self), _IN_CACHE, 256)
        return Summaries.joined(
            in_parallel(lambda own: Summaries.of(self.points[own], labels[own], k), parts)
        )

    def offset_sums(self) -> OffsetSums:
        return self.compiled.offset_sums() if loading.is_loaded(self.p) else super().offset_sums()


class AdaptiveRun(RunBlock):
    """Steps in NumPy until that has cost as much as getting the kernels, and then through them."""

    def __init__(self, source: AdaptiveBlock) -> None:
        super().__init__(source)
        self._adaptive = source
        self._fast: Block | None = None
        self._steps, self._may_leap = 0, False

    def nearest(self, centres: Floats, scale: Floats) -> Ints:
        return (self._fast or self._source).shared_labels(centres, scale)

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        if self._fast is None:
            self._speed_up(len(centres), is_step=True)
        self._steps += 1
        return (self._fast or self._source).summarise(centres, scale)

    def leap(self, centres: Floats, scale: Floats, fixed: Bools | None, most: float) -> Leap:
        self._may_leap = True
        if self._fast is None and not self._steps:
            self._speed_up(len(centres), is_step=False)
        return (self._fast or self._source).leap(centres, scale, fixed, most)

    def _speed_up(self, k: int, is_step: bool) -> None:
        """Change to the kernels if they are at hand, or if this step makes them worth a wait."""
        n, p, weighted = len(self), self.p, self.weighted
        if n * p < _FEW_VALUES and loading.is_loaded(p, weighted):
            self._fast = self._adaptive.compiled
            return
        tree = p == 2 and n >= _TREE_POINTS and n * (k + 20) >= _TREE_PAIRS
        at_hand = loading.is_loaded(p, weighted, tree) and (tree or loading.can_follow(p, k))
        long_run = self._may_leap and not self._steps and n >= FEW_POINTS
        if not (at_hand or (is_step and loading.worth_loading(self, k, tree, long_run))):
            return
        if tree:
            loading.load_tree(weighted)
            self._fast = _indexed(self._source, None)
        else:
            loading.load(p, weighted)
            self._fast = self._adaptive.compiled.for_one_run()


def block_of(
    points: Floats,
    rows: Ints | None,
    weights: Floats | None,
    progress: Progress | None = None,
    may_load: bool = True,
) -> Block:
    """A block that is indexed if the points are many, and the kernels may be or are loaded."""
    block = AdaptiveBlock(points, rows, weights)
    can_index = may_load or loading.is_loaded(block.p, block.weighted, tree=block.p == 2)
    return _indexed(block, progress) if can_index and len(block) >= MANY_POINTS else block


def classes_of(points: Floats, labels: Ints, k: int, weights: Floats | None) -> Summaries:
    block = AdaptiveBlock(points, None, weights)
    return (block.compiled if len(block) >= MANY_POINTS else block).classes(labels, k)


def is_compiled(blocks: tuple[Block, ...]) -> bool:
    """Whether `prepared` has nothing to compile. Imports numba."""
    return all(loading.is_cached(*kernels) for kernels in _kernels_for(blocks))


def _kernels_for(blocks: tuple[Block, ...]) -> set[tuple[int, bool, bool]]:
    return {(own.p, own.weighted, own.p == 2 and len(own) >= FEW_POINTS) for own in blocks}


def prepared(
    blocks: tuple[Block, ...], k: int, progress: Progress, apart: bool
) -> tuple[Block, ...]:
    """Equal blocks, as fast as they can be with about k centres."""
    # By the plain block's cost, so that the outcome does not depend on what has been loaded.
    if sum(Block.cost(block, k) for block in blocks) < _QUICK_ENOUGH:
        return blocks
    with _stand_ins(blocks if apart and not is_compiled(blocks) else (), progress) as waiting:
        for p, weighted, tree in _kernels_for(blocks):
            if apart:
                loading.compile_apart(p, weighted, tree, waiting)
            loading.load(p, weighted, progress)
            if tree:
                loading.load_tree(weighted, progress)
    return tuple(
        _indexed(own, progress) if type(own) is AdaptiveBlock and len(own) >= FEW_POINTS else own
        for own in blocks
    )


@contextmanager
def _stand_ins(blocks: tuple[Block, ...], progress: Progress) -> Iterator[Progress]:
    """Meanwhile, other threads find the large blocks of the plane quick enough to drag. Reports to
    the progress that this gives replace their patches with trees, once those can be had."""
    large = [own for own in blocks if own.p == 2 and len(own) >= _TREE_POINTS]
    plain = [own for own in large if isinstance(own, AdaptiveBlock)]

    def plant_trees(_: float | None) -> None:
        progress.report()
        for own in plain:
            if isinstance(own.stand_in, Patches) and loading.is_tree_cached(own.weighted):
                loading.load_tree_alone(own.weighted, progress)
                own.stand_in = _indexed(own, progress)

    try:
        for own in plain:
            own.stand_in = Patches(own.points, own.weights, progress)
        yield Progress(plant_trees)
    finally:
        for own in plain:
            own.stand_in = None


def _indexed(block: Block, progress: Progress | None) -> Block:
    """The fast kind of block for these points. It loads each kernel on first use."""
    if block.p == 2:
        from voronoi_gui.core.engine.tree.block import TreeBlock

        return TreeBlock.of(block, progress)
    from voronoi_gui.core.engine.screened_blocks import ScreenedBlock

    return ScreenedBlock(block.points, block.rows, block.weights)
