"""Searching and proving from the partition on screen."""

from collections.abc import Callable

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.proof import Proof, prove
from voronoi_gui.core.search import find_best
from voronoi_gui.core.stepping import Result
from voronoi_gui.model.evaluation import GivenSnapshot, Snapshot


def own_inertia(snapshot: Snapshot) -> float | None:
    """J_W of the user's partition, if it covers every point."""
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
    return find_best(
        snapshot.space.cloud,
        k,
        seed,
        effort=effort,
        start=start if len(start) else None,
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
    cloud, judged = snapshot.space.cloud, own_inertia(snapshot) is not None
    start = snapshot.as_assignment().labels_of(cloud.rows) if judged else None
    return prove(
        cloud, k, start, time_limit=seconds, seed=seed, progress=progress, on_update=on_update
    )
