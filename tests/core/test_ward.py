import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, is_valid_linkage, linkage
from sklearn.metrics import adjusted_rand_score

from voronoi_gui import core
from voronoi_gui.core.analysis.hierarchy import merging, most_points
from voronoi_gui.core.progress import Cancelled, Progress

SIX = [(1, 1), (2, 2), (3, 3), (3, 4), (4, 3), (5, 2)]


@pytest.fixture(params=["greedy", "chain"])
def _each_method(request, monkeypatch):
    if request.param == "chain":
        monkeypatch.setattr(merging, "FEW_POINTS", 0)


def on_paper(points, weights):
    """Each merge's lowest rows and cost, in fractions."""
    classes = {
        row: (Fraction(int(w), int(sum(weights))), np.array(points[row]))
        for row, w in enumerate(weights)
    }

    def cost(a, b):
        (p, g), (q, h) = classes[a], classes[b]
        return p * q / (p + q) * ((g - h) ** 2).sum()

    while len(classes) > 1:
        least, a, b = min((cost(a, b), a, b) for a, b in combinations(sorted(classes), 2))
        (p, g), (q, h) = classes[a], classes.pop(b)
        classes[a] = p + q, (p * g + q * h) / (p + q)
        yield [a, b], least


@pytest.mark.usefixtures("_each_method")
@pytest.mark.parametrize(("n", "p"), [(2, 1), (17, 2), (400, 1), (700, 2), (500, 6), (200, 40)])
@pytest.mark.parametrize("standardize", [False, True])
def test_the_linkage_is_scipys(n, p, standardize):
    points = np.random.default_rng(n).lognormal(size=(n, p)) * np.arange(1, p + 1)
    tree = core.ward(points, standardize=standardize)
    expected = linkage(points / points.std(axis=0) if standardize else points, "ward")
    np.testing.assert_allclose(tree.linkage, expected, rtol=1e-8)
    for k in {1, 2, min(n, 9), n}:
        labels = tree.cut(k)
        assert adjusted_rand_score(labels, cut_tree(expected, k)[:, 0]) == 1
        inertia = core.inertia(points, labels, standardize=standardize)
        assert tree.costs[: n - k].sum() == pytest.approx(inertia.within)
        assert tree.costs[n - k :].sum() == pytest.approx(inertia.between)


@pytest.mark.parametrize(("origin", "step"), [(0, 1), (0, "0.1"), ("1000.7", "0.1"), (10**15, 1)])
def test_ties_on_paper_go_to_the_lowest_numbered_points(origin, step):
    rng = np.random.default_rng(0)
    for trial in range(25):
        whole = rng.integers(4, size=(10, 1 + trial % 3)).tolist()
        points = [[Fraction(origin) + Fraction(step) * x for x in row] for row in whole]
        weights = rng.integers(1, 2 + trial % 2 * 2, size=10)
        pairs, costs = zip(*on_paper(points, weights), strict=True)
        tree = core.ward(np.array(points, float), weights=weights)
        assert tree.pairs.tolist() == list(pairs)
        assert tree.costs == pytest.approx(np.array(costs, float))


@pytest.mark.parametrize(
    "points",
    [
        np.zeros((3000, 2)),
        np.random.default_rng(0).integers(3, size=(3000, 2)),
        np.indices((50, 50)).reshape(2, -1).T * 0.1,
        np.arange(3000.0)[:, None] * [1, 2],
        np.arange(3000.0)[::-1, None] ** 2,
        np.random.default_rng(0).normal(size=(1500, 3)) * 1e148,
    ],
    ids=["one place", "duplicates", "grid", "line", "growing gaps", "huge"],
)
def test_every_merge_of_awkward_data_is_a_cheapest_one(points):
    tree, n = core.ward(points), len(points)
    assert is_valid_linkage(tree.linkage)
    assert tree.costs.sum() == pytest.approx(points.var(axis=0).sum())
    for k in (2, 7, 40, 300):
        labels = tree.cut(k)
        shares = np.bincount(labels) / n
        centroids = np.array([points[labels == j].mean(axis=0) for j in range(k)])
        squares = ((centroids[:, None] - centroids) ** 2).sum(axis=2)
        costs = (squares / (1 / shares[:, None] + 1 / shares))[np.triu_indices(k, 1)]
        assert tree.costs[n - k] == pytest.approx(costs.min())


