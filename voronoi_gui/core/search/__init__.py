"""The global search for the best partition."""

from voronoi_gui.core.search.best import find_best

__all__ = ["find_best"]
