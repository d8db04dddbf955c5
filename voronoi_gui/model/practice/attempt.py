"""One go at a problem: the questions in turn, the answers so far, and the tally."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, get_args

import numpy as np

from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.practice.problem import Problem, Round
from voronoi_gui.model.practice.questions import (
    ClassQuestion,
    Marking,
    Question,
    Sight,
    centres_line,
    centroid_question,
    inertia_question,
)
from voronoi_gui.text.working import Line, Prose, SectionTitle, WorkedRow, WorkedTable
from voronoi_gui.text.working.figures import Numbers
from voronoi_gui.translation import tr

# Every step and the last J_W; every step with its J_W; or only where the run ends.
Scope = Literal["steps", "inertias", "result"]
SCOPES: tuple[Scope, ...] = get_args(Scope)


class Attempt:
    """Each question is marked once. The next starts from the right answer, whatever was given."""

    def __init__(self, problem: Problem, scope: Scope) -> None:
        self.problem = problem
        asked = _result(problem) if scope == "result" else _steps(problem, scope == "inertias")
        self.questions = list(asked)
        self.markings: list[Marking] = []
        self.position = 0
        self.labels = self.questions[0].asked.labels.copy()  # as the student has them

    @property
    def finished(self) -> bool:
        return self.position == len(self.questions)

    @property
    def question(self) -> Question:
        """The last one, once finished."""
        return self.questions[self.position - self.finished]

    @property
    def marking(self) -> Marking | None:
        """Of the question in hand, once it is answered."""
        return self.markings[-1] if self.position < len(self.markings) else None

    @property
    def answering(self) -> bool:
        return not self.finished and self.marking is None

    @property
    def classifying(self) -> bool:
        return self.answering and isinstance(self.question, ClassQuestion)

    @property
    def sight(self) -> Sight:
        asked = self.question.asked
        if not self.answering:
            return self.question.answered
        return Sight(self.labels.copy(), asked.centres, asked.ringed)

    @property
    def score(self) -> int:
        return sum(marking.grade == "right" for marking in self.markings)

    def give_class(self, place: int, label: int) -> None:
        if self.classifying and 0 <= label < self.problem.k:
            self.labels[place] = label

    def turn_class(self, place: int, by: int) -> None:
        """To the next class or the one before, round and round."""
        label = int(self.labels[place])
        self.give_class(place, 0 if label == NO_CLASS else (label + by) % self.problem.k)

    def check(self, text: str) -> None:
        """An answer that is unfinished or cannot be read raises `InputError`, and costs nothing."""
        question = self.question
        self.markings.append(
            question.mark(self.labels)
            if isinstance(question, ClassQuestion)
            else question.mark(text)
        )

    def give_up(self) -> None:
        self.markings.append(Marking("unanswered", tr("Not answered."), self.question.solution()))

    def advance(self) -> None:
        self.position += 1
        self.labels = self.question.asked.labels.copy()

    def tally(self) -> list[Line]:
        """Each question's grade, and the first mistake again."""
        words = {"right": tr("right"), "wrong": tr("wrong"), "unanswered": tr("not answered")}
        marked = list(zip(self.questions, self.markings, strict=True))
        rows = (
            WorkedRow(
                (Prose(question.stage), question.topic, Prose(words[marking.grade])),
                frozenset(() if marking.grade == "right" else (2,)),
            )
            for question, marking in marked
        )
        header = Prose(tr("stage")), Prose(tr("question")), Prose(tr("answer"))
        lines: list[Line] = [WorkedTable(header, tuple(rows))]
        for question, marking in marked:
            if marking.grade == "wrong":
                title = tr("The first mistake: {stage}", stage=question.stage)
                return [*lines, SectionTitle(title), *marking.lines]
        return lines


def _steps(problem: Problem, every_inertia: bool) -> Iterator[Question]:
    first, last = problem.rounds[0], problem.rounds[-1]
    if first.centres is not None:
        prompt = tr("Put each point in the class of its nearest centre.")
        yield _classes(problem, tr("Start"), prompt, first, None)
    for number, (before, now) in enumerate(pairwise(problem.rounds), 1):
        stage = tr("Step {number}", number=number)
        yield from _centroids(problem, stage, before, _shown(before))
        if every_inertia:
            yield inertia_question(problem, stage, before, _shown(now))
        prompt = tr("The centres have moved. Which points change class, if any?")
        yield _classes(problem, stage, prompt, now, before)
    if not (every_inertia and np.array_equal(last.labels, problem.rounds[-2].labels)):
        yield inertia_question(problem, tr("Result"), last, _shown(last))


def _result(problem: Problem) -> Iterator[Question]:
    first, last, stage = problem.rounds[0], problem.rounds[-1], tr("Result")
    prompt: list[Line] = [
        Prose(tr("Step from this start until nothing changes. Give the classes."))
    ]
    if first.centres is None:
        asked = Sight(first.labels, {})
    else:
        asked = Sight(np.full(problem.cloud.n, NO_CLASS), _shown(first))
        prompt.append(centres_line(problem, first.centres))
    yield ClassQuestion(problem, stage, prompt, asked, Sight(last.labels, {}), last, None, True)
    yield from _centroids(problem, stage, last, {})
    yield inertia_question(problem, stage, last, _shown(last))


def _classes(
    problem: Problem, stage: str, prompt: str, now: Round, before: Round | None
) -> ClassQuestion:
    assert now.centres is not None
    lines: list[Line] = [Prose(prompt), centres_line(problem, now.centres)]
    if before is not None and not before.figures.masses.all():
        lines.append(Prose(tr("The centre of an empty class stays where it is.")))
    old = None if before is None else before.labels
    asked = Sight(np.full(problem.cloud.n, NO_CLASS) if old is None else old, _shown(now))
    answered, is_last = Sight(now.labels, _shown(now)), now is problem.rounds[-1]
    return ClassQuestion(problem, stage, lines, asked, answered, now, old, is_last)


def _centroids(
    problem: Problem, stage: str, before: Round, centres: dict[int, Numbers]
) -> Iterator[Question]:
    for j in problem.movers(before):
        question = centroid_question(problem, stage, before, j, centres)
        centres = question.answered.centres
        yield question


def _shown(now: Round) -> dict[int, Numbers]:
    return {} if now.centres is None else dict(enumerate(now.centres))
