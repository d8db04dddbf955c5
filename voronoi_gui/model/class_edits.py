"""Edits to given partitions: classes by hand, the reference, and pins."""

from dataclasses import replace
from itertools import chain, count

import numpy as np

from voronoi_gui.core.analysis.discrimination import RuleName
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import Pin, State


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
        if text not in classes.names and text.isdecimal() and len(text) < 5 and int(text):
            classes = classes.with_class(np.array(rows), int(text) - 1)
        else:
            classes = classes.with_named_class(np.array(rows), text)
    return snapshot.state.with_given(classes)


def show_classes(state: State, classes: Assignment) -> State:
    return replace(state, manual=classes, rule=None)


def set_reference(state: State, reference: Assignment | None, rule: RuleName | None) -> State:
    if reference is None:
        return replace(state, reference=None, rule=None, queries=None)
    return replace(state, reference=reference, rule=rule)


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
    centres = snapshot.centres if snapshot.partition is not None else None
    new = Pin(name, snapshot.as_assignment(), centres, snapshot.inertia, state.basis)
    return replace(state, pins=(*state.pins, new))


def restore_pin(state: State, pin: Pin) -> State:
    """If the data has changed, the old centres would give other classes, so the classes return."""
    if pin.centres is not None and pin.basis == state.basis:
        return state.with_centres(pin.centres)
    return show_classes(state, pin.assignment)


def rename_pin(state: State, old: Pin, name: str) -> State:
    name = name.strip()
    if not name or name == old.name:
        return state
    if any(pin.name == name for pin in state.pins):
        raise InputError(f"There is a pin called {name} already.")
    renamed = (replace(pin, name=name) if pin is old else pin for pin in state.pins)
    return replace(state, pins=tuple(renamed))


def remove_pin(state: State, old: Pin) -> State:
    return replace(state, pins=tuple(pin for pin in state.pins if pin is not old))
