"""Step after step in one kernel, for runs so small that Python would take most of the time."""

from typing import Any

import numpy as np

from voronoi_gui.core.arrays import EPSILON, Bools, Floats, Ints
from voronoi_gui.core.engine.compiled import for_kernel, kernel
from voronoi_gui.core.engine.screens import tiles
from voronoi_gui.core.engine.screens.tiles import TileScreen
from voronoi_gui.core.engine.sums import tallies, weighted_tallies
from voronoi_gui.core.engine.sums.moving import MovingTallies, move_rows
from voronoi_gui.core.engine.sums.two_pass import recentre


def foresee(
    screen: TileScreen, sums: MovingTallies, centres: Floats, fixed: Bools, steps: int
) -> Floats:
    """The centres after each of up to that many steps. It stops early at convergence or at a
    near-tie. `sums` has tallied an earlier step, and follows these."""
    (k, p), n = centres.shape, len(screen.points)
    path, labels = np.empty((steps + 1, k, p)), np.array([sums.labels, sums.labels])
    path[0], moved = centres, np.empty((2, n), np.intp)
    screening = screen.points, screen.tiles, screen.frame, *tiles.room_for(k, p)
    state = sums.tallies, sums.peaks, np.empty(sums.peaks.shape, np.int32), np.zeros(k, np.int32)
    made = _steps(
        (path, labels, moved, np.empty(k), np.empty((3, k, p))),
        (for_kernel(path), for_kernel(labels, np.intp), for_kernel(fixed, np.bool_), sums.weights),
        screening,
        state,
    )
    sums.labels = for_kernel(labels[0], np.intp)
    return path[1 : made + 1]


@kernel
def _steps(
    written: tuple[Floats, Ints, Ints, Floats, Floats],
    read: tuple[Floats, Ints, Bools, Floats],
    screening: tuple[Any, ...],
    state: tuple[Floats, Floats, Any, Any],
) -> int:
    """The path and the labels come read-only too, so that the kernels called compile only once."""
    path, labels, moved, masses, moments = written
    known, both, fixed, weights = read
    before, after = both[0], both[1]
    points, own_tiles, frame, singles, ranks, numbers, squares = screening
    (k, p), (sums, peaks, worn, sizes) = path.shape[1:], state
    for step in range(len(path) - 1):
        centres, following, count = known[step], path[step + 1], 0
        if tiles.screen(
            points, own_tiles, centres, frame, singles, ranks, numbers, squares, labels[1]
        ):
            return step
        for i in range(len(points)):
            moved[0, count] = i
            count += before[i] != after[i]
        movers = moved[0, :count]
        move_rows(points, weights, before, after, movers, moved[1], 0, k, sums, peaks, worn, sizes)
        for i in movers:
            labels[0, i] = after[i]
        if len(weights):
            weighted_tallies.round_off(sums, EPSILON, masses, moments)
        else:
            tallies.round_off(sums, EPSILON, masses, moments)
        for j in range(k):
            masses[j], sizes[j] = 0.0 if fixed[j] else masses[j], 0
            for axis in range(p):
                following[j, axis] = centres[j, axis]
        if not recentre(following, masses, moments[0], moments[2], EPSILON):
            return step
    return len(path) - 1
