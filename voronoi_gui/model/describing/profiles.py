"""What each class is like, in the user's units. Classes are known by label, not by name."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.profiles import (
    column_profiles,
    over_represented,
    typical_and_farthest,
)
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.model.describing.cells import DescribedCells
from voronoi_gui.model.describing.members import Members
from voronoi_gui.model.state import State
from voronoi_gui.text.numbers import percent
from voronoi_gui.text.profiles import FrequentValue, Trait, class_sentence, frequent_values, mean
from voronoi_gui.translation import tr

_FULL_SHADE = 1.5  # standard deviations from the overall mean
_STANDARD_ERRORS = 3  # by which the mean of an unused column must stand out to be mentioned


@dataclass(frozen=True, eq=False)
class NumberProfile:
    """One column, with an entry for each class. NaN stands for no value."""

    name: str
    used: bool
    explained: float  # its own J_M / J
    overall: float
    deviation: float
    means: Floats
    scores: Floats  # standard deviations from the overall mean
    counts: Ints

    def text(self, label: int | None) -> str:
        """A class's mean, or with None the overall one."""
        return mean(self.overall if label is None else self.means[label], self.deviation)

    def shade(self, label: int) -> float:
        """From −1, far below the overall mean, to 1."""
        return float(np.clip(np.nan_to_num(self.scores[label]) / _FULL_SHADE, -1, 1))

    @property
    def explained_text(self) -> str:
        return "–" if np.isnan(self.explained) else percent(self.explained)

    def trait(self, label: int) -> Trait | None:
        score = float(self.scores[label])
        is_chance = not self.used and abs(score) * self.counts[label] ** 0.5 < _STANDARD_ERRORS
        return None if is_chance or np.isnan(score) else Trait(self.name, score)


@dataclass(frozen=True, eq=False)
class TextProfile:
    name: str
    values: list[list[FrequentValue]]  # for each class

    def text(self, label: int) -> str:
        return frequent_values(self.values[label])


@dataclass(frozen=True)
class Example:
    row: int
    name: str
    distance: float


@dataclass(frozen=True, eq=False)
class ClassProfile:
    count: int
    share: float
    sentence: str
    typical: list[Example]  # nearest to the centre
    farthest: list[Example]


@dataclass(frozen=True, eq=False)
class Profiles:
    classes: list[ClassProfile]
    numbers: list[NumberProfile]  # from the column that tells the classes apart best
    texts: list[TextProfile]  # those with some over-represented value

    @classmethod
    def of(
        cls, state: State, members: Members, cells: DescribedCells, progress: Progress
    ) -> Profiles:
        numbers, texts = _numbers(members, cells, progress), _texts(members, cells, progress)
        labels, k, cloud = members.labels, members.k, members.cloud
        distances = members.distances(progress)
        typical, farthest = typical_and_farthest(distances, labels, k, cloud.weights)
        counts, masses = np.bincount(labels, minlength=k), np.bincount(labels, cloud.weights, k)

        def examples(places: Ints) -> list[Example]:
            pairs = zip(cloud.rows[places].tolist(), distances[places].tolist(), strict=True)
            return [Example(row, state.row_name(row), distance) for row, distance in pairs]

        def described(j: int) -> ClassProfile:
            progress.report()
            traits = [trait for column in numbers if (trait := column.trait(j))]
            values = [(column.name, column.values[j][0]) for column in texts if column.values[j]]
            sentence = class_sentence(traits, values) if counts[j] else tr("no rows")
            share = float(masses[j] / (masses.sum() or 1))
            return ClassProfile(
                int(counts[j]), share, sentence, examples(typical[j]), examples(farthest[j])
            )

        return cls([described(j) for j in range(k)], numbers, texts)

    @property
    def n(self) -> int:
        return sum(each.count for each in self.classes)


def _numbers(members: Members, cells: DescribedCells, progress: Progress) -> list[NumberProfile]:
    cloud = members.cloud
    values = cells.values if cloud.n == len(cells.values) else cells.values.take(cloud.rows, axis=0)
    found = column_profiles(values, members.labels, members.k, cloud.weights, progress)
    return [
        NumberProfile(
            cells.sheet.names[cells.numeric[place]],
            cells.numeric[place] in cells.used,
            float(found.explained[place]),
            float(found.overall[place]),
            float(found.deviations[place]),
            found.means[:, place],
            found.standard_scores[:, place],
            found.counts[:, place],
        )
        for place in found.order.tolist()
    ]


def _texts(members: Members, cells: DescribedCells, progress: Progress) -> list[TextProfile]:
    cloud, texts = members.cloud, []
    for column in cells.texts:
        progress.report()
        found = over_represented(column.codes[cloud.rows], members.labels, members.k, cloud.weights)
        values = [
            [FrequentValue(column.names[one.code], one.share, one.overall_share) for one in own]
            for own in found
        ]
        if any(values):
            texts.append(TextProfile(cells.sheet.names[column.column], values))
    return texts
