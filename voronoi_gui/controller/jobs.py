"""Work that may take longer than a frame, run off the GUI thread."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from voronoi_gui.controller.runtime import WORKER_MODE, Pulse
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.translation import tr

_POLL_MS = 8
_POLLS_TO_PAINT = 2
_UNSEEN_SECONDS = 0.15  # shorter work would only make the progress bar flicker
_FAREWELL_SECONDS = 1.0


class Task(Progress):
    """A job's progress, and its way of handing partial results to the GUI thread."""

    def __init__(self, pulse: Pulse | None = None) -> None:
        """Given a pulse, the work gives way to the window."""
        super().__init__(self._note)
        self._pulse = pulse
        self.fraction: float | None = None
        self.mail: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def post[Outcome](self, receiver: Callable[[Outcome], object], value: Outcome) -> None:
        self.mail.put(partial(receiver, value))

    def _note(self, fraction: float | None) -> None:
        self.fraction = fraction
        if self._pulse is not None:
            self._pulse.give_way()
        if not threading.main_thread().is_alive():  # a script has ended with its window open
            self.cancel()


@dataclass(eq=False)
class _Job:
    work: Callable[[Task], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    title: str | None
    polls_to_wait: int
    task: Task
    began: float = field(default_factory=time.monotonic)
    finish: Callable[[], object] | None = None  # set when the work has ended

    def run(self) -> None:
        try:
            self.finish = partial(self.done, self.work(self.task))
        except Exception as error:
            self.finish = partial(self.failed, error)


class Jobs(QObject):
    """Each named slot holds one job. A new job drops the old one, whose result never arrives.

    Workers touch nothing of Qt's: the GUI thread collects their results on a timer.
    """

    changed = Signal()  # a job began or ended
    progressed = Signal(object, object)  # the title and fraction to show, or None
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: dict[str, _Job] = {}
        self._threads: dict[str, tuple[_Job, threading.Thread]] = {}
        self._shown: tuple[str | None, float | None] = None, None
        self._closed, self._pulse = False, Pulse()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)

    def start[Outcome](
        self,
        slot: str,
        work: Callable[[Task], Outcome],
        done: Callable[[Outcome], object],
        title: str | None = None,
        failed: Callable[[Exception], object] | None = None,
        quick: bool = False,
        wait: float | None = None,
    ) -> None:
        """A job with a title shows its progress and can be stopped. A quick one runs at once.

        With `wait`, it starts now, and is delivered now if it ends within that many seconds.
        Otherwise it lets the window be painted first, since both want every core.
        """
        if self._closed:
            return
        self.drop(slot)
        task = Task(None if quick or wait is not None else self._pulse)
        polls = _POLLS_TO_PAINT if wait is None else 0
        job = _Job(work, done, failed or self.report, title, polls, task)
        if quick:
            job.run()
            self._deliver(job)
            return
        self._wanted[slot] = job
        self._launch()
        self._timer.start()  # afresh, or it would not fire under a dialog that a result opened
        if wait and self._threads[slot][0] is job:
            self._threads[slot][1].join(wait)
            self._collect_from(slot)
        self.changed.emit()

    def running(self, slot: str) -> bool:
        return slot in self._wanted

    @property
    def idle(self) -> bool:
        return not self._wanted and not self._threads

    @property
    def stoppable(self) -> bool:
        return any(job.title for job in self._wanted.values())

    def drop(self, slot: str) -> None:
        if job := self._wanted.pop(slot, None):
            job.task.cancel()
            self.changed.emit()

    def stop(self) -> None:
        """Ask the job on show to end. Whatever it then hands back still arrives."""
        if job := self._foremost():
            job.task.cancel()

    def report(self, error: Exception) -> None:
        """Tell the user of bad input. Anything else is a fault, and is raised again."""
        if isinstance(error, InputError):
            self.refused.emit(str(error))
        elif isinstance(error, MemoryError):
            self.refused.emit(tr("There is not enough memory for that."))
        elif not isinstance(error, Cancelled):
            raise error

    def close(self) -> None:
        self._closed = True
        self._timer.stop()
        for slot in list(self._wanted):
            self.drop(slot)
        deadline = time.monotonic() + _FAREWELL_SECONDS
        for _, thread in self._threads.values():
            thread.join(max(0, deadline - time.monotonic()))
        self._threads.clear()
        WORKER_MODE.leave(self)

    def _launch(self) -> None:
        """A slot's job waits for the dropped one to end, so that threads never pile up."""
        for slot, job in self._wanted.items():
            if slot not in self._threads and job.polls_to_wait <= 0:
                thread = threading.Thread(target=job.run, name=f"voronoi-{slot}")
                self._threads[slot] = job, thread
                WORKER_MODE.enter(self)
                thread.start()

    def _collect(self) -> None:
        self._pulse.beat()
        WORKER_MODE.collect()
        for slot in list(self._threads):
            self._collect_from(slot)
        for job in self._wanted.values():
            job.polls_to_wait -= 1
        self._launch()
        self._show_progress()
        if self.idle:
            self._timer.stop()

    def _collect_from(self, slot: str) -> None:
        if slot not in self._threads:  # a dialog opened by another result has collected it
            return
        job, thread = self._threads[slot]
        ended = not thread.is_alive()
        # A worker that posts faster than its results are shown must not keep the window waiting.
        deadline = time.monotonic() + _POLL_MS / 1000
        while self._wanted.get(slot) is job and not job.task.mail.empty():
            job.task.mail.get()()
            if time.monotonic() > deadline:
                return
        if not ended or self._threads.get(slot) != (job, thread):
            return
        del self._threads[slot]
        if not self._threads:
            WORKER_MODE.leave(self)
        if self._wanted.get(slot) is job:
            del self._wanted[slot]
            self._show_progress()
            try:
                self._deliver(job)
            finally:
                self.changed.emit()

    def _deliver(self, job: _Job) -> None:
        while not job.task.mail.empty():
            job.task.mail.get()()
        assert job.finish is not None
        job.finish()

    def _foremost(self) -> _Job | None:
        return next((job for job in reversed(self._wanted.values()) if job.title), None)

    def _show_progress(self) -> None:
        job = self._foremost()
        seen = job is not None and time.monotonic() - job.began > _UNSEEN_SECONDS
        shown = (job.title, job.task.fraction) if job and seen else (None, None)
        if shown != self._shown:
            self._shown = shown
            self.progressed.emit(*shown)
