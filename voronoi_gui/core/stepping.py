"""Theorem 2: the step, and the greedy algorithm (Lloyd's) that repeats it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Bools, Floats, Ints, frozen
from voronoi_gui.core.checks import InputError, as_centres, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.frames import column_names
from voronoi_gui.core.summaries import Inertia, Summaries
from voronoi_gui.translation import tr


@dataclass(frozen=True, eq=False)
class Result:
    """`labels` is the Voronoi partition of `centres`, and `inertia` is that partition's."""

    centres: Floats
    labels: Ints
    inertia: Inertia
    steps: int
    converged: bool
    fixed_term: float = 0.0  # Σ p_j ‖c_j − g_j‖² over the fixed centres

    @property
    def objective(self) -> float:
        """What steps and the search lower. Converged, it is the mean squared distance from a point
        to its centre. With no fixed centres it is J_W."""
        return self.inertia.within + self.fixed_term


@dataclass(frozen=True, eq=False)
class Partition:
    """The Voronoi partition of some centres, known by the summaries of its classes."""

    cloud: Cloud
    centres: Floats
    fixed: Bools | None = None  # the centres that a step does not move
    afresh: bool = False  # see `Cloud.summarise`

    @cached_property
    def classes(self) -> Summaries:
        return self.cloud.summarise(self.centres, self.afresh)

    @cached_property
    def inertia(self) -> Inertia:
        return self.classes.inertia(self.cloud.scale)

    @cached_property
    def next_centres(self) -> Floats:
        """Where a step puts the centres: on the centroids, unless they are fixed."""
        moved = self.classes.recentred(self.centres)
        return moved if self.fixed is None else np.where(self.fixed[:, None], self.centres, moved)

    @property
    def converged(self) -> bool:
        return not np.count_nonzero(self.next_centres != self.centres)

    @property
    def off_centre(self) -> float:
        """Σ p_j ‖c_j − g_j‖²: the mean squared distance to the centres exceeds J_W by this."""
        if self.converged:
            return self.fixed_term
        return self.classes.spread_about(self.centres, self.cloud.scale)

    @cached_property
    def fixed_term(self) -> float:
        """The part of `off_centre` that the fixed centres make, and so no step takes away."""
        if self.fixed is None:
            return 0.0
        off = self.fixed & (self.classes.recentred(self.centres) != self.centres).any(axis=1)
        return self.classes.spread_about(self.centres, self.cloud.scale, among=off)

    @property
    def objective(self) -> float:
        """What no step raises: the mean squared distance to the centres, once the free ones are on
        their centroids. With no fixed centres it is J_W."""
        return self.inertia.within + self.fixed_term

    def at(self, centres: Floats) -> Partition:
        return Partition(self.cloud, centres, self.fixed)

    def stepped(self) -> Partition:
        return self.at(self.next_centres)

    def result(self, steps: int, converged: bool) -> Result:
        centres, labels = frozen(self.centres.copy()), frozen(self.cloud.labels(self.centres))
        final = replace(self, afresh=True)
        return Result(centres, labels, final.inertia, steps, converged, final.fixed_term)


def fixed_first(cloud: Cloud, fixed: Floats, free: Floats) -> Partition:
    """The partition whose first centres are the fixed ones."""
    if not len(fixed):
        return Partition(cloud, free)
    centres = np.concatenate([fixed, free])
    return Partition(cloud, centres, np.arange(len(centres)) < len(fixed))


def steps_from(partition: Partition) -> Iterator[Partition]:
    """The partition after each step, until a step would change nothing."""
    # Only data whose whole spread is a few units of rounding can lead round in a circle.
    seen = {hash(partition.centres.tobytes())}
    while not partition.converged:
        partition = partition.stepped()
        key = hash(partition.centres.tobytes())
        if key in seen:
            return
        seen.add(key)
        yield partition


def lloyd(
    points: ArrayLike | Cloud,
    centres: ArrayLike,
    max_steps: int | None = None,
    *,
    standardize: bool = False,
    weights: ArrayLike | None = None,
    fixed: ArrayLike | None = None,
) -> Result:
    """Step from the given centres until nothing changes, or `max_steps` times.

    The `fixed` centres never move. Theirs are the first classes, before those of `centres`.
    """
    if max_steps is not None and (not isinstance(max_steps, int | np.integer) or max_steps < 0):
        raise InputError(
            tr("The number of steps must be a whole number, 0 or more, not {n}.", n=max_steps)
        )
    cloud = as_cloud(points, standardize, weights).for_one_run()
    scale, names = cloud.scale if cloud.standardized else None, column_names(points)
    held = as_centres(fixed, cloud.p, scale, names, may_be_empty=True)
    free = as_centres(centres, cloud.p, scale, names, may_be_empty=True)
    check_k(len(held) + len(free))
    partition = fixed_first(cloud, held, free)
    run, steps = steps_from(partition), 0
    most = math.inf if max_steps is None else max_steps
    while steps < most:
        if leap := cloud.leap(partition.centres, partition.fixed, most - steps):
            partition, steps = partition.at(leap[0]), steps + leap[1]
            break
        following = next(run, None)
        if following is None:
            break
        partition, steps = following, steps + 1
    return partition.result(steps, converged=steps < most or partition.converged)
