"""Many small k-means problems side by side, solved quickly and roughly.

These partitions are never shown, so distances come from products and ties need no care.
"""

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints, chunks
from voronoi_gui.core.progress import Progress

_PAIRS_AT_ONCE = 1 << 17
_CANDIDATES = 6


class KMeansBatch:
    """`points` is (problems, n, p) and lies around the origin; `weights` is (problems, n)."""

    def __init__(self, points: Floats, weights: Floats) -> None:
        count, n, p = points.shape
        self._points = points
        self._weights = weights / weights.sum(axis=1, keepdims=True)
        self._norms = np.einsum("bnp,bnp->bn", points, points)
        self._columns = np.ones((count, p + 1, n))
        self._columns[:, :p] = points.transpose(0, 2, 1)
        self._moments = (self._columns * self._weights[:, None]).transpose(0, 2, 1)
        self.means: Floats = self._weights[:, None] @ points

    def grown(
        self, centres: Floats, k: int, rng: np.random.Generator, progress: Progress
    ) -> Floats:
        """The centres (problems, m, p), made up to k by greedy k-means++."""
        each = np.arange(len(centres))
        gaps = np.maximum(self._norms + self._assigned(centres)[1], 0)
        for _ in range(centres.shape[1], k):
            progress.report()
            totals = np.cumsum(self._weights * gaps, axis=1)
            marks = rng.random((len(each), _CANDIDATES)) * totals[:, -1:]
            drawn = [np.searchsorted(*pair) for pair in zip(totals, marks, strict=True)]
            candidates = self._points[each[:, None], drawn]
            after = self._excess(candidates, each) + self._norms[:, None]
            np.minimum(after, gaps[:, None], out=after)
            best = (after @ self._weights[..., None])[..., 0].argmin(axis=1)
            gaps = np.maximum(after[each, best], 0)
            centres = np.concatenate([centres, candidates[each, best][:, None]], axis=1)
        return centres

    def stepped(self, centres: Floats, most_steps: int, progress: Progress) -> Floats:
        """The centres after Lloyd's steps."""
        centres = centres.copy()
        for part in self._parts(centres):
            for _ in range(most_steps):
                progress.report()
                excess = self._excess(centres[part], part)
                nearest = np.equal(excess, excess.min(axis=1, keepdims=True), out=excess)
                sums = nearest @ self._moments[part]
                masses, moved = sums[..., -1:], centres[part].copy()
                np.divide(sums[..., :-1], masses, out=moved, where=masses > 0)
                if np.array_equal(moved, centres[part]):
                    break
                centres[part] = moved
        return centres

    def partitions(self, centres: Floats) -> tuple[Ints, Floats]:
        """The labels (problems, n), and each problem's mean squared distance to its centres."""
        labels = self._assigned(centres)[0]
        offsets = self._points - centres[np.arange(len(centres))[:, None], labels]
        squares = np.einsum("bnp,bnp->bn", offsets, offsets)
        return labels, (squares * self._weights).sum(axis=1)

    def _assigned(self, centres: Floats) -> tuple[Ints, Floats]:
        labels, least = np.empty(self._norms.shape, np.intp), np.empty(self._norms.shape)
        for part in self._parts(centres):
            excess = self._excess(centres[part], part)
            labels[part], least[part] = excess.argmin(axis=1), excess.min(axis=1)
        return labels, least

    def _excess(self, centres: Floats, part: slice | Ints) -> Floats:
        """‖x − c‖² − ‖x‖², shape (problems, k, n)."""
        terms = np.concatenate([-2 * centres, (centres**2).sum(axis=2, keepdims=True)], axis=2)
        excess: Floats = terms @ self._columns[part]
        return excess

    def _parts(self, centres: Floats) -> list[slice]:
        count, k, _ = centres.shape
        return list(chunks(count, _PAIRS_AT_ONCE // (k * self._norms.shape[1])))
