"""Ward's hierarchy: Theorem 1, applied n − 1 times."""

from voronoi_gui.core.analysis.hierarchy.merging import most_points, ward
from voronoi_gui.core.analysis.hierarchy.tree import Dendrogram, Hierarchy

__all__ = ["Dendrogram", "Hierarchy", "most_points", "ward"]
