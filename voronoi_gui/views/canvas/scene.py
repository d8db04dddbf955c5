"""What the picture shows."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from PySide6.QtGui import QPainter

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import LIGHT, Theme

SWITCHES = ("trails", "lines", "spokes", "reference_symbols", "snap")


@dataclass(frozen=True)
class Display:
    theme: Theme = LIGHT
    zoom: float = 1.0  # of type and marks
    trails: bool = True
    lines: bool = False
    spokes: bool = False
    reference_symbols: bool = False
    snap: bool = False
    legend: bool = False
    bare: bool = False  # only the points, with nothing that gives a class away
    cells: bool = True  # and hulls
    centres: bool = True  # and centroids, with every line that leads to either
    inertias: bool = True  # in a figure's caption

    @property
    def shows_cells(self) -> bool:
        return self.cells and not self.bare

    @property
    def shows_centres(self) -> bool:
        return self.centres and not self.bare

    @property
    def shows_inertias(self) -> bool:
        return self.inertias and not self.bare


class Overlay(Protocol):
    """What a panel adds to the picture. It is immutable, since any thread may paint it."""

    @property
    def beneath(self) -> bool:
        """Whether it goes under the points, in place of the cells' tint, or over everything."""

    def paint(self, painter: QPainter, scene: Scene, viewport: Viewport) -> None: ...


def _no_rows() -> Ints:
    return np.empty(0, dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Scene:
    """`phase` runs from 0 to 1 through a step: centres move, then points change class."""

    snapshot: Snapshot
    display: Display = field(default_factory=Display)
    phase: float = 1.0
    selection: Ints = field(default_factory=_no_rows)
    highlighted: Ints = field(default_factory=_no_rows)
    overlay: Overlay | None = None

    @property
    def underlay(self) -> Overlay | None:
        return self.overlay if self.overlay is not None and self.overlay.beneath else None

    @property
    def tinted(self) -> bool:
        """Whether the cells have their tint."""
        return self.display.shows_cells and self.underlay is None

    @property
    def moving(self) -> float:
        """How far the first half has got, from 0 to 1."""
        return _eased(self.phase * 2)

    @property
    def changing(self) -> float:
        """How far the second half has got."""
        return 0.0 if self.snapshot.run.halfway else _eased(self.phase * 2 - 1)

    def centres(self, share: float) -> Floats:
        """The centres, that share of the way from the stage before."""
        now, before = self.snapshot.centres, self.snapshot.run.previous
        if share == 1 or before is None or not len(now):
            return now
        return before.centres + (now - before.centres) * share


def _eased(time: float) -> float:
    time = min(max(time, 0.0), 1.0)
    return time * time * (3 - 2 * time)
