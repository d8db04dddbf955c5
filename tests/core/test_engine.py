"""The fast kinds of block against the plain one, on data chosen to be awkward."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from voronoi_gui import core
from voronoi_gui.core import parallel, voronoi
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.engine import loading, running
from voronoi_gui.core.engine.block import MANY_POINTS, Block
from voronoi_gui.core.engine.dispatch import AdaptiveBlock
from voronoi_gui.core.engine.patches import Patches
from voronoi_gui.core.engine.screened_blocks import ScreenedBlock
from voronoi_gui.core.engine.screens import products
from voronoi_gui.core.engine.tree.block import TreeBlock
from voronoi_gui.core.engine.tree.cover import find_cover
from voronoi_gui.core.engine.tree.nodes import build_tree
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Summaries


def blobs(random, n, p):
    return random.uniform(-20, 20, (9, p))[random.integers(0, 9, n)] + random.normal(size=(n, p))


def with_outlier(random, n, p):
    points = random.normal(size=(n, p))
    points[0] = 1e18
    return points


def mostly_one_point(random, n, p):
    return np.where(random.random((n, 1)) < 0.99, 0.1, random.normal(size=(n, p)))


def in_order(random, n, p):
    points = random.random((n, p))
    return points[np.argsort(points[:, 0])]


def lattice(random, n, p):
    side = int(np.ceil(n ** (1 / p)))
    return np.column_stack([np.arange(n) // side**axis % side for axis in range(p)]) / 10


KINDS = {
    "blobs": blobs,
    "lattice": lattice,
    "duplicates": lambda random, n, p: random.integers(-3, 4, (n, p)) / 10,
    "one point": lambda random, n, p: np.full((n, p), 0.3),
    "mostly one point": mostly_one_point,
    "slanted line": lambda random, n, p: random.random((n, 1)) * np.arange(1, p + 1),
    "level line": lambda random, n, p: random.random((n, p)) * np.eye(p)[0] + 7,
    "heavy tails": lambda random, n, p: random.standard_cauchy((n, p)),
    "many magnitudes": lambda random, n, p: 10 ** random.uniform(-8, 8, (n, p)),
    "outlier": with_outlier,
    "far from the origin": lambda random, n, p: 1.7e9 + blobs(random, n, p),
    "sorted": in_order,
    "unequal axes": lambda random, n, p: random.normal(size=(n, p)) * np.geomspace(1e8, 1e-8, p),
    "huge": lambda random, n, p: random.normal(size=(n, p)) * 1e140,
    "tiny": lambda random, n, p: random.normal(size=(n, p)) * 1e-140,
}
every_kind = pytest.mark.parametrize("kind", KINDS)


def sample(kind, n, p=2):
    return KINDS[kind](np.random.default_rng(n + p), n, p)


def some_of(points, k, seed=0):
    """Centres on points, so that ties are common. The first point is the outlier, if any."""
    return points[[0, *np.random.default_rng(seed).integers(0, len(points), k - 1)]]


def fast_cloud(points, rows=None):
    block = Block(points, rows)
    return Cloud((TreeBlock.of(block) if block.p == 2 else ScreenedBlock(points, rows),))


@pytest.fixture
def plainly(monkeypatch):
    """Calls a function with every kernel out of reach."""

    def call(function, *arguments, **options):
        with monkeypatch.context() as patch:
            patch.setattr(loading, "is_loaded", lambda *_, **__: False)
            patch.setattr(loading, "worth_loading", lambda *_: False)
            return function(*arguments, **options)

    return call


def assert_same_classes(found, expected):
    assert np.array_equal(found.counts, expected.counts)
    assert np.array_equal(found.masses, expected.masses)
    assert np.array_equal(found.centroids, expected.centroids)
    assert np.allclose(found.variances, expected.variances, rtol=1e-11, atol=0)


def assert_same_result(found, expected):
    assert np.array_equal(found.centres, expected.centres)
    assert np.array_equal(found.labels, expected.labels)
    assert (found.steps, found.converged) == (expected.steps, expected.converged)


def assert_same_partitions(fast, plain, before, after):
    for centres in (before, after):
        assert np.array_equal(fast.labels(centres), plain.labels(centres))
        assert_same_classes(fast.summarise(centres), plain.summarise(centres))
    assert fast.count_changed(before, after) == plain.count_changed(before, after)


@every_kind
@pytest.mark.parametrize("p", [1, 2, 3, 11])
@pytest.mark.parametrize("standardized", [False, True])
def test_partitions_match_the_plain_ones(kind, p, standardized):
    points = sample(kind, 9_001 if p == 2 else 2_001, p)
    fast = fast_cloud(points).with_standardized(standardized)
    plain = Cloud((Block(points),), standardized)
    assert fast.scale == pytest.approx(plain.scale, rel=1e-11, abs=0)
    for k in (1, 5, 40):
        assert_same_partitions(fast, plain, some_of(points, k), some_of(points, k, 1))


@every_kind
@pytest.mark.parametrize("removed", [0, 1, 700, 4_990, 5_000])
def test_every_question_after_removing_rows(kind, removed):
    points, rows = sample(kind, 5_000), 3 * np.arange(5_000)
    gone = np.concatenate([[0], np.random.default_rng(0).permutation(rows[1:])])[:removed]
    fast = fast_cloud(points, rows).without(gone[::2]).without(np.concatenate([gone, [-3, 1]]))
    plain = Cloud((Block(points[~np.isin(rows, gone)], np.setdiff1d(rows, gone)),))
    assert (fast.n, fast.p) == (plain.n, 2)
    for name in ("points", "rows", "bounds"):
        assert np.array_equal(getattr(fast, name), getattr(plain, name))
    assert_same_classes(fast.whole, plain.whole)
    assert_same_partitions(fast, plain, some_of(points, 6), some_of(points, 6, 1))
    for found, expected in zip(fast.find(np.arange(99)), plain.find(np.arange(99)), strict=True):
        assert np.array_equal(found, expected)


@every_kind
@pytest.mark.parametrize("numbered", [False, True])
def test_views_match_the_plain_ones(kind, numbered):
    points = sample(kind, 70_000)
    rows, gone = 2 * np.arange(70_000) if numbered else None, np.arange(0, 9_000, 4)
    fast, plain = (
        fast_cloud(points, rows).without(gone),
        Cloud((Block(points, rows),)).without(gone),
    )
    for share in (0, 0.3):
        low, high = np.quantile(points, [share, 1 - share], axis=0, method="lower")
        box = (*low, *np.where(high > low, high, low + 1))
        found, expected = fast.raster(box, 70, 51, True), plain.raster(box, 70, 51, True)
        assert np.array_equal(found.counts, expected.counts)
        assert np.array_equal(found.rows, expected.rows)
        assert np.array_equal(fast.raster(box, 70, 51).counts, expected.counts)
        inside, places = plain.within(box)
        for limit in (None, len(inside)):
            found_rows, found_places = fast.within(box, limit)
            assert np.array_equal(np.sort(found_rows), inside)
            assert np.array_equal(found_places[np.argsort(found_rows)], places)
        assert fast.within(box, len(inside) - 1) is None or not len(inside)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    centres=arrays(np.int64, st.tuples(st.integers(1, 9), st.just(2)), elements=st.integers(-9, 9)),
    divisor=st.sampled_from([1, 2, 3, 10]),
    origin=st.sampled_from([0, 19.5, 1.7e9, -1e13]),
    scale=st.tuples(*[st.sampled_from([0.0, 1.0, 1 / 3, 1e-9, 1e9])] * 2),
    n=st.sampled_from([1, 63, 64, 65, 257, 3_000]),
)
def test_ties_go_to_the_lowest_numbered_centre(centres, divisor, origin, scale, n):
    points = origin + np.random.default_rng(n).integers(-9, 10, (n, 2)) / 10
    centres, scale = origin + centres / divisor / 10, np.array(scale)
    expected = voronoi.nearest(points, centres, scale)
    for block in (TreeBlock.of(Block(points)), ScreenedBlock(points)):
        assert np.array_equal(block.labels(centres, scale), expected)
        counts = block.summarise(centres, scale).counts
        assert np.array_equal(counts, np.bincount(expected, minlength=len(centres)))


@every_kind
@pytest.mark.parametrize("p", [2, 5])
def test_whole_runs_match_the_plain_ones(kind, p, plainly):
    points = sample(kind, 6_000, p)
    found = core.lloyd(fast_cloud(points), some_of(points, 7), 12)
    expected = plainly(core.lloyd, points, some_of(points, 7), 12)
    assert_same_result(found, expected)
    for name in ("total", "within", "between"):
        wanted = pytest.approx(getattr(expected.inertia, name), rel=1e-11, abs=0)
        assert getattr(found.inertia, name) == wanted


@every_kind
@pytest.mark.parametrize(
    ("n", "p"), [(7, 1), (1_000, 2), (300, 6), (21_000, 2), (500, 50), (4_200, 60)]
)
def test_small_runs_give_the_same_bits_with_kernels_loaded(kind, n, p, plainly):
    loading.load_tree(), loading.load(p), loading.load_following(p, 5)
    points = sample(kind, n, p)
    found = core.lloyd(points, some_of(points, 5), 12, standardize=p > 2)
    expected = plainly(core.lloyd, points, some_of(points, 5), 12, standardize=p > 2)
    assert_same_result(found, expected)
    assert found.inertia == expected.inertia
    assert found.labels.dtype == expected.labels.dtype


@every_kind
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("n", [1_500, 4_500])
def test_steps_made_in_one_kernel_match_the_plain_ones(kind, weighted, n, plainly):
    points = sample(kind, n, 3)
    weights = np.random.default_rng(0).integers(0, 4, n) / 3 if weighted else None
    loading.load(3, weighted), loading.load_following(3)
    for steps in (2, 5, None):
        given, options = (
            (points, some_of(points, 9), steps),
            {"weights": weights, "fixed": points[5:7]},
        )
        found, expected = core.lloyd(*given, **options), plainly(core.lloyd, *given, **options)
        assert_same_result(found, expected)
        assert (found.inertia, found.objective) == (expected.inertia, expected.objective)


@every_kind
def test_summaries_of_many_labelled_points(kind):
    points = sample(kind, MANY_POINTS, 3)
    labels = np.random.default_rng(0).integers(0, 4, MANY_POINTS).astype(np.int16)
    assert_same_classes(summaries_of(points, labels, 5), Summaries.of(points, labels, 5))


@pytest.mark.parametrize("n", [10, MANY_POINTS])
@pytest.mark.parametrize("label", [-1, 2])
def test_kernels_refuse_a_label_out_of_range(n, label):
    loading.load(2)
    with pytest.raises(ValueError, match="label"):
        summaries_of(np.zeros((n, 2)), np.full(n, label), 2)


@pytest.mark.parametrize(("n", "p"), [(150_000, 2), (150_000, 12), (9_000, 100)])
def test_the_number_of_threads_changes_no_bit(n, p, monkeypatch):
    points = sample("sorted", n, p)
    results = []
    for threads in (1, 7):
        monkeypatch.setattr(parallel, "THREADS", threads)
        results.append(core.lloyd(points, points[:9], 4))
    assert_same_result(*results)
    assert results[0].inertia == results[1].inertia


@every_kind
@pytest.mark.parametrize("standardized", [False, True])
def test_the_tree_does_not_degenerate(kind, standardized, monkeypatch):
    """Only leaves near a border are opened, and few points are left to NumPy."""
    points = sample(kind, 300_000)
    tree = build_tree(points, Progress())
    scale = Cloud((Block(points[:999]),), standardized).scale
    nearest, asked = voronoi.nearest, []
    monkeypatch.setattr(
        voronoi, "nearest", lambda some, *rest: asked.append(len(some)) or nearest(some, *rest)
    )
    cover = find_cover(tree, some_of(points, 8), scale)
    opened = np.unique(cover["node"][cover["members"] != -1])
    assert len(opened) < 0.25 * len(tree.leaves)
    assert sum(asked) < 0.005 * len(points)


@pytest.mark.parametrize("kind", ["blobs", "outlier", "far from the origin", "huge", "tiny"])
def test_the_screen_settles_nearly_every_point(kind, monkeypatch):
    points = sample(kind, 20_000, 8)
    nearest, asked = voronoi.nearest, []
    monkeypatch.setattr(
        voronoi, "nearest", lambda some, *rest: asked.append(len(some)) or nearest(some, *rest)
    )
    ScreenedBlock(points).labels(points[[0, 1, 1, 2, 3, 4]], np.ones(8))
    assert sum(asked) < 0.005 * len(points)


def test_parallel_work_keeps_its_order_and_passes_errors_on():
    def sums(i):
        return sum(parallel.in_parallel(abs, range(i)))

    assert parallel.in_parallel(sums, range(50)) == [sum(range(i)) for i in range(50)]
    with pytest.raises(ZeroDivisionError):
        parallel.in_parallel(lambda i: 1 / (i - 20), range(50))


def test_a_run_stays_exact_when_an_outlier_leaves_a_class():
    points = sample("outlier", 3_000, 3)
    running, centres = fast_cloud(points).for_one_run(), points[1:4].copy()
    # The last centre takes the outlier, gives it up, is left empty, and fills again.
    for place in (1e18, -1e18, 1e18, 5.0, 3.0):
        centres[-1] = place
        expected = Cloud((Block(points),)).summarise(centres)
        assert_same_classes(running.summarise(centres), expected)


@every_kind
@pytest.mark.parametrize(("p", "k"), [(3, 9), (40, 150)])
def test_a_run_cut_into_many_calls_ends_the_same(kind, p, k, plainly, monkeypatch):
    points = sample(kind, 1_200, p)
    monkeypatch.setattr(running, "_MOST_STEPS", 2)
    for steps in (4, 5, None):
        found = core.lloyd(fast_cloud(points), some_of(points, k), steps)
        assert_same_result(found, plainly(core.lloyd, points, some_of(points, k), steps))


def test_a_run_that_may_be_circling_is_left_to_the_plain_loop(plainly, monkeypatch):
    work = running.Run._work

    def with_equal_hashes(run, *arguments):
        steps = work(run, *arguments)
        run._classes.hashes[:] = 0
        return steps

    monkeypatch.setattr(running.Run, "_work", with_equal_hashes)
    points = sample("blobs", 3_000, 3)
    cloud = fast_cloud(points)
    assert cloud.for_one_run().leap(points[:20], None, 9) is None
    assert_same_result(core.lloyd(cloud, points[:20]), plainly(core.lloyd, points, points[:20]))


def test_many_runs_at_once_share_the_threads(monkeypatch):
    monkeypatch.setattr(parallel, "THREADS", 5)
    points = sample("duplicates", 30_000, 3)
    run = partial(core.lloyd, fast_cloud(points), max_steps=15)
    starts = [some_of(points, 30, seed) for seed in range(12)]
    with ThreadPoolExecutor(4) as users:
        for found, centres in zip(users.map(run, starts), starts, strict=True):
            assert_same_result(found, run(centres))


def test_a_thread_that_outlives_the_main_one_works_alone():
    script = """
