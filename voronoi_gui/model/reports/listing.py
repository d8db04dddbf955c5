"""The list of every partition, as people read it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.enumeration import Ranking, all_partitions
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.text.numbers import comma, whole
from voronoi_gui.text.working import briefly_with_decimal, exact_figures, sum_of_squares_symbol
from voronoi_gui.text.working.figures import Number
from voronoi_gui.translation import tr

MOST_COPIED = 10_000
_BARS = 40


@dataclass(frozen=True, eq=False)
class Listing:
    """A place in the ranking counts from 0, and is a partition's own. Equal ones share a rank."""

    ranking: Ranking
    names: Sequence[str]  # of the points
    fixed_places: Sequence[int]
    histogram: tuple[list[float], list[int]]  # of J_W: the bars' middles and heights

    @classmethod
    def of(cls, progress: Progress, cloud: Cloud, names: Sequence[str], k: int) -> Listing:
        ranking = all_partitions(cloud, k, progress)
        counts, edges = np.histogram(ranking.within, _BARS)
        histogram = ((edges[:-1] + edges[1:]) / 2).tolist(), counts.tolist()
        return cls(ranking, names, np.flatnonzero(ranking.fixed).tolist(), histogram)

    @property
    def titles(self) -> tuple[str, ...]:
        squares = sum_of_squares_symbol(self.ranking.cloud)
        return tr("rank"), "J_W", tr("fixed"), tr("classes"), squares, "J_M"

    def cells(self, place: int) -> tuple[str, ...]:
        ranking, names = self.ranking, np.array(self.names)
        labels, within = ranking.labels(place), float(ranking.within[place])
        mass = float(ranking.cloud.whole.masses[0])
        values: tuple[Number, ...] = within, mass * within, float(ranking.between[place])
        if exact := exact_figures(ranking.cloud, labels, ranking.k):
            values = exact.within, exact.sum_of_squares, exact.between
        return (
            whole(int(np.searchsorted(ranking.within, within)) + 1),
            briefly_with_decimal(values[0]),
            "●" if ranking.fixed[place] else "",
            " ".join(f"{{{comma().strip().join(names[labels == j])}}}" for j in range(ranking.k)),
            *map(briefly_with_decimal, values[1:]),
        )

    def as_text(self, places: Sequence[int], progress: Progress) -> str:
        """Separated by tabs. Of a very long list, only the best."""
        lines, places = [self.titles], places[:MOST_COPIED]
        for done, place in enumerate(places):
            progress.report(done / len(places))
            lines.append(self.cells(place))
        return "".join("\t".join(line) + "\n" for line in lines)
