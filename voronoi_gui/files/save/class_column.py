"""The column voronoi_class, as it is written."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.files.delimited.pages import span_of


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
