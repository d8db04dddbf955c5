"""The Data panel: typing, pasting, sorting, finding, and its frozen columns."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT, PLAIN
from tests.exact import SIX_POINTS
from voronoi_gui.views.dialogs.file_choosers import with_ending

TOWNS = """name,x,y,voronoi_class
Oslo,10.5,1.5,2
bergen,9.5,2.5,1
Ålesund,,3.5,
Bodø,100.5,4.5,2
Molde,-3.5,5.5,1
"""


@pytest.fixture
def towns(launch, tmp_path):
    (tmp_path / "towns.csv").write_text(TOWNS, "utf-8")
    user = launch()
    user.open(tmp_path / "towns.csv")
    user.keys("Ctrl+1")
    return user


def shown(user, column=0):
    model = user.control("Data").model()
    return [model.index(place, column).data() for place in range(model.rowCount() - 1)]


def in_file(user, column):
    sheet = user.state.sheet
    return [sheet.text(sheet.row_at(position), column) for position in range(sheet.n_rows)]


def click_title(user, column):
    titles = user.control("Data").horizontalHeader()
    middle = titles.sectionViewportPosition(column) + titles.sectionSize(column) // 2
    QTest.mouseClick(titles.viewport(), LEFT, PLAIN, QPoint(middle, 5))
    user.wait()


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.keys("Ctrl+V")


def test_clicks_sort_up_then_down_then_as_in_the_file(towns):
    click_title(towns, 1)
    assert shown(towns, 1) == ["-3.5", "9.5", "10.5", "100.5", ""]
    assert towns.control("Data").model().headerData(0, Qt.Orientation.Vertical) == "5"
    click_title(towns, 1)
    assert shown(towns, 1) == ["100.5", "10.5", "9.5", "-3.5", ""]
    click_title(towns, 1)
    assert shown(towns) == in_file(towns, 0)
    click_title(towns, 0)
    assert shown(towns) == ["Ålesund", "bergen", "Bodø", "Molde", "Oslo"]
    assert not len(towns.window.session.document.selection)


def test_the_live_class_hides_the_files_and_sorts(towns):
    table = towns.control("Data")
    assert (table.isColumnHidden(3), table.frozen[-1]) == (True, 4)
    assert not table.model().index(0, 4).data(Qt.ItemDataRole.DecorationRole).isNull()
    click_title(towns, 4)
    assert shown(towns, 4) == ["1", "1", "2", "2", "skipped"]
    towns.click_cell(table, 0, 4)
    towns.type("2\n")
    assert shown(towns)[:2] == ["bergen", "Molde"]  # a row does not run away from the typist
    assert towns.class_names_by_row() == ["2", "2", "", "2", "1"]


def test_the_order_by_class_follows_a_step(six):
    six.keys("Ctrl+1")
    click_title(six, 2)
    click_title(six, 2)
    six.menu("step")
    assert shown(six, 2) == sorted(six.class_names_by_row(), reverse=True)


def test_edits_hit_the_right_rows_while_sorted_and_saving_keeps_the_files_order(towns, tmp_path):
    table = towns.control("Data")
    click_title(towns, 1)
    towns.click_cell(table, 0, 2)
    towns.type("7\n")
    paste(towns, "8\n9")
    assert in_file(towns, 2) == ["9", "8", "3.5", "4.5", "7"]
    towns.click_cell(table, 1, 1)
    towns.menu("lock")
    towns.keys("Del")
    assert shown(towns) == ["Molde", "Oslo", "Bodø", "Ålesund"]
    towns.click_cell(table, 3, 1)
    paste(towns, "1\t2\n3\t4")
    assert in_file(towns, 1) == ["10.5", "1", "100.5", "-3.5", "3"]
    towns.keys("Ctrl+Z", "Ctrl+Z")
    assert shown(towns) == ["Molde", "bergen", "Oslo", "Bodø", "Ålesund"]
    towns.menu("save")
    lines = (tmp_path / "towns.csv").read_text("utf-8").splitlines()
    assert [line.split(",")[0] for line in lines[1:]] == in_file(towns, 0)


def test_the_selection_is_linked_while_sorted(six):
    six.keys("Ctrl+1")
    table = six.control("Data")
    six.click(4, 3)
    click_title(six, 0)
    click_title(six, 0)
    assert table.selected_positions().tolist() == [1]
    six.click_cell(table, 0, 0)
    assert six.window.presenter.scene.selection.tolist() == [5]


def test_finding_goes_round_in_the_order_shown(towns):
    document = towns.window.session.document
    click_title(towns, 1)
    towns.keys("Ctrl+F")
    towns.type("O")
    seen = [(towns.text("Rows found"), *document.selection)]
    for keys in ("Return", "F3", "Shift+Return"):
        towns.keys(keys)
        seen.append((towns.text("Rows found"), *document.selection))
    assert seen == [("1 of 3", 4), ("2 of 3", 0), ("3 of 3", 3), ("2 of 3", 0)]
    towns.push("Previous match")
    towns.push("Previous match")
    assert towns.text("Rows found") == "3 of 3"
    towns.type("z")
    assert towns.text("Rows found") == "No match"
    towns.keys("Esc")
    assert (towns.control("Data").hasFocus(), towns.text("Rows found")) == (True, "")


def test_the_class_stays_in_view_and_a_cell_comes_back_before_it_takes_keys(launch):
    user = launch([[row + column for column in range(40)] for row in range(99)])
    user.keys("Ctrl+1")
    table = user.control("Data")
    user.click_cell(table, 0, 0)
    table.across.setValue(table.across.maximum())
    table.scrollToBottom()
    assert (table.columnAt(5), table.isColumnHidden(0)) == (40, True)
    assert table.columnViewportPosition(39) + table.columnWidth(39) <= table.viewport().width()
    user.type("7")
    assert table.viewport().rect().contains(QApplication.focusWidget().geometry())
    user.type("\t")
    user.keys(*["Right"] * 30, *["Left"] * 29)
    assert (user.points[0, 0], table.currentIndex().column()) == (7, 2)
    assert not table.isColumnHidden(2)


def test_one_column_can_be_typed_until_a_y_is(launch):
    user = launch()
    user.keys("Ctrl+1")
    user.type("2\n\n4\n10\n")
    assert user.points.tolist() == [[2], [4], [10]]
    user.click_cell(user.control("Data"), 1, 1)
    user.type("5\n")
    assert user.points.tolist() == [[4, 5]]
    user.keys("Ctrl+Z")
    assert user.points.tolist() == [[2], [4], [10]]


def test_an_exercise_opens_and_takes_more_points(launch):
    user = launch()
    paste(user, "A1(2, 10), A2(2, 5) and A3(8, 4)")
    paste(user, "B = (1/2; −1,5)")
    assert in_file(user, 0) == ["A1", "A2", "A3", "B"]
    assert user.points.tolist() == [[2, 10], [2, 5], [8, 4], [0.5, -1.5]]
    paste(user, "{1, 2}")
    assert "have 1 coordinate, but those here have 2" in user.messages()[0]


def test_names_are_dropped_where_no_column_labels_the_rows(six):
    six.keys("Ctrl+1")
    six.click_cell(six.control("Data"), 6, 0)
    paste(six, "A(7, 8), B(9, 10)")
    assert six.points.tolist() == [*SIX_POINTS, [7, 8], [9, 10]]


def test_a_packed_files_name_loses_both_endings(tmp_path):
    names = [with_ending(tmp_path / name, ".csv").name for name in ("a.tsv.GZ", "a.1.json", "a.gz")]
    assert names == ["a.csv", "a.1.csv", "a.csv"]


def test_the_name_is_frozen_wherever_the_file_has_it(launch, tmp_path):
    (tmp_path / "a.csv").write_text(
        "x,name,y\n1.5,Oslo,2.5\n3.5,Molde,4.5\n7.5,Bodø,0.5\n", "utf-8"
    )
    user = launch()
    user.open(tmp_path / "a.csv")
    user.keys("Ctrl+1")
    table = user.control("Data")
    assert (table.frozen, table.moving) == ([1, 3], [0, 2])
    user.click_cell(table, 0, 0)
    paste(user, "8\t9")
    user.click_cell(table, 3, 1)
    user.type("Alta\t5\t6\n")
    assert in_file(user, 1) == ["Oslo", "Molde", "Bodø", "Alta"]
    assert user.points[[0, 3]].tolist() == [[8, 9], [5, 6]]
