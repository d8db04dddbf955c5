from fractions import Fraction

import numpy as np
import pytest

from tests import exact
from voronoi_gui.core.checks import InputError
from voronoi_gui.model.edits import centre_edits, class_edits
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.practice import SCOPES, Attempt, Problem
from voronoi_gui.model.practice.answers import read_answer
from voronoi_gui.model.scripting import data_state
from voronoi_gui.text.working import as_markdown


def snapshot_of(points=exact.SIX_POINTS, centres=((1, 1), (2, 2)), **options):
    return evaluate(data_state(np.array(points, dtype=float), centres, **options))


def questions(snapshot):
    return Attempt(Problem(snapshot), "steps").questions


def told(question, answer):
    marking = question.mark(answer)
    return f"{marking.grade} {as_markdown(marking.lines)}"


@pytest.mark.parametrize("seed", range(20))
def test_the_run_is_the_one_on_paper(seed):
    random = np.random.default_rng(seed)
    points = (random.integers(-4, 5, (9, 1 + seed % 3)) / (1 + seed % 2)).tolist()
    problem = Problem(snapshot_of(points, points[:3]))
    stages = list(exact.run(exact.on_paper(points), exact.on_paper(points[:3])))
    assert [(each.centres.tolist(), each.labels.tolist()) for each in problem.rounds] == stages
    for scope in SCOPES:
        asked = [q.values for q in Attempt(problem, scope).questions if q.topic.text == "J_W"]
        assert asked[-1] == [exact.inertias(exact.on_paper(points), stages[-1][1])[1]]


@pytest.mark.parametrize(
    "text", ["3/2, -2", "(1.5,-2)", "1,5; \N{MINUS SIGN}2", "1,5 -2", "1 1/2, -2.0", "4.5 / 3 -4/2"]
)
def test_ways_to_write_a_point(text):
    assert [each.value for each in read_answer(text, 2)] == [Fraction(3, 2), -2]


@pytest.mark.parametrize("text", ["", "1", "1,5,2", "1/0, 2", "one, two", "1e999, 2"])
def test_what_cannot_be_read_is_not_marked(text):
    with pytest.raises(InputError, match="every coordinate"):
        read_answer(text, 2)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        *((right, "right") for right in ("23/24", "46/48", "0.96", "0,958", ".958333", "5.75/6")),
        ("0.95", "wrong Nearly"),
        ("1", "wrong Do not round"),
        ("5.75", "wrong That is the sum of squares"),
        ("0.88", "wrong That is the mean distance"),
        ("27/32", "wrong Weight each class"),
        ("13/8", "wrong That is J_M"),
        ("958/1000", "wrong - Class 1"),
    ],
)
def test_answers_for_the_inertia(answer, words):
    assert told(questions(snapshot_of())[-1], answer).startswith(words)


@pytest.mark.parametrize(
    ("answer", "words"),
    [("2.8, 3.4", "wrong order"), ("2, 2", "centre is now"), ("19/6, 8/3", "The old centre")],
)
def test_mistaken_centroids(answer, words):
    assert words in told(questions(snapshot_of())[2], answer)


def test_too_few_digits_are_neither_right_nor_wrong():
    with pytest.raises(InputError, match="more digits"):
        questions(snapshot_of([[0], [0], [1], [9]], [[0], [9]]))[1].mark("0.3")


def test_mistaken_classes():
    points = [[0, 0], [2, 2], [3, 0], [2.5, 1]]
    question = questions(snapshot_of(points, points[1:3]))[0]
    assert "This is a tie" in told(question, np.array([0, 0, 1, 1]))
    assert "steps along the grid" in told(question, np.array([1, 0, 1, 0]))
    assert "measure again" in told(questions(snapshot_of())[3], np.array([0, 1, 1, 1, 1, 1]))


def test_weights_a_fixed_centre_and_standardising_end_where_the_window_does():
    start = snapshot_of(weights=[3, 1, 0.5, 1, 0, 2], standardize=True)
    start = evaluate(centre_edits.set_fixed(start, 0, True))
    end = start
    while end.can_step:
        end = evaluate(centre_edits.step(end))
    asked = questions(start)
    assert "g_1" not in [question.topic.text for question in asked]
    assert float(asked[-1].values[0]) == pytest.approx(end.inertia.within)
    assert asked[-2].now.centres.astype(float) == pytest.approx(end.centres)


def test_a_start_from_classes_asks_first_for_their_centroids():
    given = evaluate(class_edits.give_class(snapshot_of(), np.array([5]), 0))
    first = questions(given)[0]
    assert (first.values, first.asked.centres) == ([3, Fraction(3, 2)], {})


def test_points_and_centres_placed_by_mouse_are_rounded():
    problem = Problem(snapshot_of(np.array(exact.SIX_POINTS) + 0.123456, [[1, np.e], [np.pi, 2]]))
    assert problem.rounds[0].centres.tolist() == exact.on_paper([[1, 2.72], [3.14, 2]])
    assert problem.exact.points[0].tolist() == [Fraction("1.12")] * 2
    assert "c_1 = (1, 2.72)" in as_markdown(Attempt(problem, "steps").question.prompt)
    assert "rounded" in as_markdown(problem.remarks)
