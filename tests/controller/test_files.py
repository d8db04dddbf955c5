import shutil
from pathlib import Path

import pytest
import xlsxwriter
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from tests.driver import LEFT, PLAIN, Button
from tests.exact import SIX_POINTS
from voronoi_gui.bundle import bundled

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture
def penguins(tmp_path):
    return Path(shutil.copy(bundled("resources/samples/penguins.csv"), tmp_path))


def test_saving_keeps_every_row_and_reopening_brings_the_result_back(launch, penguins):
    original, user = penguins.read_text().splitlines(), launch()
    user.open(penguins)
    assert (user.text("Number of points"), user.text("Skipped rows")) == (
        "342 points",
        "2 rows skipped",
    )
    user.choose("Column on the y axis", "body_mass_g")
    assert user.state.standardized
    user.keys("End", "Ctrl+S")
    figures, labels = user.figures, user.labels
    saved = [line.rpartition(",") for line in penguins.read_text().splitlines()]
    assert [line[0] for line in saved] == original
    assert [int(line[2]) - 1 for line in saved[1:] if line[2]] == labels
    assert not user.window.isWindowModified()
    user.keys("Ctrl+N")
    user.open(penguins)
    assert (user.figures, user.labels, user.snapshot.can_step) == (figures, labels, False)


def test_skipped_rows_are_listed_by_line(launch, penguins):
    user = launch()
    user.open(penguins)
    user.push("Skipped rows")
    assert "line 5 and line 273" in user.messages()[0]


def test_lines_that_are_not_rows_are_named(launch, tmp_path):
    (tmp_path / "a.csv").write_text("Survey\nx,y\n1,2\n# moved\n3,4\n5,7\n")
    user = launch()
    user.open(tmp_path / "a.csv")
    assert user.text("Status") == "Read as titles, units or comments: lines 1 and 4."


def test_unsaved_work_is_not_lost_without_a_prompt(six, tmp_path, qtbot):
    six.click(4.5, 1)
    six.dialogs.answers = [Button.Cancel, Button.Cancel, Button.Save]
    six.keys("Ctrl+N")
    assert not six.window.close()
    assert len(six.points) == 7
    six.dialogs.paths = [tmp_path / "seven"]
    six.window.close()
    qtbot.waitUntil(six.window.isHidden)
    assert len((tmp_path / "seven.csv").read_text().splitlines()) == 8


def test_a_failed_save_keeps_the_window_open(six, tmp_path):
    six.click(4.5, 1)
    six.dialogs.answers, six.dialogs.paths = [Button.Save], [tmp_path / "missing" / "a.csv"]
    six.window.close()
    six.wait()
    assert six.messages()
    assert six.window.isVisible()
    assert six.window.isWindowModified()


def test_a_file_changed_on_disk_is_not_overwritten_unasked(launch, penguins):
    user = launch()
    user.open(penguins)
    penguins.write_text("someone else's work")
    user.dialogs.answers = [Button.No]
    user.keys("Space", "Ctrl+S")
    assert "changed on disk" in user.dialogs.asked[0]
    assert penguins.read_text() == "someone else's work"


@pytest.mark.parametrize("name", ["words.csv", "damaged.voronoi", "absent.csv"])
def test_a_bad_file_leaves_the_document_untouched(six, tmp_path, name):
    if name != "absent.csv":
        (tmp_path / name).write_text("Dear <b>reader</b>\nthis is no table\n")
    state = six.state
    six.open(tmp_path / name)
    assert len(six.messages()) == 1
    assert six.state is state


def test_an_ambiguous_file_gets_the_preview(launch, tmp_path):
    path, user = tmp_path / "a.csv", launch()
    path.write_text("x;y\n1,234;2,500\n3,125;4,750\n")
    user.in_next_dialog(lambda dialog: user.choose("Decimal mark", "Comma (1.234,5)", dialog))
    user.open(path)
    assert user.points.tolist() == [[1.234, 2.5], [3.125, 4.75]]


def test_accepting_the_preview_as_it_is_opens_what_it_shows(launch, tmp_path):
    path, user, shown = tmp_path / "a.csv", launch(), []
    path.write_text("x;y\n1,234;2,500\n3,125;4,750\n")

    def look(dialog):
        user.qtbot.waitUntil(lambda: dialog.options.decimal is not None)
        shown.append(float(user.control("Preview", dialog).model().index(0, 0).data()))

    user.in_next_dialog(look)
    user.open(path)
    assert [user.points[0, 0]] == shown


