"""The pricing problem for a few points in any dimension: all subsets are tried."""

from functools import cache

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, chunks
from voronoi_gui.core.proof.limits import ProofBudget, finite
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem

MOST_POINTS = 30

_SUBSETS_AT_ONCE = 1 << 16
_STRIPS = 8
_MOST_CLASSES = 64


def best_of_subsets(
    problem: Subproblem, prices: Floats, floor: float, slack: float, budget: ProofBudget
) -> tuple[float, Bools]:
    """A bound on the profit of any class, and the best classes whose profit exceeds the floor.

    A class's scatter is Σ w_i w_j ‖x_i − x_j‖² over its pairs, divided by its weight. With a subset
    split into a head and a tail, those sums are one product of matrices.
    """
    weights, cut = problem.weights, len(problem) // 2
    shares = np.ldexp(weights, -np.frexp(weights.sum())[1])  # so that w_i w_j overflows nothing
    pairs = problem.squared_distances(problem.places) * weights * shares[:, None]
    first, second = problem.apart.T
    pairs[first, second] = pairs[second, first] = 2 * shares.sum() * prices.sum()
    heads = np.pad(_subsets(cut), [(0, 0), (0, len(problem) - cut)])
    tails = np.pad(_subsets(len(problem) - cut), [(0, 0), (cut, 0)])
    head_sums, tail_sums = (((part @ pairs) * part).sum(axis=1) / 2 for part in (heads, tails))
    left = np.column_stack([heads @ pairs[:, cut:], head_sums, np.ones(len(heads))])
    right = np.vstack([tails[:, cut:].T, np.ones(len(tails)), tail_sums])
    head_shares, tail_shares = heads @ shares + 1e-100, tails @ shares  # the empty set is 0 / 0
    tail_prices = tails @ prices
    profits, best_tails = heads @ prices, np.empty(len(heads), dtype=np.intp)
    for rows in chunks(len(heads), _SUBSETS_AT_ONCE // len(tails)):
        budget.spend(2 * _SUBSETS_AT_ONCE)
        losses = _product(left[rows], right)
        losses /= head_shares[rows, None] + tail_shares
        losses -= tail_prices
        best_tails[rows] = losses.argmin(axis=1)
        profits[rows] -= losses.min(axis=1)
    chosen = np.argsort(-profits)[: min(_MOST_CLASSES, np.count_nonzero(profits > floor))]
    return max(floor, finite(profits.max())) + slack, heads[chosen] + tails[best_tails[chosen]] > 0


def _product(left: Floats, right: Floats) -> Floats:
    """left @ right, in strips too small for BLAS to share among threads. On a busy machine those
    wait for each other, which makes it twenty times slower."""
    strips = min(_STRIPS, right.shape[1])
    product = np.empty((len(left), strips, right.shape[1] // strips))
    np.matmul(left, right.reshape(len(right), strips, -1).swapaxes(0, 1), product.swapaxes(0, 1))
    return product.reshape(len(left), -1)


@cache
def _subsets(size: int) -> Floats:
    return (np.arange(1 << size)[:, None] >> np.arange(size) & 1).astype(np.float64)
