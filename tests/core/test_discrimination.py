import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import NearestCentroid

from voronoi_gui.core.analysis.discrimination import RULES, assess, learn
from voronoi_gui.core.geometry import enclosed

PEERS = {"centroid": NearestCentroid, "linear": LinearDiscriminantAnalysis}
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def overlapping(seed, p, sizes=(5, 12, 25)):
    random = np.random.default_rng(seed)
    labels = np.repeat(np.arange(len(sizes)), sizes)
    points = random.normal(size=(len(sizes), p))[labels] + random.normal(size=(len(labels), p))
    return points @ random.normal(size=(p, p)), labels


def refitted_errors(name, points, labels):
    wrong = 0
    for i in range(len(points)):
        peer = PEERS[name]().fit(np.delete(points, i, axis=0), np.delete(labels, i))
        wrong += peer.predict(points[[i]])[0] != labels[i]
    return wrong


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("shape", ["plain", "one point", "repeated column", "lone value"])
@pytest.mark.parametrize("p", [1, 2, 5])
def test_predictions_and_errors_agree_with_scikit_learn(name, shape, p):
    points, labels = overlapping(p, p, (1, 12, 25) if shape == "one point" else (5, 12, 25))
    if shape == "repeated column":
        points = np.column_stack([points, 2 * points[:, 0], np.ones(len(points))])
    if shape == "lone value":
        points = np.column_stack([points, np.arange(len(points)) == 7])
    found = assess(points, labels, 3, name, np.ones(points.shape[1]))
    peer = PEERS[name]().fit(points, labels)
    new = points[::-1] * 0.7 + points * 0.3
    assert found.rule.predict(new).tolist() == peer.predict(new).tolist()
    assert found.errors == (peer.predict(points) != labels).sum()
    assert found.confusion.sum(axis=1).tolist() == np.bincount(labels).tolist()
    assert found.leave_one_out_errors == refitted_errors(name, points, labels)
    assert bool(found.rule.degeneracy) == (name == "linear" and shape == "repeated column")


@pytest.mark.parametrize("name", RULES)
def test_regions_hold_the_points_given_to_their_class(name):
    points, labels = overlapping(3, 2)
    points += 1e8
    rule = learn(points, labels * 2, 5, name, np.ones(2))
    regions = rule.regions((*points.min(axis=0) - 1, *points.max(axis=0) + 1))
    assert list(regions) == [0, 2, 4]
    for j, polygon in regions.items():
        assert enclosed(points, polygon).tolist() == (rule.predict(points) == j).tolist()


def test_without_any_spread_the_nearest_centroid_decides():
    found = assess(np.array([[0.0, 0], [4, 0]]), np.array([0, 1]), 2, "linear", np.ones(2))
    assert found.rule.predict([[1, 5], [3, 5]]).tolist() == [0, 1]
    assert (found.errors, found.leave_one_out_errors) == (0, 2)
    assert found.rule.degeneracy == "no spread"


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("unit", [1, 0.1, 1e-200, 1e200])
@pytest.mark.parametrize("heaviest", [3, 10**4])
def test_weights_teach_what_repeated_rows_teach(name, unit, heaviest):
    points, labels = overlapping(2, 2)
    weights = np.random.default_rng(0).integers(0, 4, len(points))
    weights[7] = heaviest

    def taught_by(times):
        return assess(points.repeat(times, axis=0), labels.repeat(times), 3, name, np.ones(2))

    found = assess(points, labels, 3, name, np.ones(2), weights=weights * unit)
    expected = taught_by(weights)
    assert found.predicted.tolist() == expected.rule.predict(points).tolist()
    assert found.error_rate == pytest.approx(expected.errors / weights.sum())
    assert found.weighted_confusion / unit == pytest.approx(expected.confusion)
    wrong = [
        taught_by(weights * (np.arange(len(points)) != i)).rule.predict(points[[i]])[0] != labels[i]
        for i in range(len(points))
    ]
    assert found.leave_one_out_errors == sum(wrong)
    assert found.leave_one_out_error_rate == pytest.approx(np.average(wrong, weights=weights))


@pytest.mark.parametrize("name", RULES)
def test_a_class_without_mass_is_never_given(name):
    points, labels = np.array([[0.0], [1], [5], [6], [20], [21]]), np.array([0, 0, 1, 1, 2, 2])
    found = assess(points, labels, 3, name, np.ones(1), weights=np.array([1, 1, 1, 1, 0, 0.0]))
    assert found.predicted.tolist() == [0, 0, 1, 1, 1, 1]
    assert (found.errors, found.error_rate, found.leave_one_out_errors) == (2, 0, 2)


@pytest.mark.parametrize("origin", [0, 19.5, 1.7e9])
@pytest.mark.parametrize("unit", [1, 0.1, 1 / 3])
def test_a_tie_under_the_linear_rule_goes_to_the_lowest_numbered_class(origin, unit):
    """Two classes mirror each other through a point, and a third lies far off."""
    for seed in range(20):
        random = np.random.default_rng(seed)
        middle, half = random.integers(-9, 9, 2), random.integers(1, 9, (3, 2))
        points = np.concatenate([middle + half, middle - half, np.eye(3, 2) + 40])
        for order in ([0, 1, 2], [1, 0, 2], [2, 1, 0]):
            rule = learn(origin + unit * points, np.repeat(order, 3), 3, "linear", np.ones(2))
            near = origin + unit * (middle + np.outer([0, 1, -1], half.mean(axis=0)))
            assert rule.predict(near).tolist() == [min(order[:2]), *order[:2]]
