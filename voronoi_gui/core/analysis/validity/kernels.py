"""The silhouette's mean distances, compiled. Importing this module imports numba."""

import math

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.engine.compiled import inlined, inlined_loosely, kernel


@inlined
def _fill_squares(point: Floats, columns: Floats, start: int, scale: Floats, out: Floats) -> None:
    out[:] = 0.0
    for axis in range(len(point)):
        x, factor, column = point[axis], scale[axis], columns[axis][start:]
        for i in range(len(out)):
            gap = (column[i] - x) * factor
            out[i] += gap * gap


@inlined_loosely
def _mean_root(squares: Floats, shares: Floats) -> float:
    total = 0.0
    for i in range(len(squares)):
        total += shares[i] * math.sqrt(squares[i])
    return total


@kernel
def mean_distances(
    points: Floats,
    labels: Ints,
    members: Floats,
    shares: Floats,
    starts: Ints,
    centroids: Floats,
    scale: Floats,
    floors: Floats,
    scratch: Floats,
    a: Floats,
    b: Floats,
) -> None:
    """Fill `a` and `b`. `members` and `centroids` have a row for each column of the points.

    A mean distance to a class is at least that to its centroid, so classes are taken nearest first
    until no other can be nearer.
    """
    for row in range(len(points)):
        _fill_squares(points[row], centroids, 0, scale, floors)
        a[row] = b[row] = math.inf
        j = labels[row]
        while j >= 0:
            squares = scratch[: starts[j + 1] - starts[j]]
            if len(squares):
                _fill_squares(points[row], members, starts[j], scale, squares)
                mean = _mean_root(squares, shares[starts[j] :])
                if j == labels[row]:
                    a[row] = mean
                else:
                    b[row] = min(b[row], mean)
            floors[j] = math.inf
            j, least = -1, b[row] * b[row]
            for other in range(len(floors)):
                if floors[other] < least:
                    j, least = other, floors[other]