def test_a_workbook_offers_its_sheets_and_is_never_overwritten(launch, tmp_path):
    path, user = tmp_path / "book.xlsx", launch()
    with xlsxwriter.Workbook(path) as book:
        for name, rows in (("first", [[9, 9], [8, 7]]), ("second", SIX_POINTS)):
            sheet = book.add_worksheet(name)
            for index, row in enumerate([["x", "y"], *rows]):
                sheet.write_row(index, 0, row)
    content = path.read_bytes()
    user.in_next_dialog(lambda dialog: user.choose("Sheet", "second", dialog))
    user.open(path)
    assert user.points.tolist() == SIX_POINTS
    user.menu("save", tmp_path / "book.csv")
    assert path.read_bytes() == content
    assert (tmp_path / "book.csv").read_text("utf-8-sig").startswith("x,y,voronoi_class")


def test_dropping_a_file_opens_it_and_makes_it_recent(six):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(CASES / "csv/excel-polish.csv")])
    six.window.dropEvent(QDropEvent(QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    six.wait()
    assert six.control("Column on the x axis").currentText() == "długość"
    six.keys("Ctrl+N")
    recent = six.window.commands.menus["recent"]
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    six.wait()
    assert six.points[0].tolist() == [1.5, 2.25]


def test_a_workspace_opens_as_it_was_left(launch, six, tmp_path):
    six.keys("Space", "Ctrl+D", "Space", "Shift+Space", "M")
    six.wheel(3, 3, 2)
    six.menu("save_workspace", tmp_path / "lecture.voronoi")
    user = launch()
    user.open(tmp_path / "lecture.voronoi")
    assert (user.figures, user.text("Step number")) == (six.figures, "1 of 2")
    assert user.canvas.view.box == pytest.approx(six.canvas.view.box, abs=0.05)
    assert user.control("Pinned partitions").item(0).text() == "P"
    assert user.window.commands["spokes"].isChecked()


def test_pins_stay_unsaved_after_saving_a_table(six, tmp_path):
    six.keys("Ctrl+D")
    six.menu("save", tmp_path / "six.csv")
    assert six.window.isWindowModified()


def test_a_draft_goes_once_nothing_is_unsaved_and_comes_back_with_an_edit(six, qtbot, tmp_path):
    drafts = tmp_path / "home/voronoi-gui/recovery"
    for _ in range(2):
        six.click(2.5, 3.5)
        qtbot.waitUntil(lambda: any(drafts.glob("*.draft/*")))
        six.keys("Ctrl+Z")
        qtbot.waitUntil(lambda: not any(drafts.iterdir()))


def test_a_draft_is_offered_after_a_crash_but_never_while_its_window_lives(
    launch, six, qtbot, tmp_path
):
    six.click(4.5, 1)
    drafts = tmp_path / "home/voronoi-gui/recovery"
    qtbot.waitUntil(lambda: any(drafts.glob("*.draft/*")))
    six.wait()
    user = launch()
    user.window.recovery.offer()
    assert not user.dialogs.asked
    shutil.copytree(next(drafts.glob("*.draft")), drafts / "0-crashed.draft")
    user.dialogs.answers = [Button.Open]
    user.window.recovery.offer()
    user.wait()
    assert user.points.tolist() == six.points.tolist()
    assert user.window.isWindowModified()
    user.window.close()
    six.window.close()
    assert not any(drafts.iterdir())


def test_pasting_from_a_spreadsheet_and_copying_back(launch):
    user, clipboard = launch(), QApplication.clipboard()
    clipboard.setText("name\twidth\theight\na\t1,5\t2\nb\t3\t4,25\n")
    user.keys("Ctrl+V")
    clipboard.setText("50.5\t60")
    user.keys("Ctrl+V")
    assert user.points.tolist() == [[1.5, 2], [3, 4.25], [50.5, 60]]
    assert user.canvas.view.box[3] > 60
    user.keys("Ctrl+C")
    assert clipboard.text().splitlines()[:2] == [
        "name\twidth\theight\tvoronoi_class",
        f"a\t1,5\t2\t{user.labels[0] + 1}",
    ]
    user.keys("Ctrl+V")
    assert len(user.points) == 6


def test_users_text_stays_text(launch, tmp_path):
    path, user = tmp_path / "a.csv", launch()
    path.write_text("size <5mm,<b>\n1.5,2\n2.5,4\n4.5,3\n")
    user.open(path)
    titles = [user.canvas.getAxis(side).label.toPlainText().strip() for side in ("bottom", "left")]
    assert titles == ["size <5mm", "<b>"]
