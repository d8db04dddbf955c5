"""The stability of the classes on screen, for the panels that show it."""

import time
from collections.abc import Callable

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel
from voronoi_gui.core.analysis.validity.stability import Stability
from voronoi_gui.model.describing.description import stability_of
from voronoi_gui.model.describing.members import Division, Members
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.translation import tr

_SETTLING_SECONDS = 0.2  # longer than a panel rests between refreshes in a drag


def settle(task: Task) -> None:
    """Wait, so that work which a drag would soon drop is never begun."""
    time.sleep(_SETTLING_SECONDS)
    task.report()


class StabilityTest:
    def __init__(self, panel: Panel, arrived: Callable[[], object]) -> None:
        self.found: Stability | None = None  # None until it is known for the last snapshot
        self._session, self._arrived = panel.session, arrived
        self._calculation = panel.calculation(_resample, self._keep, tr("Testing the classes"))

    def request(self, snapshot: Snapshot) -> None:
        if snapshot.filled.sum() < 2:
            self.found = None
            self._calculation.forget()
        elif self._calculation.request(Division.of(snapshot), self._session.document.settings.seed):
            self.found = None

    def _keep(self, found: Stability) -> None:
        self.found = found
        self._arrived()


def _resample(task: Task, division: Division, seed: int) -> Stability:
    settle(task)
    return stability_of(Members.of(division.snapshot), seed, task)
