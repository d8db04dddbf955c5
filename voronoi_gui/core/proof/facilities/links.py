"""Which points are near which facility, and the trimming of their prices."""

from typing import Any, NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import Places, as_place, inlined, kernel
from voronoi_gui.core.engine.quads import QUAD, any_less, read, spread, summed, write
from voronoi_gui.core.engine.vectors import following, greater, lesser, where_less
from voronoi_gui.core.proof.facilities.bundles import DISTRICT, Bundles
from voronoi_gui.core.proof.limits import ProofBudget

_TRIMS = 2
_REACH = 1.25  # of a point's disc, squared: room for prices and centres to move
_LINKS_AT_ONCE = 1 << 18


class Links(NamedTuple):
    """For each facility, the bundles near it and the part of each point that it serves."""

    starts: Ints
    points: Places  # the first of each bundle
    parts: Floats  # four to a link

    @classmethod
    def of_classes(cls, bundles: Bundles, classes: Bools) -> Links:
        """Each facility serves one class in full."""
        labels = bundles.inward(classes.argmax(axis=0).astype(float), -1).reshape(-1, QUAD)
        owners, linked = np.nonzero((labels == np.arange(len(classes))[:, None, None]).any(axis=2))
        parts = (labels[linked] == owners[:, None]).astype(float).ravel()
        starts = np.searchsorted(owners, np.arange(len(classes) + 1))
        return cls(starts, QUAD * linked.astype(np.uint32), parts)

    def in_use(self) -> Links:
        """Only those by which something is served."""
        parts = self.parts.reshape(-1, QUAD)
        used = np.flatnonzero(np.einsum("ij->i", parts))
        return Links(np.searchsorted(used, self.starts), self.points[used], parts[used].ravel())


