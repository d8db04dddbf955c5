"""`core.lloyd` beside scikit-learn, faiss and mlpack, and the core's share of a frame."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import faiss
import mlpack
import numpy as np
from sklearn.cluster import KMeans

from benchmarks.harness import best_time, in_turns, print_table, settled_time
from voronoi_gui import core
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.engine import loading
from voronoi_gui.core.stepping import Partition

STEPS = 20
# A peer this many times slower than the best is not run again on more points.
OUT_OF_THE_RACE = 1.6
SHAPES = (
    (10_000, 10, 8),
    (20_000, 16, 26),
    (49_000, 64, 50),
    (40_000, 512, 200),
    (200_000, 128, 100),
    (50_000, 768, 256),
)


def blobs(n, p):
    """Thirty overlapping groups of unequal size and spread."""
    random = np.random.default_rng([n, p])
    groups = random.choice(30, n, p=random.dirichlet(np.full(30, 3)))
    middles, spreads = random.uniform(-10, 10, (30, p)), random.uniform(0.5, 2, (30, 1))
    return middles[groups] + spreads[groups] * random.normal(size=(n, p))


def structureless(n, p):
    return np.random.default_rng([n, p]).random((n, p))


def with_scikit_learn(algorithm, points, centres):
    options = {"n_init": 1, "max_iter": STEPS, "tol": 0, "algorithm": algorithm}
    return KMeans(len(centres), init=centres, **options).fit(points).labels_


def with_faiss(points, centres):
    every_point = {"min_points_per_centroid": 1, "max_points_per_centroid": len(points)}
    singles = points.astype(np.float32)
    model = faiss.Kmeans(points.shape[1], len(centres), niter=STEPS, **every_point)
    model.train(singles, init_centroids=centres.astype(np.float32))
    return model.assign(singles)[1]


def with_mlpack(algorithm, points, centres):
    return mlpack.kmeans(
        input_=points,
        clusters=len(centres),
        initial_centroids=centres.copy(),
        max_iterations=STEPS,
        algorithm=algorithm,
        allow_empty_clusters=True,
        labels_only=True,
    )["output"]


SCIKIT_LEARN = {
    f"scikit-learn {name}": partial(with_scikit_learn, name) for name in ("lloyd", "elkan")
}
MLPACK = {
    f"mlpack {name}": partial(with_mlpack, name)
    for name in ("naive", "elkan", "hamerly", "pelleg-moore", "dualtree")
}
PEERS = {**SCIKIT_LEARN, "faiss": with_faiss, **MLPACK}
RACE_HEADER = ["steps", "core.lloyd", "fastest peer", "its time", "ratio"]


def milliseconds(seconds):
    return f"{seconds * 1e3:,.{2 if seconds < 0.01 else 0}f} ms"


def beside_fastest(points, centres, peers):
    """Our time and the fastest peer's, taken in turns; its name; and each peer's first time."""
    runs = {name: partial(PEERS[name], points, centres) for name in peers}
    times = {name: settled_time(run) for name, run in runs.items()}
    fastest = min(times, key=times.get)
    ours, best = in_turns([partial(core.lloyd, points, centres, STEPS), runs[fastest]])
    return ours, best, fastest, times


def race(points, k, peers):
    """The cells of one row of a table, and each peer's time."""
    centres = points[:k].copy()
    ours, best, fastest, times = beside_fastest(points, centres, peers)
    steps = core.lloyd(points, centres, STEPS).steps
    return [steps, milliseconds(ours), fastest, milliseconds(best), f"{best / ours:.1f}×"], times


def plane_rows(sizes):
    for k in (8, 16, 100):
        peers = list(PEERS)
        for n in sizes:
            cells, times = race(blobs(n, 2), k, peers)
            yield [f"{n:,}", k, *cells]
            if n >= 100_000:
                # Tree methods gain with size, so they get one more chance.
                limit = min(times.values()) * OUT_OF_THE_RACE * (2 if n == 100_000 else 1)
                peers = [name for name in peers if times[name] < limit]


def wide_rows(shapes):
    for n, p, k in shapes:
        for make in (blobs, structureless):
            yield [f"{n:,}", p, make.__name__, k, *race(make(n, p), k, [*SCIKIT_LEARN, "faiss"])[0]]


