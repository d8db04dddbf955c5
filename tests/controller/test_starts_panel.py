import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from tests.driver import LEFT, PLAIN
from voronoi_gui import core
from voronoi_gui.controller.panels import starts
from voronoi_gui.core.analysis.starts import End
from voronoi_gui.model.edits import centre_edits
from voronoi_gui.model.pictures import starts as model
from voronoi_gui.views.panels.starts.shading import shades
from voronoi_gui.views.theme import DARK, LIGHT


@pytest.fixture
def few_starts(monkeypatch):
    for module in (starts, model):
        monkeypatch.setattr(module, "STARTS", 120)
    monkeypatch.setattr(starts, "_SETTLING_SECONDS", 0)


def shading(user):
    """Once it is complete for the view."""
    presenter = user.window.presenter
    user.wait()
    user.qtbot.waitUntil(
        lambda: presenter.scene.overlay.ends.box == user.canvas.view.box, timeout=60_000
    )
    user.wait()
    assert not presenter.scene.overlay.stale
    return presenter.scene.overlay.ends


def verdict(user):
    return user.text("Where this start leads")


def test_dragging_into_each_region_and_running_ends_where_the_shade_says(six, few_starts):
    six.keys("F7")
    found = shading(six)
    within = [end.objective for end in found.basins.ends]
    assert within[:2] == pytest.approx([23 / 24, 35 / 24])
    for rank in np.flatnonzero(found.shares > 0.01):
        six.drag(six.snapshot.centres[1], (3, 1), found.place_of(rank))
        six.keys("End")
        assert six.control("Key to the shading").marked == rank
        assert six.snapshot.inertia.within == pytest.approx(within[rank])
        assert shading(six) is found
        six.keys("Home")


@pytest.mark.parametrize("columns", [1, 2, 4])
def test_the_shades_are_those_of_lloyd_at_sampled_spots(launch, few_starts, columns):
    rng = np.random.default_rng(2)
    points = rng.normal(size=(40, columns)) + 3 * rng.integers(3, size=(40, columns))
    weights = rng.integers(1, 4, 40)
    user = launch(points, points[:3], standardize=True, weights=weights)
    user.keys("F7")
    found = shading(user)
    view, (height, width) = user.canvas.view, found.basins.ranks.shape
    assert (found.basins.stride, width) == (1, round(view.width))
    for pixel in rng.integers((width, height), size=(40, 2)):
        place = view.box[:2] + (pixel + 0.5) * np.subtract(view.box[2:], view.box[:2]) / (
            width,
            height,
        )
        centres = points[:3].copy()
        centres[2] = user.state.plane.moved(centres[2], place[None])[0]
        end = core.lloyd(points, centres, standardize=True, weights=weights)
        assert found.basins.ends[found.rank_at(place)].objective == pytest.approx(end.objective)
    start = user.state.plane.project(points[[2]])[0]
    user.drag(start, start + 1, start + 0.5)
    assert user.window.session.document.undo_label == "Move Centre"
    assert shading(user) is found


@pytest.mark.parametrize("theme", ["theme_light", "theme_dark"])
def test_the_canvas_has_the_shades_of_the_key(six, few_starts, theme):
    six.menu(theme)
    six.keys("F7")
    found, theme = shading(six), six.window.presenter.scene.display.theme
    places = np.random.default_rng(0).uniform((1, 0.6), (5, 4.4), (60, 2))
    picture, colours = six.picture(), shades(theme, found.basins.ends)
    right = [
        tuple(picture[six.at(*place).y(), six.at(*place).x()])
        == QColor(int(colours[found.rank_at(place)])).getRgb()[:3]
        for place in places
    ]
    assert np.mean(right) > 0.85  # the rest lie under marks and borders


def test_it_follows_the_view_the_chosen_centre_and_edits(six, few_starts):
    six.keys("F7")
    first = shading(six)
    six.wheel(3, 3, -2)
    assert shading(six).box != first.box
    six.click(1, 1)
    assert (shading(six).start.centre, six.control("Centre to shade for").currentText()) == (0, "1")
    six.click(4.5, 1)
    assert shading(six).start.partition.cloud.n == 7
    six.control("Shade the canvas").click()
    assert six.window.presenter.scene.overlay is None
    six.control("Shade the canvas").click()
    shading(six)
    six.keys("F7")
    assert six.window.presenter.scene.overlay is None


def test_a_click_on_the_key_makes_a_run_that_ends_there(six, few_starts):
    six.keys("F7", "End")
    found, key = shading(six), six.control("Key to the shading")
    QTest.mouseClick(key, LEFT, PLAIN, key.cell(1).center().toPoint())
    assert shading(six) is found
    assert (six.figures[1], key.marked, six.snapshot.can_step) == ("1.45833", 1, False)


def test_the_tally_lists_the_ends_and_a_click_shows_one(six):
    six.keys("F7")
    table = six.control("Ends of the seeded starts")
    grid = table.model()
    cells = [[grid.index(i, j).data() for j in range(4)] for i in range(grid.rowCount())]
    assert [line[0] for line in cells] == ["0.958333", "1.45833", "2.13333", "2.22222"][
        : len(cells)
    ]
    assert sum(int(line[2]) for line in cells) == 1000
    assert int(cells[0][1]) > int(cells[0][2])
    for line in (1, 0):
        six.click_cell(table, line, 1)
        assert (six.figures[1], six.snapshot.can_step) == (cells[line][0], False)
    six.keys("Ctrl+Z")
    assert [each.row() for each in table.selectionModel().selectedRows()] == [1]
    assert six.window.session.document.redo_label == "Show Partition"


def test_long_work_stops_early_and_goes_on_when_asked(six, few_starts, monkeypatch):
    monkeypatch.setattr(starts, "MAP_PATIENCE", -1)
    monkeypatch.setattr(starts, "TALLY_PATIENCE", -1)
    six.keys("F7")
    assert shading(six).basins.stride > 1
    assert "A coarse map" in verdict(six)
    assert six.text("Seeded starts").startswith("100 ")
    six.push("Go On")
    assert shading(six).basins.stride == 1
    assert six.text("Seeded starts").startswith("120 ")


def test_it_can_be_stopped(six, few_starts):
    six.keys("F7", wait=False)
    six.control("Stop", six.control("Shade the canvas").parent()).click()
    six.wait()
    assert "Stopped" in verdict(six)
    six.push("Go On")
    assert shading(six).basins.stride == 1


def test_fixed_centres_stay_put(six, few_starts):
    def fix(j):
        six.window.session.edit("", lambda now: centre_edits.set_fixed(now, j, True))

    fix(1)
    six.keys("F7")
    assert shading(six).start.centre == 0
    six.click_cell(six.control("Ends of the seeded starts"), 0, 1)
    assert (six.state.fixed, six.snapshot.centres[1].tolist()) == ((1,), [2, 2])
    assert not six.snapshot.can_step
    fix(0)
    six.wait()
    assert "Every centre is fixed" in verdict(six)
    assert six.window.presenter.scene.overlay is None


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_ends_that_are_nearly_the_best_are_gold_too_and_the_rest_darken(theme):
    ends = tuple(End(None, None, value, 2) for value in (1, 1.00001, 1.0002, 1.1, 1.1, 3))
    colours = [QColor(own) for own in shades(theme, ends).tolist()]
    assert len({colour.rgb() for colour in colours}) == 6
    assert [colour.red() > colour.blue() for colour in colours] == [True] * 3 + [False] * 3
    assert colours[3].lightness() > colours[4].lightness() > colours[5].lightness()
    assert len(shades(theme, (End(None, None, 0.0, 1),))) == 1
