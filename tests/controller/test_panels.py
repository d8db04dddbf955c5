import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix

from tests.driver import LEFT, PLAIN
from tests.exact import SIX_POINTS
from voronoi_gui.controller.panels.base import Panel


def cells(view):
    model = view.model()
    columns = range(model.columnCount())
    return [[model.index(i, j).data() for j in columns] for i in range(model.rowCount())]


def eventually(user, name, words):
    user.qtbot.waitUntil(lambda: words in user.text(name), timeout=15_000)


def test_the_rail_shows_one_panel_at_a_time_and_builds_none_before_it_is_seen(six):
    assert not six.window.findChildren(Panel)
    six.push("Data panel")
    table = six.control("Data")
    assert table.width() > six.canvas.width() + 300
    six.push("Working panel")
    assert (table.isVisible(), len(six.window.findChildren(Panel))) == (False, 2)
    six.push("Working panel")
    assert six.control("Classes").isVisible()


def test_a_hidden_table_takes_no_keys(six):
    six.keys("Ctrl+1")
    six.click_cell(six.control("Data"), 0, 0)
    six.keys("Ctrl+D", "2", "Return")
    assert six.points.tolist() == SIX_POINTS


@pytest.mark.parametrize("between", ["\t", "\n"])
def test_typing_in_the_six_points(launch, between):
    user = launch()
    user.keys("Ctrl+1")
    user.type("".join(f"{x}{between}{y}\n" for x, y in SIX_POINTS))
    assert user.points.tolist() == SIX_POINTS


def test_the_tables_selection_is_the_canvass(six):
    six.keys("Ctrl+1")
    table = six.control("Data")
    six.click(4, 3)
    assert table.selected_positions().tolist() == [4]
    six.click_cell(table, 2, 2)
    assert six.window.presenter.scene.selection.tolist() == [2]
    six.type("1\n")
    assert six.labels == [0, 1, 0, 1, 1, 1]
    six.click_cell(table, 0, 0)
    six.type("n/a\n")
    assert (cells(table)[0], six.text("Skipped rows")) == (["n/a", "1", "skipped"], "1 row skipped")


def test_letters_typed_into_the_table_are_not_shortcuts(six):
    six.keys("Ctrl+1")
    six.click_cell(six.control("Data"), 0, 2)
    six.type("red\n")
    assert six.snapshot.class_names == ("1", "2", "red")


def test_pasting_over_cells(six):
    six.keys("Ctrl+1")
    six.click_cell(six.control("Data"), 5, 0)
    QApplication.clipboard().setText("7,5\t8\n9\t10\n")
    six.keys("Ctrl+V")
    assert six.points[5:].tolist() == [[7.5, 8], [9, 10]]


def test_the_working_follows_a_step_and_is_copied(six, qtbot):
    six.keys("Ctrl+2", "Space")
    qtbot.waitUntil(lambda: "4/3 ≥ 37/30 ≥ 23/24" in six.control("Working").toPlainText())
    six.push("Copy LaTeX")
    assert r"\frac{23}{24}" in QApplication.clipboard().text()


def test_comparing_p_with_q(six):
    six.keys("End", "Ctrl+D")
    six.drag((3.75, 3), (4.6, 2.4))
    six.drag((1.5, 1.5), (2.4, 2.6))
    six.keys("End", "Ctrl+D")
    eventually(six, "Comparison", "P is better than Q")
    assert "23/24 ≈ 0.958333 against 35/24 ≈ 1.45833" in six.text("Comparison")
    assert "23/4 = 5.75 for P, and 35/4 = 8.75 for Q" in six.text("Comparison")
    assert "differ on 2 points: 3 and 4" in six.text("Comparison")
    assert "Adjusted Rand index: -0.07143" in six.text("Comparison")
    assert six.window.presenter.scene.highlighted.tolist() == [2, 3]
    pins = six.control("Pinned partitions")
    six.click_cell(pins, 0)
    assert six.figures[1] == "0.958333"
    six.in_next_dialog(lambda dialog: QTest.keyClicks(six.control("Name", dialog), "best"))
    six.push("Rename")
    six.come_back()
    six.click(4.5, 1)
    six.qtbot.waitUntil(lambda: pins.item(0).text() == "best (data changed)")
    six.keys(*["Ctrl+Z"] * 4)
    assert [pin.name for pin in six.state.pins] == ["P"]


