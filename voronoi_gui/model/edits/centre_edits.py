"""Edits to the centres and the run."""

from dataclasses import replace

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError, as_centres
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import METHODS, generator, starting_centres, worst_served
from voronoi_gui.core.stepping import Partition, steps_from
from voronoi_gui.core.voronoi import squared_distances
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.document import RANDOM_CLASSES, Settings
from voronoi_gui.model.evaluation import GivenSnapshot, Snapshot, VoronoiSnapshot, evaluate
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.run import Run, Stage
from voronoi_gui.model.state import Given, State
from voronoi_gui.translation import tr

DEFAULT_K = 3


def move_centre(state: State, index: int, point: Floats) -> State:
    centres = state.run.centres.copy()
    centres[index] = point
    return state.with_centres(as_centres(centres, len(state.columns)))


def in_space(state: State, values: Floats) -> Floats:
    """Centres or new points, from the user's units."""
    points = state.units.to_space(values)
    if np.isnan(points).any():
        raise InputError(tr("A column that is taken as logarithms cannot have such a low value."))
    return points


def add_centre(snapshot: Snapshot, point: Floats) -> State:
    centres, identities = _centres_or_centroids(snapshot)
    grown = as_centres(np.vstack([centres, point]), centres.shape[1])
    return snapshot.state.with_centres(grown, identities)


def remove_centre(state: State, index: int) -> State:
    kept = [j for j in range(state.k) if j != index]
    return state.with_centres(state.run.centres[kept], state.identities.picked(kept))


def place_centres(
    snapshot: Snapshot, settings: Settings, progress: Progress, k: int | None = None
) -> State:
    """A fresh start, to which the old classes' names would mean nothing."""
    k = k or snapshot.state.k or min(DEFAULT_K, snapshot.n)
    cloud = snapshot.space.cloud
    if settings.seeding == RANDOM_CLASSES:
        return replace(snapshot.state, kind=Given(_random_classes(cloud.rows, k, settings.seed)))
    centres = starting_centres(cloud, k, settings.seeding, settings.seed, progress=progress)
    return snapshot.state.with_centres(centres, Identities())


def set_k(snapshot: Snapshot, k: int, settings: Settings, progress: Progress) -> State:
    """The centres that remain stay where they are."""
    state, kept, cloud = snapshot.state, snapshot.centres[:k], snapshot.space.cloud
    if state.given is not None:
        return state.with_given(state.given.with_k(max(k, 1)))
    if k == len(kept):
        return state.with_centres(kept)
    if not snapshot.n:
        return state
    keep = kept if len(kept) else None
    method = settings.seeding if settings.seeding in METHODS else METHODS[0]
    return state.with_centres(starting_centres(cloud, k, method, settings.seed, keep, progress))


def adopt_centres(snapshot: Snapshot, centres: Floats) -> State:
    """Show centres found elsewhere. Each takes over from the nearest class that is still free."""
    if snapshot.classes is None:
        return snapshot.state.with_centres(centres)
    filled = np.flatnonzero(snapshot.filled)
    old = snapshot.classes.centroids[filled]
    pairs = _nearest_pairs(squared_distances(centres, old, snapshot.space.cloud.scale))
    heirs = {int(filled[index]): new for index, new in pairs}
    spare = iter(sorted(set(range(len(centres))) - set(heirs.values())))
    for label in np.flatnonzero(~snapshot.filled).tolist():
        if (new := next(spare, None)) is not None:
            heirs[label] = new
    kept = sorted(heirs)
    order = [*(heirs[label] for label in kept), *spare]
    return snapshot.state.with_centres(centres[order], snapshot.identities.picked(kept))


def move_empty_centres(snapshot: Snapshot, progress: Progress) -> State:
    centres = snapshot.centres.copy()
    for index in np.flatnonzero(~snapshot.filled):
        progress.report()
        centres[index] = worst_served(snapshot.space.cloud, centres)
    return snapshot.state.with_centres(centres)


def step(snapshot: Snapshot, half: bool = False) -> State:
    """Theorem 2, once, or only its next half. Given classes show their centroids already."""
    state, run = snapshot.state, snapshot.run
    if not snapshot.can_step:
        return state
    if isinstance(snapshot, VoronoiSnapshot):
        next_centres = snapshot.partition.next_centres
        return state.along(run.at(run.position) if run.halfway else run.stepped(next_centres, half))
    if not state.in_run:
        centroids, identities = _centres_or_centroids(snapshot)
        labels = np.where(snapshot.filled, np.cumsum(snapshot.filled) - 1, NO_CLASS)
        given = snapshot.as_assignment().relabelled(labels, identities)
        run = Run((Stage(centroids, snapshot.inertia, given=given),), identities)
    return state.along(run.stepped(run.centres))


def go_to(snapshot: Snapshot, position: int) -> State:
    run = snapshot.run.at(position)
    unmoved = run.position == snapshot.run.position and not snapshot.run.halfway
    return snapshot.state if unmoved or not snapshot.stages else snapshot.state.along(run)


def run_to_end(snapshot: Snapshot, progress: Progress) -> State:
    if not snapshot.can_step:
        return snapshot.state
    if isinstance(snapshot, GivenSnapshot):
        snapshot = evaluate(step(snapshot), snapshot.space, drawn=False)
    stages = list(snapshot.run.stages)
    for partition in steps_from(Partition(snapshot.space.cloud, stages[-1].centres)):
        progress.report()
        stages.append(Stage.of(partition, stages[-1]))
    return snapshot.state.along(Run(tuple(stages), snapshot.run.identities, len(stages) - 1))


def _random_classes(rows: Ints, k: int, seed: int) -> Assignment:
    """A random partition, with no class left empty while there are points for it."""
    random = generator(seed)
    labels = random.integers(k, size=len(rows), dtype=np.int16)
    firsts = random.choice(len(rows), min(k, len(rows)), replace=False)
    labels[firsts] = np.arange(len(firsts))
    return Assignment.of(rows, labels, Identities.numbered(k))


def _centres_or_centroids(snapshot: Snapshot) -> tuple[Floats, Identities]:
    """An empty class of a given partition has no centroid, so it gets no centre."""
    if not isinstance(snapshot, GivenSnapshot) or snapshot.classes is None:
        return snapshot.centres, snapshot.identities
    filled = np.flatnonzero(snapshot.filled)
    return snapshot.classes.centroids[filled], snapshot.identities.picked(filled.tolist())


def _nearest_pairs(distances: Floats) -> list[tuple[int, int]]:
    """Greedy matching of rows with columns: in rounds, all that are nearest to each other."""
    rows, columns = (np.arange(length) for length in distances.shape)
    pairs: list[tuple[int, int]] = []
    while len(rows) and len(columns):
        rest = distances[np.ix_(rows, columns)]
        nearest = rest.argmin(axis=1)
        mutual = rest.argmin(axis=0)[nearest] == np.arange(len(rows))
        pairs += zip(rows[mutual].tolist(), columns[nearest[mutual]].tolist(), strict=True)
        rows, columns = rows[~mutual], np.delete(columns, nearest[mutual])
    return pairs
