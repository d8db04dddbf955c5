"""The marks on the canvas, and a stamp that draws many of them quickly."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QPolygonF

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.model.looks import symbol_corners
from voronoi_gui.views.drawing import badges
from voronoi_gui.views.theme import Theme, faded, readable_on


@dataclass(frozen=True)
class Mark:
    """Something drawn around (0, 0), reaching no farther than `reach`."""

    draw: Callable[..., None]
    reach: float
    arguments: tuple[object, ...]


def stamp(painter: QPainter, mark: Mark, pixels: Floats, ratio: float | None) -> None:
    """Draw the mark at each pixel: as outlines if `ratio` is None, else from a cached image."""
    if ratio is None:
        for x, y in pixels.tolist():
            painter.save()
            painter.translate(x, y)
            mark.draw(painter, *mark.arguments)
            painter.restore()
        return
    image = _image(mark, ratio)
    _paint_images(painter, [image] * len(pixels), pixels * ratio - image.width() / 2, ratio)


class Stamps:
    """Several marks, with their images at hand unless `ratio` is None."""

    def __init__(self, each: list[Mark], ratio: float | None) -> None:
        self._each, self._ratio = each, ratio
        self._images = [] if ratio is None else [_image(mark, ratio) for mark in each]
        self._halves = np.array([image.width() for image in self._images]) / 2

    def paint(self, painter: QPainter, which: Ints, pixels: Floats) -> None:
        """One of them at each pixel, in order."""
        if self._ratio is None:
            for index, pixel in zip(which.tolist(), pixels, strict=True):
                stamp(painter, self._each[index], pixel[None], None)
            return
        corners = pixels * self._ratio - self._halves[which, None]
        _paint_images(painter, [self._images[i] for i in which.tolist()], corners, self._ratio)


def _paint_images(painter: QPainter, images: list[QImage], corners: Floats, ratio: float) -> None:
    """At corners in device pixels. Whole numbers pass to Qt twice as fast as a QPointF each."""
    before, device, draw = painter.transform(), painter.deviceTransform(), painter.drawImage
    shift = np.array([device.dx(), device.dy()]) % 1
    painter.scale(1 / ratio, 1 / ratio)
    painter.translate(*(-shift).tolist())
    for image, (x, y) in zip(images, np.rint(corners + shift).astype(int).tolist(), strict=True):
        draw(x, y, image)
    painter.setTransform(before)


def pen(colour: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def font(pixels: float, bold: bool = False) -> QFont:
    """Sized in pixels, so that it is the same on screen and in every export."""
    result = QFont()
    result.setPixelSize(round(pixels))
    result.setBold(bold)
    return result


def symbol(theme: Theme, look: int, shape: int, radius: float, hollow: bool = False) -> Mark:
    return Mark(_draw_symbol, radius * 1.6 + 2, (theme, look, shape, radius, hollow))


def tag(theme: Theme, text: str, size: float, width: float) -> Mark:
    """A short text that can be read over anything."""
    return Mark(_draw_tag, width / 2 + size / 2, (theme, text, size, width))


def ring(colour: str, radius: float, width: float) -> Mark:
    return Mark(_draw_ring, radius + width, (colour, radius, width))


def cross(theme: Theme, radius: float, turn: int = 0) -> Mark:
    """A centroid; or, turned by 45 degrees, a mistake."""
    return Mark(_draw_cross, radius * 1.5 + 2, (theme, radius, turn))


def tie(theme: Theme, radius: float) -> Mark:
    return Mark(_draw_tie, radius * 1.3 + 2, (theme, radius))


def arrow(colour: str, radius: float) -> Mark:
    return Mark(_draw_arrow, radius + 2, (colour, radius))


def patch(theme: Theme, radius: float) -> Mark:
    """A small outline of a class."""
    return Mark(_draw_patch, radius * 1.2 + 2, (theme, radius))


def centre(theme: Theme, look: int, radius: float, empty: bool, fixed: bool = False) -> Mark:
    """An open ring, so that a point or centroid beneath it still shows; a square if it is fixed."""
    if fixed:
        return Mark(_draw_fixed_centre, radius * 1.4 + 1, (theme, look, radius, empty))
    return Mark(_draw_centre, radius * 1.3 + 1, (theme, look, radius, empty))


def badge(theme: Theme, look: int, text: str, radius: float, empty: bool) -> Mark:
    """The number of a centre with a ring of that radius."""
    return Mark(
        _draw_badge, radius * badges.width(text) / 2 + 2, (theme, look, text, radius, empty)
    )


def centre_radius(k: int, zoom: float) -> float:
    return zoom * (11 if k <= 20 else 8.5 if k <= 60 else 6.5)


@lru_cache(maxsize=4096)
def _image(mark: Mark, ratio: float) -> QImage:
    side = 2 * math.ceil(mark.reach * ratio)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(ratio, ratio)
        mark.draw(painter, *mark.arguments)
    return image


@cache
def outline(shape: int, radius: float) -> QPainterPath:
    corners = symbol_corners(shape, radius)
    path = QPainterPath()
    if not corners:
        path.addEllipse(QPointF(), radius, radius)
        return path
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    path.closeSubpath()
    return path


def _draw_symbol(
    painter: QPainter, theme: Theme, look: int, shape: int, radius: float, hollow: bool
) -> None:
    colour, path = theme.colour(look), outline(shape, radius)
    if hollow:
        painter.setPen(pen(colour, radius * 0.4))
    elif radius > 3:
        painter.setPen(pen(faded(theme.paper, 0.8), 0.7))
    else:
        painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.paper) if hollow else faded(colour, min(1, 0.5 + radius / 9)))
    painter.drawPath(path)


def _draw_tag(painter: QPainter, theme: Theme, text: str, size: float, width: float) -> None:
    box = QRectF(-width / 2, -0.6 * size, width, 1.2 * size)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme.paper, 0.6))
    painter.drawRoundedRect(box, size / 4, size / 4)
    painter.setFont(font(size))
    painter.setPen(QColor(theme.muted))
    painter.drawText(box, int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip), text)


def _draw_ring(painter: QPainter, colour: str, radius: float, width: float) -> None:
    painter.setPen(pen(colour, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(), radius, radius)


def _draw_cross(painter: QPainter, theme: Theme, radius: float, turn: int) -> None:
    painter.rotate(turn)
    for colour, width in ((faded(theme.paper, 0.8), 0.7), (QColor(theme.ink), 0.3)):
        painter.setPen(pen(colour, min(radius, 4 + radius / 4) * width))
        painter.drawLine(QPointF(-radius, 0), QPointF(radius, 0))
        painter.drawLine(QPointF(0, -radius), QPointF(0, radius))


def _draw_tie(painter: QPainter, theme: Theme, radius: float) -> None:
    painter.setPen(pen(theme.ink, min(radius / 5, 1 + radius / 20)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPath(outline(3, radius * 0.9))


def _draw_arrow(painter: QPainter, colour: str, radius: float) -> None:
    painter.setPen(pen(colour, radius / 5))
    for x, y in ((-1, 0), (0.25, 0.45), (0.25, -0.45)):
        painter.drawLine(QLineF(x * radius, y * radius, radius, 0))


def _draw_patch(painter: QPainter, theme: Theme, radius: float) -> None:
    painter.setPen(pen(theme.muted, radius / 6))
    painter.setBrush(faded(theme.muted, 0.15))
    painter.drawPath(outline(6, radius))


def _draw_centre(painter: QPainter, theme: Theme, look: int, radius: float, empty: bool) -> None:
    colour = theme.colour(look)
    painter.setBrush(faded(theme.paper, 0.35))
    painter.setPen(pen(theme.paper, radius * 0.55))
    painter.drawEllipse(QPointF(), radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(
        pen(colour, radius * 0.28, Qt.PenStyle.DotLine if empty else Qt.PenStyle.SolidLine)
    )
    painter.drawEllipse(QPointF(), radius, radius)


def _draw_fixed_centre(
    painter: QPainter, theme: Theme, look: int, radius: float, empty: bool
) -> None:
    """In a frame of ink, with a nail in the middle."""
    style = Qt.PenStyle.DotLine if empty else Qt.PenStyle.SolidLine
    for half, colour, width, dashes in (
        (0.95, theme.paper, 0.7, Qt.PenStyle.SolidLine),
        (0.82, theme.colour(look), 0.3, style),
        (1.04, theme.ink, 0.17, Qt.PenStyle.SolidLine),
    ):
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(colour, radius * width, dashes))
        painter.drawRect(
            QRectF(-half * radius, -half * radius, 2 * half * radius, 2 * half * radius)
        )
    painter.setPen(pen(theme.paper, radius * 0.1))
    painter.setBrush(QColor(theme.ink))
    painter.drawEllipse(QPointF(), radius * 0.27, radius * 0.27)


def _draw_badge(
    painter: QPainter, theme: Theme, look: int, text: str, radius: float, empty: bool
) -> None:
    colour, width, height = theme.colour(look), radius * badges.width(text), radius * badges.HEIGHT
    box = QRectF(-width / 2, -height / 2, width, height)
    painter.setPen(pen(colour if empty else theme.paper, 1.2))
    painter.setBrush(QColor(theme.paper) if empty else colour)
    painter.drawRoundedRect(box, height / 2, height / 2)
    painter.setFont(font(height * 0.66, bold=True))
    painter.setPen(QColor(theme.ink) if empty else readable_on(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
