"""A set of points with row numbers, and every question asked of it, answered in plain NumPy."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools, Box, Floats, Ints, frozen, look_up
from voronoi_gui.core.engine.sums import offsets
from voronoi_gui.core.engine.sums.offsets import OffsetSums
from voronoi_gui.core.summaries import Summaries, weight_unit_for
from voronoi_gui.core.voronoi import nearest

# Fewer points give the same bits in NumPy as in kernels. From here on, results need kernels.
MANY_POINTS = 150_000
FEW_POINTS = 4096  # an index over fewer does not pay
TILED_COLUMNS = 48  # up to here, points are screened in tiles; wider ones by their directions
_SIDE_BY_SIDE = 64  # rows

Leap = tuple[Floats, int] | None


def is_tiled(p: int, k: int) -> bool:
    """Whether a run is quicker comparing every point with every centre in tiles than keeping
    bounds. The costs are nanoseconds for a point; bounds skip more of many groups."""
    groups = -(-k // 16)
    with_bounds = 22 + min(groups, 2 + 0.3 * groups) * (0.21 * p + 5.5)
    return p <= 2 or (p <= 128 and k * (0.027 * p + 0.085) < with_bounds)


@dataclass(frozen=True, eq=False)
class Raster:
    """Points binned into (height, width) pixels. Row 0 is at ymin, column 0 at xmin."""

    counts: Ints
    rows: Ints | None  # the highest row number in each pixel, or −1
    masses: Floats | None = None  # the total weight in each pixel, if the points have weights


class Block:
    """Points in order of row number. Faster kinds of block give the same answers."""

    def __init__(
        self, points: Floats, rows: Ints | None = None, weights: Floats | None = None
    ) -> None:
        self._points = points
        self._weights = None if weights is None else np.ascontiguousarray(weights, np.float64)
        self.weighted = weights is not None
        counted = rows is None or not len(rows) or (rows[0] == 0 and rows[-1] == len(rows) - 1)
        self._rows = None if counted else rows  # None for 0, 1, 2, …

    def __len__(self) -> int:
        return len(self._points)

    @property
    def p(self) -> int:
        return int(self._points.shape[1])

    @cached_property
    def points(self) -> Floats:
        return self._points

    @cached_property
    def rows(self) -> Ints:
        return np.arange(len(self)) if self._rows is None else self._rows

    @cached_property
    def weights(self) -> Floats | None:
        return self._weights

    @cached_property
    def weight_unit(self) -> float | None:
        return weight_unit_for(self.weights, self.points) if self.weighted else None

    @cached_property
    def weights_in_unit(self) -> Floats | None:
        """As kernels take them."""
        weights, unit = self.weights, self.weight_unit
        return weights if weights is None or unit in (None, 1) else weights / unit

    def rows_at(self, places: NDArray[Any]) -> Ints:
        """The rows at some places, where the first point is at place 0."""
        return places if self._rows is None else self._rows[places]

    def places_of(self, rows: Ints) -> Ints:
        """Where those of the rows that are here are."""
        if self._rows is None:
            return rows[(rows >= 0) & (rows < len(self))].astype(np.intp, copy=False)
        places, found = look_up(rows, self._rows)
        return places[found]

    def cost(self, k: int) -> float:
        """Roughly how many seconds `summarise` takes."""
        return 1e-4 + len(self) * (self.p + 2) * (k + 7) * 3e-9

    def without(self, rows: Ints) -> Block:
        places = self.places_of(rows)
        if not len(places):
            return self
        keep = np.ones(len(self), dtype=np.bool_)
        keep[places] = False
        weights = None if self.weights is None else self.weights[keep]
        return type(self)(self.points.compress(keep, axis=0), self.rows[keep], weights)

    def find(self, rows: Ints) -> tuple[Ints, Floats]:
        """Those of the rows that are here, and their points."""
        places = self.places_of(rows)
        return self.rows_at(places), self.points[places]

    @cached_property
    def whole(self) -> Summaries:
        return self.classes(np.zeros(len(self), dtype=np.intp), 1)

    @cached_property
    def bounds(self) -> Floats:
        """The least and the greatest value of each column, shape (2, p)."""
        # NumPy is slow to reduce short rows, so many are first laid side by side.
        folded = len(self) - len(self) % _SIDE_BY_SIDE
        long_rows, found = self.points[:folded].reshape(-1, _SIDE_BY_SIDE * self.p), []
        for bound, start in ((np.minimum, np.inf), (np.maximum, -np.inf)):
            few = bound.reduce(long_rows, initial=start).reshape(-1, self.p)
            found.append(bound.reduce(np.concatenate([few, self.points[folded:]])))
        return np.array(found)

    def for_one_run(self) -> Block:
        """An equal block for one thread, which may remember each step for the next."""
        return self

    def labels(self, centres: Floats, scale: Floats) -> Ints:
        return nearest(self.points, centres, scale)

    def shared_labels(self, centres: Floats, scale: Floats) -> Ints:
        """The labels, in an array that the block may keep, and so nobody may change."""
        return self.labels(centres, scale)

    def classes(self, labels: Ints, k: int) -> Summaries:
        return Summaries.of(self.points, labels, k, weights=self.weights)

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        return self.classes(self.shared_labels(centres, scale), len(centres))

    def summarise_afresh(self, centres: Floats, scale: Floats) -> Summaries:
        """As `summarise`, down to last bits that owe nothing to earlier steps."""
        return self.summarise(centres, scale)

    def offset_sums(self) -> OffsetSums:
        return offsets.offset_sums

    def leap(self, centres: Floats, scale: Floats, fixed: Bools | None, most: float) -> Leap:
        """The centres at the end of a run of at `most` some steps, and how many it has, if there is
        a quicker way to them than step by step."""
        return None

    def count_changed(self, before: Floats, after: Floats, scale: Floats) -> int:
        changed = self.shared_labels(before, scale) != self.shared_labels(after, scale)
        return int(np.count_nonzero(changed))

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
        if raster.masses is not None:
            weights = 1.0 if self.weights is None else self.weights[inside]
            np.add.at(raster.masses.reshape(-1), pixels, weights)
        if raster.rows is not None:
            np.maximum.at(raster.rows.reshape(-1), pixels, self.rows[inside].astype(np.int32))


class RememberingBlock(Block):
    """Keeps its last two partitions: a frame asks for the classes, then for the labels, and for
    what has changed since the frame before."""

    _latest: tuple[tuple[bytes, Ints], ...] = ()

    def labels(self, centres: Floats, scale: Floats) -> Ints:
        return self.shared_labels(centres, scale).astype(np.intp)

    def shared_labels(self, centres: Floats, scale: Floats) -> Ints:
        key, latest = np.asarray(centres, np.float64).tobytes() + scale.tobytes(), self._latest
        for known, labels in latest:
            if known == key:
                return labels
        labels = frozen(self.nearest(centres, scale))
        self._latest = (key, labels), *latest[:1]
        return labels

    def nearest(self, centres: Floats, scale: Floats) -> Ints:
        """The labels, worked out."""
        raise NotImplementedError


class RunBlock(RememberingBlock):
    """A block during one run. Its steps may take short cuts that change the last bits of a
    scatter, but what stays comes from the source."""

    def __init__(self, source: Block) -> None:
        super().__init__(source.points, source._rows, source.weights)
        self._source = source

    @cached_property
    def whole(self) -> Summaries:
        return self._source.whole

    def cost(self, k: int) -> float:
        return self._source.cost(k)

    def without(self, rows: Ints) -> Block:
        return self._source.without(rows)

    def summarise_afresh(self, centres: Floats, scale: Floats) -> Summaries:
        labels, source = self.shared_labels(centres, scale), self._source
        if len(self) < FEW_POINTS:
            return source.classes(labels, len(centres))
        given = source.points, labels, source.weights_in_unit, source.offset_sums()
        return offsets.rescattered(self.summarise(centres, scale), *given)
