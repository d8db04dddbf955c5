"""The report's picture, laid out in pixels. It draws a sample, so it is small for any table."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.analysis.rows import frequencies, stratified_sample
from voronoi_gui.core.arrays import Box, Floats, Ints
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.maps.projections import Globe
from voronoi_gui.core.plane import ColumnPlane, Plane, PrincipalPlane
from voronoi_gui.core.seeding import generator
from voronoi_gui.model.describing.members import Members
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.text.numbers import coordinate, figure, listed, multiples, percent, round_step
from voronoi_gui.text.profiles import spoken
from voronoi_gui.translation import tr, tr_plural

WIDTH, HEIGHT = 860, 480
_MOST_DRAWN = 3000
_TAIL = 0.005  # of the points at each end of an axis, which may lie outside the picture
_MOST_STRETCH = 2.5  # of an axis, to keep distances true; beyond it the data would be a strip
_SIZES = 0.45, 5  # the least and the greatest, in times that of the mean weight
_LONGEST_TITLE = 110
_LINE = 20  # pixels between the names of two classes


@dataclass(frozen=True)
class PictureAxis:
    title: str
    ticks: list[tuple[float, str]]  # pixels from the left or top


@dataclass(frozen=True, eq=False)
class ReportPicture:
    across: PictureAxis
    up: PictureAxis
    points: list[tuple[int, int, int, float]]  # label, x, y, and size in times `radius`
    radius: float
    cells: dict[int, list[list[float]]]  # by label
    centres: dict[int, list[float]]
    names: dict[int, list[float]]  # where there is room for them
    caption: list[str]

    @classmethod
    def of(cls, snapshot: Snapshot, members: Members) -> ReportPicture:
        assert snapshot.classes is not None
        cloud, own = snapshot.space.cloud, members.cloud
        plane = _plane(snapshot)
        drawn, sizes = _sample(members)
        places = plane.project(cloud.points[np.searchsorted(cloud.rows, own.rows[drawn])])
        filled = np.flatnonzero(snapshot.filled)
        centres = snapshot.run.deciding_centres if snapshot.state.given is None else None
        middles = plane.project(
            (snapshot.classes.centroids if centres is None else centres)[filled]
        )
        box = _frame(places, middles, cloud.scale if cloud.p == 2 else np.ones(2))
        pixels = _pixels(places, box)
        seen = ((pixels >= 0) & (pixels <= (WIDTH, HEIGHT))).all(axis=1)
        regions = snapshot.regions(box, snapshot.centres if centres is None else centres)
        marks = dict(zip(filled.tolist(), _pixels(middles, box).tolist(), strict=True))
        titles = _titles(snapshot, plane)
        up = [(HEIGHT - at, text) for at, text in _ticks(box[1], box[3], HEIGHT)]
        dots = np.column_stack([members.labels[drawn], pixels.round()])[seen].astype(int)
        return cls(
            PictureAxis(titles[0], _ticks(box[0], box[2], WIDTH)),
            PictureAxis(titles[1], up if cloud.p > 1 else []),
            [
                (j, x, y, size)
                for (j, x, y), size in zip(dots.tolist(), sizes[seen].tolist(), strict=True)
            ],
            float(np.clip(60 / len(drawn) ** 0.45, 2.2, 5)),
            {j: _pixels(cell, box).tolist() for j, cell in regions.items() if len(cell)},
            marks,
            _name_places(marks, snapshot.class_names),
            _caption(plane, own, len(drawn), len(drawn) - len(dots)),
        )


def _sample(members: Members) -> tuple[Ints, Floats]:
    """The rows to draw, in order, and their sizes: a symbol's area follows its weight."""
    cloud, rng = members.cloud, generator(0)
    counts = frequencies(cloud.weights, cloud.n)
    drawn, stand_for = np.arange(cloud.n), counts
    if cloud.n > _MOST_DRAWN:
        drawn, stand_for = stratified_sample(members.labels, members.k, counts, _MOST_DRAWN, rng)
    order = rng.permutation(len(drawn))[: 2 * _MOST_DRAWN]  # so that no class covers the others
    if not cloud.weighted:
        return drawn[order], np.ones(len(order))
    order = order[np.argsort(-stand_for[order], kind="stable")]  # nor a large symbol a small one
    sizes = np.sqrt(stand_for[order] / stand_for.mean()).clip(*_SIZES).round(2)
    return drawn[order], sizes


def _plane(snapshot: Snapshot) -> Plane | Globe:
    cloud, shown = snapshot.space.cloud, snapshot.state.plane
    if isinstance(shown, Globe):
        return shown
    return PrincipalPlane.of(cloud) if cloud.p > 2 else ColumnPlane((0, 1)[: cloud.p])


