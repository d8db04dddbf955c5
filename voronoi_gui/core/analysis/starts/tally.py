"""The distinct ends of many seeded starts, for each way of choosing the starting centres."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.starts.runs import End, Runs
from voronoi_gui.core.arrays import Floats, Ints, chunks, frozen
from voronoi_gui.core.checks import check_k
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.seeding import METHODS, starting_centres

_STARTS_AT_ONCE = 100


@dataclass(frozen=True, eq=False)
class StartTally:
    """`ends` runs from the best. For each method, `reached` has the end of each start so far."""

    ends: tuple[End, ...]
    reached: dict[str, Ints]

    @property
    def starts(self) -> int:
        """How many each method has had."""
        return len(self.reached[METHODS[0]])

    def counts(self, method: str) -> Ints:
        """How often the method reached each end."""
        return np.bincount(self.reached[method], minlength=len(self.ends))

    def mean_objective(self, method: str) -> float:
        """What one start by that method can expect."""
        return float(np.average([end.objective for end in self.ends], weights=self.counts(method)))


def tally_starts(
    cloud: Cloud,
    k: int,
    starts: int = 1000,
    seed: int = 0,
    fixed: Floats | None = None,
    progress: Progress | None = None,
) -> Iterator[StartTally]:
    """The tally as it grows. Start i is `starting_centres` with the seed `seed + i`.

    `fixed` has the first of the k centres, if some never move.
    """
    check_k(k)
    progress, share = progress or Progress(), 0.0
    done = Progress(lambda _: progress.report(share))
    runs = Runs(as_cloud(cloud), k, None if fixed is None else np.arange(k) < len(fixed), done)
    found = np.empty((len(METHODS), starts), np.intp)
    for part in chunks(starts, min(_STARTS_AT_ONCE, runs.batch_size)):
        seeds, share = range(seed, seed + starts)[part], part.start / starts
        for own, method in zip(found, METHODS, strict=True):
            centres = [starting_centres(runs.cloud, k, method, each, fixed, done) for each in seeds]
            own[part] = runs.from_centres(np.array(centres))
        ends, ranks = runs.ranked()
        yield StartTally(
            ends, dict(zip(METHODS, frozen(ranks[found[:, : part.stop]]), strict=True))
        )
