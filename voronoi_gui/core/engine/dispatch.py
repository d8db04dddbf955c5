"""The one place that chooses between NumPy and kernels. `loading.py` says which are at hand."""

from collections.abc import Sequence

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine import loading
from voronoi_gui.core.engine.block import MANY_POINTS, Block, RememberingBlock, RunBlock
from voronoi_gui.core.engine.screens import products
from voronoi_gui.core.lazy import lazy
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Summaries

_FEW_POINTS = 4096  # an index over fewer does not pay
_FEW_VALUES = 512  # nor does remembering a step
_TREE_PAIRS = 1_000_000  # from this n · (k + 20), a run in the plane is quicker with a tree
_QUICK_ENOUGH = 1e-3  # seconds for one `summarise`; a frame costs about three times that


class AdaptiveBlock(RememberingBlock):
    """Answers in NumPy until the kernels are loaded, and through them from then on."""

    @lazy
    def compiled(self) -> Block:
        from voronoi_gui.core.engine.screened_blocks import ScreenedBlock

        return ScreenedBlock(self.points, None, self.weights)

    def cost(self, k: int) -> float:
        if loading.is_loaded(self.p, self.weighted):
            return self.compiled.cost(k)
        return 2e-4 + len(self) * (25 * (self.p + 1) + k * (1.5 + self.p / 25)) * 1e-9

    def for_one_run(self) -> Block:
        return AdaptiveRun(self)

    def nearest(self, centres: Floats, scale: Floats) -> Ints:
        if loading.is_loaded(self.p):
            return self.compiled.shared_labels(centres, scale)
        return products.nearest(self.points, centres, scale)

    def classes(self, labels: Ints, k: int) -> Summaries:
        compiled = loading.is_loaded(self.p, self.weighted)
        return (self.compiled.classes if compiled else super().classes)(labels, k)


class AdaptiveRun(RunBlock):
    """Steps in NumPy until that has cost as much as getting the kernels, and then through them."""

    def __init__(self, source: AdaptiveBlock) -> None:
        super().__init__(source)
        self._adaptive = source
        self._fast: Block | None = None
        self._steps = 0

    def nearest(self, centres: Floats, scale: Floats) -> Ints:
        return (self._fast or self._source).shared_labels(centres, scale)

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        if self._fast is None:
            self._fast = self._faster(len(centres))
        self._steps += 1
        return (self._fast or self._source).summarise(centres, scale)

    def foresee(self, centres: Floats, scale: Floats, fixed: Bools, steps: int) -> Sequence[Floats]:
        return (self._fast or self._source).foresee(centres, scale, fixed, steps)

    def _faster(self, k: int) -> Block | None:
        n, weighted = len(self), self.weighted
        tree = self.p == 2 and n >= _FEW_POINTS and n * (k + 20) >= _TREE_PAIRS
        long_run = not self._steps and n >= _FEW_POINTS
        at_hand = loading.is_loaded(self.p, weighted, tree)
        if not at_hand and not loading.worth_loading(self, k, tree, long_run):
            return None
        if tree:
            loading.load_tree(weighted)
            return _indexed(self._source, None)
        loading.load(self.p, weighted)
        compiled = self._adaptive.compiled
        return compiled.for_one_run() if n * self.p >= _FEW_VALUES else compiled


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
    return {(own.p, own.weighted, own.p == 2 and len(own) >= _FEW_POINTS) for own in blocks}


def prepared(
    blocks: tuple[Block, ...], k: int, progress: Progress, apart: bool
) -> tuple[Block, ...]:
    """Equal blocks, as fast as they can be with about k centres."""
    # By the plain block's cost, so that the outcome does not depend on what has been loaded.
    if sum(Block.cost(block, k) for block in blocks) < _QUICK_ENOUGH:
        return blocks
    for p, weighted, tree in _kernels_for(blocks):
        if apart:
            loading.compile_apart(p, weighted, tree, progress)
        loading.load(p, weighted, progress)
        if tree:
            loading.load_tree(weighted, progress)
    return tuple(
        _indexed(own, progress) if type(own) is AdaptiveBlock and len(own) >= _FEW_POINTS else own
        for own in blocks
    )


def _indexed(block: Block, progress: Progress | None) -> Block:
    """The fast kind of block for these points. It loads each kernel on first use."""
    if block.p == 2:
        from voronoi_gui.core.engine.tree.block import TreeBlock

        return TreeBlock.of(block, progress)
    from voronoi_gui.core.engine.screened_blocks import ScreenedBlock

    return ScreenedBlock(block.points, block.rows, block.weights)
