"""The history of a run: centres, never labels."""

from dataclasses import dataclass, replace

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.model.identities import Identities


@dataclass(frozen=True, eq=False)
class Stage:
    centres: Floats
    inertia: Inertia | None = None  # None until measured
    changed: int = 0  # points that changed class on the way here

    @classmethod
    def of(cls, partition: Partition, before: "Stage | None") -> "Stage":
        cloud, centres = partition.cloud, partition.centres
        changed = 0 if before is None else cloud.count_changed(before.centres, centres)
        return cls(centres, partition.inertia, changed)


@dataclass(frozen=True, eq=False)
class Run:
    """The start and every step taken from it. `position` is the stage on screen."""

    stages: tuple[Stage, ...]
    identities: Identities  # of the centres' classes
    position: int = 0

    @classmethod
    def starting_at(cls, centres: Floats, identities: Identities) -> "Run":
        return cls((Stage(centres),), identities.resized(len(centres)))

    @property
    def stage(self) -> Stage:
        return self.stages[self.position]

    @property
    def centres(self) -> Floats:
        return self.stage.centres

    @property
    def previous(self) -> Stage | None:
        return self.stages[self.position - 1] if self.position else None

    @property
    def last(self) -> int:
        return len(self.stages) - 1

    @property
    def unmeasured(self) -> int:
        return sum(stage.inertia is None for stage in self.stages)

    def at(self, position: int) -> "Run":
        return replace(self, position=min(max(position, 0), self.last))

    def stepped(self, centres: Floats) -> "Run":
        """One step on. After Back, that is the stage already known."""
        stages = self.stages if self.position < self.last else (*self.stages, Stage(centres))
        return replace(self, stages=stages, position=self.position + 1)

    def measured(self, current: Partition) -> "Run":
        """With every stage's figures filled in, given the partition of the one on screen."""
        stages = list(self.stages)
        for index, stage in enumerate(stages):
            if stage.inertia is None:
                shown = index == self.position
                partition = current if shown else Partition(current.cloud, stage.centres)
                stages[index] = Stage.of(partition, stages[index - 1] if index else None)
        return replace(self, stages=tuple(stages))
