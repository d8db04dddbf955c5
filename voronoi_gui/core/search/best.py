"""Find best: the best of several runs."""

from collections.abc import Callable

from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import generator, starting_centres
from voronoi_gui.core.stepping import Result, lloyd


def find_best(
    points: "ArrayLike | Cloud",
    k: int,
    seed: int = 0,
    *,
    standardize: bool = False,
    effort: float = 1.0,
    start: ArrayLike | None = None,
    progress: Progress | None = None,
    on_improvement: Callable[[Floats], None] | None = None,
) -> Result:
    """The best converged partition into k non-empty classes that a seeded search finds."""
    cloud = as_cloud(points, standardize)
    best = None if start is None else lloyd(cloud, start)
    for draw in generator(seed).integers(1 << 30, size=1 + int(20 * effort)):
        if best and progress and progress.cancelled:
            break
        result = lloyd(cloud, starting_centres(cloud, k, "k-means++", draw))
        if len(set(result.labels.tolist())) == k and (
            best is None or result.inertia.within < best.inertia.within
        ):
            best = result
            if on_improvement:
                on_improvement(best.centres)
    if best is None:
        raise InputError(f"There are fewer than {k} distinct points.")
    return best
