import errno
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.files import (
    Classes,
    ReadOptions,
    Sheet,
    atomic_write,
    parse_table,
    read_table,
    write_rows,
    write_table,
)

CASES = sorted((Path(__file__).parents[1] / "cases" / "csv").glob("*.csv"))


@pytest.fixture
def saved(tmp_path):
    """Saves a sheet, by default with alternate rows in two classes, and gives the bytes."""

    def save(sheet, classed=True):
        rows, _ = sheet.points(sheet.measurement_columns)
        write_table(tmp_path / "out.csv", sheet, Classes(rows, rows % 2) if classed else None)
        return (tmp_path / "out.csv").read_bytes()

    return save


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_cases_survive_saving(path, saved, file):
    sheet = Sheet(read_table(path))
    assert saved(sheet, classed=False) == path.read_bytes()
    columns = sheet.measurement_columns
    sheet, added = sheet.without_rows([2]).with_rows_added(1)
    sheet = sheet.with_numbers([1, *added], columns, [[1.234, 0.1 + 0.2], [-1e-20, 2]])
    rows, points = sheet.points(columns)
    once = saved(sheet)
    again = Sheet(read_table(file(once)))
    new_rows, new_points = again.points(again.measurement_columns)
    assert new_points.tolist() == points.tolist()
    assert again.categories(again.class_column)[0][new_rows].tolist() == (rows % 2).tolist()
    write_table(again.table.path, again, Classes(new_rows, rows % 2))
    assert again.table.path.read_bytes() == once


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "T\r\n\r\nz;x;y\r\n00501;-1,50;2\r\n# c\r\nb;NA\r\nc;3;4",
            "T\r\n\r\nz;x;y;voronoi_class\r\n00501;-1,50;2;1\r\n# c\r\nb;NA;;\r\nc;3;4;1",
        ),
        ("1,2\n3,4\n", "x,y,voronoi_class\n1,2,1\n3,4,2\n"),
        ("x,y\n1,2\n3,4,hi\n", "x,y,,voronoi_class\n1,2,,1\n3,4,hi,2\n"),
        ("x,voronoi_class,y\n1,9,2\n3,9,4\n", "x,y,voronoi_class\n1,2,1\n3,4,2\n"),
        ("voronoi_class,x,class\n9,1,7\n", "x,class,voronoi_class\n1,7,1\n"),
        ("# x y\n1 2\n3 NA\n", '# x y voronoi_class\n1 2 1\n3 NA ""\n'),
    ],
)
def test_classes_go_last_and_nothing_else_changes(saved, before, after):
    assert saved(Sheet(parse_table(before))).decode() == after


def test_classes_by_name(tmp_path):
    classes = Classes(np.array([1]), np.array([0]), ["=a,b"])
    write_table(tmp_path / "out.csv", Sheet(parse_table("x,y\n1,2\n3,4\n")), classes)
    assert (tmp_path / "out.csv").read_text() == 'x,y,voronoi_class\n1,2,\n3,4,"\'=a,b"\n'


def test_formulas_are_guarded_once_and_numbers_never(saved, file):
    text = '=h,x,y\n=1+1,-1.5,+2\n"@a,b",-1e-5,-\n-1-1,-inf,-2\n+cmd|x,1,1\nok,1,1\n'
    guarded = "'=h,x,y\n'=1+1,-1.5,+2\n\"'@a,b\",-1e-5,-\n'-1-1,-inf,-2\n'+cmd|x,1,1\n'-A1,1,1\n"
    once = saved(Sheet(parse_table(text)).with_texts({(4, 0): "-A1"}), classed=False)
    assert once.decode() == guarded
    assert saved(Sheet(read_table(file(once))), classed=False) == once


@pytest.mark.parametrize("name", [b"\x81\x8d\xff\x98", "長さ".encode("shift_jis"), b"\xc5\x82\xff"])
def test_bytes_survive_whatever_encoding_was_guessed(saved, file, name):
    for encoding in (None, "utf-8"):
        table = read_table(file(b"s,x,y\n%b,1,2\n" % name), ReadOptions(encoding=encoding))
        assert saved(Sheet(table).with_texts({(0, 1): "7"}), False) == b"s,x,y\n%b,7,2\n" % name


