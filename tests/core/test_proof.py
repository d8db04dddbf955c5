import itertools
import subprocess
import sys

import numpy as np
import pytest

from tests.exact import SIX_POINTS
from voronoi_gui.core import InputError, inertia, lloyd
from voronoi_gui.core.analysis.enumeration import all_partitions
from voronoi_gui.core.cloud import as_cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.proof import methods, prove, prover
from voronoi_gui.core.proof.pricing import branching
from voronoi_gui.core.proof.state import refilling_steps


def normal(n, p):
    return np.random.default_rng(n + p).normal(size=(n, p))


def grid(*sides):
    return np.array(list(itertools.product(*map(range, sides))), dtype=float)


def circle(n):
    angles = np.arange(n) * 2 * np.pi / n
    return np.column_stack([np.cos(angles), np.sin(angles)])


SETS = {
    "plane": normal(10, 2),
    "space": normal(10, 3),
    "more columns than points": normal(9, 40),
    "one column": normal(10, 1),
    "slanted line": np.array([0, 1, 2, 3, 5, 6, 7, 9, 14])[:, None] * [0.3, 0.7] + 5,
    "duplicates": grid(3, 2)[[0, 0, 0, 1, 2, 3, 3, 4, 5, 5]],
    "grid": grid(3, 3),
    "circle and centre": np.vstack([circle(8), [0, 0]]),
    "simplex": np.eye(8),
    "far away": normal(9, 2) + 1e9,
    "outlier": np.vstack([normal(8, 2), [1e6, 0]]),
    "outlier on a line": np.vstack([normal(8, 1), [1e6]]),
    "huge": normal(8, 2) * 1e149,
    "tiny": normal(8, 2) * 1e-149,
}
# With five classes, a mixture of classes beats every partition of these.
FRACTIONAL = {
    "two pentagons": np.vstack([circle(5), circle(5) + 9]),
    "two uneven pentagons": np.vstack([circle(5), circle(5) + 9]) + normal(10, 2) / 100,
    "two pentagons in space": np.hstack([np.vstack([circle(5), circle(5)]), grid(2, 5)[:, :1] * 9]),
}


@pytest.fixture
def no_search(monkeypatch):
    """No enumeration, and for a search whatever the step reaches from k points at one edge."""
    monkeypatch.setattr(methods, "_MOST_ENUMERATED", 0)

    def poor_partition(cloud, k, seed, progress):
        centres = cloud.points[np.argsort(cloud.points[:, 0])[:k]]
        *_, last = refilling_steps(cloud, centres, k)
        return last.result(0, converged=True)

    monkeypatch.setattr(prover, "find_best", poor_partition)


@pytest.fixture(params=["subsets", "boxes"])
def pricing(request, monkeypatch):
    monkeypatch.setattr(methods, "_MOST_FOR_REGIONS", {})
    if request.param == "boxes":
        monkeypatch.setattr(branching, "MOST_POINTS", 0)


def check_against_enumeration(points, k):
    updates = []
    proof = prove(points, k, np.zeros(len(points), dtype=int), on_update=updates.append)
    best = all_partitions(points, k).within[0]
    assert proof.proved
    assert proof.result.inertia.within == pytest.approx(best, rel=1e-9, abs=0)
    assert all(update.lower_bound <= best * (1 + 1e-13) for update in updates)
    assert len(set(proof.result.labels)) == k
    assert lloyd(points, proof.result.centres).steps == 0


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("k", [1, 2, 3, 4, 6])
@pytest.mark.parametrize("name", SETS)
def test_finds_and_proves_the_optimum_from_a_poor_partition(name, k):
    check_against_enumeration(SETS[name], k)


@pytest.mark.usefixtures("no_search", "pricing")
@pytest.mark.parametrize("name", FRACTIONAL)
def test_branches_when_the_relaxation_is_fractional(name, monkeypatch):
    pairs, children = [], branching._children
    monkeypatch.setattr(
        branching, "_children", lambda node, *pair: pairs.append(pair) or children(node, *pair)
    )
    check_against_enumeration(FRACTIONAL[name], 5)
    assert pairs


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(("n", "p", "k"), [(80, 2, 7), (20, 30, 4), (60, 3, 4), (2000, 2, 2)])
def test_proves_larger_sets_without_the_search(n, p, k):
    points = normal(n, p)
    proof = prove(points, k)
    runs = [lloyd(points, points[first : first + k]) for first in range(10)]
    assert proof.proved
    assert proof.result.inertia.within <= min(run.inertia.within for run in runs) * (1 + 1e-12)


