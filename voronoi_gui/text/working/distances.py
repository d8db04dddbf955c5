"""Squared distances from points to centres: the table that students fill in."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.voronoi import squared_distances, tied_centres
from voronoi_gui.text.numbers import listed
from voronoi_gui.text.working.figures import Number, Numbers, exact_points, is_exact
from voronoi_gui.text.working.lines import Formula, Line, Prose, WorkedRow, WorkedTable
from voronoi_gui.text.working.notation import MOST_CLASSES, MOST_TERMS, BoardNotation
from voronoi_gui.translation import tr, tr_plural

LISTED_POINTS = 1000  # beyond this, moves are counted and ties are not looked for


@dataclass(frozen=True)
class PointDistances:
    squares: tuple[Number, ...]  # to each centre
    nearest: tuple[int, ...]  # several at a tie; the point joins the first

    @property
    def tied(self) -> bool:
        return len(self.nearest) > 1


def point_distances(cloud: Cloud, row: int, centres: Floats) -> PointDistances:
    """From one row of any cloud to each centre.

    They are fractions on blackboard data, except to a centre that was dragged to no round place.
    """
    point = cloud.find(np.array([row]))[1]
    nearest = np.flatnonzero(tied_centres(point, centres, cloud.scale)[:, 0])
    if exact_points(cloud) is None:
        squares = squared_distances(point, centres, cloud.scale)
    else:
        squares = squares_to(cloud, np.flatnonzero(cloud.rows == row), on_paper(cloud, centres))
    return PointDistances(tuple(squares[:, 0].tolist()), tuple(nearest.tolist()))


def on_paper(cloud: Cloud, places: Floats) -> Numbers:
    """Places as fractions, as far as the cloud and the places allow."""
    exact = exact_points(cloud)
    return places if exact is None else exact.recognised(places)


def weights_on_paper(cloud: Cloud) -> Numbers:
    exact = exact_points(cloud)
    if exact is not None:
        return exact.weights
    return np.ones(cloud.n) if cloud.weights is None else cloud.weights


def squares_to(cloud: Cloud, places: Ints, centres: Numbers) -> Numbers:
    """A (k, n) array of squared distances, exact for the centres that are in fractions."""
    squares = squared_distances(cloud.points[places], centres.astype(float), cloud.scale)
    exact, known = exact_points(cloud), squares.astype(object)
    for j, centre in enumerate(centres):
        if exact is not None and is_exact(centre):
            known[j] = exact.squares(places, centre)
    return known


def distance_table(notation: BoardNotation, centres: Floats, written: Numbers) -> Iterator[Line]:
    """`written` is the same centres as they stand on paper."""
    cloud, places = notation.cloud, np.arange(notation.cloud.n)
    tied, shown = tied_centres(cloud.points, centres, cloud.scale), np.arange(len(centres))
    labels = tied.argmax(axis=0).tolist()
    if len(centres) > MOST_CLASSES:
        shown = np.unique(labels)
        yield Prose(tr("The table leaves out the centres that no point joins."))
    squares, rows = squares_to(cloud, places, written[shown]), []
    for i, name in enumerate(notation.points(places)):
        joined = notation.class_name(labels[i])
        verdict = tr("{name} (tie)", name=joined) if tied[:, i].sum() > 1 else joined
        values = (Formula(notation.number(value)) for value in squares[:, i])
        least = frozenset((np.flatnonzero(tied[shown, i]) + 1).tolist())
        rows.append(WorkedRow((Prose(name), *values, Prose(verdict)), least, int(cloud.rows[i])))
    yield WorkedTable(distance_header(shown.tolist()), tuple(rows))


def distance_header(centres: list[int]) -> tuple[Prose | Formula, ...]:
    return Prose(tr("point")), *(Formula(f"‖x − c_{j + 1}‖²") for j in centres), Prose(tr("class"))


def ties(notation: BoardNotation, centres: Floats) -> Iterator[Line]:
    """A sentence for each point that has several nearest centres."""
    cloud = notation.cloud
    if cloud.n > LISTED_POINTS:
        return
    tied = tied_centres(cloud.points, centres, cloud.scale)
    places = np.flatnonzero(tied.sum(axis=0) > 1)
    for place, name in zip(places, notation.points(places[:MOST_TERMS]), strict=False):
        rivals = np.flatnonzero(tied[:, place])
        yield Prose(
            tr(
                "Point {point} is equally near to centres {centres}, "
                "so it joins class {name}, the lowest-numbered.",
                point=name,
                centres=listed((rivals[:MOST_TERMS] + 1).tolist(), len(rivals)),
                name=notation.class_name(rivals[0]),
            )
        )
    if len(places) > MOST_TERMS:
        yield Prose(
            tr_plural(
                "The same rule decides {n} more point.",
                "The same rule decides {n} more points.",
                len(places) - MOST_TERMS,
            )
        )
