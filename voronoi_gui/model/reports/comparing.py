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
from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.evaluation.outlines import outlines
from voronoi_gui.model.evaluation.space import Space
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.state import Pin
from voronoi_gui.text.numbers import listed, small_percent
from voronoi_gui.text.working import Figures, briefly_with_decimal, exact_figures
from voronoi_gui.text.working.figures import Number, exact_points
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
    inertia: Inertia | Figures | None  # in fractions on blackboard data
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
    inertia: Inertia | Figures | None = pin.inertia
    if stale or exact_points(space.cloud):
        inertia = _inertia(space.cloud, classes.labels_of(space.cloud.rows), classes.k)
    stride = max(1, space.cloud.n // _THUMBNAIL_POINTS)
    rows, places = space.flat.rows[::stride], space.flat.points[::stride]
    labels = classes.labels_of(rows)
    known = labels != NO_CLASS
    counts = np.bincount(labels[known], minlength=classes.k)
    hulls = outlines(places[known], labels[known], counts, space.cloud.p)
    return Sketch(pin.name, places, labels, classes.identities, hulls, inertia, stale)


def compare(space: Space, row_name: Callable[[int], str], *sides: Pin | Snapshot) -> Comparison:
    """Two partitions, on the points that have a class in both."""
    names = [side.name if isinstance(side, Pin) else tr("On screen") for side in sides]
    first, second = (
        side.assignment if isinstance(side, Pin) else side.as_assignment() for side in sides
    )
    both, one, other = _in_both(space.cloud, first, second)
    inertias = _inertia(space.cloud, one, first.k), _inertia(space.cloud, other, second.k)
    rows, one, other = space.cloud.rows[both], one[both], other[both]
    if inertias[0] is None or inertias[1] is None:
        return Comparison(tr("No point has a class in both."), rows)
    table = cross_table(one, other, (first.k, second.k))
    apart = rows[differing(one, other, table)]
    sentences = [tr("{one} and {other} are the same partition.", one=names[0], other=names[1])]
    if len(apart):
        numbers = list(map(row_name, apart[:10].tolist()))
        sentences = [
            _verdict(names, inertias[0].within, inertias[1].within),
            *_sums_of_squares(names, inertias[0], inertias[1]),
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
    both, one, other = _in_both(snapshot.space.cloud, reference, shown)
    counts = cross_table(one[both], other[both], (reference.k, shown.k))
    return CrossTable(counts, reference.identities, shown.identities)


def _in_both(cloud: Cloud, first: Assignment, second: Assignment) -> tuple[Bools, Ints, Ints]:
    """Which points have a class in both, and their labels. The others are left without."""
    one, other = first.labels_of(cloud.rows), second.labels_of(cloud.rows)
    both = (one != NO_CLASS) & (other != NO_CLASS)
    return both, np.where(both, one, NO_CLASS), np.where(both, other, NO_CLASS)


def _inertia(cloud: Cloud, labels: Ints, k: int) -> Inertia | Figures | None:
    known = labels != NO_CLASS
    some = slice(None) if known.all() else known
    weights = None if cloud.weights is None else cloud.weights[some]
    if not (known if weights is None else weights).any():
        return None
    exact = exact_figures(cloud, labels, k)
    return exact or summaries_of(cloud.points[some], labels[some], k, weights).inertia(cloud.scale)


def _sums_of_squares(
    names: list[str], first: Inertia | Figures, second: Inertia | Figures
) -> list[str]:
    if not (isinstance(first, Figures) and isinstance(second, Figures)):
        return []
    sentence = tr(
        "Sums of squares: {first} for {one}, and {second} for {other}.",
        one=names[0],
        other=names[1],
        first=briefly_with_decimal(first.sum_of_squares),
        second=briefly_with_decimal(second.sum_of_squares),
    )
    return [sentence]


def _verdict(names: list[str], first: Number, second: Number) -> str:
    if same_inertia(float(first), float(second)):
        return tr(
            "{one} and {other} are equally good: both have {inertia} within classes.",
            one=names[0],
            other=names[1],
            inertia=briefly_with_decimal(first),
        )
    (low, better), (high, worse) = sorted(zip((first, second), names, strict=True))
    return tr(
        "{better} is better than {worse}: its inertia within classes is {low} against {high}, "
        "which is {gain} less.",
        better=better,
        worse=worse,
        low=briefly_with_decimal(low),
        high=briefly_with_decimal(high),
        gain=small_percent(float(1 - low / high)),
    )
