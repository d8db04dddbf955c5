import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser

from tests.exact import SIX_POINTS
from voronoi_gui.controller import compiling
from voronoi_gui.core.engine import loading
from voronoi_gui.views.dialogs.messages import report_faults_in


def test_a_launch_shows_a_sample_without_loading_anything_slow(tmp_path):
    script = """
import sys
from PySide6.QtCore import QTimer
from voronoi_gui import app

def look():
    (window,) = app._open_windows
    window.commands["step"].trigger()
    print(window.status.message.text(), {"numba", "polars", "scipy", "PIL"} & set(sys.modules))
    window.close()

app.application()
QTimer.singleShot(0, look)
app.main([])
"""
    nowhere = {"XDG_CONFIG_HOME": os.devnull, "XDG_DATA_HOME": os.devnull, "HOME": os.devnull}
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | nowhere, capture_output=True, text=True
    )
    assert done.stdout.startswith("Step 1:")
    assert done.stdout.endswith("set()\n")
    assert done.returncode == 0


def test_the_window_remembers_its_layout_and_theme(launch, six):
    six.keys("Ctrl+2", "T")
    six.menu("theme_dark")
    six.leave()
    user = launch(SIX_POINTS)
    assert user.control("Working").isVisible()
    assert user.window.presenter.scene.display.theme.dark
    assert not user.window.presenter.scene.display.trails


def test_an_unexpected_exception_shows_a_message_and_the_work_can_be_saved(
    six, tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_faults_in(six.window)
    six.window.commands.bind(fit=lambda: 1 / 0)
    six.keys("F")
    assert "ZeroDivisionError" in six.messages()[0]
    six.menu("save", tmp_path / "six.csv")
    assert len((tmp_path / "six.csv").read_text().splitlines()) == 7


def test_help_pages(six):
    six.menu("theory")
    six.menu("shortcuts")
    theory, shortcuts = six.window.findChildren(QTextBrowser)
    assert "J = JW + JM" in theory.toPlainText()
    assert "_" not in theory.toPlainText()
    assert "vertical-align:sub" in theory.toHtml()
    assert "Step\nSpace" in shortcuts.toPlainText()


def test_the_guide_has_its_pictures_and_leads_to_the_other_pages(six):
    six.menu("guide")
    guide = six.window.findChild(QTextBrowser)
    six.wait()
    assert "<img" in guide.toHtml()
    assert guide.horizontalScrollBar().maximum() == 0
    guide.anchorClicked.emit(QUrl("canvas.md#exported-pictures"))
    assert guide.window().windowTitle() == "The canvas"
    assert guide.verticalScrollBar().value() > 0
    guide.anchorClicked.emit(QUrl("api.md"))
    assert "find_best" in guide.toPlainText()
    for _ in range(2):
        six.control("Back", guide.window()).click()
    assert guide.window().windowTitle() == "Guide"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("platform", [{}, {"QT_QPA_PLATFORM": "xcb"}])
def test_no_display_is_said_in_one_line(platform):
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in names}
    line = [sys.executable, "-m", "voronoi_gui"]
    done = subprocess.run(line, env=environment | platform, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "no display" in done.stderr


def test_the_kernels_are_compiled_ahead_once_for_each_version(six, monkeypatch):
    calls = []
    monkeypatch.setattr(loading, "_run_apart", lambda own, _: calls.append(own))
    for digest, expected in ((1, 2), (1, 2), (2, 4)):
        monkeypatch.setattr(compiling, "core_digest", lambda digest=digest: digest)
        compiling.compile_once(six.window.session.jobs)
        six.qtbot.waitUntil(lambda: six.window.session.jobs.idle)
        assert len(calls) == expected
    assert calls[0] == "load_tree(False)"
