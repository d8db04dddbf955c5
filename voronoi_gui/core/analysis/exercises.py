"""k-means exercises that can be worked by hand, found by min-conflicts local search.

Few random sets of points have round centroids at every step. So points are moved, one or two at a
time, while that brings the run nearer to what is asked for.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.random import Generator

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.translation import tr

MAX_EXERCISES = 500
MAX_EXERCISE_POINTS = 24
MAX_EXERCISE_CLASSES = 6
FEWEST_STEPS, MOST_STEPS = 2, 4

_NEIGHBOURS = 64  # judged at once
_PATIENCE = 12  # rounds with no gain, before a fresh start
_FRESH_STARTS = 6  # for one exercise, before earlier exercises are shaken to start from
_STARTS = 1500  # for one exercise, before giving up
_BROKEN_RULE = 4  # costs as much as moving points by this many units


@dataclass(frozen=True, eq=False)
class Exercise:
    points: Ints  # (n, 2), from 1 to `grid_size`
    starts: Ints  # the points on which the centres start
    steps: int
    labels: Ints  # at the end
    within: Fraction  # J_W at the end
    better: Ints | None  # if it was made to get stuck, the labels of a better partition

    @property
    def centres(self) -> Ints:
        return self.points[self.starts]

    @property
    def grid_size(self) -> int:
        return _grid_size(len(self.points))


@dataclass(frozen=True)
class _Runs:
    """Many runs side by side."""

    labels: Ints
    steps: Ints
    ties: Ints
    empty: Ints
    remainders: Floats  # how far points must move in all, for every centroid to be in quarters


def make_exercises(
    count: int,
    n: int,
    k: int,
    seed: int,
    *,
    tie: bool = False,
    stuck: bool = False,
    progress: Progress | None = None,
) -> list[Exercise]:
    """Exercises that take two to four steps, with whole numbers, halves and quarters as centroids.

    Each has exactly one tie, or none. No two are the same points shifted, turned or mirrored.
    A larger `count` only adds to the list.
    """
    _check(count, n, k, seed, stuck)
    progress = progress or Progress()
    rng = np.random.default_rng([seed, n, k, tie, stuck])
    found: dict[bytes, Exercise] = {}
    failures = 0
    while len(found) < count:
        progress.report(len(found) / count)
        if found and failures >= _FRESH_STARTS:
            candidates = _shaken(rng, list(found.values())[rng.integers(len(found))])
        else:
            candidates = rng.integers(1, _grid_size(n) + 1, (_NEIGHBOURS, n, 2))
        exercise = _attempt(rng, candidates, k, tie, stuck, failures < _FRESH_STARTS)
        if exercise is not None and found.setdefault(_shape(exercise.points), exercise) is exercise:
            failures = 0
        elif (failures := failures + 1) == _STARTS:
            raise InputError(
                tr(
                    "Only {found} of {count} different exercises were found. "
                    "Ask for fewer, or change the number of points.",
                    found=len(found),
                    count=count,
                )
            )
    return list(found.values())


def _check(count: int, n: int, k: int, seed: int, stuck: bool) -> None:
    if not 1 <= count <= MAX_EXERCISES:
        raise InputError(tr("Ask for 1 to {most} exercises.", most=MAX_EXERCISES))
    if not 2 <= k <= MAX_EXERCISE_CLASSES:
        raise InputError(tr("An exercise has 2 to {most} classes.", most=MAX_EXERCISE_CLASSES))
    if not k < n <= MAX_EXERCISE_POINTS:
        raise InputError(
            tr(
                "An exercise with k = {k} has {least} to {most} points.",
                k=k,
                least=k + 1,
                most=MAX_EXERCISE_POINTS,
            )
        )
    if stuck and n == 3:
        raise InputError(tr("Three points that take two steps always end at the best partition."))
    if seed < 0:
        raise InputError(tr("The seed must be 0 or more."))


def _grid_size(n: int) -> int:
    return 9 if 4 < n <= 12 else 12


def _shaken(rng: Generator, exercise: Exercise) -> Ints:
    """Mirrored copies with every point displaced. Their classes tend to keep sizes that work."""
    others = np.delete(exercise.points, exercise.starts, axis=0)
    points, size = np.vstack([exercise.centres, others])[:, rng.permutation(2)], exercise.grid_size
    points = np.where(rng.random(2) < 0.5, points, size + 1 - points)
    shaken: Ints = (points + rng.integers(-1, 2, (_NEIGHBOURS, *points.shape))).clip(1, size)
    return shaken


def _attempt(
    rng: Generator, candidates: Ints, k: int, tie: bool, stuck: bool, ambitious: bool
) -> Exercise | None:
    """The centres start on the first k points, which are shuffled at the end."""
    n = candidates.shape[1]
    size = _grid_size(n)
    # The search would otherwise nearly always settle for the shortest run.
    fewest = FEWEST_STEPS + int(ambitious and n >= k + 4 and rng.random() < 0.7)
    least, idle = np.inf, 0
    while True:
        runs = _run(candidates, candidates[:, :k])
        places = np.sort(candidates @ [size + 1, 1], axis=1)
        broken = (np.diff(places, axis=1) == 0).sum(axis=1) + runs.empty + np.abs(runs.ties - tie)
        broken += np.abs(runs.steps - runs.steps.clip(fewest, MOST_STEPS))
        costs = _BROKEN_RULE * broken + runs.remainders
        best = int(costs.argmin())
        if not costs[best]:
            break
        least, idle = (costs[best], 0) if costs[best] < least else (least, idle + 1)
        if idle == _PATIENCE:
            return None
        candidates = _neighbours(rng, candidates[best], size)
    points, labels, order = candidates[best], runs.labels[best], rng.permutation(n)
    within, better = _within(points, labels), None
    if stuck:
        rival = _best_of_many_runs(rng, points, k)
        if _within(points, rival) >= within:
            return None
        better = rival[order]
    starts = np.argsort(order)[:k]
    return Exercise(points[order], starts, int(runs.steps[best]), labels[order], within, better)


def _neighbours(rng: Generator, points: Ints, size: int) -> Ints:
    neighbours, each = np.tile(points, (_NEIGHBOURS, 1, 1)), np.arange(_NEIGHBOURS)
    for some, reach in ((each, 2), (each[::2], 1), (each[1::8], size // 2)):
        moves = rng.integers(-reach, reach + 1, (len(some), 2))
        neighbours[some, rng.integers(len(points), size=len(some))] += moves
    return neighbours.clip(1, size)


def _run(points: Ints, centres: Ints) -> _Runs:
    """Lloyd's algorithm on (m, n, 2) points. Floats are exact while centroids are in quarters."""
    (m, n, _), k = points.shape, centres.shape[1]
    columns = np.ascontiguousarray(points.transpose(2, 1, 0), dtype=np.float64)  # (2, n, m)
    at = np.ascontiguousarray(centres.transpose(2, 1, 0), dtype=np.float64)  # (2, k, m)
    steps, ties, empty = np.zeros((3, m), dtype=np.int64)
    remainders = np.zeros(m)
    moved = np.ones((k, m), dtype=np.bool_)
    for _ in range(MOST_STEPS + 1):
        squares = (columns[0] - at[0, :, None]) ** 2 + (columns[1] - at[1, :, None]) ** 2
        nearest = squares == squares.min(axis=0)
        labels = k - (nearest * np.arange(k, 0, -1, dtype=np.int8)[:, None, None]).max(axis=0)
        slots = (labels.astype(np.intp) * m + np.arange(m)).ravel()
        counts = np.bincount(slots, minlength=k * m).reshape(k, m)
        sums = np.array([np.bincount(slots, x.ravel(), k * m).reshape(k, m) for x in columns])
        ties += moved.any(axis=0) * (nearest.sum(axis=(0, 1)) - n)
        empty |= (counts == 0).any(axis=0)
        centroids = sums / np.maximum(counts, 1)
        moved, at = (centroids != at).any(axis=0), centroids
        if not moved.any():
            break
        remainders += (_remainders(sums, np.maximum(counts, 1)) * moved).sum(axis=0)
        steps += moved.any(axis=0)
    return _Runs(labels.T.astype(np.intp), steps, ties, empty, remainders)


