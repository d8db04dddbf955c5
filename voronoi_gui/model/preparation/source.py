"""Which cells of a table are read, and how they become points."""

from dataclasses import dataclass
from typing import NamedTuple

from voronoi_gui.core.arrays import Floats, Ints, look_up
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import Gaps, Table
from voronoi_gui.model.preparation.units import Units
from voronoi_gui.translation import tr


class Points(NamedTuple):
    rows: Ints
    points: Floats
    weights: Floats | None


@dataclass(frozen=True)
class Source:
    """All that decides the points of the unedited table."""

    table: Table
    columns: tuple[int, ...]
    weight_column: int | None
    gaps: Gaps
    units: Units

    @property
    def read_columns(self) -> tuple[int, ...]:
        """A row is a point only if it has a number in each of these."""
        if self.weight_column is None or self.weight_column in self.columns:
            return self.columns
        return (*self.columns, self.weight_column)

    def read(self, progress: Progress | None) -> Points:
        return self.points_of(*self.table.points(self.read_columns, progress, gaps=self.gaps))

    def points_of(self, rows: Ints, values: Floats) -> Points:
        """From the values in `read_columns`."""
        if self.weight_column is None:
            return Points(*self.units.usable(rows, values), None)
        kept, points = self.units.usable(rows, values[:, : len(self.columns)])
        weights = values[:, self.read_columns.index(self.weight_column)]
        weights = weights[look_up(kept, rows)[0]] if len(kept) < len(rows) else weights.copy()
        if weights.min(initial=0) < 0:
            raise InputError(
                tr(
                    "{name!r} has the value {least:g}, and a weight cannot be negative.",
                    name=self.table.names[self.weight_column],
                    least=weights.min(),
                )
            )
        return Points(kept, points, weights)