@pytest.mark.usefixtures("_each_method")
def test_whole_weights_are_repeated_rows_and_weightless_rows_follow_a_neighbour():
    rng = np.random.default_rng(1)
    points, weights = rng.normal(size=(90, 2)) * [1, 9], np.r_[0, rng.integers(4, size=89)]
    tree = core.ward(points, weights=weights, standardize=True)
    repeated = core.ward(points.repeat(weights, axis=0), standardize=True)
    assert is_valid_linkage(tree.linkage)
    assert tree.linkage[-50:, 2] == pytest.approx(repeated.linkage[-50:, 2])
    assert adjusted_rand_score(tree.cut(6).repeat(weights), repeated.cut(6)) == 1
    scaled = core.ward(points, weights=weights * 1e-7, standardize=True)
    np.testing.assert_allclose(scaled.linkage, tree.linkage)
    places = points / points.repeat(weights, axis=0).std(axis=0)
    neighbour = np.where(weights, ((places - places[0]) ** 2).sum(axis=1), np.inf).argmin()
    assert tree.cut(50)[neighbour] == tree.cut(50)[0]


def test_many_weightless_rows_find_the_same_neighbours(monkeypatch):
    points, weights = np.random.default_rng(1).normal(size=(60, 2)), np.arange(60) % 3
    expected = core.ward(points, weights=weights).linkage
    monkeypatch.setattr(merging, "_PLAIN_PAIRS", 0)
    assert np.array_equal(core.ward(points, weights=weights).linkage, expected)


def test_one_more_class_renumbers_nothing_else():
    tree = core.ward(np.random.default_rng(2).normal(size=(50, 2)))
    for k in range(1, 50):
        before, after = tree.cut(k), tree.cut(k + 1)
        assert set(after[before != after]) == {k}
        assert tree.k_at(tree.costs[-k]) == k


@pytest.mark.parametrize("merges", [0, 1, 12, 49, 500])
def test_the_top_of_the_tree_is_laid_out_for_drawing(merges):
    tree = core.ward(np.random.default_rng(2).normal(size=(50, 2)))
    top, m = tree.top(merges), min(merges, 49)
    rows = [tree.rows_under(node).tolist() for node in top.nodes]
    assert [row for leaf in rows[: m + 1] for row in leaf] == tree.order.tolist()
    assert top.sizes.tolist() == [len(own) for own in rows]
    assert top.x[: m + 1].tolist() == list(range(m + 1))
    for place, (left, right) in enumerate(top.children, m + 1):
        assert rows[place] == rows[left] + rows[right]
        assert top.x[left] < top.x[place] < top.x[right]
        assert top.heights[place] == tree.costs[top.nodes[place] - 50]


@pytest.mark.usefixtures("_each_method")
@pytest.mark.parametrize(("origin", "powers"), [(1e14, 0), (0, 200)])
def test_the_costs_add_up_far_from_the_origin_and_with_extreme_weights(origin, powers):
    rng = np.random.default_rng(0)
    points, weights = origin + rng.normal(size=(60, 2)), 10 ** np.linspace(-powers, powers, 60)
    total = core.inertia(points, np.zeros(60), weights=weights).total
    assert core.ward(points, weights=weights).costs.sum() == pytest.approx(total)


def test_one_point_is_a_hierarchy():
    tree = core.ward([[3, 4]])
    assert (tree.linkage.shape, tree.cut(1).tolist(), tree.top(9).nodes.tolist()) == (
        (0, 4),
        [0],
        [0],
    )


@pytest.mark.parametrize("k", [0, 7, 2.0])
def test_an_impossible_cut_is_refused(k):
    with pytest.raises(core.InputError, match="from 1 to 6"):
        core.ward(SIX).cut(k)


def test_wide_data_has_a_limit():
    with pytest.raises(core.InputError, match="Ward"):
        core.ward(np.zeros((most_points(20) + 1, 20)))


@pytest.mark.usefixtures("_each_method")
def test_it_can_be_stopped():
    progress = Progress(lambda _: progress.cancel())
    with pytest.raises(Cancelled):
        core.ward(np.random.default_rng(0).normal(size=(200, 2)), progress=progress)


def test_small_analyses_load_neither_numba_nor_scipy():
    script = f"""
import sys
from voronoi_gui import core
from voronoi_gui.core.analysis import profiles, starts
from voronoi_gui.core.analysis.validity import silhouette, stability
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.stepping import Partition
cloud = Cloud.of({SIX})
labels = core.ward(cloud, weights=[0, 1, 1, 1, 1, 2]).cut(2)
core.choose_k(cloud), stability.stability(cloud, labels), silhouette.silhouettes(cloud, labels)
profiles.column_profiles(cloud.points, labels), list(starts.tally_starts(cloud, 2, 10))
list(starts.basins(Partition(cloud, cloud.points[:2]), 0, (0, 0, 6, 6), 20, 20))
assert not {{"numba", "scipy"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
