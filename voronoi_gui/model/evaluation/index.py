"""The table's own points, indexed once, and what edits leave of them."""

from dataclasses import dataclass, replace

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.maps.projections import Globe
from voronoi_gui.core.plane import Plane
from voronoi_gui.core.progress import Progress
from voronoi_gui.model.preparation.source import Source
from voronoi_gui.model.state import State

# The window opens on plain NumPy and lets the kernels load afterwards, up to this many points or
# while they have yet to be compiled.
_PLAIN_POINTS = 50_000


@dataclass(frozen=True, eq=False)
class Index:
    """The unedited table's points. Slow to build, so edits are laid over it."""

    source: Source
    plane: Plane | Globe
    cloud: Cloud
    flat: Cloud  # as seen in the plane; the cloud itself if nothing will be drawn
    prepared_for: int = 0  # k

    @classmethod
    def of(cls, state: State, old: Index | None, progress: Progress | None, drawn: bool) -> Index:
        if old is not None and old.serves(state):
            return old
        if old is not None and old.source == state.source:
            cloud = old.cloud
        else:
            rows, points, weights = state.source.read(progress)
            cloud = Cloud.of(points, rows, progress, weights, may_load=not drawn)
        flat = cloud
        if cloud.p != 2 and drawn:
            places = state.plane.project(cloud.points)
            flat = Cloud.of(places, cloud.rows, progress, cloud.weights, may_load=False)
        index = cls(state.source, state.plane, cloud, flat)
        at_once = drawn and cloud.n > _PLAIN_POINTS and cloud.is_compiled and flat.is_compiled
        if at_once:
            index = index.prepared(state.k, progress)
        if drawn:  # here, or the GUI thread would be the first to ask
            _ = index.cloud.whole, index.flat.bounds
        return index

    def serves(self, state: State) -> bool:
        return self.source == state.source and self.plane == state.plane

    def prepared(self, k: int, progress: Progress | None) -> Index:
        k = max(k, 1)
        cloud = self.cloud.prepared(k, progress, apart=True)
        flat = cloud if self.flat is self.cloud else self.flat.prepared(1, progress, apart=True)
        return replace(self, cloud=cloud, flat=flat, prepared_for=k)


@dataclass(frozen=True, eq=False)
class Remainder:
    """An index less the rows that edits have removed or changed."""

    dropped: Ints
    cloud: Cloud
    flat: Cloud

    @classmethod
    def of(cls, index: Index, dropped: Ints, earlier: Remainder | None) -> Remainder:
        """Goes on from `earlier` if that drops no row that is now back."""
        source: Index | Remainder = index
        fresh = dropped
        if earlier is not None and len(earlier.dropped) <= len(dropped):
            new = dropped[np.isin(dropped, earlier.dropped, invert=True, kind="table")]
            if len(new) + len(earlier.dropped) == len(dropped):
                source, fresh = earlier, new
        cloud = source.cloud.without(fresh)
        return cls(
            dropped, cloud, cloud if source.flat is source.cloud else source.flat.without(fresh)
        )
