"""Everything that undo restores and a workspace stores, as one immutable value."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from voronoi_gui.core.analysis.discrimination import RuleName
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.maps.projections import Globe
from voronoi_gui.core.plane import ColumnPlane, Plane
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Inertia, Summaries
from voronoi_gui.files import Sheet
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.preparation.scaling import Scaling
from voronoi_gui.model.preparation.source import Points, Source
from voronoi_gui.model.preparation.units import MapUnits, Units
from voronoi_gui.model.run import Run


@dataclass(frozen=True)
class Basis:
    """What inertias are measured on. Figures can be compared only on an equal basis."""

    revision: str
    columns: tuple[int, ...]
    standardized: bool | tuple[bool, ...]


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
class WardCut:
    """What the hierarchy knows of a cut's classes, which saves passes over the points."""

    source: Source
    basis: Basis
    classes: Summaries
    corners: tuple[Floats, Ints] | None  # labelled points with the same hulls, in up to two columns


@dataclass(frozen=True, eq=False)
class Given:
    """Classes that do not come from centres."""

    assignment: Assignment
    begins_run: bool = False  # Back has led here, and the steps from here are still known
    cut: WardCut | None = None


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
    plane: Plane | Globe = field(default_factory=ColumnPlane)
    scaling: Scaling = field(default_factory=Scaling)
    kind: Kind = VORONOI  # of the partition on screen
    reference: Assignment | None = None
    queries: Floats | None = None  # new points that the rule classifies
    pins: tuple[Pin, ...] = ()
    label_column: int | None = None  # whose texts name the rows
    weight_column: int | None = None
    map: MapUnits | None = None  # if the columns are longitude and latitude

    @classmethod
    def fresh(cls, sheet: Sheet, columns: tuple[int, ...]) -> State:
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
    def cut(self) -> WardCut | None:
        """If the partition on screen is a cut of these very points' hierarchy."""
        cut = self.kind.cut if isinstance(self.kind, Given) else None
        return cut if cut and (cut.source, cut.basis) == (self.source, self.basis) else None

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
        return self.map is None and self.scaling.standardized(self.columns)

    @cached_property
    def units(self) -> Units:
        """Centres, queries and the cloud are in its space."""
        return self.map or self.scaling.units(self.columns)

    @property
    def view_units(self) -> Units:
        """Those of the two axes on view."""
        if self.map is not None:  # the globe is seen in degrees
            return Units((None, None)) if isinstance(self.plane, Globe) else self.map
        shown = self.shown_columns if isinstance(self.plane, ColumnPlane) else ()
        return Units((*map(self.scaling.shift, shown), None, None)[:2])

    @cached_property
    def source(self) -> Source:
        sheet = self.sheet
        return Source(sheet.table, self.columns, self.weight_column, sheet.gaps, self.units)

    @property
    def fixed(self) -> tuple[int, ...]:
        """The centres on screen that no step moves."""
        return self.run.fixed if isinstance(self.kind, Voronoi) else ()

    @property
    def basis(self) -> Basis:
        return Basis(self.revision, self.columns, self.standardized)

    @property
    def column_names(self) -> list[str]:
        return [self.sheet.names[column] for column in self.columns]

    @property
    def shown_columns(self) -> tuple[int, ...]:
        """The columns along x and y; for the principal plane, those it would give way to."""
        if self.map is not None:
            return self.columns[:: -1 if self.map.latitude_first else 1]
        axes = self.plane.axes if isinstance(self.plane, ColumnPlane) else (0, 1)
        return tuple(self.columns[axis] for axis in axes)

    def row_name(self, row: int) -> str:
        """Its label, or else its number."""
        label = "" if self.label_column is None else self.sheet.text(row, self.label_column)
        return " ".join(label.split()) or str(self.sheet.position_of(row) + 1)

    def points(self, progress: Progress | None = None) -> Points:
        """Read afresh, with the edits."""
        return self.source.points_of(*self.sheet.points(self.source.read_columns, progress))

    def with_centres(
        self,
        centres: Floats,
        identities: Identities | None = None,
        fixed: Iterable[int] | None = None,
    ) -> State:
        """Start a new run. Unless told otherwise, each class stays what it was."""
        identities = self.identities if identities is None else identities
        run = self.run.restarted(centres, identities, self.fixed if fixed is None else fixed)
        return replace(self, run=run, kind=VORONOI)

    def along(self, run: Run) -> State:
        """Show a run's current stage."""
        given = run.stage.given and replace(run.stage.given, identities=run.identities)
        return replace(self, run=run, kind=Given(given, begins_run=True) if given else VORONOI)

    def with_given(self, assignment: Assignment) -> State:
        """Change the partition on screen, be it the reference or one made by hand."""
        if isinstance(self.kind, Learnt):
            return replace(self, reference=assignment)
        return replace(self, kind=Given(assignment))

    def with_rule(self, rule: RuleName | None) -> State:
        return replace(self, kind=Learnt(rule, self.clustering) if rule else self.clustering)

    def revised(self) -> State:
        """After a change to the points."""
        return replace(self, revision=secrets.token_hex(8)).restarted()

    def restarted(self) -> State:
        """Earlier steps are no longer steps once the points or their scale change."""
        run = self.run
        return replace(self, run=run.restarted(run.centres, run.identities, run.fixed))
