"""From promising centres to a result that the core's own rule calls converged."""

from collections.abc import Callable

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.seeding import starting_centres
from voronoi_gui.core.stepping import Partition, steps_from


class TooFewPoints(InputError):
    """The points cannot fill k classes."""


def in_order(centres: Floats) -> Floats:
    """From left to right, and upwards where that is a draw."""
    return centres[np.lexsort(centres.T[::-1])]


def finished(cloud: Cloud, centres: Floats, check: Callable[[], None]) -> tuple[Partition, int]:
    """A converged partition with no empty class and its centres in order, and the steps taken.

    `check` is called at every step, and may raise.
    """
    k, steps, seen = len(centres), 0, set()
    while (key := centres.tobytes()) not in seen:
        seen.add(key)
        partition = first = Partition(cloud, in_order(centres))
        for following in steps_from(first):
            check()
            partition, steps = following, steps + 1
        centres, filled = partition.centres, partition.classes.counts > 0
        if not filled.all():
            check()
            centres = starting_centres(cloud, k, "farthest-first", 0, keep=centres[filled])
            if not partition.inertia.within:
                break
        elif (in_order(centres) == centres).all():
            break
    if not filled.all():
        raise TooFewPoints(_shortage(partition, int(filled.sum())))
    return partition, steps


def _shortage(partition: Partition, filled: int) -> str:
    wanted = f"{len(partition.centres):,} classes need as many distinct points"
    there = "there is only 1" if filled == 1 else f"there are only {filled:,}"
    rounding = ", apart from differences of rounding" if partition.inertia.within else ""
    return f"{wanted}, but {there}{rounding}."
