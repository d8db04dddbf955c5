"""What every panel's controller is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from voronoi_gui.controller.files.opening import Opening
from voronoi_gui.controller.files.saving import Saving
from voronoi_gui.controller.jobs import Jobs, Task
from voronoi_gui.controller.presenter import Presenter
from voronoi_gui.controller.session import Session
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.views.main_window import MainWindow


@dataclass(frozen=True)
class PanelContext:
    window: MainWindow
    session: Session
    presenter: Presenter
    saving: Saving
    opening: Opening


class Calculation:
    """A background job that is run again only when its arguments change.

    `work` is given the task and the arguments, and must use nothing else.
    """

    def __init__(
        self,
        jobs: Jobs,
        work: Callable[..., Any],
        done: Callable[[Any], object],
        title: str | None,
        failed: Callable[[Exception], object] | None,
    ) -> None:
        self._jobs, self._work, self._done = jobs, work, done
        self._title, self._failed = title, failed
        self._slot = f"calculation {id(self)}"
        self.arguments: tuple[object, ...] | None = None

    def request(self, *arguments: object) -> bool:
        """Whether it had to start."""
        if arguments == self.arguments:
            return False

        def work(task: Task) -> object:
            return self._work(task, *arguments)

        self.arguments = arguments
        self._jobs.start(self._slot, work, self._done, self._title, self._failed)
        return True

    def abandon(self) -> None:
        """Give up unfinished work. A finished result still holds."""
        if self._jobs.running(self._slot):
            self.forget()

    def forget(self) -> None:
        self.arguments = None
        self._jobs.drop(self._slot)


class Panel(QObject):
    """The controller of one panel. It is built when first shown, and refreshed only while seen."""

    view: QWidget

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context.window)
        self.window, self.session = context.window, context.session
        self.presenter, self.saving, self.opening = (
            context.presenter,
            context.saving,
            context.opening,
        )
        self._calculations: list[Calculation] = []

    def calculation(
        self,
        work: Callable[..., Any],
        done: Callable[[Any], object],
        title: str | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> Calculation:
        self._calculations.append(Calculation(self.session.jobs, work, done, title, failed))
        return self._calculations[-1]

    def refresh(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def conceal(self) -> None:
        """The panel has gone out of sight."""
        for calculation in self._calculations:
            calculation.abandon()
