"""One numeric column, as the rules see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.files.detect.roles.words import words


@dataclass(frozen=True, eq=False)
class SeenColumn:
    name: str | None  # None if the table has no header
    cells: Sequence[str]  # a few, as written
    all_rows: Ints
    all_values: Floats  # NaN for gaps

    @cached_property
    def words(self) -> str:
        return words(self.name or "")

    @cached_property
    def rows(self) -> Ints:
        return self.all_rows[~np.isnan(self.all_values)]

    @cached_property
    def values(self) -> Floats:
        return self.all_values[~np.isnan(self.all_values)]

    @cached_property
    def distinct(self) -> Floats:
        return np.unique(self.values)

    @cached_property
    def low(self) -> float:
        return float(self.values.min())

    @cached_property
    def high(self) -> float:
        return float(self.values.max())

    @cached_property
    def is_whole(self) -> bool:
        """Whether all are whole numbers, of a size that ids and codes have."""
        if max(-self.low, self.high) >= 1e40 or self.values[0] % 1:
            return False
        return bool((self.values == np.floor(self.values)).all())

    @cached_property
    def never_repeats(self) -> bool:
        """But for the odd duplicated row."""
        return len(self.distinct) >= 0.98 * len(self.values)
