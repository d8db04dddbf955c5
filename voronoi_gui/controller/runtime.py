"""Settings of the Python process that a window with worker threads needs."""

import gc
import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from voronoi_gui.views.dialogs.messages import tell

# Painting gives up the GIL many times a frame, and by default waits 5 ms each time to regain it.
_SWITCH_SECONDS = 0.0001
_COLLECT_MS = 50
# The middle generation is collected this often, or sooner if it may hold this many objects.
_YOUNG_COLLECTIONS, _MIDDLE_OBJECTS = 200, 30_000


class ThreadManners(QObject):
    """While any window is open, garbage is collected only on the GUI thread.

    Collected on a worker, a Qt object in a reference cycle would be destroyed there.
    """

    _windows = 0
    _usual = (True, 0.005)

    def __init__(self, window: QObject) -> None:
        super().__init__(window)
        if not ThreadManners._windows:
            ThreadManners._usual = gc.isenabled(), sys.getswitchinterval()
        ThreadManners._windows += 1
        gc.disable()
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._aged = 0
        self._timer = QTimer(self, interval=_COLLECT_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def close(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            ThreadManners._windows -= 1
            if not ThreadManners._windows:
                collecting, seconds = ThreadManners._usual
                sys.setswitchinterval(seconds)
                if collecting:
                    gc.enable()

    def _collect(self) -> None:
        """A full collection would stall the window once numba is loaded, so only the young."""
        young, collections, _ = gc.get_count()
        self._aged += young
        if collections < _YOUNG_COLLECTIONS and self._aged < _MIDDLE_OBJECTS:
            gc.collect(0)
        else:
            gc.collect(1)
            self._aged = 0


def report_faults_in(window: QWidget) -> None:
    """An unexpected exception shows a message, and the program carries on."""

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        if not any(box.isVisible() for box in window.findChildren(QMessageBox)):
            text = f"Something went wrong: {error!r}\n\nYour work is intact, and you can save it."
            tell(window, text, "".join(traceback.format_exception(error)))

    sys.excepthook = report
