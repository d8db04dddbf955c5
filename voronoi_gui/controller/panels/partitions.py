"""Lists every partition of a few points, and shows the one selected."""

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QGuiApplication

from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.core.analysis import enumeration
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.edits import class_edits
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.reports.listing import MOST_COPIED, Listing
from voronoi_gui.text.numbers import partition_count
from voronoi_gui.translation import tr, tr_plural
from voronoi_gui.views.panels.partitions import PartitionsView


class PartitionsPanel(Panel):
    view: PartitionsView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = PartitionsView()
        self.view.setFocusProxy(self.view.table)
        self._listing = self.calculation(
            Listing.of, self._show, tr("Listing partitions"), self._fail
        )
        self.view.copy.clicked.connect(self._copy)
        self.view.table.selectionModel().selectionChanged.connect(self._show_selected)

    def refresh(self, snapshot: Snapshot) -> None:
        cloud, n, k = snapshot.space.cloud, snapshot.n, snapshot.state.k
        if snapshot.state.fixed or not enumeration.can_list(n, k):
            self._listing.forget()
            held = tr("Partitions are listed with every centre free. Free the fixed ones first.")
            self.view.show_reason(held if snapshot.state.fixed else _why_not(n, k))
        else:
            names = tuple(map(snapshot.state.row_name, cloud.rows.tolist()))
            if self._listing.request(cloud, names, k):
                self.view.show_reason(tr("Listing…"))
        self.view.mark(snapshot.inertia.within if snapshot.inertia and self.view.listing else None)

    def _show(self, listing: Listing) -> None:
        self.view.show_listing(listing)
        self.refresh(self.session.snapshot)

    def _fail(self, error: Exception) -> None:
        self.view.show_reason(tr("Stopped. Change the points or k to list them again."))
        self.session.jobs.report(error)

    def _copy(self) -> None:
        listing, places = self.view.listing, self.view.places
        assert listing is not None

        def copy(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.session.announced.emit(
                tr("Copied the best {count:,} partitions.", count=MOST_COPIED)
                if len(places) > MOST_COPIED
                else tr_plural("Copied {n} partition.", "Copied {n} partitions.", len(places))
            )

        self.session.jobs.start(
            "copy", lambda task: listing.as_text(places, task), copy, tr("Copying partitions")
        )

    def _show_selected(self) -> None:
        lines: list[QModelIndex] = self.view.table.selectionModel().selectedRows()
        listing = self.view.listing
        if lines and listing and listing.ranking.cloud is self.session.snapshot.space.cloud:
            ranking = listing.ranking
            labels = ranking.labels(self.view.places[lines[0].row()])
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
