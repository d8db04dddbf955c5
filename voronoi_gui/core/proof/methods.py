"""Which method serves which data, and how much work each is allowed."""

import math
from contextlib import suppress

from voronoi_gui.core.analysis.enumeration import MAX_POINTS, best_of_all, count_partitions
from voronoi_gui.core.arrays import EPSILON
from voronoi_gui.core.cloud import summaries_of
from voronoi_gui.core.proof import subsets
from voronoi_gui.core.proof.estimate import priced_bounds
from voronoi_gui.core.proof.halves import bound_halves
from voronoi_gui.core.proof.limits import Budget, Exhausted
from voronoi_gui.core.proof.line import best_intervals
from voronoi_gui.core.proof.record import Record
from voronoi_gui.core.proof.sites import Sites

_MOST_ENUMERATED = 10_000
_MOST_SORTED = 1 << 21
_MOST_LINE_STATES = 10_000_000  # sites × classes
_MOST_AXIS_STATES = 1_000_000  # the same, shared among the axes
_MOST_HALVES_AXES = 5
_MOST_PRICED_AXES = 4
_MOST_BRANCHED = {1: 1500, 2: 1500, 3: 600, 4: 400, 5: 150, 6: 60}  # sites, by number of axes
_FEW_IN_THE_PLANE = 300

_SHORT_SECONDS = 4.0
_MEDIUM_SECONDS = 10.0
_LONG_SECONDS = 60.0


def can_enumerate(n: int, k: int) -> bool:
    return n <= MAX_POINTS and count_partitions(n, k) <= _MOST_ENUMERATED


def solve_by_enumeration(record: Record) -> None:
    cloud, k = record.cloud, record.k
    labels, scatter = best_of_all(cloud, k)
    record.offer_classes(summaries_of(cloud.points, labels, k))
    record.partitions_checked = count_partitions(cloud.n, k)
    record.raise_bound(scatter * (1 - (3 * cloud.n + cloud.p) * EPSILON))


def needs_no_search(sites: Sites, k: int) -> bool:
    """Whether `solve_directly` finds the best partition, and sooner than a search would."""
    return sites.dimension == 1 or sites.dimension == k == 2


def solve_directly(sites: Sites, record: Record) -> None:
    """The methods for a line and for two classes, if either applies."""
    if sites.dimension == 1:
        line = sites.coarsened(min(_MOST_SORTED, _MOST_LINE_STATES // record.k), record.checkpoint)
        bound, centres = best_intervals(line, record.k, record.ceiling, record.checkpoint)
        record.raise_bound(bound)
        record.offer(line, centres)
    elif record.k == 2 and sites.dimension <= _MOST_HALVES_AXES:
        budget = Budget(_MEDIUM_SECONDS if sites.dimension == 2 else 1.0, record.checkpoint)
        bound_halves(sites.coarsened(_MOST_SORTED, record.checkpoint), record, budget)


def solve_by_prices(sites: Sites, record: Record, unhurried: bool) -> None:
    """The general methods. If `unhurried`, branch and price goes on until it is stopped."""
    can_branch = len(sites) <= _MOST_BRANCHED.get(sites.dimension, subsets.MOST_SITES)
    is_small = len(sites) <= (_FEW_IN_THE_PLANE if sites.dimension <= 2 else subsets.MOST_SITES)
    if not is_small and not needs_no_search(sites, record.k):
        _bound_by_axes(sites, record)
    if can_branch and not record.proved:
        from voronoi_gui.core.proof.branching import branch_and_price  # imports HiGHS

        seconds = math.inf if unhurried else _LONG_SECONDS if is_small else _MEDIUM_SECONDS
        with suppress(Exhausted):
            branch_and_price(sites, record, Budget(seconds, record.checkpoint))


def _bound_by_axes(sites: Sites, record: Record) -> None:
    """Scatter adds up over axes, so bounds do too: the widest together, the others one by one."""
    most = max(2 * record.k, _MOST_AXIS_STATES // record.k // sites.dimension)
    alone = []
    for axis in range(sites.dimension):
        line = sites.along(slice(axis, axis + 1)).coarsened(most, record.checkpoint)
        alone.append(best_intervals(line, record.k, record.ceiling, record.checkpoint)[0])
    record.raise_bound(sum(alone))
    widest = sites.along(slice(_MOST_PRICED_AXES))
    with suppress(Exhausted):
        for bound in priced_bounds(widest, record, Budget(_SHORT_SECONDS, record.checkpoint)):
            record.raise_bound(bound + sum(alone[_MOST_PRICED_AXES:]))
