from dataclasses import replace

import numpy as np
import pytest

from tests.exact import SIX_POINTS
from voronoi_gui.core.progress import Progress
from voronoi_gui.model.edits import class_edits
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.reports.comparing import sketch
from voronoi_gui.model.reports.listing import Listing
from voronoi_gui.model.reports.working import working
from voronoi_gui.model.scripting import data_state
from voronoi_gui.text.working import as_markdown

WEIGHTS = [3, 1, 2, 1, 1, 4]


def weighted_and_repeated(shift=0.0):
    points, centres = np.array(SIX_POINTS) + shift, [[1, 1], [4, 3]]
    yield evaluate(data_state(points, centres, weights=WEIGHTS))
    yield evaluate(data_state(points.repeat(WEIGHTS, axis=0), centres))


@pytest.mark.parametrize("rule", ["centroid", "linear"])
def test_the_discriminant_function_is_that_of_repeated_points(rule):
    texts = set()
    for snapshot in weighted_and_repeated():
        state = class_edits.set_reference(snapshot.state, snapshot.as_assignment(), rule)
        lines = working(evaluate(replace(state, queries=np.array([[2.5, 2]]))))
        texts.add(as_markdown(lines).partition("### All points")[0])
    (text,) = texts
    assert "The point is given class" in text


@pytest.mark.parametrize("shift", [0, np.pi])
def test_pins_and_the_list_of_partitions_heed_weights(shift):
    weighted, repeated = weighted_and_repeated(shift / 10)
    (pin,) = class_edits.pin(weighted).pins
    measured = sketch(weighted.space, replace(pin, basis=None)).inertia
    assert float(measured.within) == pytest.approx(repeated.inertia.within)
    best = [
        Listing.of(Progress(), each.space.cloud, ["a"] * each.n, 2).cells(0)[4:]
        for each in (weighted, repeated)
    ]
    assert best[0] == best[1]
