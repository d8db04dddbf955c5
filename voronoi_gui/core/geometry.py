"""Polygons in the plane: cells, regions of a linear rule, hulls."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import EPSILON, Bools, Box, Floats, Ints, chunks
from voronoi_gui.core.checks import InputError, as_points
from voronoi_gui.core.polygons import HalfPlanes, Polygons
from voronoi_gui.core.voronoi import contenders, squared_distances
from voronoi_gui.translation import tr

_Costs = Callable[[Floats], Floats]  # from m spots to an (m, k) array
_NEAR_NEIGHBOURS = 24
_PAIRS_AT_ONCE = 1 << 14  # few enough to stay in the cache


def cells(centres: ArrayLike, box: Box, scale: ArrayLike = (1.0, 1.0)) -> list[Floats]:
    """One anticlockwise (m, 2) polygon per centre, cut to the box; m = 0 for an empty cell.

    `scale` multiplies the differences along x and y, as standardising does.
    """
    sites = as_points(centres, "centres") if np.size(centres) else np.empty((0, 2))
    if sites.shape[1] != 2:
        raise InputError(tr("Cells need centres with 2 columns, not {p}.", p=sites.shape[1]))
    if len(box) != 4 or not (np.isfinite(box).all() and box[0] < box[2] and box[1] < box[3]):
        raise InputError(
            tr("The box must be (xmin, ymin, xmax, ymax), with each min below its max.")
        )
    factors = np.asarray(scale, dtype=np.float64)
    return (
        list(_cells_of(np.arange(len(sites)), sites, box, factors).values()) if len(sites) else []
    )


def cells_after_move(
    before: list[Floats], moved: int, origin: Floats, sites: Floats, box: Box, scale: Floats
) -> dict[int, Floats]:
    """The cells that can differ from those `before`, now that one site has left the origin."""
    sizes = np.array([len(cell) for cell in before])
    corners, owners = np.concatenate(before), np.repeat(np.arange(len(before)), sizes)
    own = np.hypot(*((corners - sites[owners]) * scale).T)
    spare = 1e-6 * np.hypot(*(np.ptp(corners, axis=0) * scale))
    spare += 64 * EPSILON * (np.abs(np.vstack([corners, sites, origin])) * scale).max()
    rival = np.sqrt(squared_distances(corners, np.array([origin, sites[moved]]), scale).min(axis=0))
    touched = np.union1d(owners[rival <= own + spare], [moved])
    # A cell that was empty can only have gained where it beats all of those on the ground left.
    distances = np.sqrt(squared_distances(before[moved], sites, scale))
    empty = np.flatnonzero(sizes == 0)
    hopeful = (distances[empty, None] <= distances[touched] + spare).any(axis=2).all(axis=1)
    return _cells_of(np.union1d(touched, empty[hopeful]), sites, box, scale)


def _cells_of(wanted: Ints, sites: Floats, box: Box, scale: Floats) -> dict[int, Floats]:
    # Measured from the box's corner, the arithmetic is as exact anywhere as at the origin.
    sites, factors = sites - box[:2], scale[:, None]
    own = np.array(
        sorted(set(contenders(sites, scale).tolist()).intersection(wanted.tolist())), int
    )
    places = sites.T.take(own, axis=1)

    def halves(others: Ints) -> HalfPlanes:
        theirs = sites.T.take(others, axis=1)
        normal = (theirs - places) * factors * factors  # a squared scale may overflow
        return HalfPlanes((places + theirs) / 2, normal)

    def distances(spots: Floats) -> Floats:
        return squared_distances(sites, spots, scale)

    def winners(polygons: Polygons) -> Ints:
        # A site that is twice as far from the owner as the corner is cannot win it.
        offsets = (polygons.corners - places.take(polygons.owners, axis=1)) * factors
        is_open = 4.001 * (offsets * offsets).sum(axis=0) >= beyond[polygons.owners]
        found = own[polygons.owners]
        found[is_open] = _cheapest(polygons.corners.T[is_open], distances, len(sites))
        return found

    neighbours, beyond = _neighbours(sites[own], distances, len(sites))
    polygons = dict(
        zip(own.tolist(), _carved(box, neighbours, len(sites), halves, winners), strict=True)
    )
    return {j: polygons.get(j, np.empty((0, 2))) for j in wanted.tolist()}


def _neighbours(places: Floats, distances: _Costs, k: int) -> tuple[Ints, Floats]:
    """The sites nearest to each place, in order, and the squared distance to the next."""
    count = min(k, _NEAR_NEIGHBOURS)
    nearest, beyond = np.empty((len(places), count), np.intp), np.full(len(places), np.inf)
    for part in chunks(len(places), _PAIRS_AT_ONCE // k):
        squares = distances(places[part])
        rows = np.arange(len(squares))[:, None]
        if count < k:
            near = squares.argpartition(count)
            beyond[part], near = squares[rows[:, 0], near[:, count]], near[:, :count]
            nearest[part] = near[rows, squares[rows, near].argsort()]
        else:
            nearest[part] = squares.argsort()
    return nearest, beyond


def regions(slopes: Floats, offsets: Floats, origin: Floats, box: Box) -> list[Floats]:
    """Where each score slope·(x − origin) + offset is the highest; the first wins a draw."""
    levels, k = offsets + slopes @ (np.array(box[:2]) - origin), len(slopes)
    own = contenders(np.column_stack([slopes, levels]), np.ones(3))

    def halves(others: Ints) -> HalfPlanes:
        normal = (slopes[others] - slopes[own]).T
        return HalfPlanes(np.zeros_like(normal), normal, levels[own] - levels[others])

    def costs(spots: Floats) -> Floats:
        return np.asarray(-(spots[:, :1] * slopes[:, 0] + spots[:, 1:] * slopes[:, 1] + levels))

    found = _carved(box, own[:, None], k, halves, lambda some: _cheapest(some.corners.T, costs, k))
    polygons = dict(zip(own.tolist(), found, strict=True))
    return [polygons.get(j, np.empty((0, 2))) for j in range(k)]


def _carved(
    box: Box,
    cutters: Ints,
    k: int,
    halves: Callable[[Ints], HalfPlanes],
    winners: Callable[[Polygons], Ints],
) -> list[Floats]:
    """The parts of the box where some of k classes cost least. Each is cut by its row of cutters,
    then by whichever wins a corner, and so on. The first cutter is the class, or is as good.

    `halves` gives the side on which each beats one other class. It and `winners`, which gives the
    class of each corner, measure from the box's corner.
    """
    (count, known), width, height = cutters.shape, box[2] - box[0], box[3] - box[1]
    rest = Polygons.copies(np.array([[0.0, 0.0], [width, 0], [width, height], [0, height]]), count)
    for others in cutters.T[1:]:
        rest = rest.cut(halves(others))
    finished, used, others = [], np.zeros((count, k), np.bool_), cutters[:, 0].copy()
    used[np.arange(count)[:, None], cutters] = True
    while known < k and len(rest.owners):
        rivals = winners(rest)
        is_new = ~used[rest.owners, rivals]
        owners, is_open = rest.owners[is_new], np.zeros(count, np.bool_)
        others[owners], is_open[owners] = rivals[is_new], True
        used[owners, others[owners]] = True
        finished.append(rest.some(~is_open[rest.owners]))
        rest = rest.some(is_open[rest.owners]).cut(halves(others))
    whole = Polygons(*map(np.hstack, zip(*finished, rest, strict=True))) if finished else rest
    return whole.each(count, np.array(box[:2]))


def _cheapest(spots: Floats, costs: _Costs, k: int) -> Ints:
    found = np.empty(len(spots), np.intp)
    for part in chunks(len(spots), _PAIRS_AT_ONCE // k):
        found[part] = costs(spots[part]).argmin(axis=1)
    return found


def cut_to(polygon: Floats, box: Box) -> Floats:
    """The part of a convex polygon inside a box."""
    low, high = np.reshape(box, (2, 2))
    if ((low <= polygon) & (polygon <= high)).all():
        return polygon
    part = Polygons.copies(polygon, 1)
    for through, normal in ((low, (-1, 0)), (low, (0, -1)), (high, (1, 0)), (high, (0, 1))):
        part = part.cut(HalfPlanes(through[:, None], np.array(normal)[:, None]))
    return np.ascontiguousarray(part.corners.T)


def hulls(points: Floats, labels: Ints, k: int) -> list[Floats]:
    """The convex hull of each class. It has one corner for one point, and two for a line."""
    order = np.argsort(labels.astype(np.int16), kind="stable")
    ends = np.cumsum(np.bincount(labels, minlength=k))
    x, y = points[:, 0], points[:, 1]
    return [_hull(x[members], y[members]) for members in np.split(order, ends[:-1])]


def enclosed(points: Floats, outline: Floats) -> Bools:
    """Which points lie inside any closed outline, by the even-odd rule."""
    order = np.argsort(points[:, 1])
    x, y = points[order, 0], points[order, 1]
    inside = np.zeros(len(points), dtype=bool)
    for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, -1, axis=0), strict=True):
        if y0 != y1:
            level = slice(*np.searchsorted(y, sorted((y0, y1))))
            inside[order[level]] ^= x[level] < x0 + (y[level] - y0) * ((x1 - x0) / (y1 - y0))
    return inside


def _hull(x: Floats, y: Floats) -> Floats:
    """Quickhull."""
    if not len(x):
        return np.empty((0, 2))
    left = x.min(), y[x == x.min()].min()
    right = x.max(), y[x == x.max()].max()
    if left == right:
        return np.array([left])
    corners = []
    edges = [(right, left, x, y), (left, right, x, y)]
    while edges:
        start, end, x, y = edges.pop()
        beyond = (x - start[0]) * (end[1] - start[1]) - (y - start[1]) * (end[0] - start[0])
        outside = beyond > 0
        if outside.any():
            apex = x[beyond.argmax()], y[beyond.argmax()]
            x, y = x[outside], y[outside]
            edges += [(apex, end, x, y), (start, apex, x, y)]
        else:
            corners.append(start)
    return np.array(corners)
