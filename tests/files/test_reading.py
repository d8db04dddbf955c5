import json
from pathlib import Path

import numpy as np
import pytest

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.files import (
    AmbiguousFile,
    ReadOptions,
    Sheet,
    options,
    parse_number,
    parse_table,
    preview_table,
    read_table,
    stamp_of,
)
from voronoi_gui.files.delimited import streaming

CASES = Path(__file__).parents[1] / "cases" / "csv"
EXPECTED = json.loads((CASES / "expected.json").read_text())


def summary(table):
    """The names of the measurements, their points, and the lines that are skipped."""
    sheet = Sheet(table)
    columns = sheet.measurement_columns
    skipped = sheet.line_numbers(sheet.rows_other_than(sheet.points(columns)[0])).tolist()
    return [sheet.names[c] for c in columns], sheet.points(columns)[1].tolist(), skipped


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize("path", sorted(CASES.glob("*.csv")), ids=lambda path: path.stem)
def test_the_cases(path):
    _, points, skipped = summary(read_table(path))
    assert points == EXPECTED["points"]
    assert len(skipped) == EXPECTED["skipped"].get(path.stem, 0)


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(
    "text",
    [
        "x,y\r1.5,-2\r1234,4\r",
        "x,y\r\r\n1.5,-2\r\n1234,4\n",
        "x, y\n1.5, -2\n1234, 4",
        "x|y\n1.5|-2\n1234|4",
        "| x | y |\n|---|---|\n| 1.5 | -2 |\n| 1234 | 4 |",
        "```csv\nx,y\n1.5,-2\n1234,4\n```",
        "x y\n1,5 -2\n1234 4",
        "x;y\n1,5;-2\n1.234;4",
        "x;y\n1,5;−2\n1\xa0234;４",
        "x;y\n1.5;(2)\n1'234;+4",
        'x,y\n1.5,2-\n"1,234",4e0',
        "x,y\n$1.50,-2 kg\n$1234,4 kg",
        "# x y\n1.5e+00 -2.0e+00\n1.234e+03 4.0e+00",
        ",x,y\n0,1.5,-2\n1,1234,4",
        "x y\n1 1.5 -2\n2 1234 4",
        "x,y\n(mm),[kg]\n1.5,-2\n1234,4",
        "x,y\nm,kg\n1.5,-2\n1234,4",
        "x,y\n-,-\n1.5,-2\n1234,4",
        "Survey, May\nx,y\n1.5,-2\n1234,4",
        "Survey A\n\n1.5,-2\n1234,4",
        "Exported,2024\nRows,2\n\nsite,x,y\na,1.5,-2\nb,1234,4",
        ",place,\nsite,x,y\na,1.5,-2\nb,1234,4",
        "Title,,\n,,\n,x,y\n,1.5,-2\n,,\n,1234,4\n,,\n",
        "x,y\n1.5,-2\n# 7,7\n   \n1234,4",
        'part,x,y\n5" pipe,1.5,-2\n6" pipe,1234,4',
        'note,x,y\n"one,\n""two""",1.5,-2\n#2,1234,4',
        "(1.5, -2) (1234, 4)",
    ],
)
def test_ways_of_writing_one_table(text):
    assert summary(parse_table(text)) == (["x", "y"], [[1.5, -2], [1234, 4]], [])


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("x,y\nNA,1\n1,2\n\ninf,1\n3,4\nabout 5,6\n#N/A,1\n5,6\n7", [2, 5, 7, 8, 10]),
        ("s,x,y\na,1,2\nb,3,4\nc,5,6\nMean,3,4\nRazem:,9,12\nSource: us", [5, 6, 7]),
        ("s,x,y\na,1,2\nb,3,4\nc,5,6\n,9,12", [5]),
        ("s,x,y\na,1,2\nb,3,4\nNorth total,4,6\nc,5,6", [4]),
        ("s,x,y\nTotal,9,12\na,1,2\nb,3,4\nc,5,6", [2]),
        ("s,x,y\nShell,1,2\nTotal,3,4\nBP,5,6", []),
        ("quality,x,y\naverage,1,2\ngood,3,4\naverage,5,6", []),
        ('s,x,y\n"two\nlines",1,2\nb,,4\nb,3,4\nc,5,6', [4]),
        ("x,y\n1,2\n1,234.5,0.5\n3,4\n5,6", [3]),
    ],
)
def test_skipped_rows_are_listed_by_line(text, lines):
    assert summary(parse_table(text))[1:] == ([[1, 2], [3, 4], [5, 6]], lines)


