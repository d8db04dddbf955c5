from itertools import pairwise

import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine, make_blobs
from sklearn.metrics import calinski_harabasz_score, silhouette_score

from voronoi_gui import core
from voronoi_gui.core import Inertia, InputError, lloyd
from voronoi_gui.core.analysis import choose_k
from voronoi_gui.core.analysis.choose_k import Choice, Score, suggest, survey
from voronoi_gui.core.analysis.validity.noise import NoiseComparison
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


@pytest.mark.parametrize("kind", ["random", "standard_normal"])
@pytest.mark.parametrize(("n", "p"), [(15, 2), (60, 1), (100, 3), (20, 35), (400, 2), (2100, 4)])
def test_noise_has_one_class_however_it_is_stretched_and_turned(kind, n, p):
    rng = np.random.default_rng(n)
    points = getattr(rng, kind)((n, p))
    for shape in (np.eye(p), rng.normal(size=(p, p))):
        choice = core.choose_k(points @ shape + 1e6, range(2, 5))
        assert (choice.suggested, choice.reason) == (1, "like_noise")
        assert choice.evidence.noise.sampled == (2000 if n > 2000 else None)


def test_repeating_or_weighting_noise_makes_no_classes():
    rng = np.random.default_rng(0)
    points = rng.random((60, 2))
    assert core.choose_k(points.repeat(9, axis=0), range(1, 6)).suggested == 1
    assert core.choose_k(points, range(1, 6), weights=rng.lognormal(0, 2, 60)).suggested == 1


def test_standardised_wine_has_three_classes():
    choice = core.choose_k(load_wine().data, standardize=True)
    assert [score.k for score in choice.scores] == list(range(1, 11))
    assert (choice.suggested, choice.reason, choice.at_limit) == (3, "silhouette", False)
    noise = choice.evidence.noise
    assert noise.gaussian < noise.uniform < noise.needed < noise.ours
    assert noise.ours == pytest.approx(choice.evidence.inertia.explained, rel=0.01)
    assert choice.evidence.separation == "weak"


def test_classes_are_found_among_many_columns_of_noise():
    points = np.random.default_rng(0).normal(size=(600, 80))
    points[:300, 0] += 8
    assert core.choose_k(points, range(1, 4)).suggested == 2


def test_a_small_distant_class_counts_even_if_the_sample_misses_it():
    points = np.random.default_rng(0).normal(size=(40_000, 2))
    points[:2] += 1000
    assert core.choose_k(points, [1, 2]).suggested == 2


def test_whole_weights_are_repeated_rows():
    points, weights = blobs([(0, 0), (9, 0), (0, 9)], 60), np.arange(60) % 4
    weighted = core.choose_k(points, range(2, 5), weights=weights / 8)
    repeated = core.choose_k(points.repeat(weights, axis=0), range(2, 5))
    assert weighted.suggested == repeated.suggested == 3
    for ours, theirs in zip(weighted.scores, repeated.scores, strict=True):
        assert ours.silhouette == pytest.approx(theirs.silhouette)
        assert ours.calinski_harabasz == pytest.approx(theirs.calinski_harabasz)
        assert ours.noise.needed == pytest.approx(theirs.noise.needed)


@pytest.mark.parametrize(
    ("points", "k", "reason"),
    [
        ([(0, 0), (1, 0), (9, 9)] * 4, 3, "repeats"),
        ([(1, 1)] * 5, 1, "untested"),
        ([(1, 1), (2, 2)], 1, "untested"),
        ([(1, 1), (2, 2), (9, 2)], 1, "untested"),
        ([*SIX, SIX[0]], 1, "like_noise"),
    ],
)
def test_few_distinct_points(points, k, reason):
    choice = core.choose_k(points)
    assert (choice.suggested, choice.reason) == (k, reason)


@pytest.mark.parametrize(
    ("beaten", "k", "reason"),
    [({2, 3, 4}, 3, "both_indices"), ({4}, 4, "beats_noise"), (set(), 1, "like_noise")],
)
def test_only_a_k_that_beats_noise_is_suggested(beaten, k, reason):
    def score(k, index, width):
        noise = NoiseComparison(0.9 if k in beaten else 0.5, 0.5, 0.4, 0.6, 6, None)
        return Score(k, np.zeros((k, 2)), Inertia(2, 1, 1), index, width, None, noise)

    choice = Choice.of([score(2, 50, 0.6), score(3, 70, 0.58), score(4, 60, 0.3)])
    assert (choice.suggested, choice.reason, choice.at_limit) == (k, reason, k == 4)
