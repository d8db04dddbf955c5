"""Any partition, Voronoi or not: a class for each row."""

from dataclasses import dataclass, field, replace

import numpy as np

from voronoi_gui.core.arrays import Ints, look_up
from voronoi_gui.core.checks import check_k
from voronoi_gui.files import Sheet

NO_CLASS = -1


def _nothing() -> Ints:
    return np.empty(0, dtype=np.int32)


@dataclass(frozen=True, eq=False)
class Assignment:
    """Edits lie over a shared `base`, so that undo need not keep a label per row for each."""

    base: Ints  # by row
    names: tuple[str, ...]
    column: int | None = None  # where the classes came from
    edited_rows: Ints = field(default_factory=_nothing)
    edited_labels: Ints = field(default_factory=_nothing)

    @classmethod
    def of(cls, rows: Ints, labels: Ints, k: int) -> "Assignment":
        base = np.full(int(rows[-1]) + 1 if len(rows) else 0, NO_CLASS, dtype=np.int16)
        base[rows] = labels
        return cls(base, ()).with_k(k)

    @classmethod
    def from_column(cls, sheet: Sheet, column: int) -> "Assignment":
        codes, names = sheet.categories(column)
        return cls(codes.astype(np.int16), tuple(names) or ("1",), column)

    @property
    def k(self) -> int:
        return len(self.names)

    def labels_of(self, rows: Ints) -> Ints:
        if rows.max(initial=0) < len(self.base):
            labels = self.base[rows].astype(np.int16, copy=False)
        else:
            labels = np.full(len(rows), NO_CLASS, dtype=np.int16)
            known = rows < len(self.base)
            labels[known] = self.base[rows[known]]
        if len(self.edited_rows):
            places, edited = look_up(rows, self.edited_rows)
            labels[edited] = self.edited_labels[places[edited]]
        return labels

    def with_class(self, rows: Ints, label: int) -> "Assignment":
        """A label past the last class adds classes."""
        labels = np.concatenate([np.full(len(rows), label, dtype=np.int16), self.edited_labels])
        edited, newest = np.unique(np.concatenate([rows, self.edited_rows]), return_index=True)
        grown = self.with_k(max(self.k, label + 1))
        return replace(grown, edited_rows=edited, edited_labels=labels[newest])

    def with_named_class(self, rows: Ints, name: str) -> "Assignment":
        """A new name adds a class, and an empty one takes the class away."""
        if not name:
            return self.with_class(rows, NO_CLASS)
        if name in self.names:
            return self.with_class(rows, self.names.index(name))
        check_k(self.k + 1)
        return replace(self, names=(*self.names, name)).with_class(rows, self.k)

    def with_k(self, k: int) -> "Assignment":
        """New classes are empty. Classes taken away hand their points to the last one left."""
        check_k(k)
        if k >= self.k:
            return replace(self, names=self.names + tuple(str(j + 1) for j in range(self.k, k)))
        base, edited = np.minimum(self.base, k - 1), np.minimum(self.edited_labels, k - 1)
        return replace(self, base=base, names=self.names[:k], edited_labels=edited)
