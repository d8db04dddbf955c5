"""What a column holds, for the Columns panel."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import Sheet
from voronoi_gui.model.evaluation import Snapshot

_BARS = 24


@dataclass(frozen=True, eq=False)
class ColumnFacts:
    extent: tuple[float, float] | None  # None if it has no number
    histogram: Ints
    gaps: int

    @classmethod
    def of(cls, sheet: Sheet, column: int, shift: float | None, progress: Progress) -> ColumnFacts:
        """With a shift, the histogram is of the logarithms. Gaps count even if they are filled."""
        values = sheet.with_gaps(sheet.gaps.with_fill(False)).values(column, progress)
        values = values[np.abs(values) < 1e300]
        gaps = sheet.n_rows - len(values)
        if not len(values):
            return cls(None, np.zeros(_BARS, dtype=int), gaps)
        extent = float(values.min()), float(values.max())
        if shift is not None:
            values = np.log(values[values > -shift] + shift)
        offsets = values - values.min(initial=np.inf)
        bars = (offsets / (offsets.max(initial=0) or 1) * (_BARS - 1e-9)).astype(np.intp)
        return cls(extent, np.bincount(bars, minlength=_BARS), gaps)


def shares_of_inertia(snapshot: Snapshot) -> dict[int, float]:
    """How much of J each chosen column brings."""
    cloud = snapshot.space.cloud
    if not cloud.n or snapshot.state.map is not None:
        return {}
    parts: Floats = (cloud.whole.deviations[0] * cloud.scale) ** 2
    return dict(zip(snapshot.state.columns, (parts / (parts.sum() or 1)).tolist(), strict=True))
