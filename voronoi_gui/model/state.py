"""Everything that undo restores and a workspace stores, as one immutable value."""

import secrets
from dataclasses import dataclass, field, replace

import numpy as np

from voronoi_gui.core.analysis.discrimination import RuleName
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.lazy import lazy
from voronoi_gui.core.plane import ColumnPlane, Plane
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.files import Gaps, Sheet, Table
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.preparation.scaling import Scaling
from voronoi_gui.model.preparation.units import Units
from voronoi_gui.model.run import Run


@dataclass(frozen=True)
class Basis:
    """What inertias are measured on. Figures can be compared only on an equal basis."""

    revision: str
    columns: tuple[int, ...]
    standardized: bool | tuple[bool, ...]


@dataclass(frozen=True)
class Source:
    """All that decides the points of the unedited table."""

    table: Table
    columns: tuple[int, ...]
    gaps: Gaps
    units: Units

    def points(self, progress: Progress | None) -> tuple[Ints, Floats]:
        return self.units.usable(*self.table.points(self.columns, progress, gaps=self.gaps))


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
    begins_run: bool = False  # Back has led here, and the steps from here are still known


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
    scaling: Scaling = field(default_factory=Scaling)
    kind: Kind = VORONOI  # of the partition on screen
    reference: Assignment | None = None
    queries: Floats | None = None  # new points that the rule classifies
    pins: tuple[Pin, ...] = ()
    label_column: int | None = None  # whose texts name the rows

    @classmethod
    def fresh(cls, sheet: Sheet, columns: tuple[int, ...]) -> "State":
        run = Run.starting_at(np.empty((0, len(columns))), Identities())
        plane = ColumnPlane((0, 1)[: len(columns)])
        return cls(sheet, columns, run, plane=plane, label_column=sheet.label_column)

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
    def in_run(self) -> bool:
        """Whether the partition on screen is a stage of the run."""
        if isinstance(self.kind, Given):
            return self.kind.begins_run and self.run.stage.given is not None
        return isinstance(self.kind, Voronoi)

    @property
    def identities(self) -> Identities:
        return (self.given or self.run).identities

    @property
    def k(self) -> int:
        return len(self.identities)

    @property
    def standardized(self) -> bool | tuple[bool, ...]:
        return self.scaling.standardized(self.columns)

    @lazy
    def units(self) -> Units:
        """Centres, queries and the cloud are in its space."""
        return self.scaling.units(self.columns)

    @property
    def view_units(self) -> Units:
        """Those of the two axes on view."""
        shown = self.shown_columns if isinstance(self.plane, ColumnPlane) else ()
        return Units((*map(self.scaling.shift, shown), None, None)[:2])

    @property
    def source(self) -> Source:
        return Source(self.sheet.table, self.columns, self.sheet.gaps, self.units)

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

    def row_name(self, row: int) -> str:
        """Its label, or else its number."""
        label = "" if self.label_column is None else self.sheet.text(row, self.label_column)
        return " ".join(label.split()) or str(self.sheet.position_of(row) + 1)

    def points(self, progress: Progress | None = None) -> tuple[Ints, Floats]:
        """The usable rows and their points, read afresh."""
        return self.units.usable(*self.sheet.points(self.columns, progress))

    def with_centres(self, centres: Floats, identities: Identities | None = None) -> "State":
        """Start a new run. Unless told otherwise, each class keeps its name and colour."""
        run = self.run.restarted(centres, self.identities if identities is None else identities)
        return replace(self, run=run, kind=VORONOI)

    def along(self, run: Run) -> "State":
        """Show a run's current stage."""
        given = run.stage.given and replace(run.stage.given, identities=run.identities)
        return replace(self, run=run, kind=Given(given, begins_run=True) if given else VORONOI)

    def with_given(self, assignment: Assignment) -> "State":
        """Change the partition on screen, be it the reference or one made by hand."""
        if isinstance(self.kind, Learnt):
            return replace(self, reference=assignment)
        return replace(self, kind=Given(assignment))

    def with_rule(self, rule: RuleName | None) -> "State":
        return replace(self, kind=Learnt(rule, self.clustering) if rule else self.clustering)

    def revised(self) -> "State":
        """After a change to the points."""
        return replace(self, revision=secrets.token_hex(8)).restarted()

    def restarted(self) -> "State":
        """Earlier steps are no longer steps once the points or their scale change."""
        return replace(self, run=self.run.restarted(self.run.centres, self.run.identities))
