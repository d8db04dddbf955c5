"""Names, badges, ties, the legend and the number line."""

import xml.etree.ElementTree as ET
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from tests.exact import SIX_POINTS
from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.model.colours import oklab
from voronoi_gui.model.evaluation.ties import tied_rows
from voronoi_gui.views.canvas.figure import Figure
from voronoi_gui.views.canvas.layers import legend
from voronoi_gui.views.canvas.layers.centres import badge_boxes
from voronoi_gui.views.canvas.layers.points import point_pixels
from voronoi_gui.views.canvas.picture import Picture
from voronoi_gui.views.drawing import badges
from voronoi_gui.views.drawing.labelling import Labelling
from voronoi_gui.views.theme import DARK, LIGHT

AREA, NOTHING = np.array([300.0, 200, 300, 200]), np.empty((0, 4))


def rectangles(boxes):
    return [QRectF(x - across, y - up, 2 * across, 2 * up) for x, y, across, up in boxes]


def overlap(boxes):
    return any(one.intersects(other) for one, other in combinations(rectangles(boxes), 2))


def texts(user):
    figure = Figure(user.canvas.view.box, user.canvas.aspect, 900, 600)
    drawing = ET.fromstring(figure.encoded(user.canvas.shown, "svg"))
    return [each.text.strip() for each in drawing.findall(".//{*}text")]


@pytest.mark.parametrize("n", [12, 50, 300])
def test_names_overlap_nothing_and_are_nearest_their_own_point_unless_led(n):
    random = np.random.default_rng(n)
    points = random.uniform(20, [580, 380], (n, 2))
    sizes = np.column_stack([random.uniform(8, 70, n), np.full(n, 14)])
    centres = np.column_stack([points[:3], np.full((3, 2), 11)])
    placed = Labelling(points, sizes, 6, AREA, 1, few=n <= 30).around(centres)
    assert len(placed.names) >= min(n, 30)
    assert not overlap(placed.boxes)
    assert not any(overlap([box, centre]) for box in placed.boxes for centre in centres)
    assert (abs(placed.boxes[:, :2] - AREA[:2]) + placed.boxes[:, 2:] <= AREA[2:]).all()
    for name, box in zip(placed.names, placed.boxes, strict=True):
        gaps = np.hypot(*np.maximum(abs(points - box[:2]) - box[2:], 0).T)
        led = np.isclose(np.hypot(*(placed.leaders[:, :2] - points[name]).T), 6).any()
        assert gaps.min() > 6
        assert led or gaps[name] + 5 < np.delete(gaps, name).min()


def test_only_the_name_that_a_centre_reaches_gives_way():
    points = np.array([[100.0, 100], [300, 100], [300, 100]])
    labelling = Labelling(points, np.full((3, 2), 14.0), 6, AREA, 1, few=True)
    usual = labelling.around(NOTHING)
    moved = labelling.around(np.array([[120.0, 120, 11, 11]]))
    assert (moved.boxes != usual.boxes).any(axis=1).tolist() == [True, False, False]
    assert len(usual.leaders) == 2


def test_names_appear_once_few_enough_are_on_view(launch, tmp_path):
    lines = [f"<town {x}·{y}>,{x}.5,{y}.5" for x in range(30) for y in range(30)]
    (tmp_path / "towns.csv").write_text("\n".join(["name,a,b", *lines]), encoding="utf-8")
    user = launch()
    user.open(tmp_path / "towns.csv")
    assert not any("town" in text for text in texts(user))
    user.window.presenter.look_at((2, 2, 5, 5), equal_axes=True)
    assert "<town 3·3>" in texts(user)


