import json
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from voronoi_gui import core
from voronoi_gui.core.geometry import hulls, regions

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
