import math

import pytest

from voronoi_gui.files import Classes, Sheet, parse_table, read_table, write_table

BODY = "p,1.5,2\nq,3,4.5\nr,5,6\n"
NEAR = "p,1987,2034\nq,2011,1950\nr,2040,1999\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Output,,\nIn tonnes,,\n,2020,2021\n" + BODY, ["2020", "2021"]),
        ("Source,Bank\nEdition,2024\n\nland,1990,2000\n" + BODY, ["1990", "2000"]),
        (",Output,\ncountry,2020,2021\n" + BODY, ["2020", "2021"]),
        ("country,Output,\n,2020,2021\n" + BODY, ["Output 2020", "Output 2021"]),
        ("country,2015,2021\n" + NEAR, ["2015", "2021"]),
        ("foo,2020,2021\np,1987,2534\nq,1411,1950\nr,2040,1999\n", ["2020", "2021"]),
        ("s,size,2021\n" + BODY, ["size", "2021"]),
        ("1850,1860\n1,2\n3,4\n5,6\n", ["1850", "1860"]),
        ("s,born,died\no,2019,2020\np,1987,2034\nq,2011,1950\n", ["born", "died"]),
        ("o,2019,2020\np,1987,1999\nq,2011,2015\n", ["column 2", "column 3"]),
        ("s,year\n\nPoland,2019\n\nSpain,2020\n\nChad,2020\n", ["year"]),
        ("Poland,1990,2000\nSpain,1985,1999\nChad,2001,2002\n", ["column 2", "column 3"]),
        (
            ",a,,b,\ns,2020,2021,2020,2021\np,1,2,3,4\nq,5,5,7,8\nr,2,3,1,1\n",
            ["a 2020", "a 2021", "b 2020", "b 2021"],
        ),
        ("country,2020.0,2021 p\n" + BODY, ["2020.0", "2021 p"]),
        ("s,100m,400m\n" + BODY, ["100m", "400m"]),
        ("s,2B,HR\n" + BODY, ["2B", "HR"]),
        ("s,left,right\n,x,x\n" + BODY, ["left", "right"]),
        (",left,right\ns,x,x\n" + BODY, ["left", "right"]),
        ("s,size,\n,min,max\n" + BODY, ["size min", "size max"]),
        (",v,v\n,mean,std\nkey,,\n" + BODY, ["mean", "std"]),
        ("s,a,b\nName,Length of it,Width of it\n,cm,cm\n" + BODY, ["a", "b"]),
        ("far,long\nHow far?,How long?\n1,2\n5,4\n3,6\n", ["far", "long"]),
        (
            "Trial\nA,,,\nold,,new,\nx,y,x,y\n1,2,3,4\n5,5,7,8\n2,3,1,1\n",
            ["old x", "old y", "new x", "new y"],
        ),
        (
            ",A,,B,\n,old,new,old,new\ns,v,v,v,v\np,1,2,3,4\nq,5,5,7,8\nr,2,3,1,1\n",
            ["A old", "A new", "B old", "B new"],
        ),
        ("a\tb\n1\t\t2\n5\t4\n3\t\t\t6\n", ["a", "b"]),
        ("a\t\tb\n1\t2\n5\t4\n3\t6\n", ["a", "b"]),
        ("seed length\tseed width\n1\t2\n5\t\t4\n3\t6\n", ["seed length", "seed width"]),
    ],
)
def test_headers_before_and_after_saving(text, names, tmp_path):
    sheet = Sheet(parse_table(text))
    rows, points = sheet.points(sheet.measurement_columns)
    write_table(tmp_path / "out.csv", sheet, Classes(rows, rows % 2))
    for each in (sheet, Sheet(read_table(tmp_path / "out.csv"))):
        assert [each.names[column] for column in each.measurement_columns] == names
        assert each.n_rows == len(rows) == 3
        assert each.points(each.measurement_columns)[1].tolist() == points.tolist()


def test_an_empty_cell_between_tabs_is_a_gap():
    assert parse_table("a\tb\tc\n1\t\t3\n4\t5\t\n7\t8\t9").points([0, 2])[0].tolist() == [0, 2]


def test_a_row_with_a_doubled_tab_is_never_misread():
    table = parse_table("s\ta\tb\nNew York\t1\t2\nSan Jose\t\t3\t4\nEl Paso\t5\t6")
    assert table.points([2])[1].tolist() == [[2], [6]]


def test_an_extra_number_in_a_filled_out_row_is_no_slip(tmp_path):
    sheet = Sheet(parse_table("x,y,\n1,2,\n3,4,5\n6,7,\n"))
    rows, _ = sheet.points([0, 1])
    write_table(tmp_path / "out.csv", sheet, Classes(rows, rows))
    assert rows.tolist() == read_table(tmp_path / "out.csv").points([0, 1])[0].tolist() == [0, 1, 2]


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("v", "5.3 p|6 bu|7|: c|8 s", [5.3, 6, 7, None, 8]),
        ("v", "5,3 e|6,1*|7 (p)", [5.3, 6.1, 7]),
        ("v", "1.5 b|900", [1.5, 900]),
        ("v", "8.2M|900|12k|-1.5 bn", [8.2e6, 900, 12e3, -1.5e9]),
        ("v", "900|800|700|1.5M", [900, 800, 700, 1.5e6]),
        ("v", "1.5M|2M", [1.5e6, 2e6]),
        ("v", "€1.5M|€565K|€0", [1.5e6, 565e3, 0]),
        ("v", "$1.5m|$2m", [1.5e6, 2e6]),
        ("v", "1,5 mln|300 tys.|12", [1.5e6, 3e5, 12]),
        ("v", "1.5m|900k", [1.5e6, 9e5]),
        ("v", "100 DR|50 CR", [-100, 50]),
        ("v", "12%|15%|0.2", [0.12, 0.15, 0.2]),
        ("v", "12%|15%|20", [12, 15, 20]),
        ("v", "1.5 kg|2 kg|500 g", [1.5, 2, 0.5]),
        ("v", "90 s|30 s|2 min", [90, 30, 120]),
        ("v", "1.5m|2m|90cm", [1.5, 2, 0.9]),
        ("v", "1.5 kg|2 kg|900", [None, None, 900]),
        ("v", "12|13|14|12A|12B", [12, 13, 14, None, None]),
        ("v", "300 K|280 K", [300, 280]),
        ("temp", "300K|280K", [300, 280]),
        ("v", "1.75m|1.8m|1.6", [1.75, 1.8, 1.6]),
        ("power", "70.5 W|60 W", [70.5, 60]),
        ("v", "21.5°C|-3°C", [21.5, -3]),
        ("v", "70.5 W|60 E", [-70.5, 60]),
    ],
)
def test_suffixes(name, cells, values):
    table = parse_table(f"{name};w\n" + "".join(f"{cell};1\n" for cell in cells.split("|")))
    assert [None if math.isnan(x) else x for x in Sheet(table).values(0)] == values


@pytest.mark.parametrize(
    ("foot", "n"),
    [
        ("Max,2,3", 4),
        ("Max,9,9", 4),
        ("Min,2,3", 4),
        ("SD,4,9", 4),
        ("Soma,2,3", 4),
        ("Soma,9.5,12.5", 3),
        ("Max,5,6", 3),
        ("Min,1.5,2\nMax,5,6\nSD,1.76,2.02", 3),
    ],
)
def test_a_last_row_is_a_summary_only_if_its_values_are(foot, n):
    assert len(parse_table("s,a,b\n" + BODY + foot).points([1, 2])[0]) == n
