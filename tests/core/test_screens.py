"""Each screen against `voronoi.nearest`, and the tallies that follow a run."""

import math

import numpy as np
import pytest

from tests.core.test_engine import assert_same_classes, every_kind, sample, some_of
from voronoi_gui import core
from voronoi_gui.core import voronoi
from voronoi_gui.core.engine import loading, running
from voronoi_gui.core.engine.compiled import as_int, kernel
from voronoi_gui.core.engine.running import Run
from voronoi_gui.core.engine.screens import products, yinyang
from voronoi_gui.core.engine.screens.tiles import TileScreen
from voronoi_gui.core.engine.screens.yinyang import DirectionScreen
from voronoi_gui.core.engine.sums import moving, tallies
from voronoi_gui.core.summaries import Summaries

SCREENS = {
    "products": products.nearest,
    "tiles": lambda points, centres, scale: TileScreen(points, scale).nearest(centres),
    "directions": lambda points, centres, scale: DirectionScreen(points, scale).nearest(centres),
}
every_screen = pytest.mark.parametrize("screen", SCREENS)


@every_screen
@every_kind
@pytest.mark.parametrize(("p", "k"), [(1, 50), (3, 17), (60, 5)])
def test_a_screen_gives_the_plain_labels(screen, kind, p, k):
    points = sample(kind, 701, p)
    centres = some_of(points, k)
    for scale in (np.ones(p), np.arange(p) % 3 / 7):
        expected = voronoi.nearest(points, centres, scale)
        assert np.array_equal(SCREENS[screen](points, centres, scale), expected)


@every_screen
@pytest.mark.parametrize("origin", [0, 19.5, 1.7e9, -1e13])
@pytest.mark.parametrize("p", [2, 9])
def test_ties_on_paper_go_to_the_lowest_numbered_centre(screen, origin, p):
    random = np.random.default_rng(p)
    points = origin + random.integers(-3, 4, (3_000, p)) / 10
    centres = origin + random.integers(-9, 10, (40, p)) / 3 / 10
    expected = voronoi.nearest(points, centres, np.ones(p))
    assert np.array_equal(SCREENS[screen](points, centres, np.ones(p)), expected)


@every_screen
@pytest.mark.parametrize("p", [1, 4, 200])
def test_points_just_off_a_border_fall_on_their_side(screen, p):
    random = np.random.default_rng(p)
    centres = random.normal(size=(2, p))
    steps = random.choice([-1, 1], 2_000) * 10 ** random.uniform(-11, -1, 2_000)
    across, along = centres[1] - centres[0], random.normal(size=(2_000, p))
    along -= np.outer(along @ across, across) / (across @ across)
    points = centres.mean(axis=0) + along + np.outer(steps, across)
    assert np.array_equal(SCREENS[screen](points, centres, np.ones(p)), steps > 0)


