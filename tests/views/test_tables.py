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


def test_a_drag_leaves_the_screen_as_a_whole_repaint_would(launch):
    user = launch(NOISE * 10, NOISE[:5] * 10)
    table = user.control("Classes").viewport()

    def on_screen():
        QApplication.processEvents()
        corner = table.mapTo(user.window, table.rect().topLeft())
        area = corner.x(), corner.y(), table.width(), table.height()
        return user.window.screen().grabWindow(user.window.winId(), *area).toImage()

    before = on_screen()
    user.drag(NOISE[0] * 10, (5, 5), (6, 7))
    after = on_screen()
    table.repaint()
    assert before != after == on_screen()


def test_a_drag_lays_out_nothing(launch):
    class Layouts(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() == QEvent.Type.LayoutRequest
            return False

    user, layouts = launch(NOISE * 10, NOISE[:5] * 10), Layouts()
    user.press(*NOISE[0] * 10)
    user.hover(5, 5)
    user.wait()
    user.window.status.installEventFilter(layouts)
    place = user.text("Pointer position")
    user.hover(6, 7)
    user.wait()
    assert (layouts.count, user.text("Pointer position") != place) == (0, True)
    user.release(6, 7)
