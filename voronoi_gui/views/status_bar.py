"""The status line, the count of points, and the progress of background work."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.translation import tr, tr_plural
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.widgets import LiveLabel, action_button, button, label


class StatusBar(QStatusBar):
    def __init__(self, actions: Actions) -> None:
        super().__init__(sizeGripEnabled=False)
        self.message = LiveLabel(tr("Status"))
        self.count = label(name=tr("Number of points"))
        self.skipped = button(tr("Skipped rows"), tr("Show which rows are left out, and why"))
        self.skipped.setFlat(True)
        self.place = LiveLabel(
            tr("Pointer position"), "muted", "(-888888.888, -888888.888)", right=True
        )
        self.work = label(name=tr("Work in progress"))
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName(tr("Progress"))
        self._progress.setFixedSize(120, 10)
        self._stop = action_button(actions["stop"])
        self.setContentsMargins(8, 0, 8, 0)
        self.setMinimumHeight(self.skipped.sizeHint().height() + 6)
        self.addWidget(self.message, 1)
        for each in (self.work, self._progress, self._stop, self.count, self.skipped, self.place):
            self.addPermanentWidget(each)
        self.show_work(None, None)

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self.count.setText(tr_plural("{n} point", "{n} points", snapshot.n))
        self.skipped.setText(tr_plural("{n} row skipped", "{n} rows skipped", snapshot.skipped))
        self.skipped.setVisible(snapshot.skipped > 0)

    def show_work(self, title: str | None, fraction: float | None) -> None:
        for each in (self.work, self._progress, self._stop):
            each.setVisible(title is not None)
        self.work.setText(title or "")
        self._progress.setMaximum(0 if fraction is None and title else 1000)
        self._progress.setValue(round(1000 * (fraction or 0)))
