"""From promising centres to a result that the core's own rule calls converged."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import MAX_MAGNITUDE, InputError
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.seeding import starting_centres
from voronoi_gui.core.stepping import Partition, fixed_first, steps_from
from voronoi_gui.translation import tr, tr_plural

# After a cancellation, the best centres so far get this long to converge.
_GRACE_SECONDS = 1.0
# The last digits of an objective depend on which block works it out, and must decide nothing.
_CLEARLY = 1 - 1e-11


class TooFewPoints(InputError):
    """The points cannot fill k classes."""

    @classmethod
    def left_by(cls, partition: Partition) -> TooFewPoints:
        """Why a partition has an empty class that no point can be moved to."""
        cloud, k = partition.cloud, len(partition.centres)
        offsets = cloud.points - partition.centres[cloud.labels(partition.centres)]
        farthest = np.abs(offsets * cloud.scale).max()
        if farthest >= 1 / MAX_MAGNITUDE:
            return cls(tr("Too many points differ only by rounding for k = {k}.", k=k))
        if farthest:
            return cls(tr("Too many points lie within 1e-150 of each other for k = {k}.", k=k))
        if partition.fixed is not None:
            return cls(tr("Too few points lie apart from the fixed centres for k = {k}.", k=k))
        distinct = int(np.count_nonzero(partition.classes.masses))
        if cloud.weighted:
            return cls(
                tr_plural(
                    "k = {k} needs as many distinct points of some weight, but there is only {n}.",
                    "k = {k} needs as many distinct points of some weight, but there are only {n}.",
                    distinct,
                    k=k,
                )
            )
        return cls(
            tr_plural(
                "k = {k} needs as many distinct points, but there is only {n}.",
                "k = {k} needs as many distinct points, but there are only {n}.",
                distinct,
                k=k,
            )
        )


class Finisher:
    """The search's latest lead, and the converged start that the result must not fall behind.

    It takes and returns the free centres. `on_improvement` is given all of them.
    """

    def __init__(
        self,
        cloud: Cloud,
        fixed: Floats,
        progress: Progress,
        on_improvement: Callable[[Floats], None] | None,
    ) -> None:
        self.progress, self.fixed = progress, fixed
        self._cloud, self._on_improvement = cloud, on_improvement
        self._lead: Floats | None = None
        self._finished: list[tuple[Partition, int]] = []
        self._announced = self._deadline = math.inf

    def begin_at(self, centres: Floats) -> Floats:
        """Converge from the given centres, and return where they end."""
        if self._on_improvement:
            self._announced = fixed_first(self._cloud, self.fixed, centres).objective
        return self._finish(centres).centres[len(self.fixed) :]

    def follow(self, centres: Floats) -> None:
        self._lead = centres
        self._announce(fixed_first(self._cloud, self.fixed, _in_order(centres)))

    def best(self) -> tuple[Partition, int]:
        """The best converged partition, and the steps that finished it."""
        if self._lead is not None:
            with suppress(Cancelled):
                self._finish(self._lead)
        if not self._finished:
            raise Cancelled
        least = min(partition.objective for partition, _ in self._finished)
        return next(end for end in self._finished if _CLEARLY * end[0].objective <= least)

    def _finish(self, centres: Floats) -> Partition:
        partition, steps = _converged(self._cloud, self.fixed, centres, self._check)
        self._finished.append((partition, steps))
        self._announce(partition)
        return partition

    def _announce(self, partition: Partition) -> None:
        # A lead is judged on a coreset, so only all the points can tell whether it is better.
        if self._on_improvement and partition.objective < self._announced:
            self._announced = partition.objective
            self._on_improvement(partition.centres.copy())

    def _check(self) -> None:
        try:
            self.progress.report()
        except Cancelled:
            self._deadline = min(self._deadline, time.monotonic() + _GRACE_SECONDS)
            if time.monotonic() >= self._deadline:
                raise


def _converged(
    cloud: Cloud, fixed: Floats, centres: Floats, check: Callable[[], None]
) -> tuple[Partition, int]:
    """A converged partition whose free classes are filled and in order, and the steps taken."""
    held, k, steps, seen = len(fixed), len(fixed) + len(centres), 0, set()
    # Renumbering can change which class wins a tie, so it is followed by steps too.
    while (key := centres.tobytes()) not in seen:
        seen.add(key)
        partition = first = fixed_first(cloud, fixed, _in_order(centres))
        for following in _accelerated_steps(first):
            check()
            partition, steps = following, steps + 1
        centres, filled = partition.centres[held:], partition.classes.counts[held:] > 0
        if filled.all():
            if (_in_order(centres) == centres).all():
                break
        elif partition.objective:
            check()
            kept = np.concatenate([fixed, centres[filled]])
            centres = starting_centres(cloud, k, "farthest", 0, keep=kept)[held:]
        else:
            break
    if not filled.all():
        raise TooFewPoints.left_by(partition)
    return partition, steps


def _accelerated_steps(partition: Partition) -> Iterator[Partition]:
    """Steps with Nesterov's momentum for as long as that helps, and then plain ones.

    On many points the centres creep, and this needs a half to a fifth as many steps.
    """
    last, run = partition.next_centres, 0
    while not partition.converged:
        aim = partition.next_centres
        trial = partition.at(aim + run / (run + 3) * (aim - last))
        if trial.objective < _CLEARLY * partition.objective:
            partition, last, run = trial, aim, run + 1
            yield partition
        elif run:
            run = 0
        else:
            break
    yield from steps_from(partition)


def _in_order(centres: Floats) -> Floats:
    """From left to right, and upwards where that is a draw."""
    return centres[np.lexsort(centres.T[::-1])]