@every_kind
@pytest.mark.parametrize(("p", "k"), [(2, 70), (33, 20)])
def test_bounds_hold_however_the_centres_move(kind, p, k):
    points, scale, random = sample(kind, 900, p), np.ones(p), np.random.default_rng(k)
    centres = some_of(points, k)
    run = Run(DirectionScreen(points, scale), None, centres)
    for step in range(14):
        run.move_to(centres)
        labels = run.labels
        assert np.array_equal(labels, voronoi.nearest(points, centres, scale))
        centres = Summaries.of(points, labels, k).recentred(centres)
        if step % 3 == 2:  # onto another centre, beyond single precision, or onto a point
            places = centres[0], np.full(p, 1e145), points[step]
            centres[random.integers(k)] = places[step // 3 % 3]


@pytest.mark.parametrize("p", [1, 2, 3, 64])
@pytest.mark.parametrize("width", [1, 0.1, 1e-3])
def test_the_bounds_enclose_the_distances_at_every_angle(p, width):
    random, scale = np.random.default_rng(p), np.ones(p)
    points = random.normal(size=(4, p))[np.arange(20_000) % 4] + width * random.normal(
        size=(20_000, p)
    )
    screen = DirectionScreen(points, scale)
    run = Run(screen, None, points[:2])
    run.move_to(points[:2])
    squares = np.sort(voronoi.squared_distances(points, points[:2], scale), axis=0)
    near, far = np.sqrt(squares) * screen.frame.unit
    assert (run._aimed.upper[:20_000] * (1 + 1e-6) >= near).all()
    assert (run._aimed.lower.ravel()[:20_000] * (1 - 5e-7) <= far).all()


def test_a_run_with_too_many_bounds_to_keep_ends_the_same(monkeypatch):
    points = sample("blobs", 5_000, 60)
    expected = core.lloyd(points, points[:40])
    monkeypatch.setattr(yinyang, "_MOST_BOUNDS", 0)
    run = Run(DirectionScreen(points, np.ones(60)), None, points[:40])
    centres, steps = run.leap(points[:40], None, math.inf)
    assert np.array_equal(centres, expected.centres)
    assert np.array_equal(run.labels, expected.labels)
    assert steps == expected.steps


@pytest.mark.parametrize("screen", ["tiles", "directions"])
def test_plain_ties_are_not_left_to_numpy(screen, monkeypatch):
    points = np.random.default_rng(0).integers(0, 2, (2_000, 60)).astype(float)
    centres, scale = points[[0, 1, 1, *range(2, 30)]], np.ones(60)
    expected = voronoi.nearest(points, centres, scale)
    monkeypatch.delattr(voronoi, "nearest")
    assert np.array_equal(SCREENS[screen](points, centres, scale), expected)


@pytest.mark.parametrize("screen", ["tiles", "directions"])
@pytest.mark.parametrize("k", [255, 256, 257, 1000])
def test_carrying_a_centres_number_decides_no_close_race(screen, k):
    random = np.random.default_rng(k)
    centres = random.normal(size=(k, 3))
    centres *= (1 + random.uniform(0, 1e-4, (k, 1))) / np.linalg.norm(centres, axis=1)[:, None]
    points = np.vstack([random.normal(size=(500, 3)) * 1e-5, centres])
    expected = voronoi.nearest(points, centres, np.ones(3))
    assert np.array_equal(SCREENS[screen](points, centres, np.ones(3)), expected)


@every_kind
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("n", [400, 9_000])
def test_tallies_follow_the_movers(kind, weighted, n):
    points, random = sample(kind, n, 5), np.random.default_rng(0)
    points[:, 4] *= random.random(n) < 8 / n  # a class often loses its only value here
    weights = random.lognormal(0, 5, n) * random.integers(0, 4, n) if weighted else None
    sums, labels = moving.MovingTallies.of(points, weights, 7), random.integers(0, 6, n)
    for step in range(12):
        move(sums, labels)
        found = tallies.as_summaries(sums.totals, 1.0 if weighted else None)
        assert_same_classes(found, Summaries.of(points, labels, 7, weights=weights))
        labels = np.where(labels == 6, 0, labels)
        labels[random.integers(0, n, n // 20)] = random.integers(0, 6 + step % 2, n // 20)


@kernel
def take_up(sums, room):
    moving.find_movers(sums, 0, len(sums.points))
    for span in range(len(sums.tallies)):
        moving.move_rows(sums, span, as_int(0), len(sums.totals), room)
    for j in range(len(sums.totals)):
        moving.total_up(sums, j)


def move(sums, labels):
    sums.before[:] = sums.labels
    sums.labels[: len(labels)] = labels
    take_up(sums, sums.room())


def test_a_drag_needs_no_kernel_that_was_not_prepared():
    loading.load_following(4)
    assert loading.can_follow(4, 8)
    known = list(running.take_steps.signatures)
    random = np.random.default_rng(0)
    for weights in (None, random.random(400) + 0.5):
        points = random.random((400, 4))
        Run(TileScreen(points, np.ones(4)), weights, points[:8]).move_to(points[:8])
    assert running.take_steps.signatures == known


@pytest.mark.parametrize("k", [1, 2, 4, 5, 8, 9, 16, 17, 20, 21, 24, 25])
def test_a_folded_panel_takes_in_every_column_and_no_more(k):
    random = np.random.default_rng(k)
    for p in range(1, 19):
        points, centres = random.normal(size=(203, p)), random.normal(size=(k, p))
        expected = voronoi.nearest(points, centres, np.ones(p))
        assert np.array_equal(DirectionScreen(points, np.ones(p)).nearest(centres), expected)


def test_the_origin_of_a_wide_screen_is_close_to_the_mean_despite_outliers():
    points = np.random.default_rng(0).normal(size=(8_000, 200))
    points[::1_000] = 1e30
    assert np.linalg.norm(DirectionScreen(points, np.ones(200)).frame.origin) < 5


def test_a_scatter_whose_squares_underflow_is_not_negative():
    points = np.linspace(0, 3e-162, 64)[:, None] * np.linspace(0.1, 3, 30)
    classes = tallies.as_summaries(tallies.tally_rows(points, np.zeros(64, int), 1))
    assert (classes.scatters >= 0).all()
