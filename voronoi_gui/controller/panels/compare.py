"""Pins: their thumbnails, the comparison of two, and bringing one back."""

from PySide6.QtWidgets import QListWidgetItem

from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.model.edits import class_edits
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.comparing import Comparison, Sketch, compare, sketch
from voronoi_gui.model.state import Pin
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas.framing import fitted_box
from voronoi_gui.views.dialogs.choices import choose_name
from voronoi_gui.views.panels.compare import CompareView
from voronoi_gui.views.widgets import offer


class ComparePanel(Panel):
    view: CompareView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = CompareView(self.window.commands)
        self._pins: tuple[Pin, ...] = ()
        self._sketches = self.calculation(
            lambda _, space, pins: [sketch(space, pin) for pin in pins], self._show_sketches
        )
        self._comparison = self.calculation(
            lambda _, *sides: compare(*sides), self._show_comparison
        )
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
            names = [*(pin.name for pin in pins), tr("The one on screen")]
            first = max(len(pins) - 2, 0)
            offer(self.view.sides[0], names, first)
            offer(self.view.sides[1], names, min(first + 1, len(pins)))
        self._enable()
        self._sketches.request(snapshot.space, pins)
        self._compare(snapshot)

    def conceal(self) -> None:
        self._sketches.forget()
        self._comparison.forget()
        self.presenter.highlight(None)

    def _show_sketches(self, sketches: list[Sketch]) -> None:
        box = fitted_box(self.session.snapshot)
        self.view.show_pins(sketches, box, self.window.canvas.aspect)

    def _compare(self, snapshot: Snapshot) -> None:
        chosen = [(*self._pins, snapshot)[side.currentIndex()] for side in self.view.sides]
        if self._pins and (snapshot not in chosen or snapshot.classes is not None):
            self._comparison.request(snapshot.space, snapshot.state.row_name, *chosen)
            return
        self._comparison.forget()
        self.view.verdict.setText(
            tr("Pin the partition on screen, change it, and pin again to compare the two.")
        )
        self.presenter.highlight(None)

    def _show_comparison(self, comparison: Comparison) -> None:
        self.view.verdict.setText(comparison.text)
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
                tr("Restore {name}", name=pin.name),
                lambda state: class_edits.restore_pin(state, pin),
            )

    def _rename(self) -> None:
        if (pin := self._chosen_pin()) and (name := choose_name(self.window, pin.name)):
            self.session.apply(
                tr("Rename Pin"), lambda state: class_edits.rename_pin(state, pin, name)
            )

    def _remove(self) -> None:
        if pin := self._chosen_pin():
            self.session.apply(tr("Remove Pin"), lambda state: class_edits.remove_pin(state, pin))
