"""How the learning table's cells became points, so that another table's can in the same way."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import Gaps, Sheet, named_column, some_names
from voronoi_gui.model.preparation.units import MapUnits, Units
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr, tr_plural


@dataclass(frozen=True)
class InputColumn:
    name: str
    position: int  # in the learning table, from 0
    unit: str  # written with its numbers, such as kg, if any
    missing: tuple[float | str, ...]
    fill: float | None  # without one, a row with a gap here is skipped


@dataclass(frozen=True)
class Preparation:
    columns: tuple[InputColumn, ...]
    units: Units
    has_header: bool  # this and the rest are the learning table's
    width: int
    separator: str
    decimal: str

    @classmethod
    def of(cls, state: State) -> Preparation:
        sheet, options = state.sheet, state.sheet.table.options
        assert options.separator is not None
        assert options.decimal is not None
        columns = tuple(
            InputColumn(sheet.names[c], c, _unit(sheet, c), sheet.gaps.codes(c), _fill(sheet, c))
            for c in state.columns
        )
        layout = bool(options.header), len(sheet.names), options.separator, options.decimal
        return cls(columns, state.units, *layout)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def columns_in(self, sheet: Sheet) -> Sequence[int]:
        """By name. Only if one of the tables has no names, by position."""
        if degrees := self.degrees_in(sheet):
            return degrees
        found = [named_column(sheet, name) for name in self.names]
        named = [column for column in found if column is not None]
        if sheet.table.options.header and len(set(named)) == len(found):
            return named
        if sheet.table.options.header and (self.has_header or named):
            lacking = self.names[found.index(None)] if None in found else self.names[-1]
            raise InputError(
                tr(
                    "There is no column {name!r}; the table has {names}.",
                    name=lacking,
                    names=some_names(sheet.names),
                )
            )
        is_alike = len(sheet.names) - len(sheet.result_columns) == self.width
        if is_alike and not (self.has_header and self.width == len(self.columns)):
            return [column.position for column in self.columns]
        return self.columns_in_order(sheet)

    def degrees_in(self, sheet: Sheet) -> Sequence[int]:
        """For a map, the other table's longitude and latitude, whatever their names and order."""
        if not isinstance(self.units, MapUnits) or sheet.map_columns is None:
            return ()
        return sheet.map_columns[:: -1 if self.units.latitude_first else 1]

    def columns_in_order(self, sheet: Sheet) -> Sequence[int]:
        """Those of a table that holds no other numbers."""
        for own in (sheet.numeric_columns, sheet.measurement_columns):
            if len(own) == len(self.columns):
                return own
        raise InputError(
            tr_plural(
                "The file has {n} column of numbers, but the points have {needed}: {names}.",
                "The file has {n} columns of numbers, but the points have {needed}: {names}.",
                len(sheet.numeric_columns),
                needed=len(self.columns),
                names=some_names(self.names),
            )
        )

    def with_codes(self, sheet: Sheet, columns: Sequence[int]) -> Sheet:
        """The sheet with our codes for a missing value in place of those guessed for it."""
        pairs = zip(columns, self.columns, strict=True)
        codes = frozenset((column, code) for column, own in pairs for code in own.missing)
        return sheet.with_gaps(Gaps(own=codes))

    def points(
        self, sheet: Sheet, columns: Sequence[int], progress: Progress | None = None
    ) -> tuple[Ints, Floats]:
        """The usable rows of those columns, and their points."""
        for column, own in zip(columns, self.columns, strict=True):
            if own.unit and _unit(sheet, column) not in ("", own.unit):
                raise InputError(
                    tr(
                        "{name!r} is in {theirs!r}, but the classes were found in {ours!r}.",
                        name=sheet.names[column],
                        theirs=_unit(sheet, column),
                        ours=own.unit,
                    )
                )
        sheet = self.with_codes(sheet, columns)
        fills = np.array([column.fill for column in self.columns], dtype=np.float64)
        if np.isnan(fills).all():
            return self.units.usable(*sheet.points(columns, progress))
        values = sheet.matrix(columns, progress)
        gaps = np.isnan(values)
        np.copyto(values, fills, where=gaps & ~gaps.all(axis=1, keepdims=True))
        rows = np.flatnonzero(~np.isnan(values).any(axis=1)).astype(np.int32)
        return self.units.usable(rows, values if len(rows) == len(values) else values[rows])


def _fill(sheet: Sheet, column: int) -> float | None:
    median = sheet.table.median(column, sheet.gaps) if sheet.gaps.fill else np.nan
    return None if np.isnan(median) else median


def _unit(sheet: Sheet, column: int) -> str:
    return sheet.table.layout.notations[column].unit
