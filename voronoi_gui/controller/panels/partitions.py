"""Lists every partition of a few points, and shows the one selected."""

import numpy as np
from PySide6.QtCore import QModelIndex

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.core.analysis import enumeration
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.files import Sheet
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.edits import class_edits
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.identities import Identities
from voronoi_gui.text.numbers import partition_count
from voronoi_gui.translation import tr
from voronoi_gui.views.chart import Series
from voronoi_gui.views.panels.partitions import Listing, PartitionsView

_BARS = 40


class PartitionsPanel(Panel):
    view: PartitionsView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = PartitionsView()
        self.view.setFocusProxy(self.view.table)
        self._listing = self.calculation(_listing, self._show, tr("Listing partitions"), self._fail)
        self.view.table.selectionModel().selectionChanged.connect(self._show_selected)

    def refresh(self, snapshot: Snapshot) -> None:
        n, k = snapshot.n, snapshot.state.k
        if not enumeration.can_list(n, k):
            self._listing.forget()
            self.view.show_reason(_why_not(n, k))
        elif self._listing.request(snapshot.space.cloud, snapshot.state.sheet, k):
            self.view.show_reason(tr("Listing…"))
        self.view.mark(snapshot.inertia.within if snapshot.inertia and self.view.listing else None)

    def _show(self, listing: Listing) -> None:
        self.view.show_listing(listing)
        self.refresh(self.session.snapshot)

    def _fail(self, error: Exception) -> None:
        self.view.show_reason(tr("Stopped. Change the points or k to list them again."))
        self.session.jobs.report(error)

    def _show_selected(self) -> None:
        lines: list[QModelIndex] = self.view.table.selectionModel().selectedRows()
        listing = self.view.listing
        if lines and listing and listing.ranking.cloud is self.session.snapshot.space.cloud:
            ranking = listing.ranking
            labels = ranking.labels(self.view.rank_at(lines[0].row()))
            classes = Assignment.of(ranking.cloud.rows, labels, Identities.numbered(ranking.k))
            self.session.apply(
                tr("Show Partition"), lambda state: class_edits.show_classes(state, classes)
            )


def _why_not(n: int, k: int) -> str:
    if not 1 <= k <= n:
        return tr("To list partitions, k must be between 1 and the number of points.")
    return tr(
        "Partitions for n = {n:,} and k = {k}: {count}. At most {limit:,} are listed, "
        "of at most {most_points} points. Try Find Best and Prove.",
        n=n,
        k=k,
        count=partition_count(n, k),
        limit=enumeration.LIMIT,
        most_points=enumeration.MAX_POINTS,
    )


def _listing(task: Task, cloud: Cloud, sheet: Sheet, k: int) -> Listing:
    ranking = enumeration.all_partitions(cloud, k, task)
    counts, edges = np.histogram(ranking.within, _BARS)
    bars = Series(
        tr("Partitions"), ((edges[:-1] + edges[1:]) / 2).tolist(), counts.tolist(), bars=True
    )
    numbers = [sheet.position_of(row) + 1 for row in cloud.rows.tolist()]
    return Listing(ranking, numbers, bars, np.flatnonzero(ranking.fixed))
