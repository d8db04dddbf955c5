"""How long work reports where it is, and learns that it should stop."""

import threading
from collections.abc import Callable


class Cancelled(Exception):
    """The work was asked to stop and has nothing to hand back."""


class Progress:
    """A handle shared by a piece of work and whoever waits for it, on any thread.

    Work calls `report` every few tens of milliseconds. Work that has a useful partial result
    catches `Cancelled` and returns that result.
    """

    def __init__(self, listener: Callable[[float | None], None] | None = None) -> None:
        self._listener = listener
        self._stop = threading.Event()

    def cancel(self) -> None:
        self._stop.set()

    @property
    def cancelled(self) -> bool:
        return self._stop.is_set()

    def report(self, fraction: float | None = None) -> None:
        """Say how much is done (None if unknown). Raises `Cancelled` after `cancel`."""
        if self._stop.is_set():
            raise Cancelled
        if self._listener is not None:
            self._listener(fraction)
