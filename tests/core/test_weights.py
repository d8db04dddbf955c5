"""Whole weights give what repeated rows give, and their unit changes nothing."""

from dataclasses import astuple
from fractions import Fraction

import numpy as np
import pytest

from tests.core.test_engine import every_kind, sample, some_of
from voronoi_gui import core
from voronoi_gui.core.analysis.enumeration import all_partitions
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.engine import dispatch
from voronoi_gui.core.engine.block import Block
from voronoi_gui.core.engine.screened_blocks import ScreenedBlock
from voronoi_gui.core.engine.tree.block import TreeBlock
from voronoi_gui.core.plane import PrincipalPlane
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import METHODS, starting_centres, weighted_sample, worst_served

PATHS = {
    "plain": (300, 2, Block),
    "two pass": (3000, 3, ScreenedBlock),
    "tree": (5000, 2, lambda *given: TreeBlock.of(Block(*given))),
    "threaded": (dispatch.MANY_POINTS, 3, ScreenedBlock),
}
every_path = pytest.mark.parametrize("path", PATHS)
every_unit = pytest.mark.parametrize("unit", [1, 0.1, 1e-200, 1e200])


def whole_weights(n, seed=0):
    return np.random.default_rng(seed).integers(0, 4, n)


def cloud_on(path, points, weights):
    return Cloud((PATHS[path][2](points, None, weights),))


def assert_same_inertia(found, expected):
    assert astuple(found) == pytest.approx(astuple(expected), rel=1e-11, abs=0)


@every_path
@every_kind
def test_whole_weights_give_the_classes_of_repeated_rows(path, kind):
    points = sample(kind, *PATHS[path][:2])
    weights, centres = whole_weights(len(points)), some_of(points, 6)
    found = cloud_on(path, points, weights).summarise(centres)
    expected = Cloud.of(points.repeat(weights, axis=0)).summarise(centres)
    assert np.array_equal(found.masses, expected.counts)
    assert np.array_equal(found.counts, Cloud.of(points).summarise(centres).counts)
    assert np.array_equal(found.centroids, expected.centroids)
    assert np.allclose(found.variances, expected.variances, rtol=1e-11, atol=0)


@every_path
@every_kind
@pytest.mark.parametrize("orders", [1, 30])
def test_any_weights_give_the_same_classes_on_every_path(path, kind, orders):
    points = sample(kind, *PATHS[path][:2])
    weights = 10 ** np.random.default_rng(1).uniform(-orders, orders, len(points))
    weights[::7], centres = 0, some_of(points, 6)
    found = cloud_on(path, points, weights).summarise(centres)
    expected = Cloud((Block(points, None, weights),)).summarise(centres)
    assert np.array_equal(found.masses, expected.masses)
    assert np.array_equal(found.centroids, expected.centroids)
    tolerance = 0 if path == "two pass" else 1e-11
    assert np.allclose(found.variances, expected.variances, rtol=tolerance, atol=0)


@every_path
def test_a_mean_halfway_between_two_floats_rounds_as_without_weights(path):
    n, p, _ = PATHS[path]
    points, weights = sample("blobs", n, p), np.zeros(n)
    points[:200] = (100 * np.arange(1, 101).repeat(2) + points[:200, 0] / 9)[:, None]
    weights[:200] = np.random.default_rng(0).random(100).repeat(2)
    found = cloud_on(path, points, weights).summarise(points[:200:2])
    assert np.array_equal(found.centroids, (points[:200:2] + points[1:200:2]) / 2)


def test_centroids_are_correctly_rounded():
    random = np.random.default_rng(2)
    points, weights = 1.7e9 + random.random((200, 8)), random.random(200)
    exact = [Fraction(weight) for weight in weights]
    means = [
        sum(map(Fraction.__mul__, exact, map(Fraction, x), strict=True)) / sum(exact)
        for x in points.T
    ]
    found = Cloud((Block(points, None, weights),)).whole.centroids[0]
    assert found.tolist() == [float(mean) for mean in means]


