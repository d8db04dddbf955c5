"""What the question sheet and the answer key say, in any format."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.exercises import Exercise
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.stepping import Partition, steps_from
from voronoi_gui.exercises.drawing import Drawing, answer_drawing, point_name, question_drawing
from voronoi_gui.text.numbers import comma, figure, listed
from voronoi_gui.text.working import (
    Blackboard,
    Formula,
    Line,
    Prose,
    SectionTitle,
    WorkedRow,
    WorkedTable,
    with_decimal,
)
from voronoi_gui.text.working.distances import distance_header
from voronoi_gui.text.working.notation import equations
from voronoi_gui.translation import tr, tr_plural

TABLE_WIDTH = 100  # in characters, across a page
_TABLED_POINTS = 16  # with more, a table to fill in does not fit the question's page


@dataclass(frozen=True)
class Handout:
    """One exercise or one answer. It starts a page, so that each student can get their own."""

    title: str
    corner: str  # opposite the title
    above: list[Line]
    drawing: Drawing
    below: list[Line]


def question(exercise: Exercise, number: int) -> Handout:
    n, k = len(exercise.points), len(exercise.starts)
    tasks = [
        tr(
            "(a) Find the squared distance from each point to each centre. A point joins the "
            "nearest centre, and at equal distances the lowest-numbered."
        ),
        tr(
            "(b) Take a step: move each centre to the centroid of its class, and assign the "
            "points again. Repeat until no point changes class."
        ),
        tr(
            "(c) Give the final classes, their centroids, and J_W, the mean squared distance "
            "from a point to its class's centroid."
        ),
    ]
    if exercise.better is not None:
        tasks.append(tr("(d) Is this the best partition into as many classes? Give your reason."))
    blanks = [Prose("")] * (k + 1)
    rows = tuple(WorkedRow((Prose(point_name(row)), *blanks)) for row in range(n))
    table: list[Line] = [
        SectionTitle(tr("A table for (a). Draw one like it for each step.")),
        WorkedTable(distance_header(list(range(k))), rows),
    ]
    return Handout(
        tr("Exercise {number}", number=number),
        tr("Name: {blank}", blank="." * 50),
        [*statement(exercise), *(Prose(task, symbols=True) for task in tasks)],
        question_drawing(exercise),
        table if n <= _TABLED_POINTS else [],
    )


def answer(exercise: Exercise, number: int) -> Handout:
    board, start = _blackboard(exercise)
    k, working = len(exercise.starts), board.run([start, *steps_from(start)])
    if exercise.better is not None:
        working += [
            SectionTitle(tr("It is not the best partition: this one is better")),
            *board.classes(exercise.better, k),
        ]
    return Handout(
        tr("Answer to exercise {number}", number=number),
        tr_plural("{n} step", "{n} steps", exercise.steps),
        outcome(exercise),
        answer_drawing(exercise),
        working,
    )


def statement(exercise: Exercise) -> list[Line]:
    """The points and the starting centres."""
    centres = (f"c_{j} = {_place(centre)}" for j, centre in enumerate(exercise.centres.tolist(), 1))
    names = listed(list(map(point_name, exercise.starts.tolist())))
    opening = tr_plural(
        "Divide these points into {n} class by k-means.",
        "Divide these points into {n} classes by k-means.",
        len(exercise.starts),
    )
    return [
        Prose(opening),
        _blackboard(exercise)[0].points(),
        Prose(tr("The centres start on {points}:", points=names)),
        Formula(equations(*centres)),
    ]


def outcome(exercise: Exercise) -> list[Line]:
    """What a marker looks at first: the final classes, their centroids and J_W."""
    lines: list[Line] = []
    for j in range(len(exercise.starts)):
        members = np.flatnonzero(exercise.labels == j)
        centroid = exercise.points[members].mean(axis=0).tolist()
        points = f"{{{', '.join(map(point_name, members.tolist()))}}}"
        label = tr("Class {name} = {points}:", name=j + 1, points=points)
        lines.append(Formula(f"g_{j + 1} = {_place(centroid)}", label))
    return [*lines, Formula(f"J_W = {with_decimal(exercise.within)}")]


def _place(values: list[float]) -> str:
    return f"({comma().join(map(figure, values))})"


def _blackboard(exercise: Exercise) -> tuple[Blackboard, Partition]:
    cloud = Cloud.of(exercise.points)
    return Blackboard(cloud, name_of=point_name), Partition(cloud, cloud.points[exercise.starts])
