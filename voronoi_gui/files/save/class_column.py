"""The column voronoi_class: what goes into it, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.checks import MAX_CLASSES, InputError
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.pages import span_of
from voronoi_gui.files.table.sheet import Sheet


@dataclass(frozen=True, eq=False)
class Classes:
    """The class of some ascending rows. Labels count from 0, and are written from 1 or by name."""

    rows: Ints
    labels: Ints
    names: Sequence[str] | None = None

    def texts(self) -> list[str]:
        """The text of each label."""
        if self.names is not None:
            return list(self.names)
        return [str(label + 1) for label in range(int(self.labels.max(initial=-1)) + 1)]

    def between(self, first: int, stop: int) -> Ints:
        """The label of each row in a range, or −1."""
        part = span_of(self.rows, first, stop)
        labels = np.full(stop - first, -1, dtype=np.int32)
        labels[self.rows[part] - first] = self.labels[part]
        return labels


def saved_classes(sheet: Sheet) -> Ints | None:
    """For each row id its class from 0, or −1. Class numbers are kept, and names are ranked."""
    if sheet.class_column is None:
        return None
    try:
        codes, names = sheet.categories(sheet.class_column)
    except InputError:  # too many values to be classes, which need not stop the file from opening
        return None
    if not names:
        return None
    numbers = [Notation().read(name) for name in names]
    if not all(number.is_integer() and 1 <= number <= MAX_CLASSES for number in numbers):
        return codes
    return np.array([*numbers, 0], dtype=np.int32)[codes] - np.int32(1)