@every_path
@every_unit
@pytest.mark.parametrize("kind", ["blobs", "duplicates", "huge", "tiny"])
@pytest.mark.parametrize("standardize", [False, True])
def test_runs_match_those_on_repeated_rows(path, unit, kind, standardize):
    points = sample(kind, *PATHS[path][:2])
    weights, centres = whole_weights(len(points)), some_of(points, 4)
    found = core.lloyd(cloud_on(path, points, weights * unit), centres, 6, standardize=standardize)
    expected = core.lloyd(points.repeat(weights, axis=0), centres, 6, standardize=standardize)
    assert np.array_equal(found.labels.repeat(weights), expected.labels)
    assert (found.steps, found.converged) == (expected.steps, expected.converged)
    assert np.allclose(found.centres, expected.centres, rtol=0, atol=1e-14 * points.max())
    assert_same_inertia(found.inertia, expected.inertia)


@pytest.mark.parametrize("kind", ["blobs", "duplicates", "heavy tails", "far from the origin"])
def test_a_long_run_that_tallies_only_the_movers_stays_exact(kind):
    points = sample(kind, dispatch.MANY_POINTS, 3)
    weights = np.random.default_rng(0).lognormal(0, 4, len(points)) * whole_weights(len(points))
    found = core.lloyd(points, some_of(points, 8), weights=weights)
    again = core.lloyd(Cloud((Block(points, None, weights),)), found.centres)
    assert again.steps == 0
    assert_same_inertia(found.inertia, again.inertia)


@every_path
def test_a_column_that_is_constant_where_there_is_weight_standardises_to_zero(path):
    points = sample("blobs", *PATHS[path][:2])
    weights = np.random.default_rng(0).random(len(points))
    points[:, 1], points[0], weights[0] = 0.3, 1e100, 0
    cloud = cloud_on(path, points, weights).with_standardized(True)
    assert cloud.scale[1] == 0
    assert core.lloyd(cloud, points[1:4], 3).inertia.total == pytest.approx(cloud.p - 1)


@every_path
@every_unit
def test_edits_keep_the_weights(path, unit):
    n, p, _ = PATHS[path]
    points, weights = sample("blobs", n + 2, p), (whole_weights(n + 2) + 0.5) * unit
    weights[-1] *= 1000
    added, kept = np.array([4, n, n + 1]), np.delete(np.arange(n + 2), [7, 9])
    edited = cloud_on(path, points[:n], weights[:n]).without(np.array([4, 7, 9]))
    edited = edited.plus(added, points[added], weights[added])
    fresh = Cloud.of(points[kept], kept, weights=weights[kept])
    assert np.array_equal(edited.weights, weights[kept])
    found, expected = edited.summarise(points[:5]), fresh.summarise(points[:5])
    assert found.masses == pytest.approx(expected.masses, rel=1e-15, abs=0)
    assert_same_inertia(found.inertia(edited.scale), expected.inertia(fresh.scale))


@pytest.mark.parametrize("path", ["plain", "tree"])
@pytest.mark.parametrize("unit", [None, 0.25, 2.0**700])
def test_a_raster_adds_up_the_weights(path, unit):
    points, view = sample("blobs", 5000), ((-15, -15, 15, 15), 40, 30)
    weights = np.ones(5000, int) if unit is None else whole_weights(5000)
    cloud = cloud_on(path, points, None if unit is None else weights * unit)
    assert (cloud.raster(*view).masses is None) == (unit is None)
    found = cloud.plus(np.array([5000]), points[:1] / 9, [2 * (unit or 1)]).raster(*view)
    repeated = np.concatenate([points.repeat(weights, axis=0), points[[0, 0]] / 9])
    assert np.array_equal(found.masses / (unit or 1), Cloud.of(repeated).raster(*view).counts)


def test_a_class_with_points_but_no_mass_keeps_its_centre():
    found = core.lloyd([0, 2, 9, 11], [0, 12], weights=[1, 3, 0, 0])
    assert (found.centres.tolist(), found.labels.tolist()) == ([[1.5], [12]], [0, 0, 1, 1])
    assert astuple(found.inertia) == (0.75, 0.75, 0)


@every_unit
@pytest.mark.parametrize("size", [1, 1e-140, 1e140])
def test_inertia_and_the_principal_plane(unit, size):
    points, weights = sample("blobs", 90, 4) * size, whole_weights(90)
    labels, repeated = np.arange(90) % 4, points.repeat(weights, axis=0)
    for standardize in (False, True):
        found = core.inertia(points, labels, weights=weights * unit, standardize=standardize)
        expected = core.inertia(repeated, labels.repeat(weights), standardize=standardize)
        assert_same_inertia(found, expected)
    plane = PrincipalPlane.of(Cloud.of(points, weights=weights * unit))
    assert np.allclose(plane.directions, PrincipalPlane.of(Cloud.of(repeated)).directions)


