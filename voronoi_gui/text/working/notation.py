"""How the blackboard writes numbers, places, and the names of points and classes."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.text.numbers import comma, coordinate, figure
from voronoi_gui.text.working.figures import Number, exact_points
from voronoi_gui.translation import localised

MOST_TERMS = 12
MOST_CLASSES = 40

_MOST_DECIMALS = 6
_MOST_DIGITS = 14  # beside a decimal, a longer fraction helps nobody


def number(value: Number) -> str:
    """Such as "23/24", or "0.958333" for a float."""
    return str(value) if isinstance(value, Fraction) else figure(value)


def with_decimal(value: Number) -> str:
    """Such as "23/24 ≈ 0.958333", "13/8 = 1.625" or "2"; the decimal alone for a float."""
    if not isinstance(value, Fraction) or value.denominator == 1:
        return number(value)
    is_exact = Fraction(f"{float(value):.6g}") == value
    return f"{value} {'=' if is_exact else '≈'} {figure(float(value))}"


def briefly_with_decimal(value: Number) -> str:
    """`with_decimal` for a label or a tooltip, which leaves out a fraction that is too long."""
    return with_decimal(value if len(number(value)) <= _MOST_DIGITS else float(value))


def before_decimal(value: Number) -> str:
    """Such as "23/24 ≈", to stand before the decimal; nothing where a fraction would not help."""
    return briefly_with_decimal(value).rpartition(" ")[0]


def sum_of_squares_symbol(cloud: Cloud) -> str:
    return "(Σ w) · J_W" if cloud.weighted else "n · J_W"


def equations(*parts: str) -> str:
    """Several on one line."""
    return comma().join(parts)


def class_name(names: Sequence[str], j: int) -> str:
    return (names[j] if j < len(names) else "") or str(j + 1)


class BoardNotation:
    def __init__(
        self, cloud: Cloud, name_of: Callable[[int], str], class_names: Sequence[str]
    ) -> None:
        self.cloud, self._name_of, self._class_names = cloud, name_of, class_names
        self._resolutions = cloud.whole.deviations[0] * 1e-5
        exact = exact_points(cloud)
        self._in_decimals = exact is not None and any(x.denominator > 1 for x in exact.points.flat)

    def points(self, places: Ints) -> list[str]:
        """What people call the points at these places in the cloud."""
        return list(map(self._name_of, self.cloud.rows[places].tolist()))

    def class_name(self, j: int) -> str:
        return class_name(self._class_names, j)

    def number(self, value: Number) -> str:
        """Where the points were typed as decimals, 2.3 is not turned into 23/10."""
        if self._in_decimals and isinstance(value, Fraction) and value.denominator > 1:
            decimal = f"{float(value):.{_MOST_DECIMALS}f}".rstrip("0")
            if Fraction(decimal) == value:
                return localised(decimal)
        return number(value)

    def vector(self, values: Iterable[Number]) -> str:
        parts = [
            self.number(value) if isinstance(value, Fraction) else coordinate(value, resolution)
            for value, resolution in zip(values, self._resolutions, strict=True)
        ]
        return f"({comma().join(parts)})" if len(parts) > 1 else parts[0]
