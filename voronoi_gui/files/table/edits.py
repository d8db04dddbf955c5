"""Edits as a stack of sorted runs, so that each state shares nearly all with the one before."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools, Floats, Ints, look_up
from voronoi_gui.core.checks import InputError
from voronoi_gui.files.delimited.notation import Notation, decimal_shown_by, reads_two_ways
from voronoi_gui.translation import has_decimal_comma, tr

_STRIDE = 1 << 32


def keys_of(rows: Ints | int, columns: Ints | int) -> Ints:
    """One number per cell, which sorts by column and then by row."""
    return np.asarray(columns, dtype=np.int64) * _STRIDE + np.asarray(rows, dtype=np.int64)


@dataclass(frozen=True, eq=False)
class RowSet:
    """Runs are disjoint, and each is less than half as long as the one before."""

    runs: tuple[Ints, ...] = ()

    def __len__(self) -> int:
        return sum(map(len, self.runs))

    def plus(self, rows: Ints) -> RowSet:
        rows = np.sort(rows.astype(np.int32))
        run = rows[(np.diff(rows, prepend=-1) > 0) & ~self.has(rows)]
        runs = list(self.runs)
        while runs and 2 * len(run) >= len(runs[-1]):
            run = np.sort(np.concatenate((runs.pop(), run)), kind="stable")
        return RowSet((*runs, run)) if len(run) else self

    def has(self, rows: Ints) -> Bools:
        found = np.zeros(rows.shape, dtype=np.bool_)
        for run in self.runs:
            found |= look_up(rows, run)[1]
        return found

    def count_below(self, row: int) -> int:
        return sum(int(run.searchsorted(np.int32(row))) for run in self.runs)

    def sorted(self) -> Ints:
        return np.sort(np.concatenate((np.empty(0, np.int32), *self.runs)), kind="stable")

    def others_at(self, positions: Ints) -> Ints:
        """The rows at some positions among those that are not in the set."""
        positions = positions.astype(np.int32)
        skipped = _others_before(self).searchsorted(positions, side="right")
        return (positions + skipped).astype(np.int32)


@lru_cache(maxsize=2)
def _others_before(members: RowSet) -> Ints:
    others: Ints = np.subtract(members.sorted(), np.arange(len(members), dtype=np.int32))
    return others


@dataclass(frozen=True, eq=False)
class CellBatch:
    """Cells in order of key. A text is None where the cell is just its number."""

    keys: Ints
    numbers: Floats
    texts: NDArray[np.object_]

    @classmethod
    def latest_of(cls, *runs: CellBatch) -> CellBatch:
        """The cells of runs in any order. Of equal keys, the last one counts."""
        keys = np.concatenate([np.empty(0, np.int64), *(run.keys for run in runs)])
        order = np.argsort(keys, kind="stable")
        order = order[np.diff(keys[order], append=-1) != 0]
        numbers = np.concatenate([np.empty(0), *(run.numbers for run in runs)])
        texts = np.concatenate([np.empty(0, object), *(run.texts for run in runs)])
        return cls(keys[order], numbers[order], texts[order])

    @property
    def rows(self) -> Ints:
        return (self.keys % _STRIDE).astype(np.int32)

    @property
    def columns(self) -> Ints:
        return self.keys // _STRIDE

    def in_column(self, column: int) -> CellBatch:
        part = slice(*self.keys.searchsorted((column * _STRIDE, (column + 1) * _STRIDE)))
        return CellBatch(self.keys[part], self.numbers[part], self.texts[part])


@dataclass(frozen=True, eq=False)
class CellEdits:
    """Later runs override earlier ones, and each is less than half as long as the one before."""

    runs: tuple[CellBatch, ...] = ()

    def plus(self, cells: CellBatch) -> CellEdits:
        run, runs = CellBatch.latest_of(cells), list(self.runs)
        while runs and 2 * len(run.keys) >= len(runs[-1].keys):
            run = CellBatch.latest_of(runs.pop(), run)
        return CellEdits((*runs, run)) if len(run.keys) else self

    def find(self, row: int, column: int) -> tuple[float, str | None] | None:
        key = column * _STRIDE + int(row)
        for run in reversed(self.runs):
            place = run.keys.searchsorted(key)
            if place < len(run.keys) and run.keys[place] == key:
                return float(run.numbers[place]), run.texts[place]
        return None

    def in_column(self, column: int) -> CellBatch:
        return CellBatch.latest_of(*(run.in_column(column) for run in self.runs))

    def merged(self) -> CellBatch:
        return CellBatch.latest_of(*self.runs)


def typed_cell(text: str, notation: Notation, is_numeric: bool) -> tuple[float, str | None]:
    """The number that a text means, and the text to keep if the file would read it alike."""
    if not is_numeric:
        return notation.read(text), text
    if reads_two_ways(text):
        if "," in text and notation.decimal == "." and not has_decimal_comma():
            point, whole = text.replace(",", "."), text.replace(",", "")
            raise InputError(
                tr(
                    "{text!r} reads two ways: type {point} or {whole}.",
                    text=text,
                    point=point,
                    whole=whole,
                )
            )
        return Notation().read(text.replace(",", ".")), None
    number = notation.read(text)
    is_foreign = decimal_shown_by(text) not in (None, notation.decimal)
    return number, None if is_foreign and math.isfinite(number) else text
