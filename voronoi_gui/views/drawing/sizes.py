"""Symbols whose areas show weights."""

import numpy as np

from voronoi_gui.core.arrays import Floats

WEIGHTLESS = 2.1  # the radius of a point of weight 0, and of no other
_SMALLEST, _LARGEST, _MOST_TIMES = 1.4, 24, 7  # radii; and as a multiple of the usual one
_LANDMARK_RADII = 3, 11
_GRADES = 12  # sizes for each doubling, so that symbols can share their images


def weighted_radii(weights: Floats, usual: float) -> Floats:
    """Areas in proportion, within limits. A weight of 1 gets the usual radius."""
    least, most = min(_SMALLEST, usual) / usual, min(_LARGEST / usual, _MOST_TIMES)
    return np.where(weights > 0, usual * _graded(np.sqrt(weights).clip(least, most)), WEIGHTLESS)


def landmark_radii(weights: Floats) -> Floats:
    """For the heaviest few of a crowd, in proportion among themselves."""
    least, most = _LANDMARK_RADII
    return _graded(np.maximum(most * np.sqrt(weights / weights.max(initial=0)), least))


def _graded(sizes: Floats) -> Floats:
    return np.asarray(np.exp2(np.round(np.log2(sizes) * _GRADES) / _GRADES))
