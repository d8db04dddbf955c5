"""A real window, worked with mouse and key events and timed until it has been painted."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable

import numpy as np
import polars
from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

import voronoi_gui
from voronoi_gui.core.arrays import Box, Floats

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def private_environment() -> dict[str, str]:
    """Variables that keep a benchmark's windows away from the user's settings."""
    folder = tempfile.gettempdir() + "/voronoi-benchmark"
    headless = {} if "DISPLAY" in os.environ else {"QT_QPA_PLATFORM": "offscreen"}
    return {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder, **headless}


def clusters(n: int, seed: int = 11) -> Floats:
    """Twenty overlapping clusters of unequal size and shape, on a thin background."""
    random = np.random.default_rng(seed)
    middles, spreads = random.uniform(0, [130, 100], (21, 2)), random.uniform(1.5, 7, (21, 2))
    middles[0], spreads[0] = (65, 50), (22, 16)
    which = random.choice(21, n, p=random.dirichlet(np.full(21, 3.0))).astype(np.int8)
    points = random.normal(size=(n, 2))
    points *= spreads[which]
    points += middles[which]
    return points


def wide_clusters(n: int, p: int) -> Floats:
    """The same, with more columns that follow the first two loosely."""
    random, points = np.random.default_rng(p), clusters(n)
    more = points @ random.normal(0, 0.3, (2, p - 2)) + random.normal(0, 5, (n, p - 2))
    return np.hstack([points, more])


def places(n: int, degrees: Box) -> polars.DataFrame:
    """The same, as weighted places in a box of longitudes and latitudes."""
    points, (low, high) = clusters(n), np.reshape(degrees, (2, 2))
    points = low + (points - points.min(axis=0)) / np.ptp(points, axis=0) * (high - low)
    weights = np.random.default_rng(0).lognormal(6, 1.5, n).round()
    return polars.DataFrame(
        {"longitude": points[:, 0], "latitude": points[:, 1], "people": weights}
    )


class Hands:
    def __init__(self, points: Floats | polars.DataFrame, k: int) -> None:
        os.environ.update(private_environment())
        QMessageBox.exec = lambda _: QMessageBox.StandardButton.Discard.value
        if isinstance(points, polars.DataFrame):
            self.window = voronoi_gui.show(points, points[:k, :2], weights="people")
        else:
            self.window = voronoi_gui.show(points, points[:k] if k else None)
        self.window.show_panel("classes")
        self.window.resize(1400, 900)
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)
        self.canvas, self.session = self.window.canvas, self.window.session
        self.rest()

    def rest(self, event: Callable[[], object] = lambda: None) -> float:
        """Let all work end. Returns the longest stall of the GUI thread from the event on."""
        loop, timer, ticks = QEventLoop(), QTimer(interval=2), [time.perf_counter()]

        def tick() -> None:
            ticks.append(time.perf_counter())
            if self.session.jobs.idle and not self.session.busy:
                loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        event()
        loop.exec()
        timer.stop()
        self.painted()
        return float(np.diff([*ticks, time.perf_counter()]).max())

    def painted(self) -> None:
        while not self.session.current:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()  # timers that are due
        for _ in range(2):  # the scene marks itself dirty in one round, and is painted in the next
            QApplication.sendPostedEvents()

    def time(self, event: Callable[[], object]) -> float:
        start = time.perf_counter()
        event()
        self.painted()
        return time.perf_counter() - start

    def median_ms(self, events: Iterable[Callable[[], object]]) -> float:
        return 1000 * statistics.median(self.time(event) for event in events)

    def at(self, place: Floats) -> QPoint:
        box = self.canvas.getPlotItem().getViewBox()
        inside = self.canvas.mapFromScene(box.mapViewToScene(QPointF(*place)))
        return self.canvas.viewport().mapTo(self.window, inside)

    def move(self, at: QPoint) -> None:
        QTest.mouseMove(self.window.windowHandle(), at)

    def press(self, at: QPoint) -> None:
        QTest.mousePress(self.window.windowHandle(), LEFT, PLAIN, at)

    def release(self, at: QPoint) -> None:
        QTest.mouseRelease(self.window.windowHandle(), LEFT, PLAIN, at)

    def click(self, at: QPoint) -> None:
        self.press(at)
        self.release(at)

    def key(self, keys: str) -> None:
        QTest.keySequence(self.window.windowHandle(), QKeySequence(keys))

    def wheel(self, notches: int) -> None:
        at, still = QPointF(self.canvas.rect().center()), Qt.ScrollPhase.NoScrollPhase
        turn, none = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        event = QWheelEvent(at, at, QPoint(), turn, none, PLAIN, still, False)
        QApplication.sendEvent(self.canvas.viewport(), event)

    def drag_frames_ms(self, start: QPoint, frames: int = 40) -> list[float]:
        path = [start + QPoint(5 + 3 * frame, -frame) for frame in range(frames)]
        self.press(start)
        times = [1000 * self.time(lambda at=at: self.move(at)) for at in path]
        self.release(path[-1])
        self.rest()
        return times

    def drag_ms(self, start: QPoint, frames: int = 40) -> float:
        return statistics.median(self.drag_frames_ms(start, frames))

    @property
    def first_centre(self) -> QPoint:
        snapshot = self.session.snapshot
        return self.at(snapshot.state.plane.project(snapshot.centres)[0])

    def drag_centre_ms(self) -> float:
        return self.drag_ms(self.first_centre)

    def close(self) -> None:
        self.window.close()
        self.window.deleteLater()
