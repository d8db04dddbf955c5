"""Wires the model, the views and the controllers into a window."""

import argparse
import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike
from PySide6.QtCore import QEventLoop, QTimer

from voronoi_gui.controller.canvas.tools import Tools
from voronoi_gui.controller.centres import Centres
from voronoi_gui.controller.columns import Columns
from voronoi_gui.controller.compiling import compile_once
from voronoi_gui.controller.enabling import Enabling
from voronoi_gui.controller.files.clipboard import Clipboard
from voronoi_gui.controller.files.exercising import Exercising
from voronoi_gui.controller.files.exporting import Exporting
from voronoi_gui.controller.files.opening import Opening
from voronoi_gui.controller.files.recovery import Recovery
from voronoi_gui.controller.files.reporting import Reporting
from voronoi_gui.controller.files.saving import Saving
from voronoi_gui.controller.files.viewpoint import current_view, restore_view
from voronoi_gui.controller.language import offer_languages, speak, wanted_language
from voronoi_gui.controller.maps import Maps
from voronoi_gui.controller.panels.base import PanelContext
from voronoi_gui.controller.panels.manager import PanelManager
from voronoi_gui.controller.playback import Playback
from voronoi_gui.controller.preferences import Preferences
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.searching import Searching
from voronoi_gui.controller.session import Session
from voronoi_gui.core.arrays import reuse_freed_memory
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.stepping import Result
from voronoi_gui.model.document import Document
from voronoi_gui.model.edits import class_edits
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.samples import FIRST_SAMPLE, SAMPLES
from voronoi_gui.model.scripting import data_state, script_result
from voronoi_gui.text.language_option import add_language_option, use_asked_language
from voronoi_gui.translation import current_language, tr
from voronoi_gui.views.application import application
from voronoi_gui.views.dialogs.help import show_about, show_guide, show_shortcuts, show_theory
from voronoi_gui.views.dialogs.messages import report_faults_in, tell
from voronoi_gui.views.main_window import MainWindow

# Each is in the module of its name in `controller/panels/`.
_PANELS = {
    "data": "DataPanel",
    "working": "WorkingPanel",
    "compare": "ComparePanel",
    "partitions": "PartitionsPanel",
    "discrimination": "DiscriminationPanel",
    "practice": "PracticePanel",
    "profiles": "ProfilesPanel",
    "starts": "StartsPanel",
    "hierarchy": "HierarchyPanel",
    "columns": "ColumnsPanel",
    "choose_k": "ChooseKPanel",
}

_INTERRUPT_MS = 100
_SETTLING_MS = 300  # after a launch
_open_windows: set[Window] = set()  # so that a window outlives the caller's reference to it


class Window(MainWindow):
    """The main window with everything behind it."""

    def __init__(self, scripted: bool = False) -> None:
        super().__init__()
        self._scripted = scripted
        self.session = session = Session(self)
        self.presenter = presenter = Presenter(self, session)
        self._preferences = preferences = Preferences(self, presenter)
        self._saving = saving = Saving(self, session, preferences)
        self.opening = Opening(self, session, presenter, preferences, saving)
        self.recovery = Recovery(self, session, self.opening)
        # Each of these belongs to the window from here on.
        PanelManager(PanelContext(self, session, presenter, saving, self.opening), _PANELS)
        Playback(self, session, presenter)
        for writer in (Exporting, Reporting, Exercising):
            writer(self, session, presenter, saving)
        Maps(self, session, saving)
        Clipboard(self, session, presenter, self.opening)
        for controller in (Tools, Centres, Columns, Searching, Enabling):
            controller(self, session)
        self.commands.bind(
            undo=session.undo,
            redo=session.redo,
            stop=session.jobs.stop,
            pin=self._pin,
            guide=lambda: show_guide(self),
            theory=lambda: show_theory(self),
            shortcuts=lambda: show_shortcuts(self),
            about=lambda: show_about(self),
        )
        offer_languages(self.commands.menus["language"], self._follow_language)
        self.closed.connect(self._shut_down)
        # The data hangs in reference cycles, which Python may not look at again for a long time.
        self.destroyed.connect(lambda: QTimer.singleShot(0, gc.collect))
        session.load(Document(session.snapshot.state, tr("Untitled")), session.snapshot)
        preferences.restore_layout()
        _open_windows.add(self)

    def result(self) -> Result:
        """The partition as it stands, with a label for each row that was given, or −1."""
        state, space = self.session.document.state, self.session.snapshot.space
        return script_result(evaluate(state, space, drawn=False))

    def wait(self) -> Result:
        """Run the window until it is closed, and then give the result. Ctrl+C still interrupts."""
        while self in _open_windows:
            loop = QEventLoop()
            QTimer.singleShot(_INTERRUPT_MS, loop, loop.quit)
            loop.exec()
        return self.result()

    def _pin(self) -> None:
        self.session.compute(tr("Pin Partition"), lambda now, _: class_edits.pin(now))
        self.show_panel("compare")

    def _follow_language(self) -> None:
        """A new window takes the document over, with its history. A script keeps its window."""
        session = self.session
        if wanted_language() == current_language():
            return
        if self._scripted or session.busy or session.jobs.stoppable:
            tell(self, tr("The language will change at the next launch."), warning=False)
            return
        self._preferences.remember()
        ours = {tr(title): title for title in ("Untitled", *(each.title for each in SAMPLES))}
        speak(wanted_language())
        if session.document.path is None and session.document.title in ours:
            session.document.title = tr(ours[session.document.title])
        successor = Window()
        successor.commands["save_details"].setChecked(self._saving.with_details)
        report_faults_in(successor)
        successor._saving.stamp = self._saving.stamp
        successor.session.load(session.document, session.snapshot)
        successor.restoreGeometry(self.usual_geometry)
        successor.show()
        restore_view(successor, successor.presenter, current_view(self))
        self.may_close = lambda: True
        self.close()
        self.deleteLater()

    def _shut_down(self) -> None:
        self.session.jobs.close()
        self.recovery.close()
        _open_windows.discard(self)


def show(
    data: Any, centres: ArrayLike | None, standardize: bool, weights: ArrayLike | str | None
) -> Window:
    snapshot = evaluate(data_state(data, centres, standardize, weights))
    application()
    speak(wanted_language())
    window = Window(scripted=True)
    window.opening.open_untitled(snapshot)
    window.show()
    return window


def main(arguments: Sequence[str] | None = None) -> int:
    asked = use_asked_language(arguments)
    parser = argparse.ArgumentParser(prog="voronoi-gui", description=tr("See and steer k-means."))
    parser.add_argument("file", nargs="?", type=Path, help=tr("a table or a .voronoi workspace"))
    add_language_option(parser)
    path = parser.parse_args(arguments).file
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A full collection would stall the window once numba is loaded, and would find little.
    gc.set_threshold(*gc.get_threshold()[:2], 1 << 30)
    reuse_freed_memory()
    try:
        event_loop = application()
    except InputError as error:
        print(f"voronoi-gui: {error}", file=sys.stderr)
        return 2
    speak(asked or wanted_language())
    window = Window()
    report_faults_in(window)
    if path is None:
        window.opening.open_sample(FIRST_SAMPLE)
    else:
        window.opening.open(path)
    window.show()
    QTimer.singleShot(0, window, window.recovery.offer)
    QTimer.singleShot(_SETTLING_MS, window, lambda: compile_once(window.session.jobs))
    return event_loop.exec()
