"""An exercise's figure on squared paper, as SVG and as TikZ. Lengths are in grid squares."""

import html
from dataclasses import dataclass, field

import numpy as np

from voronoi_gui.core.analysis.exercises import Exercise

INK, _MUTED, _RULING = "1C2330", "636C7B", "D5D9E0"
_CLASS_COLOURS = ("0072B2", "D55E00", "009E73", "CC79A7", "E69F00", "56B4E9")  # Okabe and Ito
_MARGIN = 0.8
_PIXELS = 36  # to a square
_TYPE = 0.37

Place = tuple[float, float]


@dataclass
class Drawing:
    """Strokes, then discs and rings, then lettering."""

    extent: int
    strokes: list[tuple[Place, Place, str, float]] = field(default_factory=list)  # colour, width
    circles: list[tuple[Place, float, str, bool]] = field(default_factory=list)  # radius, filled
    letters: list[tuple[Place, str, str]] = field(default_factory=list)  # centred; our own text

    def as_svg(self) -> str:
        side = (self.extent + 2 * _MARGIN) * _PIXELS

        def at(place: Place, x: str, y: str) -> str:
            across, up = ((value + _MARGIN) * _PIXELS for value in place)
            return f'{x}="{across:.1f}" {y}="{side - up:.1f}"'

        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{side:.0f}" height="{side:.0f}" '
            f'viewBox="0 0 {side:.1f} {side:.1f}">',
            f'<rect width="{side:.1f}" height="{side:.1f}" fill="white"/>',
        ]
        for start, end, colour, width in self.strokes:
            ends = f"{at(start, 'x1', 'y1')} {at(end, 'x2', 'y2')}"
            parts.append(f'<line {ends} stroke="#{colour}" stroke-width="{width * _PIXELS:.1f}"/>')
        for centre, radius, colour, filled in self.circles:
            paint = f'fill="#{colour}"' if filled else f'fill="none" stroke="#{colour}"'
            parts.append(f'<circle {at(centre, "cx", "cy")} r="{radius * _PIXELS:.1f}" {paint}/>')
        for (x, y), text, colour in self.letters:
            parts.append(
                f'<text {at((x, y - 0.36 * _TYPE), "x", "y")} fill="#{colour}" '
                f'font-size="{_TYPE * _PIXELS:.0f}" font-family="sans-serif" '
                f'text-anchor="middle">{html.escape(text)}</text>'
            )
        return "\n".join([*parts, "</svg>", ""])

    def as_tikz(self, centimetres: float) -> str:
        unit = centimetres / (self.extent + 2 * _MARGIN)

        def at(place: Place) -> str:
            return f"({place[0]:g},{place[1]:g})"

        parts = [rf"\begin{{tikzpicture}}[x={unit:.3f}cm,y={unit:.3f}cm,font=\scriptsize]"]
        for start, end, colour, width in self.strokes:
            style = f"c{colour},line width={width * unit:.3f}cm"
            parts.append(rf"\draw[{style}] {at(start)} -- {at(end)};")
        for centre, radius, colour, filled in self.circles:
            verb = "fill" if filled else "draw"
            parts.append(rf"\{verb}[c{colour}] {at(centre)} circle ({radius:g});")
        parts += [rf"\node[c{colour}] at {at(x)} {{{text}}};" for x, text, colour in self.letters]
        return "\n".join([*parts, r"\end{tikzpicture}"])


def tikz_colours() -> str:
    colours = INK, _MUTED, _RULING, *_CLASS_COLOURS
    return "\n".join(rf"\definecolor{{c{colour}}}{{HTML}}{{{colour}}}" for colour in colours)


def point_name(row: int) -> str:
    return f"A{row + 1}"


def question_drawing(exercise: Exercise) -> Drawing:
    """Only what the question states: the points, and rings where the centres start."""
    drawing = _paper(exercise)
    drawing.circles += [((x, y), 0.1, INK, True) for x, y in exercise.points.tolist()]
    drawing.circles += [((x, y), 0.19, INK, False) for x, y in exercise.centres.tolist()]
    return drawing


def answer_drawing(exercise: Exercise) -> Drawing:
    """The final classes. Spokes to each centroid tell them apart in black and white too."""
    drawing = _paper(exercise)
    for j in np.unique(exercise.labels):
        members, colour = exercise.points[exercise.labels == j], _CLASS_COLOURS[j]
        x, y = members.mean(axis=0).tolist()
        for a, b in members.tolist():
            drawing.strokes.append(((x, y), (a, b), colour, 0.025))
            drawing.circles.append(((a, b), 0.1, colour, True))
        drawing.strokes.append(((x - 0.2, y), (x + 0.2, y), INK, 0.05))
        drawing.strokes.append(((x, y - 0.2), (x, y + 0.2), INK, 0.05))
    return drawing


def _paper(exercise: Exercise) -> Drawing:
    extent = exercise.grid_size + 1
    drawing = Drawing(extent)
    for i in reversed(range(extent + 1)):
        colour, width = (_RULING, 0.02) if i else (_MUTED, 0.03)
        drawing.strokes.append(((i, 0), (i, extent), colour, width))
        drawing.strokes.append(((0, i), (extent, i), colour, width))
        drawing.letters += [((i, -0.4), str(i), _MUTED), ((-0.4, i), str(i), _MUTED)]
    # A name stands above its point, well short of the next place on the grid.
    for row, (x, y) in enumerate(exercise.points.tolist()):
        drawing.letters.append(((x + 0.12, y + 0.42), point_name(row), INK))
    return drawing
