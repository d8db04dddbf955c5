"""The Voronoi rule: the nearest centre, and at equal distances the lowest-numbered one.

This is the one place that says what "equal" means. Faster code settles only the points for which
`doubt` leaves a single candidate, and hands the rest to `nearest`.
"""

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Bools, Floats, Ints, chunks

# A coordinate difference is off by up to three half-units of rounding at the centre's magnitude:
# the point as typed, the class's points as typed, and their mean. Squaring doubles that.
POSITION_ERROR = 3 * EPSILON
# Covers the arithmetic itself, and a centroid that is small beside the points it averages.
RELATIVE_ERROR = 128 * EPSILON

_PAIRS_AT_ONCE = 1 << 16


def squared_distances(points: Floats, centres: Floats, scale: Floats) -> Floats:
    """A (k, n) array, from differences, which stay exact far from the origin."""
    distances = np.zeros((len(centres), len(points)))
    for x, c, factor in zip(points.T, centres.T, scale, strict=True):
        difference = np.ascontiguousarray(x) - c[:, None]
        if factor != 1:
            difference *= factor
        difference *= difference
        distances += difference
    return distances


def tied_centres(points: Floats, centres: Floats, scale: Floats) -> Bools:
    """A (k, n) array: the centres that are nearest to each point, to within rounding error."""
    distances = squared_distances(points, centres, scale)
    errors = RELATIVE_ERROR * distances
    for x, c, factor in zip(points.T, centres.T, scale, strict=True):
        errors += np.abs(x - c[:, None]) * factor * (POSITION_ERROR * factor * np.abs(c))[:, None]
    tied: Bools = distances - errors <= (distances + errors).min(axis=0)
    return tied


def reach(centres: Floats, scale: Floats) -> float:
    """A bound on the centres' distance from the origin, which sets the size of rounding errors."""
    return float((np.abs(centres).max(axis=0) * scale).sum())


def doubt(distance: Floats, centre_reach: float) -> Floats:
    """No centre ties with the nearest if its squared distance is larger by more than this."""
    rounding = POSITION_ERROR * centre_reach
    margin: Floats = 4 * (RELATIVE_ERROR * distance + rounding * (np.sqrt(distance) + rounding))
    return margin


def nearest(points: Floats, centres: Floats, scale: Floats) -> Ints:
    """The class of each point."""
    labels = np.empty(len(points), dtype=np.intp)
    centre_reach = reach(centres, scale)
    for part in chunks(len(points), _PAIRS_AT_ONCE // len(centres)):
        some = points[part]
        distances = squared_distances(some, centres, scale)
        least = distances.min(axis=0)
        close = distances <= least + doubt(least, centre_reach)
        if np.count_nonzero(close) > len(some):
            unsure = np.flatnonzero(close.sum(axis=0) > 1)
            close[:, unsure] = tied_centres(some[unsure], centres, scale)
        labels[part] = close.argmax(axis=0)
    return labels


def contenders(centres: Floats, scale: Floats) -> Ints:
    """The centres that can have points: of several in one place, only the lowest-numbered."""
    firsts: dict[tuple[float, ...], int] = {}
    for number, place in enumerate((centres * (scale != 0)).tolist()):
        firsts.setdefault(tuple(place), number)
    return np.array(list(firsts.values()), dtype=np.intp)
