import gzip
import zipfile
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import (
    Classes,
    ReadOptions,
    Sheet,
    preview_table,
    read_table,
    sheet_names,
    write_table,
)
from voronoi_gui.files.formats import sparse_sheet

FAULTS = Path(__file__).parents[1] / "cases" / "faults"


@pytest.fixture
def book(tmp_path):
    def make(**sheets):
        with xlsxwriter.Workbook(tmp_path / "book.xlsx") as workbook:
            for name, rows in sheets.items():
                sheet = workbook.add_worksheet(name)
                for place, row in enumerate(rows):
                    sheet.write_row(place, 0, row)
        return tmp_path / "book.xlsx"

    return make


def test_numbers_keep_every_digit_and_texts_stay_as_typed(book):
    points = [[0.1234567890123456, 1e-12], [1e100, 1.234]]
    rows = [[], ["Title"], ["code", "x", "y"], ["00501", *points[0]], ["b", *points[1]]]
    sheet = Sheet(read_table(book(Data=[*rows, ["c", 7, "2,5"], ["d", None, 1]])))
    assert sheet.points([1, 2])[1].tolist() == [*points, [7, 2.5]]
    assert sheet.text(0, 0) == "00501"
    assert sheet.line_numbers(sheet.rows_other_than(sheet.points([1, 2])[0])).tolist() == [7]


def test_the_first_sheet_with_a_table_opens_unless_another_is_chosen(book, file):
    table = [["x", "y"], [1, 2], [3, 4]]
    path = book(Notes=[["Read me"], ["Version", 2]], Empty=[], May=table, June=[*table, [5, 6]])
    assert sheet_names(path) == ["Notes", "May", "June"]
    assert sheet_names(file("1,2", "text.xls")) == []
    assert read_table(path).options.sheet == "May"
    assert read_table(path, ReadOptions(sheet="June")).n_rows == 3
    assert preview_table(path, ReadOptions(sheet="June"), rows=1).n_rows == 1
    with pytest.raises(InputError, match="no sheet 'July'; it has 'Notes', 'May', 'June'"):
        read_table(path, ReadOptions(sheet="July"))


def test_a_workbook_is_saved_beside_itself_and_never_over(book, tmp_path):
    path = book(Data=[["płeć", "x"], ["k", 1.5]])
    before, sheet = path.read_bytes(), Sheet(read_table(path))
    assert sheet.table.is_workbook
    with pytest.raises(InputError, match="never written"):
        write_table(path, sheet)
    write_table(tmp_path / "book.csv", sheet)
    assert path.read_bytes() == before
    assert (tmp_path / "book.csv").read_bytes() == "płeć,x\r\nk,1.5\r\n".encode("utf-8-sig")


def column(path, name):
    sheet = Sheet(read_table(path))
    return [sheet.text(row, sheet.names.index(name)) for row in range(sheet.n_rows)]


@pytest.mark.parametrize(
    ("case", "name", "texts"),
    [
        ("long-codes", "code", "61109010140000071219812874|1E23|5E301|abc|def|ghi|jkl"),
        ("merged-classes", "group", "A|A|A|B|B|B"),
        ("newer-error-code", "err", "#DIV/0!|#N/A|3|#BUSY!"),
        ("times-and-errors", "date", "2024-01-01|2024-01-02|2024-01-03|2024-01-04"),
        ("times-and-errors", "time", "00:00:00|06:00:00|12:00:00|18:00:00"),
        ("times-and-errors", "dur", "18:00:00|36:00:00|54:00:00|72:00:00"),
        ("times-and-errors", "mmss", "00:03:20|00:03:23.5|00:03:27|00:03:30.5"),
        ("times-and-errors", "bool", "FALSE|TRUE|FALSE|TRUE"),
        ("times-and-errors", "note", "NA|null|took 00:00:00|1e400"),
        ("formatted-blank", "x", "0|1.5|3|4.5|6|7.5"),
    ],
)
def test_cells_come_out_as_the_spreadsheet_has_them(case, name, texts):
    assert column(FAULTS / f"{case}.xlsx", name) == texts.split("|")


