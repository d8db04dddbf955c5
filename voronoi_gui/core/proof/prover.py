"""Which method serves which data, and what happens when time runs out."""

import math
import time
from collections.abc import Callable
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.proof.bounds import separation_bound, spectral_bound
from voronoi_gui.core.proof.halves import bound_halves
from voronoi_gui.core.proof.line import best_intervals
from voronoi_gui.core.proof.record import Proof, Record, descent
from voronoi_gui.core.proof.sites import Sites
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Summaries

_MOST_SORTED = 1 << 21
_MOST_LINE_STATES = 5_000_000  # sites × classes
_MOST_AXIS_STATES = 1_000_000  # the same, shared among all axes
_MOST_HALVES_AXES = 6
_GRACE_SECONDS = 0.3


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
    clock = _Clock(progress or Progress(), time_limit)
    record = Record(cloud, k, clock.report, on_update)
    centres = cloud.whole.centroids if start is None else _judge_start(record, start)
    try:
        _close_gap(record, seed, clock)
    except Cancelled:
        if record.best is None:
            _last_resort(record, centres)
    return record.proof()


class _Clock(Progress):
    """Passes reports on, and also cancels at a time limit."""

    def __init__(self, outer: Progress, limit: float | None) -> None:
        if limit is not None and not (isinstance(limit, Real) and limit >= 0):
            raise InputError(f"The time limit must be a number of seconds, not {limit}.")
        super().__init__()
        self._outer = outer
        self._deadline = math.inf if limit is None else time.monotonic() + limit

    @property
    def cancelled(self) -> bool:
        return self._outer.cancelled or time.monotonic() >= self._deadline

    def report(self, fraction: float | None = None) -> None:
        if self.cancelled:
            raise Cancelled
        self._outer.report()


def _judge_start(record: Record, start: ArrayLike) -> Floats:
    """Note the user's J_W and return the centroids. A fixed point keeps its class numbers."""
    cloud, labels = record.cloud, np.asarray(start)
    if labels.shape != (cloud.n,):
        raise InputError(f"Expected one label for each of {cloud.n} points, not {labels.shape}.")
    if labels.dtype.kind != "i" or labels.min() < 0 or labels.max() >= record.k:
        labels = np.unique(labels, return_inverse=True)[1]
    if labels.max() >= record.k:
        raise InputError(f"The partition has {labels.max() + 1} classes, more than k = {record.k}.")
    classes = Summaries.of(cloud.points, labels, record.k)
    record.to_beat = classes.inertia(cloud.scale).within
    partition = Partition(cloud, classes.centroids[classes.counts > 0])
    if classes.counts.all() and partition.converged and partition.classes.counts.all():
        record.keep(partition.result(0, converged=True))
    return partition.centres


def _close_gap(record: Record, seed: int, clock: Progress) -> None:
    cloud, k = record.cloud, record.k
    sites = Sites.of(cloud, record.checkpoint)
    if len(sites) < k:
        raise InputError(f"{k} classes need {k} distinct points, but there are {len(sites)}.")
    record.raise_bound(spectral_bound(sites, k))
    if len(sites) == k or k == 1:
        record.offer(sites, sites.places[:k])
    elif cloud.p == 1:
        _bound_line(sites, record)
    elif cloud.p == k == 2:
        bound_halves(sites.coarsened(_MOST_SORTED, record.checkpoint), record)
    if record.best is None:
        record.step_from(cloud.whole.centroids)
    assert record.best is not None
    record.raise_bound(separation_bound(cloud, record.best))


def _bound_line(sites: Sites, record: Record) -> None:
    most = min(_MOST_SORTED, _MOST_LINE_STATES // record.k)
    line = sites.coarsened(most, record.checkpoint)
    bound, centres = best_intervals(line, record.k, record.ceiling, record.checkpoint)
    record.raise_bound(bound)
    record.offer(line, centres)


def _last_resort(record: Record, centres: Floats) -> None:
    """Some partition to show, when the work was stopped before it had any."""
    deadline = time.monotonic() + _GRACE_SECONDS
    for steps, partition in enumerate(descent(record.cloud, centres, record.k)):  # noqa: B007
        if time.monotonic() > deadline:
            break
    record.keep(partition.result(steps, partition.converged))
