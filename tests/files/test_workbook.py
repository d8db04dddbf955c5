import pytest
import xlsxwriter

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import (
    ReadOptions,
    Sheet,
    preview_table,
    read_table,
    sheet_names,
    write_table,
)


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


def test_a_stray_cell_in_the_far_corner_is_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD90000", 1)
    with pytest.raises(InputError, match="reaches XFD90000"):
        read_table(tmp_path / "far.xlsx")


def test_empty_and_damaged_workbooks(book, file):
    path = book(Empty=[])
    with pytest.raises(InputError, match="empty"):
        read_table(path)
    with pytest.raises(InputError, match="damaged"):
        read_table(file(path.read_bytes()[:2000], "cut.xlsx"))
