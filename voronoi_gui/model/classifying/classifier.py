"""The model of a partition: all that it takes to give any row one of its classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import MAX_MAGNITUDE, InputError, as_points
from voronoi_gui.core.engine.dispatch import AdaptiveBlock
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import Classes, Sheet
from voronoi_gui.model.assignment import classified
from voronoi_gui.model.classifying.preparation import Preparation
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.translation import tr, tr_plural


@dataclass(frozen=True, eq=False)
class Classifier:
    """A row joins the nearest centre, on the learning table's scale."""

    preparation: Preparation
    scale: Floats
    centres: Floats  # in the space of the preparation's units
    names: Sequence[str]

    @classmethod
    def of(cls, snapshot: Snapshot) -> Classifier:
        """Given classes get their centroids for centres; `departures` says what that changes."""
        if snapshot.classes is None:
            raise InputError(tr("There are no classes yet."))
        if isinstance(snapshot, VoronoiSnapshot):
            centres, names = snapshot.partition.centres, snapshot.class_names
        else:
            centres = snapshot.classes.centroids[snapshot.filled]
            names = tuple(snapshot.class_names[j] for j in np.flatnonzero(snapshot.filled))
        return cls(Preparation.of(snapshot.state), snapshot.space.cloud.scale, centres, names)

    def predict(self, points: Floats) -> Ints:
        if not len(points):
            return np.empty(0, dtype=np.intp)
        points = as_points(points)
        reach = np.maximum(points.max(axis=0), -points.min(axis=0))
        if (reach / MAX_MAGNITUDE * self.scale > 1).any():
            raise InputError(tr("A row lies over 1e+150 standard deviations from the centres."))
        return AdaptiveBlock(points).labels(self.centres, self.scale)

    def classify(self, sheet: Sheet, progress: Progress | None = None) -> NewRows:
        columns = self.preparation.columns_in(sheet)
        rows, points = self.preparation.points(sheet, columns, progress)
        classes, skipped = (
            Classes(rows, self.predict(points), self.names),
            sheet.rows_other_than(rows),
        )
        gaps = (
            self.preparation.with_codes(sheet, columns).blame(skipped, columns)
            if len(skipped)
            else {}
        )
        culprits = {sheet.names[column]: count for column, count in gaps.items()}
        return NewRows(self, columns, classes, points, skipped, culprits)


@dataclass(frozen=True, eq=False)
class NewRows:
    """Another table, classified."""

    classifier: Classifier
    columns: Sequence[int]  # of that table
    classes: Classes
    points: Floats
    skipped: Ints  # rows
    skipped_for: dict[str, int]  # by the name of the column with the gap


def departures(snapshot: Snapshot, classifier: Classifier) -> list[str]:
    """How the snapshot's classifier differs from the snapshot, in sentences."""
    sentences, given = [], snapshot.state.given
    if snapshot.state.rule == "linear":
        sentences.append(tr("A model keeps the nearest centroid, and not the linear rule."))
    if given is not None:
        _, points, labels = classified(snapshot.space.cloud, given)
        found = np.flatnonzero(snapshot.filled)[classifier.predict(points)]
        if moved := int(np.count_nonzero(found != labels)):
            sentences.append(
                tr_plural(
                    "These classes are not a Voronoi partition: by the nearest centroid, "
                    "{n} row of {total:,} gets another class.",
                    "These classes are not a Voronoi partition: by the nearest centroid, "
                    "{n} rows of {total:,} get another class.",
                    moved,
                    total=len(labels),
                )
            )
    return sentences
