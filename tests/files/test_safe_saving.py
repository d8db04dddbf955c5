"""A save changes what it says it does, and nothing else."""

import os

import numpy as np
import pytest

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import (
    Classes,
    SaveReport,
    Sheet,
    Table,
    check_table_target,
    parse_table,
    read_table,
    write_rows,
    write_table,
)

NAMES = [
    ["oak", "Total"],
    ["Mean", "Razem"],
    ["1,5", "2,25"],
    ["1,234", "1.234"],
    ["1.1", "1.10"],
    ["7", "m"],
    ["kg", "(mm)"],
    ["a;1;2;3", "4|5|6,7,8"],
    ['5" pipe', '"a" \\"'],
    ["=A1", "'=A1"],
    ['"=1"&"2"', "＠x"],
    ["# two words", "-"],
    ["żółć", "長さ"],
    ["voronoi_class", "1 234"],
]
TABLES = [
    "x,y\n1,2\n3,4\nNA,1\n4,6\n",
    "1,2\n3,4\n4,6\n",
    "x;y\n1.234;2,5\n3;4\n4;6\n",
    "1.5 2\n3 4\n4 6\n",
    "# x y\n1.5 2\n3 4\n4 6\n",
    '"x" "y"\n"a" 1.5 2\n"b" 3 4\n"c" 4 6\n',
    "a\t1.5\t2\nb\t3\t4\nc\t4\t6\n",
    "Survey\ns,x,y\n,mm,kg\na,1,2\nb,3,4\nc,5,6\nTotal,9,12\n",
    "x\n1.5\n3\n4\n",
]


@pytest.mark.parametrize("text", TABLES)
def test_class_names_come_back_and_change_nothing_else(tmp_path, text):
    sheet = Sheet(parse_table(text))
    rows, points = sheet.points(sheet.measurement_columns)
    labels = np.arange(len(rows)) % 2
    for names in [*NAMES, *(names[::-1] for names in NAMES)]:
        write_table(tmp_path / "out.csv", sheet, Classes(rows, labels, names))
        again = Sheet(read_table(tmp_path / "out.csv"))
        assert again.names == (*sheet.names, "voronoi_class"), names
        assert again.measurement_columns == sheet.measurement_columns, names
        assert again.table.layout.misfits == sheet.table.layout.misfits, names
        assert again.points(again.measurement_columns)[1].tolist() == points.tolist(), names
        codes, found = again.categories(again.class_column)
        assert [found[code] for code in codes[rows]] == [names[label] for label in labels]


def test_accents_in_class_names_come_back_from_a_code_page(file):
    path = file("µm;°C\n1;2\n3;4\n".encode("cp1252"))
    write_table(path, Sheet(read_table(path)), Classes(np.arange(2), np.arange(2), ["å", "è"]))
    once, again = path.read_bytes(), Sheet(read_table(path))
    assert (again.names[:2], again.categories(2)[1]) == (("µm", "°C"), ["å", "è"])
    write_table(path, again)
    assert path.read_bytes() == once


def test_a_new_table_saved_as_tsv_has_tabs(tmp_path):
    write_table(tmp_path / "out.tsv", Sheet(Table.of_columns({"x": np.ones(1), "s": ["a,b"]})))
    assert (tmp_path / "out.tsv").read_text() == 'x\ts\n1\t"a,b"\n'


def test_added_rows_go_above_the_totals_but_below_a_subtotal(tmp_path):
    lines = ["s,x", "a,1", "b,2", "Subtotal,3", "c,4", "Total,7", "Source: us"]
    sheet, added = Sheet(parse_table("\n".join(lines))).with_rows_added(1)
    write_table(tmp_path / "out.csv", sheet.with_numbers(added, [1], [[9]]))
    assert (tmp_path / "out.csv").read_text().splitlines() == [*lines[:5], ",9", *lines[5:]]


