"""The mathematics: arrays in, immutable results out."""

from voronoi_gui.core.analysis.choose_k import Choice, choose_k
from voronoi_gui.core.analysis.hierarchy import Hierarchy, ward
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.cloud import inertia
from voronoi_gui.core.geometry import cells
from voronoi_gui.core.proof import Proof, Prover, prove
from voronoi_gui.core.search import find_best
from voronoi_gui.core.stepping import Result, lloyd
from voronoi_gui.core.summaries import Inertia

__all__ = [
    "Choice",
    "Hierarchy",
    "Inertia",
    "InputError",
    "Proof",
    "Prover",
    "Result",
    "cells",
    "choose_k",
    "find_best",
    "inertia",
    "lloyd",
    "prove",
    "ward",
]
