"""The rows that have a class, as the analyses take them."""

from dataclasses import dataclass, field, replace

import numpy as np

from voronoi_gui.core.analysis.profiles import distances_to_centres
from voronoi_gui.core.analysis.validity.silhouette import silhouettes
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import Classes
from voronoi_gui.model.assignment import NO_CLASS, weights_at
from voronoi_gui.model.classifying.classifier import NewRows
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.translation import tr_plural


@dataclass(frozen=True, eq=False)
class Members:
    cloud: Cloud
    labels: Ints
    centres: Floats  # a given class has its centroid for one

    @classmethod
    def of(cls, snapshot: Snapshot) -> Members:
        assert snapshot.classes is not None
        cloud, centres = snapshot.space.cloud, snapshot.classes.centroids
        if isinstance(snapshot, VoronoiSnapshot):
            centres = snapshot.partition.centres
        labels = snapshot.as_assignment().labels_of(cloud.rows)
        known = labels != NO_CLASS
        if known.all():
            return cls(cloud, labels, centres)
        rows, points = cloud.rows[known], cloud.points[known]
        weights = weights_at(cloud, rows)
        return cls.on_scale(rows, points, labels[known], centres, cloud.scale, weights)

    @classmethod
    def of_new(cls, new: NewRows) -> Members:
        rows, labels, model = new.classes.rows, new.classes.labels, new.classifier
        return cls.on_scale(rows, new.points, labels, model.centres, model.scale)

    @classmethod
    def on_scale(
        cls,
        rows: Ints,
        points: Floats,
        labels: Ints,
        centres: Floats,
        scale: Floats,
        weights: Floats | None = None,
    ) -> Members:
        """For points whose scale is not their own."""
        cloud = Cloud.of((points - centres[0]) * scale, rows, weights=weights)
        return cls(cloud, labels, (centres - centres[0]) * scale)

    @property
    def k(self) -> int:
        return len(self.centres)

    def distances(self, progress: Progress | None = None) -> Floats:
        return distances_to_centres(self.cloud, self.labels, self.centres, progress)


@dataclass(frozen=True)
class Division:
    """Equal for snapshots that divide the same points alike, whatever the classes are called."""

    snapshot: Snapshot = field(compare=False)
    key: tuple[object, ...]

    @classmethod
    def of(cls, snapshot: Snapshot) -> Division:
        given, cloud = snapshot.state.given, snapshot.space.cloud
        if given is None:
            return cls(snapshot, (cloud, snapshot.run.deciding_centres.tobytes()))
        # The snapshot keeps these arrays alive, so their ids are theirs alone.
        return cls(snapshot, (cloud, given.k, id(given.base), id(given.edited_labels)))


def with_details(
    classes: Classes, members: Members, seed: int, progress: Progress | None = None
) -> tuple[Classes, list[str]]:
    """With each member's distance and silhouette, and a sentence if those are estimates."""
    widths = silhouettes(members.cloud, members.labels, seed, progress)
    details = np.full((len(classes.rows), 2), np.nan)
    places = np.searchsorted(classes.rows, members.cloud.rows)
    details[places, 0], details[places, 1] = members.distances(progress), widths.values
    notes = []
    if widths.sampled:
        notes.append(
            tr_plural(
                "The silhouettes are estimated from {n} row of each large class.",
                "The silhouettes are estimated from {n} rows of each large class.",
                widths.sampled,
            )
        )
    return replace(classes, details=details), notes