def test_the_widest_table_reopens_with_its_classes(file, tmp_path):
    sheet = Sheet(read_table(file((",".join(["1.5"] * 2000) + "\n") * 2)))
    write_table(tmp_path / "out.csv", sheet, Classes(np.arange(2), np.arange(2)))
    assert Sheet(read_table(tmp_path / "out.csv")).class_column == 2000
    with pytest.raises(InputError, match="2,001 columns; the limit is 2,000"):
        read_table(file(",".join(["1.5"] * 2001)))


def test_the_report_counts_real_changes(tmp_path):
    text = "s,x,y\na,-1.50,2\nb,3,4\n=gone,5,6\n=kept,7,8\n'=old,9,9\n007,1,1\n"
    sheet, added = Sheet(parse_table(text)).with_rows_added(2)
    sheet = sheet.with_numbers([0, 1, 2, 6], [1, 2], [[-1.5, 2], [0, 0], [0, 0], [1, 1]])
    sheet = sheet.with_texts({(4, 0): "=old", (5, 0): "7", (6, 0): "@new"})
    classes = Classes(np.array([0, 1, 6]), np.array([0, 1, 0]), ["-a", "b"])
    report = write_table(tmp_path / "out.csv", sheet.without_rows([2, added[1]]), classes)
    assert report == SaveReport(added=1, changed=2, removed=1, guarded=4)
    assert (tmp_path / "out.csv").read_text().split()[1] == "a,-1.50,2,'-a"
    assert write_rows(tmp_path / "out.tsv", ["=a", "b"], [["@c", -1.0]]) == SaveReport(guarded=2)
    assert (tmp_path / "out.tsv").read_text() == "'=a\tb\n'@c\t-1\n"


@pytest.mark.parametrize("cell", ["＝A1", "＠SUM(A1)", "＋a", "－a", '"=1"&"2"', '""=1+1'])
def test_disguised_formulas_are_guarded(tmp_path, cell):
    path = tmp_path / "out.csv"
    assert write_table(path, Sheet(parse_table(f"s,x,y\n{cell},－1,2\n"))).guarded == 1
    assert path.read_text("utf-8") == f"s,x,y\n'{cell},－1,2\n"
    again = Sheet(read_table(path))
    assert (again.text(0, 0), write_table(path, again).guarded) == (cell, 0)


def test_rows_that_another_program_adds_while_saving_are_kept(file):
    path = file("x,y\n1,2\n")
    table = read_table(path)

    class Meddling(Progress):
        def report(self, *_):
            path.write_text("x,y\n1,2\n3,4\n")

    with pytest.raises(InputError, match="changed by another program"):
        write_table(path, Sheet(table), progress=Meddling(), expected_stamp=table.stamp)
    assert [each.read_text() for each in path.parent.iterdir()] == ["x,y\n1,2\n3,4\n"]
    table = read_table(path)
    assert write_table(path, Sheet(table).without_rows([0]), expected_stamp=table.stamp).removed


def test_only_the_endings_of_tables_are_written(file, tmp_path):
    for name in ("a.CSV", "a.tsv", "a.txt", "a.tab", "a.dat", "a.data", "a", "lecture 2.1"):
        check_table_target(tmp_path / name)
    for name in ("a.xlsx", "a.geojson", "a.voronoi", "a.json", "a.parquet", "a.csv.gz", "a.png"):
        with pytest.raises(InputError, match=r"\.csv"):
            check_table_target(tmp_path / name)
    with pytest.raises(InputError, match=r"as \.arff"):
        check_table_target(tmp_path / "a.arff", source=tmp_path / "a.arff")
    path = file("1 2\n3 4\n", "points.xy")
    write_table(path, Sheet(read_table(path)).without_rows([0]))
    assert path.read_text() == "3 4\n"


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give files away")
def test_the_owner_and_group_are_kept(file):
    path = file("1,2\n")
    os.chown(path, 1234, 5678)
    write_table(path, Sheet(read_table(path)))
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)
