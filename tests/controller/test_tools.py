import numpy as np
import pytest

from tests.driver import CTRL, SHIFT
from tests.exact import SIX_POINTS


def test_a_click_adds_a_point(six):
    six.click(4.5, 1)
    assert six.points[-1] == pytest.approx([4.5, 1], abs=0.01)
    assert six.text("Number of points") == "7 points"
    six.keys("Ctrl+Z")
    assert six.points.tolist() == SIX_POINTS
    six.keys("Ctrl+Shift+Z")
    assert len(six.points) == 7


def test_numbers_and_cells_follow_a_centre_before_it_is_released(six):
    before = six.colour_at(2.5, 1.5)
    six.press(2, 2)
    six.hover(3, 2.5)
    six.hover(3.75, 3)
    assert six.figures == ["2.58333", "0.958333", "1.625"]
    assert six.colour_at(2.5, 1.5) == six.colour_at(1, 1.5) != before
    six.release(3.75, 3)
    six.keys("Ctrl+Z")
    assert six.snapshot.centres.tolist() == [[1, 1], [2, 2]]
    assert not six.window.commands["undo"].isEnabled()


def test_dragging_moves_a_point_and_ctrl_reaches_one_beneath_a_centre(six):
    six.drag((5, 2), (4.7, 1.5), (4.5, 1))
    assert six.points[5] == pytest.approx([4.5, 1], abs=0.02)
    six.drag((2, 2), (2, 3), modifiers=CTRL)
    assert six.points[1] == pytest.approx([2, 3], abs=0.02)
    assert six.snapshot.centres.tolist() == [[1, 1], [2, 2]]


def test_escape_gives_up_a_drag(six):
    start = six.state
    six.press(2, 2)
    six.hover(4, 1)
    six.keys("Esc")
    six.release(4, 1)
    assert six.state is start


def test_dragging_empty_space_pans_the_wheel_zooms_and_f_fits(six):
    start, box = six.state, six.canvas.view.box
    grabbed = six.at(3, 1)
    six.drag((4, 1), (3, 1))
    assert (six.at(4, 1) - grabbed).manhattanLength() <= 2
    anchor = six.at(3, 3)
    six.wheel(3, 3, 3)
    assert (six.at(3, 3) - anchor).manhattanLength() <= 2
    assert np.ptp(six.canvas.view.box[::2]) == pytest.approx(np.ptp(box[::2]) * 0.8**3, rel=0.02)
    six.keys("F")
    assert six.canvas.view.box == pytest.approx(box, abs=0.05)
    assert six.state is start


def test_a_spray_stroke_is_one_undo_entry(six):
    six.keys("S")
    six.drag((4, 1), (4.3, 1.2), (4.6, 1.3))
    assert len(six.points) > 12
    assert six.points[6:].mean(axis=0) == pytest.approx([4.3, 1.2], abs=0.3)
    six.keys("Ctrl+Z")
    assert six.points.tolist() == SIX_POINTS


def test_adding_and_erasing_centres_and_points(six):
    six.keys("C")
    six.click(4.5, 3.5)
    assert six.control("Number of classes").value() == 3
    six.keys("E")
    six.click(2, 2)
    assert (len(six.snapshot.centres), len(six.points)) == (2, 6)
    six.drag((3, 2.6), (3, 4.3))
    assert six.points.tolist() == [[1, 1], [2, 2], [4, 3], [5, 2]]


def test_snapping_gives_round_numbers(six):
    six.keys("G")
    six.click(4.04, 0.97)
    assert six.points[-1].tolist() == [4, 1]


def test_the_hover_tip_names_row_coordinates_and_class(six):
    six.hover(3.5, 1)
    six.hover(4, 3)
    assert six.text("Hover tip") == (
        "Row 5 · class 2\nx = 4\ny = 3\nSquared distance\nto centre 1: 13\nto centre 2: 5  ◀ least"
    )


def test_the_context_menu(six):
    six.context_menu(5, 2, "Delete Point")
    six.context_menu(4, 1, "Add Centre Here")
    six.context_menu(1, 1, "Remove Centre 1")
    assert len(six.points) == 5
    assert six.snapshot.centres == pytest.approx(np.array([[2, 2], [4, 1]]), abs=0.02)


def test_a_lasso_selects_and_the_keys_act_on_the_selection(six):
    loop = (2.6, 2.6), (3.4, 2.6), (3.4, 4.3), (2.6, 4.3)
    six.drag(*loop, modifiers=SHIFT)
    six.keys("1")
    assert six.labels == [0, 1, 0, 0, 1, 1]
    six.keys("Del")
    assert len(six.points) == 4


def test_classes_by_hand_are_drawn_as_hulls_and_step_from_their_centroids(six):
    six.keys("L")
    six.click(2, 2)
    assert six.text("Kind of partition") == "Classes by hand"
    assert six.figures[1] == "0.958333"
    assert six.colour_at(4.5, 1) == [255, 255, 255] != six.colour_at(3.3, 3.2)
    six.drag((2.6, 2.6), (3.4, 2.6), (3.4, 4.3), (2.6, 4.3))
    assert six.figures[1] == "1.45833"
    six.keys("Space")
    assert six.text("Kind of partition") == "Voronoi partition"
    assert six.snapshot.centres.tolist() == [[2.25, 2.5], [4.5, 2.5]]


def test_clicks_keep_their_precision_far_from_the_origin(launch):
    user = launch(np.array(SIX_POINTS) + 1.7e9)
    user.click(1.7e9 + 4.5, 1.7e9 + 1)
    assert user.points[-1] - 1.7e9 == pytest.approx([4.5, 1], abs=0.02)