def _remainders(sums: Floats | Ints, counts: Ints) -> Floats:
    """How far the sums of both coordinates are from ones whose means are in quarters."""
    modulus = counts // np.gcd(counts, 4)
    distances: Floats = np.abs(sums - modulus * np.rint(sums / modulus)).sum(axis=0)
    return distances


def _best_of_many_runs(rng: Generator, points: Ints, k: int) -> Ints:
    orders = rng.permuted(np.tile(np.arange(len(points)), (_NEIGHBOURS, 1)), axis=1)
    runs = _run(np.tile(points, (_NEIGHBOURS, 1, 1)), points[orders[:, :k]])
    members = runs.labels[:, None] == np.arange(k)[:, None]
    # J_M, up to a constant and a factor.
    between = ((members @ points) ** 2).sum(axis=2) / np.maximum(members.sum(axis=2), 1)
    labels: Ints = runs.labels[np.where(runs.empty, 0, between.sum(axis=1)).argmax()]
    return labels


def _within(points: Ints, labels: Ints) -> Fraction:
    classes = (points[labels == j] for j in np.unique(labels))
    explained = sum(Fraction(int((x.sum(axis=0) ** 2).sum()), len(x)) for x in classes)
    return Fraction(int((points**2).sum()) - explained, len(points))


def _shape(points: Ints) -> bytes:
    """The same for sets of points that differ by a shift or a symmetry of the grid."""
    signs = ((1, 1), (1, -1), (-1, 1), (-1, -1))
    images = (turned * sign for turned in (points, points[:, ::-1]) for sign in signs)
    return min(np.sort((image - image.min(axis=0)) @ [100, 1]).tobytes() for image in images)
