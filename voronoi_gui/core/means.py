"""The means of labelled groups to twice the precision of a float, so that they round correctly.

Each comes as an anchor and a small shift. Values are (columns, points) arrays, and `lost` is what
rounding has already taken off them.
"""

from typing import Any

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints

_SPLITTER = 2.0**27 + 1


class Grouping:
    """Sums over the groups 0 … k − 1, for some columns at once."""

    def __init__(self, labels: Ints, k: int, columns: int) -> None:
        self.bins, self._k = labels + k * np.arange(columns)[:, None], k

    def total(self, values: Floats) -> Floats:
        sums = np.bincount(self.bins.ravel(), values.ravel(), self._k * len(self.bins))
        return sums.astype(np.float64, copy=False).reshape(-1, self._k)

    def split(self, values: Floats, sizes: Floats) -> tuple[Floats, Floats]:
        """Parts of the values that add up exactly, and the large power of two for each group that
        splits them off. `sizes` are the absolute values of the terms to be summed."""
        pivot = np.ldexp(4.0, np.frexp(self.total(sizes))[1])
        own_pivot = pivot.take(self.bins)
        return (values + own_pivot) - own_pivot, pivot


def total_weights(weights: Floats, labels: Ints, k: int) -> tuple[Floats, Floats]:
    """Each group's total weight, and what rounding took off it."""
    groups = Grouping(labels, k, 1)
    coarse, _ = groups.split(weights, weights)
    high, low = groups.total(coarse)[0], groups.total(weights - coarse)[0]
    return high + low, (high - (high + low)) + low


def counted_means(
    groups: Grouping, x: Floats, lost: Floats, counts: Floats, totals: Floats
) -> tuple[Floats, Floats]:
    """With whole counts for weights, whose products with the coarse parts are exact."""
    coarse, pivot = groups.split(x, counts * np.abs(x))
    coarse_sum = groups.total(counts * coarse)
    fine_sum = groups.total(counts * ((x - coarse) + lost))
    divisors = np.where(totals, totals, 1)
    anchor = (coarse_sum / divisors + pivot) - pivot
    return anchor, ((coarse_sum - totals * anchor) + fine_sum) / divisors


def weighted_means(
    groups: Grouping, x: Floats, lost: Floats, weights: Floats, totals: Floats, lost_weight: Floats
) -> tuple[Floats, Floats]:
    """With any weights, and their `total_weights`."""
    terms, errors = _two_product(weights, x)
    coarse, _ = groups.split(terms, np.abs(terms))
    high, low = groups.total(coarse), groups.total((terms - coarse) + (errors + weights * lost))
    divisors = np.where(totals, totals, 1)
    anchor = (high + low) / divisors
    product, error = _two_product(totals, anchor)
    return anchor, (((high - product) + low) - (error + lost_weight * anchor)) / divisors


def rounded_mean(anchor: Any, shift: Any) -> Any:
    """A weighted mean as one float. The shift's last bits depend on the order of the sums, and are
    dropped first, so that a mean exactly halfway between two floats always goes the same way."""
    pivot = anchor * 2.0**-30
    return anchor + ((shift + pivot) - pivot)


def _two_product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """a·b rounded, and exactly what the rounding took off (Dekker)."""
    (a_high, a_low), (b_high, b_low), product = _halves(a), _halves(b), a * b
    return product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low


def _halves(values: Floats) -> tuple[Floats, Floats]:
    spread = _SPLITTER * values
    high = spread - (spread - values)
    return high, values - high
