"""Which method serves which data, and how much work each is allowed."""

import math
from contextlib import suppress

from voronoi_gui.core.analysis.enumeration import MAX_POINTS, best_of_all, count_partitions
from voronoi_gui.core.arrays import EPSILON
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.proof.hyperplanes import solve_two_classes
from voronoi_gui.core.proof.intervals import best_intervals
from voronoi_gui.core.proof.limits import BudgetExhausted, ProofBudget
from voronoi_gui.core.proof.pricing import subsets
from voronoi_gui.core.proof.pricing.grid_bound import grid_bounds
from voronoi_gui.core.proof.reduction import ReducedPoints
from voronoi_gui.core.proof.state import ProofState

_MOST_ENUMERATED = 10_000
_MOST_SORTED = 1 << 21
_MOST_LINE_STATES = 10_000_000  # points × classes
_MOST_AXIS_STATES = 1_000_000  # the same, shared among the axes
_MOST_HYPERPLANE_AXES = 5
_MOST_PRICED_AXES = 4
_MOST_BRANCHED = {1: 1500, 2: 1500, 3: 600, 4: 400, 5: 150, 6: 60}  # points, by number of axes
_FEW_IN_THE_PLANE = 300

_SHORT_SECONDS = 4.0
_MEDIUM_SECONDS = 10.0
_LONG_SECONDS = 60.0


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


def solve_directly(reduced: ReducedPoints, state: ProofState) -> None:
    """The methods for a line and for two classes, if either applies."""
    if reduced.dimension == 1:
        line = reduced.coarsened(min(_MOST_SORTED, _MOST_LINE_STATES // state.k), state.checkpoint)
        bound, centres = best_intervals(line, state.k, state.upper_bound, state.checkpoint)
        state.raise_bound(bound)
        state.offer(line, centres)
    elif state.k == 2 and reduced.dimension <= _MOST_HYPERPLANE_AXES:
        budget = ProofBudget(_MEDIUM_SECONDS if reduced.dimension == 2 else 1.0, state.checkpoint)
        solve_two_classes(reduced.coarsened(_MOST_SORTED, state.checkpoint), state, budget)


def solve_by_prices(reduced: ReducedPoints, state: ProofState, has_time_limit: bool) -> None:
    """The general methods. If `has_time_limit`, branch and price goes on until it is stopped."""
    can_branch = len(reduced) <= _MOST_BRANCHED.get(reduced.dimension, subsets.MOST_POINTS)
    is_small = len(reduced) <= (
        _FEW_IN_THE_PLANE if reduced.dimension <= 2 else subsets.MOST_POINTS
    )
    if not is_small and not needs_no_search(reduced, state.k):
        _bound_by_axes(reduced, state)
    if can_branch and not state.proved:
        from voronoi_gui.core.proof.pricing.branching import branch_and_price  # imports HiGHS

        seconds = math.inf if has_time_limit else _LONG_SECONDS if is_small else _MEDIUM_SECONDS
        with suppress(BudgetExhausted):
            branch_and_price(reduced, state, ProofBudget(seconds, state.checkpoint))


def _bound_by_axes(reduced: ReducedPoints, state: ProofState) -> None:
    """Scatter adds up over axes, so bounds do too: the widest together, the others one by one."""
    most = max(2 * state.k, _MOST_AXIS_STATES // state.k // reduced.dimension)
    alone = []
    for axis in range(reduced.dimension):
        line = reduced.along(slice(axis, axis + 1)).coarsened(most, state.checkpoint)
        alone.append(best_intervals(line, state.k, state.upper_bound, state.checkpoint)[0])
    state.raise_bound(sum(alone))
    widest = reduced.along(slice(_MOST_PRICED_AXES))
    with suppress(BudgetExhausted):
        for bound in grid_bounds(widest, state, ProofBudget(_SHORT_SECONDS, state.checkpoint)):
            state.raise_bound(bound + sum(alone[_MOST_PRICED_AXES:]))
