"""Where starts lead: the fixed points that the greedy algorithm reaches, and from where."""

from voronoi_gui.core.analysis.starts.basins import BasinMap, basins
from voronoi_gui.core.analysis.starts.runs import End
from voronoi_gui.core.analysis.starts.tally import StartTally, tally_starts

__all__ = ["BasinMap", "End", "StartTally", "basins", "tally_starts"]
