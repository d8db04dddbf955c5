"""The three kinds of question: the points' classes, a centroid, and J_W."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.model.practice import slips
from voronoi_gui.model.practice.answers import all_mean, read_answer
from voronoi_gui.model.practice.problem import Problem, Round
from voronoi_gui.text.numbers import listed
from voronoi_gui.text.working import Formula, Line, Prose
from voronoi_gui.text.working.distances import distance_table
from voronoi_gui.text.working.figures import Numbers
from voronoi_gui.text.working.inertias import WorkedPartition
from voronoi_gui.text.working.notation import MOST_TERMS, equations
from voronoi_gui.translation import tr, tr_plural

Grade = Literal["right", "wrong", "unanswered"]


@dataclass(frozen=True, eq=False)
class Marking:
    grade: Grade
    headline: str
    lines: list[Line]  # the mistake, and then the right answer worked out
    mistaken: list[int] = field(default_factory=list)  # places of points, the first mistake first


@dataclass(frozen=True, eq=False)
class Sight:
    """What the picture may show: nothing that has yet to be asked for."""

    labels: Ints
    centres: dict[int, Numbers]
    ringed: list[int] = field(default_factory=list)  # places of points


@dataclass(frozen=True, eq=False)
class ClassQuestion:
    problem: Problem
    stage: str
    prompt: list[Line]
    asked: Sight  # its labels are the marks to start from
    answered: Sight
    now: Round
    before: Ints | None
    is_last: bool

    @property
    def topic(self) -> Prose:
        return Prose(tr("classes"))

    def mark(self, labels: Ints) -> Marking:
        problem, right = self.problem, self.now.labels
        if len(missing := np.flatnonzero(labels < 0)):
            names = listed(problem.notation.points(missing[:MOST_TERMS]), len(missing))
            raise InputError(tr("Still without a class: {points}.", points=names))
        wrong = np.flatnonzero(labels != right).tolist()
        if not wrong:
            return Marking("right", tr("Right."), self.solution())
        headline = tr_plural(
            "Wrong. Point {points} belongs elsewhere.",
            "Wrong. Points {points} belong elsewhere.",
            len(wrong),
            points=listed([problem.names[place] for place in wrong[:MOST_TERMS]], len(wrong)),
        )
        lines = [*self._mistake(wrong[0], int(labels[wrong[0]])), *self.solution()]
        return Marking("wrong", headline, lines, wrong)

    def solution(self) -> list[Line]:
        centres = self.now.centres
        assert centres is not None
        lines = list(distance_table(self.problem.notation, centres.astype(float), centres))
        if self.is_last and self.before is not None:
            lines.insert(0, Prose(tr("Another step would change nothing: the run has converged.")))
        return lines

    def _mistake(self, place: int, given: int) -> Iterator[Line]:
        problem, right, centres = self.problem, int(self.now.labels[place]), self.now.centres
        assert centres is not None
        point, notation = problem.exact.points[place], problem.notation
        yield Prose(
            tr(
                "Point {name} = {point} joins class {right}, not class {given}:",
                name=problem.names[place],
                point=notation.vector(point),
                right=notation.class_name(right),
                given=notation.class_name(given),
            )
        )
        for j in sorted((right, given)):
            terms = " + ".join(
                f"({notation.number(x)} − {_bracketed(notation.number(c))})²"
                + ("" if factor == 1 else f" · {factor}")
                for x, c, factor in zip(
                    point, centres[j], problem.exact.column_factors, strict=True
                )
            )
            square = problem.exact.squares(np.array([place]), centres[j])[0]
            yield Formula(f"‖x − c_{j + 1}‖² = {terms} = {notation.number(square)}")
        if slip := slips.class_slip(problem, self.now, self.before, place, given):
            yield Prose(slip)


@dataclass(frozen=True, eq=False)
class NumberQuestion:
    """One that is answered by typing `values`."""

    stage: str
    topic: Formula
    prompt: list[Line]
    asked: Sight
    answered: Sight
    values: list[Fraction]
    slips: list[slips.Slip]
    working: list[Line]

    def mark(self, text: str) -> Marking:
        written = read_answer(text, len(self.values))
        if all_mean(written, self.values):
            return Marking("right", tr("Right."), self.working)
        off = [
            (x, value) for x, value in zip(written, self.values, strict=True) if not x.means(value)
        ]
        hints = [hint for values, hint in self.slips if all_mean(written, values)]
        if not hints and all(x.decimals and x.rounds(value) for x, value in off):
            raise InputError(tr("Give more digits, or a fraction."))
        if all(x.nearly_rounds(value) for x, value in off):
            hints.append(
                tr("Nearly: the last digit is off. Round only at the end, or use fractions.")
            )
        if all(x.rounds(value) for x, value in off):
            hints.append(tr("Do not round to whole numbers."))
        if len(off) < len(written):
            hints.append(
                tr_plural("{n} coordinate is wrong.", "{n} coordinates are wrong.", len(off))
            )
        hint: list[Line] = [Prose(hints[0], symbols=True)] if hints else []
        return Marking("wrong", tr("Wrong."), hint + self.working)

    def solution(self) -> list[Line]:
        return self.working


Question = ClassQuestion | NumberQuestion


def centroid_question(
    problem: Problem, stage: str, before: Round, j: int, centres: dict[int, Numbers]
) -> NumberQuestion:
    """`centres` are those in the picture until it is answered."""
    members, centroid = np.flatnonzero(before.labels == j), before.figures.centroids[j]
    prompt = tr(
        "Class {name} is {points}. What is its centroid?",
        name=problem.notation.class_name(j),
        points=problem.members(before.labels, j),
    )
    vector, weights = problem.notation.vector, problem.exact.weights[members]
    terms = [
        (f"{weight} · " if problem.cloud.weighted else "") + vector(point)
        for weight, point in zip(weights, problem.exact.points[members], strict=True)
    ]
    symbol, mass = f"g_{j + 1}", before.figures.masses[j]
    working: list[Line] = [
        Formula(f"{' + '.join(terms)} = {vector(centroid * mass)}", tr("Sum:")),
        Formula(f"{symbol} = {vector(centroid * mass)} · {1 / mass} = {vector(centroid)}"),
    ]
    return NumberQuestion(
        stage,
        Formula(symbol),
        [Prose(prompt)],
        Sight(before.labels, centres, members.tolist()),
        Sight(before.labels, centres | {j: centroid}, members.tolist()),
        centroid.tolist(),
        list(slips.centroid_slips(problem, before, j)),
        working,
    )


def inertia_question(
    problem: Problem, stage: str, now: Round, centres: dict[int, Numbers]
) -> NumberQuestion:
    figures, vector = now.figures, problem.notation.vector
    prompt: list[Line] = [
        Prose(
            tr("What is J_W, the mean squared distance from a point to its class's centroid?"),
            symbols=True,
        ),
        Formula(
            equations(*(f"g_{j + 1} = {vector(figures.centroids[j])}" for j in problem.movers(now)))
        ),
    ]
    worked = WorkedPartition.of_labels(problem.notation, now.labels, problem.k)
    sight = Sight(now.labels, centres)
    return NumberQuestion(
        stage,
        Formula("J_W"),
        prompt,
        sight,
        sight,
        [Fraction(figures.within)],
        list(slips.inertia_slips(problem, now)),
        [*worked.in_brief(), worked.sum_of_squares()],
    )


def centres_line(problem: Problem, centres: Iterable[Numbers]) -> Formula:
    vector = problem.notation.vector
    return Formula(equations(*(f"c_{j} = {vector(centre)}" for j, centre in enumerate(centres, 1))))


def _bracketed(number: str) -> str:
    return f"({number})" if number.startswith("-") else number
