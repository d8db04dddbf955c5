"""Everything that undo restores and a workspace stores, as one immutable value."""

from dataclasses import dataclass, field, replace

import numpy as np

from voronoi_gui.core.analysis.discrimination import RuleName
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.plane import ColumnPlane, Plane
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.files import Sheet
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.identities import Identities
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


@dataclass(frozen=True)
class Voronoi:
    """Each point is in the class of the run's nearest centre."""


@dataclass(frozen=True, eq=False)
class Given:
    """Classes that do not come from centres."""

    assignment: Assignment


@dataclass(frozen=True, eq=False)
class Learnt:
    """The reference classes, with the regions of a rule learnt from them."""

    rule: RuleName
    clustering: Voronoi | Given  # what comes back when the rule is put away


Kind = Voronoi | Given | Learnt
VORONOI = Voronoi()


@dataclass(frozen=True, eq=False)
class State:
    """It holds no index and no results, and shares its arrays, so thousands can be kept."""

    sheet: Sheet
    columns: tuple[int, ...]
    run: Run
    revision: str = ""  # changes whenever a point does
    plane: Plane = field(default_factory=ColumnPlane)
    standardized: bool = False
    kind: Kind = VORONOI  # of the partition on screen
    reference: Assignment | None = None
    queries: Floats | None = None  # new points that the rule classifies
    pins: tuple[Pin, ...] = ()

    @classmethod
    def fresh(cls, sheet: Sheet, columns: tuple[int, ...]) -> "State":
        run = Run.starting_at(np.empty((0, len(columns))), Identities())
        return cls(sheet, columns, run, plane=ColumnPlane((0, 1)[: len(columns)]))

    @property
    def given(self) -> Assignment | None:
        """The partition on screen, unless it is a Voronoi one."""
        match self.kind:
            case Given(assignment):
                return assignment
            case Learnt():
                return self.reference
        return None

    @property
    def rule(self) -> RuleName | None:
        return self.kind.rule if isinstance(self.kind, Learnt) else None

    @property
    def clustering(self) -> Voronoi | Given:
        """The kind of partition with no rule in front of it."""
        return self.kind.clustering if isinstance(self.kind, Learnt) else self.kind

    @property
    def identities(self) -> Identities:
        return (self.given or self.run).identities

    @property
    def k(self) -> int:
        return len(self.identities)

    @property
    def basis(self) -> Basis:
        return Basis(self.revision, self.columns, self.standardized)

    @property
    def column_names(self) -> list[str]:
        return [self.sheet.names[column] for column in self.columns]

    @property
    def shown_columns(self) -> tuple[int, ...]:
        """The columns along x and y; for the principal plane, those it would give way to."""
        axes = self.plane.axes if isinstance(self.plane, ColumnPlane) else (0, 1)
        return tuple(self.columns[axis] for axis in axes)

    def with_centres(self, centres: Floats, identities: Identities | None = None) -> "State":
        """Start a new run. Unless told otherwise, each class keeps its name and colour."""
        run = Run.starting_at(centres, self.identities if identities is None else identities)
        return replace(self, run=run, kind=VORONOI)

    def with_given(self, assignment: Assignment) -> "State":
        """Change the partition on screen, be it the reference or one made by hand."""
        if isinstance(self.kind, Learnt):
            return replace(self, reference=assignment)
        return replace(self, kind=Given(assignment))

    def with_rule(self, rule: RuleName | None) -> "State":
        return replace(self, kind=Learnt(rule, self.clustering) if rule else self.clustering)

    def restarted(self) -> "State":
        """Earlier steps are no longer steps once the points or their scale change."""
        return replace(self, run=Run.starting_at(self.run.centres, self.run.identities))
