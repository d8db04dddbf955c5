"""voronoi-cluster: the same core without a window.

What only an option needs is imported where it is used, since imports are half of a short run.
"""

from voronoi_gui.cli.command import main

__all__ = ["main"]
