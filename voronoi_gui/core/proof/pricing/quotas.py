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
    def of(cls, k: int, dimension: int) -> "Quotas":
        """At most k centres anywhere."""
        far = np.full((1, dimension), np.inf)
        return cls(-far, far, np.ones(1), np.array([float(k)]))

    def __len__(self) -> int:
        return len(self.signs)

    def plus(self, low: Floats, high: Floats, sign: float, count: int) -> "Quotas":
        """With at most (sign 1) or at least (sign −1) so many centres in one more region."""
        return Quotas(
            np.vstack([self.lows, low]),
            np.vstack([self.highs, high]),
            np.append(self.signs, sign),
            np.append(self.limits, sign * count),
        )

    def charges(self, centres: Floats) -> Floats:
        """(centres, regions): the sign of each region that a centre is in, and 0 elsewhere."""
        inside = (self.lows <= centres[:, None]) & (centres[:, None] < self.highs)
        charges: Floats = inside.all(axis=2) * self.signs
        return charges

    def room(self, centres: Floats) -> tuple[Floats, Floats]:
        """About each centre, the corners of a box in which it stays in the same regions."""
        lows, highs = np.full_like(centres, -np.inf), np.full_like(centres, np.inf)
        for low, high in zip(self.lows[1:], self.highs[1:], strict=True):
            beyond = np.maximum(low - centres, centres - np.nextafter(high, -np.inf))
            inside = (beyond <= 0).all(axis=1, keepdims=True)
            parting = ~inside & (beyond == beyond.max(axis=1, keepdims=True))
            lows = np.maximum(lows, np.where(inside, low, -np.inf))
            lows = np.maximum(lows, np.where(parting & (centres >= high), high, -np.inf))
            highs = np.minimum(highs, np.where(inside, high, np.inf))
            highs = np.minimum(highs, np.where(parting & (centres < low), low, np.inf))
        return lows, np.nextafter(highs, -np.inf)
