"""Centres that never move."""

import itertools

import numpy as np
import pytest

from voronoi_gui import core
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.search import best
from voronoi_gui.core.stepping import Partition, steps_from

SIX = [[1, 1], [2, 2], [3, 3], [3, 4], [4, 3], [5, 2]]


def mean_square(points, weights, centres):
    squares = ((points[:, None] - centres) ** 2).sum(axis=2)
    return np.average(squares.min(axis=1), weights=weights)


def least_by_brute_force(points, weights, fixed, free):
    """Every way to give each point to a free class or to its nearest fixed centre."""
    labels = np.array(list(itertools.product(range(free + 1), repeat=len(points))))
    costs = (labels == free) @ (weights * ((points[:, None] - fixed) ** 2).sum(axis=2).min(axis=1))
    for j in range(free):
        own = (labels == j) * weights
        costs += own @ (points**2).sum(axis=1)
        costs -= ((own @ points) ** 2).sum(axis=1) / np.maximum(own.sum(axis=1), 1e-300)
    return costs.min() / weights.sum()


def test_the_six_points_with_one_centre_fixed():
    found = core.lloyd(SIX, [[5, 2]], fixed=[[1, 1]])
    assert found.centres.tolist() == [[1, 1], [3.75, 3]]
    assert (found.labels.tolist(), found.converged) == ([0, 0, 1, 1, 1, 1], True)
    assert found.inertia.within == pytest.approx(23 / 24)
    assert found.objective == pytest.approx(23 / 24 + 1 / 6)


def test_no_step_raises_the_objective_or_moves_a_fixed_centre():
    random = np.random.default_rng(0)
    points, weights = random.normal(size=(400, 2)), random.random(400)
    fixed = np.array([False, True, False, True, False])
    first = Partition(Cloud.of(points, weights=weights), points[:5], fixed)
    run = [first, *steps_from(first)]
    assert len(run) > 3
    assert (np.diff([partition.objective for partition in run]) <= 0).all()
    assert np.array_equal(run[-1].centres[fixed], points[:5][fixed])
    assert run[-1].objective == pytest.approx(mean_square(points, weights, run[-1].centres))
    for partition in run:
        whole = partition.inertia.within + partition.off_centre
        assert whole == pytest.approx(mean_square(points, weights, partition.centres))


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(("held", "free"), [(1, 1), (1, 2), (3, 2), (2, 3)])
@pytest.mark.parametrize("seed", range(6))
def test_find_best_finds_the_best(compiled, held, free, seed, monkeypatch):
    if compiled:
        monkeypatch.setattr(best, "_PLAIN_SIZE", 0)
    random = np.random.default_rng([held, free, seed])
    points, fixed = random.normal(size=(8, 2)), random.normal(size=(held, 2))
    weights = random.lognormal(size=8) if seed % 2 else np.ones(8)
    found = core.find_best(points, held + free, weights=weights, fixed=fixed)
    assert np.array_equal(found.centres[:held], fixed)
    assert found.objective == pytest.approx(least_by_brute_force(points, weights, fixed, free))


@pytest.mark.parametrize("n", [600, 60_000, 150_000])
def test_free_centres_go_to_the_clusters_that_no_fixed_one_serves(n):
    middles = 10.0 * np.array(list(itertools.product(range(4), range(3))))
    points = middles[np.arange(n) % 12] + np.random.default_rng(0).normal(size=(n, 2))
    fixed, seen = np.vstack([middles[[7, 2]] + 1, [1e150, 0]]), []
    found = core.find_best(points, 13, fixed=fixed, effort=0.3, on_improvement=seen.append)
    assert np.round(found.centres[3:] / 10).tolist().count([0, 0]) == 1
    assert found.objective == pytest.approx(2 + 2 * 2 / 12, rel=0.1)
    assert all(np.array_equal(centres[:3], fixed) for centres in [*seen, found.centres])
    assert core.lloyd(points, found.centres[3:], fixed=fixed).steps == 0


def test_all_centres_may_be_fixed():
    fixed = [[5, 2], [1, 1], [50, 50]]
    for found in core.lloyd(SIX, [], fixed=fixed), core.find_best(SIX, 3, fixed=fixed):
        assert (found.centres.tolist(), found.labels.tolist()) == (fixed, [1, 1, 0, 0, 0, 0])


def test_the_start_holds_the_free_centres():
    assert core.find_best(SIX, 2, fixed=[[1, 1]], start=[[9, 9]]).centres[1].tolist() == [3.75, 3]
    with pytest.raises(core.InputError, match="free centres to start from: 1, not 2"):
        core.find_best(SIX, 2, fixed=[[1, 1]], start=SIX[:2])


@pytest.mark.parametrize(
    ("k", "fixed", "message"),
    [
        (1, SIX[:2], "less than the number of fixed"),
        (7, SIX[:2], "apart from the fixed"),
        (2, [[1, 2, 3]], "3 columns"),
    ],
)
def test_impossible_requests_are_refused(k, fixed, message):
    with pytest.raises(core.InputError, match=message):
        core.find_best(SIX, k, fixed=fixed)
