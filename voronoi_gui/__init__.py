"""See and steer k-means."""

from typing import TYPE_CHECKING

from voronoi_gui import core

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PySide6.QtWidgets import QMainWindow

__all__ = ["core", "show"]


def show(points: "ArrayLike", centres: "ArrayLike | None" = None) -> "QMainWindow":
    """Open the main window on (n, p) points, and return it without blocking."""
    from voronoi_gui import app  # the mathematics alone must not need Qt

    return app.show(points, centres)
