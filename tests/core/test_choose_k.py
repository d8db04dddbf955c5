from itertools import pairwise

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_blobs
from sklearn.metrics import calinski_harabasz_score, silhouette_score

from voronoi_gui.core import InputError, lloyd
from voronoi_gui.core.analysis import choose_k
from voronoi_gui.core.analysis.choose_k import silhouette, suggest, survey
from voronoi_gui.core.progress import Cancelled, Progress

SIX = [(1, 1), (2, 2), (3, 3), (3, 4), (4, 3), (5, 2)]
IRIS = load_iris().data


def blobs(places, n=120):
    return make_blobs(n, centers=places, random_state=0)[0]


@pytest.mark.parametrize("standardize", [False, True])
def test_the_indices_are_scikit_learns(standardize):
    scaled = IRIS / IRIS.std(axis=0) if standardize else IRIS
    for score in survey(IRIS, [2, 3, 6], standardize=standardize):
        result = lloyd(IRIS, score.centres, standardize=standardize)
        assert (result.steps, result.inertia, score.sampled) == (0, score.inertia, None)
        assert score.silhouette == pytest.approx(silhouette_score(scaled, result.labels))
        assert score.calinski_harabasz == pytest.approx(
            calinski_harabasz_score(scaled, result.labels)
        )


@pytest.mark.parametrize("seed", range(5))
def test_the_silhouette_of_any_labels_far_from_the_origin(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.integers(4, size=(30, 2)).astype(float), 2 * rng.integers(12, size=30)
    found = silhouette(points + 1e14, labels, np.ones(2), Progress())
    assert found == pytest.approx(silhouette_score(points, labels))


def test_a_sampled_silhouette_says_so(monkeypatch):
    points = blobs([(0, 0), (9, 0)], 400)
    [whole] = survey(points, [2])
    monkeypatch.setattr(choose_k, "SILHOUETTE_POINTS", 200)
    [sampled] = survey(points, [2])
    assert (whole.sampled, sampled.sampled) == (None, 200)
    assert 0 < abs(sampled.silhouette - whole.silhouette) < 0.02
    assert sampled.calinski_harabasz == whole.calinski_harabasz


def test_undefined_indices_are_none_and_unfillable_k_are_left_out():
    scores = list(survey(SIX, range(9, 0, -1)))
    assert [score.k for score in scores] == [1, 2, 3, 4, 5, 6]
    for score in scores:
        assert (score.silhouette is None) == (score.calinski_harabasz is None)
        assert (score.silhouette is None) == (score.k in (1, 6))
    assert suggest([scores[-1], scores[0]]) == 1


def test_j_w_falls_with_k_even_if_a_search_does_badly(monkeypatch):
    def unlucky(cloud, k, seed, start=None, **_):
        return lloyd(cloud, np.full((k, 4), 5.0 if k < 4 else 99) if start is None else start)

    monkeypatch.setattr(choose_k, "find_best", unlucky)
    inertias = [score.inertia.within for score in survey(IRIS, range(1, 6))]
    assert all(later < earlier for earlier, later in pairwise(inertias))


@pytest.mark.parametrize(
    ("points", "k"),
    [
        (blobs([(0, 0), (12, 0), (0, 12), (12, 12), (30, 6)]), 5),
        (blobs([(0, 0), (0, 12), (50, 0), (50, 12)]), 4),  # the silhouette peaks at 2
        ([(0, 0), (1, 0), (9, 9)] * 4, 3),
    ],
)
def test_the_suggestion_is_the_number_of_clusters(points, k):
    assert suggest(survey(points, range(1, 8))) == k


@pytest.mark.parametrize("ks", [[], [0, 2], [7, 8], range(2, 10**12)])
def test_a_range_with_no_use_is_refused(ks):
    with pytest.raises(InputError):
        next(survey(SIX, ks))


def test_scores_arrive_one_by_one_until_cancelled():
    progress = Progress()
    scores = survey(IRIS, range(2, 9), progress=progress)
    assert next(scores).k == 2
    progress.cancel()
    with pytest.raises(Cancelled):
        next(scores)
