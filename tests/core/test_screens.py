"""Each screen against `voronoi.nearest`, and the tallies that follow a run."""

import numpy as np
import pytest

from tests.core.test_engine import assert_same_classes, every_kind, sample, some_of
from voronoi_gui import core
from voronoi_gui.core import voronoi
from voronoi_gui.core.engine import loading
from voronoi_gui.core.engine.screens import products, yinyang
from voronoi_gui.core.engine.screens.tiles import TileScreen
from voronoi_gui.core.engine.screens.yinyang import DirectionScreen, Yinyang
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
    run = Yinyang(DirectionScreen(points, scale), centres)
    for step in range(14):
        labels = run.nearest(centres)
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
    run = Yinyang(screen, points[:2])
    run.nearest(points[:2])
    near, far = np.sort(voronoi.squared_distances(points, points[:2], scale), axis=0)
    assert (run._upper * (1 + 1e-6) >= np.sqrt(near) * screen.frame.unit).all()
    assert (run._lower.ravel()[:20_000] * (1 - 1e-6) <= far * screen.frame.unit**2).all()


def test_a_run_with_too_many_bounds_to_keep_ends_the_same(monkeypatch):
    points = sample("blobs", 5_000, 60)
    expected = core.lloyd(points, points[:40])
    monkeypatch.setattr(yinyang, "_MOST_BOUNDS", 0)
    run = Yinyang(DirectionScreen(points, np.ones(60)), points[:40])
    run.nearest(points[:40])
    assert np.array_equal(run.nearest(expected.centres), expected.labels)


@pytest.mark.parametrize("screen", ["tiles", "directions"])
def test_plain_ties_are_not_left_to_numpy(screen, monkeypatch):
    points = np.random.default_rng(0).integers(0, 2, (2_000, 60)).astype(float)
    centres, scale = points[[0, 1, 1, *range(2, 30)]], np.ones(60)
    expected = voronoi.nearest(points, centres, scale)
    monkeypatch.delattr(voronoi, "nearest")
    assert np.array_equal(SCREENS[screen](points, centres, scale), expected)


@every_kind
@pytest.mark.parametrize("weighted", [False, True])
def test_tallies_follow_the_movers(kind, weighted):
    points, random = sample(kind, 400, 5), np.random.default_rng(0)
    points[:, 4] *= random.random(400) < 0.02  # a class often loses its only value here
    weights = random.lognormal(0, 5, 400) * random.integers(0, 4, 400) if weighted else None
    following, labels = moving.MovingTallies(points, weights), random.integers(0, 6, 400)
    for step in range(12):
        found = tallies.as_summaries(following.of(labels, 7), 1.0 if weighted else None)
        assert_same_classes(found, Summaries.of(points, labels, 7, weights=weights))
        labels = np.where(labels == 6, 0, labels)
        labels[random.integers(0, 400, 20)] = random.integers(0, 6 + step % 2, 20)


def test_a_drag_needs_no_kernel_that_was_not_prepared():
    loading.load_following()
    assert loading.can_follow(4, 8)
    known = list(moving.move_rows.signatures)
    random = np.random.default_rng(0)
    for weights in (None, random.random(400) + 0.5):
        following, labels = (
            moving.MovingTallies(random.random((400, 4)), weights),
            np.arange(400) % 3,
        )
        following.of(labels, 3)
        following.of(np.r_[1, labels[1:]], 3)
    assert moving.move_rows.signatures == known