def relinked(
    bundles: Bundles,
    prices: Floats,
    centres: Floats,
    old: Links,
    inheritance: tuple[Ints, Ints],
    budget: ProofBudget,
) -> Links:
    """Links for new centres. The old facility sources[i] hands its parts to the centre heirs[i],
    where `inheritance` is the ascending heirs and the sources."""
    (heirs, sources), axes = inheritance, bundles.axes
    radii = _REACH * bundles.radii(prices).clip(0)
    ends = (axes + np.multiply.outer([-1, 1], np.sqrt(radii))[:, None]).reshape(
        2, len(axes), -1, DISTRICT
    )
    boxes = np.array([ends[0].min(axis=2), ends[1].max(axis=2)])
    latest, done = np.empty(len(radii) // QUAD, np.intp), 0
    room = len(latest) + min(_LINKS_AT_ONCE, len(centres) * len(latest))
    starts, points, parts = [np.zeros(1, np.intp)], [], []
    while done < len(centres):
        rest, first = centres[done:], np.searchsorted(heirs, done)
        new = Links(
            np.zeros(len(rest) + 1, np.intp), np.empty(room, np.uint32), np.empty(QUAD * room)
        )
        inherited = heirs[first:] - done, old, sources[first:]
        fitted = _relink(axes, radii, boxes, rest, *inherited, new, latest)
        count, done = new.starts[fitted], done + fitted
        starts.append(new.starts[1 : fitted + 1] + starts[-1][-1])
        points.append(new.points[:count])
        parts.append(new.parts[: QUAD * count])
        budget.spend(200_000 + fitted * boxes.size + 40 * count)
    return Links(np.concatenate(starts), np.concatenate(points), np.concatenate(parts))


def trimmed(
    bundles: Bundles, prices: Floats, centres: Floats, links: Links, rents: Floats
) -> Floats:
    """Lower prices, at which these centres make no more than their rents."""
    own, surpluses = bundles.inward(prices, -1), rents.copy()
    _trim(bundles, own, centres, links, np.empty(0, np.intp), surpluses)
    order = np.argsort(-surpluses)[: np.count_nonzero(surpluses > 0)]
    _trim(bundles, own, centres, links, order, rents.copy())
    return bundles.outward(own)


@kernel
def _relink(
    axes: Floats,
    radii: Floats,
    boxes: Floats,
    centres: Floats,
    heirs: Ints,
    old: Links,
    sources: Ints,
    new: Links,
    latest: Ints,
) -> int:
    """Link each centre to the bundles with a point within a squared radius of it, which none has
    outside its district's box. `latest` is room for each bundle's last link. Returns how many
    centres fitted."""
    zero, count, handed = spread(0.0), 0, 0
    for bundle in range(len(latest)):
        latest[bundle] = -1
    for j in range(len(centres)):
        start, plane = count, plane_about(axes, centres[j])
        if count + len(latest) > len(new.points):
            return j
        while handed < len(heirs) and heirs[handed] == j:
            for link in range(old.starts[sources[handed]], old.starts[sources[handed] + 1]):
                parts, i = read(old.parts, QUAD * link, zero), old.points[link]
                if any_less(zero, parts):
                    count = _link(new, latest, start, count, i)
                    place = QUAD * latest[i // QUAD]
                    write(new.parts, place, read(new.parts, place, zero) + parts)
            handed += 1
        for district in range(boxes.shape[2]):
            near = True
            for axis in range(len(axes)):
                middle = centres[j, axis]
                near &= (boxes[0, axis, district] < middle) & (middle < boxes[1, axis, district])
            for i in range(DISTRICT * district, DISTRICT * (district + near), QUAD):
                if any_less(squares_to(plane, i), read(radii, i, zero)):
                    count = _link(new, latest, start, count, i)
        new.starts[j + 1] = count
    return len(centres)


@inlined
def _link(links: Links, latest: Ints, start: int, count: int, i: int) -> int:
    """Add a link, unless there is one to that bundle from `start` on. Returns the new count."""
    if latest[i // QUAD] >= start:
        return count
    links.points[count], latest[i // QUAD] = i, count
    write(links.parts, QUAD * count, spread(0.0))
    return count + 1


@inlined
def plane_about(axes: Floats, centre: Floats) -> tuple[Any, ...]:
    """What `offsets_in` and `squares_to` need, with the first two axes at hand in registers."""
    second = min(1, len(centre) - 1)
    middle = spread(centre[0]), spread(centre[second])
    return axes[0], axes[second], middle, spread(float(second)), axes, centre


@inlined
def offsets_in(plane: tuple[Any, ...], i: int) -> tuple[Any, Any]:
    """Those of the bundle that begins at i. On a line, the second are 0."""
    xs, ys, (x, y), has_second = plane[:4]
    return read(xs, i, x) - x, (read(ys, i, y) - y) * has_second


@inlined
def squares_to(plane: tuple[Any, ...], i: int) -> Any:
    (x, y), (axes, centre) = offsets_in(plane, i), plane[4:]
    squares, axis = x * x + y * y, as_place(2)
    while axis < as_place(len(centre)):
        offsets = read(axes[axis], i, squares) - spread(centre[axis])
        squares, axis = squares + offsets * offsets, following(axis)
    return squares


@kernel
def _trim(
    bundles: Bundles, prices: Floats, centres: Floats, links: Links, order: Ints, excess: Floats
) -> None:
    """Take away the surplus of each centre in turn, by lowering the prices of its points alike.
    `excess` holds the rents, and gets the surpluses. If `order` is empty, no price changes."""
    zero = spread(0.0)
    for turn in range(len(order) or len(centres)):
        j = order[turn] if len(order) else turn
        points, rent = links.points[links.starts[j] : links.starts[j + 1]], excess[j]
        plane = plane_about(bundles.axes, centres[j])
        for _ in range(_TRIMS):
            profit = mass = zero
            for i in points:
                weights = read(bundles.weights, i, zero)
                gains = read(prices, i, zero) - weights * squares_to(plane, i)
                profit, mass = (
                    profit + greater(gains, zero),
                    mass + where_less(zero, gains, weights, zero),
                )
            excess[j] = summed(profit) - rent
            if not (len(order) and excess[j] > 0 and summed(mass) > 0):
                break
            cut = spread(excess[j] / summed(mass))
            for i in points:
                weights, own = read(bundles.weights, i, zero), read(prices, i, zero)
                gains = own - weights * squares_to(plane, i)
                write(prices, i, own - lesser(greater(gains, zero), weights * cut))
