from itertools import product

import pytest

from tests import exact
from voronoi_gui.core.analysis.exercises import make_exercises
from voronoi_gui.core.checks import InputError
from voronoi_gui.exercises.handouts import answer, question
from voronoi_gui.text.working import WorkedTable, as_markdown


@pytest.mark.parametrize(("tie", "stuck"), list(product([False, True], repeat=2)))
@pytest.mark.parametrize(("n", "k"), [(4, 3), (6, 2), (8, 3), (11, 2), (16, 5)])
def test_every_key_agrees_with_the_lecture_in_fractions(n, k, tie, stuck):
    for exercise in make_exercises(4, n, k, 7, tie=tie, stuck=stuck):
        points = exact.on_paper(exercise.points.tolist())
        run = list(exact.run(points, exact.on_paper(exercise.centres.tolist())))
        within = exact.inertias(points, run[-1][1])[1]
        assert len(set(map(tuple, points))) == n
        assert 1 <= exercise.points.min() <= exercise.points.max() <= exercise.grid_size
        assert 2 <= exercise.steps == len(run) - 1 <= 4
        assert (exercise.labels.tolist(), exercise.within) == (run[-1][1], within)
        assert all(len(set(labels)) == k for _, labels in run)
        assert all(4 * x % 1 == 0 for centres, _ in run for centre in centres for x in centre)
        squares = [[exact.distance(x, c) for c in centres] for centres, _ in run for x in points]
        assert sum(row.count(min(row)) - 1 for row in squares) == tie
        assert (exercise.better is not None) == stuck
        key = answer(exercise, 1)
        tables = [line for line in key.below if isinstance(line, WorkedTable)][1:]
        written = [[each.text for each in row.entries[1:-1]] for t in tables for row in t.rows]
        assert written == [list(map(str, row)) for row in squares]
        assert f"J_W = {within}" in as_markdown(key.above)
        if stuck:
            better = exact.inertias(points, exercise.better.tolist())[1]
            assert len(set(exercise.better.tolist())) == k
            assert better < within
            assert f"= {better}" in key.below[-1].text


def test_a_seed_gives_one_set_of_different_exercises():
    def sets(count, seed):
        made = make_exercises(count, 4, 2, seed)
        return [frozenset(map(tuple, (each.points - each.points.min(axis=0)))) for each in made]

    assert len(set(sets(30, 1))) == 30
    assert sets(30, 1)[:5] == sets(5, 1) != sets(5, 2)


def test_a_question_gives_nothing_away():
    (exercise,) = make_exercises(1, 8, 3, 0, tie=True)
    asked = question(exercise, 1)
    assert {place for place, *_ in asked.drawing.circles} == set(map(tuple, exercise.points))
    assert len({colour for _, _, colour, _ in asked.drawing.circles}) == 1
    assert {each.text for row in asked.below[-1].rows for each in row.entries[1:]} == {""}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 8, 2, 0), "1 to 500"),
        ((1, 8, 1, 0), "classes"),
        ((1, 3, 3, 0), "4 to"),
        ((1, 3, 2, 0), "always end at the best"),
        ((1, 8, 2, -1), "seed"),
    ],
)
def test_what_cannot_exist_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        make_exercises(*arguments, stuck=True)
