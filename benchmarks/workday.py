"""Each feature through the window: how long it takes, how long it stalls, and the memory held."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from benchmarks.hands import Hands, clusters
from benchmarks.harness import print_table

_PROOF_MS = 3000


def run(quick: bool = False) -> None:
    """Each size has a process of its own, and the first starts with no kernel compiled."""
    import polars as pl  # the measured process must pay for this import itself

    with tempfile.TemporaryDirectory() as folder:
        for n in (100_000, 100) if quick else (100_000, 100, 10_000_000):
            path = Path(folder) / "points.csv"
            pl.DataFrame(clusters(n), schema=["x", "y"]).write_csv(path)
            environment = os.environ | {"NUMBA_CACHE_DIR": folder}
            subprocess.run([sys.executable, "-m", __name__, str(path)], env=environment, check=True)


def _measure(path: Path) -> None:
    hands = Hands(np.empty((0, 2)), 0)
    rows = [_timed(hands, name, work) for name, work in _basics(hands, path)]
    memory = [["peak while opening, stepping and saving", _peak()], *_repetitions(hands)]
    rows += [_timed(hands, name, work) for name, work in _features(hands, path)]
    n = f"{hands.session.snapshot.n:,} points"
    print_table(f"Through the window, {n}", ["task", "seconds", "longest stall, ms"], rows)
    print_table(f"Memory, {n}", ["moment", "MB"], [*memory, ["peak over every task", _peak()]])
    hands.close()


def _timed(hands: Hands, name: str, work: Callable[[], object]) -> list[str]:
    start = time.perf_counter()
    stall = hands.rest(work)
    return [name, f"{time.perf_counter() - start:.2f}", f"{1000 * stall:.0f}"]


def _saving(hands: Hands, action: str, path: Path) -> Callable[[], None]:
    def save() -> None:
        QFileDialog.getSaveFileName = lambda *_: (str(path), "")
        hands.window.commands[action].trigger()

    return save


def _basics(hands: Hands, path: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    window = hands.window
    yield "open", lambda: window.opening.open(path)
    yield "set k = 20", lambda: window.inertia_panel.k.setValue(20)
    yield "run to the end", window.commands["run_to_end"].trigger
    yield "save as CSV", _saving(hands, "save_as", path.with_name("saved.csv"))


def _repetitions(hands: Hands) -> Iterator[list[str]]:
    commands, session = hands.window.commands, hands.session
    yield ["held before 1,000 steps", _held()]
    for _ in range(1000):
        hands.time(commands["step" if session.snapshot.can_step else "place"].trigger)
        if session.busy:
            hands.rest()
    yield ["held after 1,000 steps", _held()]
    corner = hands.at(np.array(hands.canvas.view.box[:2]) + 12 * hands.canvas.view.pixel)
    for _ in range(500):
        hands.time(lambda: hands.click(corner))
        hands.time(lambda: hands.click(corner + QPoint(1, 0)))  # selects the new point
        hands.time(commands["delete"].trigger)
    hands.rest()
    yield ["held after 1,000 edits", _held()]


def _features(hands: Hands, path: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    window, commands = hands.window, hands.window.commands

    def choose(name: str, index: int) -> None:
        named = (each for each in window.findChildren(QWidget) if each.accessibleName() == name)
        next(named).activated.emit(index)

    yield "find best", commands["find_best"].trigger
    patience = QTimer(singleShot=True)
    patience.timeout.connect(commands["stop"].trigger)
    patience.start(_PROOF_MS)
    yield "prove, stopped after 3 s", commands["prove"].trigger
    patience.stop()
    yield "pin and compare", commands["pin"].trigger
    yield "standardise", commands["standardize"].trigger
    yield "open the data table", commands["panel_data"].trigger
    yield "working", commands["panel_working"].trigger
    yield "choose k, 2 to 10", commands["panel_choose_k"].trigger
    yield "columns", commands["panel_columns"].trigger
    yield "profiles, with stability", commands["panel_profiles"].trigger
    yield "export a report", _saving(hands, "export_report", path.with_name("report.html"))
    yield "save a model", _saving(hands, "save_model", path.with_name("model.json"))
    yield "starts", commands["panel_starts"].trigger
    yield "hierarchy", commands["panel_hierarchy"].trigger
    hands.rest(commands["panel_classes"].trigger)
    yield "export a PDF", _saving(hands, "export_picture", path.with_name("picture.pdf"))
    hands.rest(commands["place"].trigger)
    yield "export a GIF", _saving(hands, "export_run", path.with_name("run.gif"))
    yield "copy the picture", commands["copy_picture"].trigger
    yield "save a workspace", _saving(hands, "save_workspace", path.with_name("scene.voronoi"))
    yield "open the workspace", lambda: window.opening.open(path.with_name("scene.voronoi"))
    commands["panel_discrimination"].trigger()
    yield "discriminate, nearest centroid", lambda: choose("Reference classes", 1)
    yield "discriminate, linear rule", lambda: choose("Rule", 2)
    yield "open the saved CSV", lambda: window.opening.open(path.with_name("saved.csv"))


def _held() -> str:
    return f"{psutil.Process().memory_info().rss / 1e6:.0f}"


def _peak() -> str:
    status = Path("/proc/self/status").read_text()  # getrusage would include the parent's peak
    return f"{int(status.partition('VmHWM:')[2].split()[0]) * 1024 / 1e6:.0f}"


if __name__ == "__main__":
    _measure(Path(sys.argv[1]))
