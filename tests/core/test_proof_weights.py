"""Proofs with weights, against repeated rows and against the list of all partitions."""

import numpy as np
import pytest

from voronoi_gui import core
from voronoi_gui.core.analysis.enumeration import all_partitions
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.proof import methods, prover

SHAPES = [(1, 4), (2, 2), (3, 2), (2, 3), (5, 3)]  # p and k, for every method


@pytest.mark.parametrize(("p", "k"), SHAPES)
@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_whole_weights_prove_what_repeated_rows_prove(p, k, unit):
    random = np.random.default_rng(p + k)
    points, weights = random.normal(size=(24, p)), random.integers(0, 5, 24)
    updates = []
    found = core.prove(
        points, k, np.arange(24) % k, weights=weights * unit, on_update=updates.append
    )
    expected = core.prove(points.repeat(weights, axis=0), k)
    assert found.proved
    assert found.improved
    assert found.result.objective == pytest.approx(expected.result.objective, rel=1e-12)
    assert {len(proof.result.labels) for proof in [found, *updates]} == {24}


@pytest.mark.parametrize(("p", "k"), SHAPES)
@pytest.mark.parametrize("orders", [1, 3, 6, 20])
@pytest.mark.parametrize("seed", range(3))
def test_no_bound_exceeds_the_optimum_even_from_a_poor_start(p, k, orders, seed, monkeypatch):
    monkeypatch.setattr(methods, "can_enumerate", lambda n, k: False)
    monkeypatch.setattr(
        prover, "find_best", lambda cloud, k, *_, **__: core.lloyd(cloud, cloud.points[:k])
    )
    random = np.random.default_rng([p, k, seed])
    points, weights = random.normal(size=(9, p)), 10 ** random.uniform(-orders, 0, 9)
    least = all_partitions(Cloud.of(points, weights=weights), k).within[0]
    proof = core.prove(points, k, weights=weights, time_limit=20)
    assert proof.lower_bound <= least * (1 + 1e-12)
    assert proof.proved or orders > 6


@pytest.mark.parametrize(("p", "k"), [(1, 6), (2, 2)])
def test_many_points_with_uneven_weights_are_proved(p, k):
    random = np.random.default_rng(0)
    points, weights = random.normal(size=(60_000, p)) * [3, 1][:p], random.lognormal(0, 3, 60_000)
    assert core.prove(points, k, weights=weights).proved


def test_a_light_point_may_join_a_class_across_a_wide_gap():
    points = np.append(np.linspace(0, 1, 50), [100, 1e7])
    proof = core.prove(points, 3, weights=np.append(np.ones(50), [1e-5, 1]))
    assert proof.proved
    assert proof.result.labels[[0, 49, 50, 51]].tolist() == [0, 1, 1, 2]
