"""Limits on how many centres lie in some regions, and the rents that enforce them."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Quotas:
    """sign · (the number of centres with low ≤ centre < high) ≤ limit, in each of some regions.

    A centre pays sign · rent for each region that it is in. Whatever the rents, if none is negative
    they can be taken off every profit, and Σ rent · limit off the Lagrangian bound.
    """

    lows: Floats  # (regions, axes)
    highs: Floats
    signs: Floats
    limits: Floats

    @classmethod
    def of(cls, k: int, dimension: int) -> Quotas:
        """At most k centres anywhere."""
        far = np.full((1, dimension), np.inf)
        return cls(-far, far, np.ones(1), np.array([float(k)]))

    def __len__(self) -> int:
        return len(self.signs)

    def plus(self, low: Floats, high: Floats, sign: float, count: int) -> Quotas:
        """With at most (sign 1) or at least (sign −1) so many centres in one more region."""
        return Quotas(
            np.vstack([self.lows, low]),
            np.vstack([self.highs, high]),
            np.append(self.signs, sign),
            np.append(self.limits, sign * count),
        )

    def charges(self, centres: Floats) -> Floats:
        """(centres, regions): the sign of each region that a centre is in, and 0 elsewhere."""
        inside = np.ones((len(self), len(centres)), np.bool_)
        for values, lows, highs in zip(centres.T.copy(), self.lows.T, self.highs.T, strict=True):
            inside &= (lows[:, None] <= values) & (values < highs[:, None])
        charges: Floats = np.multiply(inside.T, self.signs, order="C")
        return charges
