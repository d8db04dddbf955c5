"""The open document: its state, its undo history, its settings, and whether it is saved."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.seeding import METHODS
from voronoi_gui.model.state import State

RANDOM_CLASSES = "random classes"
SEEDINGS = (*METHODS, RANDOM_CLASSES)
# Trying centres on a sample is play, not work: without a file, only these are worth a prompt.
_AUTHORED = ("sheet", "reference", "queries", "pins")


@dataclass(frozen=True)
class Settings:
    """Choices that steer later edits. A workspace stores them, but undo leaves them alone."""

    seeding: str = METHODS[0]
    seed: int = 0
    half_steps: bool = False


@dataclass(frozen=True, eq=False)
class _Entry:
    label: str
    state: State
    author: object = None


class Document:
    def __init__(
        self, state: State, title: str = "", path: Path | None = None, unsaved: bool = False
    ) -> None:
        self.title, self.path = title, path
        self.settings = Settings()
        self.selection: Ints = np.empty(0, dtype=np.intp)  # rows, ascending
        self.unlocked = False
        self._done = [_Entry("", state)]
        self._undone: list[_Entry] = []
        self._stored = None if unsaved else state

    @property
    def state(self) -> State:
        return self._done[-1].state

    @property
    def undo_label(self) -> str | None:
        return self._done[-1].label if len(self._done) > 1 else None

    @property
    def redo_label(self) -> str | None:
        return self._undone[-1].label if self._undone else None

    @property
    def modified(self) -> bool:
        now, stored = self.state, self._stored
        if stored is None:
            return True
        if now.clustering != stored.clustering:
            return True
        if set(now.identities.own_names) - {"", *stored.identities.own_names}:
            return True
        names = [field.name for field in fields(State)] if self.path else _AUTHORED
        return any(getattr(now, name) is not getattr(stored, name) for name in names)

    @property
    def lockable(self) -> bool:
        """Whether rows hold more than the canvas shows, so that a stray click would spoil them."""
        sheet = self.state.sheet
        on_view = {*self.state.shown_columns, *sheet.result_columns}
        return len(sheet.names) > len(on_view)

    @property
    def locked(self) -> bool:
        return self.lockable and not self.unlocked

    def apply(self, label: str, state: State, author: object = None) -> None:
        """Consecutive edits by one author, such as a drag, make one entry in the history."""
        if state is not self.state:
            self.retract(author)
            self._done.append(_Entry(label, state, author))
            self._undone.clear()

    def retract(self, author: object) -> None:
        """Forget the author's entry, if it is the latest."""
        if author is not None and self._done[-1].author is author:
            self._done.pop()

    def revert_to(self, state: State) -> None:
        """Undo or redo as far as a state, if it is still in the history; else undo once."""
        entries = self._done + self._undone[::-1]
        places = [index for index, entry in enumerate(entries) if entry.state is state]
        end = places[-1] + 1 if places else max(len(self._done) - 1, 1)
        self._done, self._undone = entries[:end], entries[end:][::-1]

    def undo(self) -> None:
        if len(self._done) > 1:
            self._undone.append(self._done.pop())

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._undone.pop())

    def mark_saved(self, stored: State, path: Path) -> None:
        self.title, self.path, self._stored = path.name, path, stored
