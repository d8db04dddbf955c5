import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_samples

from voronoi_gui import core
from voronoi_gui.core.analysis.validity import silhouette
from voronoi_gui.core.analysis.validity.silhouette import silhouettes
from voronoi_gui.core.analysis.validity.stability import SAMPLE, grade, stability
from voronoi_gui.core.cloud import as_cloud
from voronoi_gui.core.progress import Cancelled, Progress


@pytest.fixture(params=["plain", "compiled"])
def _each_method(request, monkeypatch):
    if request.param == "compiled":
        monkeypatch.setattr(silhouette, "_PLAIN_POINTS", 0)


@pytest.mark.usefixtures("_each_method")
@pytest.mark.parametrize("seed", range(4))
def test_the_silhouettes_of_any_labels_far_from_the_origin(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.integers(4, size=(30, 2)).astype(float), 2 * rng.integers(12, size=30)
    found = silhouettes(points + 1e14, labels)
    assert found.sampled is None
    assert found.values == pytest.approx(silhouette_samples(points, labels))


@pytest.mark.usefixtures("_each_method")
def test_silhouettes_take_whole_weights_as_repeated_rows():
    points, labels = make_blobs(80, 3, cluster_std=4, random_state=0)
    weights = np.arange(80) % 4
    found = silhouettes(as_cloud(points, True, weights / 7), labels).values
    repeated = points.repeat(weights, axis=0)
    expected = silhouette_samples(repeated / repeated.std(axis=0), labels.repeat(weights))
    assert found.repeat(weights) == pytest.approx(expected)
    assert np.isfinite(found).all()


@pytest.mark.parametrize("p", [2, 12])
def test_sampled_silhouettes_say_so_and_are_close(p, monkeypatch):
    points, labels = make_blobs([1500, 1500, 10], p, cluster_std=3, random_state=1)
    monkeypatch.setattr(silhouette, "EXACT_WORK", 1)
    found = silhouettes(points, labels)
    assert found.sampled == 32
    assert np.abs(found.values - silhouette_samples(points, labels)).mean() < 0.02


def test_one_class_has_no_silhouette():
    assert np.isnan(silhouettes([[1], [2]], [1, 1]).values).all()


def test_a_real_class_is_stable_and_the_parts_of_a_round_one_are_not():
    points, _ = make_blobs([100, 400], 4, centers=[[30, 0, 0, 0], [0] * 4], random_state=0)
    labels = core.find_best(points, 4).labels
    found = stability(points, labels, k=5)
    assert (found.sampled, found.resamples) == (None, 100)
    assert found.grades[3:] == ["highly_stable", None]
    assert (found.jaccard[:3] < 0.75).all()
    assert np.array_equal(stability(points, labels, 5).jaccard, found.jaccard, equal_nan=True)


def test_a_poor_fixed_point_is_not_flattered():
    points, _ = make_blobs(150, centers=[(0, 0), (40, 0), (55, 0)], random_state=0)
    stuck = core.lloyd(points, [(-1, 0), (1, 0), (47, 0)])
    assert stability(points, stuck.labels).jaccard.max() < 0.65


def test_a_sample_keeps_a_tiny_class():
    points, labels = make_blobs(
        [15000, 15000, 5], centers=[(0, 0), (9, 0), (900, 0)], random_state=0
    )
    found = stability(points, labels)
    assert found.sampled == pytest.approx(SAMPLE, abs=10)
    assert found.grades == ["highly_stable"] * 3


def test_stability_takes_whole_weights_as_repeated_rows():
    rng = np.random.default_rng(0)
    points, weights = rng.normal(size=(60, 2)), rng.integers(5, size=60)
    repeated = points.repeat(weights, axis=0)
    best = core.find_best(repeated, 3)
    labels = as_cloud(points).labels(best.centres)
    found = stability(as_cloud(points, False, weights), labels).jaccard
    assert found == pytest.approx(stability(repeated, best.labels).jaccard, abs=0.08)
    assert found == pytest.approx(stability(as_cloud(points, False, weights / 64), labels).jaccard)


def test_uneven_weights_do_not_make_noise_stable():
    rng = np.random.default_rng(0)
    cloud = as_cloud(rng.normal(size=(200, 4)), False, rng.lognormal(0, 1, 200))
    assert stability(cloud, core.ward(cloud).cut(4)).jaccard.max() < 0.75


def test_the_grades_are_hennigs():
    grades = [grade(value) for value in (0.5, 0.55, 0.6, 0.75, 0.85)]
    assert grades == ["dissolved", "unstable", "doubtful", "stable", "highly_stable"]


@pytest.mark.parametrize("work", [stability, silhouettes])
def test_they_can_be_stopped(work):
    progress = Progress(lambda _: progress.cancel())
    with pytest.raises(Cancelled):
        work(*make_blobs(random_state=0), progress=progress)
