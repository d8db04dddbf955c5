"""What ends a proof early: cancellation, a time limit, the work allowed, or failed arithmetic."""

import math
import time
from collections.abc import Callable
from numbers import Real

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.translation import tr

Checkpoint = Callable[[], None]  # raises Cancelled when the proof should stop
Step = Callable[[], object]  # a piece of a proof; if it is interrupted, it is called again


class TimeLimit(Progress):
    """Passes reports on, and also cancels at a time limit."""

    def __init__(self, outer: Progress, limit: float | None) -> None:
        if limit is not None and not (isinstance(limit, Real) and limit >= 0):
            raise InputError(
                tr("The time limit must be 0 seconds or more, not {limit}.", limit=limit)
            )
        super().__init__()
        self._outer = outer
        self._deadline = math.inf if limit is None else time.monotonic() + limit

    @property
    def cancelled(self) -> bool:
        return self._outer.cancelled or time.monotonic() >= self._deadline

    def report(self, fraction: float | None = None) -> None:
        if self.cancelled:
            raise Cancelled
        self._outer.report()


class InvalidBound(InputError):
    """A bound is not a number, or lies above a partition that exists."""

    def __init__(self) -> None:
        super().__init__(tr("These points are beyond the precision of the proof."))


def finite(value: float) -> float:
    """Guards a part of a bound, because `max` and comparisons would pass over a NaN in silence."""
    if not math.isfinite(value):
        raise InvalidBound
    return float(value)


class BudgetExhausted(Exception):
    """A method has done all the work it was allowed. The bounds it handed in stand."""


class ProofBudget:
    """Work is estimated from sizes, never timed, so that a proof can be repeated exactly."""

    def __init__(self, seconds: float, checkpoint: Checkpoint) -> None:
        self.spent, self._allowed = 0.0, seconds * 1e9
        self._checkpoint = checkpoint

    def remainder(self) -> ProofBudget:
        """What is left, for another thread to count by itself."""
        return ProofBudget((self._allowed - self.spent) / 1e9, self._checkpoint)

    def spend(self, nanoseconds: float) -> None:
        self._checkpoint()
        self.spent += nanoseconds
        if self.spent > self._allowed:
            raise BudgetExhausted
