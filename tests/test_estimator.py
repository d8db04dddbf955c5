import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from voronoi_gui import core
from voronoi_gui.estimator import VoronoiKMeans

IRIS = load_iris(as_frame=True).data
POINTS = IRIS.to_numpy()
WEIGHTS = np.random.default_rng(0).random(150)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_passes_scikit_learns_checks():
    check_estimator(VoronoiKMeans())


@pytest.mark.parametrize("weights", [None, WEIGHTS, 2.5])
def test_from_the_same_centres_it_gives_what_kmeans_gives(weights):
    options = {"n_clusters": 3, "init": POINTS[[120, 0, 60]] + 0.003, "n_init": 1, "tol": 0}
    peer = KMeans(**options).fit(POINTS, sample_weight=weights)
    ours = VoronoiKMeans(method="lloyd", **options).fit(POINTS, sample_weight=weights)
    new = POINTS[::-1] * 0.9
    assert ours.labels_.tolist() == peer.labels_.tolist()
    assert ours.cluster_centers_ == pytest.approx(peer.cluster_centers_)
    assert ours.inertia_ == pytest.approx(peer.inertia_)
    assert ours.predict(new).tolist() == peer.predict(new).tolist()
    assert ours.transform(new) == pytest.approx(peer.transform(new))
    assert ours.score(new, None, weights) == pytest.approx(peer.score(new, None, weights))


def test_it_takes_every_parameter_of_kmeans_and_does_better():
    peer = KMeans(10, n_init=10, random_state=0).fit(POINTS)
    ours = VoronoiKMeans(**peer.get_params()).fit(POINTS)
    assert ours.inertia_ < peer.inertia_
    assert ours.labels_.tolist() == core.find_best(POINTS, 10).labels.tolist()


def test_the_search_keeps_the_order_of_given_centres_and_matches_their_names():
    init = IRIS.iloc[[120, 0, 60], ::-1]
    assert VoronoiKMeans(3, init=init).fit_predict(IRIS)[[120, 0, 60]].tolist() == [0, 1, 2]


def test_greedy_runs_are_repeated_and_cut_short_as_asked():
    def fitted(**options):
        return VoronoiKMeans(8, "lloyd", init="random", **options).fit(POINTS)

    assert fitted(n_init=20).inertia_ < fitted(n_init=1).inertia_
    short = fitted(n_init=1, max_iter=1)
    assert short.n_iter_ == 1
    assert short.inertia_ == pytest.approx(-short.score(POINTS))


def test_the_exact_method_keeps_its_proof():
    fitted = VoronoiKMeans(3, "exact").fit(POINTS[:, :1])
    assert fitted.proof_.proved
    assert fitted.inertia_ == pytest.approx(150 * fitted.proof_.lower_bound)


def test_too_few_distinct_points_draw_a_warning():
    with pytest.warns(ConvergenceWarning):
        fitted = VoronoiKMeans(3).fit([[0], [0], [1], [1]])
    assert (fitted.inertia_, fitted.cluster_centers_.shape) == (0, (3, 1))


def test_it_works_in_a_pipeline_and_a_grid_search():
    pipeline = make_pipeline(StandardScaler(), VoronoiKMeans(2)).set_output(transform="pandas")
    search = GridSearchCV(pipeline, {"voronoikmeans__n_clusters": [2, 3]}, cv=2).fit(IRIS)
    assert list(search.transform(IRIS).columns) == [f"voronoikmeans{j}" for j in range(3)]


@pytest.mark.parametrize(
    ("options", "points", "message"),
    [
        ({"method": "quick"}, POINTS, "best, lloyd or exact"),
        ({"init": "first"}, POINTS, "k-means"),
        ({"init": POINTS[:2]}, POINTS, "8 centres"),
        ({"n_init": 0}, POINTS, "n_init"),
        ({"max_iter": 1.5}, POINTS, "max_iter"),
        ({}, POINTS[:3], "n_samples=3"),
        ({}, np.ma.masked_less(POINTS, 0.2), "missing"),
        ({}, pd.DataFrame({"day": pd.date_range("2020", periods=9)}), "“day” holds dates"),
    ],
)
def test_bad_input_is_refused(options, points, message):
    with pytest.raises(ValueError, match=message):
        VoronoiKMeans(**options).fit(points)


def test_without_scikit_learn_it_says_what_to_install():
    script = "import sys; sys.modules['sklearn'] = None; import voronoi_gui.estimator"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "voronoi-gui[sklearn]" in run.stderr.splitlines()[-1]
