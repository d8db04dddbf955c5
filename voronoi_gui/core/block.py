"""A set of points with row numbers, and every question asked of it, answered in plain NumPy."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voronoi_gui.core.arrays import Box, Floats, Ints
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.core.voronoi import nearest


@dataclass(frozen=True, eq=False)
class Raster:
    """Points binned into (height, width) pixels. Row 0 is at ymin, column 0 at xmin."""

    counts: Ints
    rows: Ints | None  # the highest row number in each pixel, or −1


class Block:
    """Points in order of row number. Faster kinds of block give the same answers."""

    def __init__(self, points: Floats, rows: Ints) -> None:
        self.points = points
        self.rows = rows

    def __len__(self) -> int:
        return len(self.rows)

    def without(self, rows: Ints) -> "Block":
        keep = ~np.isin(self.rows, rows)
        return Block(self.points[keep], self.rows[keep])

    def find(self, rows: Ints) -> tuple[Ints, Floats]:
        """Those of the rows that are here, and their points."""
        places = np.searchsorted(self.rows, rows)
        inside = places < len(self)
        places = places[inside][self.rows[places[inside]] == rows[inside]]
        return self.rows[places], self.points[places]

    @cached_property
    def whole(self) -> Summaries:
        return Summaries.of(self.points, np.zeros(len(self), dtype=np.intp), 1)

    @cached_property
    def bounds(self) -> Floats:
        """The least and the greatest value of each column, shape (2, p)."""
        return np.array(
            [self.points.min(axis=0, initial=np.inf), self.points.max(axis=0, initial=-np.inf)]
        )

    def labels(self, centres: Floats, scale: Floats) -> Ints:
        return nearest(self.points, centres, scale)

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        return Summaries.of(self.points, self.labels(centres, scale), len(centres))

    def count_changed(self, before: Floats, after: Floats, scale: Floats) -> int:
        return int(np.count_nonzero(self.labels(before, scale) != self.labels(after, scale)))

    def within(self, box: Box, limit: int | None) -> tuple[Ints, Floats] | None:
        x, y = self.points.T
        inside = np.flatnonzero((x >= box[0]) & (x <= box[2]) & (y >= box[1]) & (y <= box[3]))
        if limit is not None and len(inside) > limit:
            return None
        return self.rows[inside], self.points[inside]

    def add_to_raster(self, raster: Raster, box: Box) -> None:
        height, width = raster.counts.shape
        across = (self.points[:, 0] - box[0]) * (width / (box[2] - box[0]))
        up = (self.points[:, 1] - box[1]) * (height / (box[3] - box[1]))
        inside = (across >= 0) & (across < width) & (up >= 0) & (up < height)
        pixels = up[inside].astype(np.intp) * width + across[inside].astype(np.intp)
        np.add.at(raster.counts.reshape(-1), pixels, np.int32(1))
        if raster.rows is not None:
            np.maximum.at(raster.rows.reshape(-1), pixels, self.rows[inside].astype(np.int32))
