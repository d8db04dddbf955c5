"""Writes out a discriminant function: its coefficients, its borders, and a new point's scores."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

import numpy as np

from voronoi_gui.core.analysis.discrimination import LinearRule, Rule
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.summaries import Summaries
from voronoi_gui.text.numbers import comma, coordinate, figure, listed, plain_coordinate
from voronoi_gui.text.working.distances import on_paper
from voronoi_gui.text.working.figures import (
    Number,
    Numbers,
    exact_figures,
    exact_points,
    is_exact,
    over_one_denominator,
)
from voronoi_gui.text.working.lines import Formula, Line, Prose, SectionTitle
from voronoi_gui.text.working.notation import MOST_CLASSES, class_name, number, with_decimal
from voronoi_gui.translation import tr

_MOST_COLUMNS = 30
_MOST_BORDERED = 8  # classes; the borders are one for each pair
_FAR = 100  # standard deviations from 0, where six digits of a constant would say too little


class DiscriminantFunction:
    """δ_j(x) = a_j · x + b_j for each class, of a rule that was learnt on `labels`.

    `labels` go with `cloud.rows`, and −1 leaves a point out. Large data needs none.
    """

    def __init__(
        self, cloud: Cloud, rule: Rule, labels: Ints | None, class_names: Sequence[str] = ()
    ) -> None:
        self._cloud, self._rule, self._class_names = cloud, rule, class_names
        self._linear = isinstance(rule, LinearRule)
        self._masses = _masses(cloud, rule, labels)
        self._filled = np.flatnonzero(rule.classes.masses).tolist()
        self._origin = _origin(rule.classes.whole)
        centroids, slopes = self._exact_slopes(labels) or self._float_slopes()
        self._slopes, self._constants = slopes, -(slopes * centroids).sum(axis=1) / 2

    def lines(self, column_names: Sequence[str]) -> list[Line]:
        """The function of each class, and the equation of each border."""
        lines = [SectionTitle(tr("Discriminant function")), *self._definition(column_names)]
        for j in self._filled[:MOST_CLASSES]:
            terms = [*self._terms(self._slopes[j]), *_constant(self._constants[j])]
            text = _sum([*terms, *self._logarithm(self._masses[j], sum(self._masses))])
            lines.append(Formula(f"δ_{j + 1}(x) = {text}", self._label(j)))
        if len(self._filled) > MOST_CLASSES:
            lines.append(Prose(tr("The other classes are worked in the same way.")))
        if len(self._filled) > 1:
            lines += [SectionTitle(tr("Borders")), *self._borders()]
        return lines

    def scores(self, point: Floats) -> list[Line]:
        """Each class's score for one new point, and the class that the rule gives it."""
        place = on_paper(self._cloud, point.reshape(1, -1))[0]
        values = self._slopes @ (place - self._origin) + self._constants
        winner = int(self._rule.predict(point.reshape(1, -1))[0])
        shown = [str(x) if isinstance(x, Fraction) else coordinate(x, 0) for x in place]
        shown[_MOST_COLUMNS:] = ["…"] * (len(shown) > _MOST_COLUMNS)
        lines: list[Line] = [SectionTitle(tr("New point")), Formula(f"x = ({comma().join(shown)})")]
        for j in sorted({*self._filled[:MOST_CLASSES], winner}):
            text = with_decimal(values[j])
            if logarithm := self._logarithm(self._masses[j], sum(self._masses)):
                score = figure(values[j] + math.log(self._masses[j] / sum(self._masses)))
                text = f"{_sum([*_constant(values[j]), *logarithm])} ≈ {score}"
            lines.append(Formula(f"δ_{j + 1}(x) = {text}", self._label(j)))
        level = [
            self._name(j)
            for j in self._filled
            if values[j] == values[winner]
            and not self._logarithm(self._masses[j], self._masses[winner])
        ]
        if len(level) > 1:
            lines.append(Prose(tr("Classes {names} have equal scores.", names=listed(level))))
        return [*lines, Prose(tr("The point is given class {name}.", name=self._name(winner)))]

    def _exact_slopes(self, labels: Ints | None) -> tuple[Numbers, Numbers] | None:
        exact = exact_points(self._cloud)
        if exact is None or labels is None or self._rule.degeneracy == "singular":
            return None
        centroids = exact.figures(labels, len(self._masses)).centroids
        measured = centroids - self._origin
        if not self._linear:
            return measured, measured * exact.column_factors
        offsets = exact.points[labels >= 0] - centroids[labels[labels >= 0]]
        shares = exact.weights[labels >= 0] / sum(self._masses)
        return measured, _solved(offsets.T * shares @ offsets, measured.T).T

    def _float_slopes(self) -> tuple[Numbers, Numbers]:
        rule = self._rule
        centroids = rule.classes.centroids - self._origin.astype(float)
        if isinstance(rule, LinearRule):
            mass = rule.classes.masses.sum()
            return centroids, mass * centroids @ rule.whitening @ rule.whitening.T
        return centroids, centroids * rule.scale**2

    def _definition(self, column_names: Sequence[str]) -> Iterator[Line]:
        yield Prose(tr("A point is given the class with the greatest score."))
        if self._linear:
            yield Formula("δ_j(x) = g_jᵀ S⁻¹ x − ½ g_jᵀ S⁻¹ g_j + ln p_j")
            yield Prose(tr("S is the pooled covariance: the scatter within classes, divided by n."))
        else:
            yield Formula("δ_j(x) = g_j · x − ½ ‖g_j‖²")
            yield Prose(tr("The nearer the centroid, the greater the score."))
            if np.any(self._cloud.standardized):
                yield Prose(tr("Products in a standardised column are divided by its variance."))
        if self._origin.any():
            yield Prose(tr("A column that lies far from 0 is measured from near its mean."))
        for i, name in enumerate(column_names[:_MOST_COLUMNS], 1):
            yield Formula(f"x_{i}", tr("Column {name}:", name=name))

    def _borders(self) -> Iterator[Line]:
        yield Prose(tr("Two classes meet where their scores are equal, and no other is greater."))
        if len(self._filled) > _MOST_BORDERED:
            yield Formula("δ_i(x) = δ_j(x)")
            return
        for i, j in combinations(self._filled, 2):
            names = {"first": self._name(i), "second": self._name(j)}
            slopes, constant = (
                self._slopes[i] - self._slopes[j],
                self._constants[j] - self._constants[i],
            )
            logarithm = self._logarithm(self._masses[j], self._masses[i])
            if not slopes.any():
                yield Prose(tr("No border separates classes {first} and {second}.", **names))
                continue
            if is_exact(slopes) and not logarithm:
                *whole, last = over_one_denominator(np.append(slopes, constant))[0]
                divisor = math.gcd(*whole, last) * (1 if next(filter(None, whole)) > 0 else -1)
                slopes = np.array([Fraction(value, divisor) for value in whole])
                constant = Fraction(last, divisor)
            equation = f"{_sum(self._terms(slopes))} = {_sum([*_constant(constant), *logarithm])}"
            yield Formula(equation, tr("Classes {first} and {second}:", **names))

    def _terms(self, slopes: Numbers) -> list[str]:
        terms = []
        for i in np.flatnonzero(slopes[:_MOST_COLUMNS]):
            origin = [coordinate(-float(self._origin[i]), 0)] if self._origin[i] else []
            variable = f"({_sum([f'x_{i + 1}', *origin])})" if origin else f"x_{i + 1}"
            factor = {1: "", -1: "-"}.get(slopes[i], f"{number(slopes[i])} · ")
            terms.append(factor + variable)
        return terms + ["…"] * (len(slopes) > _MOST_COLUMNS)

    def _logarithm(self, above: Number, below: Number) -> list[str]:
        """The linear rule's term for the sizes of the classes, unless it is 0."""
        return [f"ln({number(above / below)})"] if self._linear and above != below else []

    def _name(self, j: int) -> str:
        return class_name(self._class_names, j)

    def _label(self, j: int) -> str:
        return tr("Class {name}:", name=self._name(j))