def test_many_names_follow_a_pan_and_are_placed_anew_when_it_rests(launch, tmp_path):
    lines = [f"town {x}·{y},{x}.5,{y}.5" for x in range(7) for y in range(7)]
    (tmp_path / "towns.csv").write_text("\n".join(["name,a,b", *lines]), encoding="utf-8")
    user = launch()
    user.open(tmp_path / "towns.csv")
    scene, view, picture = user.canvas.shown, user.canvas.view, Picture(1500)
    panned = replace(view, box=tuple(np.add(view.box, [1, 0, 1, 0])))
    image = QImage(10, 10, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        complete = [picture.paint(painter, scene, each, 1.0) for each in (view, panned, panned)]
    assert complete == [True, False, True]


def test_forty_badges_do_not_overlap_and_a_lone_one_is_at_the_upper_right():
    centres = np.vstack([np.random.default_rng(0).normal(size=(39, 2)) * 6, [[99, 99]]])
    widths = np.array([badges.width(str(number)) for number in range(1, 41)])
    offsets = badges.badge_offsets(centres, widths)
    assert not overlap(np.column_stack([centres + offsets, widths / 2, [badges.HEIGHT / 2] * 40]))
    assert offsets[-1].tolist() == [1.2, -1.2]


def test_among_many_centres_only_those_with_room_have_a_badge():
    spaced = np.column_stack([np.arange(70) * 6.0, np.zeros(70)])
    centres = np.vstack([spaced, spaced[3] + 1])
    assert np.flatnonzero(badges.crowded(centres)).tolist() == [3, 70]
    assert not badges.crowded(centres[[3, 70]]).any()


def test_a_centre_under_another_is_dragged_by_its_badge(launch):
    user = launch(SIX_POINTS, [[3, 2], [3, 2]])
    view = user.canvas.view
    boxes = badge_boxes(user.canvas.shown, view, view.to_pixels(user.snapshot.centres))
    x, y = view.to_places(boxes[0, :2])
    user.drag((x, y), (x + 1, y))
    assert user.snapshot.centres == pytest.approx(np.array([[4, 2], [3, 2]]), abs=0.03)


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_no_two_classes_share_a_colour(theme):
    names = [theme.colour(index).name() for index in range(MAX_CLASSES)]
    assert len(set(names)) == MAX_CLASSES
    places = oklab(names[:40])
    assert min(np.linalg.norm(one - other) for one, other in combinations(places, 2)) > 0.04
    assert oklab(["#ff0000"])[0] == pytest.approx([0.628, 0.225, 0.126], abs=1e-3)


def test_a_tie_is_flagged_on_blackboard_data_only(launch):
    user = launch([[0, 0], [2, 1], [4, 0]], [[1, 0], [3, 0]])
    assert tied_rows(user.snapshot).tolist() == [1]
    assert "tie" in texts(user)
    at = user.at(2, 1)
    assert user.picture()[at.y() - 1 : at.y() + 2, at.x() + 12 : at.x() + 17].max(axis=2).min() < 90
    user.keys("Space")
    assert "tie" not in texts(user)
    assert tied_rows(launch([[0, np.pi], [2, 1], [4, 0]], [[1, 0], [3, 0]]).snapshot) is None


def test_the_legend_is_for_small_documents_until_the_user_chooses(launch, six):
    crowd = np.random.default_rng(0).normal(size=(600, 2))
    assert {"centre", "centroid", "next move"} <= set(texts(six))
    large = launch(crowd, crowd[:2])
    assert "centroid" not in texts(large)
    large.menu("legend")
    large.leave()
    six.leave()
    again = launch(crowd, crowd[:2])
    assert "centroid" in texts(again)
    again.menu("legend")
    again.leave()
    assert "centroid" not in texts(launch(SIX_POINTS, [[1, 1]]))


def test_the_legend_keeps_off_the_points(six):
    scene, view = six.canvas.shown, six.canvas.view
    corners = np.array([[30, 15], [view.width - 30, 15], [30, view.height - 15]])
    box = legend.Legend(scene, view, list(legend.entries(scene, False, False)), corners).box
    assert (abs(corners - box[:2]) > box[2:]).any(axis=1).all()


def test_the_principal_axes_name_their_leading_columns(launch):
    first, second, noise = np.random.default_rng(0).normal(size=(3, 100))
    table = np.column_stack([3 * first, -2 * first, 2 * second, noise])
    user = launch(table)
    user.menu("principal")
    a, b, c, _ = user.state.column_names
    across, up = (text.partition(":  ")[2] for text in texts(user) if text.startswith("Axis"))
    assert (across, up) == (f"+ {a}  − {b}", f"+ {c}")


@pytest.fixture
def line(launch):
    return launch([[2], [4], [4], [4], [10], [12]], [[1], [11]])


def test_a_number_line_has_no_y_axis_and_stays_level(line):
    assert not line.canvas.getPlotItem().getAxis("left").isVisible()
    assert not any(text.startswith(("-", "−", "0.")) for text in texts(line))
    level = line.at(7, 0).y()
    line.wheel(7, 0.3, -2)
    line.drag((7, 0.3), (8, 0.1))
    assert line.at(7, 0).y() == level
    assert line.colour_at(8, 0.04) == list(LIGHT.tinted(1).getRgb()[:3])
    assert line.colour_at(8, 0.5) == [255, 255, 255]


def test_coincident_points_are_stacked_and_each_can_be_picked(line):
    view = line.canvas.view
    pixels = point_pixels(line.canvas.shown, view, np.array([1, 2, 3]))
    assert np.ptp(pixels[:, 0]) == 0
    assert (np.diff(pixels[:, 1]) < -12).all()
    for row, place in enumerate(view.to_places(pixels), 1):
        assert line.colour_at(*place) == pytest.approx(LIGHT.colour(0).getRgb()[:3], abs=5)
        line.click(*place)
        assert line.window.session.document.selection.tolist() == [row]
    assert {f"#{number}" for number in range(1, 7)} <= set(texts(line))


def test_every_point_of_a_textbook_exercise_on_a_line_is_numbered(launch):
    user = launch(np.c_[[2, 4, 4, 4, 10, 12, 3, 20, 30, 11, 25, 7]], [[2], [12]])
    assert {f"#{number}" for number in range(1, 13)} <= set(texts(user))


def test_a_crowd_on_a_line_is_a_histogram(launch):
    user = launch(np.random.default_rng(0).normal(size=(20_000, 1)), [[-1], [3]])
    assert user.colour_at(0, 0.3)[0] < 100 < 200 < user.colour_at(-2.5, 0.3)[0]
