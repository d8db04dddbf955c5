from fractions import Fraction

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests import exact
from voronoi_gui.model.edits import centre_edits
from voronoi_gui.model.reports.working import distance_lines


def board(user):
    user.wait()
    return " ".join(user.control("Working").toPlainText().split())


def test_the_start_has_its_table_and_a_row_lights_its_point(six):
    six.keys("Ctrl+2")
    assert "3 8 2 2 4 13 5 2" in board(six)
    view = six.control("Working")
    view.find("13")
    cursor = view.textCursor()
    cursor.clearSelection()
    QTest.mouseMove(view.viewport(), view.cursorRect(cursor).center() - QPoint(4, 0))
    assert six.window.presenter.scene.highlighted.tolist() == [3]
    six.keys("Ctrl+2")
    assert not len(six.window.presenter.scene.highlighted)


def test_a_half_step_does_not_tell_who_moves(six):
    six.window.session.adjust(half_steps=True)
    six.keys("Ctrl+2", "Space")
    assert "Step 1, first half" in board(six)
    assert "c2 = (17/5, 14/5)" in board(six)
    assert "goes from" not in board(six)
    six.keys("Space")
    assert "Point 2 goes from class 2 to class 1." in board(six)


def test_the_whole_run_is_copied_from_any_of_its_steps(six):
    six.keys("Ctrl+2", "Space")
    six.choose("What to work out", "Whole run")
    six.push("Copy Markdown")
    text = QApplication.clipboard().text()
    titles = [line[4:] for line in text.splitlines() if line.startswith("###")]
    assert titles == ["Points", "Start", "Step 1", "Step 2", "Result"]
    assert "The run has converged" in board(six)


def test_a_run_from_classes_is_worked_from_them(six):
    six.click(5, 2)
    six.keys("1", "Ctrl+2", "Space")
    assert "c1 = (3, 3/2), c2 = (3, 3)" in board(six)
    assert "Point 2 goes from class 2 to class 1." in board(six)
    six.choose("What to work out", "Whole run")
    assert "The classes are given. Class 1 = {1, 6}" in board(six)


def test_the_discriminant_function_scores_the_latest_point(six):
    six.keys("End", "Ctrl+5")
    six.choose("Reference classes", "Classes taken from the screen")
    six.choose("Rule", "Nearest centroid")
    six.keys("Ctrl+2")
    assert "Classes 1 and 2: 24 · x1 + 16 · x2 = 99" in board(six)
    six.click(4.5, 1)
    six.click(1, 3)
    assert "The point is given class 1." in board(six)


def test_a_tip_marks_the_least_distance_and_a_tie(launch):
    user = launch([[0, 0], [1, 0.5], [2, 0]], [[0, 0], [2, 0]])
    assert distance_lines(user.snapshot, 0)[1:] == ["to centre 1: 0  ◀ least", "to centre 2: 4"]
    assert distance_lines(user.snapshot, 1)[2] == "to centre 2: 5/4 = 1.25  ◀ tie"


def test_fractions_stand_beside_the_decimals_on_blackboard_data_only(six):
    six.keys("End")
    assert six.figures == ["2.58333", "0.958333", "1.625"]
    assert six.text("Inertia within classes as a fraction") == "23/24 ≈"
    squares = six.control("Sum of squares")
    assert squares.text() == "23/4 = 5.75"
    six.sample("Blobs")
    assert (six.text("Total inertia as a fraction"), squares.isVisible()) == ("", False)


def test_with_a_fixed_centre_the_sum_that_steps_lower_is_shown(six):
    six.window.session.edit("Fix", lambda now: centre_edits.set_fixed(now, 0, True))
    six.keys("End", "Ctrl+2")
    assert six.text("Mean squared distance to the centres") == "1.125"
    assert "23/24 + 1/6 = 9/8" in board(six)


def test_no_figure_is_cut_off_in_a_narrow_panel(launch):
    user = launch(np.array(exact.SIX_POINTS) * 1234.5, [[1, 1], [3000, 3000]])
    user.window.scale_side(0)
    user.keys("Space", "Ctrl+2")
    panel = user.window.inertia_panel
    assert panel.width() == 300
    for label in map(user.control, ("Total inertia", "Off-centre term", "Sum of squares")):
        assert label.fontMetrics().horizontalAdvance(label.text()) <= label.width()
        assert label.visibleRegion().boundingRect() == label.rect()
    for name in ("Copy LaTeX", "Copy Markdown"):
        assert user.control(name).visibleRegion().boundingRect() == user.control(name).rect()


def test_equal_partitions_share_a_rank_in_the_copied_list(launch):
    square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    user = launch(square, square[:2])
    user.keys("Ctrl+4")
    user.push("Copy List")
    _, *lines = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert [line[0] for line in lines] == ["1", "1", "3", "3", "3", "3", "7"]
    assert lines[-1][3] == "{1,4} {2,3}"
    assert Fraction(lines[-1][1].split()[0]) == exact.inertias(exact.on_paper(square), "abba")[1]
