"""Find best: search on a small coreset, then on a larger one, and finish on all the points."""

import math
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError, as_centres, check_k
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.frames import column_names
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.search.coreset import Coreset, Normalisation
from voronoi_gui.core.search.evolution import Evolution, SearchBudget
from voronoi_gui.core.search.finishing import Finisher
from voronoi_gui.core.seeding import generator, starting_centres
from voronoi_gui.core.stepping import Partition, Result
from voronoi_gui.translation import tr

_FINE_POINTS = 20_000
# Up to this n·k·(p + 5), NumPy finishes the search before numba would have loaded.
_PLAIN_SIZE = 20_000


def find_best(
    points: ArrayLike | Cloud,
    k: int,
    seed: int = 0,
    *,
    standardize: bool = False,
    weights: ArrayLike | None = None,
    fixed: ArrayLike | None = None,
    effort: float = 1.0,
    start: ArrayLike | None = None,
    progress: Progress | None = None,
    on_improvement: Callable[[Floats], None] | None = None,
) -> Result:
    """The best converged partition into k non-empty classes that a seeded search finds.

    Classes are numbered from left to right. `effort` multiplies the work allowed, and the result
    is never worse than the k centres in `start`. `on_improvement` is given the centres of each
    new best. Once cancelled, it returns the best so far if that converges within a second.

    The m `fixed` centres never move. Theirs are the first of the k classes, and may be empty.
    `start` then holds the other k − m, and what is lowered is `Result.objective`.
    """
    check_k(k)
    if not isinstance(effort, int | float | np.integer | np.floating) or not 0 < effort < math.inf:
        raise InputError(tr("The effort must be a number above 0, not {effort}.", effort=effort))
    rng, whole = generator(seed), as_cloud(points, standardize, weights)
    held, given = (
        as_centres(centres, whole.p, whole.scale, column_names(points), may_be_empty=True)
        for centres in (fixed, start)
    )
    free = int(k) - len(held)
    if free < 0:
        raise InputError(
            tr("k = {k} is less than the number of fixed centres, {n}.", k=k, n=len(held))
        )
    if start is not None and len(given) != free:
        raise _wrong_start(k, free, len(given))
    cloud = whole.without_weightless()
    has_weightless = cloud is not whole
    finisher = Finisher(cloud.for_one_run(), held, progress or Progress(), on_improvement)
    with suppress(Cancelled):
        first = finisher.begin_at(given) if start is not None or not free else None
        if free:
            _search(cloud, free, float(effort), first, rng, finisher)
    best, steps = finisher.best()
    if has_weightless:
        best = Partition(whole, best.centres, best.fixed)
    return best.result(steps, converged=True)


def _wrong_start(k: int, free: int, n: int) -> InputError:
    if free == k:
        return InputError(tr("Expected k = {k} centres to start from, not {n}.", k=k, n=n))
    return InputError(
        tr("Expected only the free centres to start from: {free}, not {n}.", free=free, n=n)
    )


def _search(
    cloud: Cloud,
    free: int,
    effort: float,
    start: Floats | None,
    rng: np.random.Generator,
    finisher: Finisher,
) -> None:
    normalisation, progress = Normalisation.of(cloud), finisher.progress
    fixed = finisher.fixed
    k = len(fixed) + free
    plain = cloud.n * k * (cloud.p + 5) <= _PLAIN_SIZE
    budget = SearchBudget(effort * _work_allowed(cloud.n, k, plain), progress)

    def follow(centres: Floats) -> None:
        finisher.follow(normalisation.outward(centres))

    found, most_idle, counts = None, math.inf, _coreset_sizes(cloud.n, k)
    for count in counts:
        coreset = Coreset.of(cloud, fixed, count, plain, rng, progress)
        if len(coreset) <= free:
            continue
        budget.reserved = 0 if count == counts[-1] else budget.total / 2
        evolution = Evolution(coreset, free, effort, budget, rng, follow)
        if found is None:
            found = evolution.explore(None if start is None else normalisation.inward(start))
            if evolution.was_easy and effort <= 1 and not coreset.is_sample:
                # Breeding could then mend only last digits, which a summary of the points lacks.
                most_idle = 1 if counts[-1] == cloud.n else 0
        else:
            found = evolution.refine(found.centres, most_idle)
        if cloud.weighted or len(fixed):
            found = evolution.relocate(found)
    if found is None:
        finisher.follow(starting_centres(cloud, k, "k-means++", 0, fixed, progress)[len(fixed) :])


def _coreset_sizes(n: int, k: int) -> list[int]:
    """The size of each stage's coreset. Summing the points up must save enough to be worth it."""
    coarse = max(1500, 30 * k)
    counts = [coarse, _FINE_POINTS] if 2 * coarse < _FINE_POINTS else [coarse]
    return sorted({n if n <= 2.5 * count else count for count in counts} if k > 1 else ())


def _work_allowed(n: int, k: int, plain: bool) -> float:
    if plain:
        return 4e8
    if n > 2.5 * _FINE_POINTS:  # the last digits are beyond the reach of any search on summaries
        return 9e8 * max(1, k / 100)
    return 1.5e9 * min(max(1, n / 1000), 5)
