import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from voronoi_gui import core
from voronoi_gui.views.panels.columns.table import Field

RANDOM = np.random.default_rng(0)
INCOME, AGE = RANDOM.lognormal(10, 1, 60).round(1), RANDOM.uniform(20, 70, 60).round(1)
SCORE = RANDOM.uniform(1, 9, 60).round(2)


@pytest.fixture
def user(launch, tmp_path):
    rows = [f"P{i}x,{1000 + i},{INCOME[i]},{AGE[i]},{SCORE[i] if i else ''}" for i in range(60)]
    (tmp_path / "a.csv").write_text("\n".join(["name,id,income,age,score", *rows]))
    user = launch()
    user.open(tmp_path / "a.csv")
    user.push("Columns in use")
    return user


def cell(user, column, field):
    return user.control("Columns").model().index(column, field).data()


def pick(user, column, field, text):
    user.click_cell(user.control("Columns"), column, field)
    user.qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    box = QApplication.activePopupWidget().parent()
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    user.come_back()
    user.wait()


def test_a_swamping_column_is_standardised_until_the_user_says_otherwise(user):
    assert (user.text("Columns in use"), user.figures[0]) == ("2 of 4 columns · 2 notes", "2")
    assert [cell(user, 2, Field.SHARE), cell(user, 4, Field.GAPS)] == ["50.0 %", "1"]
    assert [cell(user, c, Field.ROLE) for c in (0, 1)] == ["names the rows", "not used: ids"]
    user.push("Keep the Units")
    user.push("Use All Measurements")
    assert (user.state.columns, user.state.standardized) == ((2, 3, 4), False)
    user.keys("Ctrl+Z", "Ctrl+Z")
    user.choose("Column on the x axis", "score")
    assert user.state.standardized == (AGE[1:].std() > 6 * SCORE[1:].std())


def test_gaps_can_be_named_and_filled(user):
    user.push("Use All Measurements")
    user.click_cell(user.control("Columns"), 3, Field.CODES)
    user.type(f"{AGE[5]}\n")
    assert user.snapshot.skipped == 1 + np.count_nonzero(AGE[1:] == AGE[5])
    user.control("Fill gaps with the median").click()
    user.wait()
    assert (user.snapshot.skipped, user.points[0, 2]) == (0, np.median(SCORE[1:]))
    assert cell(user, 4, Field.GAPS) == "1"


def test_logarithms_leave_tables_axes_and_files_in_the_users_units(user, tmp_path):
    pick(user, 2, Field.SCALING, "logarithm")
    user.keys("Ctrl+0", "End")
    labels = np.array(user.labels)
    points = np.column_stack([np.log(INCOME), AGE / AGE.std()])
    assert user.snapshot.inertia.within == pytest.approx(core.inertia(points, labels).within)
    shown = user.control("Classes").model().index(0, 4).data().strip("()").split(", ")
    assert float(shown[0]) == pytest.approx(np.exp(points[labels == 0, 0].mean()), rel=0.01)
    axis = user.canvas.getAxis("bottom")
    ticks = axis.tickValues(*axis.range, 600)[0][1]
    assert np.exp(ticks) == pytest.approx([float(text) for text in axis.tickStrings(ticks, 1, 1)])
    figures = user.figures
    user.menu("save_workspace", tmp_path / "a.voronoi")
    user.open(tmp_path / "a.voronoi")
    assert user.figures == figures
    user.keys("K")
    user.click(np.log(3000), 21)
    assert float(user.state.sheet.text(60, 2)) == pytest.approx(3000, rel=0.02)


def test_a_column_of_names_labels_the_rows(user):
    user.hover(INCOME.max(), AGE[INCOME.argmax()])
    user.keys("[", "[", "[")
    user.hover(INCOME.max(), AGE[INCOME.argmax()] + 0.3)
    assert user.text("Hover tip").startswith(f"P{INCOME.argmax()}x\n")
    pick(user, 1, Field.ROLE, "names the rows")
    assert user.state.row_name(3) == "1003"


def test_using_many_measurements_shows_their_principal_plane(launch, tmp_path):
    points = np.random.default_rng(0).normal(size=(40, 6)) * [1, 1, 1, 1, 3, 2]
    np.savetxt(tmp_path / "wide.csv", points, delimiter=",", header="a,b,c,d,e,f", comments="")
    user = launch()
    user.open(tmp_path / "wide.csv")
    user.push("Columns panel")
    user.push("Use All Measurements")
    variances = np.linalg.eigvalsh(np.cov(points.T))[::-1]
    assert user.state.plane.shares == pytest.approx(variances[:2] / variances.sum())
    user.keys("Ctrl+Z")
    assert user.state.shown_columns == user.state.columns == (0, 1)
