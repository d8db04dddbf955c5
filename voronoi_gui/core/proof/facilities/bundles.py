"""The points in an order in which every four are close together, and a kernel takes them as one."""

from typing import NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints, neighbourly_order
from voronoi_gui.core.engine.quads import QUAD
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem

DISTRICT = 16 * QUAD  # points, which are close together too


class Bundles(NamedTuple):
    """Weightless copies of the last point fill up the last district."""

    order: Ints  # the problem's number for each true point
    axes: Floats  # (axes, points)
    weights: Floats

    @classmethod
    def of(cls, problem: Subproblem) -> Bundles:
        order, spare = neighbourly_order(problem.places, QUAD), -len(problem) % DISTRICT
        places = np.pad(problem.places[order], ((0, spare), (0, 0)), "edge")
        return cls(
            order, np.ascontiguousarray(places.T), np.pad(problem.weights[order], (0, spare))
        )

    def inward(self, values: Floats, filler: float) -> Floats:
        """Values of the problem's points, in this order."""
        own = np.full(len(self.weights), filler, np.float64)
        own[: len(self.order)] = values[self.order]
        return own

    def radii(self, prices: Floats) -> Floats:
        """Squared, of the disc about each point in which a centre gains by it."""
        return self.inward(prices, -1) / np.where(self.weights, self.weights, 1)

    def outward(self, values: Floats) -> Floats:
        own = np.empty(len(self.order))
        own[self.order] = values[: len(self.order)]
        return own
