"""Pins: their thumbnails, the comparison of two, and bringing one back."""

from PySide6.QtWidgets import QListWidgetItem

from voronoi_gui.controller.docks.manager import Desk, Panel
from voronoi_gui.controller.jobs import Task
from voronoi_gui.model import class_edits
from voronoi_gui.model.comparing import Comparison, Sketch, compare, sketch
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import Pin
from voronoi_gui.views.canvas.framing import fitted_box
from voronoi_gui.views.dialogs.choices import choose_name
from voronoi_gui.views.docks.compare import CompareView
from voronoi_gui.views.widgets import offer

_ON_SCREEN = "The one on screen"
_HINT = "Pin the partition on screen, change it, and pin again to compare the two."


class ComparePanel(Panel):
    view: CompareView

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = CompareView(self.window.commands)
        self._pins: tuple[Pin, ...] = ()
        self._sketched_for: object = None
        self._compared_for: object = None
        self.view.pins.itemClicked.connect(self._restore)
        self.view.pins.itemActivated.connect(self._restore)
        self.view.pins.currentRowChanged.connect(self._enable)
        self.view.rename.clicked.connect(self._rename)
        self.view.remove.clicked.connect(self._remove)
        self.view.setFocusProxy(self.view.pins)
        for side in self.view.sides:
            side.activated.connect(lambda: self._compare(self.session.snapshot))

    def refresh(self, snapshot: Snapshot) -> None:
        pins = snapshot.state.pins
        if pins != self._pins or not self.view.sides[0].count():
            self._pins = pins
            names = [*(pin.name for pin in pins), _ON_SCREEN]
            first = max(len(pins) - 2, 0)
            offer(self.view.sides[0], names, first)
            offer(self.view.sides[1], names, min(first + 1, len(pins)))
        self._enable()
        self._sketch(snapshot)
        self._compare(snapshot)

    def conceal(self) -> None:
        self._sketched_for = self._compared_for = None
        self.session.jobs.drop("sketch")
        self.session.jobs.drop("compare")
        self.presenter.highlight(None)

    def _sketch(self, snapshot: Snapshot) -> None:
        pins, key = self._pins, (self._pins, snapshot.space, self.presenter.scene.display.theme)
        if key == self._sketched_for:
            return
        self._sketched_for = key

        def show(sketches: list[Sketch]) -> None:
            names = [pin.name for pin in pins]
            self.view.show_pins(names, sketches, fitted_box(snapshot), self.window.canvas.aspect)

        self.session.jobs.start("sketch", lambda _: [sketch(snapshot, pin) for pin in pins], show)

    def _compare(self, snapshot: Snapshot) -> None:
        chosen = [(*self._pins, None)[side.currentIndex()] for side in self.view.sides]
        key = chosen, snapshot if None in chosen else snapshot.space
        if key == self._compared_for:
            return
        self._compared_for = key
        if not self._pins or (None in chosen and snapshot.classes is None):
            self.session.jobs.drop("compare")
            self.view.verdict.setText(_HINT)
            self.presenter.highlight(None)
            return

        def work(_: Task) -> Comparison:
            first, second = (pin.assignment if pin else snapshot.as_assignment() for pin in chosen)
            one, other = (pin.name if pin else _ON_SCREEN.lower() for pin in chosen)
            return compare(snapshot, (one, other), first, second)

        self.session.jobs.start("compare", work, self._show_comparison)

    def _show_comparison(self, comparison: Comparison) -> None:
        text = comparison.text
        self.view.verdict.setText("T" + text[1:] if text.startswith(_ON_SCREEN.lower()) else text)
        self.presenter.highlight(comparison.differing_rows)

    def _chosen_pin(self) -> Pin | None:
        index = self.view.pins.currentRow()
        return self._pins[index] if 0 <= index < len(self._pins) else None

    def _enable(self) -> None:
        for each in (self.view.rename, self.view.remove):
            each.setEnabled(self._chosen_pin() is not None)
        for side in self.view.sides:
            side.setEnabled(bool(self._pins))

    def _restore(self, item: QListWidgetItem) -> None:
        if (pin := self._chosen_pin()) and pin in self.session.document.state.pins:
            self.session.apply(
                f"Restore {pin.name}", lambda state: class_edits.restore_pin(state, pin)
            )

    def _rename(self) -> None:
        if (pin := self._chosen_pin()) and (name := choose_name(self.window, pin.name)):
            self.session.apply("Rename Pin", lambda state: class_edits.rename_pin(state, pin, name))

    def _remove(self) -> None:
        if pin := self._chosen_pin():
            self.session.apply("Remove Pin", lambda state: class_edits.remove_pin(state, pin))
