"""Edits to the centres and the run."""

from dataclasses import replace

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError, as_centres
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import METHODS, generator, starting_centres, worst_served
from voronoi_gui.core.stepping import steps_from
from voronoi_gui.core.voronoi import squared_distances
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.document import RANDOM_CLASSES, Settings
from voronoi_gui.model.evaluation import GivenSnapshot, Snapshot, VoronoiSnapshot, evaluate
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.run import Run, Stage
from voronoi_gui.model.state import Given, State
from voronoi_gui.translation import tr

DEFAULT_K = 3
_MOST_NAMES = 5000  # that can be read without stalling the window


def move_centre(state: State, index: int, point: Floats) -> State:
    centres = state.run.centres.copy()
    centres[index] = point
    return state.with_centres(as_centres(centres, centres.shape[1]))


def in_space(state: State, values: Floats) -> Floats:
    """Centres or new points, from the user's units."""
    points = state.units.to_space(values)
    if np.isnan(points).any():
        if state.map is not None:
            raise InputError(tr("A latitude lies within ±90°, and a longitude from −180° to 360°."))
        raise InputError(tr("A column that is taken as logarithms cannot have such a low value."))
    return points


def point_named(snapshot: Snapshot, name: str) -> Floats | None:
    """Exercises give their starting centres by the names of points."""
    state, cloud = snapshot.state, snapshot.space.cloud
    if state.label_column is None or cloud.n > _MOST_NAMES:
        return None
    names = [state.row_name(row).casefold() for row in cloud.rows.tolist()]
    wanted = " ".join(name.split()).casefold()
    return cloud.points[names.index(wanted)].copy() if names.count(wanted) == 1 else None


def add_centre(snapshot: Snapshot, point: Floats) -> State:
    centres, identities = _centres_or_centroids(snapshot)
    grown = as_centres(np.vstack([centres, point]), centres.shape[1])
    return snapshot.state.with_centres(grown, identities)


def remove_centre(state: State, index: int) -> State:
    return _keeping(state, [j for j in range(state.k) if j != index])


def set_fixed(snapshot: Snapshot, index: int, fixed: bool) -> State:
    state = snapshot.state
    if index >= len(snapshot.centres):
        return state
    others = set(state.fixed) - {index}
    return state.with_centres(snapshot.centres, fixed=others | {index} if fixed else others)


def place_centres(
    snapshot: Snapshot, settings: Settings, progress: Progress, k: int | None = None
) -> State:
    """A fresh start beside the fixed centres. The other classes' names would mean nothing now."""
    state, fixed = snapshot.state, list(snapshot.state.fixed)
    k = k or state.k or min(DEFAULT_K, snapshot.n)
    if settings.seeding == RANDOM_CLASSES and not fixed:
        classes = _random_classes(snapshot.space.cloud.rows, k, settings.seed)
        return replace(state, kind=Given(classes))
    centres = _seeded(snapshot, k, snapshot.centres[fixed], settings, progress)
    if not fixed:
        return state.with_centres(centres, Identities())
    free = [j for j in range(k) if j not in fixed]
    names = [name * (j in fixed) for j, name in enumerate(state.identities.own_names)]
    identities = replace(state.identities, own_names=tuple(names))
    return state.with_centres(centres[np.argsort(fixed + free)], identities)


def set_k(snapshot: Snapshot, k: int, settings: Settings, progress: Progress) -> State:
    """The centres that remain stay where they are, and fixed ones are the last to go."""
    state = snapshot.state
    if state.given is not None:
        return state.with_given(state.given.with_k(max(k, 1)))
    if k <= state.k:
        return _keeping(
            state, sorted(sorted(range(state.k), key=lambda j: j not in state.fixed)[:k])
        )
    if not snapshot.n:
        return state
    return state.with_centres(_seeded(snapshot, k, snapshot.centres, settings, progress))


def adopt_centres(snapshot: Snapshot, centres: Floats) -> State:
    """Show centres found elsewhere. Each takes over from the nearest class that is still free."""
    state, filled = snapshot.state, snapshot.filled
    if snapshot.classes is None:
        return state.with_centres(centres, fixed=())
    places = snapshot.classes.centroids.copy()
    places[list(state.fixed)] = snapshot.centres[list(state.fixed)]
    known = np.union1d(np.flatnonzero(filled), state.fixed).astype(np.intp)
    pairs = _nearest_pairs(squared_distances(centres, places[known], snapshot.space.cloud.scale))
    heirs = {int(known[index]): new for index, new in pairs}
    spare = iter(sorted(set(range(len(centres))) - set(heirs.values())))
    for label in sorted(set(range(state.k)) - set(known.tolist())):
        if (new := next(spare, None)) is not None:
            heirs[label] = new
    kept = sorted(heirs)
    ordered = centres[[*(heirs[label] for label in kept), *spare]]
    fixed = [i for i, j in enumerate(kept) if j in state.fixed and (ordered[i] == places[j]).all()]
    return state.with_centres(ordered, snapshot.identities.picked(kept), fixed)


def move_empty_centres(snapshot: Snapshot, progress: Progress) -> State:
    centres = snapshot.centres.copy()
    for index in np.setdiff1d(np.flatnonzero(~snapshot.filled), snapshot.state.fixed):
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
    for partition in steps_from(
        snapshot.run.partition(snapshot.space.cloud).at(stages[-1].centres)
    ):
        progress.report()
        stages.append(Stage.of(partition, stages[-1]))
    return snapshot.state.along(replace(snapshot.run, stages=tuple(stages)).at(len(stages)))


def _keeping(state: State, kept: list[int]) -> State:
    fixed = [place for place, j in enumerate(kept) if j in state.fixed]
    return state.with_centres(state.run.centres[kept], state.identities.picked(kept), fixed)


def _seeded(
    snapshot: Snapshot, k: int, kept: Floats, settings: Settings, progress: Progress
) -> Floats:
    method = settings.seeding if settings.seeding in METHODS else METHODS[0]
    keep = kept if len(kept) else None
    return starting_centres(snapshot.space.cloud, k, method, settings.seed, keep, progress)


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