import threading, numpy as np
from voronoi_gui import core
def late():
    threading.main_thread().join()
    print(core.inertia(np.arange(2e6).reshape(-1, 20) % 2, np.zeros(100_000)).total)
threading.Thread(target=late).start()
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0.0\n"


@pytest.mark.parametrize(("p", "k"), [(3, 33), (17, 9), (49, 170)])
def test_a_run_in_which_nearly_every_point_is_a_near_tie(p, k, plainly):
    points = 1.7e9 + np.random.default_rng(p).integers(0, 5, (4_200, p)) * 2.0**-22
    found, expected = (
        core.lloyd(fast_cloud(points), points[:k]),
        plainly(core.lloyd, points, points[:k]),
    )
    assert_same_result(found, expected)
    assert found.inertia == expected.inertia


@every_kind
@pytest.mark.parametrize("weighted", [False, True])
def test_patches_give_the_plain_classes(kind, weighted):
    points, random = sample(kind, 9_001), np.random.default_rng(0)
    weights = random.lognormal(0, 2, 9_001) * random.integers(0, 4, 9_001) if weighted else None
    patches, plain = Patches(points, weights, Progress()), Block(points, None, weights)
    for k, scale in ((1, [1.0, 1.0]), (5, [1.0, 1.0]), (7, [0.0, 3.0]), (40, [1e-3, 1 / 3])):
        given = some_of(points, k), np.array(scale)
        assert_same_classes(patches.summarise(*given), plain.summarise(*given))


