"""The controls of the run, under the canvas."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.text.numbers import figure
from voronoi_gui.translation import tr
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.widgets import LiveLabel, action_button, combo, row

_ROOM_FOR_ALL = 440
_SPEEDS = (0.5, 1, 2, 4, 10)  # steps a second


class Transport(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName(tr("Position in the run"))
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed = combo(tr("Speed"), [f"{figure(speed)}×" for speed in _SPEEDS])
        self.speed.setToolTip(tr("Steps a second while playing"))
        self.speed.setCurrentIndex(_SPEEDS.index(1))
        self._counter = LiveLabel(tr("Step number"), "muted", _counted(888, 888), right=True)
        buttons = [
            action_button(actions[name], "primary" if name == "step" else "flat")
            for name in ("reset", "back", "step", "play", "run_to_end")
        ]
        for each in buttons:
            each.setIconSize(QSize(22, 22))
        buttons[2].setMinimumWidth(72)
        layout = row(*buttons, self.speed, self.slider, self._counter)
        layout.setContentsMargins(8, 5, 10, 5)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for extra in (self.speed, self.slider):
            extra.setVisible(self.width() >= _ROOM_FOR_ALL)

    @property
    def interval(self) -> int:
        """Milliseconds from one step of Play to the next."""
        return round(1000 / _SPEEDS[self.speed.currentIndex()])

    def show_snapshot(self, snapshot: Snapshot) -> None:
        run = snapshot.run
        position, last = (run.position, run.last) if snapshot.stages else (0, 0)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(last)
            self.slider.setValue(position)
        reached = f"{position - 1 or ''}½" if position and run.halfway else position
        self.slider.setEnabled(last > 0)
        self._counter.setText(_counted(reached, last))


def _counted(step: int | str, last: int) -> str:
    return tr("{step} of {last}", step=step, last=last)
