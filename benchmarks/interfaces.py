"""Each feature through the command and the Python API, from a hundred points to ten million."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.harness import best_time, in_turns, print_table
from voronoi_gui import core
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.estimator import VoronoiKMeans

K = 12
COMMANDS = {
    "`--method lloyd`": f"-k {K} --method lloyd",
    "`--method lloyd -o`": f"-k {K} --method lloyd -o out.csv",
    "`--method best`": f"-k {K}",
    "`--profile --report --save-model`": f"-k {K} --profile --report r.html --save-model m.json",
    "`--model -o`": "--model m.json -o out.csv",
    "a weighted map, with `--cells`": f"map.csv -k {K} --weights size --cells cells.geojson",
    "`--method exact`": f"-k {K} --method exact",
    "`--method ward`": f"-k {K} --method ward",
    "`-k 2..10`": "-k 2..10",
    "`--classes`": "--classes label",
    "`--classes --rule linear --predict`": "--classes label --rule linear --predict in.csv",
}
_PEER = f"""
import polars, sklearn.cluster
points = polars.read_csv("in.csv")["x", "y"].to_numpy()
sklearn.cluster.KMeans({K}, n_init=10, random_state=0).fit(points)
"""


def run(quick: bool = False) -> None:
    sets = [_towns(n) for n in ((100, 100_000) if quick else (100, 100_000, 10_000_000))]
    header = ["task", *(f"{len(labels):,} points" for _, labels in sets)]
    core.find_best(sets[1][0], K)  # compiles the kernels, if that has not been done
    for title, measure in (("The command, whole process", _commands), ("The API", _functions)):
        columns = [dict(measure(*each)) for each in sets]
        rows = ([name, *(f"{column[name]:.3g}" for column in columns)] for name in columns[0])
        print_table(f"{title}, k = {K}, seconds", header, rows)


def _towns(n: int) -> tuple[Floats, Ints]:
    """Map coordinates, far from the origin, in heavy-tailed groups."""
    random = np.random.default_rng(n)
    labels = random.integers(K, size=n)
    middles = random.uniform(0, 90_000, (K, 2)) + np.array([4_500_000, 5_800_000])
    return (middles[labels] + 3000 * random.standard_t(5, (n, 2))).round(2), labels


def _commands(points: Floats, labels: Ints) -> Iterator[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as folder:
        table = pl.DataFrame(points, schema=["x", "y"]).with_columns(label=labels)
        table.write_csv(Path(folder) / "in.csv")
        degrees = pl.DataFrame((points / 100_000).round(6), schema=["longitude", "latitude"])
        degrees.with_columns(size=labels + 1).write_csv(Path(folder) / "map.csv")
        python = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        for name, options in COMMANDS.items():
            line = options if options.startswith("map.csv") else f"in.csv {options}"
            words = [sys.executable, "-m", "voronoi_gui.cli", *line.split()]
            yield name, _seconds(partial(python, words))
        words = [sys.executable, "-m", "voronoi_gui.cli", "in.csv", "-k", str(K)]
        nothing_compiled = os.environ | {"NUMBA_CACHE_DIR": str(Path(folder) / "cache")}
        first = partial(python, words, env=nothing_compiled)
        yield "`--method best`, the first run ever", best_time(first, 1)
        both = partial(python, words), partial(python, [sys.executable, "-c", _PEER])
        ours, peer = in_turns(both, 1 if len(points) > 1_000_000 else 9)
        yield "a script: polars, then scikit-learn's `KMeans` with ten starts", peer
        yield "`--method best` over that script", ours / peer


def _functions(points: Floats, labels: Ints) -> Iterator[tuple[str, float]]:
    yield "`inertia`", _seconds(partial(core.inertia, points, labels))
    yield "`lloyd`, to the end", _seconds(partial(core.lloyd, points, points[:K]))
    yield "`find_best`", _seconds(partial(core.find_best, points, K))
    yield "`VoronoiKMeans.fit`", _seconds(partial(VoronoiKMeans(K).fit, points))
    yield "`choose_k`", _seconds(partial(core.choose_k, points))
    yield "`prove`", _seconds(partial(core.prove, points, K))


def _seconds(work: Callable[[], object]) -> float:
    first = best_time(work, 1)
    return first if first > 3 else min(first, best_time(work, 1))
