import gc
import os
import threading

import pytest

os.environ["LANGUAGE"] = "en"
os.environ["QT_QPA_PLATFORM"] = os.environ.get("VORONOI_TEST_PLATFORM", "offscreen")


def pytest_runtest_logfinish():
    gc.unfreeze()


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch):
    """Opens windows with settings of their own, and fails a test that leaks a widget or thread."""
    from PySide6.QtCore import QEvent, QSettings, QStandardPaths
    from PySide6.QtWidgets import QApplication

    from tests.driver import Dialogs, User
    from voronoi_gui import show

    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "home"))
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path / "home"))
    dialogs, users = Dialogs(monkeypatch), []
    widgets = len(QApplication.allWidgets())
    gc.freeze()  # a closed window collects garbage, and need not look through all that is older

    def launch(points=(), centres=None, **options):
        users.append(User(qtbot, show(points, centres, **options), dialogs))
        return users[-1]

    yield launch
    for user in users:
        user.leave()
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for thread in threading.enumerate():
        if thread.name.startswith("voronoi-"):
            thread.join(60)
            assert not thread.is_alive()
    assert len(QApplication.allWidgets()) <= widgets


@pytest.fixture
def six(launch):
    """The six points, with the start that reaches P."""
    from tests.exact import SIX_POINTS

    return launch(SIX_POINTS, [[1, 1], [2, 2]])
