"""The parts that a bound rests on, each against brute force."""

import itertools
import math

import numpy as np
import pytest

from voronoi_gui.core import inertia
from voronoi_gui.core.cloud import as_cloud
from voronoi_gui.core.proof import prove
from voronoi_gui.core.proof.intervals import best_intervals
from voronoi_gui.core.proof.limits import ProofBudget
from voronoi_gui.core.proof.pricing import boxes
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem
from voronoi_gui.core.proof.pricing.subsets import best_of_subsets
from voronoi_gui.core.proof.reduction import ReducedPoints


def never_stop():
    pass


@pytest.mark.parametrize("search", [boxes.best_in_boxes, best_of_subsets])
@pytest.mark.parametrize("seed", range(24))
def test_the_most_profitable_class(search, seed, monkeypatch):
    monkeypatch.setattr(boxes, "_RIMS_AT_ONCE", 200)
    rng = np.random.default_rng(seed)
    shape = (10, 1 + seed % 3)
    places = rng.normal(size=shape) if seed % 2 else rng.integers(-1, 2, shape).astype(float)
    problem = Subproblem(places, rng.integers(1, 4, 10).astype(float), 3)
    for _ in range(seed % 5):
        problem = problem.parted(*rng.choice(10, 2, replace=False))
    prices = problem.weights * (rng.uniform(0, 3, 10) if seed % 4 else 1)

    def best_profit(classes):
        return problem.profits(classes[~problem.clashes(classes).any(axis=1)], prices).max()

    best = best_profit(np.array(list(itertools.product([False, True], repeat=10))))
    bound, classes = search(problem, prices, 0.0, 1e-9, ProofBudget(math.inf, never_stop))
    assert best <= bound <= best + 1e-8
    assert best_profit(classes) == pytest.approx(best)


def test_joining_two_points_keeps_scatters_and_pairs():
    rng = np.random.default_rng(0)
    problem = Subproblem(rng.normal(size=(5, 2)), np.arange(1.0, 6), 2).parted(2, 4)
    joined = problem.joined(0, 2)
    before = problem.scatters(np.array([[True, False, True, True, False]]))
    after = joined.scatters(np.array([[True, False, True, False]]))
    assert after + joined.fixed_cost == pytest.approx(before)
    assert joined.apart.tolist() == [[0, 3]]


@pytest.mark.parametrize("k", [2, 3, 4])
def test_intervals_against_every_choice_of_cuts(k):
    points = np.sort(np.random.default_rng(k).exponential(size=(19, 1)), axis=0)
    cuts = itertools.combinations(range(1, 19), k - 1)
    best = 19 * min(inertia(points, np.digitize(range(19), cut)).within for cut in cuts)
    bound, _ = best_intervals(
        ReducedPoints.of(as_cloud(points), never_stop), k, 2 * best, never_stop
    )
    assert best * (1 - 1e-9) < bound <= best


def test_two_classes_against_every_line_through_two_points():
    points = np.random.default_rng(0).random((40, 2))
    best = math.inf
    for first, second in itertools.permutations(range(40), 2):
        side = (points - points[first]) @ ((points[second] - points[first])[::-1] * [1, -1]) > 0
        side[[first, second]] = True, False
        best = min(best, inertia(points, side).within)
    assert best * (1 - 1e-7) < prove(points, 2).lower_bound <= best


@pytest.mark.parametrize("p", [1, 2, 4])
def test_coarse_points_account_for_the_scatter_they_hide(p):
    reduced = ReducedPoints.of(
        as_cloud(np.random.default_rng(0).normal(size=(3000, p))), never_stop
    )
    coarse = reduced.coarsened(200, never_stop)
    assert 50 < len(coarse) <= 200
    assert coarse.weights.sum() == 3000
    assert coarse.axis_scatters.sum() + coarse.displacement**2 == pytest.approx(
        reduced.axis_scatters.sum()
    )
    assert coarse.original_bound(coarse.displacement**2) == pytest.approx(0)
