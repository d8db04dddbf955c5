"""The open document: its current state, its undo history, and whether it is saved."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal

from voronoi_gui.core.arrays import Ints
from voronoi_gui.model.state import State

# Trying centres on a sample is play, not work: without a file, only these are worth a prompt.
_AUTHORED = ("sheet", "manual", "reference", "queries", "pins")


@dataclass(frozen=True, eq=False)
class _Entry:
    label: str
    state: State
    author: object = None


class Document(QObject):
    changed = Signal(object)  # the edit's author; None for undo, redo and another document
    replaced = Signal()
    saved = Signal()
    selected = Signal()

    def __init__(self, state: State, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.title = "Untitled"
        self.path: Path | None = None
        self.selection: Ints = np.empty(0, dtype=np.intp)
        self._done = [_Entry("", state)]
        self._undone: list[_Entry] = []
        self._stored: State | None = state
        self._row_count = state.sheet.n_rows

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
        if self._stored is None:
            return True
        names = [field.name for field in fields(State)] if self.path else _AUTHORED
        return any(getattr(self.state, name) is not getattr(self._stored, name) for name in names)

    def apply(self, label: str, state: State, author: object = None) -> None:
        """Consecutive edits by one author, such as a drag, make one entry in the history."""
        if state is self.state:
            return
        if author is not None and self._done[-1].author is author:
            self._done.pop()
        self._done.append(_Entry(label, state, author))
        self._undone.clear()
        self._announce(author)

    def retract(self, author: object) -> None:
        """Forget the author's entry, if it is the latest."""
        if self._done[-1].author is author:
            self._done.pop()
            self._announce(None)

    def revert_to(self, state: State) -> None:
        """Undo or redo as far as a state, if it is still in the history; else undo once."""
        entries = self._done + self._undone[::-1]
        places = [index for index, entry in enumerate(entries) if entry.state is state]
        end = places[-1] + 1 if places else max(len(self._done) - 1, 1)
        self._done, self._undone = entries[:end], entries[end:][::-1]
        self._announce(None)

    def undo(self) -> None:
        if len(self._done) > 1:
            self._undone.append(self._done.pop())
            self._announce(None)

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._undone.pop())
            self._announce(None)

    def replace_with(self, state: State, title: str, path: Path | None, unsaved: bool) -> None:
        self.title, self.path = title, path
        self._done, self._undone = [_Entry("", state)], []
        self._stored = None if unsaved else state
        self.select(self.selection[:0])
        self._announce(None)
        self.replaced.emit()

    def mark_saved(self, stored: State, path: Path) -> None:
        self.title, self.path, self._stored = path.name, path, stored
        self.saved.emit()

    def select(self, rows: Ints) -> None:
        """`rows` ascends."""
        if not np.array_equal(rows, self.selection):
            self.selection = rows
            self.selected.emit()

    def _announce(self, author: object) -> None:
        # A selection must never name a row that has gone.
        if self.state.sheet.n_rows != self._row_count:
            self._row_count = self.state.sheet.n_rows
            self.selection = self.selection[:0]
            self.selected.emit()
        self.changed.emit(author)
