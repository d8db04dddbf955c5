"""Writes out a partition's calculation, a step's, and a whole run's."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.text.numbers import listed
from voronoi_gui.text.working.distances import (
    LISTED_POINTS,
    distance_table,
    on_paper,
    ties,
    weights_on_paper,
)
from voronoi_gui.text.working.figures import EXACT_POINTS, Numbers, exact_points
from voronoi_gui.text.working.inertias import WorkedPartition
from voronoi_gui.text.working.lines import (
    Formula,
    Line,
    Prose,
    SectionTitle,
    WorkedRow,
    WorkedTable,
)
from voronoi_gui.text.working.notation import (
    MOST_CLASSES,
    MOST_TERMS,
    BoardNotation,
    equations,
    number,
)
from voronoi_gui.translation import tr, tr_plural

_STEPS_AT_EACH_END = 30  # of a long run, that its table lists

# What a step starts from: a Voronoi partition, or a given label for each point (−1 for none).
StepStart = Partition | Ints


class Blackboard:
    """`name_of` turns a row of the cloud into the name or number by which people know it."""

    def __init__(
        self,
        cloud: Cloud,
        name_of: Callable[[int], str] = lambda row: str(row + 1),
        class_names: Sequence[str] = (),
    ) -> None:
        self._cloud, self._few = cloud, cloud.n <= EXACT_POINTS
        self._notation = BoardNotation(cloud, name_of, class_names)

    def run(self, partitions: Sequence[Partition], labels: Ints | None = None) -> list[Line]:
        """A whole run, briefly. Of large data, only the last step is worked.

        It starts from the first partition; or from `labels`, whose step gives the first.
        """
        starts: list[StepStart] = [*([] if labels is None else [labels]), *partitions[:-1]]
        last = partitions[-1]
        if not self._few:
            return [
                *_course(partitions, first=int(labels is not None)),
                *(self.step(starts[-1], last, len(starts)) if starts else []),
                *self.voronoi(last),
            ]
        k = len(last.centres)
        worked = self._worked(partitions[0] if labels is None else labels, k)
        lines = [
            SectionTitle(tr("Points")),
            self.points(),
            *worked.whole(),
            SectionTitle(tr("Start")),
        ]
        if labels is None:
            centres = on_paper(self._cloud, partitions[0].centres)
            lines += [*self._centres(centres), *self._table(partitions[0].centres, centres)]
            lines += ties(self._notation, partitions[0].centres)
        else:
            lines.append(Prose(tr("The classes are given.")))
        lines += worked.in_brief()
        for count, after in enumerate(partitions[len(partitions) - len(starts) :], 1):
            before, worked = worked, self._worked(after, k)
            lines += [SectionTitle(tr("Step {number}", number=count))]
            lines += self._both_halves(starts[count - 1], before, after, worked)
            lines += ties(self._notation, after.centres)
            if not np.array_equal(np.asarray(before.labels), np.asarray(worked.labels)):
                lines += worked.in_brief()
            lines += self._theorem_2(before, after, worked, explained=count == 1)
        return [*lines, *self._result(last, worked)]

    def points(self) -> WorkedTable:
        """The names and coordinates of all the points, which must be few."""
        exact = exact_points(self._cloud)
        places = self._cloud.points if exact is None else exact.points
        names = self._notation.points(np.arange(self._cloud.n))
        rows = [WorkedRow((Formula("x"), *(Formula(self._notation.vector(x)) for x in places)))]
        if self._cloud.weighted:
            weights = map(number, weights_on_paper(self._cloud))
            rows.append(WorkedRow((Formula("w"), *map(Formula, weights))))
        return WorkedTable((Prose(tr("point")), *map(Prose, names)), tuple(rows))

    def start(self, partition: Partition) -> list[Line]:
        """Why the points are in their classes, where no step has led to them."""
        centres = on_paper(self._cloud, partition.centres)
        table = self._table(partition.centres, centres)
        return [SectionTitle(tr("Centres")), *self._centres(centres), *table]

    def step(self, before: StepStart, after: Partition, number: int) -> list[Line]:
        """Both halves of a step, and Theorem 2 with its numbers."""
        old, new = self._worked(before, len(after.centres)), self._worked(after, len(after.centres))
        return [
            SectionTitle(tr("Step {number}", number=number)),
            *self._both_halves(before, old, after, new),
            *self._theorem_2(old, after, new, explained=True),
        ]

    def half_step(self, before: StepStart, centres: Floats, number: int) -> list[Line]:
        """The centres have moved to `centres`. It does not tell which points will change class."""
        old = self._worked(before, len(centres))
        return [
            SectionTitle(tr("Step {number}, first half", number=number)),
            *self._centres_move(old, centres),
            Prose(tr("No point has changed class yet, so J_W is as it was."), symbols=True),
            Prose(tr("Which points are now nearer to another centre than to their own?")),
        ]

    def voronoi(self, partition: Partition) -> list[Line]:
        """The inertias of the Voronoi partition of some centres, and its ties."""
        worked = self._worked(partition, len(partition.centres))
        lines = [*worked.in_full(), *worked.to_fixed_centres(partition)]
        tied = list(ties(self._notation, partition.centres))
        return [*lines, SectionTitle(tr("Ties")), *tied] if tied else lines

    def partition(self, classes: Summaries, labels: Ints | None) -> list[Line]:
        """The inertias of any partition. Large data needs no labels; −1 is for no class."""
        return list(WorkedPartition(self._notation, classes, labels).in_full())

    def classes(self, labels: Ints, k: int) -> list[Line]:
        """Any partition in brief: a line for each class, and J_W."""
        return list(self._worked(labels, k).in_brief())

    def _worked(self, source: StepStart, k: int) -> WorkedPartition:
        if isinstance(source, Partition):
            labels = self._cloud.labels(source.centres) if self._cloud.n <= LISTED_POINTS else None
            return WorkedPartition(self._notation, source.classes, labels)
        return WorkedPartition.of_labels(self._notation, source, k)

    def _moved(self, old: WorkedPartition, centres: Floats) -> Numbers:
        """The centres after a step, as they stand on paper."""
        moved = ~old.away_from(centres)[:, None]
        return np.where(moved, old.figures.centroids, on_paper(self._cloud, centres))

    def _centres(self, centres: Numbers, label: str = "") -> Iterator[Line]:
        shown = enumerate(centres[: MOST_CLASSES if self._few else MOST_TERMS], 1)
        places = [f"c_{j} = {self._notation.vector(centre)}" for j, centre in shown]
        yield Formula(equations(*places, *["…"] * (len(places) < len(centres))), label)

    def _centres_move(self, old: WorkedPartition, centres: Floats) -> Iterator[Line]:
        yield from self._centres(self._moved(old, centres), tr("Centres move to the centroids:"))
        if old.away_from(centres).any():
            yield Prose(tr("A centre stays where it is if it is fixed, or its class is empty."))

    def _table(self, centres: Floats, written: Numbers) -> Iterator[Line]:
        if self._few:
            yield from distance_table(self._notation, centres, written)

    def _both_halves(
        self, before: StepStart, old: WorkedPartition, after: Partition, new: WorkedPartition
    ) -> Iterator[Line]:
        yield from self._centres_move(old, after.centres)
        yield from self._table(after.centres, self._moved(old, after.centres))
        if isinstance(before, Partition):
            changed = self._cloud.count_changed(before.centres, after.centres)
        else:
            changed = int(np.count_nonzero(self._cloud.labels(after.centres) != before))
        if not changed:
            yield Prose(tr("No point changes class."))
        elif old.labels is None or new.labels is None:
            yield Prose(tr_plural("{n} point changes class.", "{n} points change class.", changed))
        else:
            yield Prose(" ".join(self._moves(old.labels, new.labels)))

    def _moves(self, old: Ints, new: Ints) -> Iterator[str]:
        pairs = np.unique(np.column_stack([old, new])[old != new], axis=0).tolist()
        for source, target in pairs[:MOST_CLASSES]:
            moved = np.flatnonzero((old == source) & (new == target))
            words = {
                "points": listed(self._notation.points(moved[:MOST_TERMS]), len(moved)),
                "target": self._notation.class_name(target),
            }
            if source < 0:
                yield tr_plural(
                    "Point {points} joins class {target}.",
                    "Points {points} join class {target}.",
                    len(moved),
                    **words,
                )
            else:
                yield tr_plural(
                    "Point {points} goes from class {source} to class {target}.",
                    "Points {points} go from class {source} to class {target}.",
                    len(moved),
                    source=self._notation.class_name(source),
                    **words,
                )
        if len(pairs) > MOST_CLASSES:
            yield tr("Other points change class too.")

    def _theorem_2(
        self, old: WorkedPartition, after: Partition, new: WorkedPartition, explained: bool
    ) -> Iterator[Line]:
        if old.figures.counts.sum() < self._cloud.n:
            yield Prose(tr("Theorem 2 does not apply, since some points had no class before."))
            return
        moved = self._moved(old, after.centres)
        middle = new.mean_square(moved)
        if after.fixed is not None and after.fixed.any():
            next_moved = self._moved(new, after.next_centres)
            means = old.mean_square(moved), middle, new.mean_square(next_moved)
            label = tr("With fixed centres, the mean squared distance to the centres never rises:")
            yield Formula(" ≥ ".join(map(number, means)), label)
            return
        numbers = " ≥ ".join(map(number, (old.figures.within, middle, new.figures.within)))
        if explained:
            yield Formula(tr("J_W(before) ≥ D ≥ J_W(after)"), tr("Theorem 2:"))
            yield Formula(numbers)
            yield Prose(
                tr(
                    "D is the mean squared distance to the nearest moved centre. A point only "
                    "goes to a centre that is no farther, and no place is nearer to a class "
                    "than its centroid."
                )
            )
        else:
            yield Formula(numbers, tr("Theorem 2:"))

    def _result(self, last: Partition, worked: WorkedPartition) -> Iterator[Line]:
        yield SectionTitle(tr("Result"))
        if last.converged:
            yield Prose(tr("The run has converged: a step would change nothing."))
        else:
            yield Prose(tr("The run has not converged: another step would move a centre."))
        yield worked.sum_of_squares()
        yield worked.between()
        yield worked.theorem_1(tr("Theorem 1:"))
        yield from worked.to_fixed_centres(last)


def _course(partitions: Sequence[Partition], first: int) -> list[Line]:
    """The inertias after each step, where there are too many points to work them all."""
    rows = [
        WorkedRow(tuple(map(Formula, (str(step), number(each.within), number(each.between)))))
        for step, each in enumerate((partition.inertia for partition in partitions), first)
    ]
    if len(rows) > 2 * _STEPS_AT_EACH_END + 1:
        rows[_STEPS_AT_EACH_END:-_STEPS_AT_EACH_END] = [WorkedRow((Prose("…"),) * 3)]
    header = Prose(tr("step")), Formula("J_W"), Formula("J_M")
    return [SectionTitle(tr("The run")), WorkedTable(header, tuple(rows))]
