"""The mathematics: arrays in, immutable results out."""

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.geometry import cells
from voronoi_gui.core.stepping import Result, lloyd
from voronoi_gui.core.summaries import Inertia, inertia

__all__ = [
    "Inertia",
    "InputError",
    "Result",
    "cells",
    "inertia",
    "lloyd",
]
