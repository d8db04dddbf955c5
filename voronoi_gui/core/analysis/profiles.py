"""What the classes are like: their means, their typical values of text, and their rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.analysis.rows import are_whole, as_classes, frequencies, members_of
from voronoi_gui.core.arrays import Floats, Ints, chunks, frozen
from voronoi_gui.core.checks import MAX_MAGNITUDE
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.progress import Progress

_SIGNIFICANCE = 0.05
_VALUES_AT_ONCE = 1 << 16


@dataclass(frozen=True, eq=False)
class ColumnProfiles:
    """Arrays of classes by columns, or of columns. A figure that is undefined is NaN."""

    means: Floats  # (k, q)
    counts: Ints  # (k, q): how many rows have a value
    overall: Floats  # (q,)
    deviations: Floats  # (q,): the population standard deviation
    standard_scores: Floats  # (k, q): (mean − overall) / deviation, and 0 in a constant column
    explained: Floats  # (q,): the column's own J_M / J

    @property
    def order(self) -> Ints:
        """The columns, from the one that tells the classes apart best."""
        return np.argsort(-self.explained, kind="stable")


@dataclass(frozen=True)
class OverRepresented:
    """A value of a text column that a class has more often than chance would give it."""

    code: int
    share: float  # of the class's rows that have any value
    overall_share: float
    v_test: float


def column_profiles(
    columns: Floats,
    labels: ArrayLike,
    k: int | None = None,
    weights: Floats | None = None,
    progress: Progress | None = None,
) -> ColumnProfiles:
    """Theorem 1, column by column. `columns` is (n, q); each leaves out its own gaps (NaN)."""
    columns, progress = np.asarray(columns, np.float64), progress or Progress()
    labels, k = as_classes(labels, len(columns), k)
    q = columns.shape[1]
    means, scores, counts = np.empty((k, q)), np.empty((k, q)), np.empty((k, q), np.int64)
    overall, deviations, explained = np.empty((3, q))
    gaps = np.zeros(q, np.bool_)
    for part in chunks(len(columns), _VALUES_AT_ONCE // max(q, 1)):
        usable = np.abs(columns[part]) <= MAX_MAGNITUDE
        if not usable.all():
            gaps |= ~usable.all(axis=0)
    for axes in [np.flatnonzero(~gaps), *np.flatnonzero(gaps)[:, None]]:
        progress.report()
        if not len(axes):
            continue
        values, owners = columns if len(axes) == q else columns.take(axes, axis=1), labels
        if gaps[axes[0]]:  # the gaps form one more class, which is then dropped
            known = np.abs(values) <= MAX_MAGNITUDE
            values, owners = np.where(known, values, 0), np.where(known[:, 0], labels, k)
        classes = summaries_of(np.ascontiguousarray(values), owners, k + 1, weights)
        parts = classes.merged(np.arange(k + 1) // k, 2)
        masses, spread = classes.masses[:k, None], parts.deviations[0]
        offsets = (classes.centroids - parts.centroids[0]) + (
            classes.residuals - parts.residuals[0]
        )
        standard = np.where(masses, offsets[:k], 0) / np.where(spread, spread, np.inf)
        counts[:, axes] = classes.counts[:k, None]
        means[:, axes] = np.where(masses, classes.centroids[:k], np.nan)
        scores[:, axes] = np.where(masses, standard, np.nan)
        overall[axes] = np.where(parts.masses[0], parts.centroids[0], np.nan)
        deviations[axes] = np.where(parts.masses[0], spread, np.nan)
        between = (masses / (parts.masses[0] or 1) * standard**2).sum(axis=0)
        explained[axes] = np.where(spread, np.minimum(between, 1), np.nan)
    return ColumnProfiles(
        frozen(means), frozen(counts), *map(frozen, (overall, deviations, scores, explained))
    )


def over_represented(
    codes: Ints,
    labels: ArrayLike,
    k: int | None = None,
    weights: Floats | None = None,
    most: int = 3,
) -> list[list[OverRepresented]]:
    """For each class, its `most` telling values by Lebart's v-test. A negative code is a gap.

    The test is corrected for the number of classes and values, so a column of names gives nothing.
    """
    labels, k = as_classes(labels, len(codes), k)
    counts = frequencies(weights, len(codes))
    known = (codes >= 0) & (counts > 0)
    found: list[list[OverRepresented]] = [[] for _ in range(k)]
    codes, labels, counts = codes[known].astype(np.int64), labels[known], counts[known]
    total, of_value = counts.sum(), _totals(codes, counts)
    of_class = _totals(labels, counts)
    if np.count_nonzero(of_value) < 2 or np.count_nonzero(of_class) < 2:
        return found
    keys = codes * k + labels
    if len(of_value) * k > len(keys):  # the whole table would be larger than the column
        cells, keys = np.unique(keys, return_inverse=True)
    else:
        cells = np.arange(keys.max() + 1)
    seen = _totals(keys, counts)
    filled = seen > 0
    seen, (values, classes) = seen[filled], np.divmod(cells[filled], k)
    # Kish's design effect: uneven weights hold less evidence than their sum.
    effects = np.ones(len(seen))
    if not are_whole(counts):
        squares = _totals(keys, counts**2)[filled]
        effects = np.maximum(squares / seen, squares.sum() / total)
    sizes, shares = of_class[classes], of_value[values] / total
    expected = sizes * shares
    variances = expected * (1 - shares) * (total - sizes) / (total - 1)
    v_tests = (seen - expected) / np.sqrt(np.where(variances > 0, variances * effects, np.inf))
    # The v-test's normal law overrates rare values, which Chernoff's bound on the tail does not.
    surprise = _divergence(seen, expected) + _divergence(sizes - seen, sizes - expected)
    others, elsewhere, due = total - sizes, of_value[values] - seen, of_value[values] - expected
    surprise += _divergence(elsewhere, due) + _divergence(others - elsewhere, others - due)
    tests = np.count_nonzero(of_value) * np.count_nonzero(of_class)
    bar = np.log(tests / _SIGNIFICANCE / 2)
    telling = np.flatnonzero((v_tests > 0) & (surprise / effects > bar))
    for i in telling[np.argsort(-v_tests[telling], kind="stable")]:
        if len(found[classes[i]]) < most:
            figures = float(seen[i] / sizes[i]), float(shares[i]), float(v_tests[i])
            found[classes[i]].append(OverRepresented(int(values[i]), *figures))
    return found


def distances_to_centres(
    cloud: Cloud, labels: Ints, centres: Floats, progress: Progress | None = None
) -> Floats:
    """From each row to its class's centre, on the cloud's scale. They are not squared."""
    distances, progress = np.empty(cloud.n), progress or Progress()
    for part in chunks(cloud.n, _VALUES_AT_ONCE // cloud.p):
        progress.report(part.start / cloud.n)
        offsets = cloud.points[part] - centres.take(labels[part], axis=0)
        offsets *= cloud.scale
        distances[part] = np.sqrt(np.einsum("np,np->n", offsets, offsets))
    return frozen(distances)


def typical_and_farthest(
    distances: Floats, labels: Ints, k: int, weights: Floats | None = None, count: int = 5
) -> tuple[list[Ints], list[Ints]]:
    """For each class, the places of its nearest rows and of its farthest, the most extreme first.

    At equal distances the earlier row comes first. Rows of weight 0 are left out.
    """
    members = members_of(labels, k, weights)
    return (
        [rows[_least(distances[rows], count)] for rows in members],
        [rows[_least(-distances[rows], count)] for rows in members],
    )


def _totals(keys: Ints, weights: Floats) -> Floats:
    return np.bincount(keys, weights).astype(np.float64, copy=False)


def _least(values: Floats, count: int) -> Ints:
    bar = np.partition(values, count)[count] if len(values) > count else np.inf
    places = np.flatnonzero(values <= bar)
    return places[np.argsort(values[places], kind="stable")[:count]]


def _divergence(seen: Floats, expected: Floats) -> Floats:
    """A cell's term of the G-test, halved."""
    ratios = np.divide(seen, expected, np.ones(len(seen)), where=(seen > 0) & (expected > 0))
    return seen * np.log(ratios)
