"""One set of colours for all the frames of a film, so that what stands still does not flicker."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PySide6.QtGui import QImage

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.cloud import Cloud

_COLOURS = 255  # one more is needed for what a frame leaves as it was
_FLAT_SHARE = 0.002  # a colour that covers this much of the samples is kept exactly
_MOST_FLAT = 64


class Palette:
    def __init__(self, samples: Sequence[QImage]) -> None:
        codes, counts = np.unique([_codes(sample) for sample in samples], return_counts=True)
        commonest = np.argsort(-counts)[:_MOST_FLAT]
        flat = _channels(codes[commonest[counts[commonest] >= _FLAT_SHARE * counts.sum()]])
        strip = Image.fromarray(_channels(codes).astype(np.uint8)[None])
        covering = strip.quantize(_COLOURS - len(flat), Image.Quantize.MAXCOVERAGE).getpalette()
        self._colours = np.vstack([flat, np.reshape(covering or [], (-1, 3))])
        # Pillow's own look-up drops each channel's last two bits, and would turn white paper grey.
        self._places = np.full(1 << 24, _COLOURS, np.uint8)

    def indexed(self, image: QImage) -> Image.Image:
        codes = _codes(image)
        new = np.unique(codes[self._places.take(codes) == _COLOURS])
        self._places[new] = Cloud.of(_channels(new), may_load=False).labels(self._colours)
        frame = Image.fromarray(self._places.take(codes))
        frame.putpalette(self._colours.astype(np.uint8).tobytes())
        return frame


def _codes(image: QImage) -> NDArray[np.uint32]:
    """0xRRGGBB for each pixel."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())
    return pixels & np.uint32(0xFFFFFF)


def _channels(codes: NDArray[np.uint32]) -> Floats:
    return (codes[:, None] >> np.array([16, 8, 0], np.uint32) & 255).astype(np.float64)
