"""Random use of the real window. Set VORONOI_ACTIONS=10000 for the long run."""

import os
import random

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tests.driver import SHIFT
from tests.exact import SIX_POINTS
from voronoi_gui.controller import session
from voronoi_gui.controller.panels.choose_k import ChooseKPanel
from voronoi_gui.model.samples import SAMPLES

ACTIONS = int(os.environ.get("VORONOI_ACTIONS", "360"))
KEYS = [
    *["Space", "Ctrl+Z", "Ctrl+Shift+Z", "V"] * 4,
    *[
        "Shift+Space",
        "Home",
        "End",
        "P",
        "R",
        "]",
        "[",
        "S",
        "C",
        "E",
        "L",
        "G",
        "F",
        "T",
        "D",
        "M",
    ],
    *["1", "3", "K", "Del", "Esc", "Ctrl+D", "Ctrl+C", "Ctrl+V", "F5", "+", "Left"],
    *[f"Ctrl+{dock}" for dock in range(1, 7)],
]


def stop_long_panels(window):
    for panel in window.findChildren(ChooseKPanel):
        panel.conceal()


class Monkey:
    def __init__(self, launch, folder, seed):
        self.launch, self.folder, self.random = launch, folder, random.Random(seed)
        self.user = launch(SIX_POINTS, [[1, 1], [2, 2]])
        self.start = self.user.state
        self.watch()

    def watch(self):
        window = self.user.window
        impatience = QTimer(window, interval=150)
        impatience.timeout.connect(lambda: stop_long_panels(window))
        impatience.start()
        window.session.replaced.connect(lambda: setattr(self, "start", self.user.state))

    def act(self):
        moves = {
            self.press_key: 50,
            self.drag: 25,
            self.interrupt_a_drag: 3,
            self.start_a_job: 4,
            self.change_columns: 4,
            self.discriminate: 3,
            self.type_a_cell: 3,
            self.save_and_open: 3,
            self.open_a_sample: 2,
            self.undo_everything: 2,
            self.close_and_launch: 0.3,
        }
        self.user.canvas.setFocus()
        self.random.choices(list(moves), list(moves.values()))[0]()
        self.user.wait()
        self.user.messages()

    def place(self):
        snapshot, view = self.user.snapshot, self.user.canvas.view
        things = [snapshot.state.plane.project(snapshot.centres), snapshot.space.flat.points]
        near = [
            each for each in self.random.choice(things) if view.rect.contains(*view.to_pixels(each))
        ]
        if near and self.random.random() < 0.6:
            return self.random.choice(near)
        shares = self.random.uniform(0.05, 0.95), self.random.uniform(0.05, 0.95)
        return view.to_places(np.array([view.width, view.height]) * shares)

    def press_key(self):
        self.user.keys(*self.random.choices(KEYS, k=self.random.choice([1, 1, 3])), wait=False)

    def drag(self):
        places = [self.place() for _ in range(self.random.choice([1, 1, 2, 4]))]
        self.user.drag(*places, **({"modifiers": SHIFT} if self.random.random() < 0.1 else {}))

    def interrupt_a_drag(self):
        self.user.press(*self.place())
        self.user.hover(*self.place())
        self.press_key()
        self.user.messages()
        self.user.hover(*self.place())
        self.user.release(*self.place())

    def start_a_job(self):
        self.user.keys(self.random.choice("BO"), wait=False)
        self.user.qtbot.wait(self.random.choice([0, 30]))
        self.user.keys(self.random.choice(["Esc", "Esc", "Ctrl+Z", "]"]), "Esc", wait=False)

    def change_columns(self):
        window = self.user.window
        box = self.random.choice(window.column_bar.axes)
        box.activated.emit(self.random.randrange(box.count()))
        window.commands[self.random.choice(["standardize", "principal"])].trigger()

    def discriminate(self):
        self.show_panel("discrimination")
        for name in ("Reference classes", "Rule"):
            box = self.user.control(name)
            box.activated.emit(self.random.randrange(box.count()))

    def type_a_cell(self):
        self.show_panel("data")
        model = self.user.control("Data").model()
        index = model.index(
            self.random.randrange(model.rowCount()), self.random.randrange(model.columnCount())
        )
        model.setData(index, self.random.choice(["2", "3.25", "", "n/a", "=1+1", "1e200", "<b>"]))

    def show_panel(self, name):
        self.user.window.show_panel(name)
        self.user.wait()

    def save_and_open(self):
        user, path = self.user, self.folder / self.random.choice(["a.csv", "a.voronoi"])
        user.window.commands["play"].setChecked(False)
        user.wait()
        figures, rows = user.figures, user.state.sheet.n_rows
        user.menu("save_as", path)
        assert not user.messages()
        classes = user.class_names_by_row()
        user.open(path)
        if not user.messages() and any(classes):
            assert user.class_names_by_row() == classes
        if path.suffix == ".voronoi":
            assert (user.messages(), user.figures, user.state.sheet.n_rows) == ([], figures, rows)

    def open_a_sample(self):
        if self.random.random() < 0.15:
            self.user.keys("Ctrl+N")
        else:
            self.user.sample(self.random.choice(SAMPLES).title)

    def undo_everything(self):
        undo = self.user.window.commands["undo"]
        while undo.isEnabled():
            assert self.user.window.session.document.undo_label
            undo.trigger()
        assert self.user.state is self.start

    def close_and_launch(self):
        self.user.keys("B", wait=False)
        self.user.leave()
        self.user = self.launch(SIX_POINTS, [[4, 3], [5, 2]])
        self.start = self.user.state
        self.watch()


def expected_figures(state):
    """From the cells as text, with none of the program's mathematics."""
    sheet, rows, points = state.sheet, [], []
    for position in range(sheet.n_rows):
        row = sheet.row_at(position)
        try:
            point = [float(sheet.text(row, column)) for column in state.columns]
        except ValueError:
            continue
        if np.abs(point).max() <= 1e150:
            rows.append(row)
            points.append(point)
    if not points:
        return np.nan, np.nan, np.nan
    x = np.array(points)
    spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf) if state.standardized else 1
    labels = np.full(len(x), -1)
    if state.given is not None:
        labels = state.given.labels_of(np.array(rows))
    elif state.k:
        distances = (((x[:, None] - state.run.centres) / spread) ** 2).sum(axis=2)
        labels = (distances <= distances.min(axis=1, keepdims=True) * (1 + 1e-12) + 1e-24).argmax(
            axis=1
        )
    x = x / spread
    if (labels < 0).all():
        return x.var(axis=0).sum(), np.nan, np.nan
    x, labels = x[labels >= 0], labels[labels >= 0]
    replaced = np.array([x[labels == label].mean(axis=0) for label in labels])
    return x.var(axis=0).sum(), ((x - replaced) ** 2).sum(axis=1).mean(), replaced.var(axis=0).sum()


@pytest.mark.parametrize("in_background", [False, True])
def test_the_numbers_on_screen_are_right_whatever_is_done(
    launch, tmp_path, monkeypatch, in_background
):
    QApplication.clipboard().clear()
    if in_background:
        monkeypatch.setattr(session, "BEARABLE_SECONDS", 0)
    monkey = Monkey(launch, tmp_path, int(os.environ.get("VORONOI_SEED", "0")) + in_background)
    for _ in range(ACTIONS // 2):
        monkey.act()
        shown = [np.nan if text == "–" else float(text) for text in monkey.user.figures]
        assert shown == pytest.approx(
            expected_figures(monkey.user.snapshot.state), rel=1e-5, abs=1e-12, nan_ok=True
        )
    monkey.undo_everything()
