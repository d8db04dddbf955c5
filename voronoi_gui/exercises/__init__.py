"""voronoi-exercises: question sheets and answer keys."""

from voronoi_gui.exercises.command import main
from voronoi_gui.exercises.folder import FilesInTheWay, write_exercises

__all__ = ["FilesInTheWay", "main", "write_exercises"]
