"""Which columns are measurements, and which codes mean "missing": each kind and its near misses."""

import json
from pathlib import Path

import numpy as np
import pytest

from voronoi_gui.files import Classes, Sheet, parse_table, read_table, write_table

CASES = Path(__file__).parents[1] / "cases" / "tables"
EXPECTED = json.loads((CASES / "expected.json").read_text())
N = 60
random = np.random.default_rng(1)
A, B = random.normal(15, 4, (2, N)).round(1)
ROWS = np.arange(N)


def whole(low, high):
    return random.integers(low, high + 1, N)


def unique(low, high):
    return low + random.choice(high - low, N, replace=False)


def sheet_of(name, values, last=False):
    """The values beside two plain measurements. With no name, the table has no header."""
    rows = [[name, "a", "b"]] * (name is not None) + list(zip(values, A, B, strict=True))
    rows = [[*row[1:], row[0]] if last else row for row in rows]
    return Sheet(parse_table("\n".join(",".join(map(str, row)) for row in rows)))


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize("name", [n for n in EXPECTED if n.endswith((".csv", ".tsv", ".txt"))])
def test_the_cases_before_and_after_saving(name, tmp_path):
    sheet, expected = Sheet(read_table(CASES / name)), EXPECTED[name]
    rows, _ = sheet.points(sheet.measurement_columns)
    write_table(tmp_path / "out.csv", sheet, Classes(rows, rows % 2))
    again = Sheet(read_table(tmp_path / "out.csv"))
    assert again.names[:-1] == sheet.names
    for each in (sheet, again):
        rows, points = each.points(each.measurement_columns)
        assert len(rows) == expected["n"]
        assert points.mean(axis=0).tolist() == pytest.approx(expected["means"])
        names = [each.names[column] for column in each.measurement_columns]
        assert names == expected.get("columns", names)


NOT_MEASUREMENTS = {
    "identifier": [
        *((name, unique(100, 90_000)) for name in ("CUSTID", "geonameid", "patid", "OrderNo")),
        *((name, unique(100, 90_000)) for name in ("customer", "Account Number", "ref", "SEQN")),
        *((name, unique(100, 90_000)) for name in ("IDCLIENT", "CONSUMERKEY")),
        (None, unique(60_000, 9_000_000)),
        (None, 1000 + np.cumsum(whole(1, 3))),
        ("userid", whole(1, 20)),
        ("foo", random.permutation(N) + 500),
        ("foo", np.sort(unique(1, 70))),
        ("foo", unique(10**9, 9 * 10**9)),
        (None, unique(3_423_310_000, 3_423_315_000)),
        (None, unique(10**7, 10**8 - 1)),
    ],
    "code": [
        *((name, whole(10_000, 99_999)) for name in ("ZIP", "postal_code", "PLZ", "admin1code")),
        *((name, unique(5 * 10**8, 9 * 10**8)) for name in ("Phone Number", "tel", "mobile")),
        ("foo", [f"+48{value}" for value in whole(5 * 10**8, 5 * 10**8 + 30)]),
        ("devices", random.choice(['"3,1"', '"2,3"', "1", "2"], N)),
        ("devices", random.choice(['"1,3"', '"2,4,5"', "2", ""], N)),
        (
            "devices",
            random.choice(["1", "3", *(f'"{a},{a + b}"' for a in (1, 2, 3) for b in (1, 2))], N),
        ),
    ],
    "time": [
        ("foo", np.sort(whole(1_600_000_000, 1_700_000_000))),
        ("foo", whole(1_600_000_000, 1_700_000_000) + 0.25),
        (None, whole(1_600_000_000, 1_700_000_000) * 1000),
        ("created_at", whole(800_000_000, 900_000_000)),
        ("foo", whole(2020, 2023) * 10_000 + whole(1, 12) * 100 + whole(1, 28)),
        ("period", whole(2020, 2023) * 100 + whole(1, 12)),
        ("Order Date", whole(44_000, 45_000)),
        ("dep_time", whole(5, 23) * 100 + whole(0, 59)),
        ("date", 2020 + ROWS / 12),
        ("timestamp", ROWS / 4),
        ("hour", whole(0, 23)),
    ],
    "class": [
        (None, ROWS // 20),
        (None, ROWS % 4 + 1),
        (None, whole(0, 1) * 2 - 1),
        (None, np.digitize(A, [12, 15, 18])),
        (None, random.permutation(ROWS % 4)),
        ("Y", whole(1, 4)),
        ("cultivar", whole(1, 3)),
    ],
}


@pytest.mark.parametrize(
    ("role", "name", "values"),
    [(role, *case) for role, cases in NOT_MEASUREMENTS.items() for case in cases],
)
def test_what_is_no_measurement_is_left_out_and_told(role, name, values):
    sheet = sheet_of(name, values)
    assert (sheet.role(0), sheet.measurement_columns) == (role, (1, 2))
    assert [(j.columns, j.overrule) for j in sheet.table.judgements] == [((0,), "columns")]


@pytest.mark.parametrize("last", [False, True])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, unique(100, 900)) for name in ("humid", "amount paid", "uric_acid", "Madrid")),
        *((name, unique(100, 9000)) for name in ("phone calls", "lines of code", "target")),
        *((name, unique(10**9, 14 * 10**8)) for name in ("population", "revenue", "2020")),
        ("pupils per class", whole(15, 30)),
        ("age", ROWS + 18),
        ("age", [*whole(18, 70)[1:], 99]),
        ("visits", np.sort(unique(100, 900))),
        ("foo", np.cumsum(whole(1, 9))),
        ("foo", ROWS * 5),
        ("time", whole(100, 2300)),
        ("days to date", whole(10_000, 20_000)),
        ("bedrooms", ROWS // 20 + 1),
        (None, unique(20_000, 90_000)),
        (None, whole(1, 5)),
        (None, random.poisson(1.5, N)),
        ("price", random.choice([99, 199, 299, 499, 999], N)),
        ("price", [*random.choice([199, 299, 499, 999, 1499], N - 2), 9999, 9999]),
        ("price", [*whole(100, 900)[2:], 999, 999]),
        ("rain", np.where(ROWS % 3, 0, A + 100)),
        ("change", whole(-1, 30)),
        ("vote", whole(-1, 1)),
        ("return", [*whole(-90, 80)[3:], -100, -100, -100]),
        ("balance", [*whole(-900, 5000)[1:], -999]),
        ("outlier", [*A[1:], -5000]),
        ("dose", random.choice([1, 2, 5, 10, 1000], N)),
        ("comma", [f'"{value}"'.replace(".", ",") for value in A / 2]),
        ("share", [f'"0,{value}"' for value in whole(1, 9)]),
    ],
)
def test_near_misses_are_measurements_with_nothing_to_tell(name, values, last):
    sheet = sheet_of(name, values, last)
    assert len(sheet.points(sheet.measurement_columns)[0]) == N
    assert sheet.measurement_columns == (0, 1, 2)
    assert {judgement.rule for judgement in sheet.judgements} <= {"numbers-as-names"}


