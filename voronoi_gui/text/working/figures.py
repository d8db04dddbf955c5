"""The numbers of a partition: exact fractions where the data allows, floats otherwise."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.summaries import Summaries

Number = Fraction | float
Numbers = NDArray[Any]  # of fractions or of floats; the same arithmetic serves both

EXACT_POINTS = 50
EXACT_COLUMNS = 10


@dataclass(frozen=True, eq=False)
class Figures:
    """An empty class has 0 for its centroid and its inertia."""

    counts: Ints
    masses: Numbers  # the classes' total weights
    centroids: Numbers
    class_inertias: Numbers
    spokes: Numbers  # ‖g_j − g‖²
    centroid: Numbers
    total: Number
    within: Number
    between: Number

    @property
    def sum_of_squares(self) -> Number:
        """n · J_W, or Σw · J_W, which textbooks call SSE."""
        total: Number = self.masses.sum() * self.within
        return total

    @classmethod
    def in_floats(cls, classes: Summaries, scale: Floats) -> Figures:
        whole, inertia = classes.whole, classes.inertia(scale)
        offsets = (classes.centroids - whole.centroids) + (classes.residuals - whole.residuals)
        return cls(
            classes.counts,
            classes.masses,
            classes.centroids,
            classes.class_inertias(scale),
            ((offsets * scale) ** 2).sum(axis=1),
            whole.centroids[0],
            inertia.total,
            inertia.within,
            inertia.between,
        )


class ExactPoints:
    """Points as the fractions that were typed.

    They are kept as whole numbers over one denominator, which is many times quicker.
    """

    def __init__(self, points: Floats, weights: Floats | None, standardized: list[bool]) -> None:
        self.points: Numbers = np.array([list(map(_as_typed, row)) for row in points.tolist()])
        own = [1.0] * len(points) if weights is None else weights.tolist()
        self.weights: Numbers = np.array(list(map(_as_typed, own)))
        self._numerators, self._denominator = over_one_denominator(self.points)
        self._repeats, self._weight_denominator = over_one_denominator(self.weights)
        self._magnitudes = np.abs(points).max(axis=0).tolist()
        n, values = self._repeats.sum(), self._numerators
        self._largest_divisor = max(n, EXACT_POINTS)  # of a centroid
        spreads = n * (self._repeats @ values**2) - (self._repeats @ values) ** 2
        # What each column's squares are multiplied by: 1, or 1 / variance, or 0 if that is 0.
        self.column_factors: Numbers = np.array(
            [
                Fraction((n * self._denominator) ** 2, spread)
                if scaled and spread
                else Fraction(not scaled)
                for spread, scaled in zip(spreads, standardized, strict=True)
            ]
        )
        self._factors, self._factor_denominator = over_one_denominator(self.column_factors)

    def recognised(self, places: Floats) -> Numbers:
        """Centres as fractions where they were typed or are centroids; the others stay floats."""
        known = places.astype(object)
        for j, place in enumerate(places.tolist()):
            fractions = list(map(self._recognised, place, self._magnitudes, strict=False))
            if None not in fractions:
                known[j] = fractions
        return known

    def squares(self, places: Ints, centre: Numbers) -> list[Fraction]:
        """The squared distances from some of the points to a centre given in fractions."""
        numerators, denominator = over_one_denominator(centre)
        offsets = self._numerators[places] * denominator - numerators * self._denominator
        return self._lengths(offsets, [denominator] * len(offsets))

    def figures(self, labels: Ints, k: int) -> Figures:
        """Of the points whose label is not −1. A weight counts as so many repeats of a point."""
        values, repeats = self._numerators[labels >= 0], self._repeats[labels >= 0]
        labels = labels[labels >= 0]
        members = (labels == np.arange(k)[:, None]) * repeats
        masses, sums = members.sum(axis=1), members @ values
        sizes, n, whole = np.maximum(masses, 1)[:, None], max(masses.sum(), 1), sums.sum(axis=0)
        # Each offset is multiplied by the sizes that its centroids would be divided by.
        own = members @ ((values * sizes[labels] - sums[labels]) ** 2 @ self._factors)
        unit = self._denominator**2 * self._factor_denominator
        inertias = np.array(list(map(Fraction, own, sizes[:, 0] ** 3 * unit, strict=True)))
        spokes = np.array(self._lengths(sums * n - whole * sizes, (sizes[:, 0] * n).tolist()))
        as_fractions = np.frompyfunc(Fraction, 2, 1)
        return Figures(
            np.bincount(labels, minlength=k),
            np.array([Fraction(mass, self._weight_denominator) for mass in masses]),
            as_fractions(sums, sizes * self._denominator),
            inertias,
            spokes,
            as_fractions(whole.astype(object), np.array(n * self._denominator, dtype=object)),
            total=Fraction(repeats @ ((values * n - whole) ** 2 @ self._factors), n**3 * unit),
            within=inertias @ masses / n,
            between=spokes @ masses / n,
        )

    def mean_square(self, labels: Ints, centres: Numbers) -> Fraction:
        """The mean squared distance from a point to its class's centre, given in fractions."""
        total = Fraction(0)
        for j, centre in enumerate(centres):
            members = np.flatnonzero(labels == j)
            total += sum(self.weights[members] * self.squares(members, centre))
        mean: Fraction = total / self.weights[labels >= 0].sum()
        return mean

    def _lengths(self, offsets: Numbers, divisors: list[int]) -> list[Fraction]:
        unit = self._denominator**2 * self._factor_denominator
        squares = offsets**2 @ self._factors
        return [Fraction(s, unit * d * d) for s, d in zip(squares, divisors, strict=True)]

    def _recognised(self, value: float, magnitude: float) -> Fraction | None:
        if _looks_typed(value) and value == float(f"{value:.15g}"):
            return _as_typed(value)
        rounding = 4 * EPSILON * (abs(value) + magnitude)
        if rounding * self._denominator * self._largest_divisor**2 > 1e-2:
            return None  # a float this coarse could be any of several centroids
        scaled = Fraction(value) * self._denominator
        centroid = scaled.limit_denominator(self._largest_divisor) / self._denominator
        return centroid if abs(float(centroid) - value) <= rounding else None


