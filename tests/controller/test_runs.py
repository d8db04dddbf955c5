"""Half steps, runs from classes, and splitting and merging."""

import pytest
from PySide6.QtWidgets import QApplication

from voronoi_gui.controller.class_menu import open_class_menu


def test_half_steps_move_the_centres_and_only_then_the_points(six, tmp_path):
    before = six.figures, six.labels
    six.keys("H", "Space")
    assert six.snapshot.centres.tolist() == [[1, 1], [3.4, 2.8]]
    assert ((six.figures, six.labels), six.text("Step number")) == (before, "½ of 1")
    six.menu("save_workspace", tmp_path / "a.voronoi")
    six.open(tmp_path / "a.voronoi")
    assert (six.figures, six.labels) == before
    six.keys("PgDown")
    assert (six.figures[1], six.text("Status")) == ("0.958333", "Step 1: 1 point changed class.")
    six.keys("Space", "PgUp")
    assert six.text("Step number") == "1 of 2"


def test_the_first_step_from_classes_is_recorded_like_any_other(six, tmp_path):
    six.choose("Starting centres", "random classes")
    labels, figures = six.labels, six.figures
    assert (set(labels), len(six.snapshot.centres)) == ({0, 1}, 0)
    six.keys("Space")
    changed = sum(old != new for old, new in zip(labels, six.labels, strict=True))
    assert (six.text("Step number"), six.snapshot.run.stage.changed) == ("1 of 1", changed)
    six.keys("End", "Home")
    counter = six.text("Step number")
    six.menu("save_workspace", tmp_path / "a.voronoi")
    six.open(tmp_path / "a.voronoi")
    assert (six.labels, six.figures, six.text("Step number")) == (labels, figures, counter)
    assert counter.startswith("0 of ")
    assert counter != "0 of 0"


def test_an_edit_that_restarts_the_run_says_so(six):
    six.keys("Space")
    six.drag((5, 2), (5, 1.5), (5, 1))
    assert "restarted" in six.text("Status")


def trigger(user, label, *texts):
    open_class_menu(user.window, user.window.session, label, user.window.pos())
    menu = outer = QApplication.activePopupWidget()
    for text in texts:
        action = next(each for each in menu.actions() if each.text() == text)
        menu = action.menu()
    action.trigger()
    outer.close()
    user.come_back()
    user.wait()


def test_splitting_and_merging(launch):
    user = launch([[0, 0], [1, 0], [0, 1], [9, 0], [10, 0], [30, 0]], [[4, 0], [30, 0]])
    within = user.snapshot.inertia.within
    trigger(user, 0, "Split Class 1")
    assert user.labels == [0, 0, 0, 2, 2, 1]
    trigger(user, 2, "Merge Class 3 With", "1")
    assert user.labels == [1, 1, 1, 1, 1, 0]
    assert user.snapshot.inertia.within == pytest.approx(within)


def test_a_pasted_exercise_runs_from_its_own_centres(launch):
    user = launch()
    QApplication.clipboard().setText(
        "Cluster A1(2, 10), A2(2, 5), A3(8, 4), B1(5, 8), B2(7, 5), B3(6, 4), C1(1, 2), C2(4, 9). "
        "The initial centres are A1, B1 and C1."
    )
    user.keys("Ctrl+V")
    assert user.snapshot.centres.tolist() == [[2, 10], [5, 8], [1, 2]]
    assert "centres that the text gives" in user.text("Status")
    user.keys("Space")
    assert user.snapshot.centres.tolist() == [[2, 10], [6, 6], [1.5, 3.5]]


def test_a_pasted_exercise_is_measured_in_all_its_coordinates_as_they_are(launch):
    user = launch()
    QApplication.clipboard().setText("A(0, 0, 0), B(1, 0, 100), C(0, 1, 0), D(1, 1, 100)")
    user.keys("Ctrl+V")
    assert user.snapshot.total == 0.25 + 0.25 + 2500


def test_a_centre_can_start_exactly_on_a_point(launch):
    user = launch()
    QApplication.clipboard().setText("A1(2, 10), A2(2, 5), A3(8.125, 4), B1(5, 8)")
    user.keys("Ctrl+V")
    user.keys("[", "[")
    user.click_cell(user.control("Classes"), 0, 3)
    user.type("b1\n")
    user.canvas.setFocus()
    user.keys("C")
    user.click(8.15, 4.02)
    assert user.snapshot.centres.tolist() == [[5, 8], [8.125, 4]]
