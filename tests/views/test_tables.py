"""A table that fits itself to its viewport can chase its own scroll bars for ever."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication

NOISE = np.random.default_rng(0).uniform(size=(12, 2))


class Flickers(QObject):
    """Counts how often a table's viewport is resized, and ends a loop so that a test can fail."""

    def __init__(self, table):
        super().__init__(table)
        self.table, self.count = table, 0
        table.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Resize
        if self.count == 50:
            self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        return False


@pytest.mark.parametrize(
    ("keys", "name"),
    [((), "Classes"), (("Ctrl+1",), "Data"), (("Ctrl+4",), "All partitions")],
)
def test_scroll_bars_settle_at_every_size(launch, keys, name):
    user = launch(NOISE, NOISE[:2])
    user.keys(*keys)
    table = user.control(name)
    table.parentWidget().layout().setEnabled(False)
    flickers = Flickers(table)
    for width in range(250, 430, 6):
        for height in range(56, 130, 3):
            flickers.count = 0
            table.resize(width, height)
            QApplication.processEvents()
            QApplication.processEvents()
            assert flickers.count < 50, (width, height)