_known: WeakKeyDictionary[Cloud, ExactPoints | None] = WeakKeyDictionary()


def exact_points(cloud: Cloud) -> ExactPoints | None:
    """None unless this is blackboard data: few points, typed or snapped, as are any weights."""
    if not 0 < cloud.n <= EXACT_POINTS or cloud.p > EXACT_COLUMNS:
        return None
    if cloud not in _known:
        typed = all(map(_looks_typed, cloud.points.ravel().tolist()))
        weights = cloud.weights
        if weights is not None:
            typed = typed and bool(weights.any()) and all(map(_looks_typed, weights.tolist()))
        standardized = standardized_columns(cloud)
        _known[cloud] = ExactPoints(cloud.points, weights, standardized) if typed else None
    return _known[cloud]


def exact_figures(cloud: Cloud, labels: Ints, k: int) -> Figures | None:
    """The inertias and centroids of any classes in fractions; None unless on blackboard data.

    `labels` go with `cloud.rows`, and −1 leaves a point out.
    """
    exact = exact_points(cloud)
    return None if exact is None else exact.figures(labels, k)


def standardized_columns(cloud: Cloud) -> list[bool]:
    return [bool(each) for each in np.broadcast_to(cloud.standardized, cloud.p)]


def over_one_denominator(fractions: Numbers) -> tuple[Numbers, int]:
    """Whole numbers, and the least denominator that they can share."""
    denominator = math.lcm(*(value.denominator for value in fractions.flat))
    numerators = [value.numerator * (denominator // value.denominator) for value in fractions.flat]
    return np.array(numerators, dtype=object).reshape(fractions.shape), denominator


def is_exact(values: Numbers) -> bool:
    return all(isinstance(value, Fraction) for value in values.flat)


def _looks_typed(value: float) -> bool:
    return abs(value) < 1e15 and value in (round(value, 3), float(f"{round(value, 9):.2g}"))


def _as_typed(value: float) -> Fraction:
    return Fraction(int(value)) if value.is_integer() else Fraction(repr(value))
