"""Every partition, ranked."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QWidget

from voronoi_gui.model.reports.listing import Listing
from voronoi_gui.translation import tr, tr_plural
from voronoi_gui.views.chart import Chart, Series
from voronoi_gui.views.table_model import FunctionTable
from voronoi_gui.views.widgets import STRETCH, button, column, figure_table, label, row

_LINES_MEASURED = 12  # at each end of the list


class PartitionsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary = label(name=tr("Number of partitions"), wrap=True)
        self.fixed_only = QCheckBox(tr("Fixed points only"))
        self.fixed_only.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.fixed_only.setAccessibleName(tr("Fixed points only"))
        self.table = figure_table(tr("All partitions"))
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setWordWrap(False)
        self.table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.grid = FunctionTable(self)
        self.table.setModel(self.grid)
        self.chart = Chart(
            tr("Distribution of the inertia within classes"), tr("by J_W"), whole_x=False
        )
        self.copy = button(tr("Copy List"), tr("As text that a spreadsheet takes"))
        self.listing: Listing | None = None
        self.places: Sequence[int] = ()  # in the ranking, of the table's lines
        self.fixed_only.toggled.connect(self._fill)
        choices = row(self.fixed_only, STRETCH, self.copy)
        layout = column(self.summary, choices, self.table, self.chart, margin=10)
        layout.setStretch(2, 2)
        layout.setStretch(3, 1)
        self.setLayout(layout)

    def show_reason(self, text: str) -> None:
        self.listing = None
        self.summary.setText(text)
        self._fill()

    def show_listing(self, listing: Listing) -> None:
        self.listing = listing
        fixed = tr_plural("{n} fixed point", "{n} fixed points", len(listing.fixed_places))
        count = tr_plural("{n} partition", "{n} partitions", len(listing.ranking))
        self.summary.setText(f"{count}, {fixed}")
        self._fill()

    def mark(self, within: float | None) -> None:
        listing = self.listing
        bars = [Series(tr("Partitions"), *listing.histogram, bars=True)] if listing else []
        self.chart.plot(bars, within)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fill(self) -> None:
        listing = self.listing
        for control in (self.fixed_only, self.copy):
            control.setEnabled(listing is not None)
        self.mark(None)
        if listing is None:
            self.grid.clear()
            return
        every = range(len(listing.ranking))
        self.places = places = listing.fixed_places if self.fixed_only.isChecked() else every
        cells = lru_cache(maxsize=256)(listing.cells)
        self.grid.fill(listing.titles, len(places), lambda line, index: cells(places[line])[index])
        self._fit()

    def _fit(self) -> None:
        listing, places = self.listing, self.places
        if listing is None:
            return
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        sampled = map(listing.cells, [*places[:_LINES_MEASURED], *places[-_LINES_MEASURED:]])
        for index, texts in enumerate(zip(listing.titles, *sampled, strict=True)):
            width = max(map(self.fontMetrics().horizontalAdvance, texts))
            self.table.setColumnWidth(index, width + 12)
