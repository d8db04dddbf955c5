"""A map's cells and centres as GeoJSON, following RFC 7946."""

import json

import numpy as np

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.maps.projections import as_degrees
from voronoi_gui.core.progress import Progress
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.reports.reaches import class_reaches
from voronoi_gui.model.reports.tables import class_rows
from voronoi_gui.translation import tr

_MARGIN = 0.05  # of the places' extent, by which the outer cells reach beyond them
_MOST_REACH = 6000  # km from the middle; a centre may have been put much farther


def cells_as_geojson(snapshot: Snapshot, progress: Progress) -> bytes:
    """For each class a feature of the kind "cell", and one of the kind "centre"."""
    from voronoi_gui.core.maps.territories import territories  # shapely is slow to import

    units = snapshot.state.map
    if units is None or not isinstance(snapshot, VoronoiSnapshot):
        raise InputError(tr("Only the cells of centres on a map can be written as GeoJSON."))
    centres = snapshot.partition.centres
    corners = np.vstack([snapshot.space.cloud.bounds, centres.clip(-_MOST_REACH, _MOST_REACH)])
    low, high = corners[:, :2].min(axis=0), corners[:, :2].max(axis=0)
    margin = max(_MARGIN * (high - low).max(), 1)
    box = low[0] - margin, low[1] - margin, high[0] + margin, high[1] + margin
    regions = territories(units.projection, centres, box, progress)
    places = as_degrees(units.projection.directions_of(centres)).round(10).tolist()
    reaches, cells, hubs = class_reaches(snapshot, progress), [], []
    for label, row in enumerate(class_rows(snapshot)):
        about = {
            "class": label + 1,
            "name": row.name,
            "size": row.count,
            "weight": row.mass,
            "fixed": label in snapshot.state.fixed,
            "mean_km": reaches[label].mean,
            "greatest_km": reaches[label].greatest,
        }
        region = None if regions[label].is_empty else regions[label].__geo_interface__
        cells.append(_feature("cell", region, about))
        hubs.append(_feature("centre", {"type": "Point", "coordinates": places[label]}, about))
    return json.dumps({"type": "FeatureCollection", "features": cells + hubs}).encode()


def _feature(kind: str, geometry: object, about: dict[str, object]) -> dict[str, object]:
    return {"type": "Feature", "geometry": geometry, "properties": {"kind": kind, **about}}
