"""The Samples menu: small data sets that each teach one thing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from voronoi_gui.bundle import bundled
from voronoi_gui.core.arrays import Floats
from voronoi_gui.files import Sheet, read_table
from voronoi_gui.model.edits.column_edits import mapped
from voronoi_gui.model.preparation.scaling import Scaling
from voronoi_gui.model.scripting import data_state
from voronoi_gui.model.state import State
from voronoi_gui.translation import translatable

SIX_POINTS = [[1, 1], [2, 2], [3, 3], [3, 4], [4, 3], [5, 2]]


@dataclass(frozen=True)
class SampleDocument:
    title: str
    lesson: str
    state: Callable[[], State]
    credit: str = ""


def _clusters(middles: list[list[float]], spreads: list[list[float]], sizes: list[int]) -> Floats:
    noise = np.random.default_rng(4).normal(size=(sum(sizes), 2))
    points: Floats = np.repeat(middles, sizes, axis=0) + noise * np.repeat(spreads, sizes, axis=0)
    return points.round(2)


def _blobs() -> State:
    points = _clusters([[2.4, 2.6], [8.6, 3], [5.4, 7]], [[0.95, 0.8]] * 3, [40, 40, 40])
    return data_state(points, [[1.0, 5.6], [4.6, 4.2], [10.0, 6.6]])


def _unequal() -> State:
    points = _clusters([[3, 4], [9.5, 4]], [[1.7, 1.7], [0.35, 0.35]], [320, 20])
    return data_state(points, [[3.0, 4.0], [9.5, 4.0]])


def _stretched() -> State:
    points = _clusters([[6, 3], [6, 5.4]], [[2.8, 0.3]] * 2, [120, 120])
    return data_state(points, [[5.0, 2.5], [7.0, 6.0]])


def _rings() -> State:
    random = np.random.default_rng(1)
    angles = random.uniform(0, 2 * np.pi, 300)
    radii = np.repeat([1.3, 4], [90, 210]) + random.normal(0, 0.18, 300)
    points = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    return data_state(points.round(2), [[0, 0], [3, 1]])


def _uniform() -> State:
    points = np.random.default_rng(2).uniform(0, [12, 9], (600, 2)).round(2)
    return data_state(points, points[:7] / 3 + 0.5)


def _public(name: str, columns: tuple[int, ...], start: list[int], standardized: bool) -> State:
    sheet = Sheet(read_table(bundled(f"resources/samples/{name}.csv")))
    state = State.fresh(sheet, columns).with_centres(sheet.points(columns)[1][start])
    return replace(state, scaling=Scaling(standardized))


def _cities() -> State:
    sheet = Sheet(read_table(bundled("resources/samples/polish-cities.csv")))
    state = mapped(replace(State.fresh(sheet, (1, 2)), weight_column=3), None)
    return state.with_centres(state.points().points[:4])


SAMPLES = (
    SampleDocument(
        translatable("Six points, reaching P"),
        translatable("two steps lead to the best partition"),
        partial(data_state, SIX_POINTS, [[1, 1], [2, 2]]),
    ),
    SampleDocument(
        translatable("Six points, stuck at Q"),
        translatable("another start ends in a worse one"),
        partial(data_state, SIX_POINTS, [[4, 3], [5, 2]]),
    ),
    SampleDocument(
        translatable("Blobs"),
        translatable("round, separate clusters are what k-means finds"),
        _blobs,
    ),
    SampleDocument(
        translatable("Unequal sizes"),
        translatable("a small cluster takes points from a large one"),
        _unequal,
    ),
    SampleDocument(
        translatable("Stretched clusters"),
        translatable("the least inertia cuts across long clusters"),
        _stretched,
    ),
    SampleDocument(
        translatable("Rings"),
        translatable("cells are convex, so they cannot follow a ring"),
        _rings,
    ),
    SampleDocument(
        translatable("Uniform noise"),
        translatable("k-means finds classes even where there are none"),
        _uniform,
    ),
    SampleDocument(
        translatable("Iris"),
        translatable("four columns, of which any two can be seen"),
        partial(_public, "iris", (0, 1, 2, 3), [0, 50, 100], standardized=False),
        translatable("Iris: R. A. Fisher (1936), measured by E. Anderson; from scikit-learn."),
    ),
    SampleDocument(
        translatable("Palmer penguins"),
        translatable("unlike units, missing values and known species"),
        partial(_public, "penguins", (2, 4), [0, 1, 2], standardized=True),
        translatable(
            "Penguins: K. Gorman, Palmer Station LTER; Horst, Hill and Gorman (2020); CC0."
        ),
    ),
    SampleDocument(
        translatable("Polish cities"),
        translatable("a map weighted by population, for placing depots"),
        _cities,
        translatable("Cities: GeoNames, CC BY 4.0."),
    ),
)
FIRST_SAMPLE = SAMPLES[2]
