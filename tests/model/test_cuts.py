from dataclasses import replace

import numpy as np
import pytest

from voronoi_gui.core.plane import ColumnPlane
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.pictures.hierarchy import WardTree
from voronoi_gui.model.scripting import data_state


@pytest.mark.parametrize(("n", "p"), [(7, 2), (40, 1), (1500, 2), (300, 3)])
def test_a_cut_is_worked_out_as_any_given_classes_are(n, p):
    rng = np.random.default_rng(n)
    state = data_state(rng.normal(size=(n, p)), None, True, 1 + rng.random(n))
    space = evaluate(state).space
    tree = WardTree.of(space.cloud)
    for k in (1, 2, 7):
        cut = replace(tree.cut(state, k), plane=ColumnPlane((1, 0) if p > 1 else (0,)))
        assert cut.given.labels_of(space.cloud.rows).tolist() == tree.hierarchy.cut(k).tolist()
        quick, plain = evaluate(cut), evaluate(cut.with_given(cut.given))
        assert (quick.state.cut is None, plain.state.cut is None) == (False, True)
        assert quick.classes.centroids == pytest.approx(plain.classes.centroids)
        assert quick.inertia.within == pytest.approx(plain.inertia.within)
        assert [own.tolist() for own in quick.hulls] == [own.tolist() for own in plain.hulls]
    assert cut.revised().cut is None
