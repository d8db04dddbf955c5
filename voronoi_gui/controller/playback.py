"""Step, Back, Reset, Play, Run to the end, and the slider."""

from PySide6.QtCore import QObject, QTimer

from voronoi_gui.controller.presenter import STEP_MS, Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.model.edits import centre_edits
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.translation import tr
from voronoi_gui.views.main_window import MainWindow


class Playback(QObject):
    def __init__(self, window: MainWindow, session: Session, presenter: Presenter) -> None:
        super().__init__(window)
        self._session, self._presenter, self._transport = session, presenter, window.transport
        self._play = window.commands["play"]
        self._played_by: object = None
        self._slid_by: object = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._play_step)
        window.commands.bind(
            step=lambda: self._step(),
            back=lambda: session.edit(
                tr("Back"), lambda now: centre_edits.go_to(now, now.run.position - 1)
            ),
            reset=lambda: session.edit(tr("Reset"), lambda now: centre_edits.go_to(now, 0)),
            run_to_end=lambda: session.compute(tr("Run to the End"), centre_edits.run_to_end),
        )
        halves = window.commands["half_steps"]
        halves.triggered.connect(lambda on: session.adjust(half_steps=on))
        session.adjusted.connect(lambda: halves.setChecked(session.document.settings.half_steps))
        self._play.toggled.connect(self._set_playing)
        self._transport.speed.currentIndexChanged.connect(self._set_pace)
        self._transport.slider.sliderPressed.connect(self._begin_slide)
        self._transport.slider.valueChanged.connect(self._go_to)
        window.classes_panel.chart.picked.connect(lambda step: self._go_to(round(step)))
        for signal in (window.canvas.pressed, window.closed):
            signal.connect(self._pause)
        session.edited.connect(self._pause_for_others)
        session.shown.connect(self._pause_at_end)

    def _step(self, author: object = None) -> None:
        half = self._session.document.settings.half_steps
        self._session.edit(tr("Step"), lambda now: centre_edits.step(now, half), author)

    def _set_playing(self, playing: bool) -> None:
        self._set_pace()
        if playing:
            self._timer.start()
            self._play_step()
        else:
            self._timer.stop()

    def _set_pace(self) -> None:
        interval = self._transport.interval
        self._timer.setInterval(interval)
        self._presenter.step_ms = (
            min(STEP_MS, interval * 4 // 5) if self._play.isChecked() else STEP_MS
        )

    def _play_step(self) -> None:
        if not self._session.busy:
            self._played_by = object()
            self._step(self._played_by)

    def _pause(self) -> None:
        self._play.setChecked(False)

    def _pause_for_others(self, author: object) -> None:
        if author is None or author is not self._played_by:
            self._pause()

    def _pause_at_end(self, snapshot: Snapshot) -> None:
        if not snapshot.can_step:
            self._pause()

    def _begin_slide(self) -> None:
        self._slid_by = object()

    def _go_to(self, position: int) -> None:
        author = self._slid_by if self._transport.slider.isSliderDown() else None
        self._session.edit(tr("Go to Step"), lambda now: centre_edits.go_to(now, position), author)