@pytest.mark.parametrize(
    ("rest", "codes"),
    [
        (A, [-999]),
        (A, [9999]),
        (A, [-99.9]),
        (A, [-999.25]),
        (A, [-200, -200]),
        (A, [-127, -127]),
        (A - 15, [-9999, -888, -888, 999.9]),
        (A, [-3.4028235e38] * 2),
        (whole(1, 5), [99]),
        (whole(1, 5), [-9, -9]),
        (whole(18, 80), [997, 998, 999]),
        (whole(1990, 2020), [-1, -1]),
        (whole(10_000, 90_000), [-999]),
    ],
)
def test_codes_far_from_the_rest_are_missing(rest, codes):
    sheet = sheet_of("v", [*codes, *rest[len(codes) :]])
    assert sheet.points([0, 1])[0].tolist() == list(range(len(codes), N))
    assert set(sheet.gaps.codes(0)) == set(codes)
    assert {judgement.overrule for judgement in sheet.judgements} == {"missing"}


def test_a_column_of_nothing_but_a_code_is_empty():
    assert sheet_of("v", [-999] * N).measurement_columns == (1, 2)


def test_a_rare_code_is_found_in_a_long_table():
    sheet = Sheet(parse_table("a,b\n" + "1,2\n3,5\n" * 20_000 + "-999,1\n" + "2,2\n" * 9999))
    assert sheet.rows_other_than(sheet.points([0, 1])[0]).tolist() == [40_000]


def test_columns_left_out_for_one_reason_share_a_judgement():
    sheet = Sheet(parse_table("user_id,a,shop_id,b,c\n" + "7,1.5,8,2,5\n7,2.5,9,3,5\n"))
    (judgement,) = sheet.judgements
    assert judgement.what == "Left out the columns 'user_id' and 'shop_id'."
    assert [sheet.role(column) for column in (1, 2, 4)] == ["measurement", "identifier", "constant"]


@pytest.mark.parametrize(
    ("header", "cells", "label"),
    [
        ("code,name", "C{0},Town {0}", "Town 3"),
        ("kind,who", "a,C{0}", "C3"),
        ("kind,day", "a,2024-01-{0}", ""),
        ("kind,notes", "a,seen {0} times", ""),
    ],
)
def test_a_text_column_of_names_labels_the_rows(header, cells, label):
    rows = "".join(f"{cells.format(row)},{row}.5\n" for row in range(9))
    sheet = Sheet(parse_table(f"{header},v\n{rows}"))
    assert ("" if sheet.label_column is None else sheet.text(3, sheet.label_column)) == label


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        *((h, True) for h in ("x,y", "X,Y,Z", "x (m),y (m)", "pos_x,pos_y", "xCoord,yCoord", "")),
        *((h, True) for h in ("Easting,Northing", "easting,northing,elevation", "x,z", "lat,lon")),
        *((h, False) for h in ("x,income", "x1,x2", "age_x,income_y", "x,y,price", "height,depth")),
    ],
)
def test_coordinates(header, expected):
    width = max(header.count(",") + 1, 2)
    sheet = Sheet(parse_table(header + "\n" + ",".join(["1.5", "2", "7"][:width])))
    assert sheet.are_coordinates(range(width)) is expected
