from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtTest import QTest

from tests import exact
from tests.driver import Button
from voronoi_gui.core.analysis.exercises import make_exercises
from voronoi_gui.exercises import write_exercises
from voronoi_gui.views.canvas.picture import Picture


def explanation(user):
    return " ".join(user.control("Explanation").toPlainText().split())


def answers(user):
    """Each question's answer in turn: a list of labels, or text."""
    points = exact.on_paper(user.points.tolist())
    stages = list(exact.run(points, exact.on_paper(user.state.run.stages[0].centres.tolist())))
    yield stages[0][1]
    for _, (centres, labels) in pairwise(stages):
        yield from (", ".join(map(str, centre)) for centre in centres)
        yield labels
    yield str(exact.inertias(points, stages[-1][1])[1])


def by_keys(user):
    for answer in answers(user):
        user.type(answer if isinstance(answer, str) else "".join(str(j + 1) for j in answer))
        user.keys("Return")
        assert user.text("Marking") == "✓ Right."
        user.keys("Return")


def test_the_six_points_by_mouse(six):
    six.push("Practice panel")
    for answer in answers(six):
        if isinstance(answer, str):
            six.type(answer)
        else:
            for place, label in enumerate(answer):
                for _ in range(2):
                    if six.window.presenter.scene.overlay.labels[place] != label:
                        six.click(*exact.SIX_POINTS[place])
        six.push("Check")
        assert six.text("Marking") == "✓ Right."
        six.push("Next")
    assert six.text("Progress in the exercise") == "Finished: 8 of 8 right."
    assert (six.points.tolist(), six.state.run.last) == (exact.SIX_POINTS, 0)


def test_another_and_another_by_keys_alone(launch):
    user = launch(np.arange(120).reshape(60, 2), [[0, 1], [2, 3]])
    user.keys("Ctrl+8")
    assert "too much to work by hand" in explanation(user)
    assert not user.window.session.practising
    user.keys("Return")
    first = user.points.tolist()
    by_keys(user)
    user.keys("Return")
    assert explanation(user).endswith("Result JW right")
    user.keys("Tab", "Tab", "Tab", "Return")
    assert user.text("Progress in the exercise") == "Start: question 1"
    assert user.points.tolist() != first


def test_a_lecturer_marks_a_script_and_gets_a_tally(six):
    six.keys("Ctrl+8")
    six.type("12\n")
    assert six.text("Marking") == "Still without a class: 3, 4, 5 and 6."
    table = six.control("Points and their classes")
    for line, label in ((2, 0), (3, 1), (4, 1), (5, 0)):
        six.click_cell(table, line, label)
    six.push("Check")
    assert six.text("Marking") == "✗ Wrong. Points 3 and 6 belong elsewhere."
    assert "‖x − c1‖² = (3 − 1)² + (3 − 1)² = 8" in explanation(six)
    six.push("Next")
    assert "Class 1 is {1}." in six.text("Question")
    six.type("1 1\n\n17; 14\n")
    assert "That is the sum." in explanation(six)
    for _ in range(5):
        six.push("Next")
        six.push("Show Answer")
    six.push("Next")
    assert six.text("Progress in the exercise") == "Finished: 1 of 8 right."
    assert "The first mistake: Start Point 3 = (3, 3) joins class 2" in explanation(six)
    six.choose("What to ask", "Ask only the result")
    six.type("112222\n\n1,5; 1,5\n\n(3.75, 3)\n\n0,96\n\n")
    assert six.text("Progress in the exercise") == "Finished: 4 of 4 right."


def test_leaving_shows_the_answers_and_coming_back_carries_on(six):
    six.keys("End", "Ctrl+8")
    assert "(1, 1)" in six.text("Question").replace("\xa0", " ")
    assert not six.window.inertia_panel.isVisible()
    six.keys(*["Right", "Down", "Space", "Left", "Down"])
    assert six.window.presenter.scene.overlay.labels.tolist() == [0, 1, -1, -1, -1, -1]
    six.type("2222\n\n")
    six.keys("Ctrl+2")
    scene = six.window.presenter.scene
    assert (scene.overlay, scene.display.bare) == (None, False)
    six.keys("Ctrl+8")
    assert six.text("Score") == "1 of 1 right"


def test_a_handed_out_workspace_opens_in_practice(launch, tmp_path, monkeypatch):
    user, bare = launch(), []
    write_exercises(tmp_path, make_exercises(1, 7, 3, 5, tie=True))
    paint = Picture.paint

    def watched(self, painter, scene, *rest, **options):
        if scene.snapshot.n:
            bare.append(scene.display.bare)
        return paint(self, painter, scene, *rest, **options)

    monkeypatch.setattr(Picture, "paint", watched)
    user.open(tmp_path / "practice/exercise-01.voronoi")
    assert user.state.row_name(0) == "A1"
    by_keys(user)
    assert set(bare) == {True}


@pytest.mark.parametrize("answer", [Button.Yes, Button.No])
def test_making_exercises_asks_before_it_replaces_a_file(six, tmp_path, answer):
    def fill(dialog):
        for name, text in (("Exercises", "2"), ("Classes in each", "3"), ("Folder", tmp_path)):
            six.control(name, dialog).selectAll()
            QTest.keyClicks(six.control(name, dialog), f"{text}\t")

    (tmp_path / "answers.md").write_text("mine")
    six.dialogs.answers = [answer]
    six.in_next_dialog(fill)
    six.menu("make_exercises")
    assert "already holds answers.md" in six.dialogs.asked[0]
    replaced = answer == Button.Yes
    assert ("g_3" in (tmp_path / "answers.md").read_text("utf-8")) == replaced
    assert len(list(tmp_path.glob("practice/*.voronoi"))) == 2 * replaced
