"""From promising centres to a result that the core's own rule calls converged."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.seeding import starting_centres
from voronoi_gui.core.stepping import Partition, Result, steps_from
from voronoi_gui.translation import tr, tr_plural

# After a cancellation, the best centres so far get this long to converge.
_GRACE_SECONDS = 1.0


class TooFewPoints(InputError):
    """The points cannot fill k classes."""

    @classmethod
    def of(cls, k: int, distinct: int, by_rounding: bool = False) -> "TooFewPoints":
        if by_rounding:
            return cls(tr("Too many points differ only by rounding for k = {k}.", k=k))
        return cls(
            tr_plural(
                "k = {k} needs as many distinct points, but there is only {n}.",
                "k = {k} needs as many distinct points, but there are only {n}.",
                distinct,
                k=k,
            )
        )


class Finisher:
    """The search's latest lead, and the converged start that the result must not fall behind."""

    def __init__(
        self, cloud: Cloud, progress: Progress, on_improvement: Callable[[Floats], None] | None
    ) -> None:
        self.progress = progress
        self._cloud, self._on_improvement = cloud, on_improvement
        self._lead: Floats | None = None
        self._finished: list[tuple[Partition, int]] = []
        self._announced = self._deadline = math.inf

    def begin_at(self, centres: Floats) -> Floats:
        """Converge from the given centres, and return where they end."""
        if self._on_improvement:
            self._announced = Partition(self._cloud, centres).inertia.within
        return self._finish(centres).centres

    def follow(self, centres: Floats) -> None:
        self._lead = centres
        self._announce(Partition(self._cloud, _in_order(centres)))

    def result(self) -> Result:
        if self._lead is not None:
            with suppress(Cancelled):
                self._finish(self._lead)
        if not self._finished:
            raise Cancelled
        best, steps = min(self._finished, key=lambda end: end[0].inertia.within)
        return best.result(steps, converged=True)

    def _finish(self, centres: Floats) -> Partition:
        partition, steps = _converged(self._cloud, centres, self._check)
        self._finished.append((partition, steps))
        self._announce(partition)
        return partition

    def _announce(self, partition: Partition) -> None:
        # A lead is judged on a coreset, so only all the points can tell whether it is better.
        if self._on_improvement and partition.inertia.within < self._announced:
            self._announced = partition.inertia.within
            self._on_improvement(partition.centres.copy())

    def _check(self) -> None:
        try:
            self.progress.report()
        except Cancelled:
            self._deadline = min(self._deadline, time.monotonic() + _GRACE_SECONDS)
            if time.monotonic() >= self._deadline:
                raise


def _converged(cloud: Cloud, centres: Floats, check: Callable[[], None]) -> tuple[Partition, int]:
    """A converged partition with no empty class and its centres in order, and the steps taken."""
    k, steps, seen = len(centres), 0, set()
    # Renumbering can change which class wins a tie, so it is followed by steps too.
    while (key := centres.tobytes()) not in seen:
        seen.add(key)
        partition = first = Partition(cloud, _in_order(centres))
        for following in _accelerated_steps(first):
            check()
            partition, steps = following, steps + 1
        centres, filled = partition.centres, partition.classes.counts > 0
        if filled.all():
            if (_in_order(centres) == centres).all():
                break
        elif partition.inertia.within:
            check()
            centres = starting_centres(cloud, k, "farthest", 0, keep=centres[filled])
        else:
            break
    if not filled.all():
        raise TooFewPoints.of(k, int(filled.sum()), by_rounding=partition.inertia.within > 0)
    return partition, steps


def _accelerated_steps(partition: Partition) -> Iterator[Partition]:
    """Steps with Nesterov's momentum for as long as that lowers J_W, and then plain ones.

    On many points the centres creep, and this needs a half to a fifth as many steps.
    """
    last, run = partition.next_centres, 0
    while not partition.converged:
        aim = partition.next_centres
        trial = Partition(partition.cloud, aim + run / (run + 3) * (aim - last))
        if trial.inertia.within < partition.inertia.within:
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
