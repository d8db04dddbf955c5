import numpy as np
import pytest
from scipy.stats import hypergeom

from voronoi_gui import core
from voronoi_gui.core.analysis.profiles import (
    column_profiles,
    distances_to_centres,
    over_represented,
    typical_and_farthest,
)
from voronoi_gui.core.cloud import as_cloud

SIX = np.array([(1, 1), (2, 2), (3, 3), (3, 4), (4, 3), (5, 2)], float)
P = np.array([0, 0, 1, 1, 1, 1])


@pytest.mark.parametrize("origin", [0, 1e14])
def test_theorem_1_holds_column_by_column(origin):
    found = column_profiles(SIX + origin, P)
    assert (found.means - origin).tolist() == [[1.5, 1.5], [3.75, 3]]
    assert (found.overall - origin).tolist() == [3, 2.5]
    assert found.explained == pytest.approx([27 / 40, 6 / 11])
    assert found.explained @ found.deviations**2 == pytest.approx(13 / 8)
    assert found.standard_scores[0] == pytest.approx([-1.5, -1] / SIX.std(axis=0))


def test_each_column_leaves_out_its_own_gaps_and_weights_are_repeated_rows():
    rng = np.random.default_rng(0)
    labels, weights = rng.integers(3, size=200), rng.integers(4, size=200)
    columns = rng.normal(size=(200, 4)) + labels[:, None] * [0, 3, 1, 2]
    columns[:, 1:3][rng.random((200, 2)) < 0.3] = np.nan
    found = column_profiles(columns, labels, weights=weights * 1e-5)
    assert found.order.tolist() == [1, 3, 2, 0]
    for axis, column in enumerate(columns.repeat(weights, axis=0).T):
        values, owners = column[~np.isnan(column)], labels.repeat(weights)[~np.isnan(column)]
        means = np.array([values[owners == j].mean() for j in range(3)])
        assert found.means[:, axis] == pytest.approx(means)
        assert found.standard_scores[:, axis] == pytest.approx(
            (means - values.mean()) / values.std()
        )
        assert found.explained[axis] == pytest.approx(
            core.inertia(values[:, None], owners).explained
        )


def test_what_is_undefined_is_nan():
    columns = np.c_[np.full(6, 0.1), np.full(6, np.nan), [np.nan, np.inf, 1, 2, 3, 4]]
    found, nan = column_profiles(columns, P, k=3), np.nan
    np.testing.assert_equal(found.means, [[0.1, nan, nan], [0.1, nan, 2.5], [nan] * 3])
    np.testing.assert_equal(found.standard_scores, [[0, nan, nan], [0, nan, 0], [nan] * 3])
    np.testing.assert_equal(found.explained, [nan, nan, 0])
    assert found.counts.tolist() == [[2, 0, 0], [4, 0, 4], [0, 0, 0]]


@pytest.mark.parametrize("labels", [P - 1, P + 0.5, P[1:], P + 5])
def test_bad_labels_are_refused(labels):
    with pytest.raises(core.InputError, match="label"):
        column_profiles(SIX, labels, k=2)


def test_over_represented_values_have_lebarts_v_test():
    codes, labels = np.array([0, 1, 0, 1, 2, 2, -1]), np.array([0, 0, 1, 1, 0, 1, 0])
    times = np.array([40, 5, 10, 60, 10, 16, 1])
    found = over_represented(codes.repeat(times), labels.repeat(times), k=3)
    assert [[value.code for value in own] for own in found] == [[0], [1], []]
    law, [value] = hypergeom(141, 50, 55), found[0]
    assert (value.share, value.overall_share) == (40 / 55, 50 / 141)
    assert value.v_test == pytest.approx((40 - law.mean()) / law.std())
    assert over_represented(codes, labels, 3, times / 8) == found


@pytest.mark.parametrize("values", [2, 30, 700, None])
def test_chance_and_names_are_not_over_represented(values):
    rng = np.random.default_rng(0)
    codes = rng.integers(values, size=2000) if values else np.arange(2000)
    labels = rng.choice(4, 2000, p=[0.005, 0.095, 0.3, 0.6])
    assert over_represented(codes, labels) == [[]] * 4
    assert over_represented(codes, labels, weights=rng.lognormal(0, 2, 2000)) == [[]] * 4


def test_typical_and_farthest_rows():
    centres = np.array([[1.5, 1.5], [3.75, 3], [9, 9]])
    distances = distances_to_centres(as_cloud(SIX), P, centres)
    assert (distances**2).mean() == pytest.approx(23 / 24)
    typical, farthest = typical_and_farthest(distances, P, 3, count=2)
    assert [rows.tolist() for rows in typical] == [[0, 1], [4, 2], []]
    assert [rows.tolist() for rows in farthest] == [[0, 1], [5, 3], []]
    assert typical_and_farthest(distances, P, 2, 1.0 * (np.arange(6) != 4), 1)[0][1].tolist() == [2]
    standard = distances_to_centres(as_cloud(SIX, True), P, centres)
    assert (standard**2).mean() == pytest.approx(core.inertia(SIX, P, standardize=True).within)
