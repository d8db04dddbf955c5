"""Edits to given partitions: classes by hand, the reference, and pins."""

from dataclasses import replace
from itertools import chain, count

import numpy as np

from voronoi_gui.core.analysis.discrimination import RuleName
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError, as_centres
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.search import find_best
from voronoi_gui.model.assignment import Assignment, weights_at
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.state import Given, Pin, State
from voronoi_gui.translation import tr


def give_class(snapshot: Snapshot, rows: Ints, label: int) -> State:
    """The other points keep the classes that they have on screen."""
    if not len(rows):
        return snapshot.state
    return snapshot.state.with_given(snapshot.as_assignment().with_class(rows, label))


def give_typed_classes(snapshot: Snapshot, texts: dict[int, str]) -> State:
    """Each row's text is a class's name or its number, or else names a new class."""
    classes = snapshot.as_assignment()
    rows_by_text: dict[str, list[int]] = {}
    for row, text in texts.items():
        rows_by_text.setdefault(text.strip(), []).append(row)
    for text, rows in rows_by_text.items():
        is_number = text.isdecimal() and len(text) < 5 and int(text) > 0
        if is_number and classes.identities.find(text) is None:
            classes = classes.with_class(np.array(rows), int(text) - 1)
        else:
            classes = classes.with_named_class(np.array(rows), text)
    return snapshot.state.with_given(classes)


def show_classes(state: State, classes: Assignment) -> State:
    return replace(state, kind=Given(classes))


def rename_class(state: State, label: int, name: str) -> State:
    identities = state.identities.renamed(label, name)
    if identities == state.identities:
        return state
    if state.given is not None:
        return state.with_given(replace(state.given, identities=identities))
    return replace(state, run=replace(state.run, identities=identities))


def set_reference(state: State, reference: Assignment | None, rule: RuleName | None) -> State:
    if reference is None:
        return replace(state, reference=None, queries=None).with_rule(None)
    return replace(state, reference=reference).with_rule(rule)


def add_queries(state: State, points: Floats) -> State:
    queries = points if state.queries is None else np.vstack([state.queries, points])
    return replace(state, queries=queries)


def pin(snapshot: Snapshot) -> State:
    """Keep the partition on screen under the next free name: P, Q, R …"""
    state = snapshot.state
    if snapshot.inertia is None:
        return state
    taken = {pin.name for pin in state.pins}
    names = chain("PQRSTUVW", (f"P{number}" for number in count(2)))
    name = next(name for name in names if name not in taken)
    centres = snapshot.run.deciding_centres if isinstance(snapshot, VoronoiSnapshot) else None
    new = Pin(name, snapshot.as_assignment(), centres, snapshot.inertia, state.basis)
    return replace(state, pins=(*state.pins, new))


def restore_pin(state: State, pin: Pin) -> State:
    """If the data has changed, the old centres would give other classes, so the classes return."""
    if pin.centres is not None and pin.basis == state.basis:
        shared = range(min(len(pin.centres), len(state.run.centres)))
        unmoved = [j for j in shared if (pin.centres[j] == state.run.centres[j]).all()]
        still_fixed = set(state.fixed).intersection(unmoved)
        return state.with_centres(pin.centres, pin.assignment.identities, still_fixed)
    return show_classes(state, pin.assignment)


def rename_pin(state: State, old: Pin, name: str) -> State:
    name = name.strip()
    if not name or name == old.name:
        return state
    if any(pin.name == name for pin in state.pins):
        raise InputError(tr("There is a pin called {name} already.", name=name))
    renamed = (replace(pin, name=name) if pin is old else pin for pin in state.pins)
    return replace(state, pins=tuple(renamed))


def remove_pin(state: State, old: Pin) -> State:
    return replace(state, pins=tuple(pin for pin in state.pins if pin is not old))


def split_class(snapshot: Snapshot, label: int, seed: int, progress: Progress) -> State:
    """Into its best two parts. The larger keeps the name, and the other becomes the last class."""
    state, cloud, classes = snapshot.state, snapshot.space.cloud, snapshot.as_assignment()
    members = classes.labels_of(cloud.rows) == label
    if snapshot.class_inertias[label] == 0:
        raise InputError(tr("The points of that class coincide, so it cannot be split."))
    # The class's own deviations must not replace the scale of the whole.
    points, weights = cloud.points[members], weights_at(cloud, cloud.rows[members])
    scaled = (points - points[0]) * cloud.scale
    halves = find_best(scaled, 2, seed, weights=weights, progress=progress).labels
    leaving = halves == np.bincount(halves, weights).argmin()
    if not isinstance(snapshot, VoronoiSnapshot):
        return state.with_given(classes.with_class(cloud.rows[members][leaving], classes.k))
    parts = summaries_of(points, leaving.astype(np.int16), 2, weights).centroids
    centres = as_centres(np.vstack([snapshot.centres, parts[1]]), cloud.p)
    if label not in state.fixed:
        centres[label] = parts[0]
    return state.with_centres(centres)


def merge_classes(snapshot: Snapshot, kept: int, absorbed: int) -> State:
    """Exactly their union, so the result is a given partition until the next step."""
    classes = snapshot.as_assignment()
    labels = np.arange(classes.k)
    labels[absorbed] = kept
    identities = classes.identities.picked(j for j in range(classes.k) if j != absorbed)
    merged = classes.relabelled(labels - (labels > absorbed), identities)
    return snapshot.state.with_given(replace(merged, column=None))
