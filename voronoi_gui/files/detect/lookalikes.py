"""Cells by the header that are not what they seem: values like words, and names like numbers."""

import math

from voronoi_gui.files.delimited.degrees import is_pair, read_angle
from voronoi_gui.files.delimited.notation import Notation, is_number
from voronoi_gui.files.detect.roles.maps import axis_of_name
from voronoi_gui.files.detect.separators import filled_width, usual_width
from voronoi_gui.files.detect.years import Rows, under

_A_NUMBER = "0.5"
_HEADER_ROWS = 10


def with_places_as_numbers(rows: Rows) -> Rows:
    """With a number in place of a pair of coordinates, and of degrees under a name such as lat."""
    top = list(rows.values())[:_HEADER_ROWS]
    axes = {
        c for row in top for c, cell in enumerate(row) if cell[:1].isalpha() and axis_of_name(cell)
    }

    def is_place(column: int, cell: str) -> bool:
        return is_pair(cell) or (column in axes and not math.isnan(read_angle(cell)[0]))

    return {
        record: [_A_NUMBER if is_place(column, cell) else cell for column, cell in enumerate(row)]
        for record, row in rows.items()
    }


def with_names_as_words(rows: Rows) -> Rows:
    """With words for names such as 100m or 2B, in a first full row above plain numbers."""
    width = usual_width(list(rows.values()))
    first = next((record for record, row in rows.items() if filled_width(row) >= width), None)
    if first is None:
        return rows
    numbers = [column for column, cell in enumerate(rows[first]) if is_number(cell)]
    below = [under(row, numbers) for record, row in rows.items() if record > first]
    are_lettered = all(map(_is_lettered, under(rows[first], numbers)))
    if not (numbers and below and are_lettered) or any(
        any(map(_is_lettered, row)) for row in below
    ):
        return rows
    return {**rows, first: [f"name {c}" if is_number(c) else c for c in rows[first]]}


def _is_lettered(cell: str) -> bool:
    return is_number(cell) and any(map(str.isalpha, cell)) and math.isnan(Notation().read(cell))
