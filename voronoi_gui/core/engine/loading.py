"""Which kernels can be called without a wait, and when the wait is worth it.

Their modules are imported inside functions, because importing numba takes a quarter of a second.
"""

import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from voronoi_gui.core.engine.block import TILED_COLUMNS, Block, Raster, is_tiled
from voronoi_gui.core.progress import Progress

_SECONDS_TO_LOAD = 0.1
_SECONDS_TO_IMPORT = 0.3
_SECONDS_TO_COMPILE = 4.0

_loaded: set[tuple[str, bool]] = set()  # a set of kernels, and whether it takes weights
_runs: set[bool] = set()  # the runs that are known to be compiled, by whether they are tiled
_spent = 0.0  # seconds, on steps in NumPy
_long_runs = 0
_compiling = threading.Lock()


def is_loaded(p: int, weighted: bool = False, tree: bool = False) -> bool:
    """Whether a screened block with p columns, or a tree, answers every question at once."""
    return _kind(p, weighted, tree) in _loaded


def _kind(p: int, weighted: bool, tree: bool) -> tuple[str, bool]:
    return "tree" if tree else "tiles" if p <= TILED_COLUMNS else "directions", weighted


def worth_loading(block: Block, k: int, tree: bool, starts_long_run: bool) -> bool:
    """Note a step that lacks its kernels, and say whether such steps have added up to their price.

    A process that calls `lloyd` again on a fair number of points is taken to make many more.
    """
    global _spent, _long_runs
    _spent += block.cost(k)
    _long_runs += starts_long_run
    if _long_runs > 1 or _spent > _SECONDS_TO_COMPILE:
        return True
    price = _SECONDS_TO_LOAD if "numba" in sys.modules else _SECONDS_TO_IMPORT
    return (
        _spent > price
        and is_cached(block.p, block.weighted, tree)
        and (tree or can_follow(block.p, k))
    )


def is_cached(p: int, weighted: bool, tree: bool) -> bool:
    """Whether the kernels can be had without compiling, judging by the last of each set."""
    from voronoi_gui.core.engine import compiled
    from voronoi_gui.core.engine.screens import bounds, tiles
    from voronoi_gui.core.engine.sums import tallies, two_pass, weighted_tallies

    own = weighted_tallies if weighted else tallies
    last = [tiles.label if p <= TILED_COLUMNS else bounds.label, tallies.add_tallies, own.round_off]
    last += [two_pass.summarise_weighted] * weighted
    return all(map(compiled.is_cached, last)) and (not tree or is_tree_cached(weighted))


def is_tree_cached(weighted: bool) -> bool:
    """Likewise for `load_tree_alone`."""
    from voronoi_gui.core.engine import compiled
    from voronoi_gui.core.engine.sums import tallies, weighted_tallies
    from voronoi_gui.core.engine.tree import nodes

    own = weighted_tallies if weighted else tallies
    return all(map(compiled.is_cached, [own.add_pieces, own.round_off, nodes.remove_marked]))


def can_follow(p: int, k: int) -> bool:
    """Whether a run on a loaded screened block can go from step to step without compiling."""
    tiled = is_tiled(p, k)
    if tiled not in _runs:
        from voronoi_gui.core.engine import compiled, running
        from voronoi_gui.core.engine.screens.bounds import Bounded
        from voronoi_gui.core.engine.screens.tiles import Tiled

        if compiled.is_cached(running.take_steps, Tiled if tiled else Bounded):
            _runs.add(tiled)
    return tiled in _runs


def compile_apart(p: int, weighted: bool, tree: bool, progress: Progress) -> None:
    """Fill the cache from another process, since compiling here would starve the other threads."""
    while not (is_cached(p, weighted, tree) and (p == 2 or can_follow(p, 1))):
        if not _compiling.locked():
            with _compiling:
                _run_apart(_calls_for(p, weighted, tree), progress)
            return
        progress.report()
        time.sleep(0.1)  # the other process may be making the same kernels


def compile_ahead(progress: Progress) -> None:
    """Fill the cache for the commonest tables, before any is opened. This imports no numba here."""
    for p in (2, 3):
        with _compiling:
            _run_apart(_calls_for(p, False, p == 2), progress)


def _calls_for(p: int, weighted: bool, tree: bool) -> str:
    return f"load_tree({weighted})" if tree else f"load({p}, {weighted}); load_following({p})"


def _run_apart(calls: str, progress: Progress) -> None:
    if getattr(sys, "frozen", False):
        return
    start = "import gc, sys; gc.set_threshold(200_000); sys.path[:] = sys.argv[1:]"
    script = f"{start}; from {__name__} import *; {calls}"  # collecting took an eighth of its time
    words, quiet = [sys.executable, "-c", script, *sys.path], subprocess.DEVNULL
    with suppress(OSError), subprocess.Popen(words, stdout=quiet, stderr=quiet) as process:
        try:
            while process.poll() is None:
                progress.report()
                time.sleep(0.05)
        finally:
            process.kill()


def load(p: int, weighted: bool = False, progress: Progress | None = None) -> None:
    """Compile or load the kernels of a screened block, by calling each once."""
    if is_loaded(p, weighted):
        return
    if weighted:
        load(p, False, progress)
    from voronoi_gui.core.engine.screened_blocks import ScreenedBlock
    from voronoi_gui.core.engine.sums import tallies

    points, labels, weights = np.eye(2, p), np.arange(2), np.full(2, 2.0) if weighted else None
    block, spare = ScreenedBlock(points, None, weights), tallies.no_tallies(2, p, weighted)
    _ask(
        progress,
        lambda: block.labels(points, np.ones(p)),
        lambda: block.classes(labels, 2).recentred(points),
        lambda: block.offset_sums()(points, labels, weights, points),
        lambda: tallies.tally_rows(points, labels, 2, weights),
        lambda: tallies.add_tallies(spare, spare, weighted),
        lambda: tallies.as_summaries(spare, block.weight_unit),
    )
    _loaded.add(_kind(p, weighted, False))


def load_following(p: int, k: int = 1) -> None:
    """Compile or load the kernel of a run, by taking one step."""
    from voronoi_gui.core.engine.screened_blocks import ScreenedBlock

    ScreenedBlock(np.eye(2, p)).for_one_run().summarise(np.eye(k, p), np.ones(p))


def load_tree(weighted: bool = False, progress: Progress | None = None) -> None:
    """Compile or load every kernel for the plane. The tree's come first, for a drag."""
    if not is_loaded(2, weighted, tree=True):
        load_tree_alone(weighted, progress or Progress())
        load(2, weighted, progress)
        _loaded.add(_kind(2, weighted, True))


def load_tree_alone(weighted: bool, progress: Progress) -> None:
    """Ask a tiny tree every kind of question."""
    from voronoi_gui.core.engine.tree.block import TreeBlock

    points, scale, box = np.eye(2), np.ones(2), (0.0, 0.0, 1.0, 1.0)
    source = Block(points, None, np.ones(2) if weighted else None)
    block = TreeBlock.of(source, Progress(lambda _: progress.report()))
    _ask(
        progress,
        lambda: block.summarise(points, scale).recentred(points),
        lambda: block.labels(points, scale),
        lambda: block.count_changed(points, points[::-1], scale),
        lambda: block.within(box, None),
        lambda: block.add_to_raster(Raster(np.zeros((1, 1), np.int32), None), box),
        lambda: block.without(np.arange(1)),
    )


def _ask(progress: Progress | None, *questions: Callable[[], object]) -> None:
    for question in questions:
        if progress is not None:
            progress.report()
        question()
