"""What counts as a gap in a table, and what is done about it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.files.delimited.notation import parse_number

Code = float | str


@dataclass(frozen=True)
class Gaps:
    """The codes that mean "missing", beside empty and unreadable cells, which always do."""

    common: frozenset[Code] = frozenset()  # in every column
    own: frozenset[tuple[int, Code]] = frozenset()  # pairs of a column and its code
    exempt: frozenset[tuple[int, Code]] = frozenset()  # where a common code was taken back
    fill: bool = False  # with the column's median

    def codes(self, column: int) -> tuple[Code, ...]:
        """A column's numbers, ascending, and then its texts."""
        found = {code for code in self.common if (column, code) not in self.exempt}
        found |= {code for at, code in self.own if at == column}
        return tuple(sorted(found, key=lambda code: (isinstance(code, str), code)))

    def with_code(self, code: Code, column: int | None = None) -> Gaps:
        """One more code, for one column or for all. A text such as "-999" means that number."""
        code = _as_code(code)
        if column is not None:
            return replace(self, own=self.own | {(column, code)})
        exempt = frozenset(pair for pair in self.exempt if pair[1] != code)
        return replace(self, common=self.common | {code}, exempt=exempt)

    def without_codes(self, column: int | None = None) -> Gaps:
        """No codes in one column, or in any."""
        if column is None:
            return Gaps(fill=self.fill)
        own = frozenset(pair for pair in self.own if pair[0] != column)
        return replace(self, own=own, exempt=self.exempt | {(column, c) for c in self.common})

    def with_fill(self, fill: bool = True) -> Gaps:
        return replace(self, fill=fill)

    def blank(self, values: Floats, columns: Sequence[int]) -> None:
        """Put NaN in place of the codes among some rows of these columns."""
        for place, column in enumerate(columns):
            for code in self.codes(column):
                if not isinstance(code, str):
                    values[values[:, place] == code, place] = np.nan


def _as_code(code: Code) -> Code:
    number = parse_number(code) if isinstance(code, str) else float(code)
    return number if number is not None and math.isfinite(number) else str(code).strip()
