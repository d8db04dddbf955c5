"""Keeps a draft of unsaved work, and offers it back after a crash."""

import os
import shutil
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from voronoi_gui.controller.files.opening import Opened, Opening
from voronoi_gui.controller.files.viewpoint import current_view
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.session import Session
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled
from voronoi_gui.files import Draft
from voronoi_gui.files.disk import reason_for
from voronoi_gui.model.workspace import to_workspace
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.messages import Button, ask
from voronoi_gui.views.main_window import MainWindow

_DRAFT = "draft"
_DELAY_MS = 1000


class Recovery(QObject):
    """Each window has a folder of its own, and holds a lock on it for as long as it lives."""

    def __init__(self, window: MainWindow, session: Session, opening: Opening) -> None:
        super().__init__(window)
        self._window, self._session, self._opening = window, session, opening
        data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
        self._root = Path(data) / "voronoi-gui" / "recovery"
        self._folder = self._root / f"{time.time_ns()}-{os.getpid()}.draft"
        self._lock = _lock_for(self._folder)
        self._draft: Draft | None = None
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._write)
        for signal in (session.edited, session.saved):
            signal.connect(self._schedule)

    def offer(self) -> None:
        """Offer the newest draft that no living window holds. Others wait for the next launch."""
        for folder in sorted(self._root.glob("*.draft"), reverse=True):
            lock = _lock_for(folder)
            if lock.tryLock(0):
                self._offer(folder, lock)
                return

    def _offer(self, folder: Path, lock: QLockFile) -> None:
        def recovered(task: Task) -> Opened:
            opened = Opened.of_workspace(Draft(folder).read(), tr("Recovered work"), task)
            return replace(opened, unsaved=True, when_shown=take_over)

        def take_over() -> None:
            self._discard()
            self._folder, self._lock, self._draft = folder, lock, Draft(folder)

        question = tr("voronoi-gui did not close properly, and there was unsaved work. Open it?")
        answer = ask(
            self._window, question, Button.Open | Button.Discard | Button.Cancel, Button.Open
        )
        if answer == Button.Open:
            self._opening.load(tr("unsaved work"), recovered)
        elif answer == Button.Discard:
            shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        self._timer.stop()
        self._discard()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _write(self) -> None:
        document, jobs = self._session.document, self._session.jobs
        if jobs.running(_DRAFT):
            self._timer.start()
        elif not document.modified:
            self._discard_apart()
        else:
            scene = document.state, document.settings, current_view(self._window)
            draft = self._claim()
            if draft is not None:
                jobs.start(
                    _DRAFT,
                    lambda _: draft.write(to_workspace(*scene)),
                    lambda _: None,
                    None,
                    self._warn,
                )

    def _claim(self) -> Draft | None:
        if self._draft is None:
            try:
                self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock.tryLock(0)
                self._folder.mkdir(mode=0o700, exist_ok=True)
            except OSError as error:
                self._warn(InputError(reason_for(error)))
                return None
            self._draft = Draft(self._folder)
        return self._draft

    def _warn(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._session.announced.emit(
                tr("No copy for crash recovery could be kept: {reason}", reason=error)
            )
        elif not isinstance(error, Cancelled):
            raise error

    def _discard_apart(self) -> None:
        """Deleting a large draft would stall the window."""
        if self._draft is not None:
            folder = self._folder
            self._session.jobs.start(
                _DRAFT,
                lambda _: shutil.rmtree(folder, ignore_errors=True),
                lambda _: self._discard(),
            )

    def _discard(self) -> None:
        self._session.jobs.drop(_DRAFT)
        if self._draft is not None:
            self._draft = None
            shutil.rmtree(self._folder, ignore_errors=True)
            self._lock.unlock()


def _lock_for(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is dead, however old it is
    return lock
