"""Finding columns by name."""

import re
from collections.abc import Sequence

from voronoi_gui.core.checks import InputError
from voronoi_gui.files.table.sheet import Sheet
from voronoi_gui.text.numbers import listed
from voronoi_gui.translation import tr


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


def some_names(names: Sequence[str]) -> str:
    return listed([repr(name[:40]) for name in names[:10]], len(names))


def _loosely(name: str) -> str:
    return name.replace("_", " ").strip().casefold()
