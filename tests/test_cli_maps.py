"""Weights, fixed centres and maps, in the command."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.exact import SIX_POINTS
from voronoi_gui.bundle import bundled
from voronoi_gui.cli import main

WEIGHTS = [3, 1, 2, 0, 1, 4]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(bundled("resources/samples/polish-cities.csv"), "cities.csv")
    Path("port.csv").write_text("name,lon,lat\nport,18.65,54.35\n")
    rows = [f"{x},{y}" for x, y in SIX_POINTS]
    Path("w.csv").write_text(
        "\n".join(["x,y,w", *map("{},{}".format, rows, WEIGHTS, strict=False)])
    )
    Path("repeated.csv").write_text("\n".join(["x,y", *np.repeat(rows, WEIGHTS)]))

    def command(line):
        status = main(line.split())
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in line else out

    return command


@pytest.mark.parametrize("options", ["", "--standardize", "--method exact"])
def test_whole_weights_are_repeated_rows(run, options):
    weighted = run(f"w.csv -k 2 --weights w --json {options}")
    repeated = run(f"repeated.csv -k 2 --json {options}")
    for field in ("J", "J_W", "sse", "J_j"):
        assert weighted[field] == pytest.approx(repeated[field])
    assert (weighted["columns"], weighted["total_weights"]) == (["x", "y"], repeated["sizes"])


@pytest.mark.parametrize("method", ["best", "lloyd"])
def test_depots_by_population_with_one_fixed(run, method):
    options = f"--method {method} --weights population --fixed port.csv --cells c.geojson"
    found = run(f"cities.csv -k 4 {options} --json")
    assert (found["columns"], found["centres"][0]) == (["latitude", "longitude"], [54.35, 18.65])
    assert found["objective"] > found["J_W"]
    features = json.loads(Path("c.geojson").read_text())["features"]
    assert [each["properties"]["weight"] for each in features[:4]] == found["total_weights"]


def test_a_map_is_said_and_can_be_overruled(run):
    assert "[--flat]" in run("cities.csv -k 2")
    assert run("cities.csv -k 2 --flat --json")["columns"] == [
        "latitude",
        "longitude",
        "population",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cities.csv -k 2 --standardize", "--flat"),
        ("cities.csv -k 2 --fixed port.csv --method exact", "fixed centres"),
        ("cities.csv -k 2..4 --fixed port.csv", "range of k"),
        ("cities.csv -k 2 --cells c.csv", ".geojson"),
        ("w.csv -k 2 --cells c.geojson", "needs a map"),
        ("w.csv -k 2 --columns x,y --fixed repeated.csv", "11 centres"),
    ],
)
def test_what_does_not_combine_is_refused(run, line, cause):
    assert cause in run(line)
