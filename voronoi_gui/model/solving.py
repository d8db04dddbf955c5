"""Searching and proving from the partition on screen."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from voronoi_gui import files
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.proof import TOLERANCE, Proof, Prover
from voronoi_gui.core.proof.certificate import certificate_of
from voronoi_gui.core.search import find_best
from voronoi_gui.core.stepping import Result
from voronoi_gui.model.evaluation import GivenSnapshot, Snapshot, VoronoiSnapshot
from voronoi_gui.model.reports.verdicts import certificate_verdict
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


def prover_for(snapshot: Snapshot, k: int, seed: int) -> Prover:
    if snapshot.state.fixed:
        raise InputError(tr("Prove cannot handle fixed centres. Free them, or use Find Best."))
    cloud, judged = snapshot.space.cloud, own_inertia(snapshot) is not None
    start = snapshot.as_assignment().labels_of(cloud.rows) if judged else None
    return Prover(cloud, k, start, seed=seed)


def prove_best(
    snapshot: Snapshot,
    k: int,
    seed: int,
    progress: Progress,
    seconds: float | None,
    on_update: Callable[[Proof], None],
    gap: float = TOLERANCE,
) -> Proof:
    prover = prover_for(snapshot, k, seed)
    return prover.run(time_limit=seconds, gap=gap, progress=progress, on_update=on_update)


def save_certificate(
    path: str | Path, snapshot: Snapshot, proof: Proof, progress: Progress | None = None
) -> str:
    """Write the certificate of a proof about the snapshot's points, and say what it shows."""
    certificate = certificate_of(snapshot.space.cloud, proof, progress)
    with files.atomic_write(path) as file:
        file.write(certificate.text.encode())
    return certificate_verdict(Path(path).name, proof, certificate.lower_bound)
