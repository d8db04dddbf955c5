"""A state's points, indexed for the mathematics and for the view."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voronoi_gui.core.arrays import Box, Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.engine.block import Block
from voronoi_gui.core.engine.dispatch import block_of
from voronoi_gui.core.plane import ColumnPlane, PrincipalPlane
from voronoi_gui.core.progress import Progress
from voronoi_gui.model.evaluation.following import Follower
from voronoi_gui.model.evaluation.index import Index, Remainder
from voronoi_gui.model.evaluation.outlines import scattered
from voronoi_gui.model.preparation.units import MapUnits
from voronoi_gui.model.state import Basis, State

# Spreads further apart than this would leave the data a thin strip on equal axes.
_UNEVEN = 6
_WEIGHTS_SAMPLED = 20_000
_OUTLINED = 16_000
_MOST_RANKED = 250_000  # points; more could not be ranked again for each edit
_HEAVY = 3  # times the usual weight
_OUTLYING = 30  # times the median weight


@dataclass(frozen=True, eq=False)
class Space:
    index: Index
    remainder: Remainder
    basis: Basis
    cloud: Cloud
    flat: Cloud

    @classmethod
    def of(cls, state: State, old: Space | None, progress: Progress | None, drawn: bool) -> Space:
        """Reuses whatever part of `old` still holds."""
        if old is not None and old.serves(state):
            return old
        index = Index.of(state, old.index if old else None, progress, drawn)
        return cls.over(index, state, old.remainder if old and old.index is index else None)

    @classmethod
    def over(cls, index: Index, state: State, earlier: Remainder | None = None) -> Space:
        dropped, edited, values = state.sheet.patch(state.source.read_columns)
        rows, points, weights = state.source.points_of(edited, values)
        remainder = Remainder.of(index, dropped, earlier)
        cloud = flat = remainder.cloud.plus(rows, points, weights)
        if remainder.flat is not remainder.cloud:
            flat = remainder.flat.plus(rows, state.plane.project(points), weights)
        return cls(index, remainder, state.basis, cloud.with_standardized(state.standardized), flat)

    def serves(self, state: State) -> bool:
        return self.basis == state.basis and self.index.serves(state)

    @property
    def has_mass(self) -> bool:
        cloud = self.cloud
        return cloud.n > 0 and (not cloud.weighted or bool(cloud.whole.masses[0] > 0))

    @cached_property
    def resolutions(self) -> Floats:
        """Per column, the least difference worth printing."""
        deviations: Floats = self.cloud.whole.deviations[0]
        return deviations / 500

    @cached_property
    def view_scale(self) -> Floats:
        """What a unit along each axis of the view counts for in a distance."""
        scale = np.ones(2)
        if isinstance(self.index.plane, ColumnPlane):
            axes = list(self.index.plane.axes)
            scale[: len(axes)] = self.cloud.scale[axes]
        return scale

    @property
    def is_uneven(self) -> bool:
        """Whether the two columns on view have ranges that are far apart."""
        is_map = isinstance(self.index.source.units, MapUnits)
        if self.flat.n < 3 or is_map or isinstance(self.index.plane, PrincipalPlane):
            return False
        low, high = sorted(np.ptp(self.flat.bounds, axis=0) * self.view_scale)
        return bool(0 < _UNEVEN * low < high) and not self.cloud.standardized

    @cached_property
    def usual_weight(self) -> float:
        """The mean of the positive weights, with the few huge ones cut down."""
        cloud = self.index.cloud if self.index.cloud.n > _WEIGHTS_SAMPLED else self.cloud
        if cloud.weights is None:
            return 1.0
        some = cloud.weights[:: 1 + cloud.n // _WEIGHTS_SAMPLED]
        some = some[some > 0] if some.any() else cloud.weights[cloud.weights > 0]
        if not len(some):
            return 1.0
        return float(np.minimum(some, min(_OUTLYING, len(some)) * np.median(some)).mean())

    def heaviest_in(self, box: Box, most: int) -> tuple[Ints, Floats, Floats]:
        """Of the points that stand out by weight: ascending rows, places and weights."""
        rows, places, weights = self._heavy
        inside = np.flatnonzero(((places >= box[:2]) & (places <= box[2:])).all(axis=1))[:most]
        inside = inside[np.argsort(rows[inside])]
        return rows[inside], places[inside], weights[inside]

    @cached_property
    def _heavy(self) -> tuple[Ints, Floats, Floats]:
        """The heaviest first."""
        flat = self.flat
        if flat.n > _MOST_RANKED or flat.weights is None:
            return np.empty(0, dtype=np.intp), np.empty((0, 2)), np.empty(0)
        heavy = np.flatnonzero(flat.weights > _HEAVY * self.usual_weight)
        heavy = heavy[np.argsort(-flat.weights[heavy], kind="stable")]
        return flat.rows[heavy], flat.points[heavy], flat.weights[heavy]

    @cached_property
    def follower(self) -> Follower:
        return Follower(self.cloud)

    @cached_property
    def sample(self) -> tuple[Block, Floats]:
        """Points that stand for all in outlines, and their places."""
        n = self.cloud.n
        chosen = np.arange(n) if n <= 2 * _OUTLINED else scattered(_OUTLINED, n)
        return self.block_at(self.cloud.rows[chosen]), self.flat.points[chosen]

    def block_at(self, rows: Ints) -> Block:
        """Some of the points, in the order of the rows, to be labelled again and again."""
        points = self.cloud.points[np.searchsorted(self.cloud.rows, rows)]
        return block_of(points, None, None, may_load=False)

    def points_at(self, rows: Ints, places: Floats) -> Floats:
        """In full, the points of ascending rows that are seen at the places."""
        return places if self.cloud.p == 2 else self.located(rows)[1]

    def located(self, rows: Ints) -> tuple[Ints, Floats]:
        """Those of the rows that are points, ascending, and their coordinates."""
        return _by_row(*self.cloud.find(rows))

    def visible(self, box: Box, limit: int | None = None) -> tuple[Ints, Floats] | None:
        """The rows in a box, ascending, and their places; None if there are more than `limit`."""
        found = self.flat.within(box, limit)
        return None if found is None else _by_row(*found)


def _by_row(rows: Ints, points: Floats) -> tuple[Ints, Floats]:
    order = np.argsort(rows)
    return rows[order], points[order]
