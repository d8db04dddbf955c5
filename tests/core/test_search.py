import subprocess
import sys
from itertools import pairwise, product

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris

from voronoi_gui.core import InputError, lloyd, parallel
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.search import best, coreset, find_best, finishing, kernels, variation
from voronoi_gui.core.search.descent import Solutions, descend

SIX = np.array([(1, 1), (2, 2), (3, 3), (3, 4), (4, 3), (5, 2)], dtype=float)
IRIS = load_iris().data


@pytest.fixture(params=["plain", "compiled"])
def either_descent(request, monkeypatch):
    monkeypatch.setattr(best, "_PLAIN_SIZE", np.inf if request.param == "plain" else 0)


def blobs(masses, p=2):
    """Clusters far enough apart to be the best classes, and their labels."""
    rng = np.random.default_rng(0)
    places = 14.0 * np.array(list(product(range(7), repeat=2)))[rng.permutation(49)]
    labels = np.repeat(np.arange(len(masses)), masses)
    return np.pad(places, ((0, 0), (0, p - 2)))[labels] + rng.normal(size=(len(labels), p)), labels


def uniform(n, p=2):
    return np.random.default_rng(n).random((n, p))


def least_sse(points, k):
    """By trying every labelling."""
    members = np.array(list(product(range(k), repeat=len(points))))[:, None] == np.c_[:k]
    between = ((members @ points) ** 2).sum(axis=2) / np.maximum(members.sum(axis=2), 1)
    return (points**2).sum() - between.sum(axis=1).max()


def assert_finished(points, result, k, standardize=False):
    again = lloyd(points, result.centres, standardize=standardize)
    assert result.converged
    assert again.steps == 0
    assert (again.labels == result.labels).all()
    assert again.inertia == result.inertia
    assert set(result.labels) == set(range(k))
    assert result.centres.tolist() == sorted(result.centres.tolist())


def same_classes(labels, others):
    return len(set(zip(labels, others, strict=True))) == len(set(labels)) == len(set(others))


