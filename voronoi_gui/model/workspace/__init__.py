"""A state and its view, to and from the scene of a workspace."""

from voronoi_gui.model.workspace.reading import from_workspace
from voronoi_gui.model.workspace.writing import View, to_workspace

__all__ = ["View", "from_workspace", "to_workspace"]
