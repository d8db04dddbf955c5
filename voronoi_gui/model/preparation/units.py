"""Between the user's numbers and the space in which distances are measured."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints

_DIGITS_KEPT = 13  # so that a value comes back from its logarithm as it was typed


@dataclass(frozen=True)
class Units:
    """A coordinate is a column's value x, or ln(x + shift) where it has a shift."""

    shifts: tuple[float | None, ...]

    def to_space(self, values: Floats) -> Floats:
        """NaN where a value has no logarithm."""
        points = values.copy() if self._logged else values
        for axis, shift in self._logged:
            x = values[..., axis] + shift
            points[..., axis] = np.log(x, out=np.full(x.shape, np.nan), where=x > 0)
        return points

    def to_user(self, points: Floats) -> Floats:
        values = points.copy() if self._logged else points
        for axis, shift in self._logged:
            x = np.exp(np.minimum(points[..., axis], 700))
            rounded = np.vectorize(lambda each: float(f"{each:.{_DIGITS_KEPT}g}"), otypes=[float])
            values[..., axis] = rounded(rounded(x) - shift)
        return values

    def usable(self, rows: Ints, values: Floats) -> tuple[Ints, Floats]:
        """Those of the rows that have a place in the space, and their points."""
        points = self.to_space(values)
        if not self._logged:
            return rows, points
        kept = ~np.isnan(points).any(axis=1)
        return rows[kept], points[kept]

    def resolutions_at(self, point: Floats, resolutions: Floats) -> Floats:
        """What small differences in the space come to in the user's units, near a point."""
        stretched = resolutions.copy()
        for axis, _ in self._logged:
            stretched[axis] *= np.exp(min(point[axis], 700))
        return stretched

    @property
    def _logged(self) -> list[tuple[int, float]]:
        return [(axis, shift) for axis, shift in enumerate(self.shifts) if shift is not None]