def test_long_numbers_and_texts_that_look_like_comments(book):
    path = book(Data=[["# of", "x"], ["# 1", 1234567890123450000], ['a\n"b"', 1e23]])
    assert column(path, "x") == ["1234567890123450000", "1e+23"]
    assert column(path, "# of") == ["# 1", 'a\n"b"']


def test_a_decimal_comma_in_one_column_makes_no_thousands_in_another(book):
    table = read_table(book(Data=[["x", "y"], ["2,5", 1.234], ["3,5", 2]]))
    assert table.points([0, 1])[1].tolist() == [[2.5, 1.234], [3.5, 2]]


@pytest.mark.parametrize("case", ["stray-cell", "stray-cell-no-dimension"])
def test_a_stray_cell_is_one_more_row_and_column(case):
    sheet = Sheet(read_table(FAULTS / f"{case}.xlsx"))
    rows, _ = sheet.points(sheet.measurement_columns)
    assert (sheet.measurement_columns, len(sheet.names), len(rows)) == ((0, 1), 3, 9)
    assert sheet.line_numbers(sheet.rows_other_than(rows)).tolist() == [1_048_576]


@pytest.mark.parametrize("stray", ["", "note"])
def test_merged_cells_in_a_table_away_from_the_corner(tmp_path, stray):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.merge_range("C2:E3", "Title")
        sheet.write_row("C5", ["group", "x", "y"])
        sheet.merge_range("C6:C7", "oak")
        sheet.write_row("D6", [1, 2])
        sheet.write_row("D7", [3, 4])
        sheet.write("ZZ9000", stray)
    assert column(tmp_path / "book.xlsx", "group")[:2] == ["oak", "oak"]
    assert read_table(tmp_path / "book.xlsx").remark_lines.tolist() == [2]


def test_too_many_used_rows_and_columns_are_refused(book, monkeypatch):
    monkeypatch.setattr(sparse_sheet, "MAX_CELLS", 5)
    with pytest.raises(InputError, match="over 5 cells"):
        read_table(book(Data=[["x", "y"], [1, 2], [3, 4]]))


def test_old_excel_and_open_document(tmp_path):
    expected = [("1.5", "2", "1E23", "A"), ("3", "0.30000000000000004", "00501", "A")]
    table = read_table(FAULTS / "old-excel.xls")
    assert [table.cells(row) for row in range(2)] == expected
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    row = f"<table:table-row>{cell * 2}</table:table-row>"
    content = f'<table:table table:name="Data">{(row * 2).format(1.5, 2, 3, 4)}</table:table>'
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    assert read_table(tmp_path / "book.ods").points([0, 1])[1].tolist() == [[1.5, 2], [3, 4]]


def test_a_workbook_saved_as_tsv_has_tabs(book, tmp_path):
    sheet = Sheet(read_table(book(Data=[["s", "x"], ["a,b", 1.5], ["c\td", 2]])))
    write_table(tmp_path / "out.tsv", sheet, Classes(np.arange(2), np.arange(2)))
    text = (tmp_path / "out.tsv").read_text("utf-8-sig")
    assert text == 's\tx\tvoronoi_class\n"a,b"\t1.5\t1\n"c\td"\t2\t2\n'


def test_empty_and_damaged_workbooks(book, file):
    path = book(Empty=[])
    with pytest.raises(InputError, match="empty"):
        read_table(path)
    with pytest.raises(InputError, match="damaged"):
        read_table(file(path.read_bytes()[:2000], "cut.xlsx"))


@pytest.mark.parametrize("name", ["old.xls", "misnamed.csv"])
def test_old_excel_is_never_written_and_may_be_packed(file, name):
    data = (FAULTS / "old-excel.xls").read_bytes()
    sheet = Sheet(read_table(path := file(data, name)))
    with pytest.raises(InputError, match="never written"):
        write_table(path, sheet)
    packed = file(gzip.compress(data), "old.xls.gz")
    assert sheet_names(packed) == sheet_names(path) != []
    assert read_table(packed).cells(0) == sheet.table.cells(0)
