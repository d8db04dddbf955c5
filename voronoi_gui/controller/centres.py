"""Choosing k, and placing or typing centres."""

import re
from fractions import Fraction

import numpy as np
from PySide6.QtCore import QObject

from voronoi_gui.controller.session import Session
from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.files import parse_number
from voronoi_gui.model import centre_edits
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import State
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
        self._panel.method.activated.connect(self._place)
        self._panel.table.centre_typed.connect(self._type_centre)

    def _recipe(self) -> tuple[str, int]:
        return self._panel.method.currentText(), self._panel.seed.value()

    def _set_k(self, k: int) -> None:
        method, seed = self._recipe()
        self._session.compute(
            "Change k",
            lambda now, task: centre_edits.set_k(now, k, method, seed, task),
            passes=2 + k / 2,
        )

    def _place_again(self) -> None:
        """The same recipe would give the same centres, so a second press moves the seed on."""
        if self._placed == (self._recipe(), self._session.document.state.k):
            self._panel.seed.setValue(self._panel.seed.value() + 1)
        self._place()

    def _place(self) -> None:
        session, (method, seed) = self._session, self._recipe()
        k = session.document.state.k or centre_edits.DEFAULT_K
        if session.snapshot.n:
            self._placed = (method, seed), k
            session.compute(
                "Place Centres",
                lambda now, task: centre_edits.place_centres(now, method, seed, task),
                passes=2 + k / 2,
            )

    def _fill_empty(self) -> None:
        empty = np.count_nonzero(~self._session.snapshot.filled)
        self._session.compute(
            "Move Empty Centres", centre_edits.move_empty_centres, passes=int(empty)
        )

    def _type_centre(self, index: int, text: str) -> None:
        def change(now: Snapshot) -> State:
            if index >= len(now.centres):
                return now.state
            return centre_edits.move_centre(now.state, index, typed_point(text, now.space.cloud.p))

        self._session.edit("Move Centre", change)


def typed_point(text: str, p: int) -> Floats:
    """Reads "1.5, 2", "(1,5; 2)", "1.5 2" and "3/2, 2" alike."""
    bare = text.strip().strip("()[]").strip()
    for separator in (r"\s*;\s*", r"\s*,\s+|\s+", r"\s*,\s*"):
        values = [_typed_number(part) for part in re.split(separator, bare)]
        if len(values) == p and None not in values:
            return np.array(values)
    example = ", ".join((["1.5", "7/3"] * p)[: min(p, 4)]) + ", …" * (p > 4)
    raise InputError(f"A centre needs one number for each of the {p} columns, as in: {example}")


def _typed_number(text: str) -> float | None:
    fraction = re.fullmatch(r"[-+]?\d{1,30}/0*[1-9]\d{0,30}", text)
    return float(Fraction(text)) if fraction else parse_number(text)
