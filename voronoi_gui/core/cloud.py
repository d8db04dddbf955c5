"""The points under study, with the scale of each column. Immutable, and cheap to edit."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voronoi_gui.core.arrays import Bools, Box, Floats, Ints, relative
from voronoi_gui.core.checks import (
    InputError,
    as_labels,
    as_points,
    as_weights,
    check_some_weight,
    numbered,
)
from voronoi_gui.core.engine import dispatch
from voronoi_gui.core.engine.block import Block, Leap, Raster
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import TINY_UNIT, Inertia, Summaries
from voronoi_gui.translation import tr


@dataclass(frozen=True, eq=False)
class Cloud:
    """Points that each have a row number. Per-point arrays are in order of row number.

    Points and centres always stay in the user's units. Standardising only changes `scale`, by
    which each coordinate difference is multiplied. Any thread may call any method.
    """

    blocks: tuple[Block, ...]
    standardized: bool | tuple[bool, ...] = False  # for all columns, or for each

    @classmethod
    def of(
        cls,
        points: ArrayLike,
        rows: Ints | None = None,
        progress: Progress | None = None,
        weights: ArrayLike | None = None,
        may_load: bool = True,
    ) -> Cloud:
        """Check the points and index them if they are many. `rows` ascends; by default 0, 1, …

        Unless it `may_load` kernels, NumPy serves where they are not at hand.
        """
        array = as_points(points, flat=True)
        checked = as_weights(weights, len(array))
        check_some_weight(checked)
        return cls((dispatch.block_of(array, rows, checked, progress, may_load),))

    def prepared(self, k: int, progress: Progress | None = None, apart: bool = False) -> Cloud:
        """An equal cloud, as fast as it can be with about k centres. Slow: it may compile, in
        another process if asked to do so `apart`. Only a run on the result may load more."""
        return self._with_blocks(dispatch.prepared(self.blocks, k, progress or Progress(), apart))

    @property
    def is_compiled(self) -> bool:
        """Whether `prepared` would only have to load its kernels."""
        return dispatch.is_compiled(self.blocks)

    def frame_cost(self, k: int) -> float:
        """Roughly how many seconds one `summarise` takes."""
        return sum(block.cost(k) for block in self.blocks)

    def for_one_run(self) -> Cloud:
        """An equal cloud for one thread, which may work out each step from the one before."""
        return self._with_blocks(tuple(block.for_one_run() for block in self.blocks))

    def with_standardized(self, standardized: bool | tuple[bool, ...]) -> Cloud:
        if isinstance(standardized, tuple) and len(standardized) != self.p:
            raise ValueError(f"Expected {self.p} flags, one for each column.")
        return replace(self, standardized=standardized)

    def without(self, rows: Ints) -> Cloud:
        """The cloud less those of the rows that it has."""
        if not len(rows):
            return self
        return self._with_blocks(tuple(block.without(rows) for block in self.blocks))

    def without_weightless(self) -> Cloud:
        """The cloud less the points that have no say. Its classes have the same moments."""
        weights = self.relative_weights
        return self if weights is None or weights.all() else self.without(self.rows[weights == 0])

    def plus(self, rows: Ints, points: Floats, weights: ArrayLike | None = None) -> Cloud:
        """The cloud with more points, whose rows ascend and are not in it yet.

        Points that have no weights, old or new, weigh 1 beside those that have.
        """
        if not len(rows):
            return self
        block = dispatch.block_of(
            as_points(points), rows, as_weights(weights, len(rows)), may_load=False
        )
        return self._with_blocks((*self.blocks, block))

    @property
    def n(self) -> int:
        return sum(len(block) for block in self.blocks)

    @property
    def p(self) -> int:
        return self.blocks[0].p

    @cached_property
    def rows(self) -> Ints:
        return self._in_row_order([block.rows for block in self.blocks])

    @cached_property
    def points(self) -> Floats:
        return self._in_row_order([block.points for block in self.blocks])

    @property
    def weighted(self) -> bool:
        return any(block.weighted for block in self.blocks)

    @cached_property
    def weights(self) -> Floats | None:
        if not self.weighted:
            return None
        return self._in_row_order(
            [np.ones(len(own)) if own.weights is None else own.weights for own in self.blocks]
        )

    @cached_property
    def relative_weights(self) -> Floats | None:
        return None if self.weights is None else relative(self.weights)

    @cached_property
    def relative_mass(self) -> float:
        """The sum of the relative weights, or n."""
        return float(self.n if self.relative_weights is None else self.relative_weights.sum())

    @cached_property
    def whole(self) -> Summaries:
        whole = Summaries.joined([block.whole for block in self.blocks])
        tiny = whole.tiny_columns
        if self.n and tiny.any() and self.bounds[:, tiny].any():
            return summaries_of(self.points, np.zeros(self.n, dtype=np.intp), 1, self.weights)
        return whole

    @cached_property
    def scale(self) -> Floats:
        return (
            self.whole.standard_scale(self.standardized) if self.standardized else np.ones(self.p)
        )

    @cached_property
    def bounds(self) -> Floats:
        """The least and the greatest value of each column, shape (2, p)."""
        each = np.array([block.bounds for block in self.blocks])
        return np.array([each[:, 0].min(axis=0), each[:, 1].max(axis=0)])

    def find(self, rows: Ints) -> tuple[Ints, Floats]:
        """Those of the rows that are in the cloud, in no set order, and their points."""
        return _gathered([block.find(rows) for block in self.blocks])

    def labels(self, centres: Floats) -> Ints:
        """The Voronoi partition of the centres."""
        return self._in_row_order([block.labels(centres, self.scale) for block in self.blocks])

    def summarise(self, centres: Floats, afresh: bool = False) -> Summaries:
        """The classes of the Voronoi partition of the centres. Within one run, the last bits of
        the scatters depend on the steps before, unless they are worked out `afresh`."""
        if self._has_tiny_units:
            labels, units = self.labels(centres), self.whole.units
            return Summaries.of(self.points, labels, len(centres), units, self.weights)
        ways = (block.summarise_afresh if afresh else block.summarise for block in self.blocks)
        return Summaries.joined([way(centres, self.scale) for way in ways])

    def leap(self, centres: Floats, fixed: Bools | None, most: float) -> Leap:
        """See `Block.leap`."""
        if len(self.blocks) > 1 or self._has_tiny_units:
            return None
        return self.blocks[0].leap(centres, self.scale, fixed, most)

    def count_changed(self, before: Floats, after: Floats) -> int:
        """How many points change class when the centres move."""
        return sum(block.count_changed(before, after, self.scale) for block in self.blocks)

    def within(self, box: Box, limit: int | None = None) -> tuple[Ints, Floats] | None:
        """The rows and points in a box of the plane, in no set order; None if over `limit`."""
        found = []
        for block in self.blocks:
            part = block.within(box, limit)
            if part is None:
                return None
            found.append(part)
            if limit is not None:
                limit -= len(part[0])
        return _gathered(found)

    def raster(self, box: Box, width: int, height: int, with_rows: bool = False) -> Raster:
        """Bin the points in a box of the plane into pixels."""
        raster = Raster(
            np.zeros((height, width), dtype=np.int32),
            np.full((height, width), -1, dtype=np.int32) if with_rows else None,
            np.zeros((height, width)) if self.weighted else None,
        )
        for block in self.blocks:
            block.add_to_raster(raster, box)
        return raster

    @cached_property
    def _has_tiny_units(self) -> bool:
        """Blocks know only units of 1."""
        return bool(self.standardized and np.ndim(self.whole.units))

    def _with_blocks(self, blocks: tuple[Block, ...]) -> Cloud:
        return self if blocks == self.blocks else replace(self, blocks=blocks)

    def _in_row_order(self, parts: list[NDArray[Any]]) -> NDArray[Any]:
        if len(parts) == 1:
            return parts[0]
        rows = np.concatenate([block.rows for block in self.blocks[1:]])
        order = np.argsort(rows)
        places = np.searchsorted(self.blocks[0].rows, rows[order])
        return np.insert(parts[0], places, np.concatenate(parts[1:])[order], axis=0)


def _gathered(parts: list[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])


def as_cloud(
    points: ArrayLike | Cloud, standardize: bool = False, weights: ArrayLike | None = None
) -> Cloud:
    """What a public function makes of its `points`: a cloud that has some mass."""
    if not isinstance(points, Cloud):
        cloud = Cloud.of(points, weights=weights)
    elif weights is None:
        cloud = points
    else:
        cloud = Cloud.of(points.points, points.rows, None, weights)
        cloud = cloud.with_standardized(points.standardized)
    if not cloud.n:
        raise InputError(tr("There are no points."))
    if cloud.weighted:
        check_some_weight(cloud.whole.masses)
    return cloud.with_standardized(True) if standardize else cloud


def summaries_of(points: Floats, labels: Ints, k: int, weights: Floats | None = None) -> Summaries:
    """The classes 0 … k − 1 of any partition, by the fastest means."""
    classes = dispatch.classes_of(points, labels, k, weights)
    tiny = classes.tiny_columns
    if tiny.any() and points[:, tiny].any():
        return Summaries.of(points, labels, k, np.where(tiny, TINY_UNIT, 1), weights)
    return classes


def inertia(
    points: ArrayLike,
    labels: ArrayLike,
    *,
    standardize: bool = False,
    weights: ArrayLike | None = None,
) -> Inertia:
    """J, J_W and J_M of any partition. Points with equal labels form a class."""
    array = as_points(points, flat=True)
    if not len(array):
        raise InputError(tr("There are no points."))
    checked = as_weights(weights, len(array))
    check_some_weight(checked)
    classes = summaries_of(array, *numbered(as_labels(labels, len(array))), checked)
    return classes.inertia(classes.standard_scale(standardize))
