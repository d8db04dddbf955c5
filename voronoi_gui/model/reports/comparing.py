"""Partitions set against each other, on the points as they are now."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.comparison import (
    adjusted_rand_index,
    cross_table,
    differing,
    same_inertia,
)
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.geometry import hulls
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.model.assignment import NO_CLASS, Assignment, classified
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.evaluation.space import Space
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.state import Pin
from voronoi_gui.text.numbers import figure, listed, small_percent
from voronoi_gui.translation import tr, tr_plural

_THUMBNAIL_POINTS = 400


@dataclass(frozen=True, eq=False)
class Sketch:
    """Enough of a partition for a thumbnail."""

    name: str
    places: Floats
    labels: Ints
    identities: Identities
    hulls: list[Floats]
    inertia: Inertia | None
    stale: bool  # the data has changed, and `inertia` is measured anew


@dataclass(frozen=True, eq=False)
class Comparison:
    text: str
    differing_rows: Ints


@dataclass(frozen=True, eq=False)
class CrossTable:
    counts: Ints
    down: Identities
    across: Identities


def sketch(space: Space, pin: Pin) -> Sketch:
    classes, stale = pin.assignment, pin.basis != space.basis
    inertia: Inertia | None = pin.inertia
    if stale:
        inertia = _inertia(space, *classified(space.cloud, classes)[1:], classes.k)
    stride = max(1, space.cloud.n // _THUMBNAIL_POINTS)
    rows, places = space.flat.rows[::stride], space.flat.points[::stride]
    labels = classes.labels_of(rows)
    known = labels != NO_CLASS
    outlines = hulls(places[known], labels[known], classes.k)
    return Sketch(pin.name, places, labels, classes.identities, outlines, inertia, stale)


def compare(space: Space, row_name: Callable[[int], str], *sides: Pin | Snapshot) -> Comparison:
    """Two partitions, on the points that have a class in both."""
    names = [side.name if isinstance(side, Pin) else tr("On screen") for side in sides]
    first, second = (
        side.assignment if isinstance(side, Pin) else side.as_assignment() for side in sides
    )
    rows, points, one, other = _in_both(space, first, second)
    inertias = _inertia(space, points, one, first.k), _inertia(space, points, other, second.k)
    if inertias[0] is None or inertias[1] is None:
        return Comparison(tr("No point has a class in both."), rows)
    table = cross_table(one, other, (first.k, second.k))
    apart = rows[differing(one, other, table)]
    sentences = [tr("{one} and {other} are the same partition.", one=names[0], other=names[1])]
    if len(apart):
        numbers = list(map(row_name, apart[:10].tolist()))
        sentences = [
            _verdict(names, inertias[0].within, inertias[1].within),
            tr_plural(
                "They differ on {n} point: {points}.",
                "They differ on {n} points: {points}.",
                len(apart),
                points=listed(numbers, len(apart)),
            ),
        ]
    if np.count_nonzero(table.sum(axis=0)) != np.count_nonzero(table.sum(axis=1)):
        sentences.append(tr("Their numbers of classes differ, and more classes usually do better."))
    if lacking := space.cloud.n - len(rows):
        sentences.append(
            tr_plural(
                "Left out, lacking a class: {n} point.",
                "Left out, lacking a class: {n} points.",
                lacking,
            )
        )
    return Comparison("\n".join([*sentences, agreement(table)]), apart)


def agreement(table: Ints) -> str:
    return tr("Adjusted Rand index: {index:.4g}.", index=adjusted_rand_index(table))


def against_reference(snapshot: Snapshot, reference: Assignment) -> CrossTable:
    shown = snapshot.as_assignment()
    _, _, one, other = _in_both(snapshot.space, reference, shown)
    counts = cross_table(one, other, (reference.k, shown.k))
    return CrossTable(counts, reference.identities, shown.identities)


def _in_both(
    space: Space, first: Assignment, second: Assignment
) -> tuple[Ints, Floats, Ints, Ints]:
    rows, points, one = classified(space.cloud, first)
    other = second.labels_of(rows)
    both = other != NO_CLASS
    return (
        (rows, points, one, other)
        if both.all()
        else (rows[both], points[both], one[both], other[both])
    )


def _inertia(space: Space, points: Floats, labels: Ints, k: int) -> Inertia | None:
    return summaries_of(points, labels, k).inertia(space.cloud.scale) if len(labels) else None


def _verdict(names: list[str], first: float, second: float) -> str:
    if same_inertia(first, second):
        return tr(
            "{one} and {other} are equally good: both have {inertia} within classes.",
            one=names[0],
            other=names[1],
            inertia=figure(first),
        )
    (low, better), (high, worse) = sorted(zip((first, second), names, strict=True))
    return tr(
        "{better} is better than {worse}: its inertia within classes is {low} against {high}, "
        "which is {gain} less.",
        better=better,
        worse=worse,
        low=figure(low),
        high=figure(high),
        gain=small_percent(1 - low / high),
    )