def test_a_short_row_among_blanks_is_skipped_whatever_the_columns():
    rows, _ = parse_table("x y z\n1 2 3\n4   6\n7 8 9").points([0, 1])
    assert rows.tolist() == [0, 2]


def test_titles_and_comments_are_listed():
    table = parse_table("sep=,\nSurvey\n\nx,y\nmm,kg\n1,2\n# rain\n3,4")
    assert table.remark_lines.tolist() == [2, 5, 7]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("x,y\n1,5\n2,7\n3,1", ["x", "y"]),
        ("t,v\n1,5\n2,7\n3,1", ["t", "v"]),
        ("x,y,z\n1,5,2\n2,7,9\n3,1,4", ["x", "y", "z"]),
        ("t,u,v\n1,5,2\n2,7,9\n3,1,4", ["u", "v"]),
        ("CustomerID,a,b,label,voronoi_class\n17,5,2,1,1\n4,7,9,1,2", ["a", "b"]),
        ("Lp.;waga;wzrost\n1;5;2\n3;7;9", ["waga", "wzrost"]),
        ("mass,length,year\n5,2,2007\n7,9,2007", ["mass", "length"]),
        ("year,price\n2007,5\n2009,7", ["year", "price"]),
        ("place,a,b\n00501,5,2\n10001,7,9", ["a", "b"]),
        ("NO,Na,target\n0.5,5,2.5\n0.7,7,9.1", ["NO", "Na", "target"]),
        ("country,2019,2020\na,1,2\nb,3,4", ["2019", "2020"]),
        (",0,1\n0,1.5,2.5\n1,3.5,4.5", ["0", "1"]),
        ("x (mm) y (mm)\n1 2\n3 4", ["x (mm)", "y (mm)"]),
        ("a,a,size <5mm\n5,2,1\n7,9,8", ["a", "a (2)", "size <5mm"]),
    ],
)
def test_measurements(text, names):
    assert summary(parse_table(text))[0] == names


@pytest.mark.parametrize(
    ("text", "line", "option", "answers"),
    [
        ("x;y\n1,234;2,345", 2, "decimal", {",": [1.234, 2.345], ".": [1234, 2345]}),
        ("x;y\n1.234;2.345", 2, "decimal", {".": [1.234, 2.345], ",": [1234, 2345]}),
        ('x,y\n"1,234",5', 2, "decimal", {",": [1.234, 5], ".": [1234, 5]}),
        ("x\n1,5\n2,25", 2, "separator", {",": [1, 5], ";": [1.5]}),
        ("1,234\n2,345", 1, "separator", {",": [1, 234]}),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(file, text, line, option, answers):
    with pytest.raises(AmbiguousFile, match=f"Line {line}:") as asked:
        read_table(file(text))
    assert asked.value.option == option
    assert preview_table(file(text)).n_rows
    for answer, first in answers.items():
        assert summary(read_table(file(text), ReadOptions(**{option: answer})))[1][0] == first


def test_the_header_can_be_forced_either_way():
    assert summary(parse_table("7,9\n1,2", ReadOptions(header=True))) == (["7", "9"], [[1, 2]], [])
    assert parse_table("a,2019,2020\nb,1,2", ReadOptions(header=False)).n_rows == 2


@pytest.mark.parametrize(
    ("first", "late", "point"),
    [
        ("1,2", "0.1,2.5", [0.1, 2.5]),
        ("1;2", "0,1;1.234", [0.1, 1234]),
        ("1,234;2", "0,5;1", [0.5, 1]),
    ],
)
def test_decimals_that_come_late_are_exact(first, late, point):
    _, points = parse_table(f"{first}\n" * 30_000 + f"{late}\n" + f"{first}\n" * 777).points([0, 1])
    assert points[30_000].tolist() == point


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *(
            ("długość;y °", name)
            for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")
        ),
        *((names, "cp1250") for names in ("długość;szerokość", "waga;płeć", "délka;šířka")),
        *((names, "cp1252") for names in ("Größe;Höhe", "año;tamaño", "élève;âge", "µm;°C")),
        ("длина;ширина", "cp1251"),
    ],
)
def test_encodings(file, names, encoding):
    path = file((names + "\r\n1,5;2" * 500).encode(encoding))
    assert list(read_table(path).names) == names.split(";")


