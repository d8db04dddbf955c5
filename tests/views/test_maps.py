"""The graticule and the scale bar, the globe's cells, weights and fixed centres."""

import numpy as np
import polars
import pytest

from tests.views.test_marks import texts
from voronoi_gui.controller.canvas.picking import point_at
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.maps.graticule import degrees_at
from voronoi_gui.core.maps.projections import Azimuthal, Globe, directions, ground_distances
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.scripting import data_state
from voronoi_gui.views.canvas.maps.graticule_layer import scale_bar
from voronoi_gui.views.canvas.symbols import symbols_on_view
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import LIGHT

WORLD = [(x, y) for x in range(-175, 180, 10) for y in (-40, 0, 40)]


@pytest.fixture
def on_map(launch):
    def open_map(places, centres):
        x, y = np.array(places, dtype=float).T
        return launch(polars.DataFrame({"longitude": x, "latitude": y}), centres)

    return open_map


@pytest.fixture
def weighted(launch, tmp_path):
    def open_table(lines):
        (tmp_path / "towns.csv").write_text("\n".join(["name,a,b,people", *lines]))
        user = launch()
        user.open(tmp_path / "towns.csv")
        menu = user.window.commands.menus["weight_by"]
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == "people").trigger()
        user.wait()
        return user

    return open_table


def rgb(colour):
    return list(colour.getRgb()[:3])


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([(8, 56), (22, 64), (15, 60)], {"15°E", "60°N", "200 km"}),
        ([(173, -20), (-173, -12), (180, -16)], {"176°E", "180°", "176°W", "16°S"}),
        ([(0, 82), (90, 82), (180, 82), (-90, 82)], {"0°", "90°E", "180°", "90°W", "85°N"}),
        ([(21.001, 52.201), (21.009, 52.205)], {"21.004°E", "52.203°N", "100 m"}),
        (WORLD, {"120°W", "0°", "60°S", "30°N", "5,000 km along 0°"}),
    ],
)
def test_a_map_is_labelled_in_degrees_and_has_no_axes(on_map, places, expected):
    user = on_map(places, places[:2])
    found = texts(user)
    assert expected <= set(found)
    assert "longitude" not in found
    assert not user.canvas.getPlotItem().getAxis("left").isVisible()
    assert not user.window.commands["equal_axes"].isEnabled()


@pytest.mark.parametrize(
    ("projection", "box"),
    [
        (Azimuthal(15, 60), (-400, -300, 400, 300)),
        (Azimuthal(15, 60), (-40, 2870, 40, 2930)),
        (Globe(0), (0, 55, 8, 65)),
    ],
)
def test_the_scale_bar_is_as_long_as_it_says(projection, box):
    view = Viewport(box, 800, 600)
    length, text = scale_bar(projection, view, 50)
    ends = view.to_places(np.array([[400 - length / 2, 300], [400 + length / 2, 300]]))
    west, east = directions(degrees_at(projection, ends))[:, None]
    assert ground_distances(west, east)[0] == pytest.approx(float(text.split()[0]), rel=1e-3)


def test_snapping_goes_to_round_degrees(on_map):
    user = on_map([(8, 56), (22, 64), (15, 60)], [(12.3, 58.1), (20, 62)])
    user.menu("snap")
    user.drag(user.snapshot.centres[0], user.state.units.to_space(np.array([16.1, 61.03])))
    assert user.state.units.to_user(user.snapshot.centres[0]).tolist() == [16, 61]


def test_the_globe_has_cells_that_go_round_it_and_the_view_stays_on_it(on_map):
    user = on_map(WORLD, [(170, 0), (-20, 0)])
    assert (user.snapshot.hulls, user.snapshot.assignment) == ([], None)
    for x, label in ((-160, 0), (-100, 1), (70, 1), (80, 0)):
        assert user.colour_at(x, 20) == rgb(LIGHT.tinted(label))
    whole = user.canvas.view.box
    assert whole[::2] == pytest.approx((-180, 180))
    user.wheel(100, 20, -5)
    user.canvas.pan(np.array([200.0, 200]))
    assert user.canvas.view.box == pytest.approx(whole)
    user.wheel(100, 20, 6)
    user.canvas.pan(np.array([-5000.0, 5000]))
    assert user.canvas.view.box[2:] == pytest.approx((180, 90))


