"""Ticks, and plain axes for charts and exported figures."""

import math

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from voronoi_gui.core.arrays import Box
from voronoi_gui.text.numbers import coordinate, figure, multiples, round_step
from voronoi_gui.views.theme import Theme

Ticks = list[tuple[float, str]]
_BELOW = int(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextDontClip)
_BESIDE = int(
    Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
)


def ticks(low: float, high: float, count: float, least_step: float = 0) -> Ticks:
    """About `count` round values or fewer, in full, so that they differ far from the origin too."""
    step = round_step(max((high - low) / max(count, 1), least_step))
    return [(value, coordinate(value, step)) for value in multiples(low, high, step)]


def log_ticks(low: float, high: float, count: float, shift: float) -> Ticks:
    """Round values x, on an axis of ln(x + shift)."""
    low, high = (min(max(end, -700), 700) for end in (low, high))
    least, most = math.exp(low) - shift, math.exp(high) - shift
    marks = ticks(least, most, count) if least < most else []
    if high - low > math.log(20):
        decades = (high - low) / math.log(10)
        leading = (1, 2, 5) if count > 3 * decades else (1,)
        stride = math.ceil(decades / max(count, 1))
        first = math.floor(low / math.log(10) / stride) * stride
        powers = range(max(first, 0) if shift else first, math.ceil(high / math.log(10)), stride)
        values = [0.0] * bool(shift) + [float(f"{m}e{power}") for power in powers for m in leading]
        marks = [(value, figure(value)) for value in values if least <= value <= most]
    return [(math.log(value + shift), text) for value, text in marks if value + shift > 0]


def ticks_across(
    low: float, high: float, width: float, metrics: QFontMetricsF, shift: float | None = None
) -> Ticks:
    """As many as fit side by side. With a shift, the axis is logarithmic."""
    room = widest(_ticks_on(low, high, 10, shift), metrics) + 2.5 * metrics.height()
    return _ticks_on(low, high, width / room, shift)


def ticks_up(
    low: float, high: float, height: float, metrics: QFontMetricsF, shift: float | None = None
) -> Ticks:
    return _ticks_on(low, high, height / (3.2 * metrics.height()), shift)


def _ticks_on(low: float, high: float, count: float, shift: float | None) -> Ticks:
    return ticks(low, high, count) if shift is None else log_ticks(low, high, count, shift)


def widest(marks: Ticks, metrics: QFontMetricsF) -> float:
    return max((metrics.horizontalAdvance(text) for _, text in marks), default=0)


def paint_axes(
    painter: QPainter, area: QRectF, box: Box, across: Ticks, up: Ticks, theme: Theme
) -> None:
    """Along the bottom and the left of the area, outside it."""
    left, bottom, right, top = box
    painter.setPen(QColor(theme.muted))
    painter.drawLine(area.topLeft(), area.bottomLeft())
    painter.drawLine(area.bottomLeft(), area.bottomRight())
    for value, text in across:
        x = area.left() + area.width() * (value - left) / (right - left)
        painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 3))
        painter.drawText(QRectF(x - 1, area.bottom() + 4, 2, 2), _BELOW, text)
    for value, text in up:
        y = area.bottom() - area.height() * (value - bottom) / (top - bottom)
        painter.drawLine(QLineF(area.left() - 3, y, area.left(), y))
        painter.drawText(QRectF(area.left() - 8, y - 1, 2, 2), _BESIDE, text)
