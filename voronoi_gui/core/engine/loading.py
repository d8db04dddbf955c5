"""When kernels are worth loading, and the loading itself. This module does not import numba."""

import sys
import threading

import numpy as np

from voronoi_gui.core.progress import Progress

# From this many points on, work always goes to kernels. Below it, they give the bits that NumPy
# gives, and are used only if they are loaded.
MANY_POINTS = 50_000

_SECONDS_TO_IMPORT = 0.5
_SECONDS_TO_LOAD = 0.02

_general, _planar = threading.Event(), threading.Event()
_spent = 0.0


def is_loaded(tree: bool = False) -> bool:
    """Whether the general kernels, or the tree's as well, can be called without a wait."""
    return (_planar if tree else _general).is_set()


def spend(seconds: float) -> None:
    """Note work done in NumPy. Load the kernels once it has cost as much as loading them will."""
    global _spent
    if is_loaded():
        return
    _spent += seconds
    if _spent > (_SECONDS_TO_LOAD if "numba" in sys.modules else _SECONDS_TO_IMPORT):
        load()


def load(progress: Progress | None = None) -> None:
    """Compile or load the kernels for any number of columns, by calling each once."""
    if is_loaded():
        return
    from voronoi_gui.core.engine import merging, screening, tallies

    progress = progress or Progress()
    points, labels = np.eye(2), np.arange(2)
    progress.report()
    screening.Screen(points, np.ones(2)).nearest(points)
    progress.report()
    classes = merging.merge_points(points, labels, 2)
    progress.report()
    merging.step_centres(points, classes)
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
    from voronoi_gui.core.block import Block, Raster
    from voronoi_gui.core.engine.blocks import TreeBlock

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
