"""Partitions of a few points, measured many at a time through their classes as bit masks."""

from graphlib import CycleError, TopologicalSorter

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.cloud import Cloud, summaries_of
from voronoi_gui.core.voronoi import doubt, reach, squared_distances, tied_centres

_BITS_AT_ONCE = 8


class _SubsetSums:
    """Sums of a table's rows, for subsets given as bit masks. Looking them up is faster than a
    product of matrices, and gives the same bits with any number of threads."""

    def __init__(self, table: Floats) -> None:
        self._parts = []
        for start in range(0, len(table), _BITS_AT_ONCE):
            sums = np.zeros((1, table.shape[1]))
            for row in table[start : start + _BITS_AT_ONCE]:
                sums = np.concatenate([sums, sums + row])
            self._parts.append(sums)

    def __call__(self, masks: Ints) -> Floats:
        total: Floats = self._parts[0].take(masks % (1 << _BITS_AT_ONCE), axis=0)
        for number, sums in enumerate(self._parts[1:], start=1):
            total += sums.take((masks >> number * _BITS_AT_ONCE) % len(sums), axis=0)
        return total


class PartitionMeasurer:
    """Measures many partitions at once, working out each class that occurs only once."""

    def __init__(self, cloud: Cloud, k: int) -> None:
        self.cloud, self.k = cloud, k
        whole = cloud.whole
        offsets = ((cloud.points - whole.centroids) - whole.residuals) * cloud.scale
        pairs = squared_distances(cloud.points, cloud.points, cloud.scale)
        self.weights = cloud.relative_weights
        column = np.ones((cloud.n, 1)) if self.weights is None else self.weights[:, None]
        self.offset_sums = _SubsetSums(offsets * column)
        self.distance_sums = _SubsetSums(pairs * column)
        self.mass_sums, self.widest = _SubsetSums(column), pairs.max()
        self.first_twins = pairs.argmin(axis=1)
        self.reach = reach(cloud.points, cloud.scale)

    def measure(self, masks: Ints) -> tuple[Bools, Floats, Floats]:
        """Each class's members, each point's Σ squared distance to them, and its n_j J_j."""
        octets = masks.astype("<u8").view(np.uint8).reshape(-1, 8)
        members = np.unpackbits(octets, axis=1, count=self.cloud.n, bitorder="little").view(
            np.bool_
        )
        # From the distances between points: n_j J_j is their sum over a class's pairs, over n_j.
        distances = self.distance_sums(masks)
        masses = self._masses(masks)
        if self.weights is None:
            return members, distances, np.einsum("ci,ci->c", distances, members) / (2 * masses)
        shares = members * self.weights / np.where(masses, masses, 1)[:, None]
        return members, distances, np.einsum("ci,ci->c", distances, shares) / 2

    def _masses(self, masks: Ints) -> Floats:
        if self.weights is None:
            return np.bitwise_count(masks).astype(np.float64)
        return self.mass_sums(masks)[:, 0]

    def of_many(self, labels: Ints) -> tuple[Floats, Floats, Bools]:
        """J_W, J_M and whether it is a fixed point, for each row of labels."""
        masks, classes = distinct_classes(labels, self.k)
        members, distances, scatters = self.measure(masks)
        masses = self._masses(masks)
        sizes = np.where(masses, masses, 1)
        distances -= scatters[:, None]
        distances /= sizes[:, None]  # now from each point to the class's centroid
        sums = self.offset_sums(masks)
        spreads = np.einsum("ca,ca->c", sums, sums) / sizes * (self.k > 1)
        scatter = scatters[classes].sum(axis=1)
        leads = _least_leads(distances, members, classes, labels)
        farthest = 2 * scatter  # no point is farther from its centroid, unless it is light
        if self.weights is not None:
            farthest = np.full_like(scatter, self.widest)
            leads[~masses[classes].all(axis=1)] = -np.inf  # such a class has no centroid
        fixed = self._fixed(labels, leads, doubt(farthest, self.reach))
        mass = self.cloud.relative_mass
        return scatter / mass, spreads[classes].sum(axis=1) / mass, fixed

    def _fixed(self, labels: Ints, leads: Floats, margins: Floats) -> Bools:
        fixed = leads > margins
        unsure = np.flatnonzero(np.abs(leads) <= margins)
        # No Voronoi partition separates equal points.
        unsure = unsure[(labels[unsure] == labels[unsure][:, self.first_twins]).all(axis=1)]
        fixed[unsure] = [fixed_numbering(self.cloud, row) is not None for row in labels[unsure]]
        return fixed


def distinct_classes(labels: Ints, k: int) -> tuple[Ints, Ints]:
    """The distinct classes as bit masks, and which k of them make up each partition."""
    m, n = labels.shape
    slots = labels.T + k * np.arange(m)
    bits = np.repeat(2.0 ** np.arange(n), m)
    masks, classes = np.unique(np.bincount(slots.ravel(), bits), return_inverse=True)
    return masks.astype(np.int64), classes.reshape(m, k)


def _least_leads(distances: Floats, members: Bools, classes: Ints, labels: Ints) -> Floats:
    """For each partition, the least by which a point is nearer its own centroid than any other."""
    own = distances[np.take_along_axis(classes, labels, axis=1), np.arange(labels.shape[1])]
    foreign = np.where(members, np.inf, distances)
    nearest_other = foreign[classes[:, 0]]
    for column in classes.T[1:]:
        np.minimum(nearest_other, foreign.take(column, axis=0), out=nearest_other)
    leads: Floats = (nearest_other - own).min(axis=1)
    return leads


def fixed_numbering(cloud: Cloud, labels: Ints) -> Ints | None:
    """The labels, renumbered if ties need it, that a step leaves unchanged; None if none do."""
    k = int(labels.max()) + 1
    classes = summaries_of(cloud.points, labels, k, cloud.weights)
    if not classes.masses.all():
        return None
    tied = tied_centres(cloud.points, classes.centroids, cloud.scale)
    if (tied.argmax(axis=0) == labels).all():
        return labels
    if not tied[labels, np.arange(cloud.n)].all():
        return None
    # A point's own class must come before every other that it is tied with.
    earlier = {j: set(labels[tied[j]].tolist()) - {j} for j in range(k)}
    try:
        return np.argsort(list(TopologicalSorter(earlier).static_order()))[labels]
    except CycleError:
        return None
