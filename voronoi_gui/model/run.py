"""The history of a run: centres, and labels only where it began with them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.model.assignment import Assignment, summaries_by
from voronoi_gui.model.identities import Identities


@dataclass(frozen=True, eq=False)
class Stage:
    centres: Floats
    inertia: Inertia | None = None  # None until measured
    changed: int = 0  # points that changed class on the way here
    given: Assignment | None = None  # the classes that a run began with; `centres` are centroids

    @classmethod
    def of(cls, partition: Partition, before: Stage | None) -> Stage:
        cloud, centres, changed = partition.cloud, partition.centres, 0
        if before is not None and before.given is not None:
            moved = cloud.labels(centres) != before.given.labels_of(cloud.rows)
            changed = int(np.count_nonzero(moved))
        elif before is not None:
            changed = cloud.count_changed(before.centres, centres)
        return cls(centres, partition.inertia, changed)


@dataclass(frozen=True, eq=False)
class Run:
    """The start and every step taken from it. `position` is the stage on screen."""

    stages: tuple[Stage, ...]
    identities: Identities  # of the centres' classes
    position: int = 0
    halfway: bool = False  # the centres have moved to this stage, but no point has changed class
    fixed: tuple[int, ...] = ()  # the centres that no step moves
    supplants: bool = False  # an edit began it, in place of a run that had taken steps

    @classmethod
    def starting_at(cls, centres: Floats, identities: Identities) -> Run:
        return cls((Stage(centres),), identities.resized(len(centres)))

    @property
    def stage(self) -> Stage:
        return self.stages[self.position]

    @property
    def centres(self) -> Floats:
        return self.stage.centres

    @property
    def deciding_centres(self) -> Floats:
        """Those whose Voronoi partition is on screen."""
        return self.stages[self.position - self.halfway].centres

    @property
    def previous(self) -> Stage | None:
        return self.stages[self.position - 1] if self.position else None

    @property
    def last(self) -> int:
        return len(self.stages) - 1

    @property
    def unmeasured(self) -> int:
        return sum(stage.inertia is None for stage in self.stages)

    def partition(self, cloud: Cloud) -> Partition:
        """The one on screen."""
        centres = self.deciding_centres
        fixed = np.isin(np.arange(len(centres)), self.fixed) if self.fixed else None
        return Partition(cloud, centres, fixed)

    def at(self, position: int) -> Run:
        return replace(self, position=min(max(position, 0), self.last), halfway=False)

    def restarted(self, centres: Floats, identities: Identities, fixed: Iterable[int]) -> Run:
        kept = tuple(sorted(index for index in fixed if index < len(centres)))
        fresh = Run.starting_at(centres, identities)
        return replace(fresh, fixed=kept, supplants=self.last > 0 or self.supplants)

    def stepped(self, centres: Floats, halfway: bool = False) -> Run:
        """One step on. After Back, that is the stage already known."""
        stages = self.stages if self.position < self.last else (*self.stages, Stage(centres))
        return Run(stages, self.identities, self.position + 1, halfway, self.fixed)

    def measured(self, known: Partition) -> Run:
        """With every stage's figures filled in, given the partition of one of them."""
        stages, cloud = list(self.stages), known.cloud
        for index, stage in enumerate(stages):
            if stage.inertia is None and stage.given is not None:
                classes = summaries_by(cloud, stage.given)
                stages[index] = replace(stage, inertia=classes.inertia(cloud.scale))
            elif stage.inertia is None:
                is_known = stage.centres is known.centres
                partition = known if is_known else known.at(stage.centres)
                stages[index] = Stage.of(partition, stages[index - 1] if index else None)
        return replace(self, stages=tuple(stages))
