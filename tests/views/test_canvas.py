import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from voronoi_gui.model.samples import SAMPLES
from voronoi_gui.views.canvas.symbols import SCREEN_SYMBOLS, point_radius
from voronoi_gui.views.drawing.axes import ticks
from voronoi_gui.views.menus import PANELS
from voronoi_gui.views.theme import DARK, LIGHT

CROWD = np.vstack([np.random.default_rng(0).normal(size=(4000, 2)), [[12, 9]]])


def rgb(colour):
    return list(QColor(colour).getRgb()[:3])


@pytest.mark.parametrize(("name", "theme"), [("theme_light", LIGHT), ("theme_dark", DARK)])
def test_points_have_their_class_colour_and_cells_reach_the_edges_at_any_zoom(six, name, theme):
    six.menu(name)
    assert six.colour_at(5, 2) == rgb(theme.colour(1))
    for notches in (0, -60, 130):
        six.wheel(1.5, 1.5, notches)
        (left, bottom, right, top), (across, up) = six.canvas.view.box, 4 * six.canvas.view.pixel
        assert six.colour_at(left + across, bottom + up) == rgb(theme.tinted(0))
        assert six.colour_at(right - across, top - up) == rgb(theme.tinted(1))


def test_axes_are_equal_unless_the_ranges_are_far_apart(six, launch):
    assert six.canvas.view.pixel[0] == pytest.approx(six.canvas.view.pixel[1])
    user = launch(CROWD[:50] * [1, 100], [[0, 0], [1, 50]])
    assert user.canvas.view.pixel[1] > 50 * user.canvas.view.pixel[0]
    user.push("Standardise")
    across, up = user.canvas.view.pixel / user.points.std(axis=0)
    assert across == pytest.approx(up)
    assert (user.figures[0], user.text("Units")) == ("2", "standardised")


def test_a_lone_outlier_stays_visible_in_the_density_image(launch):
    user = launch(CROWD, [[0, 0], [8, 8]])
    at = user.at(12, 9)
    around = user.picture()[at.y() - 3 : at.y() + 4, at.x() - 3 : at.x() + 4]
    assert np.abs(around - rgb(LIGHT.tinted(1))).max() > 120
    assert user.colour_at(10, 4) == pytest.approx(rgb(LIGHT.tinted(1)), abs=2)


def test_a_crowd_without_cells_is_coloured_by_class(launch):
    points = np.column_stack([CROWD[:4000] / 10, np.repeat([0, 5], 2000)])
    points[2000:, 0] += 1
    user = launch(points, [[0, 0.3, 0], [1, 0.3, 5]])
    (red, _, blue), (other_red, _, other_blue) = user.colour_at(0, -0.05), user.colour_at(1, -0.05)
    assert blue > red + 40
    assert other_red > other_blue + 40


@pytest.mark.parametrize("points", [CROWD[:20], CROWD, np.tile(CROWD[:300], 2)], ids=len)
def test_a_bare_picture_is_the_same_whatever_the_classes(launch, points):
    user = launch(points, points[:3])
    user.keys("D", "M")
    user.window.presenter.display_with(bare=True)
    before = user.picture()
    user.keys("End")
    assert user.snapshot.run.position > 0
    assert (user.picture() == before).all()
    assert np.ptp(before, axis=2).max() < 40  # greys only
    assert user.colour_at(*points[0, :2]) != rgb(LIGHT.paper)


class Wash:
    beneath = True

    def paint(self, painter, scene, viewport):
        painter.fillRect(viewport.rect, QColor("#ffffc0"))


@pytest.mark.parametrize("points", [CROWD[-20:], CROWD], ids=len)
def test_an_overlay_beneath_replaces_the_tint_and_leaves_the_points(launch, points):
    user = launch(points, [[0, 0], [8, 8]])
    user.window.presenter.set_overlay(Wash())
    assert user.colour_at(10, 4) == [255, 255, 192]
    at = user.at(12, 9)
    assert user.picture()[at.y() - 2 : at.y() + 3, at.x() - 2 : at.x() + 3, 2].min() < 100


def test_symbols_shrink_smoothly_into_dots():
    radii = [point_radius(int(count)) for count in np.geomspace(1, 1e7, 200)]
    assert -0.25 <= np.diff(radii).min() <= np.diff(radii).max() <= 0
    assert point_radius(SCREEN_SYMBOLS) < 2.6


def test_trails_and_lines_can_be_switched(six, qtbot):
    six.keys("End")
    for key in "TD":
        before = six.picture()
        six.keys(key)
        assert (six.picture() != before).any()


def test_a_step_is_animated_in_two_halves(six, qtbot):
    six.window.commands["step"].trigger()
    scene = six.window.presenter.scene
    assert scene.centres(scene.moving).tolist() == [[1, 1], [2, 2]]
    qtbot.waitUntil(lambda: six.window.presenter.scene.phase == 1)
    assert six.colour_at(2, 2) == rgb(LIGHT.colour(0))


def test_ticks_differ_far_from_the_origin():
    assert [text for _, text in ticks(1.7e9, 1.7e9 + 1, 2)] == [
        "1700000000",
        "1700000000.5",
        "1700000001",
    ]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.title)
def test_every_sample_is_ready_to_step(launch, sample):
    user = launch()
    user.sample(sample.title)
    assert sample.lesson in user.text("Status")
    user.keys("End")
    assert user.text("Status").startswith("Converged after")


def test_every_control_has_an_accessible_name(six):
    six.keys(*(f"Ctrl+{dock}" for dock in range(1, 7)))
    kinds = QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QSlider
    qt_s_own = QComboBox, QAbstractItemView, QLineEdit, QTabBar
    nameless = [
        (each, each.parent())
        for each in six.window.findChildren(QWidget)
        if isinstance(each, kinds)
        and not isinstance(each, QHeaderView)
        and not each.accessibleName()
        and not each.objectName().startswith("qt_")
        and not any(
            isinstance(owner, qt_s_own) for owner in (each.parent(), each.parent().parent())
        )
    ]
    assert not nameless


def test_the_window_fits_a_small_screen_whatever_is_open(launch):
    user = launch()
    assert user.size_at_launch.width() <= user.window.screen().availableSize().width()
    user.window.resize(800, 480)
    user.sample("Iris")
    user.keys("B", "L")
    for panel in PANELS:
        user.menu(panel.action.name)
        assert (user.window.width(), user.window.height()) == (800, 480)
