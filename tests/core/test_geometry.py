import json
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from voronoi_gui import core
from voronoi_gui.core.geometry import cells_after_move, enclosed, hulls, regions
from voronoi_gui.core.maps.globe_cells import globe_cells
from voronoi_gui.core.maps.projections import RADIUS, directions
from voronoi_gui.core.voronoi import nearest

CASES = json.loads((Path(__file__).parents[1] / "cases/cells.json").read_text())


def area(polygon):
    x, y = (polygon - polygon[:1]).T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_cases(case):
    polygons = core.cells(case["centres"], case["box"])
    assert [area(polygon) for polygon in polygons] == pytest.approx(case["areas"], rel=1e-5)
    assert [len(polygon) == 0 for polygon in polygons] == [size == 0 for size in case["areas"]]


@pytest.mark.parametrize("scale", [(1, 1), (1, 30), (0, 1)])
def test_cells_tile_the_box_and_hold_what_is_nearest(scale):
    centres = np.random.default_rng(0).normal(size=(80, 2))
    polygons = core.cells(centres, (-1, -1, 1, 2), scale)
    assert sum(area(polygon) for polygon in polygons) == pytest.approx(6)
    for j, polygon in enumerate(polygons):
        if len(polygon):
            assert (((polygon.mean(axis=0) - centres) * scale) ** 2).sum(axis=1).argmin() == j


@pytest.mark.parametrize("k", [24, 25, 26, 300])
def test_cells_that_all_meet_in_one_point_tile_the_box(k):
    angles = np.arange(k) * 2 * np.pi / k
    centres = np.column_stack([np.cos(angles), np.sin(angles)])
    assert sum(map(area, core.cells(centres, (-9, -9, 9, 9)))) == pytest.approx(324)


def test_a_cell_is_cut_by_a_centre_beyond_its_nearest_neighbours():
    crowd = np.column_stack([np.zeros(60), np.arange(60) / 100])
    polygons = core.cells([*crowd, [8, 0.3]], (-1, 0, 9, 0.59))
    assert polygons[30][:, 0].max() == pytest.approx(4)


def test_hulls_agree_with_qhull_and_survive_tiny_classes():
    cloud = np.random.default_rng(1).normal(size=(500, 2)).round(1)
    points = np.concatenate([cloud, [[1, 1], [1, 1]], [[0, 0], [1, 1], [2, 2]]])
    full, dot, line, nothing = hulls(points, np.repeat([0, 1, 2], [500, 2, 3]), 4)
    assert area(full) == pytest.approx(ConvexHull(cloud).volume)
    assert (dot.tolist(), line.tolist(), len(nothing)) == ([[1, 1]], [[0, 0], [2, 2]], 0)


def test_of_many_centres_in_one_place_only_the_first_has_a_cell():
    centres = np.tile([[1, 1], [3, 1]], (150, 1))
    assert [area(cell) for cell in core.cells(centres, (0, 0, 4, 2))] == [4, 4] + [0] * 298


def test_regions_tile_the_box_and_hold_what_scores_highest():
    random = np.random.default_rng(2)
    slopes = np.tile(random.normal(size=(60, 2)), (2, 1))
    offsets = np.tile(random.normal(size=60), 2) / 20 - (slopes**2).sum(axis=1) / 2
    origin = np.array([5.0, 7.0])
    polygons = regions(slopes, offsets, origin, (3, 5, 7, 8))
    assert sum(area(polygon) for polygon in polygons) == pytest.approx(12)
    for j, polygon in enumerate(polygons):
        if len(polygon):
            assert (((polygon.mean(axis=0) - origin) * slopes).sum(axis=1) + offsets).argmax() == j


def test_repeated_centres_have_no_cell_far_from_the_box_s_corners_either():
    distinct = np.random.default_rng(3).uniform(size=(30, 2))
    polygons = core.cells(np.tile(distinct, (20, 1)), (0, 0, 1, 1))
    assert [len(polygon) > 0 for polygon in polygons] == [True] * 30 + [False] * 570


@pytest.mark.parametrize("box", [(-1, -1, 7, 7), (2.2, 2.2, 2.9, 3.4), (2.4, 2.4, 2.41, 2.41)])
@pytest.mark.parametrize("origin", [0, 1e9])
def test_cells_after_a_move_are_those_cut_anew(box, origin):
    random, scale = np.random.default_rng(4), np.array([1, 2.0])
    sites, box = random.integers(0, 7, (40, 2)) + float(origin), tuple(np.add(box, origin))
    polygons = core.cells(sites, box, scale)
    for turn in range(60):
        shown = [j for j, cell in enumerate(polygons) if len(cell)]
        moved = random.choice(shown if turn % 2 else 40)
        old, sites[moved] = sites[moved].copy(), random.integers(0, 14, 2) / 2 + origin
        for j, cell in cells_after_move(polygons, moved, old, sites, box, scale).items():
            polygons[j] = cell
        fresh = core.cells(sites, box, scale)
        assert list(map(area, polygons)) == pytest.approx(list(map(area, fresh)), abs=2e-6)


def _on_ground(degrees):
    return RADIUS * directions(np.array(degrees, dtype=float))


_SCATTERED = np.random.default_rng(5).uniform([-180, -90], [180, 90], (200, 2))
GLOBES = {
    "one": _on_ground([[10, 10]]),
    "hemispheres": _on_ground([[0, 90], [0, -90]]),
    "through the poles": _on_ground([[0, 0], [90, 0], [180, 0], [-90, 0], [90, 0]]),
    "a grid": _on_ground([[x, y] for x in range(0, 360, 30) for y in range(-60, 61, 30)]),
    "on one parallel": _on_ground([[x, 20] for x in range(0, 360, 6)]),
    "a dozen": _on_ground(_SCATTERED[:12]),
    "islands": np.vstack([_on_ground(_SCATTERED[:3]), [[0, 0, 100]]]),
    "at all depths": _on_ground(_SCATTERED) * np.linspace(0.7, 1, 200)[:, None],
}


@pytest.mark.parametrize("name", GLOBES)
def test_each_place_lies_in_the_globe_cell_of_its_nearest_centre(name):
    centres, random = GLOBES[name], np.random.default_rng(6)
    boxes = [(-180, -90, 180, 90), (-20, -90, 340, 90), (150, 60, 200, 90)]
    for border in globe_cells(centres, boxes[0], np.full(2, 0.4)).borders[:3]:
        middle = border[len(border) // 2].clip((-179, -89), (179, 89))
        boxes.append((*middle - 0.3, *middle + 0.2))
    for box in boxes:
        pixel = np.subtract(box[2:], box[:2]) / 900
        places = random.uniform(box[:2], box[2:], (1500, 2))
        nudged = [places + pixel * nudge for nudge in ((1, 1), (1, -1), (-1, 1), (-1, -1))]
        owners = np.array([nearest(_on_ground(each), centres, np.ones(3)) for each in nudged])
        clear = (owners == owners[0]).all(axis=0)
        areas = globe_cells(centres, box, pixel).areas
        assert set(owners[0, clear]) <= set(areas)
        for label, polygon in areas.items():
            assert (enclosed(places, polygon) == (owners[0] == label))[clear].all()
