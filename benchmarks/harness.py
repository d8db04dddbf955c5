"""What every benchmark shares: the public data, a timer and a table printer."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

DATA = Path(os.environ.get("VORONOI_DATA", Path(__file__).parents[2] / "shared" / "data"))


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """The least of several wall-clock times, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def in_turns(works: Sequence[Callable[[], object]], rounds: int = 3) -> list[float]:
    """The least time of each. They take turns, so that a slow spell of the machine hits all."""
    turns = [[settled_time(work) for work in works] for _ in range(rounds)]
    return [min(times) for times in zip(*turns, strict=True)]


def settled_time(work: Callable[[], object]) -> float:
    time.sleep(0.04)  # the threads of the one before are still spinning
    first = best_time(work, 1)
    return min(first, best_time(work, min(5, int(0.1 / first)))) if first < 0.1 else first


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
