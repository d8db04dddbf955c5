"""Describes the classes on screen, and shows a typical or far row when it is clicked."""

import numpy as np

from voronoi_gui.controller.class_menu import open_class_menu, rename_class
from voronoi_gui.controller.jobs import Task
from voronoi_gui.controller.panels.base import Panel, PanelContext
from voronoi_gui.controller.panels.stability import StabilityTest, settle
from voronoi_gui.core.checks import InputError
from voronoi_gui.files import Sheet
from voronoi_gui.model.describing.cells import DescribedCells
from voronoi_gui.model.describing.members import Division, Members
from voronoi_gui.model.describing.profiles import Profiles
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.choices import choose_name
from voronoi_gui.views.panels.profiles.panel import ProfilesView

_QUICK_CELLS = 5000  # so few are read sooner than a drag could be waited out


class ProfilesPanel(Panel):
    view: ProfilesView

    def __init__(self, context: PanelContext) -> None:
        super().__init__(context)
        self.view = ProfilesView()
        self._cells: DescribedCells | None = None
        self._profiles: Profiles | None = None
        self._remark = ""  # while the profiles on show are not those of the classes on screen
        self._reading = self.calculation(_read, self._keep_cells, tr("Reading columns"), self._fail)
        self._describing = self.calculation(
            _describe, self._keep_profiles, tr("Describing the classes"), self._fail
        )
        self._stability = StabilityTest(self, self._show)
        self.view.row_picked.connect(self._select)
        self.view.table.rename_wanted.connect(self._rename)
        self.view.table.menu_wanted.connect(
            lambda label, at: open_class_menu(self.view, self.session, label, at)
        )
        self.session.replaced.connect(self._let_go)

    def refresh(self, snapshot: Snapshot) -> None:
        state = snapshot.state
        self._stability.request(snapshot)
        if snapshot.classes is None:
            self._describing.forget()
            self._profiles, self._remark = (
                None,
                tr("Place some centres to get classes to describe."),
            )
        elif self._reading.request(state.sheet, state.columns):
            self._describing.forget()
            self._cells, self._remark = None, tr("Updating…")
        elif self._cells and self._describing.request(
            Division.of(snapshot), self._cells, state.label_column
        ):
            self._remark = tr("Updating…")
        self._show()

    def _keep_cells(self, cells: DescribedCells) -> None:
        self._cells = cells
        if self.window.panel == "profiles":
            self.refresh(self.session.snapshot)

    def _keep_profiles(self, profiles: Profiles) -> None:
        self._profiles, self._remark = profiles, ""
        self._show()

    def _fail(self, error: Exception) -> None:
        self._profiles = None
        self._remark = str(error) if isinstance(error, InputError) else tr("Stopped.")
        self._show()
        if not isinstance(error, InputError):
            self.session.jobs.report(error)

    def _let_go(self) -> None:
        """Another table's profiles must not stay on show, nor its cells in memory."""
        self._profiles = None
        if self.window.panel == "profiles":
            self._show()
        else:
            self._cells = None
            self._reading.forget()
            self._describing.forget()

    def _show(self) -> None:
        identities, profiles = self.session.snapshot.identities, self._profiles
        stability = self._stability.found
        if profiles and len(profiles.classes) != len(identities):
            profiles = None
        if stability and len(stability.jaccard) != len(identities):
            stability = None
        self.view.show_profiles(profiles, identities, stability, self._remark)

    def _select(self, row: int) -> None:
        sheet = self.session.document.state.sheet
        if row < sheet.n_ids and not sheet.removed.has(np.array([row]))[0]:
            self.session.select(np.array([row]))
            self._reveal(row)

    def _reveal(self, row: int) -> None:
        """A far row is often out of sight."""
        view, places = (
            self.window.canvas.view,
            self.session.snapshot.space.flat.find(np.array([row]))[1],
        )
        if not view.shows(view.to_pixels(places), 0).all():
            self.presenter.reveal_points()

    def _rename(self, label: int) -> None:
        name = choose_name(self.view, self.session.snapshot.class_names[label])
        if name is not None:
            rename_class(self.session, label, name)


def _read(task: Task, sheet: Sheet, columns: tuple[int, ...]) -> DescribedCells:
    if sheet.n_rows * len(sheet.names) > _QUICK_CELLS:
        settle(task)
    return DescribedCells.of(sheet, columns, task)


def _describe(
    task: Task, division: Division, cells: DescribedCells, _label_column: int | None
) -> Profiles:
    settle(task)
    return Profiles.of(division.snapshot.state, Members.of(division.snapshot), cells, task)
