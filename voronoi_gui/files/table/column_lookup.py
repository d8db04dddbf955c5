"""Finding columns by name, and the same columns in a second table."""

import re
from collections.abc import Sequence

from voronoi_gui.core.checks import InputError
from voronoi_gui.files.table.sheet import Sheet
from voronoi_gui.text.numbers import listed
from voronoi_gui.translation import tr, tr_plural


def named_column(sheet: Sheet, name: str) -> int | None:
    """Case and underscores do not matter, unless they tell two columns apart."""
    if name in sheet.names:
        return sheet.names.index(name)
    alike = [column for column, own in enumerate(sheet.names) if _loosely(own) == _loosely(name)]
    return alike[0] if len(alike) == 1 else None


def find_column(sheet: Sheet, name: str) -> int:
    """The column with that name, or else at that position from 1."""
    column = named_column(sheet, name)
    if column is not None:
        return column
    if re.fullmatch(r"[0-9]{1,9}", name.strip()) and 1 <= int(name) <= len(sheet.names):
        return int(name) - 1
    raise InputError(
        tr(
            "There is no column {name!r}; the table has {names}.",
            name=name,
            names=some_names(sheet.names),
        )
    )


def matching_columns(sheet: Sheet, first: Sheet, columns: Sequence[int]) -> Sequence[int]:
    """The match in `sheet` of those columns of `first`: by name, or in order if none is shared."""
    names = [first.names[column] for column in columns]
    if sheet.table.options.header:
        found = [named_column(sheet, name) for name in names]
        if None not in found:
            return [column for column in found if column is not None]
        if any(named_column(first, sheet.names[c]) is not None for c in sheet.measurement_columns):
            raise InputError(tr("There is no column {name!r}.", name=names[found.index(None)]))
    for own in (sheet.numeric_columns, sheet.measurement_columns):
        if len(own) == len(columns):
            return own
    raise InputError(
        tr_plural(
            "The file has {n} column of numbers, but the points have {needed}: {names}.",
            "The file has {n} columns of numbers, but the points have {needed}: {names}.",
            len(sheet.numeric_columns),
            needed=len(columns),
            names=some_names(names),
        )
    )


def some_names(names: Sequence[str]) -> str:
    return listed([repr(name[:40]) for name in names[:10]], len(names))


def _loosely(name: str) -> str:
    return name.replace("_", " ").strip().casefold()
