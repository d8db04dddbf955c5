"""Any partition, Voronoi or not: a class for each row."""

from dataclasses import dataclass, field, replace

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints, look_up
from voronoi_gui.core.checks import check_k
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.files import Sheet
from voronoi_gui.model.identities import Identities

NO_CLASS = -1


def _nothing() -> Ints:
    return np.empty(0, dtype=np.int32)


@dataclass(frozen=True, eq=False)
class Assignment:
    """Edits lie over a shared `base`, so that undo need not keep a label per row for each."""

    base: Ints  # by row
    identities: Identities
    column: int | None = None  # where the classes came from
    edited_rows: Ints = field(default_factory=_nothing)
    edited_labels: Ints = field(default_factory=_nothing)

    @classmethod
    def of(cls, rows: Ints, labels: Ints, identities: Identities) -> Assignment:
        base = np.full(int(rows[-1]) + 1 if len(rows) else 0, NO_CLASS, dtype=np.int16)
        base[rows] = labels
        return cls(base, identities)

    @classmethod
    def from_column(cls, sheet: Sheet, column: int) -> Assignment:
        codes, names = sheet.categories(column)
        return cls(codes.astype(np.int16), Identities.named(names or ["1"]), column)

    @property
    def k(self) -> int:
        return len(self.identities)

    @property
    def names(self) -> tuple[str, ...]:
        return self.identities.names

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

    def with_class(self, rows: Ints, label: int) -> Assignment:
        """A label past the last class adds classes."""
        labels = np.concatenate([np.full(len(rows), label, dtype=np.int16), self.edited_labels])
        edited, newest = np.unique(np.concatenate([rows, self.edited_rows]), return_index=True)
        grown = self.with_k(max(self.k, label + 1))
        return replace(grown, edited_rows=edited, edited_labels=labels[newest])

    def with_named_class(self, rows: Ints, name: str) -> Assignment:
        """A new name adds a class, and an empty one takes the class away."""
        label = self.identities.find(name) if name else NO_CLASS
        if label is not None:
            return self.with_class(rows, label)
        grown = self.with_class(rows, self.k)
        return replace(grown, identities=grown.identities.renamed(self.k, name))

    def with_k(self, k: int) -> Assignment:
        """New classes are empty. Classes taken away hand their points to the last one left."""
        check_k(k)
        identities = self.identities.resized(k)
        if k >= self.k:
            return replace(self, identities=identities)
        return self.relabelled(np.minimum(np.arange(self.k), k - 1), identities)

    def relabelled(self, new_labels: Ints, identities: Identities) -> Assignment:
        """Class j becomes class `new_labels[j]`."""
        table = np.append(new_labels, NO_CLASS).astype(np.int16)
        base, edited = table[self.base], table[self.edited_labels]
        return replace(self, base=base, identities=identities, edited_labels=edited)


def classified(cloud: Cloud, assignment: Assignment) -> tuple[Ints, Floats, Ints]:
    """The rows, points and labels of the points that have a class."""
    labels = assignment.labels_of(cloud.rows)
    known = labels != NO_CLASS
    if known.all():
        return cloud.rows, cloud.points, labels
    return cloud.rows[known], cloud.points[known], labels[known]


def weights_at(cloud: Cloud, rows: Ints) -> Floats | None:
    """Those of some of the cloud's rows, in ascending order."""
    if cloud.weights is None or len(rows) == cloud.n:
        return cloud.weights
    return cloud.weights[look_up(rows, cloud.rows)[0]]


def summaries_by(cloud: Cloud, assignment: Assignment) -> Summaries:
    rows, points, labels = classified(cloud, assignment)
    return summaries_of(points, labels, assignment.k, weights_at(cloud, rows))
