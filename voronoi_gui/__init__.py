"""See and steer k-means."""

from typing import TYPE_CHECKING, Any

from voronoi_gui import core

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from voronoi_gui.app import Window

__all__ = ["core", "show"]


# The names stay in quotes, or `inspect.signature` would look for them.
# ruff: noqa: UP037
def show(
    data: Any,
    centres: "ArrayLike | None" = None,
    standardize: bool = False,
    weights: "ArrayLike | str | None" = None,
) -> "Window":
    """Open the main window on (n, p) points or a frame, and return it without blocking."""
    from voronoi_gui import app  # the mathematics alone must not need Qt

    return app.show(data, centres, standardize, weights)
