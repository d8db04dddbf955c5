"""One state worked out, with a type for each kind of partition. All views share it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from voronoi_gui.core.analysis.discrimination import Discrimination
from voronoi_gui.core.arrays import Bools, Box, Floats, Ints
from voronoi_gui.core.geometry import cells
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Inertia, Summaries
from voronoi_gui.core.voronoi import nearest
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.evaluation.space import Space
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.run import Run, Stage
from voronoi_gui.model.state import State


@dataclass(frozen=True, eq=False)
class Snapshot:
    """As it stands, this has no partition: points or classes are lacking."""

    state: State
    space: Space
    run: Run  # the state's, with its figures filled in
    classes: Summaries | None = None  # None unless some point has a class
    assignment: Assignment | None = None  # may be None where the centres tell the classes
    hulls: list[Floats] = field(default_factory=list)

    @cached_property
    def n(self) -> int:
        return self.space.cloud.n

    @property
    def skipped(self) -> int:
        return self.state.sheet.n_rows - self.n

    @property
    def unclassified(self) -> int:
        return self.n - int(self.counts.sum())

    @cached_property
    def inertia(self) -> Inertia | None:
        return None if self.classes is None else self.classes.inertia(self.space.cloud.scale)

    @cached_property
    def total(self) -> float | None:
        """J, which needs no classes."""
        if self.inertia is not None:
            return self.inertia.total
        cloud = self.space.cloud
        return cloud.whole.inertia(cloud.scale).total if self.space.has_mass else None

    @property
    def centres(self) -> Floats:
        """The centres on screen."""
        return self.run.centres

    @property
    def counts(self) -> Ints:
        return np.zeros(self.state.k, dtype=int) if self.classes is None else self.classes.counts

    @property
    def filled(self) -> Bools:
        """The classes that have a centroid, which takes points of some weight."""
        return self.counts > 0 if self.classes is None else self.classes.masses > 0

    @cached_property
    def mean_weight(self) -> float:
        return float(self.space.cloud.whole.masses[0]) / self.n if self.n else 1.0

    @cached_property
    def class_inertias(self) -> Floats:
        if self.classes is None:
            return np.zeros(self.state.k)
        return self.classes.class_inertias(self.space.cloud.scale)

    @cached_property
    def class_resolutions(self) -> Floats:
        """As the space's, but finer for a class that is tiny beside a far outlier."""
        resolutions = np.tile(self.space.resolutions, (self.state.k, 1))
        if self.classes is None:
            return resolutions
        spreads = self.classes.deviations
        own = np.where(spreads > 0, spreads, np.abs(self.classes.centroids) / 100) / 10
        return np.where(own > 0, np.minimum(resolutions, own), resolutions)

    @cached_property
    def identities(self) -> Identities:
        return self.state.identities

    @property
    def class_names(self) -> tuple[str, ...]:
        return self.identities.names

    @property
    def can_step(self) -> bool:
        return self.classes is not None

    @property
    def stages(self) -> tuple[Stage, ...]:
        """Those of the run that the partition on screen belongs to, if any."""
        return self.run.stages if self.classes is not None and self.state.in_run else ()

    @property
    def has_cells(self) -> bool:
        """Whether the Voronoi cells can be drawn truthfully."""
        return len(self.centres) > 0 and len(self.state.columns) <= 2

    def regions(self, box: Box, centres: Floats) -> dict[int, Floats]:
        """By class, the cells of the centres or the rule's regions; none where they'd mislead.

        They are convex, so there are none on the globe either: see `globe_cells`.
        """
        if not len(self.centres) or self.space.cloud.p > 2:
            return {}
        places = self.state.plane.project(centres)
        return dict(enumerate(cells(places, box, self.space.view_scale)))

    def classes_at(self, rows: Ints, places: Floats) -> Ints:
        """The classes of points given as in `Space.visible`."""
        if self.assignment is None:
            return np.full(len(rows), NO_CLASS)
        return self.assignment.labels_of(rows)

    def classes_before_step(self, rows: Ints, places: Floats) -> Ints | None:
        """As `classes_at`, one stage earlier; None unless a step has just changed some class."""
        return None

    def class_of(self, row: int) -> int:
        rows, points = self.space.located(np.array([row]))
        return int(self.classes_at(rows, points)[0]) if len(rows) else NO_CLASS

    def as_assignment(self) -> Assignment:
        """The partition on screen, row by row. Without one, all points are in class 1 of two."""
        rows = self.space.cloud.rows
        return self.assignment or Assignment.of(
            rows, np.zeros(len(rows), dtype=np.int16), Identities.numbered(2)
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class VoronoiSnapshot(Snapshot):
    partition: Partition

    @property
    def can_step(self) -> bool:
        return self.run.halfway or not self.partition.converged

    @property
    def off_centre(self) -> float:
        return self.partition.fixed_term if self.run.halfway else self.partition.off_centre

    def classes_at(self, rows: Ints, places: Floats) -> Ints:
        return self._nearest(rows, places, self.partition.centres)

    def classes_before_step(self, rows: Ints, places: Floats) -> Ints | None:
        before = self.run.previous
        if before is None or self.run.halfway or not self.run.stage.changed:
            return None
        if before.given is not None:
            return before.given.labels_of(rows)
        return self._nearest(rows, places, before.centres)

    def as_assignment(self) -> Assignment:
        return self.assignment or self._labelled

    @cached_property
    def _labelled(self) -> Assignment:
        cloud = self.space.cloud
        return Assignment.of(cloud.rows, cloud.labels(self.partition.centres), self.identities)

    def _nearest(self, rows: Ints, places: Floats, centres: Floats) -> Ints:
        return nearest(self.space.points_at(rows, places), centres, self.space.cloud.scale)


@dataclass(frozen=True, eq=False)
class GivenSnapshot(Snapshot):
    @property
    def centres(self) -> Floats:
        return self.run.centres[:0]


@dataclass(frozen=True, eq=False, kw_only=True)
class RuleSnapshot(GivenSnapshot):
    """The given classes are the reference."""

    discrimination: Discrimination
    misclassified: Ints  # rows

    def regions(self, box: Box, centres: Floats) -> dict[int, Floats]:
        return self.discrimination.rule.regions(box) if self.space.cloud.p == 2 else {}
