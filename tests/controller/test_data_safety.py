"""Nothing is lost or changed unless the user meant it."""

import gc
import threading
import weakref

import numpy as np
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.exact import SIX_POINTS
from voronoi_gui.controller import session
from voronoi_gui.model.evaluation import GivenSnapshot, VoronoiSnapshot

CUSTOMERS = "id,a,b,note\nC1,1.00,1.123456789,x\nC2,2.00,2.50,y\nC3,5.00,3.0,z\nC4,4.0,1.0,w\n"


def six_with(classes):
    rows = [f"{x},{y},{name}\n" for (x, y), name in zip(SIX_POINTS, classes, strict=True)]
    return "x,y,voronoi_class\n" + "".join(rows)


@pytest.fixture
def opened(launch, tmp_path):
    def opened(text):
        (tmp_path / "a.csv").write_text(text)
        user = launch()
        user.open(tmp_path / "a.csv")
        return user

    return opened


@pytest.mark.parametrize(
    ("classes", "kind"),
    [
        ("1,2,1,2,1,2", GivenSnapshot),
        ("1,2,2,2,2,2", GivenSnapshot),
        ("1,1,,2,2,2", GivenSnapshot),
        ("7,3,7,3,7,3", GivenSnapshot),
        ("oak,2,elm,oak,2,1", GivenSnapshot),
        ("2,2,1,1,1,1", VoronoiSnapshot),
        ("0,0,-1,-1,-1,-1", VoronoiSnapshot),
        ("oak,oak,elm,elm,elm,elm", VoronoiSnapshot),
    ],
)
def test_saved_classes_open_as_they_are_and_save_unchanged(opened, tmp_path, classes, kind):
    user = opened(six_with(classes.split(",")))
    assert type(user.snapshot) is kind
    assert user.class_names_by_row() == classes.split(",")
    user.keys("Ctrl+S")
    assert user.text("Status") == "Saved a.csv."
    assert (tmp_path / "a.csv").read_text() == six_with(classes.split(","))


def test_the_class_of_a_row_with_a_gap_in_the_columns_on_view_is_kept(opened, tmp_path):
    text = "a,b,c,voronoi_class\n1.5,1,9,1\n,2,1,2\n3.5,7,8,2\n4.5,3,1,1\n2.5,1,3,2\n6.5,2,2,1\n"
    opened(text).keys("Ctrl+S")
    assert (tmp_path / "a.csv").read_text() == text


def test_more_saved_classes_than_can_be_shown_are_left_alone(opened, tmp_path):
    text = "x,y,voronoi_class\n" + "".join(f"{i}.5,{i % 7}.5,c{i}\n" for i in range(1200))
    opened(text).keys("Ctrl+S")
    assert (tmp_path / "a.csv").read_text() == text


def test_a_typed_name_and_its_colour_survive_steps_searches_and_a_save(six, tmp_path):
    six.sample("Six points, stuck")
    six.click_cell(six.control("Classes"), 1, 0)
    six.type("oak\n")
    six.canvas.setFocus()
    six.keys("End")
    six.keys("B")
    assert six.class_names_by_row() == ["1", "1", "oak", "oak", "oak", "oak"]
    six.keys("]", "E")
    six.click(1.5, 1.5)
    assert (six.snapshot.class_names, six.snapshot.identities.colours) == (("oak", "2"), (1, 2))
    names = six.class_names_by_row()
    for ending in ("voronoi", "csv"):
        six.menu("save_as", tmp_path / f"a.{ending}")
        six.open(tmp_path / f"a.{ending}")
        assert six.class_names_by_row() == names


@pytest.mark.parametrize("name", ["2", "2.0", "NA"])
def test_a_name_that_would_not_read_back_is_refused(six, name):
    six.click_cell(six.control("Classes"), 0, 0)
    six.type(f"{name}\n")
    assert (len(six.messages()), six.snapshot.class_names) == (1, ("1", "2"))