def test_a_letter_that_the_encoding_lacks_is_refused(file):
    path = file("płeć;x\nk;1,5\n".encode("cp1250"))
    with pytest.raises(InputError, match="cp1250, cannot hold '長'"):
        write_table(path, Sheet(read_table(path)).with_texts({(0, 0): "長"}))
    assert path.read_bytes() == "płeć;x\nk;1,5\n".encode("cp1250")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x;y\n1,234;2,345\n", ReadOptions(decimal=".")),
        ("sep=;\n1,234;2,345\n", ReadOptions(decimal=",")),
        ("7,9\n1,2\n", ReadOptions(header=True)),
        ("x\n1,5\n2,5\n", ReadOptions(separator=";")),
    ],
)
@pytest.mark.parametrize("classed", [False, True])
def test_a_question_is_asked_only_once(saved, file, text, options, classed):
    sheet = Sheet(parse_table(text, options))
    once = saved(sheet, classed)
    again = Sheet(read_table(file(once)))
    columns = sheet.measurement_columns
    assert again.points(columns)[1].tolist() == sheet.points(columns)[1].tolist()
    assert saved(again, classed) == once


@pytest.mark.usefixtures("as_if_large")
def test_saving_many_pages(saved):
    sheet = Sheet(parse_table("x,y\n" + "".join(f"{i},-{i}.50\n" for i in range(3000))))
    sheet = sheet.without_rows(np.arange(100, 2000)).with_numbers([2999], [0], [[0.5]])
    lines = [f"{0.5 if i == 2999 else i},-{i}.50,{i % 2 + 1}" for i in range(3000)]
    assert saved(sheet).decode().split() == ["x,y,voronoi_class", *lines[:100], *lines[2000:]]


def test_small_tables_take_the_style_of_the_data(file, tmp_path):
    like = read_table(file("płeć;x\r\nk;1,5\r\n".encode("cp1250")))
    write_rows(tmp_path / "out.csv", ["class", "=ł"], [[1, 1.234], ["a;b", None]], like)
    assert (tmp_path / "out.csv").read_bytes() == b'class;\'=\xb3\r\n1;1,2340\r\n"a;b";\r\n'


