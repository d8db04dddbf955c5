"""Many convex polygons in one array, so that NumPy cuts them all at once."""

from typing import NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints


class HalfPlanes(NamedTuple):
    """For each polygon, the part where normal·(x − through) ≤ level."""

    through: Floats  # (2, polygons)
    normal: Floats
    level: Floats | None = None  # None for 0


class Polygons(NamedTuple):
    """The corners of each polygon are together and in order. An empty one has none."""

    corners: Floats  # (2, corners)
    owners: Ints  # the number of each corner's polygon

    @classmethod
    def copies(cls, polygon: Floats, count: int) -> Polygons:
        return cls(np.tile(polygon.T, count), np.repeat(np.arange(count), len(polygon)))

    def cut(self, by: HalfPlanes) -> Polygons:
        corners, owners = self
        terms = (corners - by.through.take(owners, axis=1)) * by.normal.take(owners, axis=1)
        sides = terms[0] + terms[1]
        if by.level is not None:
            sides -= by.level[owners]
        outside = sides > 0
        if not np.count_nonzero(outside):
            return self
        before, inside = self._predecessors(), sides < 0
        crossing = (inside & outside[before]) | (outside & inside[before])
        ends = crossing.nonzero()[0]
        starts = before[ends]
        shares, first = sides[starts] / (sides[starts] - sides[ends]), corners.take(starts, axis=1)
        # A corner's place goes to the crossing before it, to itself, to both or to neither.
        room = np.add(crossing, ~outside, dtype=np.intp)
        kept = corners.repeat(room, axis=1)
        kept[:, (room.cumsum() - room)[ends]] = first + shares * (corners.take(ends, 1) - first)
        cut = Polygons(kept, owners.repeat(room))
        has_area = np.bincount(cut.owners)[cut.owners] > 2
        return cut if has_area.all() else cut.some(has_area)

    def some(self, chosen: Bools) -> Polygons:
        """The corners of a polygon must all be chosen, or none."""
        return Polygons(self.corners.compress(chosen, axis=1), self.owners[chosen])

    def each(self, count: int, origin: Floats) -> list[Floats]:
        """The (m, 2) polygons 0 … count − 1, moved so far."""
        corners = self.corners.T[np.argsort(self.owners, kind="stable")] + origin
        ends = np.bincount(self.owners, minlength=count).cumsum().tolist()
        return [corners[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def _predecessors(self) -> Ints:
        owners = self.owners
        lasts = np.concatenate([(owners[1:] != owners[:-1]).nonzero()[0], [len(owners) - 1]])
        before = np.arange(-1, len(owners) - 1)
        before[0], before[lasts[:-1] + 1] = lasts[0], lasts[1:]
        return before
