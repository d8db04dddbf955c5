"""Points of the plane in patches of neighbours, which stand in for the tree while it is compiled.

A cell is convex, so a patch whose four corners are clearly in one cell lies in it, and its summary
serves. Only the points of the other patches are looked at. It is all NumPy.
"""

import math
from dataclasses import replace

import numpy as np

from voronoi_gui.core import voronoi
from voronoi_gui.core.arrays import Floats, Ints, chunks
from voronoi_gui.core.engine.screens import products
from voronoi_gui.core.means import total_weights
from voronoi_gui.core.parallel import in_parallel
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.summaries import Summaries

_PAIRS_AT_ONCE = 1 << 14


class Patches:
    def __init__(self, points: Floats, weights: Floats | None, progress: Progress) -> None:
        """Cut the points into upright strips, and each strip into patches of equal count."""
        size: int = math.ceil(len(points) ** (1 / 3))  # this evens out the work of both kinds
        self._size = size
        order = np.argsort(points[:, 0])
        self._points = np.empty_like(points)
        self._weights = None if weights is None else np.empty_like(weights)

        def fill(strip: slice) -> Summaries:
            progress.report()
            own = points.take(order[strip], axis=0)
            upwards, numbers = np.argsort(own[:, 1]), np.arange(len(own)) // size
            self._points[strip], masses = own.take(upwards, axis=0), None
            if weights is not None and self._weights is not None:
                masses = self._weights[strip] = weights[order[strip][upwards]]
            return Summaries.of(self._points[strip], numbers, numbers[-1] + 1, weights=masses)

        strips = chunks(len(points), size * math.isqrt(len(points) // size))
        patches = Summaries.stacked(in_parallel(fill, strips))
        self._summaries = [patches]
        if self._weights is not None:
            # Without what rounding took off the masses, a centroid could be off in its last bit.
            _, lost = total_weights(
                self._weights, np.arange(len(points)) // size, len(patches.counts)
            )
            nothing = np.zeros_like(patches.scatters)
            self._summaries += [
                replace(patches, counts=0 * patches.counts, masses=lost, scatters=nothing)
            ]
        starts = np.arange(0, len(points), size)
        (left, right), (bottom, top) = (
            [bound.reduceat(column, starts) for bound in (np.minimum, np.maximum)]
            for column in self._points.T
        )
        self._corners = np.array([[left, bottom], [right, bottom], [left, top], [right, top]])

    def cost(self, k: int) -> float:
        return 1e-3 + len(self._points) / self._size * (6e-7 + 4e-8 * k)

    def summarise(self, centres: Floats, scale: Floats) -> Summaries:
        k, owners = len(centres), self._owners(centres, scale)
        rows = (np.flatnonzero(owners == k)[:, None] * self._size + np.arange(self._size)).ravel()
        rows = rows[rows < len(self._points)]
        points = self._points.take(rows, axis=0)
        weights = None if self._weights is None else self._weights[rows]
        settled = np.flatnonzero(owners < k)
        parts = [Summaries.singles(points, weights=weights)]
        parts += [own.some(settled) for own in self._summaries]
        labels = [products.nearest(points, centres, scale)] + [owners[settled]] * len(
            self._summaries
        )
        return Summaries.stacked(parts).merged(np.concatenate(labels), k)

    def _owners(self, centres: Floats, scale: Floats) -> Ints:
        """The class of each patch, or k if a border may cross it."""
        k, reach = len(centres), voronoi.reach(centres, scale)
        owners = np.empty(self._corners.shape[2], np.intp)
        for part in chunks(len(owners), _PAIRS_AT_ONCE // k):
            corners = self._corners[:, :, part]
            squares = np.array(
                [voronoi.squared_distances(own.T, centres, scale) for own in corners]
            )
            least = squares.min(axis=1, keepdims=True)
            close = (squares <= least + 2 * voronoi.doubt(least.max(axis=0), reach)).any(axis=0)
            owners[part] = np.where(close.sum(axis=0) == 1, np.arange(k) @ close, k)
        return owners
