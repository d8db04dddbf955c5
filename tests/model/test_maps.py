import json

import numpy as np
import pandas as pd
import pytest

from voronoi_gui.core.progress import Progress
from voronoi_gui.model.document import Settings
from voronoi_gui.model.edits.centre_edits import place_centres, run_to_end
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.reports.geojson import cells_as_geojson
from voronoi_gui.model.reports.reaches import class_reaches
from voronoi_gui.model.reports.tables import class_rows
from voronoi_gui.model.scripting import data_state

RANDOM = np.random.default_rng(0)
REGIONS = {  # longitudes and latitudes, and k
    "the north": (RANDOM.uniform(5, 30, 1500), RANDOM.uniform(55, 71, 1500), 7),
    "across 180": (
        (RANDOM.uniform(170, 190, 1500) + 180) % 360 - 180,
        RANDOM.uniform(-25, -10, 1500),
        6,
    ),
    "to 360": (RANDOM.uniform(170, 200, 1500), RANDOM.uniform(50, 60, 1500), 6),
    "south pole": (RANDOM.uniform(-180, 180, 1500), RANDOM.uniform(-90, -75, 1500), 5),
    "north pole": (RANDOM.uniform(-180, 180, 1500), RANDOM.uniform(75, 90, 1500), 1),
    "the world": (
        RANDOM.uniform(-180, 180, 3000),
        np.degrees(np.arcsin(RANDOM.uniform(-1, 1, 3000))),
        40,
    ),
}


def haversine(longitudes, latitudes, centres):
    x, y = np.radians([longitudes, latitudes])[:, :, None]
    u, v = np.radians(centres).T
    half = np.sin((y - v) / 2) ** 2 + np.cos(y) * np.cos(v) * np.sin((x - u) / 2) ** 2
    return 2 * 6371 * np.arcsin(np.sqrt(half))


@pytest.fixture(params=REGIONS, scope="module")
def solved(request):
    longitudes, latitudes, k = REGIONS[request.param]
    snapshot = evaluate(data_state(pd.DataFrame({"lat": latitudes, "lon": longitudes})))
    snapshot = evaluate(place_centres(snapshot, Settings(), Progress(), k))
    snapshot = evaluate(run_to_end(snapshot, Progress()))
    labels = snapshot.as_assignment().labels_of(snapshot.space.cloud.rows)
    return snapshot, longitudes, latitudes, labels


def test_classes_and_inertia_are_those_on_the_ground(solved):
    snapshot, longitudes, latitudes, labels = solved
    ground = haversine(longitudes, latitudes, [row.centre[::-1] for row in class_rows(snapshot)])
    own = ground[np.arange(len(labels)), labels]
    assert (ground.argmin(axis=1) == labels).mean() >= 0.995
    assert snapshot.inertia.within == pytest.approx(np.mean(own**2), rel=0.03)
    first = own[labels == 0]
    assert class_reaches(snapshot)[0] == pytest.approx((first.mean(), first.max()), rel=1e-4)


def test_each_place_lies_in_its_own_polygon_alone(solved):
    snapshot, longitudes, latitudes, labels = solved
    features = json.loads(cells_as_geojson(snapshot, Progress()))["features"]
    x, y = (longitudes[:, None] + 180) % 360 - 180, latitudes[:, None]
    for cell in features[: snapshot.state.k]:
        shape, crossings = cell["geometry"], 0
        for polygon in (
            [shape["coordinates"]] if shape["type"] == "Polygon" else shape["coordinates"]
        ):
            for index, ring in enumerate(map(np.array, polygon)):
                (x0, y0), (x1, y1) = ring[:-1].T, ring[1:].T
                assert (ring[0] == ring[-1]).all()
                assert (np.abs(ring) <= (180, 90)).all()
                assert ((x0 * y1 - x1 * y0).sum() > 0) == (index == 0)  # the right-hand rule
                side = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
                crossings += (((y0 > y) != (y1 > y)) & ((side > 0) == (y1 > y0))).sum(axis=1)
        members = labels == cell["properties"]["class"] - 1
        assert ((crossings % 2 == 1) == members).all()
        assert cell["properties"]["size"] == members.sum()


def test_impossible_places_are_skipped():
    latitudes, longitudes = [*np.linspace(50, 60, 60), 95], [*np.linspace(10, 20, 60), 12]
    snapshot = evaluate(data_state(pd.DataFrame({"longitude": longitudes, "latitude": latitudes})))
    assert (snapshot.skipped, snapshot.state.units.caption) == (1, "km²")
