"""File → Make Exercises."""

from pathlib import Path

from PySide6.QtCore import QObject

from voronoi_gui.controller.files.saving import Saving
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.core.analysis.exercises import Exercise, make_exercises
from voronoi_gui.exercises import FilesInTheWay, write_exercises
from voronoi_gui.exercises.folder import written_notice
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.exercise_order import ExerciseOrder, choose_exercises
from voronoi_gui.views.dialogs.messages import confirm
from voronoi_gui.views.main_window import MainWindow


class Exercising(QObject):
    def __init__(
        self, window: MainWindow, session: Session, presenter: Presenter, saving: Saving
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._saving = window, session, saving
        self._last: ExerciseOrder | None = None
        window.commands.bind(make_exercises=self._ask)

    def _ask(self) -> None:
        folder = self._saving.suggested_path(".pdf").with_name(tr("exercises"))
        order = choose_exercises(self._window, self._last or ExerciseOrder(folder))
        if order is None:
            return
        self._last = order

        def make(task: Task) -> list[Exercise]:
            size = order.count, order.points, order.k
            return make_exercises(
                *size, order.seed, tie=order.tie, stuck=order.stuck, progress=task
            )

        self._session.jobs.start(
            f"exercises {order.folder}",
            make,
            lambda exercises: self._write(order.folder, exercises, overwrite=False),
            tr("Making exercises"),
        )

    def _write(self, folder: Path, exercises: list[Exercise], overwrite: bool) -> None:
        def fail(error: Exception) -> None:
            if not isinstance(error, FilesInTheWay):
                self._session.jobs.report(error)
            elif confirm(self._window, tr("{problem} Replace what is there?", problem=error)):
                self._write(folder, exercises, overwrite=True)

        self._session.jobs.start(
            f"export {folder}",
            lambda task: write_exercises(folder, exercises, task, overwrite=overwrite),
            lambda _: self._session.announced.emit(written_notice(len(exercises), folder)),
            tr("Writing exercises"),
            fail,
        )
