"""Random use of the real window. Set VORONOI_ACTIONS=10000 for the long run."""

import os
import random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from tests.driver import SHIFT
from tests.exact import SIX_POINTS
from voronoi_gui.controller import session
from voronoi_gui.controller.class_menu import open_class_menu
from voronoi_gui.controller.panels.choose_k import ChooseKPanel
from voronoi_gui.controller.panels.profiles import ProfilesPanel
from voronoi_gui.model.samples import SAMPLES
from voronoi_gui.views.menus import PANELS
from voronoi_gui.views.panels.columns.table import Field
from voronoi_gui.views.panels.frame import PanelFrame

ACTIONS = int(os.environ.get("VORONOI_ACTIONS", "360"))
KEYS = [
    *["Space", "Ctrl+Z", "Ctrl+Shift+Z", "V"] * 4,
    *"PR][SCELGFTDMHK13+",
    *["Shift+Space", "Home", "End", "Del", "Esc", "Left", "F5", "PgUp"],
    *["Ctrl+D", "Ctrl+C", "Ctrl+V"],
    *(panel.action.keys for panel in PANELS),
]
SPARED = ("Open with Options…", "Classify a File…", "Export", "Rename…")  # they open dialogs


def stop_long_panels(window):
    for kind in (ChooseKPanel, ProfilesPanel):
        for panel in window.findChildren(kind):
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
            self.prepare_a_column: 6,
            self.use_the_class_menu: 6,
            self.use_a_panel: 8,
            self.choose_a_start: 2,
            self.export: 2,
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

    def prepare_a_column(self):
        self.show_panel("columns")
        table = self.user.control("Columns").model()
        field = self.random.choice([Field.ROLE, Field.SCALING, Field.SCALING, Field.CODES])
        index = table.index(self.random.randrange(table.rowCount()), field)
        values = ["2", "3; 4", ""] if field == Field.CODES else list(table.choices(index))
        if index.flags() & Qt.ItemFlag.ItemIsEditable:
            table.setData(index, self.random.choice(values))

    def use_the_class_menu(self):
        window = self.user.window
        if not self.user.state.k or window.session.practising:
            return
        open_class_menu(window, window.session, self.random.randrange(self.user.state.k), QPoint())
        menu = QApplication.activePopupWidget()
        if menu is not None:
            actions = [
                own
                for each in menu.actions()
                for own in (each.menu().actions() if each.menu() else [each])
            ]
            usable = [each for each in actions if each.isEnabled() and "…" not in each.text()]
            menu.close()
            if usable:
                self.random.choice(usable).trigger()
        self.user.come_back()

    def use_a_panel(self):
        """Any of its buttons and lists, a few times over."""
        self.show_panel(self.random.choice(PANELS).name)
        frames = [each for each in self.user.window.findChildren(PanelFrame) if each.isVisible()]
        for _ in range(self.random.choice([1, 2, 6])):
            controls = [
                each
                for kind in (QAbstractButton, QComboBox)
                for frame in frames[-1:]
                for each in frame.findChildren(kind)
                if each.isVisible() and each.isEnabled()
            ]
            control = self.random.choice(controls) if controls else None
            if isinstance(control, QComboBox) and control.count():
                control.setCurrentIndex(self.random.randrange(control.count()))
                control.activated.emit(control.currentIndex())
            elif isinstance(control, QAbstractButton) and control.text() not in SPARED:
                control.click()
            self.user.wait()
            self.user.messages()

    def choose_a_start(self):
        box = self.user.window.classes_panel.seeding
        box.activated.emit(self.random.randrange(box.count()))

    def export(self):
        names = ["export_cells", "export_centres", "export_summary", "save_model", "export_report"]
        name = self.random.choice(names)
        if self.user.window.commands[name].isEnabled():
            self.user.menu(name, self.folder / f"out{self.random.random()}")
            self.user.dialogs.paths.clear()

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
        if self.user.window.session.practising:
            self.show_panel("classes")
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


