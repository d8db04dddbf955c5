import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from tests.driver import LEFT, PLAIN
from voronoi_gui import core
from voronoi_gui.core.analysis.hierarchy import merging
from voronoi_gui.model.edits import centre_edits


def opened(user):
    user.keys("F8")
    return user.control("Dendrogram")


def at(view, x, y):
    return view.mapTo(view.window(), QPoint(round(x), round(y)))


def drag_cut(user, view, ys, look=lambda: None):
    handle, x = user.window.windowHandle(), view.drawing.area.center().x()
    QTest.mousePress(handle, LEFT, PLAIN, at(view, x, view.drawing.cut_y))
    for y in ys:
        QTest.mouseMove(handle, at(view, x, y))
        user.wait()
        look()
    QTest.mouseRelease(handle, LEFT, PLAIN, at(view, x, ys[-1]))


def board(user):
    user.wait()
    return " ".join(user.control("Working of the merges").toPlainText().split())


def export(user, text):
    next(each for each in user.control("Export").menu().actions() if each.text() == text).trigger()
    user.wait()


def test_dragging_the_cut_changes_k_live_as_one_edit(six):
    before, view, seen = six.state, opened(six), []
    assert six.state is before
    assert not view.tree.shown
    ys = view.drawing.y[6:]
    path = [ys[4] - 5, ys[3] - 5, ys[2] - 5, view.height() + 50, ys[2] - 5]
    drag_cut(six, view, path, lambda: seen.append((six.state.k, six.figures[1])))
    assert seen[:4] == [(1, "2.58333"), (2, "0.958333"), (3, "0.388889"), (6, "0")]
    assert six.labels == [0, 0, 1, 1, 1, 2]
    assert view.tree.colours.tolist() == [0, 0, 1, 1, 1, 2, 1, 1, 0, -1, -1]
    assert (view.tree.within, view.tree.between) == pytest.approx((7 / 18, 79 / 36))
    six.keys("Ctrl+Z")
    assert six.state is before
    assert not view.tree.shown
    six.keys("Ctrl+Shift+Z")
    assert view.tree.shown


def test_keys_and_buttons_step_through_the_merges(six):
    opened(six)
    six.keys(*["Down"] * 5)
    assert "Each point is a class" in board(six)
    six.keys("Up")
    assert "1/12 · 1 = 1/12" in board(six)
    assert "A tie with {3} + {5}" in board(six)
    six.push("Merge")
    assert "1/12 + 5/36 = 2/9" in board(six)
    six.push("Split")
    assert six.labels == [0, 3, 1, 1, 4, 2]
    six.choose("Merges to work out", "All merges")
    assert "J = 31/12" in board(six).rpartition("add up")[2]
    export(six, "Copy LaTeX")
    assert r"\frac{13}{8}" in QGuiApplication.clipboard().text()
    export(six, "Copy Markdown")
    assert "Merge 5 leaves 1 class" in QGuiApplication.clipboard().text()


def test_pointing_at_a_branch_lights_its_points(launch, tmp_path):
    (tmp_path / "gap.csv").write_text("x,y\n1,1\n,0\n2,2\n3,3\n3,4\n4,3\n5,2\n")
    user = launch()
    user.open(tmp_path / "gap.csv")
    view = opened(user)
    QTest.mouseMove(user.window.windowHandle(), at(view, view.drawing.x[7], view.drawing.y[7] - 1))
    assert user.window.presenter.scene.highlighted.tolist() == [3, 4, 5]
    assert view.tree.names == ("1", "3", "4", "5", "6", "7")
    user.keys("F8")
    assert not len(user.window.presenter.scene.highlighted)


def test_large_data_shows_the_top_and_steps_improve_its_cut(launch):
    points = np.random.default_rng(0).random((600, 2)) * (1, 50)
    user = launch(points, points[:5], standardize=True)
    view = opened(user)
    user.push("Show")
    assert user.labels == core.ward(points, standardize=True).cut(5).tolist()
    assert (view.tree.leaves, view.tree.dendrogram.sizes[:32].sum()) == (32, 600)
    cut = user.snapshot.inertia
    assert (view.tree.within, view.tree.total) == pytest.approx((cut.within, cut.total))
    user.keys("Space")
    assert len(user.snapshot.centres) == 5
    assert user.snapshot.inertia.within < cut.within
    user.control("Classes in the cut").setValue(40)
    user.wait()
    assert (user.state.k, view.tree.leaves) == (40, 64)


@pytest.mark.parametrize(
    ("points", "weights"),
    [
        ([[1, 2]], None),
        ([[1, 2]] * 4, None),
        ([[0], [1], [1], [5]], None),
        (np.indices((3, 3)).reshape(2, -1).T, None),
        ([[0, 0], [1, 0], [5, 5], [6, 5]], [2, 0, 0.5, 3]),
        (np.random.default_rng(0).normal(size=(9, 4)), None),
    ],
)
def test_every_cut_of_awkward_data_has_the_inertia_on_screen(launch, points, weights):
    user = launch(points, weights=weights)
    view = opened(user)
    user.push("Show")
    user.keys(*["Up"] * 2)
    for k in range(1, len(points) + 1):
        assert (user.state.k, view.tree.shown) == (k, True)
        assert view.tree.within == pytest.approx(user.snapshot.inertia.within)
        assert board(user)
        assert not view.grab().isNull()
        user.keys("Down")


def test_it_follows_the_points_and_says_what_it_cannot_do(six, monkeypatch):
    view = opened(six)
    six.window.session.edit("", lambda now: centre_edits.set_fixed(now, 0, True))
    assert "Fixed centres play no part" in six.text("About the hierarchy")
    six.click(4.5, 1)
    assert view.tree.leaves == 7
    monkeypatch.setattr(merging, "most_points", lambda p: 7)
    six.click(1.5, 3.5)
    assert "up to 7 rows" in view.reason
    assert not six.control("Export").isEnabled()


def test_it_exports_like_any_picture(six, tmp_path):
    opened(six)
    six.dialogs.paths += [tmp_path / f"tree.{kind}" for kind in ("svg", "pdf", "png")]
    export(six, "Export Picture…")
    texts = [each.text for each in ET.parse(tmp_path / "tree.svg").iter() if "text" in each.tag]
    assert {"k = 2", "6"} <= set(texts)
    export(six, "Export Picture…")
    assert (tmp_path / "tree.pdf").read_bytes().startswith(b"%PDF")
    six.in_next_dialog()
    export(six, "Export Picture…")
    export(six, "Copy Picture")
    saved = QImage(str(tmp_path / "tree.png"))
    assert saved.width() == 1800
    assert QGuiApplication.clipboard().image().convertToFormat(saved.format()) == saved
