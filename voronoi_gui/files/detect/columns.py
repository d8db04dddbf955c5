"""What each column is called, and whether it holds numbers."""

import itertools
import math
from collections.abc import Sequence

from voronoi_gui.files.delimited.degrees import read_angle
from voronoi_gui.files.delimited.notation import (
    is_missing,
    is_number,
)
from voronoi_gui.files.detect.roles.maps import axis_of_name
from voronoi_gui.files.detect.sampling import RowSample


def stand_in(column: int) -> str:
    """The name of a column that has none."""
    return f"column {column + 1}"


def column_names(header: Sequence[str], width: int) -> tuple[str, ...]:
    """A distinct name for every column."""
    if not header and width == 2:
        return ("x", "y")
    names: dict[str, None] = {}
    for column, name in itertools.zip_longest(range(width), header[:width]):
        name = name or stand_in(column)
        numbered = (f"{name} ({copy})" for copy in itertools.count(2))
        names[next(n for n in itertools.chain([name], numbered) if n not in names)] = None
    return tuple(names)


def given_names(header: Sequence[str], width: int) -> list[str | None]:
    """None where there is no header, or only the stand-ins that saving gave a table with none."""
    names = [*header, *[""] * (width - len(header))]
    return [name if header and name != stand_in(c) else None for c, name in enumerate(names)]


def numeric_columns(sample: RowSample, header: Sequence[str], width: int) -> tuple[int, ...]:
    """The columns that hold no more words than numbers. An empty one counts if it has a name."""
    found = []
    for column in range(width):
        filled = [text for text in sample.column(column) if not is_missing(text)]
        is_named = column < len(header) and header[column]
        fits = _is_degrees if is_named and axis_of_name(header[column]) else is_number
        if (filled or is_named) and 2 * sum(map(fits, filled)) >= len(filled):
            found.append(column)
    return tuple(found)


def _is_degrees(text: str) -> bool:
    return is_number(text) or not math.isnan(read_angle(text)[0])
