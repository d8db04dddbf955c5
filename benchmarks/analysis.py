"""Choose k, stability, profiles, silhouettes, Ward against fastcluster, and where starts lead."""

from collections.abc import Callable, Iterator

import fastcluster
import numpy as np
import polars as pl

from benchmarks.harness import DATA, best_time, print_table
from voronoi_gui import core
from voronoi_gui.core.analysis import profiles, starts
from voronoi_gui.core.analysis.validity.silhouette import silhouettes
from voronoi_gui.core.analysis.validity.stability import stability
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.stepping import Partition

Rows = Iterator[list[object]]

# The file, its columns, whether to standardise them, and the largest k.
TABLES = (
    ("ruspini.csv", slice(2), False, 10),
    ("s1.csv", slice(2), False, 20),
    ("s3.csv", slice(2), False, 20),
    ("real/wine.data", slice(1, None), True, 10),
    ("real/credit_cards.csv", slice(1, None), True, 10),
)


def seconds(work: Callable[[], object], repeats: int = 1) -> str:
    return f"{best_time(work, repeats):.3g} s"


def blobs(n: int, p: int, k: int = 10) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(0)
    labels = rng.integers(k, size=n)
    return rng.normal(size=(n, p)) + 3 * rng.normal(size=(k, p))[labels], labels


def suggestion(name: str, columns: slice, standardize: bool, largest: int) -> list[object]:
    points = pl.read_csv(DATA / name, infer_schema_length=None)[:, columns].drop_nulls().to_numpy()
    found, ks = [], range(1, largest + 1)
    time = seconds(lambda: found.append(core.choose_k(points, ks, standardize=standardize)), 2)
    choice, noise = found[0], found[0].evidence.noise
    figures = (noise.ours, noise.uniform, noise.gaussian, noise.needed, choice.evidence.silhouette)
    return [name, largest, choice.suggested, choice.reason, *(f"{x:.3f}" for x in figures), time]


def false_alarms(trials: int) -> Rows:
    """Uniform and Gaussian sets in 1 to 12 columns, half of them stretched and turned."""
    for n in (20, 50, 200, 1000, 5000):
        alarms = 0
        for seed in range(trials):
            rng, p = np.random.default_rng([n, seed]), (1, 2, 3, 5, 12)[seed % 5]
            points = rng.random((n, p)) if seed % 2 else rng.normal(size=(n, p))
            if seed % 4 > 1:
                points = points @ rng.normal(size=(p, p))
            alarms += core.choose_k(points, seed=seed, standardize=seed % 3 == 0).suggested > 1
        yield [n, trials, alarms]


def descriptions(n: int, p: int) -> list[object]:
    points, labels = blobs(n, p)
    cloud, centres = Cloud.of(points), profiles.column_profiles(points, labels).means
    silhouettes(points[:3000], labels[:3000])

    def describe() -> None:
        profiles.column_profiles(points, labels)
        distances = profiles.distances_to_centres(cloud, labels, centres)
        profiles.typical_and_farthest(distances, labels, len(centres))

    times = seconds(describe, 2), seconds(lambda: stability(cloud, labels))
    return [f"{n:,} × {p}", *times, seconds(lambda: silhouettes(cloud, labels))]


def hierarchy(n: int, p: int, with_peer: bool) -> list[object]:
    points = np.random.default_rng(0).normal(size=(n, p))
    core.ward(points[:2000])
    peer = seconds(lambda: fastcluster.linkage_vector(points, "ward")) if with_peer else ""
    return [f"{n:,} × {p}", seconds(lambda: core.ward(points)), peer]


def where_starts_lead(n: int, k: int) -> list[object]:
    cloud = Cloud.of(blobs(n, 2, k)[0])
    start, box = Partition(cloud, cloud.points[:k]), tuple(1.2 * cloud.bounds.ravel())
    picture = seconds(lambda: list(starts.basins(start, 0, box, 240, 180)), 2)
    return [n, k, picture, seconds(lambda: list(starts.tally_starts(cloud, k)))]


def run(quick: bool = False) -> None:
    figures = ["J_M / J", "uniform", "Gaussian", "needed", "silhouette"]
    header = ["data", "k up to", "suggested", "reason", *figures, "time"]
    print_table("Choose k", header, (suggestion(*table) for table in TABLES))
    header = ["points", "sets of noise", "given classes"]
    print_table("Choose k on noise", header, false_alarms(4 if quick else 20))
    sizes = [(10**6, 20)] + ([] if quick else [(10**7, 2)])
    header = ["points", "profiles", "stability", "silhouettes"]
    print_table("Ten classes", header, (descriptions(*size) for size in sizes))
    cases = [(50_000, 2, True), (10**6, 2, False)]
    cases += [] if quick else [(70_000, 2, True), (50_000, 10, True)]
    header = ["points", "`core.ward`", "`fastcluster.linkage_vector`"]
    print_table("Ward's hierarchy", header, (hierarchy(*case) for case in cases))
    header = ["points", "k", "map of 240 × 180", "3 × 1,000 starts"]
    rows = (where_starts_lead(*case) for case in [(100, 3), (300, 5), (500, 10)])
    print_table("Where starts lead", header, rows)
