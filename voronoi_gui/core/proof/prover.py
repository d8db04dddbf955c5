"""The course of a proof, from the user's partition to the verdict."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache, lru_cache, partial
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError, as_labels, check_k, numbered
from voronoi_gui.core.cloud import Cloud, as_cloud, summaries_of
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.proof import methods
from voronoi_gui.core.proof.bounds import spectral_bound
from voronoi_gui.core.proof.limits import Step, TimeLimit
from voronoi_gui.core.proof.reduction import ReducedPoints
from voronoi_gui.core.proof.state import TOLERANCE, Proof, ProofState, refilling_steps
from voronoi_gui.core.search import find_best
from voronoi_gui.core.stepping import Partition, Result
from voronoi_gui.translation import tr

_GRACE_SECONDS = 0.3


def prove(
    points: ArrayLike | Cloud,
    k: int,
    start: ArrayLike | None = None,
    *,
    standardize: bool = False,
    weights: ArrayLike | None = None,
    time_limit: float | None = None,
    gap: float = TOLERANCE,
    seed: int = 0,
    progress: Progress | None = None,
    on_update: Callable[[Proof], None] | None = None,
) -> Proof:
    """The best partition into k classes that can be found, and a bound on how good any can be.

    `start` is a partition to judge, as a label for each point. The rest is as for `Prover.run`.
    """
    prover = Prover(points, k, start, standardize=standardize, weights=weights, seed=seed)
    return prover.run(time_limit=time_limit, gap=gap, progress=progress, on_update=on_update)


class Prover:
    """A proof in progress. Each run goes on from where the one before stopped."""

    def __init__(
        self,
        points: ArrayLike | Cloud,
        k: int,
        start: ArrayLike | None = None,
        *,
        standardize: bool = False,
        weights: ArrayLike | None = None,
        seed: int = 0,
    ) -> None:
        self._whole = as_cloud(points, standardize, weights)
        cloud = self._whole.without_weightless()
        check_k(k)
        self._state = state = ProofState(cloud, k)
        given = None if start is None else _judge_start(state, start, self._whole)
        self._centres = cloud.whole.centroids if given is None else given
        self._steps = _course(state, given, seed)
        self._step: Step | None = lambda: None  # None at the end of the set work
        self._of_whole = lru_cache(maxsize=1)(partial(_extended, self._whole))

    def run(
        self,
        *,
        time_limit: float | None = None,
        gap: float = TOLERANCE,
        progress: Progress | None = None,
        on_update: Callable[[Proof], None] | None = None,
    ) -> Proof:
        """Work until the gap is at most `gap`, or else until the time limit, which may be infinite.
        Without one, it ends after a set amount of work.

        `on_update` hears of each better partition or bound. When cancelled or out of time, this
        returns what it has; only if that is before the first partition has converged, on large
        data, is `result.converged` false.
        """
        if not (isinstance(gap, Real) and 0 <= gap < 1):
            raise InputError(tr("The gap must be at least 0 and below 1, not {gap}.", gap=gap))
        state = self._state
        state.progress = TimeLimit(progress or Progress(), time_limit)
        state.wanted_gap = max(gap, TOLERANCE)
        if on_update is not None:
            state.on_update = lambda proof: on_update(self._completed(proof))
        with suppress(Cancelled, StopIteration):
            while not state.is_close_enough and (self._step or time_limit is not None):
                if self._step:
                    self._step()
                    if state.is_close_enough and not state.proved:
                        break  # the step may have ended early, and has more to give
                self._step = next(self._steps)
        state.on_update = None
        if state.incumbent is None:
            return self._completed(_last_resort(state, self._centres))
        return self._completed(state.proof())

    def _completed(self, proof: Proof) -> Proof:
        """With a class for the weightless points too."""
        if self._state.cloud is self._whole:
            return proof
        result = self._of_whole(proof.result)
        return replace(proof, result=result, lower_bound=min(proof.lower_bound, result.objective))


def _extended(whole: Cloud, result: Result) -> Result:
    return Partition(whole, result.centres).result(result.steps, result.converged)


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


def _course(state: ProofState, start: Floats | None, seed: int) -> Iterator[Step | None]:
    """All the work is in the steps, because an interruption would end a generator."""
    cloud, k = state.cloud, state.k

    def search(level: int = 0) -> None:
        if level and state.incumbent is not None:
            centres, effort = state.incumbent.centres, 2.0**level
            found = find_best(
                cloud, k, seed + level, effort=effort, start=centres, progress=state.progress
            )
        else:
            found = find_best(cloud, k, seed, progress=state.progress)
        state.keep(found)
        state.checkpoint()  # a search that is stopped returns what it has

    if start is not None:
        yield partial(state.step_from, start)
    if k == 1:
        yield partial(_solve_one_class, state)
        return
    whole = cache(partial(ReducedPoints.of, cloud, state.checkpoint))
    yield whole
    reduced = whole()
    if len(reduced) < k:  # the search says why, unless it can use the lightest points too
        yield lambda: state.keep(find_best(cloud, k, seed))
        return
    yield partial(state.raise_bound, spectral_bound(reduced, k))
    if methods.can_enumerate(cloud.n, k):
        yield partial(methods.solve_by_enumeration, state)
    elif len(reduced) == k:
        yield partial(state.offer, reduced, reduced.places)
    elif methods.needs_no_search(reduced, k):
        yield partial(methods.solve_directly, reduced, state)
    else:
        yield search
    if state.incumbent is None:
        yield search
    while state.partitions_checked is None:
        upper_bound, sharpened = state.upper_bound, cache(partial(state.sharpened, reduced))
        yield sharpened
        for step in methods.steps_for(sharpened(), state, search):
            yield step
            if state.has_halved(upper_bound):
                break
        else:
            return


def _solve_one_class(state: ProofState) -> None:
    state.step_from(state.cloud.whole.centroids)
    state.partitions_checked = 1
    state.raise_bound(state.upper_bound)


def _last_resort(state: ProofState, centres: Floats) -> Proof:
    """Some partition to show, when the work was stopped before it had any. It may not have
    converged, so a later run does not build on it."""
    deadline = time.monotonic() + _GRACE_SECONDS
    for steps, partition in enumerate(refilling_steps(state.cloud, centres, state.k)):  # noqa: B007
        if time.monotonic() > deadline:
            break
    stopgap = copy(state)
    stopgap.keep(partition.result(steps, partition.converged))
    return stopgap.proof()
