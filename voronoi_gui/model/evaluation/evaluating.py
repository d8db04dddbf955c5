"""From a state to its snapshot: a pure function, and an estimate of how long it takes."""

from dataclasses import replace

import numpy as np

from voronoi_gui.core.analysis.discrimination import assess
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.maps.projections import Globe
from voronoi_gui.core.progress import Progress
from voronoi_gui.model.assignment import Assignment, classified, weights_at
from voronoi_gui.model.evaluation.outlines import is_enough, outlines
from voronoi_gui.model.evaluation.snapshot import (
    GivenSnapshot,
    RuleSnapshot,
    Snapshot,
    VoronoiSnapshot,
)
from voronoi_gui.model.evaluation.space import Space
from voronoi_gui.model.state import State, WardCut

# Rough seconds, on the slow side, for each value of each point.
_INDEXING = 3e-7
_LABELLING = 1e-7
_OUTLINING = 3e-4  # for each class
_OUTLINING_A_CUT = 3e-3  # likewise
# A picture finds the labels that it needs, unless all would take this long.
_TOO_SLOW_TO_PAINT = 0.06


def evaluate(
    state: State, old: Space | None = None, progress: Progress | None = None, drawn: bool = True
) -> Snapshot:
    """`old` is an earlier space, which saves indexing the points again.

    Unless the snapshot will be `drawn`, all that only the picture needs is left out.
    """
    space = Space.of(state, old, progress, drawn)
    if state.given is not None and state.cut is not None:
        hulls = _outlines_of_cut(state, state.given, state.cut, space) if drawn else []
        return GivenSnapshot(state, space, state.run, state.cut.classes, state.given, hulls)
    if state.given is not None:
        snapshot = _with_given(state, state.given, space, progress, drawn)
        if not state.in_run:
            return snapshot
        return replace(snapshot, run=state.run.measured(state.run.partition(space.cloud)))
    if not state.k or not space.has_mass:
        return Snapshot(state, space, state.run)
    partition = state.run.partition(space.cloud)
    if drawn:
        partition = space.follower.summarised(partition)
    run = state.run.measured(partition)
    snapshot = VoronoiSnapshot(state, space, run, partition.classes, partition=partition)
    if snapshot.has_cells or not drawn:
        return snapshot
    if space.cloud.frame_cost(state.k) > _TOO_SLOW_TO_PAINT:
        snapshot = replace(snapshot, assignment=snapshot.as_assignment())
    sample, places = space.sample
    labels = sample.labels(partition.centres, space.cloud.scale)
    if not is_enough(labels, snapshot.counts):
        places, labels = space.flat.points, space.cloud.labels(partition.centres)
    return replace(snapshot, hulls=outlines(places, labels, snapshot.counts, space.cloud.p))


def evaluation_cost(state: State, old: Space | None) -> float:
    """Roughly how many seconds `evaluate` takes."""
    values = state.sheet.n_rows * state.units.dimensions
    if old is None or not old.index.serves(state):
        return values * (_INDEXING + state.k * 1e-8)
    edited = len(state.sheet.removed) + state.sheet.n_added
    cost = 0.0 if old.serves(state) else edited * _LABELLING
    if state.cut is not None and state.cut.corners is not None:
        return cost + min(state.k * _OUTLINING_A_CUT, values * _LABELLING)
    if state.given is not None:
        cost += values * _LABELLING * (1 + state.k / 2 if state.rule else 1)
    if len(state.columns) > 2:
        cost += state.k * _OUTLINING
    if state.given is None:
        cost += old.cloud.frame_cost(state.k) * max(1, 3 * state.run.unmeasured - 2)
    return cost


def _given_outlines(state: State, points: Floats, labels: Ints, counts: Ints) -> list[Floats]:
    """On the globe, a class stays in one piece across the edge of the view, and goes past it."""
    places = state.plane.project(points)
    if isinstance(state.plane, Globe):
        sums = np.column_stack([np.bincount(labels, axis, len(counts)) for axis in points.T])
        middles = state.plane.project(sums.astype(np.float64))[labels, 0]
        places[:, 0] -= 360 * np.round((places[:, 0] - middles) / 360)
    return outlines(places, labels, counts, len(state.columns))


def _outlines_of_cut(state: State, given: Assignment, cut: WardCut, space: Space) -> list[Floats]:
    points, labels = cut.corners or classified(space.cloud, given)[1:]
    return _given_outlines(state, points, labels, cut.classes.counts)


def _with_given(
    state: State, given: Assignment, space: Space, progress: Progress | None, drawn: bool
) -> Snapshot:
    rows, points, labels = classified(space.cloud, given)
    weights = weights_at(space.cloud, rows)
    if not len(rows) or (weights is not None and not weights.any()):
        return GivenSnapshot(state, space, state.run, None, given)
    outlined = drawn and (state.rule is None or space.cloud.p != 2)
    counts = np.bincount(labels, minlength=given.k)
    hulls = _given_outlines(state, points, labels, counts) if outlined else []
    if state.rule is None:
        classes = summaries_of(points, labels, given.k, weights)
        return GivenSnapshot(state, space, state.run, classes, given, hulls)
    found = assess(points, labels, given.k, state.rule, space.cloud.scale, progress, weights)
    wrong = rows[np.flatnonzero(found.predicted != labels)]
    parts = state, space, state.run, found.rule.classes, given, hulls
    return RuleSnapshot(*parts, discrimination=found, misclassified=wrong)
