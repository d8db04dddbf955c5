"""Partitions set against each other, on the points as they are now."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.comparison import (
    adjusted_rand_index,
    cross_table,
    differing,
    same_inertia,
)
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.geometry import hulls
from voronoi_gui.core.summaries import Inertia, Summaries
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.evaluation import classified
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import Pin
from voronoi_gui.text.numbers import counted, figure, listed, small_percent

_THUMBNAIL_POINTS = 400


@dataclass(frozen=True, eq=False)
class Sketch:
    """Enough of a partition for a thumbnail."""

    places: Floats
    labels: Ints
    hulls: list[Floats]
    inertia: Inertia | None
    stale: bool  # the data has changed, and `inertia` is measured anew


@dataclass(frozen=True, eq=False)
class Comparison:
    text: str
    differing_rows: Ints


def sketch(snapshot: Snapshot, pin: Pin) -> Sketch:
    space, classes = snapshot.space, pin.assignment
    stale = pin.basis != snapshot.state.basis
    inertia = (
        _inertia(snapshot, *classified(space.cloud, classes)[1:], classes.k)
        if stale
        else pin.inertia
    )
    stride = max(1, snapshot.n // _THUMBNAIL_POINTS)
    rows, places = space.flat.rows[::stride], space.flat.points[::stride]
    labels = classes.labels_of(rows)
    known = labels != NO_CLASS
    return Sketch(places, labels, hulls(places[known], labels[known], classes.k), inertia, stale)


def compare(
    snapshot: Snapshot, names: tuple[str, str], first: Assignment, second: Assignment
) -> Comparison:
    """On the points that have a class in both."""
    rows, points, one, other = _in_both(snapshot, first, second)
    inertias = _inertia(snapshot, points, one, first.k), _inertia(snapshot, points, other, second.k)
    if inertias[0] is None or inertias[1] is None:
        return Comparison("No point has a class in both.", rows)
    table = cross_table(one, other, (first.k, second.k))
    apart = rows[differing(one, other, table)]
    sentences = [f"{names[0]} and {names[1]} are the same partition."]
    if len(apart):
        numbers = [snapshot.state.sheet.position_of(row) + 1 for row in apart[:10].tolist()]
        sentences = [
            _verdict(names, inertias[0].within, inertias[1].within),
            f"They differ on {counted(len(apart), 'point')}: {listed(numbers, len(apart))}.",
        ]
    if np.count_nonzero(table.sum(axis=0)) != np.count_nonzero(table.sum(axis=1)):
        sentences.append("Their numbers of classes differ, and more classes usually do better.")
    if len(rows) < snapshot.n:
        sentences.append(f"Left out, lacking a class: {counted(snapshot.n - len(rows), 'point')}.")
    sentences.append(f"Adjusted Rand index: {adjusted_rand_index(table):.4g}.")
    return Comparison("\n".join(sentences), apart)


def against_reference(snapshot: Snapshot, reference: Assignment) -> Ints:
    """The cross-table: reference classes down, classes on screen across."""
    shown = snapshot.as_assignment()
    _, _, one, other = _in_both(snapshot, reference, shown)
    return cross_table(one, other, (reference.k, shown.k))


def _in_both(
    snapshot: Snapshot, first: Assignment, second: Assignment
) -> tuple[Ints, Floats, Ints, Ints]:
    rows, points, one = classified(snapshot.space.cloud, first)
    other = second.labels_of(rows)
    both = other != NO_CLASS
    return (
        (rows, points, one, other)
        if both.all()
        else (rows[both], points[both], one[both], other[both])
    )


def _inertia(snapshot: Snapshot, points: Floats, labels: Ints, k: int) -> Inertia | None:
    return (
        Summaries.of(points, labels, k).inertia(snapshot.space.cloud.scale) if len(labels) else None
    )


def _verdict(names: tuple[str, str], first: float, second: float) -> str:
    if same_inertia(first, second):
        return (
            f"{names[0]} and {names[1]} are equally good: both have {figure(first)} within classes."
        )
    (low, better), (high, worse) = sorted(zip((first, second), names, strict=True))
    return (
        f"{better} is better than {worse}: its inertia within classes is {figure(low)} "
        f"against {figure(high)}, which is {small_percent(1 - low / high)} less."
    )
