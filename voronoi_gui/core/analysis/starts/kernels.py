"""One rough step of many runs, compiled. Importing this module imports numba."""

import math

from voronoi_gui.core.arrays import Bools, Floats
from voronoi_gui.core.engine.compiled import inlined_loosely, kernel


@inlined_loosely
def _total(values: Floats, chosen: Bools) -> float:
    total = 0.0
    for i in range(len(values)):
        total += values[i] if chosen[i] else 0.0
    return total


@kernel
def sum_classes(members: Bools, moments: Floats, sums: Floats) -> None:
    """sums = members @ moments.T."""
    for j in range(len(members)):
        for axis in range(len(moments)):
            sums[j, axis] = _total(moments[axis], members[j])


@kernel
def mark_close(
    terms: Floats, columns: Floats, margins: Floats, excess: Floats, bars: Floats, close: Bools
) -> None:
    """For each run, mark where terms @ columns is within its margin of the least for that point."""
    for run in range(len(terms)):
        bars[:] = math.inf
        for j in range(len(excess)):
            own = excess[j]
            own[:] = terms[run, j, -1]
            for axis in range(len(columns) - 1):
                term, column = terms[run, j, axis], columns[axis]
                for i in range(len(own)):
                    own[i] += term * column[i]
            for i in range(len(own)):
                bars[i] = own[i] if own[i] < bars[i] else bars[i]
        margin = margins[run]
        for j in range(len(excess)):
            own, marks = excess[j], close[run, j]
            for i in range(len(own)):
                marks[i] = own[i] <= bars[i] + margin
