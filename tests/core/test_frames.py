"""What scripts pass to the public functions."""

import datetime
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

from voronoi_gui import core

SIX = {"x": [1, 2, 3, 3, 4, 5], "y": [1.0, 2, 3, 4, 3, 2]}
DAY = datetime.datetime(2020, 1, 1)
every_library = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])


@every_library
@pytest.mark.parametrize("other", [pd.DataFrame, pl.DataFrame])
def test_centres_are_matched_by_name(frame, other):
    points, centre = frame(SIX), other({"name": ["depot"], "y": [2], "x": [5]})
    assert core.lloyd(points, centre, 0).centres.tolist() == [[5, 2]]
    assert core.lloyd(points, [[1, 1]], fixed=centre).centres[0].tolist() == [5, 2]
    assert core.find_best(points, 2, fixed=centre, start=centre).centres[0].tolist() == [5, 2]
    with pytest.raises(core.InputError, match="no column “y”"):
        core.lloyd(points, other({"x": [1], "z": [1]}))


def test_without_names_on_both_sides_columns_go_by_position():
    assert core.lloyd(pd.DataFrame(SIX), pd.DataFrame([[5, 2]]), 0).centres.tolist() == [[5, 2]]
    assert core.lloyd([[1, 1]], pd.DataFrame({"y": [2], "x": [5]}), 0).centres.tolist() == [[2, 5]]


def test_a_repeated_name_is_not_guessed_at():
    with pytest.raises(core.InputError, match="More than one column is named “x”"):
        core.lloyd(pd.DataFrame(SIX), pd.DataFrame([[1, 2, 3]], columns=["x", "y", "x"]))


@every_library
def test_series_serve_as_labels_weights_and_points(frame):
    table = frame({**SIX, "class": list("aabbbb"), "w": [2] * 6})
    found = core.inertia(table[["x", "y"]], table["class"], weights=table["w"])
    assert found.within == pytest.approx(23 / 24)
    assert core.prove(table[["x", "y"]], 2, table["class"]).improved is False
    assert core.find_best(table["x"], 1).centres.tolist() == [[3]]


def test_a_flat_list_is_points_on_a_line():
    assert core.lloyd([1, 2, 8, 9], [0, 10]).centres.tolist() == [[1.5], [8.5]]
    assert core.inertia([1, 2, 8, 9], [0, 0, 1, 1]).within == 0.25
    assert core.prove((1, 2, 8, 9), 2).result.labels.tolist() == [0, 0, 1, 1]


@every_library
@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1, None], "a missing"),
        ([1.0, np.inf], "a missing or infinite"),
        ([True, None], "a missing"),
        (["a", "b"], "values that are not real"),
        ([[1], [2]], "values that are not real"),
        ([DAY, None], "dates"),
        ([DAY.date()] * 2, "dates"),
        ([DAY.replace(tzinfo=datetime.UTC)] * 2, "dates"),
        ([datetime.timedelta(1)] * 2, "dates"),
    ],
)
def test_a_bad_column_is_named(frame, values, message):
    with pytest.raises(core.InputError, match=f"column “bad” holds {message}"):
        core.find_best(frame({"x": [1, 2], "bad": values}), 1)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (pd.DataFrame({"n": pd.array([1, None], dtype="Int64")}), "“n” holds a missing"),
        (pd.DataFrame({"n": pd.array([True, None], dtype="boolean")}), "“n” holds a missing"),
        (np.ma.masked_equal([[1, 2], [3, -999]], -999), "missing"),
        (list(np.ma.masked_equal([[1, 2], [3, -999]], -999)), "missing"),
        (np.array(["2020-01-01", "NaT"], dtype="datetime64[D]"), "dates"),
        ([[1.5, np.datetime64("NaT", "D")]], "dates"),
    ],
)
def test_gaps_are_not_read_as_numbers(points, message):
    with pytest.raises(core.InputError, match=message):
        core.find_best(points, 1)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([0, np.nan, 1], "A label is missing"),
        (["a", np.nan, "b"], "A label is missing"),
        (["a", None, "b"], "A label is missing"),
        (np.ma.masked_equal([0, 9, 1], 9), "A label is missing"),
        (pd.Series(["a", None, "b"], name="kind", dtype="category"), "“kind” has a missing"),
        (pd.Series(["a", None, "b"], name="kind", dtype="string"), "“kind” has a missing"),
        (pl.Series("kind", ["a", None, "b"]), "“kind” has a missing"),
        (pl.Series("kind", [DAY, None, DAY]), "“kind” has a missing"),
        (pd.Series(["a", 1, "b"]), "all numbers or all text"),
    ],
)
def test_missing_labels_are_refused(labels, message):
    with pytest.raises(core.InputError, match=message):
        core.inertia([1, 2, 3], labels)
    with pytest.raises(core.InputError, match=message):
        core.prove([1, 2, 3], 3, labels)


def test_no_frame_library_is_imported():
    script = """
import sys
from voronoi_gui import core
core.lloyd([1, 2], [1])
assert not {"pandas", "polars", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
