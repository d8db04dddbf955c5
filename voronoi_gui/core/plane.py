"""The plane through which points of any dimension are seen."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, chunks
from voronoi_gui.core.cloud import Cloud

_ROWS_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class ColumnPlane:
    """Two of the coordinates. Data with only one lies along y = 0."""

    axes: tuple[int, ...] = (0, 1)

    def project(self, points: Floats) -> Floats:
        places = np.zeros((len(points), 2))
        places[:, : len(self.axes)] = points[:, self.axes]
        return places

    def moved(self, points: Floats, places: Floats) -> Floats:
        """The points, slid within the plane until they are seen at the places."""
        moved = np.array(np.broadcast_to(points, (len(places), points.shape[-1])))
        moved[:, self.axes] = places[:, : len(self.axes)]
        return moved


@dataclass(frozen=True, eq=False)
class PrincipalPlane:
    """The plane that keeps the most inertia. It stays put while points are edited."""

    origin: Floats
    directions: Floats  # (2, p), orthonormal after scaling
    scale: Floats
    shares: Floats  # of J, along each direction

    @classmethod
    def of(cls, cloud: Cloud) -> PrincipalPlane:
        origin = cloud.whole.centroids[0]
        scatter = np.zeros((cloud.p, cloud.p))
        weights = cloud.relative_weights
        for part in chunks(cloud.n, _ROWS_AT_ONCE):
            offsets = (cloud.points[part] - origin) * cloud.scale
            if weights is not None:
                offsets *= np.sqrt(weights[part, None])
            scatter += offsets.T @ offsets
        variances, vectors = np.linalg.eigh(scatter)
        directions = vectors.T[:-3:-1]
        signs = np.sign(directions[[0, 1], np.abs(directions).argmax(axis=1)])
        shares = np.maximum(variances[:-3:-1], 0) / (variances.sum() or 1)
        return cls(origin, directions * signs[:, None], cloud.scale, shares)

    def project(self, points: Floats) -> Floats:
        return (points - self.origin) @ (self.directions * self.scale).T

    def moved(self, points: Floats, places: Floats) -> Floats:
        """The points, slid within the plane until they are seen at the places."""
        units = np.divide(1, self.scale, np.zeros_like(self.scale), where=self.scale > 0)
        return points + (places - self.project(np.atleast_2d(points))) @ (self.directions * units)


Plane = ColumnPlane | PrincipalPlane