def first_call(n):
    """`core.lloyd` as the first thing that a process does, with the kernels on disk."""
    script = f"""
import numpy as np, time
from voronoi_gui import core
points = np.load("points.npy")
start = time.perf_counter()
core.lloyd(points, points[:8], {STEPS})
print(time.perf_counter() - start)
"""
    with tempfile.TemporaryDirectory() as folder:
        points, words = blobs(n, 2), [sys.executable, "-c", script]
        np.save(Path(folder) / "points.npy", points)
        ours = min(float(subprocess.check_output(words, cwd=folder)) for _ in range(2))
    peer = best_time(partial(with_scikit_learn, "lloyd", points, points[:8]), 1)
    return [f"{n:,}", milliseconds(ours), milliseconds(peer), f"{peer / ours:.1f}×"]


def drag_frame(cloud, k):
    """The median time of what the window asks of the core while one centre is dragged."""
    partition = Partition(cloud, core.lloyd(cloud, cloud.points[:k], 5).centres)

    def frame():
        nonlocal partition
        before = partition.centres
        partition = Partition(cloud, before + 0.02 * (np.arange(k) == 0)[:, None])
        return (
            partition.inertia,
            partition.next_centres,
            cloud.count_changed(before, partition.centres),
            cloud.p == 2 or cloud.labels(partition.centres),
        )

    return np.median([best_time(frame, 1) for _ in range(40)])


def frame_rows(sizes):
    for n in sizes:
        cloud = Cloud.of(blobs(n, 2))
        box = tuple(cloud.bounds.ravel())
        times = [drag_frame(cloud.prepared(k), k) for k in (8, 100)]
        for width, height in ((1000, 800), (2000, 1600)):
            times.append(best_time(partial(cloud.raster, box, width, height)))
        for rows in (np.array([n // 2]), np.arange(0, n, 10)):
            times.append(best_time(partial(cloud.without, rows)))
        yield [f"{n:,}", *map(milliseconds, times)]


def wide_frame_rows(sizes):
    for n in sizes:
        clouds = (Cloud.of(blobs(n, p)).prepared(8) for p in (4, 17))
        yield [f"{n:,}", *(milliseconds(drag_frame(cloud, 8)) for cloud in clouds)]


def weighted_rows(n):
    for p in (2, 3, 20):
        points = blobs(n if p < 20 else n // 10, p)
        weights = np.random.default_rng(0).lognormal(size=len(points))
        plain, weighted = (weighable_times(points, own) for own in (None, weights))
        for task, seconds in plain.items():
            times = map(milliseconds, (seconds, weighted[task]))
            yield [f"{len(points):,}", p, task, *times, f"{weighted[task] / seconds:.2f}×"]


def weighable_times(points, weights):
    cloud = Cloud.of(points, weights=weights)
    steps = partial(core.lloyd, points, points[:12], STEPS, weights=weights)
    times = {f"{STEPS} steps": best_time(steps), "drag": drag_frame(cloud, 12)}
    if cloud.p == 2:
        times["index"] = best_time(partial(Cloud.of, points, weights=weights))
        image = partial(cloud.raster, tuple(cloud.bounds.ravel()), 1000, 800)
        times["1000×800 image"] = best_time(image)
    return times


def run(quick: bool = False) -> None:
    unloaded = race(blobs(1_000, 2), 8, PEERS)[0]
    assert not loading.is_loaded(2)
    print_table("1,000 points, k = 8, before any kernel is loaded", RACE_HEADER, [unloaded])
    loading.load_tree()
    loading.load_following(2)
    sizes = [1_000, 100_000] if quick else [1_000, 100_000, 1_000_000, 10_000_000]
    print_table(
        f"Up to {STEPS} steps in the plane, with checks, index and labels; kernels loaded",
        ["points", "k", *RACE_HEADER],
        plane_rows(sizes),
    )
    header = ["points", "core.lloyd", "scikit-learn", "ratio"]
    print_table("The first call in a process, k = 8", header, [first_call(sizes[-1])])
    print_table(
        f"Up to {STEPS} steps in other numbers of columns",
        ["points", "p", "data", "k", *RACE_HEADER],
        wide_rows(SHAPES[:3] if quick else SHAPES),
    )
    header = ["points", "drag, k = 8", "drag, k = 100", "1000×800 image", "2000×1600 image"]
    print_table(
        "The core's share of a frame",
        [*header, "remove a point", "remove a tenth"],
        frame_rows(sorted([*sizes, 15_000, 45_000])),
    )
    header = ["points", "4 columns", "17 columns"]
    print_table("The core's share of a drag, k = 8", header, wide_frame_rows(sizes[1:3]))
    print_table(
        "What weights cost, k = 12",
        ["points", "p", "task", "without", "with", "ratio"],
        weighted_rows(500_000 if quick else 2_000_000),
    )


if __name__ == "__main__":
    run()
