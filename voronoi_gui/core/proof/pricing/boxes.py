"""The pricing problem in a few dimensions: spatial branch and bound over where a centre lies.

A point gains from a centre inside its disc, of squared radius price / weight. Over a box, a disc
that covers it adds an exact quadratic to the profit, and one whose rim crosses it at most another.
"""

from copy import copy
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.proof.limits import ProofBudget, finite
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem

_RIMS_AT_ONCE = 1 << 15
_MOST_CENTRES = 64


def best_in_boxes(
    problem: Subproblem, prices: Floats, floor: float, slack: float, budget: ProofBudget
) -> tuple[float, Bools]:
    """A bound on the profit of any class, and some classes whose profit exceeds the floor.

    The bound exceeds the floor or the best of these by at most `slack`.
    """
    bound, found = floor, [np.empty((0, len(problem)), dtype=np.bool_)]
    pending = [prices]
    while pending:
        offered = pending.pop()
        most, centres = _search(problem, offered, floor, slack, budget)
        classes = problem.gains(centres, offered) > 0
        found.append(classes)
        clashes = problem.apart[problem.clashes(classes[:1]).any(axis=0)]
        if len(clashes):
            # An allowed class lacks one point of the pair or the other.
            pending += [offered * (np.arange(len(problem)) != point) for point in clashes[0]]
        else:
            bound = max(bound, most)
            floor = max(floor, most - slack)
    return bound, np.concatenate(found)


@dataclass(frozen=True, eq=False)
class _Quadratics:
    """One for each box: value + 2 pull·δ − curvature ‖δ‖², at δ from the box's middle."""

    value: Floats
    pull: Floats  # (axes, boxes)
    curvature: Floats

    def plus(self, box: Ints, values: Floats, weights: Floats, offsets: Floats) -> _Quadratics:
        """With a term for each of some points, which lie at `offsets` from their box's middle."""
        size = len(self.value)
        return _Quadratics(
            self.value + np.bincount(box, values, size),
            self.pull + [np.bincount(box, weights * offset, size) for offset in offsets],
            self.curvature + np.bincount(box, weights, size),
        )

    def peak(self, half_widths: Floats) -> tuple[Floats, Floats]:
        """The greatest value within the half-widths, and the δ that gives it."""
        limits = half_widths[:, None]
        shift = np.clip(self.pull / np.maximum(self.curvature, 1e-100), -limits, limits)
        return self.value + (shift * (2 * self.pull - self.curvature * shift)).sum(axis=0), shift

    def halved(self, kept: Ints, axis: int, step: float) -> _Quadratics:
        """Those kept, seen from a step down the axis, and then from a step up."""
        twice = np.concatenate([kept, kept])
        steps = np.repeat([-step, step], len(kept))
        pull, curvature = self.pull[:, twice], self.curvature[twice]
        value = self.value[twice] + steps * (2 * pull[axis] - curvature * steps)
        pull[axis] -= curvature * steps
        return _Quadratics(value, pull, curvature)


class _Boxes:
    """Boxes of one size. A rim is a pair of a box and a point whose disc partly covers it."""

    def __init__(self, problem: Subproblem, prices: Floats) -> None:
        self.places, self.weights = np.ascontiguousarray(problem.places.T), problem.weights
        self.radii = prices / problem.weights  # squared
        # Powers of two, so that the middles are exact and the boxes leave no gaps.
        self.half_widths = np.ldexp(1.0, np.frexp(np.abs(self.places).max(axis=1))[1])
        self.middles = np.zeros((len(self.places), 1))
        self.covering = _Quadratics(np.zeros(1), np.zeros_like(self.middles), np.zeros(1))
        self.point: Ints = np.flatnonzero(prices > 0)
        self.box: Ints = np.zeros_like(self.point)

    def examine(self) -> tuple[Floats, Floats, Floats]:
        """For each box: a bound on the profit in it, a profit that is reached, and where."""
        offsets = self.places.take(self.point, axis=1) - self.middles.take(self.box, axis=1)
        radii, weights = self.radii[self.point], self.weights[self.point]
        spans, half_widths = np.abs(offsets), self.half_widths[:, None]
        near = _squared_norms(np.maximum(spans - half_widths, 0))
        far, middle = _squared_norms(spans + half_widths), _squared_norms(offsets)
        covers = np.flatnonzero(far <= radii)
        gains = weights * (radii - middle)
        self.covering = self.covering.plus(
            self.box[covers], gains[covers], weights[covers], offsets.take(covers, axis=1)
        )
        rims = np.flatnonzero((near < radii) & (far > radii))
        self.point, self.box = self.point[rims], self.box[rims]
        offsets, near, far = offsets.take(rims, axis=1), near[rims], far[rims]
        weights, gains = weights[rims], gains[rims]
        # The gain max(0, radius² − distance²) lies below its chord from `near` to `far`.
        slopes = weights * ((radii[rims] - near) / (far - near))
        above = self.covering.plus(self.box, slopes * (far - middle[rims]), slopes, offsets)
        below = self.covering.plus(self.box, np.maximum(gains, 0), weights * (gains > 0), offsets)
        profits, shifts = below.peak(np.full_like(self.half_widths, np.inf))
        return above.peak(self.half_widths)[0], profits, self.middles + shifts

    def halved(self, kept: Ints) -> _Boxes:
        """The boxes that are kept, each cut across its longest side."""
        numbers = np.full(self.middles.shape[1], -1)
        numbers[kept] = np.arange(len(kept))
        rims = np.flatnonzero(numbers[self.box] >= 0)
        box, point = numbers[self.box[rims]], self.point[rims]
        axis = int(self.half_widths.argmax())
        step = self.half_widths[axis] / 2
        halves = copy(self)
        halves.box, halves.point = np.concatenate([box, box + len(kept)]), np.tile(point, 2)
        halves.half_widths = self.half_widths.copy()
        halves.half_widths[axis] = step
        halves.covering = self.covering.halved(kept, axis, step)
        halves.middles = np.tile(self.middles[:, kept], 2)
        halves.middles[axis] += np.repeat([-step, step], len(kept))
        return halves


def _search(
    problem: Subproblem, prices: Floats, floor: float, slack: float, budget: ProofBudget
) -> tuple[float, Floats]:
    """A bound on the profit of any set of points, and centres that beat the floor, best first."""
    stack, best = [_Boxes(problem, prices)], floor
    found = np.empty((0, 1 + problem.places.shape[1]))  # rows of a profit and its centre
    while stack:
        boxes = stack.pop()
        budget.spend(150_000 + 25 * (2 + len(boxes.middles)) * len(boxes.point))
        bounds, profits, centres = boxes.examine()
        found = np.concatenate([found, np.column_stack([profits, centres.T])[profits > floor]])
        found = found[np.unique(-found[:, 0], return_index=True)[1][:_MOST_CENTRES]]
        finite(bounds.max())
        best = max(best, finite(profits.max()))
        kept = np.flatnonzero(bounds > best + slack)
        # Many boxes go on in two lots, the more promising first, which keeps memory small.
        count = 2 if len(boxes.point) + len(kept) > _RIMS_AT_ONCE else 1
        lots = np.array_split(kept[np.argsort(bounds[kept])], count)
        stack += [boxes.halved(lot) for lot in lots if len(lot)]
    return best + slack, found[:, 1:]


def _squared_norms(vectors: Floats) -> Floats:
    norms: Floats = np.einsum("ai,ai->i", vectors, vectors)
    return norms
