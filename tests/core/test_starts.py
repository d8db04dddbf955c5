import numpy as np
import pytest

from voronoi_gui.core import lloyd
from voronoi_gui.core.analysis.starts import basins, runs, tally_starts
from voronoi_gui.core.cloud import Cloud, as_cloud
from voronoi_gui.core.plane import ColumnPlane, PrincipalPlane
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.core.seeding import METHODS, starting_centres
from voronoi_gui.core.stepping import Partition, steps_from

SIX = Cloud.of([(1, 1), (2, 2), (3, 3), (3, 4), (4, 3), (5, 2)])
FIXED_POINTS = [23 / 24, 35 / 24, 32 / 15, 20 / 9]
RNG = np.random.default_rng(0)
GRID = RNG.integers(7, size=(40, 2))


def classes(cloud, centres):
    labels = cloud.labels(centres)[slice(None) if cloud.weights is None else cloud.weights > 0]
    return {tuple(np.flatnonzero(labels == j)) for j in set(labels)}


def check_every_pixel(start, centre, box, size, plane=None):
    *_, last = basins(start, centre, box, size, size, plane)
    plane = plane or ColumnPlane((0, 1)[: start.cloud.p])
    for (row, column), rank in np.ndenumerate(last.ranks):
        place = box[:2] + (np.array([[column, row]]) + 0.5) * (np.subtract(box[2:], box[:2]) / size)
        centres = start.centres.copy()
        centres[centre] = plane.moved(centres[centre], place)
        if start.fixed is None:
            centres = lloyd(start.cloud, centres).centres
        else:
            centres = [start.at(centres), *steps_from(start.at(centres))][-1].centres
        assert classes(start.cloud, last.ends[rank].centres) == classes(start.cloud, centres)
    assert len({frozenset(classes(start.cloud, end.centres)) for end in last.ends}) == len(
        last.ends
    )


@pytest.mark.parametrize(("origin", "step"), [(0, 1), (0, 0.1), (1e9, 1), (1000.7, 0.1)])
@pytest.mark.parametrize(("centre", "compiled"), [(0, False), (2, False), (1, True)])
def test_runs_from_whole_spots_break_ties_as_lloyd_does(
    origin, step, centre, compiled, monkeypatch
):
    if compiled:
        monkeypatch.setattr(runs, "_MOST_PLAIN_PAIRS", 0)
    cloud, centres = Cloud.of(origin + step * GRID), np.array([[1, 1], [3, 3], [5, 1], [3, 3]])
    low, high = origin - 3.5 * step, origin + 9.5 * step
    start = Partition(cloud, origin + step * centres.astype(float))
    check_every_pixel(start, centre, (low, low, high, high), 13)


@pytest.mark.parametrize(
    "case", ["plain", "weighted", "others fixed", "itself fixed", "wide", "line", "one", "large"]
)
def test_each_spot_ends_where_lloyd_does(case, monkeypatch):
    rng = np.random.default_rng(1)
    points = rng.normal(size=(120, {"wide": 4, "line": 1}.get(case, 2)))
    weights = rng.integers(3, size=120) * 0.3 if case == "weighted" else None
    cloud = as_cloud(points, case in ("wide", "weighted"), weights)
    fixed = np.arange(4) == (case == "itself fixed") if "fixed" in case else None
    if case == "large":
        monkeypatch.setattr(runs, "_MOST_BATCHED_PAIRS", 0)
    start = Partition(cloud, 2 * points[: 1 if case == "one" else 4], fixed)
    plane = PrincipalPlane.of(cloud) if case == "wide" else None
    check_every_pixel(start, int(case != "one"), (-6, -5, 6, 5), 9, plane)


def test_the_maps_of_the_six_points_show_their_four_fixed_points():
    found = set()
    for other in SIX.points:
        *_, last = basins(Partition(SIX, np.array([other, other])), 1, (0, 0, 6, 5), 60, 50)
        within = [end.inertia.within for end in last.ends]
        assert within == sorted(within)
        found |= {round(end.inertia.within, 9) for end in last.ends if end.classes == 2}
    assert sorted(found) == pytest.approx(FIXED_POINTS)


def test_maps_go_from_coarse_to_fine_until_stopped():
    progress, start = Progress(), Partition(SIX, SIX.points[:2])
    maps = list(basins(start, 0, (0, 0, 6, 5), 37, 21))
    assert [(each.stride, each.ranks.shape) for each in maps] == [
        (s, (21, 37)) for s in (8, 4, 2, 1)
    ]
    within = [np.array([end.objective for end in each.ends])[each.ranks] for each in maps]
    assert np.array_equal(within[0][3::8, ::8], within[-1][::8, ::8])
    coming = basins(start, 0, (0, 0, 6, 5), 37, 21, progress=progress)
    next(coming)
    progress.cancel()
    with pytest.raises(Cancelled):
        next(coming)


@pytest.mark.parametrize("cloud", [SIX, as_cloud(GRID, True, np.arange(40) % 3)])
@pytest.mark.parametrize("fixed", [None, np.array([[2.0, 2.0]])])
def test_the_tally_is_that_of_separate_runs(cloud, fixed):
    *_, tally = tally_starts(cloud, 3, 40, seed=5, fixed=fixed)
    assert tally.starts == 40
    for method in METHODS:
        assert tally.counts(method).sum() == 40
        for seed, rank in enumerate(tally.reached[method], 5):
            centres = starting_centres(cloud, 3, method, seed, fixed)
            start = Partition(cloud, centres, None if fixed is None else np.arange(3) < 1)
            end = [start, *steps_from(start)][-1]
            assert classes(cloud, tally.ends[rank].centres) == classes(cloud, end.centres)
            assert tally.ends[rank].inertia.within == pytest.approx(end.inertia.within)


def test_k_means_plus_plus_reaches_the_best_of_the_six_points_more_often():
    *_, tally = tally_starts(SIX, 2)
    assert [end.objective for end in tally.ends] == pytest.approx(FIXED_POINTS[: len(tally.ends)])
    assert tally.counts("k-means++")[0] > tally.counts("random")[0]


def test_the_same_classes_are_another_end_if_a_fixed_centre_has_the_other_one():
    cloud = Cloud.of([(-1, 0), (1.5, 0)])
    start = Partition(cloud, np.array([[0.0, 0.0], [5, 0]]), np.array([True, False]))
    *_, last = basins(start, 1, (-4, -1, 4, 1), 16, 1)
    assert [end.objective for end in last.ends if end.classes == 2] == pytest.approx([0.5, 1.125])


def test_refining_only_the_borders_gives_nearly_the_same_map():
    asked = Partition(SIX, SIX.points[:2]), 1, (0, 0, 6, 5), 301, 250
    *_, whole = basins(*asked)
    *_, quick = basins(*asked, borders_only=True)
    assert (whole.complete, quick.complete, quick.stride) == (True, False, 1)
    within = [np.array([end.objective for end in each.ends])[each.ranks] for each in (whole, quick)]
    assert np.isclose(*within).mean() > 0.995
