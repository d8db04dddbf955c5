"""Longitude and latitude as coordinates in km, in which straight distances are nearly true."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, chunks

RADIUS = 6371.0088  # km: the Earth's mean radius

# The plane stretches distances by 4 % at its limit. Most places must lie well inside it.
_FARTHEST, _TYPICAL = 3000, 1800
_ROWS_AT_ONCE = 1 << 15


@dataclass(frozen=True)
class Azimuthal:
    """The azimuthal equidistant projection about a place: x runs east there, and y north."""

    longitude: float
    latitude: float
    dimensions = 2

    def to_km(self, degrees: Floats) -> Floats:
        east, north, up = self._frame @ directions(degrees).T
        across = np.hypot(east, north)
        stretch = RADIUS * np.arctan2(across, up) / np.where(across > 0, across, 1)
        return np.column_stack([east * stretch, north * stretch])

    def directions_of(self, points: Floats) -> Floats:
        angles = np.hypot(*points.T) / RADIUS
        across = points * (np.sinc(angles / np.pi) / RADIUS)[:, None]
        vectors: Floats = np.column_stack([across, np.cos(angles)]) @ self._frame
        return vectors

    @property
    def _frame(self) -> Floats:
        x, y = self.longitude, self.latitude
        return directions(np.array([[x + 90, 0], [x, y + 90], [x, y]]))


@dataclass(frozen=True)
class Globe:
    """Three coordinates, so distances are chords. It is seen as a plain grid of degrees."""

    longitude: float  # in the middle of the view
    dimensions = 3

    def to_km(self, degrees: Floats) -> Floats:
        return RADIUS * directions(degrees)

    def directions_of(self, points: Floats) -> Floats:
        """A centroid lies below the ground, so this is the place above it."""
        lengths = np.linalg.norm(points, axis=1, keepdims=True)
        return np.where(lengths > 0, points / np.where(lengths > 0, lengths, 1), (0, 0, 1))

    def project(self, points: Floats) -> Floats:
        places = as_degrees(points)
        places[:, 0] = (places[:, 0] - self.longitude + 180) % 360 + self.longitude - 180
        return places

    def moved(self, points: Floats, places: Floats) -> Floats:
        return self.to_km(np.clip(places, (-np.inf, -90), (np.inf, 90)))


Projection = Azimuthal | Globe


def directions(degrees: Floats) -> Floats:
    """Unit vectors for (longitude, latitude) rows."""
    longitudes, latitudes = np.radians(degrees).T
    level = np.cos(latitudes)
    return np.array([level * np.cos(longitudes), level * np.sin(longitudes), np.sin(latitudes)]).T


def as_degrees(vectors: Floats) -> Floats:
    """The longitude, from −180 to 180, and the latitude that each vector points at."""
    x, y, z = vectors.T
    return np.column_stack(
        [np.degrees(np.arctan2(y, x)), np.degrees(np.arctan2(z, np.hypot(x, y)))]
    )


def ground_distances(first: Floats, second: Floats) -> Floats:
    """Along great circles, between rows of unit vectors."""
    chords = np.sqrt(np.einsum("ia,ia->i", first - second, first - second))
    distances: Floats = 2 * RADIUS * np.arcsin(np.minimum(chords / 2, 1))
    return distances


def projection_for(degrees: Floats) -> Projection:
    """A plane if the places are near enough to their middle, and otherwise the globe."""
    if not len(degrees):
        return Azimuthal(0, 0)
    parts = [directions(degrees[part]) for part in chunks(len(degrees), _ROWS_AT_ONCE)]
    middle = as_degrees(np.sum([part.sum(axis=0) for part in parts], axis=0)[None]).round(3)
    up = directions(middle)[0]
    distances = RADIUS * np.arccos(np.concatenate([part @ up for part in parts]).clip(-1, 1))
    if distances.max() <= _FARTHEST and np.sqrt(np.mean(distances**2)) <= _TYPICAL:
        return Azimuthal(*middle[0].tolist())
    return Globe(_opposite_widest_gap(degrees[:, 0]))


def _opposite_widest_gap(longitudes: Floats) -> float:
    """The view is cut where there are no places, and at 180° if that is nearly as good."""
    taken = np.flatnonzero(np.bincount((longitudes + 180).astype(np.intp) % 360))
    gaps = np.diff(taken, append=taken[0] + 360)
    if gaps[-1] >= gaps.max() / 2 or gaps.max() < 20:
        return 0.0
    return float((taken[gaps.argmax()] + gaps.max() // 2 + 180) % 360 - 180)
