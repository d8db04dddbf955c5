"""Every partition, ranked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QWidget

from voronoi_gui.core.analysis.enumeration import Ranking
from voronoi_gui.core.arrays import Ints
from voronoi_gui.text.numbers import figure
from voronoi_gui.translation import tr, tr_plural, translatable
from voronoi_gui.views.chart import Chart, Series
from voronoi_gui.views.table_model import FunctionTable
from voronoi_gui.views.widgets import column, figure_table, label, row

_TITLES = (translatable("rank"), "J_W", "J_M", translatable("fixed"), translatable("classes"))


@dataclass(frozen=True, eq=False)
class Listing:
    ranking: Ranking
    numbers: Sequence[int]  # by which the points are known
    distribution: Series
    fixed_ranks: Ints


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
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.grid = FunctionTable(self)
        self.table.setModel(self.grid)
        self.chart = Chart(tr("Distribution of the inertia within classes"), "J_W", whole_x=False)
        self.listing: Listing | None = None
        self.fixed_only.toggled.connect(self._fill)
        top = row(self.summary, self.fixed_only)
        top.setStretch(0, 1)
        layout = column(top, self.table, self.chart, margin=10)
        layout.setStretch(1, 2)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def show_reason(self, text: str) -> None:
        self.listing = None
        self.summary.setText(text)
        self._fill()

    def show_listing(self, listing: Listing) -> None:
        self.listing = listing
        fixed = tr_plural("{n} fixed point", "{n} fixed points", len(listing.fixed_ranks))
        count = tr_plural("{n} partition", "{n} partitions", len(listing.ranking))
        self.summary.setText(f"{count}, {fixed}")
        self._fill()

    def rank_at(self, line: int) -> int:
        assert self.listing is not None
        return int(self.listing.fixed_ranks[line]) if self.fixed_only.isChecked() else line

    def mark(self, within: float | None) -> None:
        self.chart.plot([self.listing.distribution] if self.listing else [], within)

    def _fill(self) -> None:
        self.fixed_only.setEnabled(self.listing is not None)
        self.mark(None)
        if self.listing is None:
            self.grid.clear()
            return
        count = len(
            self.listing.fixed_ranks if self.fixed_only.isChecked() else self.listing.ranking
        )
        self.grid.fill(list(map(tr, _TITLES)), count, self._cell)
        samples = f"{max(len(self.listing.ranking), 1000):,}", "0.8888888", "0.8888888", tr("fixed")
        for index, sample in enumerate(samples):
            self.table.setColumnWidth(index, self.fontMetrics().horizontalAdvance(sample) + 10)

    def _cell(self, line: int, index: int) -> str:
        assert self.listing is not None
        ranking, rank = self.listing.ranking, self.rank_at(line)
        if index < len(_TITLES) - 1:
            within, between = figure(ranking.within[rank]), figure(ranking.between[rank])
            return (f"{rank + 1:,}", within, between, "●" if ranking.fixed[rank] else "")[index]
        labels, numbers = ranking.labels(rank), np.array(self.listing.numbers)
        return " ".join(f"{{{','.join(map(str, numbers[labels == j]))}}}" for j in range(ranking.k))
