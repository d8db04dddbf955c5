"""The kinds of line on the blackboard."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Prose:
    """Plain words. Only these and headings may hold a user's text."""

    text: str


@dataclass(frozen=True)
class Formula:
    """Mathematics typed as in `J_W = Σ p_j J_j = 23/24`."""

    text: str


Line = Heading | Prose | Formula
