"""Settings of the Python process that a window with worker threads needs."""

import gc
import sys
import time

# Painting gives up the GIL many times a frame, and by default waits 5 ms each time to regain it.
_SWITCH_SECONDS = 0.0001
_BUSY_SECONDS, _AWAY_SECONDS = 0.015, 0.12  # since the GUI thread last looked at its jobs
_NAP_SECONDS = 0.002


class Pulse:
    """When the GUI thread was last free. Qt calls Python a thousand times to paint a table, and
    each call would have to wait for a worker to let go of the GIL."""

    def __init__(self) -> None:
        self.beat()

    def beat(self) -> None:
        self._last = time.monotonic()

    def give_way(self) -> None:
        """For a worker: pause while that thread is busy, unless it has been so for long."""
        while _BUSY_SECONDS < time.monotonic() - self._last < _AWAY_SECONDS:
            time.sleep(_NAP_SECONDS)


class WorkerMode:
    """While workers run, garbage is collected only on the GUI thread, which must call `collect`.

    Collected on a worker, a Qt object in a reference cycle would be destroyed there. In between,
    the process has its own settings back, since it may be somebody's notebook.
    """

    def __init__(self) -> None:
        self._owners: set[int] = set()
        self._was_collecting, self._usual_seconds = True, sys.getswitchinterval()

    def enter(self, owner: object) -> None:
        if not self._owners:
            self._was_collecting, self._usual_seconds = gc.isenabled(), sys.getswitchinterval()
            gc.disable()
            sys.setswitchinterval(_SWITCH_SECONDS)
        self._owners.add(id(owner))

    def leave(self, owner: object) -> None:
        if self._owners == {id(owner)}:
            sys.setswitchinterval(self._usual_seconds)
            if self._was_collecting:
                gc.enable()
        self._owners.discard(id(owner))

    def collect(self) -> None:
        """A full collection would stall the window once numba is loaded, so not the oldest."""
        if self._owners and self._was_collecting:
            gc.collect(1)


WORKER_MODE = WorkerMode()