def test_a_line_takes_the_short_way_round_the_globe():
    world = (-180, -90, 180, 90)
    view = Viewport((-200, -100, 200, 100), 400, 200, world=world, wraps=True)
    lines = view.lines(*view.to_pixels(np.array([[170.0, 0], [-170, 20]]))[:, None])
    assert sorted(line.toTuple() for line in lines) == [(20, 90, 30, 80), (370, 100, 380, 90)]


def test_areas_are_weights_within_limits_and_a_click_takes_the_symbol_on_top(weighted):
    weights = [0, 10, 40, 10, 1e12]
    places = [(1, 5), (2, 1), (4, 3), (8.1, 6), (8, 6)]
    user = weighted([f"town {x},{x},{y},{w}" for (x, y), w in zip(places, weights, strict=True)])
    scene, view = user.canvas.shown, user.canvas.view
    _, _, pixels, radii, _ = symbols_on_view(user.snapshot, view, 1)
    assert (radii[2] / radii[1]) ** 2 == pytest.approx(4, rel=0.07)
    assert 2 <= radii.min() < radii[4] <= 25
    assert np.hypot(*(pixels[3] - pixels[4])) < radii[4]
    assert point_at(scene, view, view.to_places(pixels[3])) == 3
    assert point_at(scene, view, view.to_places(pixels[4] - (radii[4] - 1, 0))) == 4
    assert "area: people" in texts(user)


@pytest.mark.parametrize("n", [1000, 25_000])
def test_the_heaviest_of_many_are_named(weighted, n):
    places = np.random.default_rng(0).uniform(0, 100, (n, 2)).round(3).tolist()
    lines = [f"town {row},{x},{y},{1 + row % 3}" for row, (x, y) in enumerate(places)]
    user = weighted([*lines, "capital,50.5,50.5,900", "port,20.5,70.5,400"])
    assert {"capital", "port"} <= set(texts(user))


def test_the_density_image_is_shaded_by_weight(launch):
    points = np.repeat([[0.0, 0], [1, 1], [2, 0]], 1000, axis=0)
    user = launch(points)
    assert user.colour_at(0, 0) == user.colour_at(2, 0)
    state = data_state(points, weights=np.repeat([1, 1, 1e-3], 1000) * 1e9)
    user.window.session.apply("weigh", lambda _: state)
    user.wait()
    assert sum(user.colour_at(0, 0)) + 60 < sum(user.colour_at(2, 0)) < 700


def test_a_fixed_centre_has_its_own_mark_and_no_arrow(launch):
    user = launch([[4, 1], [4, -1], [9, 0]], [[0, 0], [12, 0]])

    def darkest(x):
        at = user.at(x, 0)
        return user.picture()[at.y() - 2 : at.y() + 3, at.x()].max(axis=1).min()

    assert darkest(2) < 120
    assert "fixed centre" not in texts(user)
    user.context_menu(0, 0, "Fix Centre 1")
    assert darkest(2) > 200 > 120 > darkest(10.5)
    assert "fixed centre" in texts(user)


def test_a_drag_among_many_columns_shows_what_a_fresh_look_does(launch):
    points = np.random.default_rng(0).normal(size=(60_000, 3)) * [3, 2, 1]
    user = launch(points, points[:3])
    start = user.state.plane.project(user.snapshot.centres)[0]
    user.drag(start, start + 1, start + 3)
    dragged, fresh = user.snapshot, evaluate(user.state)
    labels = Cloud.of(points).labels(dragged.centres)
    assert dragged.counts.tolist() == np.bincount(labels).tolist()
    assert dragged.classes.centroids.tolist() == fresh.classes.centroids.tolist()
    assert dragged.inertia.within == pytest.approx(fresh.inertia.within, rel=1e-11)
    picture = user.picture().copy()
    for bare in (True, False):  # which starts the image afresh
        user.window.presenter.display_with(bare=bare)
        again = user.picture()
    assert np.array_equal(picture, again)
