"""From a state to its snapshot."""

from voronoi_gui.model.evaluation.evaluating import evaluate, evaluation_cost
from voronoi_gui.model.evaluation.snapshot import (
    GivenSnapshot,
    RuleSnapshot,
    Snapshot,
    VoronoiSnapshot,
)

__all__ = [
    "GivenSnapshot",
    "RuleSnapshot",
    "Snapshot",
    "VoronoiSnapshot",
    "evaluate",
    "evaluation_cost",
]
