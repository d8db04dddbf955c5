"""Bounds on the least scatter that cost little at any size."""

import math

from voronoi_gui.core.arrays import EPSILON, Floats
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.proof.reduction import ReducedPoints, least_weight
from voronoi_gui.core.stepping import Result
from voronoi_gui.core.voronoi import squared_distances

_SUMMATION_ERROR = 1e-10


def separation_bound(cloud: Cloud, result: Result) -> float:
    """Any other partition puts together two points of different classes, at half their squared
    distance times the least weight. That proves k = 1, a class for each distinct point, and classes
    very far apart."""
    scatter = cloud.relative_mass * result.inertia.within
    lightest = least_weight(cloud)
    distances = squared_distances(result.centres, result.centres, cloud.scale)
    distances.flat[:: len(distances) + 1] = math.inf
    # Two points are together no farther than √(2 · scatter / lightest) from their centroids.
    rounding = 4 * EPSILON * float(abs(result.centres).max(axis=0) @ cloud.scale)
    apart = max(0.0, math.sqrt(distances.min()) - math.sqrt(2 * scatter / lightest) - rounding)
    return min(scatter, apart * apart / 2 * lightest)


def spectral_bound(reduced: ReducedPoints, k: int) -> float:
    """The spectral relaxation (Zha et al.; Ding and He): k centroids span k − 1 dimensions, so the
    scatter along all but the widest k − 1 stays."""
    scatters: Floats = reduced.axis_scatters
    return reduced.original_bound(scatters[k - 1 :].sum() - _SUMMATION_ERROR * scatters.sum())
