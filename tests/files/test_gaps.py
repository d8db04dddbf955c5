import numpy as np
import pytest

from voronoi_gui.files import (
    Gaps,
    Sheet,
    Workspace,
    parse_table,
    read_workspace,
    write_table,
    write_workspace,
)
from voronoi_gui.files.detect import excerpt
from voronoi_gui.files.workspace import archive

TEXT = "s,a,b\np,1,10\nq,,20\nr,7,NA\nt,,\nu,3,7\nv,5,40\nTotal,16,77\n"


def with_gaps_in(*rows_by_column, code="", n=100):
    values = np.random.default_rng(0).normal(9, 2, (n, len(rows_by_column))).round(2).astype(object)
    for column, rows in enumerate(rows_by_column):
        values[list(rows), column] = code
    header = ",".join("abcdefghijklmnopqrstuvw"[: values.shape[1]])
    return Sheet(parse_table("\n".join([header, *(",".join(map(str, row)) for row in values)])))


def test_codes_are_added_and_cleared():
    gaps = Gaps().with_code("-999").with_code(" NULL", 1).with_code(7, 1)
    assert (gaps.codes(0), gaps.codes(1)) == ((-999,), (-999, 7, "NULL"))
    cleared = gaps.without_codes(1)
    assert (cleared.codes(0), cleared.codes(1)) == ((-999,), ())
    assert cleared.with_code(-999).codes(1) == (-999,)
    assert {gaps.with_fill().without_codes(), Gaps(fill=True)} == {Gaps(fill=True)}


@pytest.mark.usefixtures("either_parser")
def test_filling_revives_no_totals_and_no_empty_row(tmp_path):
    sheet = Sheet(parse_table(TEXT)).with_gaps(Gaps(fill=True).with_code(7, 2))
    rows, points = sheet.points([1, 2])
    assert rows.tolist() == [0, 1, 2, 4, 5]
    assert points.tolist() == [[1, 10], [4, 20], [7, 20], [3, 20], [5, 40]]
    write_table(tmp_path / "out.csv", sheet)
    assert (tmp_path / "out.csv").read_text() == TEXT


def test_edits_honour_codes_and_filling():
    sheet = Sheet(parse_table(TEXT)).with_texts({(0, 1): "-5", (3, 2): "1"})
    gaps = Gaps().with_code(-5)
    assert sheet.with_gaps(gaps).patch([1, 2])[1].tolist() == []
    assert sheet.with_gaps(gaps.with_fill()).patch([1, 2])[2].tolist() == [[4, 10], [4, 1]]


@pytest.mark.usefixtures("either_parser")
def test_blame_and_values_follow_the_edits():
    sheet, added = Sheet(parse_table(TEXT)).with_rows_added(1)
    sheet = sheet.with_texts({(1, 1): "2", (added[0], 1): "9"}).without_rows([0])
    skipped = sheet.rows_other_than(sheet.points([1, 2])[0])
    assert list(sheet.blame(skipped, [1, 2]).items()) == [(2, 3), (1, 1)]
    np.testing.assert_array_equal(sheet.values(1), [np.nan, 2, 7, np.nan, 3, 5, np.nan, 9])


def test_a_text_code_is_no_class_and_no_word():
    sheet = Sheet(parse_table("a,b,c\n1,2,x\n2,none given,y\n3,none given,none given"))
    coded = sheet.with_gaps(sheet.gaps.with_code("none given"))
    assert (sheet.numeric_columns, coded.numeric_columns) == ((0,), (0, 1))
    assert coded.categories(2)[1] == ["x", "y"]


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        (([], [], range(10)), (0, 1, 2)),
        (([], [], range(11)), (0, 1)),
        (([], range(40)), (0, 1)),
        ((range(30), range(30, 50), range(50, 65)), (1, 2)),
        (([], range(20), range(20), range(20)), (0, 1, 2, 3)),
        ([range(7 * column, 7 * column + 7) for column in range(9)], (0, 1, 2, 3, 4)),
    ],
)
def test_gappy_columns(rows, kept):
    assert with_gaps_in(*rows).measurement_columns == kept


def test_gappy_columns_follow_the_gaps():
    sheet = with_gaps_in([], [], range(30), range(70), code=-999)
    assert (sheet.measurement_columns, sheet.role(2)) == ((0, 1), "gappy")
    assert sheet.with_gaps(sheet.gaps.with_fill()).measurement_columns == (0, 1, 2)
    cleared = sheet.with_gaps(sheet.gaps.without_codes(3))
    assert cleared.measurement_columns == (0, 1, 3)
    assert [(j.overrule, j.columns) for j in cleared.judgements] == [
        ("missing", (2,)),
        ("fill", (2,)),
    ]


@pytest.mark.usefixtures("as_if_large")
def test_a_large_table_is_judged_from_parts_all_over_it(monkeypatch):
    monkeypatch.setattr(excerpt, "_WHOLE_BYTES", 0)
    monkeypatch.setattr(excerpt, "_EXCERPT_BYTES", 8000)
    sheet = with_gaps_in([], [], range(4000, 5000), code=-999, n=5000)
    assert len(sheet.table.excerpt.rows) < 1000
    assert (sheet.measurement_columns, sheet.gaps.codes(2)) == ((0, 1), (-999,))


def test_a_workspace_keeps_judgements_and_gaps(tmp_path):
    sheet = with_gaps_in([3], [], range(30), code=-999)
    sheet = sheet.with_gaps(sheet.gaps.with_code("x").without_codes(1).with_fill())
    write_workspace(tmp_path / "a.voronoi", Workspace(sheet))
    back = read_workspace(tmp_path / "a.voronoi").sheet
    assert (back.gaps, back.table.layout) == (sheet.gaps, sheet.table.layout)
    assert back.table.judgements == sheet.table.judgements != ()


def test_a_version_1_workspace_is_not_judged_anew(tmp_path, monkeypatch):
    sheet = Sheet(parse_table("lat,lon,v\n1,2,5\n3 S,4,6\n5,6,-999\n7,8,7\n7,8,8\n"))
    assert (sheet.map_columns, sheet.points([0, 2])[0].tolist()) == ((1, 0), [0, 1, 3, 4])
    with monkeypatch.context() as past:
        past.setattr(archive, "VERSION", 1)
        write_workspace(tmp_path / "a.voronoi", Workspace(sheet))
    back = read_workspace(tmp_path / "a.voronoi").sheet
    assert (back.map_columns, back.points([0, 2])[0].tolist()) == (None, [0, 2, 3, 4])
    assert not back.judgements