@pytest.mark.usefixtures("either_descent")
class TestSmallProblems:
    def test_the_six_points(self):
        result = find_best(SIX, 2)
        assert result.labels.tolist() == [0, 0, 1, 1, 1, 1]
        assert result.inertia.within == pytest.approx(23 / 24)

    @pytest.mark.parametrize(("k", "sse"), [(3, 78.851441426146), (7, 34.2982296650718)])
    def test_the_proved_optima_of_iris(self, k, sse):
        assert 150 * find_best(IRIS, k).inertia.within == pytest.approx(sse, rel=1e-9)

    @pytest.mark.parametrize("seed", range(12))
    def test_the_best_of_all_partitions_among_ties_and_duplicates(self, seed):
        points = np.random.default_rng(seed).integers(5, size=(8, 1 + seed % 3)).astype(float)
        k = min(2 + seed % 4 // 2, len(np.unique(points, axis=0)))
        result = find_best(points, k, seed)
        assert_finished(points, result, k)
        assert 8 * result.inertia.within == pytest.approx(least_sse(points, k), abs=1e-9)

    @pytest.mark.parametrize("k", [1, 5, 6])
    def test_the_least_and_the_most_classes(self, k):
        points = np.tile(SIX, (2, 1))
        assert_finished(points, find_best(points, k), k)

    @pytest.mark.parametrize(("factor", "shift"), [(1, 1e14), (1e149, 0), (1e-149, 0)])
    def test_any_size_and_place(self, factor, shift):
        assert find_best(SIX * factor + shift, 2).labels.tolist() == [0, 0, 1, 1, 1, 1]

    def test_a_tight_group_beside_a_remote_point(self):
        points = np.vstack([SIX * 1e-6, (1e13, 1e13)])
        assert find_best(points, 3).labels.tolist() == [0, 0, 1, 1, 1, 1, 2]

    def test_standardising_leaves_the_centres_in_the_users_units(self):
        points = np.column_stack([IRIS * [1, 1000, 1, 1], np.full(150, 7)])
        result = find_best(points, 3, standardize=True)
        assert_finished(points, result, 3, standardize=True)
        assert same_classes(result.labels, find_best(IRIS / IRIS.std(axis=0), 3).labels)
        assert (result.centres[:, 4] == 7).all()


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("p", [2, 5])
def test_no_move_of_one_point_improves_on_a_descent(plain, p):
    rng = np.random.default_rng(0)
    points, weights = uniform(60, p), rng.integers(1, 4, 60).astype(float)
    starts = points[rng.integers(60, size=(6, 5))]
    starts[0, 1:] = starts[0, 0]  # so that classes start empty
    found, _ = descend(coreset.Coreset(points, weights, plain), starts, Progress())
    for centres, masses, cost in zip(found.centres, found.masses, found.costs, strict=True):
        squares = ((points - centres[:, None]) ** 2).sum(axis=2)
        labels, own = squares.argmin(axis=0), squares.min(axis=0)
        assert masses.all()
        assert (masses == np.bincount(labels, weights)).all()
        assert cost == pytest.approx(weights @ own)
        joining = squares * masses[:, None] / (masses[:, None] + weights)
        joining[labels, np.arange(60)] = np.inf
        assert (
            own * masses[labels] <= joining.min(axis=0) * (masses[labels] - weights) + 1e-9
        ).all()


def test_merging_joins_the_pairs_that_cost_least():
    centres, masses = np.array([[[0.0], [1], [10], [14], [30], [32]]]), [[1.0, 3, 1, 1, 50, 50]]
    solutions = Solutions(centres, np.array(masses), np.zeros((1, 6)), np.zeros(1))
    merged = variation.merged(solutions, 4, 0, np.random.default_rng(0))
    assert merged.ravel().tolist() == [0.75, 12, 30, 32]


def test_it_beats_ten_starts_of_scikit_learn():
    points = uniform(600)
    peer = KMeans(25, n_init=10, random_state=0).fit(points)
    assert 600 * find_best(points, 25, effort=0.2).inertia.within < 0.99 * peer.inertia_


@pytest.mark.parametrize(("p", "grouped"), [(2, True), (6, True), (6, False)])
def test_every_cluster_is_found_through_groups_or_a_sample(p, grouped, monkeypatch):
    monkeypatch.setattr(best, "_FINE_POINTS", 3100)
    monkeypatch.setattr(coreset, "_GROUPING_WORK", np.inf if grouped else 0)
    points, labels = blobs([2000] * 3 + [100] * 27, p)
    result = find_best(points, 30, effort=0.2)
    assert_finished(points, result, 30)
    assert same_classes(result.labels, labels)


def test_the_same_bits_on_any_number_of_threads_and_with_a_listener(monkeypatch):
    points, runs = uniform(900), []
    for threads, listener in [(1, None), (4, lambda _: None)]:
        monkeypatch.setattr(parallel, "THREADS", threads)
        runs.append(find_best(points, 70, 3, effort=0.05, on_improvement=listener).centres)
    assert (runs[0] == runs[1]).all()
    assert (runs[0] != find_best(points, 70, 4, effort=0.05).centres).any()


def test_a_small_problem_needs_no_numba_and_gives_the_same_bits_without_it():
    script = (
        "import sys, numpy; from voronoi_gui.core.search import find_best;"
        "points = numpy.random.default_rng(150).random((150, 4));"
        "print(find_best(points, 3).centres.tobytes().hex(), 'numba' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == [find_best(uniform(150, 4), 3).centres.tobytes().hex(), "False"]


def test_improvements_get_better_and_end_at_the_result():
    points, shown = uniform(400), []
    result = find_best(points, 30, effort=0.1, on_improvement=shown.append)
    inertias = [lloyd(points, centres, 0).inertia.within for centres in shown]
    assert len(inertias) > 2
    assert all(later < earlier for earlier, later in pairwise(inertias))
    assert inertias[-1] == pytest.approx(result.inertia.within, rel=1e-12)


def test_an_easy_problem_stops_early():
    reports = []
    find_best(blobs([100] * 8)[0], 8, progress=Progress(reports.append))
    fractions = [fraction for fraction in reports if fraction is not None]
    assert fractions == sorted(fractions)
    assert 0 < fractions[-1] < 0.2


@pytest.mark.parametrize("case", ["easy", "hard", "more effort", "sampled"])
def test_only_an_easy_problem_is_spared_breeding_on_the_finer_groups(case, monkeypatch):
    monkeypatch.setattr(best, "_FINE_POINTS", 3100)
    monkeypatch.setattr(coreset, "_can_group", lambda *_: case != "sampled")
    refine, asked = best.Evolution.refine, []
    monkeypatch.setattr(
        best.Evolution, "refine", lambda *given: asked.append(given[-1]) or refine(*given)
    )
    points, labels = (uniform(8000), None) if case == "hard" else blobs([1000] * 8)
    result = find_best(points, 25 if case == "hard" else 8, effort=1 + (case == "more effort"))
    assert asked == [0 if case == "easy" else np.inf]
    assert case == "hard" or same_classes(result.labels, labels)


@pytest.mark.parametrize(("n", "p"), [(1, 1), (15, 2), (16, 3), (1001, 17)])
def test_the_search_s_kernel_finds_the_nearest_centre(n, p):
    points, centres = uniform(n, p), uniform(7, p)
    squares = ((points[:, None] - centres) ** 2).sum(axis=2)
    assert kernels.nearest(points, centres).tolist() == squares.argmin(axis=1).tolist()


def test_the_result_is_never_worse_than_the_start():
    points = uniform(500)
    good = find_best(points, 40, effort=0.2)
    assert find_best(points, 40, 1, effort=1e-3).inertia.within > good.inertia.within
    again = find_best(points, 40, 1, effort=1e-3, start=good.centres)
    assert again.inertia.within <= good.inertia.within


def test_a_start_with_empty_classes_is_repaired():
    assert_finished(SIX, find_best(SIX, 3, start=[(1e100, 0)] * 3), 3)


def cancelled_at_first_improvement(points, k):
    progress = Progress()
    return find_best(points, k, progress=progress, on_improvement=lambda _: progress.cancel())


def test_cancelling_keeps_the_best_so_far():
    points = uniform(500)
    result = cancelled_at_first_improvement(points, 40)
    assert_finished(points, result, 40)
    assert result.inertia.within > find_best(points, 40, effort=0.1).inertia.within


def test_cancelling_with_nothing_converged_raises(monkeypatch):
    monkeypatch.setattr(finishing, "_GRACE_SECONDS", 0)
    with pytest.raises(Cancelled):
        cancelled_at_first_improvement(uniform(4000), 20)


@pytest.mark.parametrize(
    ("points", "k", "message"),
    [
        (SIX, 7, "k = 7 needs as many distinct points, but there are only 6."),
        ([(0.1, 0.3)] * 5000, 2, "there is only 1."),
        ([[1], [1 + 2**-52], [5]], 3, "differ only by rounding for k = 3"),
    ],
)
def test_too_few_distinct_points(points, k, message):
    with pytest.raises(InputError, match=message):
        find_best(points, k)


@pytest.mark.parametrize(
    "bad",
    [{"k": 0}, {"k": 2.5}, {"seed": -1}, {"seed": None}, {"effort": 0}, {"start": SIX}],
    ids=str,
)
def test_bad_requests_are_refused(bad):
    with pytest.raises(InputError):
        find_best(SIX, **{"k": 2} | bad)
