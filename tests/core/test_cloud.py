import os
import subprocess
import sys

import numpy as np
import pytest
from numba.core import event
from numba.core.dispatcher import Dispatcher

from voronoi_gui import core
from voronoi_gui.core import voronoi
from voronoi_gui.core.arrays import frozen
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.engine import dispatch
from voronoi_gui.core.engine.screens import bounds, directions, tiles
from voronoi_gui.core.engine.sums import moving, tallies, two_pass, weighted_tallies
from voronoi_gui.core.engine.tree import cover, nodes, sorting, viewing
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.stepping import Partition

MANY = dispatch.MANY_POINTS


def normal(n, p=2):
    return np.random.default_rng(n).normal(size=(n, p))


@pytest.mark.parametrize(("n", "p"), [(50, 2), (MANY, 2), (MANY, 3)])
def test_an_edited_cloud_equals_one_made_afresh(n, p):
    points, moved = normal(n, p), normal(3, p) + 1
    edited = Cloud.of(points).without(np.array([4, 7, 9])).plus(np.array([4, 9, n + 5]), moved)
    expected = np.concatenate([points, moved[2:]])
    expected[[4, 9]] = moved[:2]
    expected = np.delete(expected, 7, axis=0)
    assert edited.rows.tolist() == [*range(7), *range(8, n), n + 5]
    assert np.array_equal(edited.points, expected)
    assert sorted(edited.find(np.array([3, 4, 7, n + 4]))[0]) == [3, 4]
    labels = voronoi.nearest(expected, points[:5], np.ones(p))
    assert np.array_equal(edited.labels(points[:5]), labels)
    inertia = Partition(edited, points[:5]).inertia
    assert inertia.within == pytest.approx(core.inertia(expected, labels).within, rel=1e-12)


def test_removing_a_far_outlier_leaves_no_trace():
    points = normal(MANY + 1)
    points[-1] = 1e100
    found, expected = Cloud.of(points).without(np.array([MANY])), Cloud.of(points[:-1])
    assert np.array_equal(found.whole.centroids, expected.whole.centroids)
    assert found.whole.scatters == pytest.approx(expected.whole.scatters, rel=1e-13)
    assert np.array_equal(found.bounds, expected.bounds)


@pytest.mark.parametrize("p", [2, 3])
def test_a_prepared_cloud_is_equal_and_cheaper(p):
    cloud = Cloud.of(normal(30_000, p), 2 * np.arange(30_000)).with_standardized(True)
    prepared, centres = cloud.prepared(300), cloud.points[:300]
    assert prepared is not cloud
    assert prepared.frame_cost(300) <= cloud.frame_cost(300)
    assert prepared.prepared(300) is prepared
    assert np.array_equal(prepared.rows, cloud.rows)
    assert np.array_equal(prepared.labels(centres), cloud.labels(centres))


@pytest.mark.parametrize(("n", "p"), [(3_000, 2), (20_000, 2), (MANY, 2), (20_000, 3), (900, 50)])
@pytest.mark.parametrize("integer", [np.int32, np.int64])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_prepared_cloud_never_compiles_or_loads(n, p, integer, weighted):
    points, weights = normal(n, p), np.arange(2.0 * n)[::2] if weighted else None
    cloud = Cloud.of(frozen(points), np.arange(1, n + 1, dtype=integer), None, weights).prepared(
        1000
    )
    rows = frozen(np.arange(0, 20, dtype=integer)[::2])
    more = n + 1 + np.arange(MANY if p < 4 else 9)
    with event.install_recorder("numba:compiler_lock") as recorder:
        edited = cloud.without(rows).plus(rows, points[:10]).with_standardized(True)
        for own in (cloud, edited, cloud.plus(more, normal(len(more), p))):
            for centres in (
                frozen(points[:8:2]),
                np.asfortranarray(points[:3]),
                np.eye(p, dtype=int),
            ):
                partition = Partition(own, centres)
                own.count_changed(centres, partition.next_centres)
                partition.result(0, partition.converged)
                summaries_of(
                    own.points, own.labels(centres).astype(np.int16), 50, own.weights
                ).inertia(own.scale)
            own.find(rows), own.bounds
            if p == 2:
                own.within((0, 0, np.float32(1), 1.5), integer(10)), own.within((0, 0, 1, 1))
                (
                    own.raster((0, 0, 1, 1), 9, 9),
                    own.raster((0.0, 0.0, 1.0, 1.0), 9, integer(9), True),
                )
    assert not recorder.buffer
    general = bounds, directions, tiles, moving, two_pass, tallies, weighted_tallies
    # An earlier test may have hidden a second compilation from the recorder.
    for module in (*general, cover, sorting, nodes, viewing):
        for name, kernel in vars(module).items():
            if isinstance(kernel, Dispatcher) and not kernel.targetoptions.get("forceinline"):
                assert len(kernel.signatures) <= 1, name


def test_indexing_can_be_cancelled():
    progress = Progress(lambda fraction: fraction is not None and progress.cancel())
    with pytest.raises(Cancelled):
        Cloud.of(normal(4 * MANY), progress=progress)


def test_small_work_does_not_import_numba_until_it_adds_up():
    script = """
import sys, numpy as np
from voronoi_gui import core
from voronoi_gui.core.cloud import Cloud, summaries_of
points = np.random.default_rng(0).random((1000, 2))
first = core.lloyd(points, points[:8])
Cloud.of(points).prepared(8), Cloud.of(points.repeat(15, axis=0)).summarise(points[:8])
assert "numba" not in sys.modules
for _ in range(1000):
    if "numba" in sys.modules:
        break
    last = core.lloyd(points, points[:8])
assert "numba" in sys.modules and last.inertia == first.inertia
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_only_some_columns_are_standardised():
    cloud = Cloud.of([[0, 0, 7, 7], [4, 4, 7, 7]])
    some = cloud.with_standardized((True, False, True, False))
    assert some.standardized == (True, False, True, False)
    assert some.scale.tolist() == [0.5, 1, 0, 1]
    assert some.whole.inertia(some.scale).total == 1 + 4
    assert cloud.with_standardized((False,) * 4).scale.tolist() == [1] * 4
    with pytest.raises(ValueError, match="each column"):
        cloud.with_standardized((True,))


def test_numpy_serves_the_window_while_another_process_compiles(tmp_path):
    script = """
import numpy as np, subprocess
from voronoi_gui.app import data_state
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.model.evaluation.evaluating import evaluate
from numba.core import event
points, started, popen = np.random.default_rng(0).random((150_000, 3)), [], subprocess.Popen
subprocess.Popen = lambda *given, **more: started.append(popen(*given, **more)) or started[-1]
with event.install_recorder("numba:compile") as recorder:
    snapshot = evaluate(data_state(points, points[:4], False, None))
    assert snapshot.counts.sum() == len(points)
    progress = Progress(lambda _: progress.cancel())
    try:
        snapshot.space.index.prepared(4, progress)
    except Cancelled:
        assert len(started) == 1 and started[0].returncode
    else:
        raise AssertionError
assert not recorder.buffer
"""
    nothing_compiled = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], check=True, env=nothing_compiled)


@pytest.mark.parametrize("n", [10_000, 10_001, 10_240, 600_100])
@pytest.mark.parametrize(
    ("value", "cause"), [(np.nan, "missing"), (-np.inf, "missing"), (1e200, "limit")]
)
def test_a_bad_value_is_found_wherever_it_lies(n, value, cause):
    for place in (0, n // 2, n - 1):
        points = np.ones(n)
        points[place] = value
        with pytest.raises(core.InputError, match=cause):
            Cloud.of(points)
