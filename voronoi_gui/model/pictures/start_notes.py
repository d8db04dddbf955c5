"""What the Starts panel says."""

from collections.abc import Iterator

from voronoi_gui.core.analysis.starts import StartTally
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot
from voronoi_gui.model.pictures.starts import NEARLY, EndMap, free_centres, nearly_best
from voronoi_gui.text.numbers import figure, percent
from voronoi_gui.translation import tr, tr_plural


def why_unshaded(snapshot: Snapshot) -> str:
    if free_centres(snapshot):
        return tr("The shading shows where the run ends if one centre starts at each spot.")
    if isinstance(snapshot, VoronoiSnapshot):
        return tr("Every centre is fixed, so there is no start to choose.")
    if snapshot.classes is not None:
        return tr("These classes have no centres yet. Step gives them some.")
    return tr("There is nothing to shade until there are points and centres.")


def about_map(
    snapshot: Snapshot,
    found: EndMap | None,
    rank: int | None,
    tally: StartTally | None,
    running: bool,
) -> Iterator[str]:
    """`rank` is that of the end that the run's own start leads to."""
    if found is None:
        yield tr("Making the first runs…") if running else tr("Stopped before the first runs.")
        return
    ends, stride = found.basins.ends, found.basins.stride
    if stride > 1 and running:
        yield tr("Refining the shading from squares of {side} pixels…", side=stride)
    elif stride > 1:
        yield tr("A coarse map, in squares of {side} pixels.", side=stride)
    elif found.basins.inferred and not running:
        yield tr("Only the borders were tried pixel by pixel.")
    elif rank is None:
        yield tr("The centre starts outside the view.")
    elif snapshot.state.fixed:
        value = figure(ends[rank].objective)
        yield tr("This start ends at {value}, counting distances to fixed centres.", value=value)
    else:
        yield tr("This start ends at J_W = {value}.", value=figure(ends[rank].objective))
    if snapshot.run.position:
        yield tr("The shading is for the dotted start. Reset goes back to it.")
    elif tally is not None and tally.ends[0].objective * (1 + NEARLY) < ends[0].objective:
        yield tr("Gold is the best on view, but some seeded starts do better.")
    elif len(ends) == 1:
        yield tr("Every spot that was tried leads to the same end.")
    elif rank and rank < nearly_best(ends):
        yield tr("Pale gold is within {share} of the best.", share=percent(NEARLY))
    elif rank:
        yield tr("Drag the centre into the gold, and run.")
    else:
        yield tr("Gold leads to the best end.")


def about_tally(tally: StartTally | None, running: bool) -> str:
    if tally is None:
        return tr("Trying seeded starts…") if running else ""
    return tr_plural(
        "{starts:,} starts by each method: {n} end",
        "{starts:,} starts by each method: {n} ends",
        len(tally.ends),
        starts=tally.starts,
    )
