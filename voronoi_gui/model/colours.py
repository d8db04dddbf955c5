"""As many colours as there are classes, each as unlike the earlier ones as can be."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.model.looks import CLASS_COLOURS

# Ottosson's Oklab, in which equal distances look about equally different.
_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_CHROMA = 0.07, 0.2  # neither grey, which is no class, nor garish


@dataclass(frozen=True, eq=False)
class Palette:
    """No two classes share a colour, so neighbours differ wherever their centres go."""

    first: tuple[str, ...]
    taken: tuple[str, ...]  # colours that mean something else
    lightness: tuple[float, float]  # of those that follow the first, in Oklab

    def colour(self, index: int) -> str:
        """As #rrggbb, for one of `Identities.colours`."""
        return self.first[index] if index < len(self.first) else self._all[index % MAX_CLASSES]

    @cached_property
    def _all(self) -> list[str]:
        return _continued(self.first, self.taken, self.lightness, MAX_CLASSES)


ON_WHITE = Palette(CLASS_COLOURS, taken=("#636c7b", "#7c5cd6"), lightness=(0.38, 0.8))


def oklab(names: list[str]) -> Floats:
    """Of colours written as #rrggbb."""
    return _from_bytes(np.array([list(bytes.fromhex(name[1:])) for name in names]))


def _continued(
    first: tuple[str, ...], taken: tuple[str, ...], lightness: tuple[float, float], count: int
) -> list[str]:
    """Glasbey's method: each new colour is the farthest from those before it, and from `taken`."""
    grid = np.indices((18, 18, 18)).reshape(3, -1).T * 15
    places = _from_bytes(grid)
    light, chroma = places[:, 0], np.hypot(places[:, 1], places[:, 2])
    fit = (lightness[0] < light) & (light < lightness[1])
    fit &= (_CHROMA[0] < chroma) & (chroma < _CHROMA[1])
    grid, places = grid[fit], places[fit]
    gaps = ((places - oklab([*first, *taken])[:, None]) ** 2).sum(axis=2).min(axis=0)
    names, columns = list(first), np.ascontiguousarray(places.T)
    while len(names) < count:
        farthest = gaps.argmax()
        names.append("#" + bytes(grid[farthest].tolist()).hex())
        gaps = np.minimum(gaps, ((columns - places[farthest, :, None]) ** 2).sum(axis=0))
    return names


def _from_bytes(levels: Ints) -> Floats:
    shares = levels / 255
    linear = np.where(shares > 0.04045, ((shares + 0.055) / 1.055) ** 2.4, shares / 12.92)
    return np.asarray(np.cbrt(linear @ _TO_CONES.T) @ _TO_OKLAB.T)