def test_rows_with_more_columns_are_locked(opened):
    user = opened(CUSTOMERS)
    sheet, box = user.state.sheet, user.canvas.view.box
    user.keys("[", "[", "[", "C")
    user.click(3, 1.5)
    user.keys("V")
    user.drag((3, 1.5), (3.5, 2.5))
    assert user.snapshot.centres[0] == pytest.approx([3.5, 2.5], abs=0.02)
    user.click(2.5, 1.5)
    assert "locked" in user.text("Status")
    user.click(2, 2.5)
    assert user.window.session.document.selection.tolist() == [1]
    user.keys("Del", "S")
    user.click(2.5, 2)
    user.keys("E")
    user.click(4, 1)
    user.keys("V")
    user.drag((2, 2.5), (2.5, 2))
    assert user.state.sheet is sheet
    assert user.canvas.view.box != box


def test_once_unlocked_a_drag_rewrites_only_what_it_changes_and_save_says_so(opened, tmp_path):
    user = opened(CUSTOMERS)
    user.keys("[", "[", "[")
    user.push("Lock the Points")
    user.drag((1, 1.123456789), (1.2, 2), (1.5, 1.123456789))
    user.click(3, 2)
    user.keys("E")
    user.click(4, 1)
    user.keys("Ctrl+S")
    assert user.text("Status") == "Saved a.csv. 1 row added. 1 row changed. 1 row removed."
    first = (tmp_path / "a.csv").read_text().splitlines()[1].split(",")
    assert first[2:] == ["1.123456789", "x"]
    assert float(first[1]) == pytest.approx(1.5, abs=0.02)


def test_a_plain_table_with_its_classes_has_no_padlock(opened):
    user = opened(six_with("112222"))
    user.click(4.5, 1)
    assert (len(user.points), user.window.commands["lock"].isVisible()) == (7, False)


@pytest.mark.parametrize(
    ("command", "typed", "chosen", "written", "start"),
    [
        ("save_workspace", "lecture 2.1", "", "lecture 2.1.voronoi", b"PK"),
        ("save_workspace", "a.csv", "", "a.csv.voronoi", b"PK"),
        ("save_as", "a.csv", "Workspace (*.voronoi)", "a.voronoi", b"PK"),
        ("save_as", "a.xlsx", "", "a.xlsx.csv", b"x,y"),
        ("export_picture", "fig 2.1", "PDF document (*.pdf)", "fig 2.1.pdf", b"%PDF"),
        ("export_picture", "fig.png", "SVG drawing (*.svg)", "fig.svg", b"<?xml"),
        ("export_centres", "c.png", "", "c.png.csv", b"class"),
    ],
)
def test_the_command_or_filter_decides_the_format(
    six, tmp_path, command, typed, chosen, written, start
):
    six.menu(command, (tmp_path / typed, chosen))
    assert (tmp_path / written).read_bytes().startswith(start)
    assert not (tmp_path / typed).exists()


def test_undo_does_not_drop_a_save_that_waits_for_a_calculation(six, tmp_path, monkeypatch):
    go_on, evaluate = threading.Event(), session.evaluate
    monkeypatch.setattr(session, "BEARABLE_SECONDS", 0)
    monkeypatch.setattr(session, "evaluate", lambda *given: go_on.wait(30) and evaluate(*given))
    six.dialogs.paths = [tmp_path / "a.csv"]
    six.keys("Space", "Space", "Ctrl+S", "Ctrl+Z", wait=False)
    go_on.set()
    six.wait()
    assert (tmp_path / "a.csv").read_text() == six_with("112222")
    assert six.window.isWindowModified()


def test_the_host_keeps_its_garbage_collection(six):
    six.keys("B")
    assert gc.isenabled()


def test_a_closed_and_deleted_window_lets_go_of_its_points(launch):
    user = launch(np.random.default_rng(0).normal(size=(500, 2)), [[0, 0], [1, 1]])
    user.keys("Space", "Ctrl+1", "Ctrl+D", "Ctrl+2")
    held = weakref.ref(user.snapshot.space.cloud), weakref.ref(user.state.sheet.table)
    user.leave()
    user.window = user.canvas = None
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    user.qtbot.waitUntil(lambda: not any(each() for each in held))


def test_saved_details_are_never_taken_for_measurements(six, tmp_path):
    six.menu("save_details")
    six.menu("save_as", tmp_path / "a.csv")
    six.open(tmp_path / "a.csv")
    assert (six.state.column_names, six.labels) == (["x", "y"], [0, 1, 1, 1, 1, 1])
