"""The report's picture shows weights."""

import numpy as np
import pytest

from voronoi_gui.model.describing.members import Members
from voronoi_gui.model.describing.picture import ReportPicture
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.scripting import data_state


def sizes(points, weights):
    snapshot = evaluate(data_state(points, points[:2], False, weights))
    return [size for *_, size in ReportPicture.of(snapshot, Members.of(snapshot)).points]


def test_a_symbol_s_area_follows_its_weight_and_the_largest_lies_beneath():
    points = np.array([[0.0, 0], [1, 1], [2, 0]])
    assert sizes(points, None) == [1, 1, 1]
    assert np.square(sizes(points, [1, 4, 1])) == pytest.approx([2, 0.5, 0.5], abs=0.02)


def test_a_sample_keeps_a_heavy_row():
    points = np.random.default_rng(0).uniform(size=(20_000, 2))
    drawn = sizes(points, np.r_[np.ones(19_999), 5000])
    assert drawn[0] == 5
    assert np.median(drawn) < 1
