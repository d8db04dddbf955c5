"""Choosing k, and placing or typing centres."""

from functools import partial

from PySide6.QtCore import QObject

from voronoi_gui.controller.class_menu import open_class_menu, rename_class
from voronoi_gui.controller.session import Session
from voronoi_gui.model.document import SEEDINGS
from voronoi_gui.model.edits import centre_edits
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.state import State
from voronoi_gui.model.typed_numbers import typed_point
from voronoi_gui.translation import tr
from voronoi_gui.views.main_window import MainWindow


class Centres(QObject):
    def __init__(self, window: MainWindow, session: Session) -> None:
        super().__init__(window)
        self._session, self._panel = session, window.classes_panel
        self._placed: object = None
        k = window.inertia_panel.k
        k.valueChanged.connect(self._set_k)
        window.commands.bind(
            place=self._place_again,
            more_classes=lambda: k.setValue(k.value() + 1),  # stepUp would select its text
            fewer_classes=lambda: k.setValue(k.value() - 1),
            fill_empty=self._fill_empty,
        )
        self._panel.seeding.activated.connect(self._choose_seeding)
        self._panel.seed.valueChanged.connect(lambda seed: session.adjust(seed=seed))
        self._panel.table.centre_typed.connect(self._type_centre)
        self._panel.table.name_typed.connect(partial(rename_class, session))
        self._panel.table.menu_wanted.connect(partial(open_class_menu, window, session))
        session.adjusted.connect(lambda: self._panel.show_settings(session.document.settings))

    def _set_k(self, k: int) -> None:
        settings = self._session.document.settings
        self._session.compute(
            tr("Change k"), lambda now, task: centre_edits.set_k(now, k, settings, task)
        )

    def _choose_seeding(self, index: int) -> None:
        self._session.adjust(seeding=SEEDINGS[index])
        self._place()

    def _place_again(self) -> None:
        """The same settings would give the same centres, so a second press moves the seed on."""
        document = self._session.document
        if self._placed == (document.settings, document.state.k):
            self._session.adjust(seed=document.settings.seed + 1)
        self._place()

    def _place(self) -> None:
        session, settings = self._session, self._session.document.settings
        if session.snapshot.n:
            self._placed = settings, session.document.state.k or centre_edits.DEFAULT_K
            session.compute(
                tr("Place Centres"),
                lambda now, task: centre_edits.place_centres(now, settings, task),
            )

    def _fill_empty(self) -> None:
        self._session.compute(tr("Move Empty Centres"), centre_edits.move_empty_centres)

    def _type_centre(self, index: int, text: str) -> None:
        def change(now: Snapshot) -> State:
            if index >= len(now.centres):
                return now.state
            point = centre_edits.point_named(now, text)
            if point is None:
                point = centre_edits.in_space(now.state, typed_point(text, len(now.state.columns)))
            return centre_edits.move_centre(now.state, index, point)

        self._session.edit(tr("Move Centre"), change)
