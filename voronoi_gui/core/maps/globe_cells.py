"""The Voronoi cells of centres in the globe, as they are seen on a grid of degrees.

A border is an arc of the circle in which two centres' bisecting plane meets the ground.
"""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Box, Floats, Ints, chunks
from voronoi_gui.core.maps.projections import RADIUS, as_degrees
from voronoi_gui.core.voronoi import contenders

_TURN = 2 * np.pi
_ALL_PAIRS = 48  # of up to this many centres, every pair is tried
_TRIPLES_AT_ONCE = 1 << 15
_TILT = np.array([0.8, 0.6, 0]) * 1e-9  # radians, so that no border runs right through a pole
_STRIDE = 12  # pixels between the corners of a border on view
_MOST_PARTS, _MOST_ROUNDS = 40, 14


@dataclass(frozen=True, eq=False)
class GlobeCells:
    areas: dict[int, Floats]  # by class: a polygon to fill by the even-odd rule, never to outline
    borders: list[Floats]  # open lines


@dataclass(frozen=True, eq=False)
class _Arcs:
    pairs: Ints  # the two centres that each lies between
    circles: Floats  # (m, 3, 3): the middle, and two radii at a right angle
    starts: Floats
    ends: Floats

    def degrees_at(self, which: Ints, angles: Floats) -> Floats:
        middle, first, second = self.circles[which].transpose(1, 2, 0)
        return as_degrees((middle + first * np.cos(angles) + second * np.sin(angles)).T)


def globe_cells(centres: Floats, box: Box, pixel: Floats) -> GlobeCells:
    """True inside the box, to a fraction of a pixel of that size in degrees."""
    labels = contenders(centres, np.ones(3))
    sites = centres[labels] / RADIUS
    sites = sites + np.cross(_TILT, sites)
    arcs = _arcs(sites)
    low, high = np.reshape(box, (2, 2)) + 2 * _STRIDE * pixel * [[-1], [1]]
    lines: dict[int, list[Floats]] = {}
    borders = []
    for arc, line, is_seen in _placed(*_traced(arcs, low, high, pixel), low, high):
        borders += [line] * is_seen
        for own in arcs.pairs[arc].tolist():
            lines.setdefault(own, []).append(line)
    north, south = (
        int((sign * sites[:, 2] - (sites**2).sum(axis=1) / 2).argmax()) for sign in (1, -1)
    )
    lines.setdefault(north, []).append(np.array([[low[0], high[1]], high]))
    areas = {
        int(labels[own]): _beneath(each, low[1] if own == south else None)
        for own, each in lines.items()
    }
    return GlobeCells(areas, borders)


def _beneath(lines: list[Floats], floor: float | None) -> Floats:
    """What has an odd number of the lines to its north. Each is closed down to the floor."""
    corners = np.concatenate([part for line in lines for part in (line[:1], line, line[-1:])])
    lengths = np.array([len(line) + 2 for line in lines])
    ends = lengths.cumsum()
    corners[ends - lengths, 1] = corners[ends - 1, 1] = (
        corners[:, 1].min() if floor is None else floor
    )
    return corners


