"""Find best: search on a few sites, then on more, and finish on all the points."""

import math
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError, as_centres, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.search.evolution import Budget, Evolution
from voronoi_gui.core.search.finishing import finished, in_order
from voronoi_gui.core.search.sites import Frame, Sites
from voronoi_gui.core.seeding import generator, starting_centres
from voronoi_gui.core.stepping import Partition, Result

_FINE_SITES = 20_000
# Up to this n·k·(p + 5), NumPy finishes the search before numba would have loaded.
_PLAIN_SIZE = 20_000
# After a cancellation, the best centres so far get this long to converge.
_GRACE_SECONDS = 1.0


def find_best(
    points: "ArrayLike | Cloud",
    k: int,
    seed: int = 0,
    *,
    standardize: bool = False,
    effort: float = 1.0,
    start: ArrayLike | None = None,
    progress: Progress | None = None,
    on_improvement: Callable[[Floats], None] | None = None,
) -> Result:
    """The best converged partition into k non-empty classes that a seeded search finds.

    Classes are numbered from left to right. `effort` multiplies the work allowed, and the result
    is never worse than the k centres in `start`. `on_improvement` is given the centres of each
    new best. Once cancelled, it returns the best so far if that converges within a second.
    """
    check_k(k)
    if not isinstance(effort, int | float | np.integer | np.floating) or not 0 < effort < math.inf:
        raise InputError(f"The effort must be a number above 0, not {effort}.")
    rng, cloud = generator(seed), as_cloud(points, standardize)
    given = None if start is None else as_centres(start, cloud.p)
    if given is not None and len(given) != k:
        raise InputError(f"Expected {k:,} centres to start from, not {len(given):,}.")
    record = _Record(cloud, progress or Progress(), on_improvement)
    try:
        if given is not None:
            record.begin_at(given)
        _search(cloud, int(k), float(effort), given, rng, record)
        record.finish()
    except Cancelled:
        if record.lead is not None:
            record.finish()
    return record.result()


class _Record:
    """The best converged partition so far, and the search's latest lead."""

    def __init__(
        self, cloud: Cloud, progress: Progress, on_improvement: Callable[[Floats], None] | None
    ) -> None:
        self.progress = progress
        self.lead: Floats | None = None
        self._cloud, self._on_improvement = cloud, on_improvement
        self._best: Partition | None = None
        self._steps = 0
        self._announced = self._deadline = math.inf

    def begin_at(self, centres: Floats) -> None:
        if self._on_improvement:
            self._announced = Partition(self._cloud, centres).inertia.within
        self.lead = centres
        self.finish()

    def follow(self, centres: Floats) -> None:
        self.lead = centres
        self._announce(Partition(self._cloud, in_order(centres)))

    def finish(self) -> None:
        """Converge from the lead, and keep the outcome if it is the best."""
        centres, self.lead = self.lead, None
        try:
            partition, steps = finished(self._cloud, centres, self._check)
        except Cancelled:
            return
        if self._best is None or partition.inertia.within < self._best.inertia.within:
            self._best, self._steps = partition, steps
            self._announce(partition)

    def result(self) -> Result:
        if self._best is None:
            raise Cancelled
        return self._best.result(self._steps, converged=True)

    def _announce(self, partition: Partition) -> None:
        # A lead is judged on sites, so only all the points can tell whether it is an improvement.
        if self._on_improvement and partition.inertia.within < self._announced:
            self._announced = partition.inertia.within
            self._on_improvement(partition.centres.copy())

    def _check(self) -> None:
        try:
            self.progress.report()
        except Cancelled:
            self._deadline = min(self._deadline, time.monotonic() + _GRACE_SECONDS)
            if time.monotonic() > self._deadline:
                raise


def _search(
    cloud: Cloud,
    k: int,
    effort: float,
    start: Floats | None,
    rng: np.random.Generator,
    record: _Record,
) -> None:
    frame, progress = Frame.of(cloud), record.progress
    plain = cloud.n * k * (cloud.p + 5) <= _PLAIN_SIZE
    budget = Budget(effort * _work_allowed(cloud.n, k, plain), progress)
    found, counts = None, _site_counts(cloud.n, k)
    for count in counts:
        sites = Sites.of(cloud, count, plain, rng, progress)
        if len(sites) <= k:
            continue
        budget.reserved = 0 if count == counts[-1] else budget.total / 2
        evolution = Evolution(
            sites, k, effort, budget, rng, lambda centres: record.follow(frame.outward(centres))
        )
        if found is None:
            found = evolution.explore(None if start is None else frame.inward(start))
        else:
            found = evolution.refine(found.centres)
    if found is None:
        record.follow(starting_centres(cloud, k, "k-means++", 0, progress=progress))


def _site_counts(n: int, k: int) -> list[int]:
    """How many sites each stage has. Summing the points up must save enough to be worth it."""
    coarse = max(1500, 30 * k)
    counts = [coarse, _FINE_SITES] if 2 * coarse < _FINE_SITES else [coarse]
    return sorted({n if n <= 2.5 * count else count for count in counts} if k > 1 else ())


def _work_allowed(n: int, k: int, plain: bool) -> float:
    if plain:
        return 4e8
    if n > 2.5 * _FINE_SITES:  # the last digits are beyond the reach of any search on summaries
        return 1.5e9 * max(1, k / 100)
    return 1.5e9 * min(max(1, n / 1000), 5)
