from fractions import Fraction

import numpy as np
import pytest

from tests import exact
from voronoi_gui import core
from voronoi_gui.core.summaries import Summaries


@pytest.mark.parametrize(
    ("labels", "within", "between", "own"),
    [
        ([0, 0, 1, 1, 1, 1], 23 / 24, 13 / 8, [1 / 2, 19 / 16]),
        ([1, 1, 1, 1, 0, 0], 35 / 24, 9 / 8, [1 / 2, 31 / 16]),
    ],
)
def test_the_six_points(labels, within, between, own):
    found = core.inertia(exact.SIX_POINTS, labels)
    assert (found.total, found.within, found.between) == pytest.approx((31 / 12, within, between))
    classes = Summaries.of(np.array(exact.SIX_POINTS, dtype=float), np.array(labels), 2)
    assert classes.class_inertias(np.ones(2)).tolist() == own


@pytest.mark.parametrize("origin", [0, 1.7e9, -1e13])
@pytest.mark.parametrize("seed", range(10))
def test_lemma_1_theorem_1_and_corollary_1(seed, origin):
    random = np.random.default_rng(seed)
    points = origin + random.normal(size=(60, 1 + seed % 4))
    labels = random.integers(0, 5, 60)
    fractions = [[Fraction(value) for value in row] for row in points.tolist()]
    found = core.inertia(points, labels)
    expected = [float(value) for value in exact.inertias(fractions, labels.tolist())]
    assert [found.total, found.within, found.between] == pytest.approx(expected, rel=1e-12)
    assert found.within + found.between == pytest.approx(found.total, rel=1e-14)
    g = Summaries.of(points, labels, 5).whole.centroids[0]
    assert g.tolist() == pytest.approx([float(x) for x in exact.centroid(fractions)], rel=1e-15)


def test_labels_may_be_text():
    assert core.inertia(exact.SIX_POINTS, list("aabbbb")).between == pytest.approx(13 / 8)


def test_identical_points_have_no_inertia():
    assert core.inertia([[0.1, 1e9 + 0.3]] * 7, [0, 0, 0, 1, 1, 2, 2]) == core.Inertia(0, 0, 0)


def test_means_go_by_mass_and_not_by_count():
    nothing = np.zeros((3, 1))
    masses, places = np.array([0.125, 0.375, 0]), np.array([[0.0], [4], [99]])
    groups = Summaries(np.array([5, 1, 2]), masses, places, nothing, nothing)
    assert groups.shares.tolist() == [0.25, 0.75, 0]
    assert (groups.whole.counts[0], groups.whole.masses[0]) == (8, 0.5)
    assert groups.whole.centroids[0, 0] == 3
    assert groups.inertia(np.ones(1)) == core.Inertia(3, 0, 3)
