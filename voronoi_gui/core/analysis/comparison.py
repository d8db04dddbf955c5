"""How two partitions of the same points differ, however their classes are numbered."""

import math

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints


def cross_table(first: Ints, second: Ints, shape: tuple[int, int]) -> Ints:
    """How many points are in class i of the first partition and class j of the second."""
    return np.bincount(_cells(first, second, shape), minlength=shape[0] * shape[1]).reshape(shape)


def weighted_cross_table(
    first: Ints, second: Ints, shape: tuple[int, int], weights: Floats
) -> Floats:
    """The total weight of the points that `cross_table` counts."""
    masses = np.bincount(_cells(first, second, shape), weights, shape[0] * shape[1])
    return masses.astype(np.float64, copy=False).reshape(shape)


def _cells(first: Ints, second: Ints, shape: tuple[int, int]) -> Ints:
    return first.astype(np.intp) * shape[1] + second


def adjusted_rand_index(table: Ints) -> float:
    """Hubert and Arabie's index: 1 for equal partitions, about 0 for unrelated ones."""

    def pairs(counts: Ints) -> int:
        return sum(math.comb(count, 2) for count in counts[counts > 1].tolist())

    both, first, second = pairs(table), pairs(table.sum(axis=1)), pairs(table.sum(axis=0))
    every = math.comb(int(table.sum()), 2)
    spread = every * (first + second) - 2 * first * second
    return 2 * (every * both - first * second) / spread if spread else 1.0


def differing(first: Ints, second: Ints, table: Ints) -> Bools:
    """The fewest points that must change class to turn one partition into the other."""
    from scipy.optimize import linear_sum_assignment  # slow to import

    own, other = linear_sum_assignment(table, maximize=True)
    partner = np.full(len(table), -1, dtype=np.int16)
    partner[own] = other
    different: Bools = partner[first] != second
    return different


def same_inertia(first: float, second: float) -> bool:
    """Equal but for rounding."""
    return math.isclose(first, second, rel_tol=1e-12)
