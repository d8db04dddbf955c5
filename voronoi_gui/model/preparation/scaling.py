"""Which columns are standardised or taken as logarithms, and when that is the default."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.model.preparation.units import Units

# A column whose deviation is this many times the median one would decide the classes alone.
_SWAMPING = 6


@dataclass(frozen=True)
class Scaling:
    """It speaks of the table's columns, so it holds whichever of them are chosen."""

    standardize: bool = False
    exceptions: tuple[int, ...] = ()  # columns for which the opposite holds
    logs: tuple[tuple[int, float], ...] = ()  # a column, and the shift in ln(x + shift)
    flat: bool = False  # longitudes and latitudes count as plain numbers
    automatic: bool = False  # the user has said neither way, so `standardize` follows the columns

    def standardizes(self, column: int) -> bool:
        return self.standardize != (column in self.exceptions)

    def standardized(self, columns: Sequence[int]) -> bool | tuple[bool, ...]:
        """A flag for each column, unless they all agree."""
        flags = tuple(map(self.standardizes, columns))
        return flags if len(set(flags)) > 1 else flags[0]

    def shift(self, column: int) -> float | None:
        return dict(self.logs).get(column)

    def units(self, columns: Sequence[int]) -> Units:
        return Units(tuple(map(self.shift, columns)))

    def with_standardize(self, on: bool, column: int | None = None) -> Scaling:
        """For one column, or for all."""
        if column is None:
            return Scaling(on, (), self.logs, self.flat)
        exceptions = {*self.exceptions} - {column} | ({column} if on != self.standardize else set())
        return Scaling(self.standardize, tuple(sorted(exceptions)), self.logs, self.flat)

    def with_shift(self, column: int, shift: float | None) -> Scaling:
        others = tuple(log for log in self.logs if log[0] != column)
        return replace(self, logs=others if shift is None else (*others, (column, shift)))


def swamping_column(deviations: Floats) -> tuple[int, float] | None:
    """The widest column, if it would swamp the rest, and its deviation over the lower median."""
    varying = np.sort(deviations[deviations > 0])
    if not len(varying) or varying[-1] <= _SWAMPING * varying[(len(varying) - 1) // 2]:
        return None
    return int(deviations.argmax()), float(varying[-1]) / float(varying[(len(varying) - 1) // 2])