def _masses(cloud: Cloud, rule: Rule, labels: Ints | None) -> list[Number]:
    """The classes' sizes or total weights, in any unit."""
    if not cloud.weighted:
        return list(map(Fraction, rule.classes.counts.tolist()))
    exact = None if labels is None else exact_figures(cloud, labels, len(rule.classes.counts))
    return list((exact or rule.classes).masses.tolist())


def _origin(whole: Summaries) -> Numbers:
    """For each column 0, or a round number near its mean if that is far from 0."""
    columns = zip(whole.centroids[0], np.sqrt(whole.variances[0]), strict=True)
    return np.array(
        [
            Fraction(plain_coordinate(mean, deviation) if abs(mean) > _FAR * deviation else 0)
            for mean, deviation in columns
        ]
    )


def _constant(value: Number) -> list[str]:
    return [number(value)] if value else []


def _sum(terms: Sequence[str]) -> str:
    return " + ".join(terms).replace("+ -", "− ") or "0"


def _solved(matrix: Numbers, right: Numbers) -> Numbers:
    """Gauss–Jordan elimination in fractions. A positive definite matrix needs no pivoting."""
    rows, p = np.hstack([matrix, right]), len(matrix)
    for i in range(p):
        pivot = rows[i] / rows[i, i]
        rows -= np.outer(rows[:, i], pivot)
        rows[i] = pivot
    return rows[:, p:]
