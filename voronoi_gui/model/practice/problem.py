"""A small document as an exercise: its run, by Lloyd's algorithm in exact fractions."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.model.edits.centre_edits import step
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.working import about_units
from voronoi_gui.text.numbers import listed
from voronoi_gui.text.working import Figures, Line, Prose
from voronoi_gui.text.working.figures import (
    EXACT_COLUMNS,
    EXACT_POINTS,
    Numbers,
    exact_points,
    is_exact,
    standardized_columns,
)
from voronoi_gui.text.working.notation import BoardNotation
from voronoi_gui.translation import tr, tr_plural

MOST_CLASSES_BY_HAND = 9  # each has a digit on the keyboard
_DIGITS_KEPT = 3  # of a column's range, where values have to be rounded


@dataclass(frozen=True, eq=False)
class Round:
    """The classes at the start, or after a step."""

    centres: Numbers | None  # None where the classes are given
    labels: Ints
    figures: Figures


class Problem:
    """The run from the start of a snapshot's own. `InputError` says why there is none to work."""

    def __init__(self, snapshot: Snapshot) -> None:
        _check(snapshot)
        state = snapshot.state if snapshot.state.in_run else step(snapshot)
        original, start = snapshot.space.cloud, state.run.stages[0]
        self.cloud = original if exact_points(original) else _rounded_cloud(original)
        exact = exact_points(self.cloud)
        if exact is None:
            raise InputError(tr("These numbers have too many digits to be worked by hand."))
        self.exact, self.identities = exact, state.run.identities
        self.k = len(self.identities)
        self.notation = BoardNotation(self.cloud, state.row_name, self.identities.names)
        self.names = self.notation.points(np.arange(self.cloud.n))
        self.fixed = np.isin(np.arange(self.k), state.fixed)
        centres, rounded = exact.recognised(start.centres), self.cloud is not original
        if start.given is not None:
            first = self._round(None, start.given.labels_of(original.rows))
        else:
            coarse = [j for j, centre in enumerate(centres) if rounded or not is_exact(centre)]
            if coarse:
                centres[coarse] = exact.recognised(_rounded(start.centres[coarse], original))
                rounded = True
            if not is_exact(centres):
                raise InputError(tr("These numbers have too many digits to be worked by hand."))
            first = self._voronoi(centres)
        self.rounds = self._run_from(first)
        self.remarks = [*about_units(state), *self._remarks(rounded, state.column_names)]

    @property
    def fingerprint(self) -> object:
        """Equal for two problems that ask the same."""
        first, exact = self.rounds[0], self.exact
        start = first.labels if first.centres is None else first.centres
        arrays = exact.points, exact.weights, exact.column_factors, self.fixed, start
        return self.names, self.identities, [array.tolist() for array in arrays]

    def squares(self, centres: Numbers) -> Numbers:
        """A (k, n) array of squared distances."""
        places = np.arange(self.cloud.n)
        return np.array([self.exact.squares(places, centre) for centre in centres])

    def movers(self, before: Round) -> list[int]:
        """The classes whose centres a step puts on their centroids."""
        return [j for j in range(self.k) if before.figures.masses[j] and not self.fixed[j]]

    def members(self, labels: Ints, j: int) -> str:
        return f"{{{', '.join(self.notation.points(np.flatnonzero(labels == j)))}}}"

    def _round(self, centres: Numbers | None, labels: Ints) -> Round:
        return Round(centres, labels, self.exact.figures(labels, self.k))

    def _voronoi(self, centres: Numbers) -> Round:
        return self._round(centres, self.squares(centres).argmin(axis=0))

    def _run_from(self, first: Round) -> list[Round]:
        """At least one step, so that even a start that has converged has its centroids."""
        rounds = [first]
        while True:
            last = rounds[-1]
            centroids, movers = last.figures.centroids, self.movers(last)
            centres = (centroids if last.centres is None else last.centres).copy()
            centres[movers] = centroids[movers]
            if len(rounds) > 1 and np.array_equal(centres, np.asarray(last.centres)):
                return rounds
            rounds.append(self._voronoi(centres))

    def _remarks(self, rounded: bool, column_names: list[str]) -> list[Line]:
        remarks = [tr("Some coordinates are rounded, to be worked by hand.")] * rounded
        columns = zip(
            column_names, standardized_columns(self.cloud), self.exact.column_factors, strict=False
        )
        remarks += [
            tr("Divide squares in {name} by its variance, {value}.", name=name, value=1 / factor)
            for name, standardized, factor in columns
            if standardized and factor
        ]
        if self.cloud.weighted:
            remarks.append(tr("Every mean is weighted by w."))
        if fixed := (np.flatnonzero(self.fixed) + 1).tolist():
            remarks.append(
                tr_plural(
                    "Centre {names} is fixed.",
                    "Centres {names} are fixed.",
                    len(fixed),
                    names=listed(fixed),
                )
            )
        return [Prose(" ".join(remarks))] if remarks else []


def _check(snapshot: Snapshot) -> None:
    n, p, k = snapshot.n, snapshot.space.cloud.p, snapshot.state.k
    if n > EXACT_POINTS or p > EXACT_COLUMNS or k > MOST_CLASSES_BY_HAND:
        raise InputError(
            tr(
                "This is too much to work by hand. Practice takes up to {most_points} points, "
                "{most_columns} columns and {most_classes} classes; here they number "
                "{points:,}, {columns} and {classes}.",
                most_points=EXACT_POINTS,
                most_columns=EXACT_COLUMNS,
                most_classes=MOST_CLASSES_BY_HAND,
                points=n,
                columns=p,
                classes=k,
            )
        )
    if n < 2 or k < 2 or snapshot.classes is None:
        raise InputError(tr("Practice needs at least two points, and two centres or classes."))


def _rounded(places: Floats, cloud: Cloud) -> Floats:
    ranges = np.ptp(cloud.bounds, axis=0)
    decimals = _DIGITS_KEPT - 1 - np.floor(np.log10(np.where(ranges > 0, ranges, 1)))
    decimals[decimals > _DIGITS_KEPT] -= 1  # so small a number counts as typed with two digits
    return np.array(
        [list(map(round, x, map(int, decimals), strict=False)) for x in places.tolist()]
    )


def _rounded_cloud(cloud: Cloud) -> Cloud:
    rounded = Cloud.of(_rounded(cloud.points, cloud), cloud.rows, weights=cloud.weights)
    return rounded.with_standardized(cloud.standardized)
