"""Between the user's numbers and the space in which distances are measured."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints, chunks
from voronoi_gui.core.maps.projections import RADIUS, Projection, as_degrees, projection_for

_DIGITS_KEPT = 13  # so that a value comes back from its logarithm as it was typed
_DECIMALS_KEPT = 10  # of a degree
_ROWS_AT_ONCE = 1 << 15


@dataclass(frozen=True)
class Units:
    """A coordinate is a column's value x, or ln(x + shift) where it has a shift."""

    shifts: tuple[float | None, ...]

    @property
    def dimensions(self) -> int:
        return len(self.shifts)

    @property
    def caption(self) -> str:
        """The unit of an inertia, where it is known."""
        return ""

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
        if points is values or not np.isnan(points).any():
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


@dataclass(frozen=True)
class MapUnits(Units):
    """Two columns of degrees, measured in km."""

    projection: Projection
    latitude_first: bool = False
    to_360: bool = False  # longitudes run from 0 to 360

    @classmethod
    def of(cls, values: Floats, latitude_first: bool) -> MapUnits:
        degrees = values[:, :: -1 if latitude_first else 1]
        degrees = degrees[_are_possible(degrees)]
        to_360 = bool(degrees[:, 0].max(initial=0) > 180)
        return cls((None, None), projection_for(degrees), latitude_first, to_360)

    @property
    def dimensions(self) -> int:
        return self.projection.dimensions

    @property
    def caption(self) -> str:
        return "km²"

    def to_space(self, values: Floats) -> Floats:
        """NaN for a place that cannot be."""
        degrees = np.atleast_2d(values)[:, self._order]
        points = np.empty((len(degrees), self.dimensions))
        for part in chunks(len(degrees), _ROWS_AT_ONCE):
            some, possible = degrees[part], _are_possible(degrees[part])[:, None]
            points[part] = np.where(possible, self.projection.to_km(some * possible), np.nan)
        return points.reshape(*values.shape[:-1], self.dimensions)

    def to_user(self, points: Floats) -> Floats:
        degrees = as_degrees(self.projection.directions_of(np.atleast_2d(points)))
        if self.to_360:
            degrees[:, 0] %= 360
        return degrees.round(_DECIMALS_KEPT)[:, self._order].reshape(*points.shape[:-1], 2)

    def resolutions_at(self, point: Floats, resolutions: Floats) -> Floats:
        return np.full(2, np.degrees(resolutions.max() / RADIUS))

    @property
    def _order(self) -> slice:
        return slice(None, None, -1 if self.latitude_first else 1)


def _are_possible(degrees: Floats) -> Bools:
    longitudes, latitudes = degrees.T
    possible: Bools = (np.abs(latitudes) <= 90) & (longitudes >= -180) & (longitudes <= 360)
    return possible
