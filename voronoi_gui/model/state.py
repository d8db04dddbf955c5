"""Everything that undo restores and a workspace stores, as one immutable value."""

from dataclasses import dataclass, field, replace

import numpy as np

from voronoi_gui.core.analysis.discrimination import RuleName
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.plane import ColumnPlane, Plane
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.files import Sheet
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.run import Run


@dataclass(frozen=True)
class Basis:
    """What inertias are measured on. Figures can be compared only on an equal basis."""

    revision: str
    columns: tuple[int, ...]
    standardized: bool


@dataclass(frozen=True, eq=False)
class Pin:
    """A partition kept under a name. `centres` is None unless it is a Voronoi partition."""

    name: str
    assignment: Assignment
    centres: Floats | None
    inertia: Inertia
    basis: Basis


@dataclass(frozen=True, eq=False)
class State:
    """It holds no index and no results, and shares its arrays, so thousands can be kept."""

    sheet: Sheet
    columns: tuple[int, ...]
    run: Run
    revision: str = ""  # changes whenever a point does
    plane: Plane = field(default_factory=ColumnPlane)
    standardized: bool = False
    manual: Assignment | None = None  # shown in place of the centres' partition
    reference: Assignment | None = None
    rule: RuleName | None = None  # when set, the reference is shown with this rule's regions
    queries: Floats | None = None  # new points that the rule classifies
    pins: tuple[Pin, ...] = ()

    @classmethod
    def fresh(cls, sheet: Sheet, columns: tuple[int, ...]) -> "State":
        run = Run.starting_at(np.empty((0, len(columns))))
        return cls(sheet, columns, run, plane=ColumnPlane((0, 1)[: len(columns)]))

    @property
    def given(self) -> Assignment | None:
        """The partition on screen, unless it is a Voronoi one."""
        return self.reference if self.rule else self.manual

    @property
    def k(self) -> int:
        return len(self.run.centres) if self.given is None else self.given.k

    @property
    def basis(self) -> Basis:
        return Basis(self.revision, self.columns, self.standardized)

    @property
    def column_names(self) -> list[str]:
        return [self.sheet.names[column] for column in self.columns]

    def with_centres(self, centres: Floats) -> "State":
        """Show the Voronoi partition of these centres, as the start of a new run."""
        return replace(self, run=Run.starting_at(centres), manual=None, rule=None)

    def with_given(self, assignment: Assignment) -> "State":
        """Change the partition on screen, be it the reference or one made by hand."""
        if self.rule:
            return replace(self, reference=assignment)
        return replace(self, manual=assignment)

    def restarted(self) -> "State":
        """Earlier steps are no longer steps once the points or their scale change."""
        return replace(self, run=Run.starting_at(self.run.centres))
