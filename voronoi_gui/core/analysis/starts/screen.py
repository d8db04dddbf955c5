"""Rough centroids and distances for many runs at once, with a margin for what they leave open."""

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats
from voronoi_gui.core.voronoi import doubt, reach

_ROUGHNESS = 1e-10  # of the greatest squared distance


class RunScreen:
    """Works in NumPy or through kernels, on points that all have some weight."""

    def __init__(
        self, points: Floats, weights: Floats | None, scale: Floats, compiled: bool
    ) -> None:
        self._origin, self._scale, self._compiled = points.mean(axis=0), scale, compiled
        offsets = np.ascontiguousarray(np.c_[points - self._origin, np.ones(len(points))].T)
        self._moments = offsets if weights is None else offsets * (weights / weights.max())
        self._columns = offsets * np.append(scale, 1)[:, None]
        self._farthest = (self._columns[:-1] ** 2).sum(axis=0).max()

    def excess(self, centres: Floats) -> tuple[Floats, float]:
        """The squared distances (m, n), less a constant for each point; and their margin."""
        terms, margins = self._terms(centres)
        return terms @ self._columns, float(margins.max())

    def stepped(self, members: Bools, centres: Floats, fixed: Bools) -> tuple[Bools, Floats]:
        """For runs with these classes (runs, k, n): the centres that may be nearest to each point
        after a step, in the same shape, and roughly where the centres are then."""
        count, k, n = members.shape
        sums = self._sums(members.reshape(-1, n)).reshape(count, k, -1)
        moves = (sums[..., -1:] > 0) & ~fixed[:, None]
        centroids = self._origin + sums[..., :-1] / np.where(moves, sums[..., -1:], 1)
        centres = np.where(moves, centroids, centres)
        terms, margins = self._terms(centres.reshape(count * k, -1))
        return self._close(terms.reshape(count, k, -1), margins.reshape(count, k).max(1)), centres

    def _terms(self, centres: Floats) -> tuple[Floats, Floats]:
        """The factors of ‖c‖² − 2x·c, and a margin that covers both its roughness and any tie."""
        offsets = (centres - self._origin) * self._scale
        norms = np.einsum("mp,mp->m", offsets, offsets)
        greatest = 2 * (norms + self._farthest)
        margins = _ROUGHNESS * greatest + 4 * doubt(greatest, reach(centres, self._scale))
        return np.concatenate([-2 * offsets, norms[:, None]], axis=1), margins

    def _sums(self, members: Bools) -> Floats:
        if not self._compiled:
            return np.asarray(members.astype(np.float64) @ self._moments.T)
        from voronoi_gui.core.analysis.starts.kernels import sum_classes

        sums = np.empty((len(members), len(self._moments)))
        sum_classes(members, self._moments, sums)
        return sums

    def _close(self, terms: Floats, margins: Floats) -> Bools:
        (count, k, _), n = terms.shape, self._columns.shape[1]
        close = np.empty((count, k, n), np.bool_)
        if self._compiled:
            from voronoi_gui.core.analysis.starts.kernels import mark_close

            mark_close(terms, self._columns, margins, np.empty((k, n)), np.empty(n), close)
        else:
            excess = (terms.reshape(count * k, -1) @ self._columns).reshape(close.shape)
            np.less_equal(excess, (excess.min(axis=1) + margins[:, None])[:, None], out=close)
        return close
