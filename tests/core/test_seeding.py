import numpy as np
import pytest

from voronoi_gui.core import InputError, seeding
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.seeding import METHODS, starting_centres, weighted_sample, worst_served

SIX = [(1, 1), (2, 2), (3, 3), (3, 4), (4, 3), (5, 2)]
each_method = pytest.mark.parametrize("method", METHODS)


def as_set(points):
    return set(map(tuple, points))


@each_method
def test_centres_are_distinct_points_that_follow_from_the_seed(method):
    cloud = Cloud.of(SIX * 3)
    runs = [starting_centres(cloud, 4, method, seed) for seed in range(8)]
    assert all(len(as_set(run)) == 4 and as_set(run) <= set(SIX) for run in runs)
    assert len({run.tobytes() for run in runs}) > 1
    assert (starting_centres(cloud, 4, method, 5) == runs[5]).all()


@each_method
def test_points_repeat_once_all_are_taken(method):
    centres = starting_centres(Cloud.of(SIX), 9, method, 0)
    assert centres.shape == (9, 2)
    assert as_set(centres[:6]) == as_set(centres) == set(SIX)


@each_method
@pytest.mark.parametrize("k", [1, 2, 6])
def test_kept_centres_come_first_and_are_not_drawn_again(method, k):
    keep = np.array([(2.0, 2.0), (0.5, 9.0)])
    centres = starting_centres(Cloud.of(SIX), k, method, 0, keep)
    assert (centres[:2] == keep[:k]).all()
    assert len(as_set(centres)) == k


@each_method
def test_points_that_the_sample_misses_are_still_found(method, monkeypatch):
    monkeypatch.setattr(seeding, "_CANDIDATES", 10)
    points = [(-1, 0), (1, 0)] * 500 + [(0, 0), (0, 1e-3)]
    assert as_set(starting_centres(Cloud.of(points), 4, method, 0)) == set(points)


def test_k_means_plus_plus_draws_by_squared_distance():
    cloud, keep = Cloud.of([[0], [1], [3]]), np.zeros((1, 1))
    drawn = [starting_centres(cloud, 2, "k-means++", seed, keep)[1, 0] for seed in range(500)]
    assert drawn.count(3) / 500 == pytest.approx(0.9, abs=0.04)


@pytest.mark.parametrize(("standardized", "farthest"), [(False, (30, 0, 7)), (True, (0, 1, 7))])
def test_distances_follow_the_scale(standardized, farthest):
    cloud = Cloud.of([(0, 0, 7), (-29, 0, 7), (30, 0, 7), (0, 1, 7)])
    cloud, keep = cloud.with_standardized(standardized), np.array([(0.0, 0.0, 7.0)])
    assert tuple(worst_served(cloud, keep)) == farthest
    assert tuple(starting_centres(cloud, 2, "farthest", 0, keep)[1]) == farthest


def test_a_sample_stands_for_all_points_and_holds_the_outlier():
    points = np.random.default_rng(0).normal(size=(20_000, 2)) + 1e9
    points[123] += 100
    sample, weights = weighted_sample(Cloud.of(points), 1000, np.random.default_rng(1), Progress())
    assert len(sample) <= 1000
    assert weights.sum() == pytest.approx(20_000, rel=0.05)
    assert weights[(sample == points[123]).all(axis=1)] == pytest.approx([1], rel=0.05)


@pytest.mark.parametrize(
    ("k", "method", "seed"), [(0, METHODS[0], 0), (2, "guess", 0), (2, METHODS[0], -1)]
)
def test_bad_requests_are_refused(k, method, seed):
    with pytest.raises(InputError):
        starting_centres(Cloud.of(SIX), k, method, seed)


def test_seeding_can_be_cancelled():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        starting_centres(Cloud.of(SIX), 3, METHODS[0], 0, progress=progress)
