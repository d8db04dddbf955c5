"""--details, and what becomes of its columns when the table is opened and saved again."""

import csv
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from tests.command import run
from voronoi_gui.files import DETAIL_COLUMNS, Classes, Sheet, read_table, write_table

__all__ = ["run"]
STYLES = {
    "plain": "x,y\n1,1\n2,2\n3,\n8,9\n9,7\n9,9\n",
    "no header": "1,1\n2,2\n3,\n8,9\n9,7\n9,9",
    "decimal comma": "Title\r\nx;y\r\n1,5;1\r\n2;2\r\n3\r\n8;9\r\n9;7,25\r\n9;9\r\n",
    "quoted commas": 'x,y\n"1,5",1\n2,2\n3,\n8,9\n9,"7,25"\n9,9\n',
    "blanks": "x  y\n1   1\n2   2\n3   NA\n8   9\n9   7\n9   9\n",
    "row names": '"x" "y"\n"a" 1 1\n"b" 2 2\n"c" 3 NA\n"d" 8 9\n"e" 9 7\n"f" 9 9\n',
    "totals": "s,x,y\na,1,1\nb,2,2\nd,8,9\ne,9,7\nf,9,9\nTotal,29,28\n",
    "moved": "voronoi_silhouette,voronoi_class,x,voronoi_distance,y\n"
    + "".join(f"0.5,7,{x},{x * 99},{y}\n" for x, y in ((1, 1), (2, 2), (8, 9), (9, 7), (9, 9))),
}


def details(name):
    sheet = Sheet(read_table(name))
    return sheet.points([sheet.names.index(title) for title in DETAIL_COLUMNS])[1]


def test_details_agree_with_scikit_learn(run):
    points = np.random.default_rng(0).normal(size=(60, 3)) * [1, 10, 500]
    rows = "a,b,c\n" + "".join(",".join(map(repr, row)) + "\n" for row in points.tolist())
    found = run("t.csv -k 3 -o out.csv --details --save-model m.json --json", t=rows)
    with Path("out.csv").open() as file:
        labels = np.array([int(row["voronoi_class"]) - 1 for row in csv.DictReader(file)])
    scale = points.std(axis=0)
    distances = np.linalg.norm((points - np.array(found["centres"])[labels]) / scale, axis=1)
    expected = np.column_stack([distances, silhouette_samples(points / scale, labels)])
    assert details("out.csv") == pytest.approx(expected)
    run("t.csv --model m.json -o new.csv --details")
    run("out.csv --classes voronoi_class --predict t.csv -o rule.csv --details")
    assert details("new.csv") == pytest.approx(expected)
    assert details("rule.csv") == pytest.approx(expected)


@pytest.mark.parametrize("text", STYLES.values(), ids=STYLES)
def test_details_neither_count_nor_pile_up_nor_go_stale(run, text):
    Path("t.csv").write_bytes(text.encode())
    first = run("t.csv -k 2 -o a.csv --details --profile --json")
    again = run("a.csv -k 2 -o b.csv --details --profile --json")
    for field in ("n", "columns", "J_W", "explained_by_column"):
        assert again[field] == first[field]
    assert Path("b.csv").read_bytes() == Path("a.csv").read_bytes()
    assert (details("a.csv").shape, details("a.csv")[:, 1].min() > 0.5) == ((5, 2), True)
    run("a.csv -k 3 -o c.csv")
    run("t.csv -k 3 -o d.csv")
    assert Path("c.csv").read_bytes() == Path("d.csv").read_bytes()


def test_one_class_has_no_silhouette_and_details_need_a_file(run):
    run("t.csv -k 1 -o out.csv --details", t="x,y\n0,0\n6,8\n")
    assert Path("out.csv").read_text().split()[1:] == ["0,0,5,,1", "6,8,5,,1"]
    assert "-o" in run("t.csv -k 1 --details")


def test_added_and_removed_rows_keep_their_own_details(tmp_path):
    (tmp_path / "t.csv").write_text("x;y\n1,5;1\n2;2\n3;3\n")
    sheet, added = Sheet(read_table(tmp_path / "t.csv")).without_rows([1]).with_rows_added(2)
    sheet = sheet.with_numbers(added[:1], [0, 1], [4, 4])
    values = np.array([[0.5, -0.25], [2, 0], [3, 1]])
    write_table(
        tmp_path / "t.csv", sheet, Classes(np.array([0, 2, 3]), np.array([0, 1, 1]), None, values)
    )
    rows = ["1,5;1;0,5;-0,25;1", "3;3;2;0;2", "4;4;3;1;2", ";;;;"]
    assert (tmp_path / "t.csv").read_text().split()[1:] == rows
