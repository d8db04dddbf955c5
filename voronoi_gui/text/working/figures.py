"""The numbers of a partition: exact fractions where the data allows, floats otherwise."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.summaries import Summaries

Number = Fraction | float
Numbers = NDArray[Any]  # of fractions or of floats; the same arithmetic serves both

EXACT_POINTS = 50
_EXACT_COLUMNS = 10


@dataclass(frozen=True, eq=False)
class Figures:
    counts: Ints
    centroids: Numbers
    class_inertias: Numbers
    spokes: Numbers  # ‖g_j − g‖²
    centroid: Numbers
    total: Number
    within: Number
    between: Number

    @classmethod
    def in_floats(cls, classes: Summaries, scale: Floats) -> "Figures":
        whole, inertia = classes.whole, classes.inertia(scale)
        offsets = (classes.centroids - whole.centroids) + (classes.residuals - whole.residuals)
        return cls(
            classes.counts,
            classes.centroids,
            classes.class_inertias(scale),
            ((offsets * scale) ** 2).sum(axis=1),
            whole.centroids[0],
            inertia.total,
            inertia.within,
            inertia.between,
        )


class ExactPoints:
    """Points as the fractions that were typed."""

    def __init__(self, cloud: Cloud) -> None:
        self.points = as_fractions(cloud.points)
        self.column_weights = np.ones(cloud.p, dtype=object)
        if cloud.standardized:
            variances = _mean((self.points - _mean(self.points)) ** 2)
            self.column_weights = np.array([1 / v if v else v for v in variances])

    @staticmethod
    def suit(cloud: Cloud) -> bool:
        """Whether the points are few, and look typed or snapped rather than clicked or computed."""
        return (
            cloud.n <= EXACT_POINTS
            and cloud.p <= _EXACT_COLUMNS
            and all(
                abs(value) < 1e15 and (value == round(value, 3) or value == _short(value))
                for value in cloud.points.ravel().tolist()
            )
        )

    def squares(self, offsets: Numbers) -> Numbers:
        """The squared length of each row."""
        lengths: Numbers = (offsets**2 * self.column_weights).sum(axis=1)
        return lengths

    def figures(self, labels: Ints, k: int) -> Figures:
        """Of the points whose label is not −1."""
        points, labels = self.points[labels >= 0], labels[labels >= 0]
        counts, centroid = np.bincount(labels, minlength=k), _mean(points)
        centroids = np.array([_mean(points[labels == j]) for j in range(k)])
        squares, spokes = (
            self.squares(points - centroids[labels]),
            self.squares(centroids - centroid),
        )
        return Figures(
            counts,
            centroids,
            np.array([_mean(squares[labels == j]) for j in range(k)]),
            spokes,
            centroid,
            total=_mean(self.squares(points - centroid)),
            within=_mean(squares),
            between=_mean(spokes[labels]),
        )


def as_fractions(values: Floats) -> Numbers:
    return np.array([[Fraction(repr(value)) for value in row] for row in values.tolist()])


def _mean(values: Numbers) -> Any:
    return values.sum(axis=0) / Fraction(max(len(values), 1))


def _short(value: float) -> float:
    return float(f"{round(value, 9):.2g}")
