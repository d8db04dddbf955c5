"""The restricted master problem of column generation: the linear program that mixes known classes
into a partition. Its dual values are prices, stabilised by Marsten's boxstep method."""

from dataclasses import dataclass

import highspy
import numpy as np

from voronoi_gui.core.arrays import Bools, Floats
from voronoi_gui.core.proof.limits import ProofBudget
from voronoi_gui.core.proof.pricing.lagrangian import Subproblem

_MEAN_PRICE = 100.0  # in the solver's units, far above its absolute tolerances
_NOTHING = 1e-6
_PIVOTS_AT_ONCE = 300
_CLASSES_KEPT_PER_POINT = 4
_PRIMAL_SIMPLEX = 4  # which new columns leave with a feasible start


@dataclass(frozen=True, eq=False)
class Relaxation:
    """Shares of classes that cover each point once, and the prices at which none profits more
    than `profit`. A point whose price is `at_limit` is not covered once."""

    classes: Bools
    shares: Floats
    prices: Floats
    profit: float
    at_limit: Bools


class RestrictedMaster:
    def __init__(self, problem: Subproblem, upper_bound: float) -> None:
        self._problem = problem
        size = len(problem)
        self.classes = np.empty((0, size), dtype=np.bool_)
        self._unit = upper_bound / size / _MEAN_PRICE
        self._solver = highspy.Highs()
        self._solver.silent()
        self._solver.setOptionValue("presolve", "off")
        self._solver.setOptionValue("simplex_strategy", _PRIMAL_SIMPLEX)
        self._solver.setOptionValue("simplex_iteration_limit", _PIVOTS_AT_ONCE)
        lower, upper = np.append(np.ones(size), 0), np.append(np.ones(size), problem.k)
        self._solver.addRows(size + 1, lower, upper, 0, [], [], [])
        # Covering a point too little or too much is allowed at a cost, which limits its price.
        for sign in (1.0, -1.0):
            self._add_columns(np.zeros(size), np.eye(size, size + 1, dtype=np.bool_), sign)

    def limit_prices(self, prices: Floats, width: Floats) -> None:
        """Keep prices near these. Left free, they would swing wildly from round to round."""
        costs = np.concatenate([prices + width, -np.maximum(prices - width, 0)]) / self._unit
        self._solver.changeColsCost(len(costs), np.arange(len(costs)), costs)

    def add(self, classes: Bools) -> int:
        """Add the classes that are allowed and new, and say how many those are."""
        known = {row.tobytes() for row in self.classes}
        allowed = classes.any(axis=1) & ~self._problem.clashes(classes).any(axis=1)
        rows = {row.tobytes(): row for row in classes[allowed]}
        new = np.array([row for key, row in rows.items() if key not in known])
        if len(new):
            entries = np.column_stack([new, np.ones(len(new), dtype=np.bool_)])
            self._add_columns(self._problem.scatters(new) / self._unit, entries, 1.0)
            self.classes = np.concatenate([self.classes, new])
        return len(new)

    def solve(self, budget: ProofBudget) -> Relaxation:
        while True:
            self._solver.run()
            pivots = max(self._solver.getInfo().simplex_iteration_count, 0)
            budget.spend(1e6 + (pivots + 30) * (10_000 + 3 * self._solver.getNumNz()))
            if self._solver.getModelStatus() != highspy.HighsModelStatus.kIterationLimit:
                break
        solution, size = self._solver.getSolution(), len(self._problem)
        values, duals = np.array(solution.col_value), np.array(solution.row_dual) * self._unit
        shares = values[2 * size :]
        relaxation = Relaxation(
            self.classes[shares > _NOTHING],
            shares[shares > _NOTHING],
            np.maximum(duals[:size], 0),
            max(0.0, -float(duals[size])),
            values[:size] + values[size : 2 * size] > _NOTHING,
        )
        self._forget(np.array(solution.col_dual)[2 * size :])
        return relaxation

    def _forget(self, reduced_costs: Floats) -> None:
        """Drop the least promising classes when there are many, as each one slows every pivot."""
        size = len(self._problem)
        keep = _CLASSES_KEPT_PER_POINT * size
        if len(reduced_costs) > 2 * keep:
            dropped = np.flatnonzero(reduced_costs > max(np.sort(reduced_costs)[keep], _NOTHING))
            self._solver.deleteCols(len(dropped), dropped + 2 * size)
            self.classes = np.delete(self.classes, dropped, axis=0)

    def _add_columns(self, costs: Floats, entries: Bools, sign: float) -> None:
        count, rows = len(costs), np.nonzero(entries)[1]
        lengths = entries.sum(axis=1)
        self._solver.addCols(
            count,
            costs,
            np.zeros(count),
            np.full(count, np.inf),
            len(rows),
            np.cumsum(lengths) - lengths,
            rows,
            np.full(len(rows), sign),
        )
