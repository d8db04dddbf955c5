"""One state worked out. Every view shows the same snapshot, so they never disagree."""

from dataclasses import dataclass, field

import numpy as np

from voronoi_gui.core.analysis.discrimination import Discrimination
from voronoi_gui.core.arrays import Bools, Box, Floats, Ints
from voronoi_gui.core.geometry import cells
from voronoi_gui.core.lazy import lazy
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Inertia, Summaries
from voronoi_gui.core.voronoi import nearest
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.run import Run
from voronoi_gui.model.space import Space
from voronoi_gui.model.state import State


@dataclass(frozen=True, eq=False)
class Snapshot:
    state: State
    space: Space
    run: Run  # the state's, with its figures filled in
    partition: Partition | None = None  # when a Voronoi partition is on screen
    classes: Summaries | None = None  # None without points or classes
    inertia: Inertia | None = None
    assignment: Assignment | None = None  # None where two-column cells decide the classes
    hulls: list[Floats] = field(default_factory=list)
    discrimination: Discrimination | None = None
    misclassified: Ints = field(default_factory=lambda: np.empty(0, dtype=np.intp))

    @lazy
    def n(self) -> int:
        return self.space.cloud.n

    @property
    def skipped(self) -> int:
        return self.state.sheet.n_rows - self.n

    @property
    def unclassified(self) -> int:
        return self.n - int(self.counts.sum())

    @lazy
    def total(self) -> float | None:
        """J, which needs no classes."""
        if self.inertia is not None:
            return self.inertia.total
        cloud = self.space.cloud
        return cloud.whole.inertia(cloud.scale).total if self.n else None

    @property
    def centres(self) -> Floats:
        """The centres on screen. A given partition has none."""
        return self.run.centres if self.state.given is None else self.run.centres[:0]

    @property
    def counts(self) -> Ints:
        return np.zeros(self.state.k, dtype=int) if self.classes is None else self.classes.counts

    @lazy
    def class_inertias(self) -> Floats:
        if self.classes is None:
            return np.zeros(self.state.k)
        return self.classes.class_inertias(self.space.cloud.scale)

    @lazy
    def class_names(self) -> tuple[str, ...]:
        given = self.state.given
        return given.names if given else tuple(str(j + 1) for j in range(self.state.k))

    @property
    def converged(self) -> bool:
        return self.partition is not None and self.partition.converged

    @property
    def can_step(self) -> bool:
        return self.classes is not None and not self.converged

    @property
    def has_cells(self) -> bool:
        """Whether the Voronoi cells can be drawn truthfully."""
        return len(self.centres) > 0 and self.space.cloud.p <= 2

    def regions(self, box: Box, centres: Floats) -> dict[int, Floats]:
        """By class, the cells of the centres or the rule's regions; none where they'd mislead."""
        if self.has_cells:
            places = self.state.plane.project(centres)
            return dict(enumerate(cells(places, box, self.space.view_scale)))
        if self.discrimination is not None and self.space.cloud.p == 2:
            return self.discrimination.rule.regions(box)
        return {}

    def classes_at(self, rows: Ints, places: Floats) -> Ints:
        """The classes of points given as in `Space.visible`."""
        if self.assignment is not None:
            return self.assignment.labels_of(rows)
        if self.partition is None:
            return np.full(len(rows), NO_CLASS)
        return nearest(places, self.centres, self.space.cloud.scale)

    def classes_before_step(self, rows: Ints, places: Floats) -> Ints | None:
        """As `classes_at`, one stage earlier; None unless a step has just changed some class."""
        before = self.run.previous
        if self.partition is None or before is None or not self.run.stage.changed:
            return None
        return nearest(self.space.points_at(rows, places), before.centres, self.space.cloud.scale)

    def class_of(self, row: int) -> int:
        rows, points = self.space.located(np.array([row]))
        return int(self.classes_at(rows, points)[0]) if len(rows) else NO_CLASS

    def as_assignment(self) -> Assignment:
        """The partition on screen, row by row. Without centres, all points are in class 1."""
        if self.assignment is not None:
            return self.assignment
        cloud = self.space.cloud
        if self.partition is None:
            return Assignment.of(cloud.rows, np.zeros(cloud.n, dtype=np.int16), 2)
        return Assignment.of(cloud.rows, cloud.labels(self.centres), self.state.k)

    @property
    def filled(self) -> Bools:
        return self.counts > 0