@pytest.mark.parametrize("method", METHODS)
def test_seeds_are_drawn_as_from_repeated_rows(method):
    points, weights = sample("blobs", 90), whole_weights(90)
    cloud, repeated = Cloud.of(points, weights=weights * 1e200), Cloud.of(points.repeat(weights, 0))
    centres = starting_centres(cloud, 5, method, 3)
    assert np.array_equal(centres, starting_centres(repeated, 5, method, 3))
    assert np.array_equal(worst_served(cloud, centres), worst_served(repeated, centres))


def test_a_sample_stands_for_the_weights():
    points = sample("sorted", 40_000)
    cloud = Cloud.of(points, weights=np.floor(4 * points[:, 0]) ** 3)
    drawn, weights = weighted_sample(cloud, 2000, np.random.default_rng(0), Progress())
    assert drawn[:, 0].min() >= 0.25
    assert np.average(drawn, 0, weights) == pytest.approx(cloud.whole.centroids[0], abs=0.02)


@every_unit
@pytest.mark.parametrize(("n", "p"), [(40, 2), (900, 3)])
def test_find_best_matches_repeated_rows(unit, n, p):
    points, weights = sample("blobs", n, p), whole_weights(n)
    points[weights == 0] *= 1e100
    found = core.find_best(points, 5, weights=weights * unit, effort=0.3)
    expected = core.find_best(points.repeat(weights, axis=0), 5, effort=0.3)
    assert np.array_equal(found.labels.repeat(weights), expected.labels)
    assert_same_inertia(found.inertia, expected.inertia)


@pytest.mark.parametrize("p", [2, 12])
def test_find_best_on_many_points_goes_where_the_weight_is(p):
    random = np.random.default_rng(0)
    points, weights = random.normal(size=(150_000, p)), np.full(150_000, 1e194)
    points[:300, 0] += np.repeat([20, 40, 60], 100)
    points[300:30_000, 1] += 100
    weights[:300] = 1e200
    found = core.find_best(points, 4, weights=weights, effort=0.1)
    assert sorted(set(found.labels[:300])) == [1, 2, 3]


@every_unit
def test_all_partitions_are_measured_with_weights(unit):
    points, weights = sample("duplicates", 7), np.array([3, 0, 1, 0.5, 7, 0.01, 2]) * unit
    ranking = all_partitions(Cloud.of(points, weights=weights), 3)
    assert ranking.fixed.any()
    for rank in range(len(ranking)):
        labels = ranking.labels(rank)
        classes = summaries_of(points, labels, 3, weights)
        expected = classes.inertia(np.ones(2))
        assert ranking.within[rank] == pytest.approx(expected.within)
        assert ranking.between[rank] == pytest.approx(expected.between)
        stays = np.array_equal(core.lloyd(points, classes.centroids, 0).labels, labels)
        assert ranking.fixed[rank] == (stays and classes.masses.all())


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -0.5, 1], "negative: -0.5"),
        ([1, np.nan, 1], "missing or infinite"),
        ([1, np.inf, 1], "missing or infinite"),
        ([0, 0, 0], "All the weights are zero"),
        ([1, 1], "one weight for each point"),
        ([1e308] * 3, "add up to more"),
        (["a", "b", "c"], "real numbers"),
        (np.ma.masked_equal([1, 2, 3], 2), "missing"),
    ],
)
@pytest.mark.parametrize(
    ("function", "argument"),
    [(core.inertia, [0, 0, 1]), (core.lloyd, [1]), (core.find_best, 2), (core.prove, 2)],
)
def test_bad_weights_are_refused(weights, message, function, argument):
    with pytest.raises(core.InputError, match=message):
        function([1, 2, 3], argument, weights=weights)


@pytest.mark.parametrize("function", [core.find_best, core.prove])
def test_weightless_points_fill_no_class(function):
    with pytest.raises(core.InputError, match="of some weight, but there are only 2"):
        function([1, 2, 3, 4], 3, weights=[1, 0, 0, 1])
