"""Works the real window with mouse and key events, and reads what it shows."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QMessageBox, QWidget

from voronoi_gui.model.reports.tables import classes_to_save

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
CTRL = Qt.KeyboardModifier.ControlModifier
Button = QMessageBox.StandardButton


class Dialogs:
    """Answers file choosers and questions from lists, and keeps what was asked."""

    def __init__(self, monkeypatch):
        self.paths, self.answers, self.asked = [], [], []
        monkeypatch.setattr(QFileDialog, "getOpenFileName", self._choose)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", self._choose)
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._answer(box))

    def _choose(self, *_):
        """A path may come with the filter that was chosen."""
        chosen = self.paths.pop(0) if self.paths else ""
        path, kind = chosen if isinstance(chosen, tuple) else (chosen, "")
        return str(path), kind

    def _answer(self, box):
        self.asked.append(box.text())
        return (self.answers.pop(0) if self.answers else Button.Discard).value


class User:
    def __init__(self, qtbot, window, dialogs):
        self.qtbot, self.window, self.dialogs = qtbot, window, dialogs
        self.canvas = window.findChild(QWidget, "canvas")
        self.gone = False
        self.size_at_launch = window.size()
        window.resize(1280, 720)
        window.scale_side(1)
        self.come_back()
        self.wait()

    @property
    def snapshot(self):
        return self.window.session.snapshot

    @property
    def state(self):
        return self.window.session.document.state

    @property
    def points(self):
        return self.snapshot.space.cloud.points

    @property
    def labels(self):
        return self.snapshot.as_assignment().labels_of(self.snapshot.space.cloud.rows).tolist()

    @property
    def figures(self):
        names = "j_total", "j_within", "j_between"
        return [self.window.findChild(QLabel, name).text() for name in names]

    def class_names_by_row(self):
        """Empty for a row with no class."""
        sheet, classes = self.state.sheet, classes_to_save(self.snapshot)
        if classes is None:
            return [""] * sheet.n_rows
        labels = classes.between(0, sheet.n_ids)[sheet.rows_at(np.arange(sheet.n_rows))]
        return [[*classes.texts(), ""][label] for label in labels]

    def control(self, name, within=None):
        found = (within or self.window).findChildren(QWidget)
        return next(each for each in found if each.accessibleName() == name and each.isVisible())

    def text(self, name):
        return self.control(name).text()

    def wait(self):
        """Until no work is left."""
        session = self.window.session
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: session.jobs.idle and not session.busy, timeout=180_000)
        QApplication.processEvents()

    def come_back(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def at(self, x, y):
        scene_point = self.canvas.getPlotItem().getViewBox().mapViewToScene(QPointF(x, y))
        return self.canvas.mapFromScene(scene_point)

    def hover(self, x, y):
        QTest.mouseMove(self.window.windowHandle(), self._in_window(x, y))

    def press(self, x, y, modifiers=PLAIN):
        QTest.mousePress(self.window.windowHandle(), LEFT, modifiers, self._in_window(x, y))

    def release(self, x, y, modifiers=PLAIN):
        QTest.mouseRelease(self.window.windowHandle(), LEFT, modifiers, self._in_window(x, y))

    def drag(self, *places, modifiers=PLAIN):
        handle, path = self.window.windowHandle(), [self._in_window(*place) for place in places]
        QTest.mousePress(handle, LEFT, modifiers, path[0])
        for pixel in path[1:]:
            QTest.mouseMove(handle, pixel)
        QTest.mouseRelease(handle, LEFT, modifiers, path[-1])
        self.wait()

    def click(self, x, y, modifiers=PLAIN):
        self.drag((x, y), modifiers=modifiers)

    def wheel(self, x, y, notches):
        at, still = QPointF(self.at(x, y)), Qt.ScrollPhase.NoScrollPhase
        turn, none = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        event = QWheelEvent(at, at, QPoint(), turn, none, PLAIN, still, False)
        QApplication.sendEvent(self.canvas.viewport(), event)

    def context_menu(self, x, y, text):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, self.at(x, y), QPoint(50, 50))
        QApplication.sendEvent(self.canvas.viewport(), event)
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.text() == text)
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self.come_back()
        self.wait()

    def keys(self, *sequences, wait=True):
        for sequence in sequences:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(sequence))
            if wait:
                self.wait()

    def type(self, text):
        for character in text:
            key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(character, character)
            QTest.keyClick(QApplication.focusWidget(), key)
            QApplication.processEvents()
        self.wait()

    def push(self, name):
        QTest.mouseClick(self.control(name), LEFT)
        self.wait()

    def choose(self, name, text, within=None):
        """Pick from a combo box with the arrow keys."""
        box = self.control(name, within)
        box.showPopup()
        QTest.keyClick(box.view(), Qt.Key.Key_Home)
        assert box.findText(text) >= 0
        for _ in range(box.findText(text)):
            QTest.keyClick(box.view(), Qt.Key.Key_Down)
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        if within is None:
            self.come_back()
            self.wait()

    def click_cell(self, view, row, column=0):
        cell = view.visualRect(view.model().index(row, column))
        QTest.mouseClick(view.viewport(), LEFT, PLAIN, cell.center())
        self.wait()

    def menu(self, name, *paths):
        self.dialogs.paths += paths
        assert self.window.commands[name].isEnabled()
        self.window.commands[name].trigger()
        self.wait()

    def open(self, path):
        self.menu("open", path)

    def sample(self, title):
        actions = self.window.commands.menus["samples"].actions()
        next(each for each in actions if each.text().startswith(title)).trigger()
        self.wait()

    def in_next_dialog(self, fill=lambda dialog: None):
        """When a dialog opens, fill it in and press OK."""

        def attempt():
            dialog = QApplication.activeModalWidget()
            if not isinstance(dialog, QDialog):
                QTimer.singleShot(10, self.window, attempt)
                return
            try:
                fill(dialog)
                self.qtbot.waitUntil(dialog.ok.isEnabled)
                QTest.mouseClick(dialog.ok, LEFT)
            except BaseException:
                dialog.reject()
                raise

        QTimer.singleShot(0, self.window, attempt)

    def messages(self):
        """The messages on screen, which are then dismissed."""
        boxes = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        texts = [box.text() for box in boxes]
        for box in boxes:
            box.close()
        if boxes:
            self.come_back()
        return texts

    def picture(self):
        """The canvas as (height, width, 3) red, green and blue."""
        image = self.canvas.grab().toImage()
        pixels = np.array(image.constBits()).reshape(image.height(), image.width(), 4)
        return pixels[:, :, 2::-1].astype(int)

    def colour_at(self, x, y):
        at = self.at(x, y)
        return self.picture()[at.y(), at.x()].tolist()

    def leave(self):
        if self.gone:
            return
        self.gone = True
        self.dialogs.answers.clear()
        self.qtbot.waitUntil(self.window.close, timeout=60_000)
        self.window.deleteLater()

    def _in_window(self, x, y):
        return self.canvas.viewport().mapTo(self.window, self.at(x, y))
