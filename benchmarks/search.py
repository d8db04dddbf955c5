"""Find best and Choose k, beside scikit-learn and breathing k-means."""

import csv
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from bkmeans import BKMeans
from sklearn.cluster import KMeans
from sklearn.metrics import calinski_harabasz_score, pairwise_distances_argmin, silhouette_score

from benchmarks.harness import DATA, best_time, print_table
from voronoi_gui.core import lloyd
from voronoi_gui.core.analysis.choose_k import SILHOUETTE_POINTS, suggest, survey
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.search import find_best

OURS = "Find best"
METHODS: dict[str, Callable[[Floats, int], Floats]] = {
    "scikit-learn, default": lambda x, k: KMeans(k, random_state=0).fit(x).cluster_centers_,
    "scikit-learn, 10 starts": lambda x, k: (
        KMeans(k, n_init=10, random_state=0).fit(x).cluster_centers_
    ),
    "bkmeans": lambda x, k: BKMeans(n_clusters=k, random_state=0).fit(x).cluster_centers_,
    OURS: lambda x, k: find_best(x, k).centres,
}
SPEED_COLUMNS = [
    "ours",
    *(f"{peer}: time / ours, J_W / ours" for peer in METHODS if peer != OURS),
]
LABELLED = ("s1", "s3", "a3", "unbalance", "birch1")
# Relative, because the published values are rounded.
TOLERANCES = {"ruspini": 1e-9, "iris_fisher": 1e-9, "gr202": 1e-5}
OTHER_TOLERANCE = 1e-4


class Outcome(NamedTuple):
    centres: Floats
    sse: float
    seconds: float


class Published(NamedTuple):
    name: str
    k: int
    sse: float
    proved: bool


def run(quick: bool = False) -> None:
    for method in METHODS.values():  # loads every library and kernel
        method(blobs(60_000, 2, 3), 3)
    if DATA.is_dir():
        public_tables(quick)
    else:
        print(f"\nThe tables on public data need the folder {DATA}.")
    large = [(100_000, 2)] if quick else [(1_000_000, 2), (100_000, 10), (100_000, 50)]
    print_table(
        "Find best on generated data, k = 20",
        ["data", *SPEED_COLUMNS],
        (speed_row(f"{n:,} × {p}", partial(solve, blobs(n, p, 30), 20)) for n, p in large),
    )


def public_tables(quick: bool) -> None:
    cases = [case for case in published() if not quick or case.k == 10]
    labelled = LABELLED[:2] if quick else LABELLED
    print_table(
        "Quality of the search",
        ["method", "proved optima", "best-known values", "sets with every true cluster found"],
        (quality_row(method, cases, labelled) for method in METHODS),
    )
    print_table(
        "Find best on the published problems",
        ["data", "points", "longest time", "J_W / published, least", "greatest"],
        (set_row(name, cases) for name in dict.fromkeys(case.name for case in cases)),
    )
    print_table(
        "Find best on the labelled sets, at the true k",
        ["data", *SPEED_COLUMNS],
        (speed_row(name, partial(solved, name, len(true_centroids(name)))) for name in labelled),
    )
    surveys = [("ruspini", 10), ("s1", 20), ("s3", 20), ("unbalance", 12)][: 2 if quick else None]
    print_table(
        "Choose k, beside 10 starts and both indices in scikit-learn",
        ["data", "k", "suggested", "ours", "scikit-learn", "their time / ours"],
        (survey_row(name, range(2, last + 1)) for name, last in surveys),
    )


def quality_row(method: str, cases: list[Published], labelled: tuple[str, ...]) -> list[str]:
    def reached(case: Published) -> bool:
        tolerance = TOLERANCES.get(case.name, OTHER_TOLERANCE)
        return solved(case.name, case.k, method).sse <= case.sse * (1 + tolerance)

    def all_found(name: str) -> bool:
        """Fränti's centroid index is 0: each side's nearest neighbours cover the other side."""
        truth = true_centroids(name)
        found = solved(name, len(truth), method).centres
        pairs = (truth, found), (found, truth)
        return all(len(set(pairwise_distances_argmin(a, b))) == len(truth) for a, b in pairs)

    tallies = (
        [reached(case) for case in cases if case.proved],
        [reached(case) for case in cases if not case.proved],
        [all_found(name) for name in labelled],
    )
    return [method, *(f"{sum(tally)} of {len(tally)}" for tally in tallies)]


def set_row(name: str, cases: list[Published]) -> list[str]:
    outcomes = {case: solved(name, case.k, OURS) for case in cases if case.name == name}
    ratios = [outcome.sse / case.sse for case, outcome in outcomes.items()]
    longest = max(outcome.seconds for outcome in outcomes.values())
    count = len(points_of(name))
    return [name, f"{count:,}", f"{longest:.2f} s", f"{min(ratios):.5f}", f"{max(ratios):.5f}"]


def speed_row(title: str, outcome_of: Callable[[str], Outcome]) -> list[str]:
    ours = outcome_of(OURS)
    peers = (outcome_of(peer) for peer in METHODS if peer != OURS)
    ratios = (f"{peer.seconds / ours.seconds:.2f}×, {peer.sse / ours.sse:.5f}" for peer in peers)
    return [title, f"{ours.seconds:.2f} s", *ratios]


def survey_row(name: str, ks: range) -> list[object]:
    points, scores = points_of(name), []

    def with_scikit_learn() -> None:
        for k in ks:
            labels = KMeans(k, n_init=10, random_state=0).fit_predict(points)
            calinski_harabasz_score(points, labels)
            silhouette_score(points, labels, sample_size=SILHOUETTE_POINTS, random_state=0)

    ours = best_time(lambda: scores.extend(survey(points, ks)), repeats=1)
    theirs = best_time(with_scikit_learn, repeats=1)
    times = f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}×"
    return [name, f"{ks[0]} to {ks[-1]}", suggest(scores), *times]


def solve(points: Floats, k: int, method: str) -> Outcome:
    start = time.perf_counter()
    centres = METHODS[method](points, k)
    seconds = time.perf_counter() - start
    return Outcome(centres, len(points) * lloyd(points, centres, 0).inertia.within, seconds)


@cache
def solved(name: str, k: int, method: str) -> Outcome:
    return solve(points_of(name), k, method)


def published() -> Iterator[Published]:
    for row in csv.DictReader((DATA / "known_optima.csv").read_text().splitlines()):
        proved = row["status"] == "proved optimal"
        yield Published(row["dataset"], int(row["k"]), float(row["sse"]), proved)


@cache
def table_of(name: str) -> np.ndarray:
    return np.genfromtxt(DATA / f"{name}.csv", delimiter=",", names=True)


def points_of(name: str) -> Floats:
    table = table_of(name)
    return np.column_stack([table[column] for column in table.dtype.names if column != "label"])


def true_centroids(name: str) -> Floats:
    points, labels = points_of(name), table_of(name)["label"]
    return np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])


def blobs(n: int, p: int, count: int) -> Floats:
    rng = np.random.default_rng(0)
    return rng.uniform(-10, 10, (count, p))[rng.integers(count, size=n)] + rng.normal(size=(n, p))
