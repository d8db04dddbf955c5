"""Which method serves which data, and how much work each is allowed."""

import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Protocol

from voronoi_gui.core.analysis.enumeration import MAX_POINTS, best_of_all, count_partitions
from voronoi_gui.core.arrays import EPSILON
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.proof.axes import AxisBounds
from voronoi_gui.core.proof.bounds import separation_bound
from voronoi_gui.core.proof.hyperplanes import solve_two_classes
from voronoi_gui.core.proof.intervals import best_intervals
from voronoi_gui.core.proof.limits import BudgetExhausted, ProofBudget, Step
from voronoi_gui.core.proof.pricing import subsets
from voronoi_gui.core.proof.reduction import ReducedPoints
from voronoi_gui.core.proof.state import ProofState

_MOST_ENUMERATED = 10_000
_MOST_SORTED = 1 << 21
_MOST_LINE_STATES = 10_000_000  # points × classes
_MOST_LINE_EFFORT = 16  # which memory limits
_MOST_HYPERPLANE_AXES = 5

_FEW = 300
# Points, by the number of axes. The first two are for the set work, the last for any time beyond.
_MOST_FOR_PAIRS = {1: _FEW, 2: _FEW, 3: 150, 4: 150, 5: 150, 6: 60}
_MOST_FOR_REGIONS = {1: 1500, 2: 8000, 3: 1500, 4: 400}
_MOST_WITH_TIME = {2: 50_000, 3: 20_000, 4: 10_000}
_MEDIUM_SIZE = 1500
_SMALL_CLASS = 6

_PLAIN_SECONDS = 2.0
_SHORT_SECONDS = 5.0
_MEDIUM_SECONDS = 10.0
_LONG_SECONDS = 60.0


class _Tree(Protocol):
    def advance(self, budget: ProofBudget) -> bool: ...


def can_enumerate(n: int, k: int) -> bool:
    return n <= MAX_POINTS and count_partitions(n, k) <= _MOST_ENUMERATED


def solve_by_enumeration(state: ProofState) -> None:
    cloud, k = state.cloud, state.k
    labels, scatter = best_of_all(cloud, k)
    state.offer_classes(summaries_of(cloud.points, labels, k, cloud.weights))
    state.partitions_checked = count_partitions(cloud.n, k)
    state.raise_bound(scatter * (1 - (3 * cloud.n + cloud.p) * EPSILON))


def needs_no_search(reduced: ReducedPoints, k: int) -> bool:
    """Whether `solve_directly` finds the best partition, and sooner than a search would."""
    return reduced.dimension == 1 or reduced.dimension == k == 2


def solve_directly(reduced: ReducedPoints, state: ProofState, effort: int = 1) -> None:
    """The methods for a line and for two classes, if either applies."""
    if reduced.dimension == 1:
        most = min(_MOST_SORTED, _MOST_LINE_STATES // state.k) * min(effort, _MOST_LINE_EFFORT)
        line = reduced.coarsened(most, state.checkpoint)
        bound, centres = best_intervals(line, state.k, state.upper_bound, state.checkpoint)
        state.raise_bound(bound)
        state.offer(line, centres)
    elif state.k == 2 and reduced.dimension <= _MOST_HYPERPLANE_AXES:
        seconds = effort * (_MEDIUM_SECONDS if reduced.dimension == 2 else 1.0)
        coarse = reduced.coarsened(_MOST_SORTED * effort, state.checkpoint)
        solve_two_classes(coarse, state, ProofBudget(seconds, state.checkpoint))


def steps_for(
    reduced: ReducedPoints, state: ProofState, search: Callable[[int], None]
) -> Iterator[Step | None]:
    """The set amount of work, then None, and then work for any amount of time. `search` is given
    ever higher levels of effort."""
    assert state.incumbent is not None
    yield partial(state.raise_bound, separation_bound(state.cloud, state.incumbent))
    yield partial(solve_directly, reduced, state)
    size, dimension = len(reduced), reduced.dimension
    pairs, regions = (cache(partial(tree, reduced, state)) for tree in (_pair_tree, _region_tree))
    by_pairs = size <= _MOST_FOR_PAIRS.get(dimension, subsets.MOST_POINTS)
    by_regions = size <= _MOST_FOR_REGIONS.get(dimension, 0)
    if size < _SMALL_CLASS * state.k and size <= _MEDIUM_SIZE and (by_pairs or dimension <= 2):
        by_pairs, by_regions = True, False  # a centre slips out of a region too easily
    is_small = by_pairs and size <= (_FEW if dimension <= 4 else subsets.MOST_POINTS)
    axes = AxisBounds(reduced, state)
    if not (is_small or needs_no_search(reduced, state.k) or (by_regions and dimension == 2)):
        yield from axes.steps(level=0)
    seconds = _MEDIUM_SECONDS if size <= _MEDIUM_SIZE else _SHORT_SECONDS
    seconds = _LONG_SECONDS if is_small else seconds
    if by_pairs:  # first, since it needs nothing compiled
        yield partial(_grow, pairs, state, _PLAIN_SECONDS if by_regions else seconds)
    if by_regions:
        yield partial(_grow, regions, state, seconds)
    yield None
    if by_regions or (not by_pairs and size <= _MOST_WITH_TIME.get(dimension, 0)):
        yield partial(_grow, regions, state, math.inf)
    if by_pairs:
        yield partial(_grow, pairs, state, math.inf)
        return  # every branch is closed, so only rounding is left in the gap
    for level in itertools.count(1):
        yield partial(solve_directly, reduced, state, 4**level)
        yield from axes.steps(level)
        yield partial(search, level)


def find_prices(reduced: ReducedPoints, state: ProofState) -> None:
    """Find prices for a certificate, after a method that had no need of any."""
    if len(reduced) <= _FEW:
        with suppress(BudgetExhausted):
            _pair_tree(reduced, state).advance(ProofBudget(_MEDIUM_SECONDS, state.checkpoint))
    else:
        _grow(partial(_region_tree, reduced, state, may_branch=False), state, _LONG_SECONDS)


def _grow(tree: Callable[[], _Tree], state: ProofState, seconds: float) -> None:
    budget, upper_bound, grown = ProofBudget(seconds, state.checkpoint), state.upper_bound, tree()
    with suppress(BudgetExhausted):
        while not (state.is_close_enough or state.has_halved(upper_bound)) and grown.advance(
            budget
        ):
            pass


def _pair_tree(reduced: ReducedPoints, state: ProofState) -> _Tree:
    from voronoi_gui.core.proof.pricing.branching import PairTree  # imports HiGHS

    return PairTree(reduced, state)


def _region_tree(reduced: ReducedPoints, state: ProofState, may_branch: bool = True) -> _Tree:
    from voronoi_gui.core.proof.facilities.tree import RegionTree  # imports numba

    return RegionTree(reduced, state, may_branch)