def number_in(sheet, row, column):
    try:
        value = float(sheet.text(row, column))
    except ValueError:
        return np.nan
    return np.nan if value in sheet.gaps.codes(column) or not np.isfinite(value) else value


def cells_of(state, columns):
    sheet = state.sheet
    rows = np.array([sheet.row_at(position) for position in range(sheet.n_rows)], dtype=int)
    rows = np.setdiff1d(rows, sheet.table.misfits)
    x = np.array([[number_in(sheet, row, c) for c in columns] for row in rows])
    x = x.reshape(len(rows), len(columns))
    if sheet.gaps.fill:
        medians = [sheet.table.median(column, sheet.gaps) for column in columns]
        x = np.where(np.isnan(x) & ~np.isnan(x).all(axis=1, keepdims=True), medians, x)
    return rows, x


def in_km(state, degrees):
    """By the textbook's formulas for the azimuthal equidistant projection."""
    longitudes, latitudes = degrees.T[:: -1 if state.map.latitude_first else 1]
    possible = (np.abs(latitudes) <= 90) & (longitudes >= -180) & (longitudes <= 360)
    x, y = np.radians(longitudes), np.radians(np.where(possible, latitudes, np.nan))
    if state.map.dimensions == 3:
        return 6371.0088 * np.column_stack(
            [np.cos(y) * np.cos(x), np.cos(y) * np.sin(x), np.sin(y)]
        )
    middle = state.map.projection
    x, v = x - np.radians(middle.longitude), np.radians(middle.latitude)
    angle = np.arccos(np.clip(np.sin(v) * np.sin(y) + np.cos(v) * np.cos(y) * np.cos(x), -1, 1))
    north = np.cos(v) * np.sin(y) - np.sin(v) * np.cos(y) * np.cos(x)
    return (
        6371.0088
        * np.column_stack([np.cos(y) * np.sin(x), north])
        / np.sinc(angle / np.pi)[:, None]
    )


def expected_figures(state):
    """From the cells as text, with none of the program's mathematics."""
    p, weighted = len(state.columns), state.weight_column is not None
    rows, x = cells_of(state, [*state.columns, *[state.weight_column] * weighted])
    x, w = x[:, :p], x[:, p] if weighted else np.ones(len(x))
    for axis, shift in enumerate(state.units.shifts):
        if shift is not None:
            x[:, axis] = np.log(np.where(x[:, axis] > -shift, x[:, axis] + shift, np.nan))
    x = in_km(state, x) if state.map else x
    usable = ~np.isnan(x).any(axis=1) & (w > 0)
    rows, x, w = rows[usable], x[usable], w[usable]
    if not len(x):
        return np.nan, np.nan, np.nan

    def variances(x, w):
        return np.average((x - np.average(x, 0, w)) ** 2, 0, w)

    deviations = np.where(np.ptp(x, axis=0) > 0, np.sqrt(variances(x, w)), np.inf)
    spread, labels = np.where(state.standardized, deviations, 1), np.full(len(x), -1)
    if state.given is not None:
        labels = state.given.labels_of(rows)
    elif state.k:
        centres = state.run.stages[state.run.position - state.run.halfway].centres
        distances = (((x[:, None] - centres) / spread) ** 2).sum(axis=2)
        least = distances.min(axis=1, keepdims=True)
        labels = (distances <= least * (1 + 1e-12) + 1e-24).argmax(axis=1)
    x = x / spread
    if (labels < 0).all():
        return variances(x, w).sum(), np.nan, np.nan
    x, w, labels = x[labels >= 0], w[labels >= 0], labels[labels >= 0]
    centroids = {j: np.average(x[labels == j], 0, w[labels == j]) for j in set(labels)}
    replaced = np.array([centroids[label] for label in labels])
    within = np.average(((x - replaced) ** 2).sum(axis=1), weights=w)
    return variances(x, w).sum(), within, variances(replaced, w).sum()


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
