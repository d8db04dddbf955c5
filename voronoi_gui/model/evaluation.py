"""From a state to its snapshot: a pure function, and an estimate of how long it takes."""

from dataclasses import replace

import numpy as np

from voronoi_gui.core.analysis.discrimination import assess
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.geometry import hulls
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.space import Space
from voronoi_gui.model.state import State

# Rough seconds, on the slow side, for each value of each point.
_INDEXING = 3e-7
_LABELLING = 1e-7


def evaluate(state: State, old: Space | None = None, progress: Progress | None = None) -> Snapshot:
    """`old` is an earlier space, which saves indexing the points again."""
    space = Space.of(state, old, progress)
    snapshot = Snapshot(state, space, state.run, assignment=state.given)
    if not space.cloud.n or not state.k:
        return snapshot
    if state.given is not None:
        return _with_given(snapshot, state.given, progress)
    partition = Partition(space.cloud, state.run.centres)
    snapshot = replace(
        snapshot,
        run=state.run.measured(partition),
        partition=partition,
        classes=partition.classes,
        inertia=partition.inertia,
    )
    if space.cloud.p == 2:
        return snapshot
    labels = space.cloud.labels(partition.centres)
    return replace(
        snapshot,
        assignment=Assignment.of(space.cloud.rows, labels, state.k),
        hulls=[] if snapshot.has_cells else hulls(space.flat.points, labels, state.k),
    )


def evaluation_cost(state: State, old: Space | None) -> float:
    """Roughly how many seconds `evaluate` takes."""
    values = state.sheet.n_rows * len(state.columns)
    if old is None or not old.index.serves(state):
        return values * (_INDEXING + state.k * 1e-8)
    edited = len(state.sheet.removed) + state.sheet.n_added
    cost = 0.0 if old.serves(state) else edited * _LABELLING
    if state.given is not None or len(state.columns) != 2:
        cost += values * _LABELLING * (1 + state.k / 2 if state.rule else 1)
    if state.given is None:
        cost += old.cloud.frame_cost(state.k) * max(1, 3 * state.run.unmeasured - 2)
    return cost


def classified(cloud: Cloud, assignment: Assignment) -> tuple[Ints, Floats, Ints]:
    """The rows, points and labels of the points that have a class."""
    labels = assignment.labels_of(cloud.rows)
    known = labels != NO_CLASS
    if known.all():
        return cloud.rows, cloud.points, labels
    return cloud.rows[known], cloud.points[known], labels[known]


def _with_given(snapshot: Snapshot, given: Assignment, progress: Progress | None) -> Snapshot:
    state, cloud = snapshot.state, snapshot.space.cloud
    rows, points, labels = classified(cloud, given)
    if not len(rows):
        return snapshot
    classes = Summaries.of(points, labels, given.k)
    snapshot = replace(snapshot, classes=classes, inertia=classes.inertia(cloud.scale))
    if state.rule is None or cloud.p != 2:
        snapshot = replace(snapshot, hulls=hulls(state.plane.project(points), labels, given.k))
    if state.rule is None:
        return snapshot
    found = assess(points, labels, given.k, state.rule, cloud.scale, progress)
    wrong = rows[np.flatnonzero(found.predicted != labels)]
    return replace(snapshot, discrimination=found, misclassified=wrong)
