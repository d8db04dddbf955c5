"""The course of a proof, from the user's partition to the verdict."""

import math
import time
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError, as_labels, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud, summaries_of
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.proof.bounds import separation_bound, spectral_bound
from voronoi_gui.core.proof.limits import Clock
from voronoi_gui.core.proof.methods import (
    can_enumerate,
    needs_no_search,
    solve_by_enumeration,
    solve_by_prices,
    solve_directly,
)
from voronoi_gui.core.proof.record import TOLERANCE, Proof, Record, descent
from voronoi_gui.core.proof.sites import Sites, with_narrowed_gaps
from voronoi_gui.core.search import TooFewPoints, find_best
from voronoi_gui.translation import tr

_GRACE_SECONDS = 0.3
_FAR_APART = 1e5  # a J / J_W from which rounding at the size of J starts to eat the tolerance


def prove(
    points: "ArrayLike | Cloud",
    k: int,
    start: ArrayLike | None = None,
    *,
    standardize: bool = False,
    time_limit: float | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    on_update: Callable[[Proof], None] | None = None,
) -> Proof:
    """The best partition into k classes that can be found, and a bound on how good any can be.

    `start` is a partition to judge, as a label for each point. `on_update` hears of each better
    partition or bound. When cancelled or out of time, this returns what it has; only if that is
    before the first partition has converged, on large data, is `result.converged` false.
    """
    cloud = as_cloud(points, standardize)
    check_k(k)
    clock = Clock(progress or Progress(), time_limit)
    record = Record(cloud, k, clock.report, on_update)
    centres = cloud.whole.centroids if start is None else _judge_start(record, start)
    with suppress(Cancelled):
        if start is not None:
            record.step_from(centres)
        _close_gap(record, seed, clock)
    if record.best is None:
        _last_resort(record, centres)
    return record.proof()


def _judge_start(record: Record, start: ArrayLike) -> Floats:
    """Note the user's J_W and return the centroids, in the order of their numbers."""
    cloud, labels = record.cloud, as_labels(start, record.cloud.n)
    if labels.dtype.kind != "i" or labels.min() < 0 or labels.max() >= record.k:
        labels = np.unique(labels, return_inverse=True)[1]
    if labels.max() >= record.k:
        raise InputError(tr("The partition has more classes than k = {k}.", k=record.k))
    classes = summaries_of(cloud.points, labels, record.k)
    record.to_beat = classes.inertia(cloud.scale).within
    return classes.centroids[classes.counts > 0]


def _close_gap(record: Record, seed: int, clock: Clock) -> None:
    cloud, k = record.cloud, record.k
    if k == 1:
        record.step_from(cloud.whole.centroids)
        record.partitions_checked = 1
        record.raise_bound(record.ceiling)
        return
    sites = Sites.of(cloud, record.checkpoint)
    if len(sites) < k:
        raise TooFewPoints.of(k, len(sites))
    record.raise_bound(spectral_bound(sites, k))
    if can_enumerate(cloud.n, k):
        solve_by_enumeration(record)
    elif len(sites) == k:
        record.offer(sites, sites.places)
    elif needs_no_search(sites, k):
        solve_directly(sites, record)
    else:
        record.keep(find_best(cloud, k, seed, progress=clock))
    if record.best is None:
        raise TooFewPoints.of(k, len(sites), by_rounding=True)
    while not record.proved and record.partitions_checked is None:
        ceiling, inertia = record.ceiling, record.best.inertia
        if inertia.total / _FAR_APART > inertia.within:
            sites = Sites.of(with_narrowed_gaps(cloud, ceiling, clock.report), clock.report)
        _tighten(sites.flattened(TOLERANCE / 100 * ceiling), record, clock.deadline < math.inf)
        if not record.has_outgrown(ceiling):
            return


def _tighten(sites: Sites, record: Record, unhurried: bool) -> None:
    ceiling = record.ceiling
    assert record.best is not None
    record.raise_bound(separation_bound(record.cloud, record.best))
    if not record.proved:
        solve_directly(sites, record)
    if not record.proved and not record.has_outgrown(ceiling):
        solve_by_prices(sites, record, unhurried)


def _last_resort(record: Record, centres: Floats) -> None:
    """Some partition to show, when the work was stopped before it had any."""
    deadline = time.monotonic() + _GRACE_SECONDS
    for steps, partition in enumerate(descent(record.cloud, centres, record.k)):  # noqa: B007
        if time.monotonic() > deadline:
            break
    record.keep(partition.result(steps, partition.converged))
