"""The Lagrangian bound of the set partitioning model (du Merle, Hansen, Jaumard and Mladenović).

Each point has a dual price, and a class's profit is its points' prices less its scatter. Whatever
the prices, no partition's scatter is below Σ prices − k · (greatest profit).
"""

from dataclasses import dataclass, field, replace

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Bools, Floats, Ints
from voronoi_gui.core.proof.limits import finite
from voronoi_gui.core.voronoi import squared_distances


@dataclass(frozen=True, eq=False)
class Subproblem:
    """Points to put in at most k classes. Sets of classes are (classes, points) arrays of flags."""

    places: Floats
    weights: Floats
    k: int
    apart: Ints = field(default_factory=lambda: np.empty((0, 2), dtype=np.intp))  # pairs of points
    fixed_cost: float = 0.0  # the scatter inside points that were joined

    def __len__(self) -> int:
        return len(self.weights)

    def bound(self, prices: Floats, greatest_profit: float) -> float:
        """The Lagrangian bound of the prices, less what rounding may have added."""
        revenue, profits = finite(prices.sum()), self.k * max(finite(greatest_profit), 0.0)
        return self.fixed_cost + revenue - profits - 4 * EPSILON * len(self) * (revenue + profits)

    def squared_distances(self, centres: Floats) -> Floats:
        return squared_distances(self.places, centres, np.ones(centres.shape[1]))

    def centroids(self, classes: Bools) -> Floats:
        masses = classes * self.weights
        totals = masses.sum(axis=1)
        centroids: Floats = masses @ self.places / np.where(totals, totals, 1)[:, None]
        return centroids

    def scatters(self, classes: Bools) -> Floats:
        distances = self.squared_distances(self.centroids(classes))
        return (distances * classes) @ self.weights

    def profits(self, classes: Bools, prices: Floats) -> Floats:
        return classes @ prices - self.scatters(classes)

    def gains(self, centres: Floats, prices: Floats) -> Floats:
        """What each point would bring to a class about each centre. Those with a gain join it."""
        return prices - self.squared_distances(centres) * self.weights

    def clashes(self, classes: Bools) -> Bools:
        """(classes, pairs): where a class holds both points of a pair that must be apart."""
        return classes[:, self.apart[:, 0]] & classes[:, self.apart[:, 1]]

    def parted(self, first: int, second: int) -> Subproblem:
        return replace(self, apart=np.vstack([self.apart, [first, second]]))

    def joined(self, first: int, second: int) -> Subproblem:
        """With the second point, which is the later, merged into the first."""
        pair = np.isin(np.arange(len(self)), [first, second])[None]
        places, weights = self.places.copy(), self.weights.copy()
        places[first], weights[first] = self.centroids(pair)[0], weights[pair[0]].sum()
        renumbered = np.insert(np.arange(len(self) - 1), second, first)
        return Subproblem(
            np.delete(places, second, axis=0),
            np.delete(weights, second),
            self.k,
            renumbered[self.apart],
            self.fixed_cost + float(self.scatters(pair)[0]),
        )