def _frame(places: Floats, centres: Floats, scale: Floats) -> Box:
    """A few outliers must not squeeze the rest into a corner."""
    whole = np.array([places.min(axis=0), places.max(axis=0)])
    bulk = np.quantile(places, [_TAIL, 1 - _TAIL], axis=0)
    low, high = np.where(np.ptp(whole, axis=0) > 1.5 * np.ptp(bulk, axis=0), bulk, whole)
    low, high = np.minimum(low, centres.min(axis=0)), np.maximum(high, centres.max(axis=0))
    middle = (low + high) / 2
    halves = np.maximum((high - low) * 0.56, np.abs(middle) * 1e-12)
    halves = np.where(halves > 1e-290, halves, 1)
    if scale.all():
        per_pixel = halves * scale / (WIDTH, HEIGHT)
        if per_pixel.max() < _MOST_STRETCH * per_pixel.min():
            halves *= per_pixel.max() / per_pixel
    left, bottom, right, top = np.r_[middle - halves, middle + halves].tolist()
    return left, bottom, right, top


def _pixels(places: Floats, box: Box) -> Floats:
    left, bottom, right, top = box
    shares = np.clip((places - (left, top)) / (right - left, bottom - top), -1, 2)
    pixels: Floats = (shares * (WIDTH, HEIGHT)).round(1)
    return pixels


def _ticks(low: float, high: float, length: int) -> list[tuple[float, str]]:
    step = round_step((high - low) / (length / 80))
    return [
        (round((value - low) / (high - low) * length, 1), coordinate(value, step))
        for value in multiples(low, high, step)
    ]


def _name_places(centres: dict[int, list[float]], names: tuple[str, ...]) -> dict[int, list[float]]:
    """Above the centre or else below it, inside the picture, and clear of each other."""
    placed: dict[int, list[float]] = {}
    halves = {label: 4.2 * len(names[label][:40]) + 4 for label in centres}
    for label, (x, y) in centres.items():
        x = min(max(x, halves[label]), WIDTH - halves[label])
        for at in (y - 15, y + 26):
            if _LINE < at < HEIGHT and not any(
                abs(x - other_x) < halves[label] + halves[other] and abs(at - other_y) < _LINE
                for other, (other_x, other_y) in placed.items()
            ):
                placed[label] = [round(x, 1), round(at, 1)]
                break
    return placed


def _titles(snapshot: Snapshot, plane: Plane | Globe) -> list[str]:
    state = snapshot.state
    names = [spoken(name) for name in state.column_names]
    if isinstance(plane, Globe):
        return [tr("longitude"), tr("latitude")]
    if state.map is not None:
        return [tr("km to the east"), tr("km to the north")]
    if isinstance(plane, ColumnPlane):
        pairs = zip(names, state.units.shifts, strict=True)
        return [*(_logged(name, shift) for name, shift in pairs), ""]
    titles = []
    for direction in plane.directions:
        strongest = np.argsort(-np.abs(direction))[:2].tolist()
        parts = [
            tr("more {name}", name=names[axis])
            if direction[axis] > 0
            else tr("less {name}", name=names[axis])
            for axis in strongest
            if abs(direction[axis]) > 0.3 * np.abs(direction).max()
        ]
        titles.append(f"{listed(parts)[:_LONGEST_TITLE]} →")
    return titles


def _logged(name: str, shift: float | None) -> str:
    if shift is None:
        return name
    return f"ln({figure(shift)} + {name})" if shift else f"ln({name})"


def _caption(plane: Plane | Globe, cloud: Cloud, drawn: int, outside: int) -> list[str]:
    sentences = [tr("Each symbol is a row, and each ring is the centre of a class.")]
    if isinstance(plane, PrincipalPlane):
        sentences.append(
            tr(
                "This is the flat view that shows the most (the principal plane): {share} of the "
                "variation. Classes that overlap here may differ in other ways.",
                share=percent(float(plane.shares.sum())),
            )
        )
    if cloud.weighted:
        sentences.append(tr("A larger symbol stands for more weight."))
    if drawn < cloud.n:
        sentences.append(
            tr_plural(
                "It shows a sample of {n} row of {total:,}.",
                "It shows a sample of {n} rows of {total:,}.",
                drawn,
                total=cloud.n,
            )
        )
    if outside:
        sentences.append(
            tr_plural("{n} far row lies outside it.", "{n} far rows lie outside it.", outside)
        )
    return sentences