def _arcs(sites: Floats) -> _Arcs:
    pairs, rivals = _candidates(sites)
    parts = chunks(max(len(pairs), 1), _TRIPLES_AT_ONCE // rivals.shape[1])
    found = [_unbeaten(sites, pairs[part], rivals[pairs[part, 0]]) for part in parts]
    return _Arcs(*map(np.concatenate, zip(*found, strict=True)))


def _candidates(sites: Floats) -> tuple[Ints, Ints]:
    """The pairs that may share a border, and for the first of each those that may cut it short."""
    k = len(sites)
    if k <= _ALL_PAIRS:
        return np.column_stack(np.triu_indices(k, 1)), np.tile(np.arange(k), (k, 1))
    from scipy.spatial import Delaunay  # slow to import

    starts, others = Delaunay(sites, qhull_options="QJ Qbb").vertex_neighbor_vertices
    degrees = np.diff(starts)
    owns, ranks = np.repeat(np.arange(k), degrees), degrees * k + np.arange(k)
    pairs = np.column_stack([owns, others])[ranks[owns] < ranks[others]]
    slots = np.minimum(np.arange(degrees[pairs[:, 0]].max()), degrees[:, None] - 1)
    return pairs, others[starts[:-1, None] + slots]


def _unbeaten(sites: Floats, pairs: Ints, rivals: Ints) -> tuple[Ints, Floats, Floats, Floats]:
    """The arcs of each pair's circle on which no rival is nearer, as the fields of `_Arcs`."""
    own, other = sites[pairs[:, 0]], sites[pairs[:, 1]]
    axes = (own - other) / np.maximum(np.linalg.norm(own - other, axis=1, keepdims=True), 1e-300)
    heights = (axes * (own + other)).sum(axis=1, keepdims=True) / 2
    first = np.cross(axes, np.eye(3)[np.abs(axes).argmin(axis=1)])
    radii = np.sqrt(np.maximum(1 - heights**2, 0))
    first *= radii / np.maximum(np.linalg.norm(first, axis=1, keepdims=True), 1e-300)
    circles = np.stack([axes * heights, first, np.cross(axes, first)], axis=1)
    # A rival's lead at the angle t is level + a cos t + b sin t.
    towards = sites[rivals] - own[:, None]
    level, a, b = (circles @ towards.transpose(0, 2, 1)).transpose(1, 0, 2)
    level = level - np.einsum("ija,ija->ij", towards, sites[rivals] + own[:, None]) / 2
    level[(rivals == pairs[:, :1]) | (rivals == pairs[:, 1:])] = -9
    halves = np.arccos(np.clip(-level / np.maximum(np.sqrt(a * a + b * b), 1e-200), -1, 1))
    hopeful = (halves < np.pi).all(axis=1) & (radii[:, 0] > 0)
    pairs, circles, halves = pairs[hopeful], circles[hopeful], halves[hopeful]
    losses = np.where(halves > 0, (np.arctan2(b[hopeful], a[hopeful]) - halves) % _TURN, 0)
    order = losses.argsort(axis=1)
    losses, regains = (np.take_along_axis(x, order, 1) for x in (losses, losses + 2 * halves))
    wrapped = np.maximum(regains.max(axis=1, keepdims=True) - _TURN, 0)
    starts = np.maximum.accumulate(np.hstack([wrapped, regains]), axis=1)
    ends = np.hstack([losses, np.full_like(wrapped, _TURN)])
    which, slot = np.nonzero(ends > starts)
    return pairs[which], circles[which], starts[which, slot], ends[which, slot]


def _traced(arcs: _Arcs, low: Floats, high: Floats, pixel: Floats) -> tuple[Ints, Floats]:
    """For each corner its arc and its degrees. Far from the box, corners are far apart."""
    which = np.repeat(np.arange(len(arcs.starts)), 2)
    angles = np.column_stack([arcs.starts, arcs.ends]).ravel()
    for _ in range(_MOST_ROUNDS):
        places = arcs.degrees_at(which, angles)
        if not len(which):
            break
        turns = np.diff(angles, append=0)
        lengths = np.hypot(*(_wrapped(np.diff(places, axis=0, append=0)) / pixel).T)
        beyond = np.maximum(abs(_wrapped(places - (low + high) / 2)) - (high - low) / 2, 0)
        to_pole = (90 - abs(places[:, 1])) / pixel[1]  # near one, borders bend sharply
        strides = np.maximum(np.hypot(*(beyond / pixel).T) / 4, (to_pole / 2).clip(2, _STRIDE))
        excess = np.maximum(lengths / strides, turns * 4)
        parts = np.where(excess > 1, np.ceil(1.4 * excess).clip(1, _MOST_PARTS), 1).astype(int)
        parts[np.diff(which, append=-1) != 0] = 1
        if parts.max() == 1:
            break
        steps = np.arange(parts.sum()) - np.repeat(parts.cumsum() - parts, parts)
        angles = np.repeat(angles, parts) + np.repeat(turns / parts, parts) * steps
        which = np.repeat(which, parts)
    else:
        places = arcs.degrees_at(which, angles)
    return which, places


def _placed(
    which: Ints, places: Floats, low: Floats, high: Floats
) -> list[tuple[int, Floats, bool]]:
    """Each arc on every lap that meets the box's longitudes, pressed into the box, and whether
    any of it was inside."""
    if not len(which):
        return []
    firsts = np.flatnonzero(np.diff(which, prepend=-1))
    sizes = np.diff(firsts, append=len(which))
    laps = np.round(np.diff(places[:, 0], prepend=0) / 360).cumsum()
    places[:, 0] -= 360 * (laps - np.repeat(laps[firsts], sizes))
    least, most = np.minimum.reduceat(places, firsts), np.maximum.reduceat(places, firsts)
    seen = ((most[:, 1] > low[1]) & (least[:, 1] < high[1])).tolist()
    placed = []
    for shift in (-720, -360, 0, 360, 720):
        meeting = np.flatnonzero((most[:, 0] + shift > low[0]) & (least[:, 0] + shift < high[0]))
        pressed = np.clip(places + np.array([shift, 0]), low, high) if len(meeting) else places
        for arc in meeting.tolist():
            placed.append((arc, pressed[firsts[arc] : firsts[arc] + sizes[arc]], seen[arc]))
    return placed


def _wrapped(differences: Floats) -> Floats:
    """The short way round."""
    differences[:, 0] -= 360 * np.round(differences[:, 0] / 360)
    return differences
