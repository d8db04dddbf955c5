"""The one QApplication."""

import os
import sys

from PySide6.QtCore import Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from voronoi_gui.core.checks import InputError
from voronoi_gui.translation import tr

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def application() -> QApplication:
    found = QApplication.instance() or _started()
    assert isinstance(found, QApplication)
    if found.style().name() != "fusion":
        found.setStyle("Fusion")  # the one style that follows a palette on every system
    found.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    return found


def _started() -> QApplication:
    """Without a display Qt aborts the process, which nothing can catch."""
    refusal = tr("There is no display for the window. voronoi-cluster works without one.")
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
        raise InputError(refusal)
    warnings: list[str] = []

    def listen(kind: QtMsgType, _: object, message: str) -> None:
        warnings.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"voronoi-gui: {refusal} ({warnings[0].splitlines()[0]})", file=sys.stderr)
            os._exit(2)

    usual = qInstallMessageHandler(listen)
    try:
        return QApplication(sys.argv[:1])
    finally:
        qInstallMessageHandler(usual)
