"""Frame times of the window: from a mouse or key event until everything has been painted."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint

from benchmarks.hands import Hands, clusters, places, wide_clusters
from benchmarks.harness import print_table
from voronoi_gui.views.menus import PANELS

SIZES = (6, 1_000, 1_500, 5_000, 20_000, 100_000, 1_000_000, 10_000_000)
REGION, WORLD = (5, 54, 31, 70), (-180, -60, 180, 80)


def run(quick: bool = False) -> None:
    sizes = SIZES[:-1:2] if quick else SIZES
    rounds = [[[*_frames(n, 8), *_frames(n, 100)] for n in sizes] for _ in range(1 if quick else 3)]
    medians = zip(sizes, np.median(rounds, axis=0), strict=True)
    print_table(
        "Drag and step frames, median ms",
        ["n", "drag, k = 8", "step, k = 8", "drag, k = 100", "step, k = 100"],
        ([f"{n:,}", *(f"{ms:.1f}" for ms in row)] for n, row in medians),
    )
    print_table("Dragging a centre, ms", ["table", "n", "k", "median", "mean"], _drags(quick))
    print_table(
        "View and edits, median ms",
        ["n", "pan", "zoom", "hover", "add", "move", "erase", "undo", "erase a brushful"],
        ([f"{n:,}", *(f"{ms:.1f}" for ms in _edits(n))] for n in sizes[-3:]),
    )
    print_table(
        "Dragging with a panel open, k = 8, median ms",
        ["panel", "n = 40", "n = 1,000,000"],
        _panels(),
    )


def _drags(quick: bool) -> Iterator[list[str]]:
    most = 200_000 if quick else 2_000_000
    cases = [
        *(("2 columns", clusters, n, k) for n in (5_000, most // 2) for k in (8, 1000)),
        *(
            (f"{p} columns", partial(wide_clusters, p=p), n, 8)
            for n in sorted({100_000, most // 2})
            for p in (4, 17)
        ),
        ("weighted places in a region", partial(places, degrees=REGION), most, 12),
        ("weighted places on the globe", partial(places, degrees=WORLD), most, 12),
    ]
    for name, table, n, k in cases:
        hands = Hands(table(n), k)
        times = hands.drag_frames_ms(hands.first_centre)
        yield [name, f"{n:,}", f"{k:,}", f"{np.median(times):.1f}", f"{np.mean(times):.1f}"]
        hands.close()


def _frames(n: int, k: int) -> list[float]:
    hands = Hands(clusters(n), min(k, n // 2))
    drag = hands.drag_centre_ms()
    commands, steps = hands.window.commands, []
    while len(steps) < 40:
        if not hands.session.snapshot.can_step:
            hands.rest(commands["reset"].trigger)
        steps.append(hands.time(commands["step"].trigger))
    hands.close()
    return [drag, 1000 * np.median(steps)]


def _edits(n: int) -> Iterator[float]:
    points = clusters(n)
    low, high = points.min(axis=0), points.max(axis=0)
    loners = points[-2:] = [[high[0], low[1]], high]  # in a crowd, a drag would pan
    hands = Hands(points, 8)
    box, pixel = hands.canvas.view.box, hands.canvas.view.pixel
    corner = hands.at(np.array(box[:2]) + 12 * pixel)
    yield hands.drag_ms(corner, 12)
    hands.key("F")
    yield hands.median_ms(lambda turn=turn: hands.wheel(turn) for turn in (1, -1) * 6)
    yield hands.median_ms(lambda place=place: hands.move(hands.at(place)) for place in points[8:28])
    yield hands.median_ms(lambda i=i: hands.click(corner + QPoint(0, -20 * i)) for i in range(10))
    assert hands.session.snapshot.n == n + 10
    yield hands.drag_ms(hands.at(loners[0]), 10)
    assert hands.session.document.undo_label == "Move Point"
    hands.click(hands.at(loners[1]))
    yield 1000 * hands.time(hands.window.commands["delete"].trigger)
    assert hands.session.document.undo_label == "Delete Rows"
    yield hands.median_ms(hands.window.commands["undo"].trigger for _ in range(10))
    hands.key("E")
    yield hands.median_ms(
        lambda place=place: hands.click(hands.at(place)) for place in points[8:18]
    )
    hands.close()


def _panels() -> Iterator[list[str]]:
    times: dict[str, list[str]] = {}
    for n in (40, 1_000_000):
        hands = Hands(clusters(n), 8)
        hands.key("Ctrl+D")
        for panel in PANELS:
            hands.window.show_panel(panel.name)
            hands.rest()
            times.setdefault(panel.name, []).append(f"{hands.drag_centre_ms():.1f}")
            hands.key("Ctrl+Z")
        hands.close()
    return ([name, *figures] for name, figures in times.items())
