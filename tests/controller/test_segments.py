"""Profiles, the verdict, the report and the model, in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView

from tests.command import run
from tests.driver import LEFT, PLAIN, Button
from voronoi_gui.model.edits import class_edits, column_edits

__all__ = ["run"]


def profiles(user):
    user.keys("Ctrl+9")
    tables = user.window.findChildren(QTableView)
    return next(table for table in tables if table.accessibleName() == "Profiles")


def texts(table, row):
    cells = table.model()
    return [cells.index(row, column).data() for column in range(cells.columnCount())]


def rename(user, label, name):
    user.window.session.apply("", lambda state: class_edits.rename_class(state, label, name))
    user.wait()


def test_profiles_follow_the_partition(six):
    table = profiles(six)
    assert texts(table, 0)[2:] == ["1.00", "1.00"]
    six.menu("run_to_end")
    sentence, stability, *means = texts(table, 1)
    assert (sentence, means) == ("high x, high y", ["3.75", "3.00"])
    assert "(0." in stability
    assert texts(table, 2)[2:] == ["3.00", "2.50"]
    assert table.model().headerData(2, Qt.Orientation.Horizontal) == "x\n67.5 %"
    low, high = (table.model().index(j, 2).data(Qt.ItemDataRole.BackgroundRole) for j in (0, 1))
    assert (low.blue() > low.red(), high.blue() > high.red()) == (True, False)


def test_a_far_row_is_selected_and_brought_into_view(six):
    six.keys("End")
    six.click_cell(profiles(six), 1)
    six.wheel(1.5, 1.5, 12)
    six.click_cell(six.control("Farthest rows"), 0)
    assert six.window.session.document.selection.tolist() == [5]
    assert six.canvas.rect().contains(six.at(5, 2))
    six.click_cell(six.control("Typical rows"), 0)
    assert six.window.session.document.selection.tolist() == [4]


def test_a_class_is_renamed_and_split_from_the_table(six):
    six.keys("End")
    table = profiles(six)
    header, at = table.verticalHeader().viewport(), QPoint(20, table.rowViewportPosition(1) + 9)
    six.in_next_dialog(lambda dialog: dialog.findChild(QLineEdit).setText("big"))
    QTest.mouseClick(header, LEFT, PLAIN, at)
    QTest.mouseDClick(header, LEFT, PLAIN, at)
    six.come_back()
    assert table.model().headerData(1, Qt.Orientation.Vertical) == "big\n4 · 66.7 %"
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, header.mapToGlobal(at))
    QApplication.sendEvent(header, event)
    menu = QApplication.activePopupWidget()
    split = next(action for action in menu.actions() if action.text() == "Split Class big")
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(split).center())
    six.come_back()
    six.wait()
    assert table.model().rowCount() == 4


def test_no_classes_no_profiles(launch):
    user = launch([[1, 1], [2, 2]])
    assert profiles(user).model().rowCount() == 0
    assert "Place some centres" in user.text("About the profiles")


def test_choose_k_says_one_for_noise_and_marks_it(launch):
    noise = np.random.default_rng(0).random((150, 2))
    user = launch(noise, noise[:6])
    user.keys("Ctrl+6")
    assert user.text("Suggested k") == "Suggested: k = 1."
    assert "looks like one group" in user.text("Reason")
    assert "not come back reliably" in user.text("Stability")
    assert user.control("J_W").suggestion[0] == 1
    user.control("Lowest k").setValue(9)
    user.wait()
    user.push("Use Suggestion")
    assert user.snapshot.counts.tolist() == [150]


def test_names_reach_the_report_the_model_and_new_rows(six, tmp_path):
    six.keys("End")
    rename(six, 1, "big & far")
    six.menu("export_report", tmp_path / "r.html")
    assert "big &amp; far" in (tmp_path / "r.html").read_text("utf-8")
    six.menu("save_model", tmp_path / "m.json")
    (tmp_path / "new.csv").write_text("y,x\n1,1\n2,9\n3,\n")
    expected = "y,x,voronoi_class\n1,1,1\n2,9,big & far\n3,,\n"
    six.dialogs.answers.append(Button.Yes)
    six.menu("classify_file", tmp_path / "new.csv", tmp_path / "a.csv")
    six.keys("Home")
    six.dialogs.answers.append(Button.No)
    six.menu("classify_file", tmp_path / "m.json", tmp_path / "new.csv", tmp_path / "b.csv")
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text() == expected
    assert six.text("Status").startswith("Classified 2 new rows. Skipped 1 row.")


def test_classes_made_by_hand_are_not_saved_as_a_model_unasked(six, tmp_path):
    six.window.session.edit("", lambda now: class_edits.give_class(now, np.array([5]), 0))
    six.dialogs.answers.append(Button.No)
    six.menu("save_model", tmp_path / "m.json")
    assert "not a Voronoi partition" in six.dialogs.asked[-1]
    assert not (tmp_path / "m.json").exists()
    six.dialogs.answers.append(Button.Yes)
    six.menu("save_model")
    assert (tmp_path / "m.json").exists()


@pytest.mark.parametrize("log", ["", "--log x"])
def test_exported_centres_keep_to_their_scale(launch, run, tmp_path, log):
    points = np.random.default_rng(0).lognormal(size=(90, 2)) * [1, 900]
    old, new = (
        "x,y\n" + "".join(f"{x},{y}\n" for x, y in part) for part in (points[:60], points[60:])
    )
    user = launch(points[:60], points[:3])
    user.menu("standardize")
    if log:
        user.window.session.compute("", lambda s, t: column_edits.set_scaling(s, 0, True, True, t))
    user.keys("End")
    user.menu("export_centres", tmp_path / "c.csv")
    for same in ("", "--standardize"):
        found = run(f"t.csv --centres c.csv --steps 0 --json {same} {log}", t=old)
        assert (found["sizes"], found["standardized"]) == (user.snapshot.counts.tolist(), True)
        assert "--model" in run(f"n.csv --centres c.csv --steps 0 {same} {log}", n=new)
    assert "--model" in run(f"t.csv --centres c.csv --no-standardize {log}")
    assert "--model" in run("t.csv --centres c.csv --log y")


@pytest.mark.parametrize(("spread", "axis"), [(2, "km to the east"), (40, "longitude")])
def test_a_weighted_map_has_a_model_and_a_report(launch, run, tmp_path, spread, axis):
    random = np.random.default_rng(0)
    places = (random.uniform(-spread, spread, (60, 2)) + np.array([45, 20])).round(3)
    rows = "".join(f"{y},{x},{random.integers(9)}\n" for y, x in places)
    (tmp_path / "map.csv").write_text("latitude,longitude,people\n" + rows)
    user = launch()
    user.open(tmp_path / "map.csv")
    user.window.session.compute("", lambda now, task: column_edits.set_weights(now, 2, task))
    user.keys("End")
    user.menu("save_model", tmp_path / "m.json")
    assert run("map.csv --model m.json --json")["predictions"] == user.class_names_by_row()
    user.menu("export_report", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert (f">{axis}<" in page, "weighted by people" in page) == (True, True)


def test_saved_details_are_kept_up_to_date_or_taken_out(six, tmp_path):
    path = tmp_path / "six.csv"
    six.keys("End")
    six.menu("save_details")
    six.menu("save_as", path)
    six.menu("save_details")
    six.open(path)
    assert six.state.column_names == ["x", "y"]
    six.drag((3.75, 3), (4, 3))
    distance = np.linalg.norm(six.snapshot.centres[1] - (3, 4))
    six.menu("save")
    header, *rows = path.read_text().split()
    assert header == "x,y,voronoi_distance,voronoi_silhouette,voronoi_class"
    assert float(rows[3].split(",")[2]) == pytest.approx(distance)
    assert distance > 1.3
    six.menu("save_details")
    six.menu("save")
    assert path.read_text().split()[:2] == ["x,y,voronoi_class", "1,1,1"]
