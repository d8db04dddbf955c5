"""Searching and proving from the partition on screen."""

from collections.abc import Callable

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.proof import Proof, prove
from voronoi_gui.core.search import find_best
from voronoi_gui.core.stepping import Result
from voronoi_gui.model.evaluation import GivenSnapshot, Snapshot, VoronoiSnapshot
from voronoi_gui.translation import tr


def own_inertia(snapshot: Snapshot) -> float | None:
    """What the search lowers, for the user's partition, if that covers every point."""
    if isinstance(snapshot, VoronoiSnapshot):
        return snapshot.partition.objective
    return snapshot.inertia.within if snapshot.inertia and not snapshot.unclassified else None


def search(
    snapshot: Snapshot,
    k: int,
    seed: int,
    progress: Progress | None = None,
    effort: float = 1.0,
    on_improvement: Callable[[Floats], None] | None = None,
) -> Result:
    """It starts from the user's classes too, so it can never end worse than they are."""
    classes, start = snapshot.classes, snapshot.centres
    if classes is not None and isinstance(snapshot, GivenSnapshot):
        start = np.where(snapshot.filled[:, None], classes.centroids, classes.whole.centroids)
    fixed = list(snapshot.state.fixed)
    free = np.delete(start, fixed, axis=0)
    return find_best(
        snapshot.space.cloud,
        k,
        seed,
        effort=effort,
        fixed=start[fixed] if fixed else None,
        start=free if len(free) else None,
        progress=progress,
        on_improvement=on_improvement,
    )


def prove_best(
    snapshot: Snapshot,
    k: int,
    seed: int,
    progress: Progress,
    seconds: float | None,
    on_update: Callable[[Proof], None],
) -> Proof:
    if snapshot.state.fixed:
        raise InputError(tr("Prove cannot handle fixed centres. Free them, or use Find Best."))
    cloud, judged = snapshot.space.cloud, own_inertia(snapshot) is not None
    start = snapshot.as_assignment().labels_of(cloud.rows) if judged else None
    return prove(
        cloud, k, start, time_limit=seconds, seed=seed, progress=progress, on_update=on_update
    )