def test_an_encoding_can_be_given(file):
    path = file("長さ,幅\n1,2".encode("shift_jis"))
    assert read_table(path, ReadOptions(encoding="shift_jis")).names == ("長さ", "幅")
    with pytest.raises(InputError, match="not a known text encoding"):
        read_table(path, ReadOptions(encoding="rot13"))


@pytest.mark.usefixtures("as_if_large")
@pytest.mark.parametrize(
    ("newline", "encoding"), [("\n", "cp1250"), ("\r", "utf-8"), ("\r\n", "utf-16")]
)
def test_pages_may_end_anywhere(file, newline, encoding):
    note = f'"błąd{newline}ciężar, płeć"'
    rows = [f"{note if i > 700 and i % 3 == 0 else 'a'},{i}.5,{-i}" for i in range(1500)]
    sheet = Sheet(read_table(file(newline.join(["s,x,y", *rows]).encode(encoding))))
    assert len(sheet.table.pages) > 3
    assert sheet.points([1, 2])[1].tolist() == [[i + 0.5, -i] for i in range(1500)]
    assert sheet.text(1497, 0) == note.strip('"')
    assert sheet.line_numbers([1499, 0]).tolist() == [1501 + 266, 2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\n\n# nothing\n", "no table"),
        (b"Dear Bob, hello\nI have 2 apples\nand 3 pears\nbye now", "not a table"),
        (b'{"a": [1, 2, 3],\n"b": [4, 5, 6]}', "brackets"),
        (b"(1,1)\n(2,2)", "brackets"),
        (b'"x,y"\n"1.5,2"', "one cell"),
        (b"x,y\n1,5,2,25\n3,5,4,5", "Line 2 has 4 cells under 2"),
        (np.random.default_rng(0).bytes(5000), "binary"),
        (b"1," * 2500, "the limit is 2,000"),
        (b"1," * 3_000_000, "1 MB long"),
        (b"PK\x03\x04 and no more", "not a workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused(file, content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(file(content))


@pytest.mark.usefixtures("as_if_large")
@pytest.mark.parametrize("start", [b"x^", b"x\x01", b"x\x9c", b"x\xda", b"\x1f\x8b", b"(\xb5/\xfd"])
def test_a_page_may_start_like_a_compressed_file(file, start):
    path = file(b"s,x,y\n" + (start + b"2,1,2\n") * 9000)
    table = read_table(path, ReadOptions(encoding="utf-8"))
    assert table.points([1, 2])[1].tolist() == [[1, 2]] * 9000
    assert Sheet(table).categories(0)[0].tolist() == [0] * 9000


def test_limits(file, monkeypatch):
    monkeypatch.setattr(options, "MAX_ROWS", 2)
    with pytest.raises(InputError, match="more than 2 rows"):
        parse_table("1,2\n3,4\n5,6")
    monkeypatch.setattr(streaming, "MAX_FILE_BYTES", 2)
    with pytest.raises(InputError, match="larger than"):
        read_table(file("1,2"))


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "none.csv", tmp_path):
        with pytest.raises(InputError, match="Cannot read"):
            read_table(path)


def test_a_table_outlives_its_file(file):
    path = file("x;y\n1,5;2")
    table = read_table(path)
    assert table.options == ReadOptions(";", ",", True, "utf-8")
    assert table.stamp == stamp_of(path) != stamp_of(file("x;y\n1,5;22"))
    path.unlink()
    assert stamp_of(path) is None
    assert table.points([1, 0])[1].tolist() == [[2, 1.5]]


def test_a_preview_has_only_the_first_rows(file):
    assert preview_table(file("x,y\n" + "1,2\n" * 100), rows=7).n_rows == 7


def test_reading_can_be_cancelled(file):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        read_table(file("1,2"), progress=progress)


def test_typed_numbers():
    typed = {"1,5": 1.5, " −2.5e1 ": -25, "1.234": 1.234, "1 234,5": 1234.5}
    typed |= dict.fromkeys(["1,234", "", "nan", "1e999", "1_0", "2²"])
    assert {text: parse_number(text) for text in typed} == typed


def test_a_quoted_decimal_comma_is_no_sign_of_a_split_number():
    table = parse_table('a,b\n"1,5","2,5","7,25"\n"3,5","4,5","8,75"\n')
    assert table.points([0, 1])[1].tolist() == [[1.5, 2.5], [3.5, 4.5]]