def test_all_partitions_of_the_six_points(six):
    six.keys("Ctrl+4")
    assert six.text("Number of partitions") == "31 partitions, 4 fixed points"
    table = six.control("All partitions")
    assert cells(table)[0] == [
        "1",
        "23/24 ≈ 0.958333",
        "●",
        "{1,2} {3,4,5,6}",
        "23/4 = 5.75",
        "13/8 = 1.625",
    ]
    six.push("Fixed points only")
    assert [row[1].split()[0] for row in cells(table)] == ["23/24", "35/24", "32/15", "20/9"]
    six.click_cell(table, 1)
    assert six.figures[1] == "1.45833"
    six.sample("Blobs")
    eventually(six, "Number of partitions", "about 3.0 × 10⁵⁶")


def test_discriminating_the_penguins(launch, tmp_path):
    user = launch()
    user.sample("Palmer")
    user.keys("Ctrl+5")
    user.choose("Reference classes", "species")
    eventually(user, "Errors", "Adjusted Rand index")
    assert user.state.rule is None
    assert len(user.snapshot.centres) == 3
    header = user.control("Confusion matrix").verticalHeader()
    assert header.width() > header.fontMetrics().horizontalAdvance("Chinstrap")
    user.choose("Rule", "Linear rule")
    species = user.state.reference.labels_of(user.snapshot.space.cloud.rows)
    predicted = LinearDiscriminantAnalysis().fit(user.points, species).predict(user.points)
    eventually(user, "Errors", f"learning data: {(predicted != species).sum()} of 342")
    shown = np.array(cells(user.control("Confusion matrix")), dtype=int)
    assert shown.tolist() == confusion_matrix(species, predicted).tolist()
    user.click(56, 180)
    assert user.text("Status").endswith("is in class Chinstrap.")
    assert len(user.points) == 342
    source = tmp_path / "new.csv"
    source.write_text("flipper_length_mm,bill_length_mm\n220,48\n,40\n185,36\n")
    user.dialogs.paths = [source, tmp_path / "out.csv", tmp_path / "clicked.csv"]
    user.push("Classify a File")
    assert (tmp_path / "out.csv").read_text().split()[1:] == [
        "220,48,Gentoo",
        ",40,",
        "185,36,Adelie",
    ]
    user.qtbot.waitUntil(user.control("Save New Points").isEnabled)
    user.push("Save New Points")
    assert (tmp_path / "clicked.csv").read_text().split()[1].endswith(",Chinstrap")
    user.choose("Rule", "None: show the clustering")
    eventually(user, "Errors", "Adjusted Rand index")
    user.keys(*["Ctrl+Z"] * 5)
    assert user.state.reference is None


def test_choosing_k(launch):
    random = np.random.default_rng(0)
    user = launch(
        np.repeat([[0, 0], [9, 0], [0, 9], [9, 9]], 8, axis=0) + random.normal(size=(32, 2))
    )
    user.keys("Ctrl+6")
    user.qtbot.waitUntil(lambda: user.text("Suggested k") == "Suggested: k = 4.", timeout=120_000)
    user.push("Use Suggestion")
    assert user.snapshot.counts.tolist() == [8] * 4
    chart = user.control("Silhouette")
    QTest.mouseClick(chart, LEFT, PLAIN, QPoint(chart.width() - 12, 40))
    assert user.state.k == 10


def test_find_best_and_prove_from_q(six):
    six.sample("Six points, stuck")
    six.keys("End", "B")
    assert six.text("Verdict") == "Found a partition 34.3 % better than yours (1.45833)."
    six.push("Search Longer")
    assert six.text("Verdict") == "The search found nothing better."
    six.push("Prove")
    assert six.text("Verdict").startswith("Best possible")
    six.keys("Ctrl+Z")
    six.keys("O")
    assert six.text("Verdict").startswith("A better one exists")
    assert six.figures[1] == "0.958333"


def test_an_edit_drops_a_search_under_way(launch):
    points = np.random.default_rng(0).uniform(size=(3000, 2))
    user = launch(points, points[:30])
    user.keys("B", "[", wait=False)
    user.wait()
    assert user.state.k == 29


def test_iris_on_four_columns(launch):
    user = launch()
    user.sample("Iris")
    assert "4 columns" in user.text("About the picture")
    user.keys("B")
    assert user.snapshot.inertia.within * 150 == pytest.approx(78.8514, abs=1e-4)
    user.choose("Column on the x axis", "petal_length_cm")
    before = user.snapshot.centres[0]
    user.drag((before[2], before[1]), (3.2, 4))
    assert user.snapshot.centres[0] == pytest.approx([before[0], 4, 3.2, before[3]], abs=0.02)
    user.push("Principal Plane")
    assert "92.5 %" in user.canvas.getAxis("bottom").label.toPlainText()

    user.push("Columns in use")
    for column in (0, 1):
        user.click_cell(user.control("Columns"), column, 0)
        user.keys("Space")
    assert user.state.column_names == ["petal_length_cm", "petal_width_cm"]
    assert user.snapshot.has_cells
