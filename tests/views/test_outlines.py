import numpy as np
import pytest

from voronoi_gui.core.geometry import enclosed, hulls
from voronoi_gui.model.evaluation.outlines import BULK, outlines


@pytest.mark.parametrize("n", [1000, 100_000])
def test_an_outline_holds_the_bulk_and_no_outlier_while_a_small_class_keeps_its_hull(n):
    random = np.random.default_rng(0)
    places, labels = random.normal(size=(n, 2)) @ [[1, 50], [0, 5]] + 1e6, np.arange(n) % 2
    places[:20] += random.normal(size=(20, 2)) * 1e4
    labels[100:112] = 2
    *large, small, empty = outlines(places, labels, np.bincount(labels, minlength=4), p=5)
    for label, outline in enumerate(large):
        assert enclosed(places[labels == label], outline).mean() == pytest.approx(BULK, abs=0.04)
        assert np.abs(outline[:, 0] - 1e6).max() < 3
    assert (small.tolist(), len(empty)) == (hulls(places, labels, 3)[2].tolist(), 0)


@pytest.mark.parametrize(("n", "p"), [(150, 4), (1000, 2)])
def test_small_tables_and_flat_ones_keep_true_hulls(n, p):
    places, labels = np.random.default_rng(0).normal(size=(n, 2)), np.zeros(n, dtype=int)
    [outline] = outlines(places, labels, np.array([n]), p)
    assert outline.tolist() == hulls(places, labels, 1)[0].tolist()


def test_the_bulk_of_a_line_is_a_line_and_that_of_one_place_a_dot():
    places = np.column_stack([np.r_[np.arange(200.0), np.full(200, 7)], np.ones(400)])
    line, dot = outlines(places, np.repeat([0, 1], 200), np.array([200, 200]), p=3)
    assert (line.tolist(), dot.tolist()) == ([[10, 1], [189, 1]], [[7, 1]])
