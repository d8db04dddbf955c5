"""Every column that can describe a class, used or not, read once."""

from contextlib import suppress
from dataclasses import dataclass

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import Sheet

_AVERAGED = ("measurement", "gappy")
_COUNTED = ("text", "class", "code", "time")


@dataclass(frozen=True, eq=False)
class Categories:
    column: int
    codes: Ints  # by row
    names: list[str]


@dataclass(frozen=True, eq=False)
class DescribedCells:
    sheet: Sheet
    used: tuple[int, ...]
    numeric: list[int]
    values: Floats  # by row and place in `numeric`, as in the cells, with NaN for a gap
    texts: list[Categories]

    @classmethod
    def of(cls, sheet: Sheet, used: tuple[int, ...], progress: Progress) -> DescribedCells:
        others = [
            c for c in range(len(sheet.names)) if c not in used and c not in sheet.result_columns
        ]
        roles = {column: sheet.role(column) for column in others}
        numeric = [*used, *(column for column in others if roles[column] in _AVERAGED)]
        values, texts = sheet.matrix(numeric, progress), []
        for column in others:
            progress.report()
            if roles[column] in _COUNTED:
                with suppress(InputError):  # so many different values describe no class
                    texts.append(Categories(column, *sheet.categories(column)))
        return cls(sheet, used, numeric, values, texts)
