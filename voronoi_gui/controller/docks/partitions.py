"""Lists every partition of a few points, and shows the one selected."""

import numpy as np
from PySide6.QtCore import QModelIndex

from voronoi_gui.controller.docks.manager import Desk, Panel
from voronoi_gui.controller.jobs import Task
from voronoi_gui.core.analysis import enumeration
from voronoi_gui.model import class_edits
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.text.numbers import counted, partition_count
from voronoi_gui.views.chart import Series
from voronoi_gui.views.docks.partitions import Listing, PartitionsView

_SLOT = "partitions"
_BARS = 40


class PartitionsPanel(Panel):
    view: PartitionsView

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = PartitionsView()
        self.view.setFocusProxy(self.view.table)
        self._listed_for: object = None
        self.view.table.selectionModel().selectionChanged.connect(self._show_selected)

    def refresh(self, snapshot: Snapshot) -> None:
        n, k = snapshot.n, snapshot.state.k
        if self._listed_for != (snapshot.space, k):
            self._listed_for = snapshot.space, k
            self.session.jobs.drop(_SLOT)
            self.view.show_reason(_prospect(n, k))
            if enumeration.can_list(n, k):
                self.session.jobs.start(
                    _SLOT,
                    lambda task: _listing(snapshot, task),
                    self._show,
                    "Listing partitions",
                    self._fail,
                )
        self.view.mark(snapshot.inertia.within if snapshot.inertia and self.view.listing else None)

    def conceal(self) -> None:
        if self.session.jobs.running(_SLOT):
            self._listed_for = None
            self.session.jobs.drop(_SLOT)

    def _show(self, listing: Listing) -> None:
        self.view.show_listing(listing)
        self.refresh(self.session.snapshot)

    def _fail(self, error: Exception) -> None:
        self.view.show_reason("Stopped. Change the points or k to list them again.")
        self.session.jobs.report(error)

    def _show_selected(self) -> None:
        lines: list[QModelIndex] = self.view.table.selectionModel().selectedRows()
        listing = self.view.listing
        if lines and listing and listing.ranking.cloud is self.session.snapshot.space.cloud:
            ranking = listing.ranking
            labels = ranking.labels(self.view.rank_at(lines[0].row()))
            classes = Assignment.of(ranking.cloud.rows, labels, ranking.k)
            self.session.apply(
                "Show Partition", lambda state: class_edits.show_classes(state, classes)
            )


def _prospect(n: int, k: int) -> str:
    if not 1 <= k <= n:
        return "To list partitions, k must be between 1 and the number of points."
    if enumeration.can_list(n, k):
        return "Listing…"
    return (
        f"Partitions of {counted(n, 'point')} into {counted(k, 'class', 'classes')}: "
        f"{partition_count(n, k)}. At most {enumeration.LIMIT:,} are listed, "
        f"of at most {enumeration.MAX_POINTS} points. Try Find Best and Prove."
    )


def _listing(snapshot: Snapshot, task: Task) -> Listing:
    cloud, sheet = snapshot.space.cloud, snapshot.state.sheet
    ranking = enumeration.all_partitions(cloud, snapshot.state.k, task)
    counts, edges = np.histogram(ranking.within, _BARS)
    bars = Series("Partitions", ((edges[:-1] + edges[1:]) / 2).tolist(), counts.tolist(), bars=True)
    numbers = [sheet.position_of(row) + 1 for row in cloud.rows.tolist()]
    return Listing(ranking, numbers, bars, np.flatnonzero(ranking.fixed))
