"""Standardised, a column whose squares underflow gives what it gives in ordinary units."""

import numpy as np
import pytest

from voronoi_gui import core
from voronoi_gui.core.analysis.discrimination import RULES, assess
from voronoi_gui.core.analysis.enumeration import all_partitions
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.plane import PrincipalPlane
from voronoi_gui.core.stepping import Partition

every_size = pytest.mark.parametrize("factor", [2.0**-400, 2.0**-520, 2.0**-550, 2.0**-900])


def both(n, p, factor):
    points = np.random.default_rng(n).normal(size=(n, p))
    return points, points * [factor, *[1] * (p - 1)]


def assert_same_inertia(found, expected):
    assert vars(found) == pytest.approx(vars(expected), rel=1e-11)


@every_size
@pytest.mark.parametrize(("n", "p"), [(40, 2), (150_000, 2), (150_000, 3)])
def test_runs_and_inertias(n, p, factor):
    usual, tiny = both(n, p, factor)
    expected, found = (core.lloyd(x, x[:4], 3, standardize=True) for x in (usual, tiny))
    assert np.array_equal(found.labels, expected.labels)
    assert_same_inertia(found.inertia, expected.inertia)
    assert_same_inertia(core.inertia(tiny, found.labels, standardize=True), expected.inertia)


@every_size
def test_an_edited_cloud(factor):
    usual, tiny = both(30, 2, factor)
    edited = Cloud.of(tiny[:20]).plus(np.arange(20, 30), tiny[20:]).with_standardized((True, False))
    plain = Cloud.of(usual).with_standardized((True, False))
    assert edited.whole.deviations[0, 0] / factor == pytest.approx(usual[:, 0].std())
    assert_same_inertia(Partition(edited, tiny[:3]).inertia, Partition(plain, usual[:3]).inertia)


@every_size
def test_the_search_the_analyses_and_the_cells(factor):
    def answers(points):
        cloud = as_cloud(points, standardize=True)
        best = core.find_best(cloud, 3)
        yield best.labels
        yield all_partitions(cloud, 2).within
        yield PrincipalPlane.of(cloud).project(points)
        for rule in RULES:
            found = assess(points, np.arange(12) % 3, 3, rule, cloud.scale)
            yield [*found.predicted, found.leave_one_out_errors]
        box = tuple(cloud.bounds.ravel())
        yield np.concatenate(core.cells(best.centres, box, cloud.scale)) * cloud.scale

    for expected, found in zip(*map(answers, both(12, 2, factor)), strict=True):
        assert found == pytest.approx(expected)


def test_what_no_float_can_scale_is_refused():
    with pytest.raises(core.InputError, match="too little to standardise"):
        core.find_best([[0, 0], [5e-324, 1], [0, 2]], 2, standardize=True)
    with pytest.raises(core.InputError, match="standard deviations"):
        core.lloyd([[0, 0], [1e-200, 1]], [[1, 1]], standardize=True)


@pytest.mark.parametrize("function", [core.find_best, core.prove])
@pytest.mark.parametrize("n", [6, 200])
@pytest.mark.parametrize("p", [1, 2])
def test_points_too_close_to_square_beside_an_outlier_are_called_that(function, n, p):
    points = np.random.default_rng(0).normal(size=(n, p)) * 1e-200
    points[0] = 1
    with pytest.raises(core.InputError, match="within 1e-150 of each other"):
        function(points, 3)
