"""The points that are equally near to several centres."""

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.voronoi import tied_centres
from voronoi_gui.model.evaluation.snapshot import Snapshot, VoronoiSnapshot
from voronoi_gui.text.working.figures import exact_points


def tied_rows(snapshot: Snapshot) -> Ints | None:
    """Ascending; None if there are none. Only on blackboard data is a tie more than chance."""
    cloud = snapshot.space.cloud
    if not isinstance(snapshot, VoronoiSnapshot) or snapshot.run.halfway:
        return None
    if exact_points(cloud) is None:
        return None
    tied = tied_centres(cloud.points, snapshot.centres, cloud.scale).sum(axis=0) > 1
    return cloud.rows[tied] if tied.any() else None
