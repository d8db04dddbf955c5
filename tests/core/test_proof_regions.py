"""The methods for thousands of points against brute force on a few, and runs that go on."""

import itertools
import math

import numpy as np
import pytest

from tests.core.test_proof import SETS, check_against_enumeration, grid, normal
from tests.core.test_proof import no_search as no_search
from voronoi_gui.core import InputError, Prover, prove
from voronoi_gui.core.analysis.enumeration import all_partitions
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.proof import axes, methods
from voronoi_gui.core.proof.facilities import links, peaks, relaxation
from voronoi_gui.core.proof.facilities.bundles import Bundles
from voronoi_gui.core.proof.limits import ProofBudget
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem
from voronoi_gui.core.proof.pricing.quotas import Quotas

FRACTIONAL = [(50, 2, 6), (53, 2, 6)]  # n, p and k at which no prices prove `normal` points


@pytest.fixture
def regions_only(monkeypatch, no_search):
    monkeypatch.setattr(methods, "_MOST_FOR_PAIRS", dict.fromkeys(range(1, 5), 0))
    monkeypatch.setattr(methods, "_SMALL_CLASS", 0)


def stopping_after(reports):
    count = itertools.count(1)
    progress = Progress(lambda _: next(count) >= reports and progress.cancel())
    return progress


@pytest.mark.parametrize("seed", range(24))
def test_the_highest_peak_against_every_class_in_every_cell(seed, monkeypatch):
    monkeypatch.setattr(peaks, "_PEAKS_PER_CALL", 3)
    rng, p = np.random.default_rng(seed), 1 + seed % 3
    places = rng.normal(size=(9, p)) if seed % 2 else rng.integers(-1, 2, (9, p)).astype(float)
    problem = Subproblem(places, rng.integers(1, 4, 9).astype(float), 3)
    prices = problem.weights * (rng.uniform(0, 3, 9) if seed % 4 else 1)
    quotas = Quotas.of(3, p)
    for sign in (1, -1):
        quotas = quotas.plus(rng.integers(-3, 0, p) / 4, rng.integers(0, 4, p) / 4, sign, 1)
    rents = rng.uniform(0, 1, 3)
    classes = np.array(list(itertools.product([False, True], repeat=9)))
    sides = np.vstack([quotas.lows[1:], quotas.highs[1:], [-9] * p, [9] * p])
    best = 0.0
    for cell in itertools.product(*(itertools.pairwise(np.unique(side)) for side in sides.T)):
        low, high = np.array(cell).T
        gains = problem.gains(np.clip(problem.centroids(classes), low, high), prices)
        best = max(best, (gains * classes).sum(axis=1).max() - quotas.charges(low[None])[0] @ rents)
    budget = ProofBudget(math.inf, lambda: None)
    bound, centres = peaks.highest_peaks(
        Bundles.of(problem), prices, quotas, rents, 1e-9, 0.1, 50, budget
    )
    assert best - 1e-12 <= bound <= best + 1e-8
    reached = np.maximum(problem.gains(centres, prices), 0).sum(axis=1)
    assert (reached - quotas.charges(centres) @ rents)[0] == pytest.approx(best)


@pytest.mark.usefixtures("regions_only")
@pytest.mark.parametrize(
    "name", ["plane", "space", "duplicates", "grid", "far away", "outlier", "huge", "tiny"]
)
def test_finds_and_proves_the_optimum_from_a_poor_partition(name):
    check_against_enumeration(SETS[name], 4)


@pytest.mark.parametrize(("n", "p", "k"), FRACTIONAL)
def test_branching_on_regions_agrees_with_branching_on_pairs(n, p, k, request):
    best = prove(normal(n, p), k)
    request.getfixturevalue("regions_only")
    proof = prove(normal(n, p), k)
    assert best.proved
    assert proof.lower_bound <= best.result.objective <= proof.lower_bound * (1 + 1e-7)
    assert proof.prices.lower_bound < 0.9999 * proof.lower_bound


