"""The column voronoi_class and the details before it, as they are written."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints, look_up
from voronoi_gui.files.delimited.pages import span_of
from voronoi_gui.files.options import CLASS_COLUMN, RESULT_COLUMNS


@dataclass(frozen=True, eq=False)
class Classes:
    """The class of some ascending rows. Labels count from 0, and are written from 1 or by name."""

    rows: Ints
    labels: Ints
    names: Sequence[str] | None = None
    details: Floats | None = None  # for each of the rows, the values of DETAIL_COLUMNS

    @property
    def titles(self) -> Sequence[str]:
        return (CLASS_COLUMN,) if self.details is None else RESULT_COLUMNS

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

    def detail_texts(self, rows: Ints, decimal: str) -> list[list[str]]:
        """For each column of details, the cells of some ascending rows."""
        if self.details is None:
            return []
        places, known = look_up(rows, self.rows)
        values = np.full((len(rows), self.details.shape[1]), np.nan)
        values[known] = self.details[places[known]]
        return [
            [f"{value:.12g}".replace(".", decimal) if value == value else "" for value in column]
            for column in (values.T + 0.0).tolist()
        ]
