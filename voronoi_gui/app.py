"""Wires the model, the views and the controllers into a window."""

import argparse
import signal
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from numpy.typing import ArrayLike
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from voronoi_gui.controller.centres import Centres
from voronoi_gui.controller.clipboard import Clipboard
from voronoi_gui.controller.columns import Columns
from voronoi_gui.controller.docks.choose_k import ChooseKPanel
from voronoi_gui.controller.docks.compare import ComparePanel
from voronoi_gui.controller.docks.data import DataPanel
from voronoi_gui.controller.docks.discrimination import DiscriminationPanel
from voronoi_gui.controller.docks.manager import Desk, Docks
from voronoi_gui.controller.docks.partitions import PartitionsPanel
from voronoi_gui.controller.docks.working import WorkingPanel
from voronoi_gui.controller.enabling import Enabling
from voronoi_gui.controller.exporting import Exporting
from voronoi_gui.controller.opening import Opened, Opening
from voronoi_gui.controller.playback import Playback
from voronoi_gui.controller.preferences import Preferences
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.recovery import Recovery
from voronoi_gui.controller.runtime import ThreadManners, report_faults_in
from voronoi_gui.controller.saving import Saving
from voronoi_gui.controller.searching import Searching
from voronoi_gui.controller.session import Session
from voronoi_gui.controller.tools import Tools
from voronoi_gui.model import class_edits
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.opening import array_state
from voronoi_gui.model.samples import FIRST_SAMPLE, SAMPLES
from voronoi_gui.views.dialogs.help import show_shortcuts, show_theory
from voronoi_gui.views.dialogs.messages import tell
from voronoi_gui.views.main_window import MainWindow

_open_windows: set["Window"] = set()  # so that a window outlives the caller's reference to it


class Window(MainWindow):
    """The main window with everything behind it."""

    def __init__(self) -> None:
        super().__init__()
        self._manners = ThreadManners(self)
        self.session = session = Session(self)
        self.presenter = presenter = Presenter(self, session)
        preferences = Preferences(self, presenter)
        saving = Saving(self, session, preferences)
        self.opening = Opening(self, session, presenter, preferences, saving)
        self.recovery = Recovery(self, session, self.opening)
        panels = {
            "dock_data": DataPanel,
            "dock_working": WorkingPanel,
            "dock_compare": ComparePanel,
            "dock_partitions": PartitionsPanel,
            "dock_discrimination": DiscriminationPanel,
            "dock_choose_k": ChooseKPanel,
        }
        # Each of these belongs to the window from here on.
        Docks(Desk(self, session, presenter), panels)
        Playback(self, session, presenter)
        Exporting(self, session, presenter, saving)
        Clipboard(self, session, presenter, self.opening)
        for controller in (Tools, Centres, Columns, Searching, Enabling):
            controller(self, session)
        self.commands.bind(
            undo=session.document.undo,
            redo=session.document.redo,
            stop=session.jobs.stop,
            pin=self._pin,
            theory=lambda: show_theory(self),
            shortcuts=lambda: show_shortcuts(self),
            about=self._about,
        )
        self.closed.connect(self._shut_down)
        session.load(session.snapshot, "Untitled")
        preferences.restore_layout()
        _open_windows.add(self)

    def _pin(self) -> None:
        self.session.compute("Pin Partition", lambda now, _: class_edits.pin(now), passes=2)
        self.docks["dock_compare"].show()
        self.docks["dock_compare"].raise_()

    def _about(self) -> None:
        credits = "\n".join(sample.credit for sample in SAMPLES if sample.credit)
        text = f"voronoi-gui {metadata.version('voronoi-gui')}\nSee and steer k-means.\n\n{credits}"
        tell(self, text, warning=False)

    def _shut_down(self) -> None:
        self.session.jobs.close()
        self.recovery.close()
        self._manners.close()
        _open_windows.discard(self)


def show(points: ArrayLike, centres: ArrayLike | None = None) -> Window:
    """Open the main window on (n, p) points, and return it without blocking."""
    snapshot = evaluate(array_state(points, centres))
    _application()
    window = Window()
    window.opening.load("Untitled", lambda _: Opened(snapshot, "Untitled"), quick=True)
    window.show()
    return window


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="voronoi-gui", description="See and steer k-means.")
    parser.add_argument("file", nargs="?", type=Path, help="a table or a .voronoi workspace")
    path = parser.parse_args(arguments).file
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = _application()
    window = Window()
    report_faults_in(window)
    if path is None:
        window.opening.open_sample(FIRST_SAMPLE)
    else:
        window.opening.open(path)
    window.show()
    QTimer.singleShot(0, window, window.recovery.offer)
    return application.exec()


def _application() -> QApplication:
    application = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(application, QApplication)
    if application.style().name() != "fusion":
        application.setStyle("Fusion")  # the one style that follows a palette on every system
    application.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
    return application