@pytest.mark.usefixtures("regions_only")
@pytest.mark.parametrize("orders", [1, 3])
@pytest.mark.parametrize("seed", range(3))
def test_weights(orders, seed):
    rng = np.random.default_rng(seed)
    points, weights = rng.normal(size=(10, 2)), 10 ** rng.uniform(-orders, 0, 10)
    least = all_partitions(Cloud.of(points, weights=weights), 3).within[0]
    assert (
        least * (1 - 1e-7) <= prove(points, 3, weights=weights).lower_bound <= least * (1 + 1e-12)
    )


def test_thousands_of_points_are_proved():
    rng = np.random.default_rng(0)
    assert prove(grid(3, 2).repeat(400, axis=0) + rng.normal(0, 0.25, (2400, 2)), 6).proved


@pytest.mark.usefixtures("regions_only")
def test_threads_change_nothing(monkeypatch):
    n, p, k = FRACTIONAL[0]
    together = prove(normal(n, p), k).lower_bound
    monkeypatch.setattr(relaxation, "in_parallel", lambda work, items: list(map(work, items)))
    assert prove(normal(n, p), k).lower_bound == together


@pytest.mark.parametrize("by_regions", [False, True])
@pytest.mark.usefixtures("no_search")
def test_short_runs_add_up_to_a_proof_that_none_could_finish(by_regions, request):
    if by_regions:
        request.getfixturevalue("regions_only")
    points, reports = normal(60, 2), 100 if by_regions else 330
    prover, bounds = Prover(points, 9), []
    for _ in range(100):
        proof = prover.run(time_limit=math.inf, progress=stopping_after(reports))
        bounds.append(proof.lower_bound)
        if proof.proved:
            break
    assert proof.proved
    assert len(bounds) > 1
    assert bounds == sorted(bounds)
    assert proof.result.objective == pytest.approx(prove(points, 9).result.objective)


def test_a_run_may_stop_at_a_gap_and_the_next_closes_it():
    prover = Prover(normal(400, 2), 5)
    assert 1e-7 < prover.run(gap=0.01).gap <= 0.01
    assert prover.run().proved


def test_a_run_with_no_time_leaves_the_next_one_sound():
    prover = Prover(normal(50, 2), 4)
    assert not prover.run(time_limit=0).proved
    assert prover.run().proved


def test_time_is_put_to_use_on_wide_data(monkeypatch):
    monkeypatch.setattr(axes, "_FIRST_SECONDS", 0.3)
    points = normal(200, 8)
    points[:, 6:] = points[:, 6:] > 0
    prover, progress = Prover(points, 12), Progress()
    first = prover.run()
    assert prover.run().lower_bound == first.lower_bound

    def stop_when_better(proof):
        if proof.lower_bound > 1.1 * first.lower_bound:
            progress.cancel()

    later = prover.run(time_limit=math.inf, progress=progress, on_update=stop_when_better)
    assert 1.1 * first.lower_bound < later.lower_bound < later.result.objective


@pytest.mark.parametrize("gap", [-1, 1, math.nan, "1"])
def test_bad_gap(gap):
    with pytest.raises(InputError, match="The gap must be"):
        prove(normal(6, 2), 2, gap=gap)


def test_trimmed_prices_leave_no_surplus_and_cost_less_than_the_highest_peak(monkeypatch):
    monkeypatch.setattr(links, "_LINKS_AT_ONCE", 40)  # so that linking takes several calls
    rng, budget = np.random.default_rng(0), ProofBudget(math.inf, lambda: None)
    problem = Subproblem(rng.random((500, 2)), rng.uniform(0.5, 2, 500), 20)
    bundles, prices, centres = Bundles.of(problem), problem.weights / 60, rng.random((80, 2))

    def profits(prices):
        return np.maximum(problem.gains(centres, prices), 0).sum(axis=1)

    rents, nobody = np.full(80, np.quantile(profits(prices), 0.8)), (np.arange(0), np.arange(0))
    none = links.Links.of_classes(bundles, np.ones((1, 500), bool))
    near = links.relinked(bundles, prices, centres, none, nobody, budget)
    lowered = links.trimmed(bundles, prices, centres, near, rents)
    highest = (profits(prices) - rents).max()
    assert (lowered <= prices).all()
    assert (profits(lowered) - rents).max() < highest / 1000
    assert 0 < (prices - lowered).sum() < problem.k * highest / 3
