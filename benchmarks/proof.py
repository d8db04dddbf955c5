"""Prove and All partitions, against the targets and the published optima."""

import csv
import time
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from benchmarks.harness import DATA, best_time, print_table
from voronoi_gui.core.analysis.enumeration import all_partitions, count_partitions
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.proof import Proof, prove

_TWO_TO_TEN = list(range(2, 11))


def run(quick: bool = False) -> None:
    prove(_normal(50, 2), 4)
    prove(_normal(500, 2), 8, time_limit=60)  # loads HiGHS and the compiled code
    print_table(
        "Prove: published sets",
        ["data", "k", "verdict", "n·J_W", "ratio to published", "time"],
        _published(quick),
    )
    print_table("Prove: generated sets", ["data", "k", "verdict", "time"], _generated(quick))
    print_table(
        "All partitions", ["n", "p", "k", "partitions", "time", "per million"], _listings(quick)
    )
    print_table(
        "Prove: to 0.01 %, beside Sudoso and Aloise (2025), whose times are from another machine",
        ["data", "k", "verdict", "n·J_W", "time", "processor time", "their time"],
        published_proofs(("pr299", "fl417", "ali535", "u1060") if quick else ()),
    )


def published_proofs(names: Sequence[str] = ()) -> Iterator[list[object]]:
    """The cases of the named sets, or of all."""
    with (DATA / "published_proofs.csv").open() as file:
        cases = [row for row in csv.DictReader(file) if not names or row["dataset"] in names]
    for case in cases:
        name, k = case["dataset"], int(case["k"])
        points, start, used = _points(name), time.perf_counter(), time.process_time()
        proof = prove(points, k, time_limit=300 if name == "rl5934" else 120, gap=1e-4)
        times = time.perf_counter() - start, time.process_time() - used
        scatter = len(points) * proof.result.inertia.within
        ours, theirs = (f"{seconds:.2f} s" for seconds in times), int(case["published_seconds"])
        yield [name, k, _verdict(proof), f"{scatter:.7g}", *ours, f"{theirs:,} s"]


def _points(name: str) -> Floats:
    table = np.genfromtxt(DATA / f"{name}.csv", delimiter=",", names=True)
    return np.column_stack(
        [table[column] for column in table.dtype.names or () if column != "label"]
    )


def _published(quick: bool) -> Iterator[list[object]]:
    with (DATA / "known_optima.csv").open() as file:
        known = {(row["dataset"], int(row["k"])): float(row["sse"]) for row in csv.DictReader(file)}
    plan = {
        "ruspini": _TWO_TO_TEN,
        "german59": _TWO_TO_TEN,
        "gr202": [*_TWO_TO_TEN, 15, 20, 25, 30],
        "iris_fisher": _TWO_TO_TEN,
        "u1060": [2, 10, 50, 100],
        "pcb3038": [2, 10],
        "d15112": [2, 10],
    }
    for name, ks in plan.items():
        points = _points(name)
        for k in ks[:2] if quick else ks:
            proof, seconds = _timed(points, k)
            scatter = len(points) * proof.result.inertia.within
            ratio = f"{scatter / known[name, k]:.5f}"
            yield [name, k, _verdict(proof), f"{scatter:.7g}", ratio, seconds]


def _generated(quick: bool) -> Iterator[list[object]]:
    angles = np.arange(2000) * np.pi / 1000
    plan = [
        ("2,000 normal, p = 2", _normal(2000, 2), [2]),
        ("2,000 on a circle", np.column_stack([np.cos(angles), np.sin(angles)]), [2]),
        ("45 × 45 grid", np.indices((45, 45), dtype=float).reshape(2, -1).T, [2]),
        ("20 normal, p = 5", _normal(20, 5), [3, 5, 8]),
        ("20 normal, p = 50", _normal(20, 50), [2, 3, 5, 8]),
        ("26 normal, p = 10", _normal(26, 10), [4]),
        ("100,000 normal, p = 1", _normal(100_000, 1), [10]),
        ("1,000,000 normal, p = 2", _normal(1_000_000, 2), [2, 10]),
        ("2,000 normal, p = 20", _normal(2000, 20), [3]),
    ]
    for name, points, ks in plan[:5] if quick else plan:
        for k in ks:
            proof, seconds = _timed(points, k)
            yield [name, k, _verdict(proof), seconds]


def _listings(quick: bool) -> Iterator[list[object]]:
    plan = [(21, 2, 2), (21, 50, 2), (14, 2, 3), (12, 2, 5), (21, 2, 18)]
    for n, p, k in plan[:1] if quick else plan:
        count = count_partitions(n, k)
        seconds = best_time(partial(all_partitions, _normal(n, p), k), repeats=1)
        yield [n, p, k, f"{count:,}", f"{seconds:.2f} s", f"{seconds / count * 1e6:.2f} s"]


def _normal(n: int, p: int) -> Floats:
    return np.random.default_rng(0).normal(size=(n, p))


def _timed(points: Floats, k: int) -> tuple[Proof, str]:
    start = time.perf_counter()
    proof = prove(points, k)
    return proof, f"{time.perf_counter() - start:.2f} s"


def _verdict(proof: Proof) -> str:
    return "proved" if proof.proved else f"within {100 * proof.gap:.2g} %"
