"""The global search for the best partition."""

from voronoi_gui.core.search.best import find_best
from voronoi_gui.core.search.finishing import TooFewPoints

__all__ = ["TooFewPoints", "find_best"]
