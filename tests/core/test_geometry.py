import json
from pathlib import Path

import numpy as np
import pytest

from voronoi_gui import core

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
