"""--profile, --report, and the suggestion of k."""

import csv
import shutil
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

from tests.command import run
from voronoi_gui.bundle import bundled

__all__ = ["run"]


def table(points, header="x,y"):
    return "\n".join([header, *(",".join(map(repr, row)) for row in points.tolist())])


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def test_the_six_points_column_by_column(run):
    found = run("six.csv -k 2 --profile --json")
    assert found["explained_by_column"] == pytest.approx({"x": 27 / 40, "y": 6 / 11})
    first, second = found["profiles"]
    assert (first["means"], first["sentence"]) == ({"x": 1.5, "y": 1.5}, "low x, low y")
    assert (second["typical"][0]["row"], second["farthest"][0]["row"]) == (5, 6)
    assert second["typical"][0]["distance"] == pytest.approx(0.25)


def test_the_penguins_are_described_by_columns_that_were_not_used(run):
    shutil.copy(bundled("resources/samples/penguins.csv"), "p.csv")
    line = "p.csv -k 2 --columns bill_depth_mm,flipper_length_mm --standardize --profile"
    found = run(f"{line} --json")
    gentoo = found["profiles"][int(np.argmin(found["sizes"]))]
    assert "high body mass" in gentoo["sentence"]
    assert "Gentoo" in gentoo["sentence"]
    assert gentoo["over_represented"]["island"][0]["value"] == "Biscoe"
    assert (found["beats_noise"], found["stability_grades"]) == (True, ["highly_stable"] * 2)
    assert gentoo["sentence"] in run(line)
    assert f"fairly distinct (silhouette {found['silhouette']:.2f})" in run(line)


def test_means_are_those_of_the_cells(run):
    rows = "x,y,z\n1,1,\n100,,2\n10,1,4\n1e6,9,\n1e8,9,\n"
    found = run("t.csv -k 2 --columns x,y --log x --fill --profile --json", t=rows)
    means = sorted((each["means"] for each in found["profiles"]), key=lambda own: own["x"])
    assert means == [{"x": 37, "y": 1, "z": 3}, {"x": 5.05e7, "y": 9, "z": None}]


def test_rows_with_no_class_are_left_out_on_the_scale_of_all(run):
    rows = "x,y,kind\n0,0,a\n2,0,a\n4,3,b\n20,9,\n"
    first = run("t.csv --classes kind --standardize --profile --json", t=rows)["profiles"][0]
    assert first["typical"][0]["distance"] == pytest.approx(1 / np.std([0, 2, 4, 20]))


def test_noise_gets_one_class_and_a_plain_reason(run):
    noise = table(np.random.default_rng(0).random((300, 2)))
    found = run("t.csv -k 2..6 --json", t=noise)
    assert (found["suggested_k"], found["suggestion_reason"]) == (1, "like_noise")
    assert found["sizes"] == [300]
    assert "looks like one group" in run("t.csv -k 2..4")
    assert "may not be natural groups" in run("t.csv -k 3 --profile")


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ("-k 1", "x,y\n1,1\n"),
        ("-k 2", "x\n1\n2\n9\n"),
        ("-k 2 --standardize --columns 1,2,3", "x,y,z\n1,5,0\n2,5,0\n9,5,0\n"),
        ("-k 2", "x,y\n1e-100,1e140\n2e-100,3e140\n9e-100,-4e140\n"),
        ("--centres c.csv --steps 0", "x,y\n1,1\n2,2\n3,5\n"),
        ("-k 1..3", "x,y\n1,1\n1,1\n2,2\n2,2\n"),
    ],
)
def test_odd_partitions_can_be_described(run, options, rows):
    line = f"t.csv {options} --profile --report r.html"
    found = run(f"{line} --json", t=rows, c="x,y\n1,1\n3,3\n99,99")
    assert len(found["stability"]) == len(found["profiles"]) == found["k"]
    assert "NaN" not in str(found).replace("nan", "NaN")
    assert Page("r.html").tags.count("use") == found["n"]
    assert "nan" not in Path("r.html").read_text("utf-8") + run(line)


def test_the_report_keeps_users_text_as_text(run):
    odd = "<script>alert(1)</script>"
    with Path("odd.csv").open("w", newline="") as file:
        rows = [[f"<i>{i}", i % 2 * 9 + i / 50, i / 9, f'"><b>{i % 2}'] for i in range(40)]
        csv.writer(file).writerows([["name", odd, "{{y}}", "kind"], *rows, ["gap", "", 1, ""]])
    run("odd.csv --classes kind --report r.html")
    page = Page("r.html")
    assert not {"script", "i", "b", "link", "img"} & set(page.tags)
    assert all(link.startswith("#") for link in page.links)
    for text in (odd, '"><b>1', "{{y}}", "Are they real?", "Skipped 1 row", "line 42"):
        assert text in page.text


def test_the_report_of_a_large_table_is_small_and_names_its_samples(run):
    points = np.random.default_rng(0).normal(size=(12_000, 3)).round(3)
    points[:6000] += 8
    run("t.csv --centres c.csv --report r.html", t=table(points, "x,y,z"), c="0,0,0\n8,8,8")
    text = Page("r.html").text
    assert Path("r.html").stat().st_size < 150_000
    for words in ("principal plane", "3,000 rows of 12,000", "Stability uses a sample", "clearly"):
        assert words in text


def test_groups_that_touch_are_a_close_call_and_not_one_group(run):
    penguins = bundled("resources/samples/penguins.csv").read_text("utf-8")
    text = run("t.csv -k 1..6 --columns bill_length_mm,flipper_length_mm --standardize", t=penguins)
    assert "close call: at k = 3" in text
    assert "one group" not in text
