import numpy as np
import pandas as pd
import polars as pl
import pytest
from PySide6.QtCore import QTimer

from tests.exact import SIX_POINTS
from voronoi_gui import core

COLUMNS = {
    "town": ["a", "# b", "c", None, "e", "f,g", "h"],
    "id": list(range(101, 108)),
    "width": [1.0, 2, None, 3, 3, 4, 5],
    "height": [1.0, 2, None, 3, 4, 3, 2],
}


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_opens_like_a_file_and_gives_a_label_for_each_row(launch, frame):
    user = launch(frame(COLUMNS), frame({"height": [1, 2], "width": [1.0, 2.5]}))
    assert (user.state.column_names, user.snapshot.centres[1, 0]) == (["width", "height"], 2.5)
    user.keys("End")
    result = user.window.result()
    assert result.labels.tolist() == [0, 0, -1, 1, 1, 1, 1]
    assert (result.converged, result.inertia.within) == (True, pytest.approx(23 / 24))


def test_weights_and_standardising_agree_with_the_core(launch):
    options, start = {"weights": [1, 2, 3, 1, 0, 2], "standardize": True}, [[1, 1], [2, 2]]
    user, expected = launch(SIX_POINTS, start, **options), core.lloyd(SIX_POINTS, start, **options)
    user.keys("End")
    assert user.window.result().centres == pytest.approx(expected.centres)
    assert user.window.result().steps == expected.steps


def test_a_column_can_be_named_as_the_weights(launch):
    frame = pd.DataFrame(np.column_stack([SIX_POINTS, [2, 1, 1, 1, 1, 4.5]]), columns=list("abw"))
    user = launch(frame, [[0, 0]], weights="w")
    user.keys("Space")
    assert user.snapshot.centres[0] == pytest.approx(np.average(SIX_POINTS, 0, frame.w))


def test_waiting_gives_what_the_user_left(six):
    def erase_step_and_close():
        six.keys("E")
        six.click(5, 2)
        six.keys("End")
        six.window.close()

    QTimer.singleShot(0, six.window, erase_step_and_close)
    assert six.window.wait().labels.tolist() == [0, 0, 1, 1, 1, -1]
