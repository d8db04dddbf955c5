"""voronoi-cluster: the same core without a window."""

from voronoi_gui.cli.command import main

__all__ = ["main"]
