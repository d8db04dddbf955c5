"""Hands each snapshot to the views, and keeps how they are looked at."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, QTimer, QVariantAnimation

from voronoi_gui.controller.session import Session
from voronoi_gui.core.arrays import Box, Ints
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports import narration
from voronoi_gui.views.canvas.framing import equal_aspect, fitted_box
from voronoi_gui.views.canvas.scene import SWITCHES, Display, Overlay, Scene
from voronoi_gui.views.dialogs.messages import tell
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.on_change import OnChange

STEP_MS = 640
_LESSON_POINTS = 500  # a larger document is no lesson, and gets a legend only on request
_TABLE_MS = 60  # in one, a drag brings the table of classes up to date this often


class Presenter(QObject):
    def __init__(self, window: MainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._session, self._actions = window, session, window.commands
        self.scene = Scene(session.snapshot)
        self.step_ms = STEP_MS
        self.legend_choice: bool | None = None  # None until the user has made one
        self._conceal = OnChange(self._conceal_answers)
        self._entitle = OnChange(self._set_title)  # it goes to the window manager
        self._frame_for = OnChange(lambda *_: self._frame_anew())
        self._animation = QVariantAnimation(self)
        self._animation.valueChanged.connect(lambda phase: self._draw(phase=phase))
        self._table_due = QTimer(self, singleShot=True, interval=_TABLE_MS)
        self._table_due.timeout.connect(self._show_classes)
        window.canvas.released.connect(self._catch_up)
        session.shown.connect(self._show)
        session.adjusted.connect(lambda: self._conceal(session.practising))
        session.announced.connect(window.status.message.setText)
        session.jobs.progressed.connect(window.status.show_work)
        session.jobs.refused.connect(lambda message: tell(window, message))
        session.selected.connect(lambda: self._draw(selection=session.document.selection))
        session.replaced.connect(self._frame_anew)
        for signal in (session.edited, session.saved):
            signal.connect(self._show_title)
        for name in (*SWITCHES, "legend"):
            self._actions[name].toggled.connect(
                lambda on, name=name: self.display_with(**{name: on})
            )
        self._actions["trails"].setChecked(True)
        self._actions.bind(fit=self.fit, equal_axes=self.fit, legend=self._note_legend_choice)
        window.closed.connect(self._animation.stop)
        window.closed.connect(self._table_due.stop)

    def display_with(self, **changes: object) -> None:
        display: Display = replace(self.scene.display, **changes)  # type: ignore[arg-type]
        self._draw(display=display)

    def highlight(self, rows: Ints | None) -> None:
        if rows is not None or len(self.scene.highlighted):
            self._draw(highlighted=np.empty(0, dtype=np.intp) if rows is None else rows)

    def set_overlay(self, overlay: Overlay | None) -> None:
        self._draw(overlay=overlay)

    def fit(self) -> None:
        self.look_at(fitted_box(self.scene.snapshot), self._actions["equal_axes"].isChecked())

    def look_at(self, box: Box, equal_axes: bool) -> None:
        snapshot = self.scene.snapshot
        is_map = snapshot.state.map is not None
        equal_axes = equal_axes or is_map
        self._actions["equal_axes"].setChecked(equal_axes)
        self._actions["equal_axes"].setEnabled(not is_map)
        self._window.canvas.look_at(box, equal_aspect(snapshot) if equal_axes else None)
        self._window.column_bar.show_snapshot(snapshot, equal_axes)

    def reveal_points(self) -> None:
        """Fit again if typing or pasting has put a point out of sight."""
        snapshot, view = self.scene.snapshot, self._window.canvas.view
        if snapshot.n and not view.shows(view.to_pixels(snapshot.space.flat.bounds), 0).all():
            self._frame_anew()

    def _show(self, snapshot: Snapshot) -> None:
        window, state, before = self._window, snapshot.state, self.scene.snapshot
        in_run = snapshot.stages and before.stages and state is not before.state
        if state is not before.state:
            self._animation.stop()
            self._draw(snapshot=snapshot, phase=1.0)
            if not self._session.practising:
                window.status.message.setText(narration.status(snapshot))
        else:
            self._draw(snapshot=snapshot)
        if in_run and not snapshot.run.halfway and before.run.halfway:
            if snapshot.run.stage is before.run.stage:
                self._animate(0.5, 1.0)
        elif in_run and snapshot.run.previous is before.run.stage:
            self._animate(0.0, 0.5 if snapshot.run.halfway else 1.0)
        self._frame_for(
            state.columns, state.plane, state.standardized, state.units, state.sheet.gaps
        )
        wanted = snapshot.n <= _LESSON_POINTS if self.legend_choice is None else self.legend_choice
        self._actions["legend"].setChecked(wanted)
        window.inertia_panel.show_snapshot(snapshot)
        window.inertia_strip.show_snapshot(snapshot)
        if snapshot.n <= _LESSON_POINTS or not window.canvas.dragging:
            self._show_classes()
        elif not self._table_due.isActive():
            self._table_due.start()
        window.transport.show_snapshot(snapshot)
        window.status.show_snapshot(snapshot)
        window.column_bar.show_snapshot(snapshot, self._actions["equal_axes"].isChecked())

    def _show_classes(self) -> None:
        self._table_due.stop()
        self._window.classes_panel.show_snapshot(self.scene.snapshot)

    def _catch_up(self) -> None:
        if self._table_due.isActive():
            self._show_classes()

    def _note_legend_choice(self) -> None:
        self.legend_choice = self._actions["legend"].isChecked()

    def _conceal_answers(self, concealed: bool) -> None:
        self.display_with(bare=concealed)
        self._window.conceal_answers(concealed)
        self._window.status.message.setText(
            "" if concealed else narration.status(self.scene.snapshot)
        )

    def _animate(self, start: float, end: float) -> None:
        self._animation.setStartValue(start)
        self._animation.setEndValue(end)
        self._animation.setDuration(round(self.step_ms * (end - start)))
        self._animation.start()
        self._draw(phase=start)

    def _frame_anew(self) -> None:
        snapshot = self.scene.snapshot
        self.look_at(fitted_box(snapshot), not snapshot.space.is_uneven)

    def _draw(self, **changes: object) -> None:
        self.scene = replace(self.scene, **changes)  # type: ignore[arg-type]
        self._window.canvas.show_scene(self.scene)

    def _show_title(self) -> None:
        document = self._session.document
        self._entitle(document.title, document.modified)

    def _set_title(self, title: str, modified: bool) -> None:
        self._window.setWindowTitle(f"{title.replace('[*]', '[*][*]')}[*] – voronoi-gui")
        self._window.setWindowModified(modified)