@every_kind
def test_many_points_are_summarised_alike_before_the_kernels_load(kind, plainly):
    points, labels = sample(kind, MANY_POINTS), np.arange(MANY_POINTS) % 7 // 2
    found = plainly(AdaptiveBlock(points).classes, labels, 5)
    assert_same_classes(found, Summaries.of(points, labels, 5))


def test_a_drag_looks_at_few_points_while_the_kernels_are_compiled(monkeypatch):
    points = sample("blobs", 200_000)
    cloud, nearest, asked = Cloud((AdaptiveBlock(points),)), products.nearest, []

    def drag_meanwhile(p, weighted, tree, progress):
        expected = fast_cloud(points).summarise(points[:8])
        for is_ready in (False, True):
            monkeypatch.setattr(loading, "is_tree_cached", lambda _, answer=is_ready: answer)
            progress.report()
            assert_same_classes(cloud.summarise(points[:8]), expected)
            assert len(asked) == 1  # the patches ask NumPy, and then the tree does not

    monkeypatch.setattr(loading, "is_cached", lambda *_: False)
    monkeypatch.setattr(loading, "compile_apart", drag_meanwhile)
    monkeypatch.setattr(
        products, "nearest", lambda some, *rest: asked.append(len(some)) or nearest(some, *rest)
    )
    cloud.prepared(8, apart=True)
    assert 0 < sum(asked) < 0.15 * len(points)
    assert cloud.blocks[0].stand_in is None


@pytest.mark.parametrize("n", [0, 1, 63, 64, 200])
def test_bounds_are_the_least_and_greatest_values(n):
    points = sample("blobs", n, 3)
    expected = [points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)]
    assert np.array_equal(Block(points).bounds, expected)
