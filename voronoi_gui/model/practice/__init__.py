"""Working a run by hand: the questions, and the marking of their answers in exact fractions."""

from voronoi_gui.model.practice.attempt import SCOPES, Attempt, Scope
from voronoi_gui.model.practice.problem import Problem
from voronoi_gui.model.practice.questions import ClassQuestion, Question

__all__ = ["SCOPES", "Attempt", "ClassQuestion", "Problem", "Question", "Scope"]
