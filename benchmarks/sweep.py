"""`core.lloyd` over a grid of n, p and k beside the fastest peer, to show up any cliff."""

import warnings
from functools import partial
from itertools import product

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from benchmarks.harness import in_turns, print_table
from benchmarks.lloyd import STEPS, beside_fastest, blobs, milliseconds, structureless
from voronoi_gui import core
from voronoi_gui.core.engine import loading

WIDTHS = (1, 2, 4, 16, 64, 256, 1000)
CLASSES = (2, 8, 50, 200, 1000)
RIVALS = ("scikit-learn lloyd", "scikit-learn elkan", "faiss", "mlpack hamerly")
# A peer this many times slower than the best is not run again on more points.
OUT_OF_THE_RACE = 2


def sparse(n, p):
    """Mostly zeros and otherwise small whole numbers, like counts of words, so ties are common."""
    random = np.random.default_rng([n, p])
    rates = random.gamma(0.3, 1, (30, p))
    return random.poisson(rates[random.integers(30, size=n)]).astype(float)


def ratio_rows(make, sizes, most_terms, ratios):
    for p in WIDTHS:
        racing = {k: RIVALS if k * p < 4000 else RIVALS[:3] for k in CLASSES}
        for n in (n for n in sizes if n * p <= most_terms // 40):
            points, cells = make(n, p), []
            for k in CLASSES:
                if n * k * (p + 20) > most_terms:
                    cells.append("")
                    continue
                ours, best, fastest, times = beside_fastest(points, points[:k], racing[k])
                racing[k] = [own for own in times if times[own] < OUT_OF_THE_RACE * times[fastest]]
                ratios.append(best / ours)
                cells.append(f"{milliseconds(ours)}, {best / ours:.1f}×")
            yield [p, f"{n:,}", *cells]


def row_count_rows(sizes):
    for p, k in product((2, 10, 64), (8, 50)):
        points = blobs(max(sizes), p)
        runs = [partial(core.lloyd, points[:n], points[:k], STEPS) for n in sizes]
        yield [p, k, *map(milliseconds, in_turns(runs, 5))]


def run(quick: bool = False) -> None:
    loading.load_tree()
    for p in (min(WIDTHS), max(WIDTHS)):
        loading.load(p)
        loading.load_following(p)
    warnings.simplefilter("ignore", ConvergenceWarning)  # of equal starting centres
    sizes, most_terms = ((5_000,), 1e8) if quick else ((5_000, 50_000), 6e8)
    ratios = []
    for make in (blobs, structureless, sparse):
        print_table(
            f"Up to {STEPS} steps on {make.__name__}: the time, and the fastest peer's over it",
            ["p", "points", *(f"k = {k}" for k in CLASSES)],
            ratio_rows(make, sizes, most_terms, ratios),
        )
    figures = [len(ratios), *(f"{each:.1f}×" for each in np.quantile(ratios, [0, 0.5, 1]))]
    counts = [sum(ratio < 2 for ratio in ratios), sum(ratio >= 5 for ratio in ratios)]
    header = ["shapes", "least", "median", "greatest", "below 2×", "5× or more"]
    print_table("All the ratios", header, [figures + counts])
    sizes = (1_000, 4_000, 5_000, 15_000, 20_000, 49_000, 51_000, 149_000, 151_000)
    header = ["p", "k", *(f"{n:,}" for n in sizes)]
    print_table(f"Up to {STEPS} steps, by the number of points", header, row_count_rows(sizes))


if __name__ == "__main__":
    run()
