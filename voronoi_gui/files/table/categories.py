"""A column read as a set of classes."""

import math
import re
from collections.abc import Collection, Mapping

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.checks import MAX_CLASSES, InputError
from voronoi_gui.files.delimited.cells import as_name, guarded
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.detect.gaps import Code, Gaps
from voronoi_gui.files.options import CLASS_COLUMN
from voronoi_gui.files.table.table import Table
from voronoi_gui.translation import tr

# Narrower than for numbers: None and - are good names for a class.
_MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "null", "?"}


class _Names:
    """Gives each distinct value a code as it comes. 1 and 1.0 are one, except as class names."""

    def __init__(self, notation: Notation, column_name: str, missing: Collection[Code]) -> None:
        self._missing = () if column_name == CLASS_COLUMN else missing
        self._notation = notation
        self._column_name = column_name
        self._codes: dict[float | str, int] = {}
        self.names: list[str] = []

    def code(self, text: str) -> int:
        name = as_name(text)
        number = self._notation.read(name)
        if name in _MISSING or name in self._missing or number in self._missing:
            return -1
        is_word = math.isnan(number) or self._column_name == CLASS_COLUMN
        code = self._codes.setdefault(name if is_word else number, len(self.names))
        if code == len(self.names):
            self.names.append(name)
        if code == MAX_CLASSES:
            raise InputError(
                tr(
                    "The column {name!r} has more than {n:,} different values, too many for "
                    "classes.",
                    name=self._column_name,
                    n=MAX_CLASSES,
                )
            )
        return code

    def natural_order(self) -> list[int]:
        """Numbers by value, then words, with class 2 before class 10."""

        def key(code: int) -> tuple[bool, float, str]:
            name = self.names[code]
            if not math.isnan(number := self._notation.read(name)):
                return False, number, name
            return True, 0.0, re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold())

        return sorted(range(len(self.names)), key=key)


def categories_of(
    table: Table, column: int, n_ids: int, typed: Mapping[int, str], removed: Ints, gaps: Gaps
) -> tuple[Ints, list[str]]:
    names = _Names(table.layout.notations[column], table.names[column], gaps.codes(column))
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
    name = as_name(guarded(text))
    return None if name in _MISSING else name
