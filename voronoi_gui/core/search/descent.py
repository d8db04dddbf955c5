"""Hartigan's method: from any centres down to a partition that no single point's move improves."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.parallel import in_parallel, spans
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.search.coreset import Coreset
from voronoi_gui.core.voronoi import squared_distances

# A move must cut a point's cost to less than this share, so that rounding cannot drive one.
_MARGIN = 1 - 1e-10
# Ends a descent that rounding leads round in a circle all the same.
_MOST_ROUNDS = 200
_WORK_PER_TASK = 100_000
# A fixed centre is that of a class with this much extra mass on it, which no point can shift.
_IMMOVABLE = 1e60


@dataclass(frozen=True, eq=False)
class Solutions:
    """Several partitions of the points: centres (m, k, p), masses (m, k) and scatters (m, k) of
    the free classes, and the scatter (m,) that the other points have about the fixed centres."""

    centres: Floats
    masses: Floats
    scatters: Floats
    fixed_costs: Floats

    @classmethod
    def starting_at(cls, centres: Floats) -> Solutions:
        count, k, _ = centres.shape
        return cls(centres.copy(), np.empty((count, k)), np.empty((count, k)), np.zeros(count))

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, chosen: Ints | slice | tuple[Ints, Ints]) -> Solutions:
        """Some solutions, or with a pair of indices some classes of each."""
        whole = chosen[0][:, 0] if isinstance(chosen, tuple) else chosen
        classes = self.centres[chosen], self.masses[chosen], self.scatters[chosen]
        return Solutions(*classes, self.fixed_costs[whole])

    def __add__(self, other: Solutions) -> Solutions:
        return Solutions(
            np.concatenate([self.centres, other.centres]),
            np.concatenate([self.masses, other.masses]),
            np.concatenate([self.scatters, other.scatters]),
            np.concatenate([self.fixed_costs, other.fixed_costs]),
        )

    @property
    def costs(self) -> Floats:
        costs: Floats = self.scatters.sum(axis=1) + self.fixed_costs
        return costs


def descend(coreset: Coreset, centres: Floats, progress: Progress) -> tuple[Solutions, float]:
    """The descent from each set of free centres, and the work that they took."""
    held = 0 if coreset.fixed is None else len(coreset.fixed)
    if coreset.fixed is not None:
        centres = np.concatenate([np.tile(coreset.fixed, (len(centres), 1, 1)), centres], axis=1)
    ballast = np.where(np.arange(centres.shape[1]) < held, _IMMOVABLE, 0.0)
    if coreset.plain:
        found, work = _descend_plainly(coreset, centres, ballast)
    else:
        found, work = _descend_compiled(coreset, centres, ballast, progress)
    free = found.centres[:, held:], found.masses[:, held:], found.scatters[:, held:]
    return Solutions(*free, found.scatters[:, :held].sum(axis=1)), work


def _descend_plainly(coreset: Coreset, centres: Floats, ballast: Floats) -> tuple[Solutions, float]:
    """All descents side by side: a step where that helps, or else the best single move."""
    count, k, p = centres.shape
    found = Solutions.starting_at(centres)
    active, work = np.arange(count), 0.0
    labels = _squares(coreset, centres).argmin(axis=0)
    for _ in range(_MOST_ROUNDS):
        masses = _totals(labels, coreset.weights, k) + ballast
        sums = np.stack([_totals(labels, coreset.weights * x, k) for x in coreset.columns], axis=2)
        centres = sums / np.where(masses, masses, 1)[..., None]
        if coreset.fixed is not None:
            centres[:, : len(coreset.fixed)] = coreset.fixed
        squares = _squares(coreset, centres)
        own = np.take_along_axis(squares, labels[None], axis=0)[0]
        found.centres[active], found.masses[active] = centres, masses
        found.scatters[active] = _totals(labels, coreset.weights * own, k)
        work += 100_000 + len(active) * len(coreset) * (k + 5) * (p + 5)
        moved = _move(coreset, labels, masses, squares, own)
        active, labels = active[moved], labels[moved]
        if not len(active):
            break
    return found, work


def _descend_compiled(
    coreset: Coreset, centres: Floats, ballast: Floats, progress: Progress
) -> tuple[Solutions, float]:
    from voronoi_gui.core.search import kernels

    count, k, p = centres.shape
    found = Solutions.starting_at(centres)
    settled = np.zeros(count, dtype=bool)
    given = coreset.points, coreset.tiles, coreset.weights, ballast

    def settle(part: slice) -> float:
        own, scratch, work = found[part], kernels.Scratch.of(len(coreset), k, p), 0.0
        solutions = own.centres, own.masses, own.scatters
        for _ in range(_MOST_ROUNDS):
            if settled[part].all() or progress.cancelled:
                break
            work += kernels.descend(*given, *solutions, settled[part], _MARGIN, scratch)
        return work

    work = sum(in_parallel(settle, spans(count, 1 + _WORK_PER_TASK // (len(coreset) * (k + p)))))
    return found, work


def _move(coreset: Coreset, labels: Ints, masses: Floats, squares: Floats, own: Floats) -> Ints:
    """Change the labels, and return which solutions changed."""
    astray = squares.min(axis=0) < _MARGIN * own
    labels[astray] = squares[:, astray].argmin(axis=0)
    moved = astray.any(axis=1)
    stuck = np.flatnonzero(~moved)
    # A point of weight w adds w·d²·n_j / (n_j + w) to the scatter of a class that it joins.
    weights, others = coreset.weights, masses[stuck].T[..., None]
    joining = squares[:, stuck] * (others / (others + weights))
    np.put_along_axis(joining, labels[stuck][None], np.inf, axis=0)
    home = np.take_along_axis(masses[stuck], labels[stuck], axis=1)
    leaving = own[stuck] * home / np.where(home > 1.000001 * weights, home - weights, np.inf)
    gains = weights * (_MARGIN * leaving - joining.min(axis=0))
    gainers = np.flatnonzero(gains.max(axis=1) > 0)
    movers = gains[gainers].argmax(axis=1)
    labels[stuck[gainers], movers] = joining[:, gainers, movers].argmin(axis=0)
    moved[stuck[gainers]] = True
    return np.flatnonzero(moved)


def _squares(coreset: Coreset, centres: Floats) -> Floats:
    """Squared distances, shape (k, solutions, points)."""
    count, k, p = centres.shape
    flat = centres.transpose(1, 0, 2).reshape(-1, p)
    return squared_distances(coreset.columns.T, flat, np.ones(p)).reshape(k, count, -1)


def _totals(labels: Ints, values: Floats, k: int) -> Floats:
    """The sum of the values over each class, shape (solutions, k)."""
    bins = labels + k * np.arange(len(labels))[:, None]
    flat = np.broadcast_to(values, labels.shape).ravel()
    return np.bincount(bins.ravel(), flat, k * len(labels)).astype(np.float64).reshape(-1, k)