def test_cancelling_or_a_full_disk_leaves_the_old_file_and_no_litter(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path, sheet, progress = file("old"), Sheet(parse_table("1,2")), Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        write_table(path, sheet, progress=progress)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_table(path, sheet)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


def test_a_death_in_mid_write_leaves_the_old_file(file):
    path = file("old")
    script = (
        "import os, sys\nfrom voronoi_gui.files import atomic_write\n"
        "with atomic_write(sys.argv[1]) as file: file.write(b'new'); file.flush(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 9
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and links")
def test_links_and_permissions_are_respected(file, tmp_path):
    path, link = file("old"), tmp_path / "link.csv"
    link.symlink_to(path)
    path.chmod(0o640)
    with atomic_write(link) as out:
        out.write(b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )
    path.chmod(0o440)
    for target, cause in (
        (link, "read-only"),
        (tmp_path, "not an ordinary"),
        (path / "a", "folder"),
    ):
        with pytest.raises(InputError, match=cause), atomic_write(target):
            pass


@pytest.mark.parametrize(
    ("cells", "written"),
    [
        (["5 kg", "7 kg"], ["-2.5 kg", "0.00001 kg", "8 kg"]),
        (["$5", "$1200.5"], ["-$2.5", "$0.00001", "$8"]),
        (["€ 5,5", "€ 6"], ["-€ 2,5", "€ 0,00001", "€ 8"]),
        (["5,5 zł", "6 zł"], ["-2,5 zł", "0,00001 zł", "8 zł"]),
        (["12%", "40%"], ["-2.5%", "0.00001%", "8%"]),
        (["5lb", "7lb"], ["-2.5lb", "0.00001lb", "8lb"]),
        (["50 m2", "70 m2"], ["-2.5 m2", "0.00001 m2", "8 m2"]),
        (["500 g", "1.5 kg", "2 kg"], ["-2.5 kg", "0.00001 kg", "8 kg"]),
        (["$1.5M", "$12k"], None),
    ],
)
def test_new_values_carry_the_unit_so_that_the_old_ones_reopen(tmp_path, cells, written):
    sheet = Sheet(parse_table("x\ty\n" + "".join(f"{c}\t{i}\n" for i, c in enumerate(cells))))
    sheet, rows = sheet.with_rows_added(4)
    sheet = sheet.with_numbers(rows, [0, 1], [[-2.5, 4], [1e-5, 9], [0, 2], [1234.5, 7]])
    sheet = sheet.with_texts({(rows[2], 0): "8"})
    write_table(tmp_path / "out.csv", sheet, None)
    again = Sheet(read_table(tmp_path / "out.csv"))
    assert len(sheet.points([0, 1])[1]) == len(cells) + 4
    assert again.points([0, 1])[1].tolist() == sheet.points([0, 1])[1].tolist()
    assert written in (None, [again.text(row, 0) for row in rows[:3]])


@pytest.mark.parametrize("text", ["a,b\n1,1.234,5\n1,1", "a\n1 234\n1"])
@pytest.mark.parametrize("value", [1.234, -5.0, 0.3])
def test_an_edit_beside_a_ragged_row_reopens(tmp_path, text, value):
    sheet = Sheet(parse_table(text))
    columns = sheet.measurement_columns
    sheet = sheet.with_numbers([0], columns, [[value] * len(columns)])
    write_table(tmp_path / "out.csv", sheet, None)
    again = Sheet(read_table(tmp_path / "out.csv"))
    assert again.points(columns)[1].tolist() == sheet.points(columns)[1].tolist()


def test_a_guarded_cell_with_stray_quotes_stays_one_cell(tmp_path):
    sheet = Sheet(parse_table('x;note\n1;"\t-4a\n"\t1\n2;b\n3;c\n'))
    write_table(tmp_path / "out.csv", sheet, None)
    again = Sheet(read_table(tmp_path / "out.csv"))
    assert [again.text(row, 1) for row in range(again.n_rows)] == ['"\t-4a\n"\t1', "b", "c"]


def test_added_rows_do_not_make_an_unnamed_column_look_like_a_slip(tmp_path):
    sheet, rows = Sheet(parse_table("a,b\n1.5,2.5,3\n2.5,3,1\n")).with_rows_added(3)
    sheet = sheet.with_numbers(rows, [0, 1], [[4, 5], [6, 7], [8, 9]])
    write_table(tmp_path / "out.csv", sheet, None)
    again = Sheet(read_table(tmp_path / "out.csv"))
    assert again.points([0, 1])[1].tolist() == [[1.5, 2.5], [2.5, 3], [4, 5], [6, 7], [8, 9]]


@pytest.mark.parametrize(
    ("cells", "removed", "hint"),
    [
        (["1.5 kg", "2 kg", "3 kg", "500 g", "700 g"], [0, 1], "column1=units:kg"),
        (["5 €", "6 €", "7 €", "8", "9"], [0, 1], "column1=%E2%82%AC"),
        (["5 kg", "6 kg", "700 kg", "800 kg", "900 kg", "400"], [2, 3, 4], "column1=kg"),
    ],
)
def test_a_unit_that_would_be_judged_otherwise_is_named(tmp_path, cells, removed, hint):
    sheet = Sheet(parse_table("x,y\n" + "".join(f"{c},{i}\n" for i, c in enumerate(cells))))
    again = sheet = sheet.without_rows(removed)
    assert len(sheet.points([0, 1])[1]) == len(cells) - len(removed)
    for _ in range(2):
        write_table(tmp_path / "out.csv", again, None)
        again = Sheet(read_table(tmp_path / "out.csv"))
        assert again.points([0, 1])[1].tolist() == sheet.points([0, 1])[1].tolist()
        assert (tmp_path / "out.csv").read_text("utf-8").count(f" {hint}\n") == 1
