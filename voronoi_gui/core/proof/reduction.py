"""The points as the solvers see them: weighted, centred, scaled, and along their principal axes.

Solvers work with scatters, which are sums: the scatter of a partition is n·J_W, or with
weights the cloud's relative mass times J_W.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Floats, Ints, chunks, distinct_points
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.proof.limits import Checkpoint, finite

_VALUES_AT_ONCE = 1 << 17
_MOST_DISTINCT = 1 << 14
_GRID_BITS = 22


@dataclass(frozen=True, eq=False)
class ReducedPoints:
    """Weighted places that stand for the cloud's points, with the widest axis first."""

    cloud: Cloud
    places: Floats
    weights: Floats
    directions: Floats  # a row for each axis: one unit along it, in the user's units
    displacement: float  # √Σ (how far each point is from the place that stands for it)²
    originals: Floats  # the cloud's point at each place, until places are gathered

    @classmethod
    def of(cls, cloud: Cloud, checkpoint: Checkpoint) -> ReducedPoints:
        points, weights, whole, scale = cloud.points, np.ones(cloud.n), cloud.whole, cloud.scale
        if cloud.relative_weights is not None:
            weights = _rounded_down(cloud.relative_weights)
            if not weights.all():
                points, weights = points[weights > 0], weights[weights > 0]
            whole = summaries_of(points, np.zeros(len(points), np.intp), 1, weights)
        points, weights = _merged_duplicates(points, weights, checkpoint)

        def offsets() -> Iterator[tuple[slice, Floats]]:
            for rows in _chunks(points, checkpoint):
                yield rows, ((points[rows] - whole.centroids) - whole.residuals) * scale

        if len(points) > cloud.p:
            products = sum(part.T @ (part * weights[rows, None]) for rows, part in offsets())
            axes = np.linalg.eigh(products)[1].T[::-1]
        else:
            table = np.concatenate([part * weights[rows, None] ** 0.5 for rows, part in offsets()])
            axes = np.linalg.svd(table, full_matrices=False)[2]
        places = np.empty((len(points), len(axes)), order="F")
        for rows, part in offsets():
            places[rows] = part @ axes.T
        units = np.divide(1, scale, np.zeros_like(scale), where=scale > 0)
        size = math.sqrt(cloud.relative_mass) * math.sqrt(whole.class_inertias(scale)[0])
        return cls(cloud, places, weights, axes * units, (cloud.p + 2) * EPSILON * size, points)

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def dimension(self) -> int:
        return int(self.places.shape[1])

    @property
    def axis_scatters(self) -> Floats:
        scatters: Floats = np.einsum("i,ia,ia->a", self.weights, self.places, self.places)
        return scatters

    @cached_property
    def duplicates(self) -> tuple[Ints, Ints]:
        """A number for each original and for each of the cloud's points, shared by equal ones."""
        groups = groups_of(np.concatenate([self.originals, self.cloud.points]))[1]
        return groups[: len(self.originals)], groups[len(self.originals) :]

    def along(self, axes: slice) -> ReducedPoints:
        """The projection on some axes, which can only lower the scatter of any partition."""
        return replace(self, places=self.places[:, axes], directions=self.directions[axes])

    def flattened(self, negligible: float) -> ReducedPoints:
        """Without the last axes, if together they hold a negligible scatter."""
        tails = np.cumsum(self.axis_scatters[::-1])
        return self.along(slice(max(1, int(np.count_nonzero(tails > negligible)))))

    def coarsened(self, most: int, checkpoint: Checkpoint) -> ReducedPoints:
        """At most so many points: the centroids of the squares of a grid. For a few axes only."""
        if len(self) <= most:
            return self
        return self.gathered(self.squares(most, checkpoint), checkpoint)

    def squares(self, most: int, checkpoint: Checkpoint) -> Ints:
        """The square of each point, in a grid of which at most so many squares are occupied."""
        if len(self) <= most:
            return np.arange(len(self))
        bits = min(_GRID_BITS, most.bit_length() + 2 * self.dimension + 2)
        side = 1 << (bits // self.dimension)
        corner = self.places.min(axis=0)
        width = float((self.places.max(axis=0) - corner).max()) / (side - 0.5) or 1.0
        shape = (side,) * self.dimension
        groups = np.empty(len(self), dtype=np.intp)
        for rows in _chunks(self.places, checkpoint):
            indices = ((self.places[rows] - corner) / width).astype(np.intp)
            groups[rows] = np.ravel_multi_index(tuple(indices.T), shape)
        return _widened_squares(groups, shape, most)[groups]

    def gathered(self, groups: Ints, checkpoint: Checkpoint) -> ReducedPoints:
        """A point at the centroid of each group."""
        weights = np.bincount(groups, self.weights).astype(np.float64)
        places, moved = np.empty((len(weights), self.dimension)), 0.0
        for axis, values in enumerate(self.places.T):
            checkpoint()
            places[:, axis] = np.bincount(groups, self.weights * values) / weights
            for rows in _chunks(self.places, checkpoint):
                moved += self.weights[rows] @ (values[rows] - places[groups[rows], axis]) ** 2
        displacement = self.displacement + math.sqrt(moved)
        return replace(self, places=places, weights=weights, displacement=displacement)

    def original_bound(self, bound: float) -> float:
        """A bound for these points as one for the cloud's, by the triangle inequality."""
        return max(0.0, math.sqrt(max(finite(bound), 0.0)) - finite(self.displacement)) ** 2


def least_weight(cloud: Cloud) -> float:
    return 1.0 if cloud.relative_weights is None else float(cloud.relative_weights.min())


def widest_gap(upper_bound: float, lightest: float) -> float:
    """No class with less scatter than the bound has two points this far apart."""
    return 2 * math.sqrt(upper_bound) / math.sqrt(min(lightest, 1.0))


def with_narrowed_gaps(cloud: Cloud, upper_bound: float, checkpoint: Checkpoint) -> Cloud:
    """The points with each gap in each column closed to `widest_gap`, if it was wider.

    No class with less scatter than that bound spans such a gap, so the optimum stays. No distance
    grows, so bounds carry over. Centring on a far outlier would leave the rest without digits.
    """
    widest, columns = widest_gap(upper_bound, least_weight(cloud)), []
    for values, factor in zip(cloud.points.T, cloud.scale, strict=True):
        checkpoint()
        rising = np.sort(values)
        gaps = np.flatnonzero(np.diff(rising) * factor > widest)
        lows, highs = rising[np.append(0, gaps + 1)], rising[np.append(gaps, -1)]
        starts = running_sums((highs - lows) * factor + widest)
        stretch = np.searchsorted(lows, values, side="right") - 1
        columns.append((values - lows[stretch]) * factor + starts[stretch])
    return Cloud.of(np.column_stack(columns), weights=cloud.weights)


def running_sums(values: Floats) -> Floats:
    """0, v₀, v₀ + v₁, …, each rounded about once however many terms it has."""
    # Adding and removing a large power of two splits off parts that add up exactly.
    pivot = np.ldexp(4.0, np.frexp(np.abs(values).sum())[1])
    coarse = (values + pivot) - pivot
    return np.concatenate([[0.0], np.cumsum(coarse) + np.cumsum(values - coarse)])


def groups_of(rows: Floats) -> tuple[Ints, Ints]:
    """The first of each group of equal rows, and the group of each row."""
    whole = np.ascontiguousarray(rows + 0.0).view(f"V{8 * rows.shape[1]}").ravel()
    _, firsts, groups = np.unique(whole, return_index=True, return_inverse=True)
    return firsts, groups


def _chunks(table: Floats, checkpoint: Checkpoint) -> Iterator[slice]:
    for part in chunks(len(table), _VALUES_AT_ONCE // table.shape[1]):
        checkpoint()
        yield part


def _rounded_down(weights: Floats) -> Floats:
    """The weights on a grid so coarse that their sums are exact, as the solvers assume. Lowering
    a weight lowers the scatter of every partition, so bounds carry over."""
    unit = np.ldexp(1.0, np.frexp(weights.sum())[1] - 52)
    rounded: Floats = np.floor(weights / unit) * unit
    return rounded


def _merged_duplicates(
    points: Floats, weights: Floats, checkpoint: Checkpoint
) -> tuple[Floats, Floats]:
    """The distinct points and their masses, unless they are many. No optimum parts duplicates."""
    distinct, masses = points[:0], np.empty(0)
    for rows in _chunks(points, checkpoint):
        table = np.concatenate([distinct, points[rows]])
        distinct, masses = distinct_points(table, np.concatenate([masses, weights[rows]]))
        if len(distinct) > _MOST_DISTINCT:
            return points, weights
    return distinct, masses


def _widened_squares(squares: Ints, shape: tuple[int, ...], most: int) -> Ints:
    """For each square of a grid, a number below `most`: that of the wider square it lies in."""
    occupied = np.flatnonzero(np.bincount(squares))
    indices = np.array(np.unravel_index(occupied, shape))
    numbers = np.zeros(occupied[-1] + 1, dtype=np.intp)
    factor = 1
    while True:
        wider = np.ravel_multi_index(tuple(indices // factor), shape)
        numbers[occupied] = (np.cumsum(np.bincount(wider) > 0) - 1)[wider]
        count = int(numbers.max()) + 1
        if count <= most:
            return numbers
        factor = math.ceil(factor * 1.02 * (count / most) ** (1 / len(shape)))
