"""Each class's colour on white paper, and its symbol, by `Identities.colour`."""

import math

# Okabe and Ito's colour-blind-safe palette, continued with four of Paul Tol's muted colours.
CLASS_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00"),
    *("#56b4e9", "#882255", "#999933", "#332288", "#44aa99"),
)
HIGH_COLOUR, LOW_COLOUR = "#f08a24", "#3d8fe0"  # of a mean above and below the overall one
# Corners, turn and radius of each symbol, for about equal ink. Seven symbols against ten colours
# give seventy classes a look of their own.
_SHAPES = (
    (0, 0, 1),
    (4, 45, 1.25),
    (3, 0, 1.45),
    (4, 0, 1.3),
    (3, 180, 1.45),
    (10, 0, 1.55),
    (6, 30, 1.1),
)


def symbol_corners(shape: int, radius: float) -> list[tuple[float, float]]:
    """Around (0, 0), with y downwards. A circle has none."""
    corners, turn, size = _SHAPES[max(shape, 0) % len(_SHAPES)]
    points = []
    for corner in range(corners):
        angle = math.radians(turn + 360 * corner / corners)
        length = radius * size * (0.5 if corners == 10 and corner % 2 else 1)
        points.append((length * math.sin(angle), -length * math.cos(angle)))
    return points
