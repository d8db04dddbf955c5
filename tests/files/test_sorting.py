"""Sorting, finding and copying rows, each against the same done cell by cell."""

import math
import random

import numpy as np
import pytest

from voronoi_gui.core.progress import Progress
from voronoi_gui.files import ReadOptions, Sheet, parse_table
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.save.clipboard_text import clipboard_text
from voronoi_gui.files.table.finding import matching_rows
from voronoi_gui.files.table.sorting import RowOrder, sorted_by_column

WORDS = ["Oslo", "ŁÓDŹ", "Straße", "a,b", "a;b", "a b", '5" pipe', "=A1", "'=B", "#1", ""]


@pytest.fixture(params=[",", ";", "\t", " "])
def sheet(request, as_if_large):
    """Several pages, with comments, edits, and rows removed and added."""
    rng, mark = random.Random(1), request.param
    words = WORDS if mark == " " else [*WORDS, "a\nb"]
    lines = [mark.join(["s", "x", "y", "voronoi_class"])]
    for row in range(600):
        texts = [rng.choice(words), rng.choice(["NA", "-2.5", "10", "9.25"]), f"{row}.5", "stale"]
        quoted = [cells.quoted(text, mark) for text in texts]
        lines += [mark.join([*quoted[:3], f'"{texts[3]}"'])] + ["# Oslo"] * (row % 97 == 5)
    table = parse_table("\r\n".join(lines), ReadOptions(separator=mark, header=True))
    edited = Sheet(table).with_rows_added(3)[0].without_rows([0, 70, 601]).without_rows([5])
    return edited.with_texts({(3, 0): "typed", (4, 1): "-7", (600, 0): "oslo", (602, 1): "99"})


def live(sheet):
    return sheet.rows_at(np.arange(sheet.n_rows)).tolist()


@pytest.mark.parametrize("sign", [1, -1])
def test_numbers_go_by_value_with_gaps_last_and_ties_in_the_files_order(sheet, sign):
    def key(row):
        text = sheet.text(row, 1)
        return math.inf if text in ("", "NA") else sign * float(text)

    order = sorted_by_column(sheet, 1, sign < 0, Progress())
    assert order.rows.tolist() == sorted(live(sheet), key=key)


def test_texts_go_by_the_alphabet_and_then_by_number():
    names = ["A", "A2", "a10", "Ångström", "b", "Łódź", "Lund", "Zürich"]
    shuffled = [*random.Random(0).sample(names, len(names))]
    lines = [f"{name},1.5,2" for name in ["", "NA", *shuffled[1:]]]
    sheet = Sheet(parse_table("\n".join(["s,x,y", *lines]))).with_rows_added(2)[0]
    sheet = sheet.with_texts({(10, 0): shuffled[0]})
    for descending, expected in ((False, names), (True, names[::-1])):
        rows = sorted_by_column(sheet, 0, descending, Progress()).rows.tolist()
        assert [sheet.text(row, 0) for row in rows] == [*expected, "", "NA", ""]


def test_an_order_takes_added_rows_but_not_removed_ones(sheet):
    longer, added = sheet.with_rows_added(2)
    places = np.arange(longer.n_rows)
    for order in (RowOrder.of_file(sheet), sorted_by_column(sheet, 0, True, Progress())):
        rows = order.rows_at(longer, places)
        assert order.serves(longer)
        assert (sorted(rows), rows[-2:].tolist()) == (live(longer), added.tolist())
        assert np.array_equal(order.places_of(longer, rows), places)
    assert not order.serves(sheet.without_rows([9]))


def test_a_match_lies_within_one_cell_whatever_its_case(sheet):
    for text in ["oslo", "łód", "STRASSE", ",", ";", "a b", '"', '5" p', "=", "5,1", "-7", "stale"]:
        expected = [
            row
            for row in live(sheet)
            if any(text.casefold() in sheet.text(row, column).casefold() for column in range(3))
        ]
        assert matching_rows(sheet, text, Progress()).tolist() == expected, text


@pytest.mark.parametrize("columns", [(0, 1, 2, 3), (0, 1, 2)])
def test_copied_text(sheet, columns):
    rows = live(sheet)
    classes = [["1", "=a", ""][row % 3] for row in rows]
    lines = [[*(sheet.names[column] for column in columns), "voronoi_class"]]
    for row, name in zip(rows, classes, strict=True):
        lines.append([*(sheet.text(row, column) for column in columns), name])
    expected = [cells.joined(line, "\t") + "\n" for line in lines]
    assert clipboard_text(sheet, rows, columns, True, classes) == "".join(expected)