def test_a_better_partition_is_shown_and_the_best_is_kept_as_numbered():
    better = prove(SIX_POINTS, 2, [1, 1, 1, 1, 0, 0])
    assert better.improved
    assert better.result.inertia.within == pytest.approx(23 / 24)
    for labels in ([0, 0, 1, 1, 1, 1], [1, 1, 0, 0, 0, 0]):
        same = prove(SIX_POINTS, 2, labels)
        assert same.proved
        assert not same.improved
        assert same.result.labels.tolist() == labels
    assert not prove(SIX_POINTS, 2).improved
    assert not prove(SIX_POINTS, 2, list("aabbbb")).improved


def test_standardised_with_a_constant_column():
    points = normal(10, 3) * [1, 1000, 0] + 0.1
    proof = prove(points, 3, standardize=True)
    assert proof.proved
    assert proof.lower_bound == pytest.approx(all_partitions(as_cloud(points, True), 3).within[0])


def test_classes_too_tight_for_any_subtraction_are_proved_by_their_distance():
    points = np.vstack([normal(5, 2) * 1e-6, normal(6, 2) * 1e-6 + 1e6])
    assert prove(points, 2).proved


@pytest.mark.usefixtures("no_search")
def test_many_copies_of_a_few_points():
    proof = prove(np.tile(SIX_POINTS, (1000, 1)), 3)
    assert proof.proved
    assert proof.lower_bound == pytest.approx(all_partitions(SIX_POINTS, 3).within[0])


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(("n", "p", "k", "gap"), [(350, 2, 4, 0.03), (40, 4, 3, 0.1)])
def test_the_bound_for_large_data_is_valid_and_close(n, p, k, gap, monkeypatch):
    points = normal(n, p)
    best = prove(points, k)
    monkeypatch.setattr(methods, "_MOST_FOR_PAIRS", {})
    monkeypatch.setattr(methods, "_MOST_FOR_REGIONS", {})
    estimate = prove(points, k)
    assert best.proved
    assert not estimate.proved
    assert 1 - gap < estimate.lower_bound / best.result.inertia.within < 1


@pytest.mark.usefixtures("no_search")
def test_high_dimensions_get_an_honest_gap():
    proof = prove(normal(60, 30), 3)
    assert not proof.proved
    assert 0 < proof.gap < 0.2


@pytest.mark.usefixtures("no_search")
def test_the_work_allowed_ends_a_hard_proof(monkeypatch):
    monkeypatch.setattr(methods, "_PLAIN_SECONDS", 0.1)
    monkeypatch.setattr(methods, "_LONG_SECONDS", 0.1)
    proof = prove(grid(15, 15), 6)
    assert not proof.proved
    assert 0 < proof.lower_bound < proof.result.inertia.within


@pytest.mark.parametrize("reports", [0, 3, 100, 400])
def test_cancelling_returns_what_is_known(reports):
    count = itertools.count(1)
    progress = Progress(lambda fraction: next(count) >= reports and progress.cancel())
    points, start = grid(12, 12), np.arange(144) % 7
    proof = prove(points, 7, start, progress=progress)
    assert next(count) == max(reports, 1) + 1
    assert not proof.proved
    assert proof.result.converged
    assert len(set(proof.result.labels)) == 7
    assert proof.result.inertia.within < inertia(points, start).within


def test_with_no_time_there_is_a_partition_but_no_proof():
    proof = prove(normal(50, 2), 4, time_limit=0)
    assert not proof.proved
    assert proof.result.converged
    assert len(set(proof.result.labels)) == 4


def test_updates_only_ever_improve():
    updates = []
    proof = prove(normal(40, 2), 5, np.arange(40) % 5, on_update=updates.append)
    assert (np.diff([update.lower_bound for update in updates]) >= 0).all()
    assert (np.diff([update.result.inertia.within for update in updates]) <= 0).all()
    assert updates[-1].gap == proof.gap < updates[0].gap


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": 0}, "k must be"),
        ({"k": 7}, "distinct points"),
        ({"k": 2, "start": [0, 1]}, "one label for each point"),
        ({"k": 2, "start": [0, 1, 2, 0, 1, 2]}, "more classes than k = 2"),
        ({"k": 2, "time_limit": -1}, "time limit"),
        ({"k": 2, "time_limit": float("nan")}, "time limit"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        prove(SIX_POINTS, **arguments)


def test_the_six_points_wait_for_no_heavy_import():
    code = (
        "import sys; from voronoi_gui.core.proof import prove;"
        f"assert prove({SIX_POINTS}, 2).proved and 'highspy' not in sys.modules;"
        f"assert prove({grid(4, 4).tolist()}, 3).proved and 'numba' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
