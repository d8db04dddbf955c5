"""The one place that decides which actions can be used."""

from PySide6.QtCore import QObject

from voronoi_gui.controller.searching import SEARCH
from voronoi_gui.controller.session import Session
from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.core.plane import PrincipalPlane
from voronoi_gui.model.evaluation import VoronoiSnapshot
from voronoi_gui.translation import tr
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.on_change import OnChange
from voronoi_gui.views.widgets import menu_text

_IN_PRACTICE = ("stop", "lock")  # all the rest would edit the exercise or give an answer away


class Enabling(QObject):
    def __init__(self, window: MainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._enable, self._name_edits = OnChange(self._set_enabled), OnChange(self._set_edit_names)
        # The document too, since its snapshot may lag behind it.
        for signal in (session.shown, session.edited, session.selected, session.adjusted):
            signal.connect(self._update)
        session.jobs.changed.connect(self._update)

    def _update(self) -> None:
        session, actions = self._session, self._window.commands
        document, snapshot = session.document, session.snapshot
        state, k, points = document.state, snapshot.state.k, snapshot.n > 0
        classes, voronoi = snapshot.classes is not None, isinstance(snapshot, VoronoiSnapshot)
        searchable = points and k > 0 and not session.jobs.running(SEARCH)
        rules = (
            ("undo", document.undo_label is not None),
            ("redo", document.redo_label is not None),
            ("step play run_to_end", snapshot.can_step),
            ("back reset", snapshot.stages and snapshot.run.position > 0),
            ("place tool_class", points),
            ("standardize", points and state.map is None),
            ("export_cells", voronoi and state.map is not None),
            ("more_classes", points and k < MAX_CLASSES),
            ("fewer_classes", k > (state.given is not None)),
            ("fill_empty", voronoi and not snapshot.filled.all()),
            ("find_best search_longer prove prove_within", searchable),
            ("paste", True),
            ("stop", session.jobs.stoppable),
            ("pin export_summary export_report save_model", classes),
            ("export_centres", len(snapshot.centres) > 0),
            ("export_run", voronoi and (snapshot.can_step or snapshot.run.last > 0)),
            ("copy", state.sheet.n_rows > 0),
            ("delete", len(document.selection) > 0 and not document.locked),
            ("tool_spray", not document.locked),
            ("lock", document.lockable),
            ("principal", points and len(state.columns) > 2),
            ("reference_symbols", state.reference is not None and state.rule is None),
        )
        self._enable([(names, bool(enabled)) for names, enabled in rules], session.practising)
        actions["standardize"].setChecked(bool(state.standardized))
        actions["principal"].setChecked(isinstance(state.plane, PrincipalPlane))
        actions["lock"].setChecked(document.locked)
        actions["lock"].setVisible(document.lockable)
        self._name_edits(document.undo_label, document.redo_label)
        self._window.inertia_panel.k.setEnabled(points or k > 0)

    def _set_enabled(self, rules: list[tuple[str, bool]], practising: bool) -> None:
        for names, enabled in rules:
            for name in names.split():
                allowed = not practising or name in _IN_PRACTICE
                self._window.commands[name].setEnabled(enabled and allowed)

    def _set_edit_names(self, undo_label: str | None, redo_label: str | None) -> None:
        actions = self._window.commands
        undone, redone = menu_text(undo_label or ""), menu_text(redo_label or "")
        actions["undo"].setText(tr("&Undo {edit}", edit=undone) if undone else tr("&Undo"))
        actions["redo"].setText(tr("&Redo {edit}", edit=redone) if redone else tr("&Redo"))
