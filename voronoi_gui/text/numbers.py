"""Numbers as people read them."""

import math
from collections.abc import Iterable, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context

from voronoi_gui.core.analysis.enumeration import count_partitions, log10_count
from voronoi_gui.core.arrays import Ints
from voronoi_gui.translation import has_decimal_comma, localised, tr, tr_plural

_DIGITS_WRITTEN_OUT = 12
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def figure(value: float) -> str:
    """Six significant digits."""
    return localised(f"{value + 0.0:.6g}")


def in_full(value: float) -> str:
    """Every digit that can have been typed."""
    return localised(f"{value:.15g}")


def percent(share: float) -> str:
    return localised(f"{100 * share:.1f} %")


def small_percent(share: float) -> str:
    """A share that may be tiny, which must not be rounded to 0."""
    return localised(f"{100 * share:.3g} %")


def whole(count: float) -> str:
    """With its thousands marked."""
    return localised(f"{count:,.0f}")


def amount(value: float) -> str:
    """A total or a distance: in full if it is large, and otherwise to three or four digits."""
    return whole(value) if 1000 <= value < 1e11 else localised(f"{value:.4g}")


def coordinate(value: float, resolution: float) -> str:
    """Just enough digits to tell apart values that differ by `resolution`."""
    return localised(plain_coordinate(value, resolution))


def plain_coordinate(value: float, resolution: float) -> str:
    """`coordinate` as Python would read it, in any language."""
    if not resolution > 0:
        return f"{value + 0.0:.12g}"
    decimals = -math.floor(math.log10(resolution) + 1e-9)
    if -7 < decimals < 10 and abs(value) < 1e16:
        decimals = max(decimals, 0)
        text = f"{round(float(value), decimals) + 0.0:.{decimals}f}"
        return text.rstrip("0").rstrip(".") if decimals else text
    if abs(value) < resolution / 2:
        return "0"
    digits = math.floor(math.log10(abs(value))) + decimals + 1
    return f"{value:.{min(max(digits, 1), 17)}g}"


def position(values: Iterable[float], resolutions: Iterable[float]) -> str:
    return f"({comma().join(map(coordinate, values, resolutions, strict=False))})"


def comma() -> str:
    """What stands between numbers: a semicolon where the comma is the decimal mark."""
    return "; " if has_decimal_comma() else ", "


def listed(items: Sequence[object], total: int | None = None) -> str:
    """ "1, 2 and 3", or "1, 2 and 40 more" when the items are the first of `total`."""
    words = [str(item) for item in items]
    if total is not None and total > len(words):
        words.append(tr_plural("{n} more", "{n} more", total - len(words)))
    if len(words) < 2:
        return "".join(words)
    return tr("{items} and {last}", items=", ".join(words[:-1]), last=words[-1])


def line_list(numbers: Ints, most: int = 20) -> str:
    first = listed(numbers[:most].tolist(), len(numbers))
    return tr_plural("line {numbers}", "lines {numbers}", len(numbers), numbers=first)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 … (and their tenths) that is no less than `least`."""
    exponent = math.floor(math.log10(least))
    steps = (float(f"{leading}e{exponent}") for leading in (1, 2, 5, 10))
    return next(step for step in steps if step >= least * (1 - 1e-9))


def snapped(value: float, step: float) -> float:
    """The nearest multiple of a round step, as it would be typed: 0.3, not 0.30000000000000004."""
    return round(round(value / step) * step, -math.floor(math.log10(step) + 1e-9)) + 0.0


def multiples(low: float, high: float, step: float) -> list[float]:
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


def partition_count(n: int, k: int) -> str:
    """Such as "31" or "about 2.4 × 10¹²³⁴". Instant for any n."""
    logarithm = log10_count(n, k)
    if logarithm < _DIGITS_WRITTEN_OUT:
        return whole(count_partitions(n, k))
    exponent, fraction = divmod(logarithm, 1)
    mantissa, carry = f"{10**fraction:.1e}".split("e")
    power = str(int(exponent) + int(carry)).translate(_SUPERSCRIPTS)
    return tr("about {mantissa} × 10{power}", mantissa=localised(mantissa), power=power)


def lower_bound(value: float) -> str:
    """Like `figure`, but rounded down, so that it is still a bound."""
    return figure(float(Context(prec=6, rounding=ROUND_FLOOR).create_decimal(repr(float(value)))))


def upper_percent(share: float) -> str:
    """Like `small_percent`, but rounded up, so that "within" stays true."""
    context = Context(prec=3, rounding=ROUND_CEILING)
    return small_percent(float(context.create_decimal(repr(float(share)))))
