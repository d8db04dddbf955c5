"""How far the places of each class on a map are from its centre, on the ground."""

from typing import NamedTuple

import numpy as np

from voronoi_gui.core.arrays import chunks
from voronoi_gui.core.maps.projections import ground_distances
from voronoi_gui.core.progress import Progress
from voronoi_gui.model.assignment import classified, weights_at
from voronoi_gui.model.evaluation import Snapshot

_ROWS_AT_ONCE = 1 << 15


class Reach(NamedTuple):
    """In km; None for an empty class. The mean is weighted."""

    mean: float | None
    greatest: float | None


def class_reaches(snapshot: Snapshot, progress: Progress | None = None) -> list[Reach]:
    """None at all unless it is a map. Given classes are measured from their centroids."""
    units, classes, cloud = snapshot.state.map, snapshot.classes, snapshot.space.cloud
    if units is None or classes is None:
        return []
    rows, points, labels = classified(cloud, snapshot.as_assignment())
    weights, directions_of = weights_at(cloud, rows), units.projection.directions_of
    hubs = directions_of(snapshot.centres if len(snapshot.centres) else classes.centroids)
    sums, greatest = np.zeros((2, len(hubs)))
    for part in chunks(len(rows), _ROWS_AT_ONCE):
        (progress or Progress()).report()
        distances = ground_distances(directions_of(points[part]), hubs[labels[part]])
        terms = distances if weights is None else distances * weights[part]
        sums += np.bincount(labels[part], terms, len(hubs))
        np.maximum.at(greatest, labels[part], distances)
    return [
        Reach(total / mass, farthest) if mass else Reach(None, None)
        for total, mass, farthest in zip(
            sums.tolist(), classes.masses.tolist(), greatest.tolist(), strict=True
        )
    ]
