"""Room for names beside points: greedy point-feature labelling with fixed candidate places.

A box is (x, y, half its width, half its height), in pixels. A name goes right beside its point
only if everything else is clearly farther from it. Otherwise it goes farther out, on a leader.
"""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints

# Lower right first, since a centre's badge is at its upper right.
_SIDES = np.array([(1, 1), (1, 0), (-1, 1), (-1, 0), (0, 1), (-1, -1), (1, -1), (0, -1)])
_LEADERS = (0, 13, 26, 42, 60)  # lengths
_ATTEMPTS = 3
_SLIGHT = 0.5  # a name may cover a point with less than this share of its own point's radius
_CORE = (1, 1, 0.5, 0.5)  # the part of an obstacle that a leader must miss
_BESIDE, _CLEARER, _CLEAR = 2.0, 6.0, 3.0  # from its point; by how much more from others; at least


@dataclass(frozen=True, eq=False)
class Placed:
    names: Ints  # which of them
    boxes: Floats
    leaders: Floats  # (x1, y1, x2, y2), for those that have one


class Labelling:
    """The first points have names, of the given sizes, and choose their places in order.

    What depends only on the points is worked out once, so names hold still while centres move.
    """

    def __init__(
        self,
        points: Floats,
        sizes: Floats,
        radius: float | Floats,
        area: Floats,
        zoom: float,
        few: bool,
        rule: float = np.inf,
    ) -> None:
        """`area` is the box that names must stay in, and `few` points must all be named, if
        need be on long leaders or out of order. No name lies across the height `rule`.
        `radius` is that of all points, or of each."""
        self._points, self._zoom, self._few = points, zoom, few
        lengths = np.repeat(_LEADERS if few else _LEADERS[:2], len(_SIDES)) * zoom
        sides = np.resize(_SIDES, (len(lengths), 2))
        self._directions = sides / np.hypot(*sides.T)[:, None]
        self._led, self._radii = lengths > 0, np.broadcast_to(radius, len(points))[:, None]
        radii = self._radii[: len(sizes)]
        self._reaches = radii + _BESIDE * zoom + lengths
        self._room = np.where(self._led, _CLEAR, _BESIDE + _CLEARER) * zoom
        own, halves = points[: len(sizes), None], sizes[:, None] / 2
        ends = own + self._directions * self._reaches[:, :, None]
        starts = own + self._directions * radii[:, :, None]
        self._boxes = np.concatenate(np.broadcast_arrays(ends + sides * halves, halves), axis=2)
        self._leaders = np.concatenate([starts, ends], axis=2)
        stems = np.concatenate([(starts + ends) / 2, abs(ends - starts) / 2], axis=2)
        self._names_and_leaders = np.stack([self._boxes, stems], axis=2)
        inside = (abs(self._boxes[..., :2] - area[:2]) + halves <= area[2:]).all(axis=2)
        inside &= abs(self._boxes[..., 1] - rule) > halves[..., 1]
        self._possible = inside & self._clear_of_points(points, sizes)
        self._usual = np.full(len(sizes), -1)
        self._settle(self._usual, np.arange(len(sizes)), self._possible)
        if few:
            self._usual = self._completed(self._usual, self._possible)

    def around(self, obstacles: Floats) -> Placed:
        """Only a name that one of these boxes comes near gives way."""
        chosen = self._usual.copy()
        names = np.flatnonzero(chosen >= 0)
        if len(obstacles) and len(names):
            ousted = names[~self._free_of(obstacles, names, chosen[names, None])[:, 0]]
            if len(ousted):
                chosen[ousted] = -1
                self._settle(chosen, ousted, self._free_of(obstacles, ousted))
                if self._few and (chosen[ousted] < 0).any():
                    chosen = self._completed(
                        chosen, self._free_of(obstacles, np.arange(len(chosen)))
                    )
                names = np.flatnonzero(chosen >= 0)
        slots = chosen[names]
        return Placed(
            names, self._boxes[names, slots], self._leaders[names, slots][self._led[slots]]
        )

    def _free_of(self, obstacles: Floats, names: Ints, slots: Ints | None = None) -> Bools:
        """For each of the names, which of its places (or of `slots`) can be had."""
        at = names[:, None], np.arange(len(self._room)) if slots is None else slots
        gaps = _gaps(self._boxes[at][:, :, None], obstacles).min(axis=2)
        free = self._possible[at] & (gaps >= self._room[at[1]])
        if self._few:  # a leader may leave the ring round its point, but cross nothing else
            inside = abs(self._points[names, None] - obstacles[:, :2]) <= obstacles[:, 2:]
            own = inside[..., 0] & inside[..., 1]
            crossed = _gaps(self._names_and_leaders[at][:, :, None, 1], obstacles * _CORE) == 0
            free &= ~(crossed & ~own[:, None]).any(axis=2)
        return np.asarray(free)

    def _completed(self, chosen: Ints, possible: Bools) -> Ints:
        """Let the names that were crowded out choose first, if that makes room for all."""
        hopeful, order, attempt = possible.any(axis=1), np.arange(len(chosen)), chosen
        for _ in range(_ATTEMPTS):
            if (attempt[hopeful] >= 0).all():
                break
            order = order[np.argsort(attempt[order] >= 0, kind="stable")]
            attempt = np.full(len(chosen), -1)
            self._settle(attempt, order, possible[order])
        return attempt if (attempt[hopeful] >= 0).all() else chosen

    def _clear_of_points(self, points: Floats, sizes: Floats) -> Bools:
        x, y = points.T
        reach = self._reaches[:, -1:] + self._room[0] + self._radii.T
        near = abs(x[: len(sizes), None] - x) < sizes[:, :1] + reach
        near &= abs(y[: len(sizes), None] - y) < sizes[:, 1:] + reach
        name, other = np.nonzero(near)  # a point is near itself, so every name has a pair
        # Relative to its own point, single precision is ample.
        middles = (self._boxes[..., :2] - points[: len(sizes), None]).astype(np.float32)
        offsets = (points[other] - points[name]).astype(np.float32)
        halves = (sizes[name] / 2).astype(np.float32)
        across, up = (
            np.maximum(abs(middles[..., axis][name] - offsets[:, [axis]]) - halves[:, [axis]], 0)
            for axis in (0, 1)
        )
        own, radii = self._radii[name], self._radii[other]
        blocked = across * across + up * up < ((self._room + radii) ** 2).astype(np.float32)
        # A leader must not run through another point, unless that lies on its own.
        along = offsets @ self._directions.T.astype(np.float32)
        aside = (offsets * offsets).sum(axis=1, keepdims=True) - along * along
        blocked |= (along > own / 2) & (along < self._reaches[name]) & (aside < radii**2 / 2)
        blocked[(name == other) | (radii < own * _SLIGHT)[:, 0]] = False
        firsts = np.searchsorted(name, np.arange(len(sizes)))
        return np.asarray(~np.logical_or.reduceat(blocked, firsts))

    def _settle(self, chosen: Ints, names: Ints, possible: Bools) -> None:
        """Give each of the names the first of its possible places that is still free."""
        done = np.flatnonzero(chosen >= 0)
        both, count = self._names_and_leaders, 2 * len(done)
        taken = np.empty((4, 2 * len(chosen)))
        taken[:, :count] = both[done, chosen[done]].reshape(-1, 4).T
        margins = np.array([[[4], [1]], [[1], [1]]]) * self._zoom
        hopeful = possible.any(axis=1)
        for name, allowed in zip(names[hopeful].tolist(), possible[hopeful], strict=True):
            slots = np.flatnonzero(allowed)
            wanted = both[name, slots, :, :, None]
            apart = abs(wanted[:, :, :2] - taken[:2, :count]) - wanted[:, :, 2:]
            close = apart - taken[2:, :count] < margins
            free = slots[~(close[:, :, 0] & close[:, :, 1]).any(axis=(1, 2))]
            if len(free):
                chosen[name], taken[:, count : count + 2] = free[0], both[name, free[0]].T
                count += 2


def _gaps(first: Floats, second: Floats) -> Floats:
    """The distances between boxes, broadcast against each other."""
    across, up = (
        np.maximum(abs(first[..., a] - second[..., a]) - first[..., a + 2] - second[..., a + 2], 0)
        for a in (0, 1)
    )
    return np.asarray(np.sqrt(across * across + up * up))
