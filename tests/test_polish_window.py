"""The window in Polish, and changing its language while it runs."""

import re
from zipfile import ZipFile

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialogButtonBox,
    QLabel,
    QScrollArea,
    QTableView,
    QTextBrowser,
)

from tests.driver import User
from tests.exact import SIX_POINTS
from voronoi_gui.app import Window
from voronoi_gui.controller.language import speak, wanted_language
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.manual import Manual
from voronoi_gui.views.menus import PANELS
from voronoi_gui.views.panels.classes.table import CENTRE
from voronoi_gui.views.panels.columns.table import Field, widest_texts
from voronoi_gui.views.theme import DARK, theme_of


@pytest.fixture(autouse=True)
def _english_afterwards(qapp):
    yield
    speak("en")


@pytest.fixture
def user(launch, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "pl")
    return launch([[x + 0.5, y] for x, y in SIX_POINTS], [[1.234, 1], [2, 2]])


def table(user, name):
    found = user.window.findChildren(QTableView)
    return next(each for each in found if each.accessibleName() == tr(name)).model()


def test_every_panel_fits_and_has_no_decimal_point(user):
    user.keys("Space")
    for panel in PANELS:
        user.window.show_panel(panel.name)
        user.wait()
        texts = []
        for kind in (QLabel, QAbstractButton, QTextBrowser, QScrollArea):
            for each in filter(kind.isVisible, user.window.findChildren(kind)):
                if kind is QScrollArea:
                    assert not each.horizontalScrollBar().maximum(), panel.name
                else:
                    texts.append(each.toPlainText() if kind is QTextBrowser else each.text())
                if kind is QAbstractButton:
                    assert each.width() >= each.sizeHint().width(), each.text()
        assert not re.search(r"\d\.\d", " ".join(texts)), panel.name


def test_the_columns_have_room_for_their_words(user):
    user.window.show_panel("columns")
    view = table(user, "Columns").parent()
    for field, texts in widest_texts().items():
        widest = max(map(view.fontMetrics().horizontalAdvance, texts))
        assert view.columnWidth(field) >= widest + 10  # a cell's margins
    assert view.columnWidth(Field.NAME) > 100


def test_a_centre_s_editor_reads_back(user):
    model = table(user, "Classes")
    text = model.index(0, CENTRE).data(Qt.ItemDataRole.EditRole)
    assert text == "1,234; 1"
    model.setData(model.index(0, CENTRE), text + ",5")
    user.wait()
    assert user.snapshot.centres[0].tolist() == [1.234, 1.5]


def test_cells_are_shown_typed_and_found_with_a_comma_and_saved_as_they_were(user, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("x,y\n1.5,1\n2.5,2\n3.75,4\n")
    user.open(path)
    user.keys("Ctrl+1")
    view = user.control(tr("Data"))
    assert view.model().index(0, 0).data() == "1,5"
    for row, text in enumerate(["1,234", "1 234,5"]):
        view.model().setData(view.model().index(row, 0), text)
        user.wait()
    user.control(tr("Find a row")).setText("3,75")
    user.wait()
    assert view.currentIndex().row() == 2
    user.menu("save")
    assert [line.split(",")[0] for line in path.read_text().split()] == [
        *("x", "1.234", "1234.5", "3.75")
    ]


def test_a_missing_code_reads_back(user):
    user.window.show_panel("columns")
    model = table(user, "Columns")
    model.setData(model.index(0, Field.CODES), "1,5; -9,999")
    user.wait()
    assert (user.state.sheet.gaps.codes(0), user.snapshot.skipped) == ((-9.999, 1.5), 1)
    assert model.index(0, Field.CODES).data() == "-9,999; 1,5"


def test_help_is_polish_where_it_is_translated(user):
    titles = []
    for page in ("theory", "guide"):
        user.menu(page)
        manual = user.window.findChildren(Manual)[-1]
        titles.append(manual.document().firstBlock().text())
        manual.window().close()
    assert titles == ["Teoria", "Guide"]


def test_qt_s_buttons_are_polish(user):
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, user.window)
    assert box.buttons()[0].text() == "Anuluj"


def test_the_working_follows_the_theme(user):
    user.window.show_panel("working")
    user.menu("theme_dark")
    page = user.control(tr("Working")).toHtml()
    assert set(re.findall(r'<a href="row:\d+"><span[^>]* color:(#\w+)', page)) == {DARK.ink}


def test_the_language_changes_under_a_document_and_is_remembered(six, qtbot):
    first = Window()
    first.show()
    old = User(qtbot, first, six.dialogs)
    old.sample("Six points, reaching P")
    old.keys("Space")
    old.window.show_panel("working")
    old.menu("theme_dark")
    figures = old.figures
    actions = old.window.commands.menus["language"].actions()
    next(each for each in actions if each.text() == "Polski").trigger()
    shown = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    [window] = [each for each in shown if isinstance(each, Window) and each is not six.window]
    new = User(qtbot, window, six.dialogs)
    try:
        assert new.figures == [text.replace(".", ",") for text in figures]
        assert (window.panel, six.dialogs.asked) == ("working", [])
        assert theme_of(window) is DARK
        assert "Krok 1" in new.control("Rachunki").toPlainText()
        new.keys("Ctrl+Z")
        assert new.snapshot.run.position == 0
        assert wanted_language() == "pl"
        actions = window.commands.menus["language"].actions()
        assert [each.text() for each in actions if each.isChecked()] == ["Polski"]
    finally:
        new.leave()


def test_a_workspace_and_the_exported_summary_are_the_same(launch, monkeypatch, tmp_path):
    contents = []
    for language in ("en", "pl"):
        monkeypatch.setenv("LANGUAGE", language)
        user = launch([[x + 0.5, y] for x, y in SIX_POINTS], [[1.234, 1], [2, 2]])
        user.keys("Space")
        workspace, summary = (tmp_path / f"{language}.{end}" for end in ("voronoi", "csv"))
        user.menu("save_workspace", workspace)
        user.menu("export_summary", summary)
        with ZipFile(workspace) as archive:
            scene, *arrays = map(archive.read, archive.namelist())
        # The view's box follows the canvas, which longer words beside it make narrower.
        contents.append([re.sub(rb'"box": \[.*?\]', b"", scene), *arrays, summary.read_bytes()])
    assert contents[0] == contents[1]
