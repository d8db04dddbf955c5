"""Shades the canvas by where starts lead, and tallies the ends of seeded starts."""

import math
import time

from PySide6.QtCore import QTimer

from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.core.analysis.starts import StartTally
from voronoi_gui.core.arrays import Box
from voronoi_gui.model.edits.centre_edits import adopt_centres
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.pictures import start_notes
from voronoi_gui.model.pictures.starts import (
    STARTS,
    EndMap,
    OpenStart,
    TallySetting,
    end_maps,
    free_centres,
    rank_on_screen,
)
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas.number_line import is_line
from voronoi_gui.views.panels.starts.panel import StartsView
from voronoi_gui.views.panels.starts.shading import Shading
from voronoi_gui.views.widgets import offer

MAP_PATIENCE, TALLY_PATIENCE = 2.5, 10.0  # seconds; longer work waits for Go On
_SETTLING_SECONDS, _MOST_SETTLINGS = 0.15, 10  # the tally waits for a drag, and for the shading
_VIEW_REST_MS = 80
_MAP, _TALLY = "map of ends", "tally of starts"


class StartsPanel(Panel):
    view: StartsView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = view = StartsView()
        self._chosen: int | None = None  # the centre that the user last chose
        self._start: OpenStart | None = None
        self._map: EndMap | None = None  # for that start, though perhaps for an earlier view
        self._shaded = False  # whether the map is complete for the view
        self._seen = self._unhurried = False
        self._map_asked: tuple[OpenStart, Box, tuple[int, int]] | None = None
        self._tally_asked: TallySetting | None = None
        self._view_rest = QTimer(self, singleShot=True, interval=_VIEW_REST_MS)
        self._view_rest.timeout.connect(self._look_again)
        self.window.closed.connect(self._view_rest.stop)
        self.window.canvas.getViewBox().sigTransformChanged.connect(self._follow_view)
        self.session.adjusted.connect(self._look_again)
        self.session.centre_chosen.connect(self._choose)
        view.centre.activated.connect(lambda at: self._choose(self._free[at]))
        view.shaded.toggled.connect(self._look_again)
        view.stop.clicked.connect(self._stop)
        view.go_on.clicked.connect(self._go_on)
        view.key.picked.connect(self._run_to)
        view.table.selectionModel().selectionChanged.connect(self._show_selected)

    @property
    def _free(self) -> list[int]:
        return free_centres(self.session.snapshot)

    def refresh(self, snapshot: Snapshot) -> None:
        self._seen, free = True, self._free
        centre = self._chosen if self._chosen in free else free[-1] if free else None
        names = [snapshot.class_names[j] for j in free]
        offer(self.view.centre, names, -1 if centre is None else free.index(centre))
        self._request_tally(snapshot, TALLY_PATIENCE)
        if centre is None or not self.view.shaded.isChecked():
            self._drop_map()
        else:
            assert isinstance(snapshot, VoronoiSnapshot)
            self._request_map(snapshot, OpenStart.of(snapshot, centre))
        self._show_all()

    def conceal(self) -> None:
        self._seen = False
        if self.session.jobs.running(_TALLY):
            self._drop_tally()
        self._drop_map()

    def _request_map(self, snapshot: Snapshot, start: OpenStart) -> None:
        if self._start is None or not start.leads_as(self._start):
            shading = self.presenter.scene.overlay
            if isinstance(shading, Shading) and not shading.stale:
                same_view = shading.ends.start.plane == start.plane
                self.presenter.set_overlay(shading.as_stale() if same_view else None)
            self._start, self._map, self._unhurried = start, None, False
        view = self.window.canvas.view
        size = round(view.width), 1 if is_line(snapshot) else round(view.height)
        asked = self._start, view.box, size
        if asked == self._map_asked:
            return
        self._map_asked, self._shaded = asked, False
        patience = math.inf if self._unhurried else MAP_PATIENCE

        def shade(task: Task) -> None:
            for found in end_maps(*asked, patience, task):
                task.post(self._adopt_map, found)

        title = tr("Shading by where starts lead")
        self.session.jobs.start(_MAP, shade, self._show_all, title, self._fail)

    def _request_tally(self, snapshot: Snapshot, patience: float) -> None:
        setting = TallySetting.of(snapshot, self.session.document.settings.seed)
        if setting == self._tally_asked:
            return
        self._drop_tally()
        if setting is None:
            return

        def tally(task: Task) -> None:
            for _ in range(_MOST_SETTLINGS):
                time.sleep(_SETTLING_SECONDS)
                task.report()
                if not self.session.jobs.running(_MAP):
                    break
            for found in setting.tallies(patience, task):
                task.post(self._adopt_tally, found)

        self._tally_asked = setting
        self.session.jobs.start(
            _TALLY, tally, self._show_all, tr("Trying seeded starts"), self._fail
        )

    def _drop_map(self) -> None:
        self.session.jobs.drop(_MAP)
        self._start = self._map = self._map_asked = None
        if isinstance(self.presenter.scene.overlay, Shading):
            self.presenter.set_overlay(None)

    def _drop_tally(self) -> None:
        self.session.jobs.drop(_TALLY)
        self._tally_asked = None
        self.view.show_tally(None)

    def _adopt_map(self, found: EndMap) -> None:
        self._map, self._shaded = found, found.basins.complete
        self.presenter.set_overlay(Shading(found))
        self._show_all()

    def _adopt_tally(self, tally: StartTally) -> None:
        self.view.show_tally(tally, bool(self.session.snapshot.state.fixed))
        self._show_all()

    @property
    def _tallied(self) -> bool:
        tally = self.view.tally
        return self._tally_asked is None or (tally is not None and tally.starts == STARTS)

    def _show_all(self, _: None = None) -> None:
        view, snapshot, found = self.view, self.session.snapshot, self._map
        shading, tallying = map(self.session.jobs.running, (_MAP, _TALLY))
        rank = None if found is None else found.rank_of_start(snapshot)
        view.key.show_ends(found, rank)
        if self._start is None:
            view.show_verdict(start_notes.why_unshaded(snapshot))
        else:
            view.show_verdict(*start_notes.about_map(snapshot, found, rank, view.tally, shading))
        view.heading.setText(start_notes.about_tally(view.tally, tallying))
        view.mark(None if view.tally is None else rank_on_screen(snapshot, view.tally.ends))
        finished = self._tallied and (self._shaded or self._start is None)
        view.show_work(shading or tallying, not finished)

    def _choose(self, centre: int) -> None:
        if centre in self._free:
            self._chosen = centre
            self._look_again()

    def _follow_view(self) -> None:
        if self._seen:
            self._view_rest.start()

    def _look_again(self) -> None:
        if self._seen:
            self.refresh(self.session.snapshot)

    def _stop(self) -> None:
        self.session.jobs.drop(_MAP)
        self.session.jobs.drop(_TALLY)
        self._show_all()

    def _fail(self, error: Exception) -> None:
        self._stop()
        self.session.jobs.report(error)

    def _go_on(self) -> None:
        self._unhurried = True
        if not self._shaded:
            self._map_asked = None
        if not self._tallied:
            self._drop_tally()
            self._request_tally(self.session.snapshot, math.inf)
        self._look_again()

    def _run_to(self, rank: int) -> None:
        if (found := self._map) and not self.session.busy:
            self.session.compute(
                tr("Run From Elsewhere"), lambda now, task: found.run_to(rank, now, task)
            )

    def _show_selected(self) -> None:
        lines, tally = self.view.table.selectionModel().selectedRows(), self.view.tally
        if lines and tally is not None and not self.session.busy:
            centres = tally.ends[lines[0].row()].centres
            self.session.edit(tr("Show Partition"), lambda now: adopt_centres(now, centres))
