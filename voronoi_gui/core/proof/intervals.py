"""The best partition on a line, where classes are intervals: Fisher's dynamic programming, with
each layer solved by divide and conquer."""

import math

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Floats, Ints
from voronoi_gui.core.proof.limits import Checkpoint
from voronoi_gui.core.proof.reduction import ReducedPoints, running_sums, widest_gap


def best_intervals(
    reduced: ReducedPoints, k: int, upper_bound: float, checkpoint: Checkpoint
) -> tuple[float, Floats]:
    """A bound on the least scatter that is tight up to rounding, and centres that reach it.

    `upper_bound` is no less than that scatter.
    """
    order = np.argsort(reduced.places[:, 0])
    values, weights = reduced.places[order, 0], reduced.weights[order]
    checkpoint()
    # No class spans a gap this wide, so narrowing it keeps the optimum and saves precision.
    narrowed = running_sums(np.minimum(np.diff(values), widest_gap(upper_bound, weights.min())))
    narrowed -= np.average(narrowed, weights=weights)
    total = float(running_sums(weights * narrowed**2)[-1])
    counts, sums = running_sums(weights), running_sums(weights * narrowed)
    between, starts = _best_starts(counts, sums, min(k, len(values)), checkpoint)
    centres = np.add.reduceat(weights * values, starts) / np.add.reduceat(weights, starts)
    # No point of weight 1 lies farther out than √total, but a lighter one may.
    size = max(total, math.sqrt(total) * np.abs(narrowed).max())
    rounding = 16 * EPSILON * k * math.sqrt(counts[-1]) * size
    return reduced.original_bound(total - between - rounding), centres[:, None]


def _best_starts(
    counts: Floats, sums: Floats, k: int, checkpoint: Checkpoint
) -> tuple[float, Ints]:
    """The greatest Σ n_j g_j² over k intervals, and where each of them starts."""
    size = len(counts) - 1
    best = sums * (
        sums / np.where(counts, counts, 1)
    )  # of the first i points, in the classes so far
    layers = []
    for classes in range(2, k + 1):
        ends = range(size if classes == k else classes, size + 1)
        best, last_starts = _with_one_more(best, counts, sums, classes - 1, ends, checkpoint)
        layers.append(last_starts)
    starts = [size]
    for last_starts in reversed(layers):
        starts.append(last_starts[starts[-1]])
    return float(best[size]), np.array([0, *starts[:0:-1]])


def _with_one_more(
    before: Floats, counts: Floats, sums: Floats, first: int, ends: range, checkpoint: Checkpoint
) -> tuple[Floats, Ints]:
    """For each end, the best value with one more class, and where that class starts.

    The start never falls as the end rises, so each pass solves the ends midway between solved ones.
    """
    best, starts = np.zeros(len(counts)), np.full(len(counts) + 1, len(counts), dtype=np.int32)
    starts[ends.start - 1] = first
    for power in reversed(range(len(ends).bit_length())):
        checkpoint()
        stride = 1 << power
        end = np.arange(ends.start - 1 + stride, ends.stop, 2 * stride)
        low = starts[end - stride]
        lengths = np.minimum(starts[np.minimum(end + stride, ends.stop)], end - 1) - low + 1
        heads = np.cumsum(lengths) - lengths
        start = np.arange(lengths.sum()) + np.repeat(low - heads, lengths)
        class_sums = np.repeat(sums[end], lengths) - sums[start]
        class_counts = np.repeat(counts[end], lengths) - counts[start]
        values = before[start] + class_sums * (class_sums / class_counts)
        best[end] = np.maximum.reduceat(values, heads)
        winners = np.flatnonzero(values == np.repeat(best[end], lengths))
        starts[end] = start[winners[np.searchsorted(winners, heads)]]
    return best, starts
