"""Edits to the centres and the run."""

from dataclasses import replace

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import as_centres
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import starting_centres, worst_served
from voronoi_gui.core.stepping import Partition, steps_from
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.run import Run, Stage
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import State

DEFAULT_K = 3


def move_centre(state: State, index: int, point: Floats) -> State:
    centres = state.run.centres.copy()
    centres[index] = point
    return state.with_centres(as_centres(centres, len(state.columns)))


def add_centre(snapshot: Snapshot, point: Floats) -> State:
    centres = np.vstack([_centres_or_centroids(snapshot), point])
    return snapshot.state.with_centres(as_centres(centres, centres.shape[1]))


def remove_centre(state: State, index: int) -> State:
    return state.with_centres(np.delete(state.run.centres, index, axis=0))


def place_centres(snapshot: Snapshot, method: str, seed: int, progress: Progress) -> State:
    k = snapshot.state.k or min(DEFAULT_K, snapshot.n)
    centres = starting_centres(snapshot.space.cloud, k, method, seed, progress=progress)
    return snapshot.state.with_centres(centres)


def set_k(snapshot: Snapshot, k: int, method: str, seed: int, progress: Progress) -> State:
    """The centres that remain stay where they are."""
    state, kept = snapshot.state, snapshot.centres[:k]
    if state.given is not None:
        return state.with_given(state.given.with_k(max(k, 1)))
    if k == len(kept):
        return state.with_centres(kept)
    if not snapshot.n:
        return state
    keep = kept if len(kept) else None
    return state.with_centres(
        starting_centres(snapshot.space.cloud, k, method, seed, keep, progress)
    )


def move_empty_centres(snapshot: Snapshot, progress: Progress) -> State:
    centres = snapshot.centres.copy()
    for index in np.flatnonzero(~snapshot.filled):
        progress.report()
        centres[index] = worst_served(snapshot.space.cloud, centres)
    return snapshot.state.with_centres(centres)


def step(snapshot: Snapshot) -> State:
    """Theorem 2, once. From a given partition, the run starts at its centroids."""
    if not snapshot.can_step:
        return snapshot.state
    if snapshot.partition is None:
        return snapshot.state.with_centres(_centres_or_centroids(snapshot))
    return replace(snapshot.state, run=snapshot.run.stepped(snapshot.partition.next_centres))


def go_to(snapshot: Snapshot, position: int) -> State:
    run = snapshot.run.at(position)
    unmoved = run.position == snapshot.run.position
    return snapshot.state if unmoved else replace(snapshot.state, run=run)


def run_to_end(snapshot: Snapshot, progress: Progress) -> State:
    if not snapshot.can_step:
        return snapshot.state
    if snapshot.partition is None:
        snapshot = evaluate(step(snapshot), snapshot.space)
    stages = list(snapshot.run.stages)
    for partition in steps_from(Partition(snapshot.space.cloud, stages[-1].centres)):
        progress.report()
        stages.append(Stage.of(partition, stages[-1]))
    return replace(snapshot.state, run=Run(tuple(stages), len(stages) - 1))


def _centres_or_centroids(snapshot: Snapshot) -> Floats:
    """An empty class of a given partition has no centroid, so it gets no centre."""
    if snapshot.state.given is None or snapshot.classes is None:
        return snapshot.centres
    return snapshot.classes.centroids[snapshot.filled]
