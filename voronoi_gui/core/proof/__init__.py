"""Prove a partition best, or say how far from the best it can be."""

from voronoi_gui.core.proof.prover import Prover, prove
from voronoi_gui.core.proof.state import TOLERANCE, Proof

__all__ = ["TOLERANCE", "Proof", "Prover", "prove"]
