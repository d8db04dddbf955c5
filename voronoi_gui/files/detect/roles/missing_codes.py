"""Numbers that stand for "missing", such as −999."""

import re
from collections.abc import Mapping

import numpy as np

from voronoi_gui.core.arrays import Floats

_NINES = re.compile(r"-?(99+(\.9+)?|999\.25)")
_SENTINEL = re.compile(r"-?(9+[6-8]|88+|77+|666+|3276[78]|65535|214748364[78])|-(9|1)")
_AT_EACH_END = 3  # as in 997, 998 and 999


def missing_codes(columns: Mapping[int, Floats]) -> dict[int, list[float]]:
    """A code that is plain in one column needs less proof in the others."""
    ends = {c: _Ends(values) for c, values in columns.items() if _may_have_code(values)}
    known = {code for each in ends.values() for code in each.codes(set())}
    negatives = [each.lone_negative() for each in ends.values()]
    known |= {code for code in negatives if code is not None and negatives.count(code) > 2}
    return {column: codes for column, each in ends.items() if (codes := each.codes(known))}


def _may_have_code(values: Floats) -> bool:
    if not len(values):
        return False
    return any(map(_looks_like_code, (np.fmin.reduce(values), np.fmax.reduce(values))))


def _spelt(value: float) -> str:
    return f"{value:.12g}"


def _looks_like_code(value: float) -> bool:
    text = _spelt(value)
    is_float_limit = 1e20 <= abs(value) < 1e39
    is_negative = -1e10 < value <= -50 and value % 1 == 0
    return bool(
        is_float_limit or is_negative or _NINES.fullmatch(text) or _SENTINEL.fullmatch(text)
    )


class _Ends:
    """A column's distinct values, of which the outermost may be codes."""

    def __init__(self, values: Floats) -> None:
        self._values, self._counts = np.unique(values[np.abs(values) < 1e300], return_counts=True)

    def codes(self, known: set[float]) -> list[float]:
        """The most values at either end that are all far from those between them."""
        n = len(self._values)
        if n == 1 and (self._values[0] in known or self._values[0] in (-999, -9999)):
            return [float(self._values[0])]
        lows, highs = self._suspects(self._values), self._suspects(self._values[::-1])
        cuts = [(low, high) for low in range(lows + 1) for high in range(highs + 1)]
        for low, high in sorted(cuts, key=sum, reverse=True):
            outer, inner = [*range(low), *range(n - high, n)], slice(low, n - high)
            if n - len(outer) >= 2 and all(self._is_code(at, inner, known) for at in outer):
                return [float(self._values[at]) for at in outer]
        return []

    def lone_negative(self) -> float | None:
        """A round, repeated value that is the column's only negative one."""
        if len(self._values) < 10 or self._counts[0] < 2 or self._values[1] < 0:
            return None
        return float(self._values[0]) if self._values[0] < 0 == self._values[0] % 100 else None

    @staticmethod
    def _suspects(values: Floats) -> int:
        return [*map(_looks_like_code, values[:_AT_EACH_END]), False].index(False)

    def _is_code(self, at: int, inner: slice, known: set[float]) -> bool:
        value, rest = float(self._values[at]), self._values[inner]
        repeats, support = self._counts[at] > 1, int(self._counts[inner].sum())
        # In ranges of the rest, how far beyond it the value lies.
        far = float(max(rest[0] - value, value - rest[-1])) / float(rest[-1] - rest[0])
        is_only_negative = value < 0 <= rest[0]
        text = _spelt(value)
        is_nines, is_long = _NINES.fullmatch(text), abs(value) > 100
        if value > 0 and np.mean(np.floor(rest) % 10 == 9) > 0.4:  # prices
            return False
        if value in known and value != -1 and (far > 0.5 or is_only_negative):
            return True
        if is_nines and value < 0:
            is_plain = is_only_negative and support >= 8 and (is_long or repeats)
            return is_plain or (support >= 3 and far > (1 if is_long or repeats else 3))
        if support < 8:
            return False
        if is_nines and is_long:
            return far > (1 if repeats else 3)
        if value == -1:
            return bool(repeats and len(rest) >= 10 and far > 1)
        if value == -9:
            return bool(repeats and is_only_negative and far > 1.2)
        if is_nines or _SENTINEL.fullmatch(text):
            return far > (3 if repeats and (is_long or value < 0) else 8)
        is_round = value % 100 == 0
        return bool(repeats and len(rest) >= 5 and far > (1 if is_round else 4))
