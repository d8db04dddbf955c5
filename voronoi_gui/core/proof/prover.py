"""The course of a proof, from the user's partition to the verdict."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError, as_labels, check_k, numbered
from voronoi_gui.core.cloud import Cloud, as_cloud, summaries_of
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.proof import methods
from voronoi_gui.core.proof.bounds import separation_bound, spectral_bound
from voronoi_gui.core.proof.limits import TimeLimit
from voronoi_gui.core.proof.reduction import ReducedPoints, with_narrowed_gaps
from voronoi_gui.core.proof.state import TOLERANCE, Proof, ProofState, refilling_steps
from voronoi_gui.core.search import find_best
from voronoi_gui.core.stepping import Partition, Result
from voronoi_gui.translation import tr

_GRACE_SECONDS = 0.3
_FAR_APART = 1e5  # a J / J_W from which rounding at the size of J starts to eat the tolerance


def prove(
    points: "ArrayLike | Cloud",
    k: int,
    start: ArrayLike | None = None,
    *,
    standardize: bool = False,
    weights: ArrayLike | None = None,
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
    whole = as_cloud(points, standardize, weights)
    cloud = whole.without_weightless()
    check_k(k)
    clock = TimeLimit(progress or Progress(), time_limit)

    @lru_cache(maxsize=1)
    def of_whole(result: Result) -> Result:
        return Partition(whole, result.centres).result(result.steps, result.converged)

    def completed(proof: Proof) -> Proof:
        """With a class for the weightless points too."""
        if cloud is whole:
            return proof
        result = of_whole(proof.result)
        return replace(proof, result=result, lower_bound=min(proof.lower_bound, result.objective))

    announce = None if on_update is None else lambda proof: on_update(completed(proof))
    state = ProofState(cloud, k, clock.report, announce)
    centres = cloud.whole.centroids if start is None else _judge_start(state, start, whole)
    with suppress(Cancelled):
        if start is not None:
            state.step_from(centres)
        _close_gap(state, seed, clock)
    if state.incumbent is None:
        _last_resort(state, centres)
    return completed(state.proof())


def _judge_start(state: ProofState, start: ArrayLike, whole: Cloud) -> Floats:
    """Note the user's J_W and return the centroids, in the order of their numbers."""
    cloud, labels = state.cloud, as_labels(start, whole.n)
    if cloud is not whole:
        labels = labels[np.searchsorted(whole.rows, cloud.rows)]
    if labels.dtype.kind != "i" or labels.min() < 0 or labels.max() >= state.k:
        labels = np.unique(numbered(labels)[0], return_inverse=True)[1]
    if labels.max() >= state.k:
        raise InputError(tr("The partition has more classes than k = {k}.", k=state.k))
    classes = summaries_of(cloud.points, labels, state.k, cloud.weights)
    state.start_within = classes.inertia(cloud.scale).within
    return classes.centroids[classes.counts > 0]


def _close_gap(state: ProofState, seed: int, clock: TimeLimit) -> None:
    cloud, k = state.cloud, state.k
    if k == 1:
        state.step_from(cloud.whole.centroids)
        state.partitions_checked = 1
        state.raise_bound(state.upper_bound)
        return
    reduced = ReducedPoints.of(cloud, state.checkpoint)
    if len(reduced) < k:  # the search says why, unless it can use the lightest points too
        state.keep(find_best(cloud, k, seed))
        return
    state.raise_bound(spectral_bound(reduced, k))
    if methods.can_enumerate(cloud.n, k):
        methods.solve_by_enumeration(state)
    elif len(reduced) == k:
        state.offer(reduced, reduced.places)
    elif methods.needs_no_search(reduced, k):
        methods.solve_directly(reduced, state)
    else:
        state.keep(find_best(cloud, k, seed, progress=clock))
    if state.incumbent is None:
        state.keep(find_best(cloud, k, seed, progress=clock))
    assert state.incumbent is not None
    while not state.proved and state.partitions_checked is None:
        upper_bound, inertia = state.upper_bound, state.incumbent.inertia
        if inertia.total / _FAR_APART > inertia.within:
            narrowed = with_narrowed_gaps(cloud, upper_bound, state.checkpoint)
            reduced = ReducedPoints.of(narrowed, state.checkpoint)
        _tighten(reduced.flattened(TOLERANCE / 100 * upper_bound), state, clock.deadline < math.inf)
        if not state.has_halved(upper_bound):
            return


def _tighten(reduced: ReducedPoints, state: ProofState, has_time_limit: bool) -> None:
    upper_bound = state.upper_bound
    assert state.incumbent is not None
    state.raise_bound(separation_bound(state.cloud, state.incumbent))
    if not state.proved:
        methods.solve_directly(reduced, state)
    if not state.proved and not state.has_halved(upper_bound):
        methods.solve_by_prices(reduced, state, has_time_limit)


def _last_resort(state: ProofState, centres: Floats) -> None:
    """Some partition to show, when the work was stopped before it had any."""
    deadline = time.monotonic() + _GRACE_SECONDS
    for steps, partition in enumerate(refilling_steps(state.cloud, centres, state.k)):  # noqa: B007
        if time.monotonic() > deadline:
            break
    state.keep(partition.result(steps, partition.converged))
