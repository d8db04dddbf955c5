"""A column read as a set of classes."""

import math
import re
from collections.abc import Mapping

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.checks import MAX_CLASSES, InputError
from voronoi_gui.files.delimited.cells import as_name
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.table.table import Table

# Narrower than for numbers: None and - are good names for a class.
_MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "null", "?"}


class _Names:
    """Gives each distinct value a code as it comes. 1 and 1.0 are the same value."""

    def __init__(self, notation: Notation, column_name: str) -> None:
        self._notation = notation
        self._column_name = column_name
        self._codes: dict[float | str, int] = {}
        self.names: list[str] = []

    def code(self, text: str) -> int:
        name = as_name(text)
        if name in _MISSING:
            return -1
        number = self._notation.read(name)
        code = self._codes.setdefault(name if math.isnan(number) else number, len(self.names))
        if code == len(self.names):
            self.names.append(name)
        if code == MAX_CLASSES:
            raise InputError(
                f"The column {self._column_name!r} has more than {MAX_CLASSES:,} different "
                "values, too many for classes."
            )
        return code

    def natural_order(self) -> list[int]:
        """Numbers by value, then words, with class 2 before class 10."""

        def key(value: float | str) -> tuple[bool, float, str]:
            if isinstance(value, float):
                return False, value, ""
            return True, 0.0, re.sub(r"\d+", lambda digits: digits[0].zfill(20), value.casefold())

        return [self._codes[value] for value in sorted(self._codes, key=key)]


def categories_of(
    table: Table, column: int, n_ids: int, typed: Mapping[int, str], removed: Ints
) -> tuple[Ints, list[str]]:
    names = _Names(table.layout.notations[column], table.names[column])
    counts = np.ones(n_ids, dtype=np.bool_)
    counts[removed] = counts[table.misfits] = False
    typed = {row: text for row, text in typed.items() if counts[row]}
    counts[list(typed)] = False
    codes = np.full(n_ids, -1, dtype=np.int32)
    for page, (local, texts) in zip(table.pages, table.texts(column), strict=True):
        here = slice(page.first_row, page.first_row + page.n_rows)
        in_use = np.bincount(local[counts[here]], minlength=len(texts)).tolist()
        known = [names.code(text) if used else -1 for text, used in zip(texts, in_use, strict=True)]
        codes[here] = np.where(counts[here], np.array(known, dtype=np.int32)[local], -1)
    codes[list(typed)] = [names.code(text) for text in typed.values()]
    order = names.natural_order()
    ranks = np.append(np.argsort(order), -1).astype(np.int32)
    return ranks[codes], [names.names[code] for code in order]


def class_name(text: str) -> str | None:
    """What a cell with this text is read back as: a name, or None if it means no class."""
    name = as_name(text)
    return None if name in _MISSING else name
