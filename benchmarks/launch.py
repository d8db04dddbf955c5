"""From starting the process to a painted window, beside an empty pyqtgraph window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.hands import private_environment
from benchmarks.harness import print_table

_REPORT_FIRST_PAINT = """
import os
from PySide6.QtCore import QTimer
import pyqtgraph as pg

def paint(view, event, usual=pg.GraphicsView.paintEvent):
    usual(view, event)
    QTimer.singleShot(0, lambda: os._exit(0))

pg.GraphicsView.paintEvent = paint
"""
_EMPTY = "pg.mkQApp(); window = pg.PlotWidget(); window.resize(1280, 720); window.show(); pg.exec()"
_OURS = "from voronoi_gui.app import main; main([])"


def run(quick: bool = False) -> None:
    rows = []
    for title, first in (("usual", False), ("first, with no kernel compiled", True)):
        pairs = [
            (_seconds(_EMPTY, False), _seconds(_OURS, first)) for _ in range(3 if quick else 7)
        ]
        empty, ours = map(statistics.median, zip(*pairs, strict=True))
        rows.append([title, f"{ours:.2f}", f"{empty:.2f}", f"{ours / empty:.2f}×"])
    print_table(
        "Launch, median seconds", ["launch", "voronoi-gui", "empty pyqtgraph", "ratio"], rows
    )


def _seconds(script: str, first: bool) -> float:
    environment = os.environ | private_environment()
    with tempfile.TemporaryDirectory() as empty:
        if first:
            environment |= {"NUMBA_CACHE_DIR": empty, "XDG_CONFIG_HOME": empty}
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", _REPORT_FIRST_PAINT + script], env=environment, check=True
        )
        return time.perf_counter() - start
