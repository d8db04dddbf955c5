"""The mistakes that students commonly make, known by the answers that they lead to."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.model.practice.problem import Problem, Round
from voronoi_gui.text.working.figures import Numbers
from voronoi_gui.translation import tr

# A wrong answer, and what to tell one who gives it. The sentences hold no user's text.
Slip = tuple[Iterable[Fraction | float], str]


def class_slip(problem: Problem, now: Round, before: Ints | None, place: int, given: int) -> str:
    """Why a point might have been given this class. Nothing, if no common mistake explains it."""
    assert now.centres is not None
    squares, right = problem.squares(now.centres)[:, place], now.labels[place]
    if squares[given] == squares[right]:
        return tr("This is a tie. At equal distances, the lowest-numbered centre wins.")
    if before is not None and before[place] == given:
        return tr("That was its class before. The centres have moved, so measure again.")
    offsets = np.abs(problem.exact.points[place] - now.centres)
    if (offsets[given] ** 2).sum() <= (offsets[right] ** 2).sum():
        return tr("Remember to divide each column's squares by its variance.")
    if offsets[given].sum() <= offsets[right].sum():
        return tr("Square each difference before adding. Do not count steps along the grid.")
    return ""


def centroid_slips(problem: Problem, before: Round, j: int) -> Iterator[Slip]:
    figures, points = before.figures, problem.exact.points[before.labels == j]
    total, centroid = figures.centroids[j] * figures.masses[j], figures.centroids[j]
    if problem.cloud.weighted:
        yield points.sum(axis=0) / len(points), tr("That mean leaves out the weights.")
        yield total / len(points), tr("Divide by the sum of the weights, not by their number.")
    yield total, tr("That is the sum. A centroid is a mean, so divide it.")
    yield total / figures.masses.sum(), tr("Divide by the size of this class, not of all points.")
    if len(centroid) == 2:
        yield centroid[::-1], tr("The coordinates are in the wrong order.")
    if before.centres is not None:
        centre = before.centres[j]
        yield centre, tr("That is where the centre is now. It moves to the mean of its points.")
        counted_in = (total + centre) / (figures.masses[j] + 1)
        yield counted_in, tr("The old centre is not one more point. Average only the points.")
    for other in np.flatnonzero(figures.masses):
        yield figures.centroids[other], tr("That is the centroid of another class.")
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    yield middle, tr("That is halfway between the extremes. Every point counts in a mean.")


def inertia_slips(problem: Problem, now: Round) -> Iterator[Slip]:
    figures, known = now.figures, now.labels >= 0
    mass, inertias = figures.masses.sum(), figures.class_inertias[np.flatnonzero(figures.masses)]
    squares: Numbers = problem.squares(figures.centroids)[now.labels[known], known]
    lengths = float(problem.exact.weights[known] @ np.sqrt(squares.astype(float)))
    sum_of_squares = figures.sum_of_squares
    yield [sum_of_squares], tr("That is the sum of squares. J_W is a mean, so divide it.")
    yield [lengths / mass], tr("That is the mean distance. J_W is the mean of their squares.")
    yield [lengths], tr("That is the sum of the distances. J_W is the mean of their squares.")
    yield [math.sqrt(figures.within)], tr("Take no square root: J_W is a mean of squares.")
    unweighted = tr("Weight each class's inertia J_j by its share of the points, p_j.")
    yield [inertias.sum()], unweighted
    yield [inertias.sum() / len(inertias)], unweighted
    if now.centres is not None:
        to_centres = problem.exact.mean_square(now.labels, now.centres)
        yield [to_centres], tr("That is measured to the centres. J_W is measured to centroids.")
    for divisor in (mass - 1, mass - len(inertias), len(inertias)):
        if divisor > 0:
            yield [sum_of_squares / divisor], tr("Divide the sum of squares by all the points.")
    yield [figures.between], tr("That is J_M, the inertia between classes.")
    yield [figures.total], tr("That is J, measured to the centroid of all the points.")
