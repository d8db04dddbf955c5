"""Exercises pasted from books."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import parse_table
from voronoi_gui.files.formats.textbook import book_points


def read(text):
    table = parse_table(text)
    names = [table.cells(row)[0] for row in range(table.n_rows)] if "name" in table.names else []
    return "|".join(names), table.points(table.layout.measurements)[1].tolist()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A1(2, 10), A2(2, 5), A3(8, 4), …", "A1|A2|A3"),
        ("A1 = (2,10), A2 = (2,5) and A3 = (8,4).", "A1|A2|A3"),
        ("P_1: (2; 10)\nP_2: (2; 5)\nP_3: (8; 4)", "P_1|P_2|P_3"),
        ("A₁(2,\n10), A₂(2,\xa05), A₃\n(8, 4)", "A₁|A₂|A₃"),
        ("A 1 (2, 10)\nA 2 (2, 5)\nA 3 (8, 4)", "A1|A2|A3"),
        (r"$x_{1}=\left(2,\,10\right)$, $x_2=(2,5)$, $x_3=(\frac{16}{2},4)$", "x_1|x_2|x_3"),
        ("A(2|10) B(2|5) C(8|4)", "A|B|C"),
        ("a (2, 10), b (2, 5), c (8, 4)", "a|b|c"),
        ("Oslo (2, 10), Bergen (2, 5), Bodø (8, 4)", "Oslo|Bergen|Bodø"),
        (
            "Point\tPlace\nPoint 1\t(2, 10)\nPoint 2\t(2, 5)\nPoint 3\t(8, 4)",
            "Point 1|Point 2|Point 3",
        ),
        (
            "10.2 (15 marks, see Han, 2011) Cluster these 3 points (with (x, y) as the place)\n"
            "into 2 clusters: A1(2, 10), A2(2, 5),\nA3(8, 4). Start from A1(2, 10) and A3(8, 4).",
            "A1|A2|A3",
        ),
        ("Use k-means on A(2,10), B(2,5), C(8,4) with centres m1 = (0,0), m2 = (9,9).", "A|B|C"),
        ("Points: (2, 10), (2, 5) and (8, 4). The initial centroids are (2,10) and (1,1).", ""),
        ("Dane są punkty (2; 10), (2; 5) i (8; 4).", ""),
        ('name,place\nOslo,"(2, 10)"\nRome,"(2, 5)"\nBern,"(8, 4)"', "Oslo|Rome|Bern"),
        ("X = {(2,10),(2,5),(8,4)}", ""),
        ("1. (2, 10)\n2. (2, 5)\n3. (8, 4)", ""),
        ("[[2, 10], [2, 5], [8, 4]]", ""),
        ("[[ 2. 10.]\n [ 2.  5.]\n [ 8.  4.]]", ""),
        ("{{2, 10}, {2, 5}, {8, 4}}", ""),
    ],
)
def test_the_ways_of_printing_three_points(text, names):
    assert read(text) == (names, [[2, 10], [2, 5], [8, 4]])


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("A(2,5; −1,125), B(– 3; 4)", [[2.5, -1.125], [-3, 4]]),
        ("(2,5, 3,5) (1,5, 0,5)", [[2.5, 3.5], [1.5, 0.5]]),
        ("(1/3, −3/4), (1½, -2 1/4)", [[1 / 3, -0.75], [1.5, -2.25]]),
        ("(1.234, 1e3), (1,200)", [[1.234, 1000], [1, 200]]),
        ("A(1, 2, 1), B(2, 5, 2), C(3, 5, 3)", [[1, 2, 1], [2, 5, 2], [3, 5, 3]]),
        ("{2, 4, 10, 12}", [[2], [4], [10], [12]]),
        (
            "Given D = {1,2,\n3,3}, k = 2 (5 marks), start from {1, 2} and {3}.",
            [[1], [2], [3], [3]],
        ),
        ("A(2), B = (−4)", [[2], [-4]]),
        ("{0,5; −2}", [[0.5], [-2]]),
        ("[2, 4, 10]", [[2], [4], [10]]),
    ],
)
def test_the_ways_of_printing_numbers(text, points):
    assert read(text)[1] == points


def test_the_columns():
    texts = "A(1, 2), B(3, 4)", "(1, 2, 3)", "{2, 4}"
    assert [parse_table(text).names for text in texts] == [("name", "x", "y"), (*"xyz",), ("x",)]


@pytest.mark.parametrize(
    "text",
    [
        "A1(2, 10), A2(2, 5, 1)",
        "A1(2, 10), A2(2, 5, A3(8, 4)",
        "A1(2, 10), A2 2, 5), A3(8, 4)",
        "A1(2, 10), A2(2, 5), A3(8,",
        "A1(2, 10), A1(2, 5)",
        "A1(2, 10), A2(25), A3(8, 4)",
        "A1(2:10), A2(2:5)",
        "A1(2, 10), A2(2, 1O)",
        "A1(2, 10), A2(2, ten)",
        "(1, 2), (√2, √3)",
        "(1, 2), (sqrt(2), 3)",
        "(1, 2), (10², 3)",
        "(1, 2), (1/0, 3)",
        "(1, 2), (, 3)",
        "(1,000, 5), (2,000, 6)",
        "(1,000, 2,000), (3,000, 4,000)",
        "{2, 4, …, 12}",
        "{1, 2}, {3, 4}",
        "{2, 4, 10, 12",
        "A1(2, 10",
    ],
)
def test_what_cannot_be_read_is_refused(text):
    with pytest.raises(InputError):
        parse_table(text)


@pytest.mark.parametrize(
    "text",
    [
        "s\tx\ty\na\t(1,234.5)\t2\nb\t3.5\t4",
        "x (0, 1)\ty (0, 1)\tz\n0.5\t0.25\t1\n0.75\t1\t2",
        "T(1),T(2),T(3)\n1.5,2,3\n4,5.5,6",
        'bin,x,y\n"[0, 1]",1.5,2\n"[1, 2]",3,4',
        "shape;x;y\nPOINT (1 2);1,5;2\nPOINT (3 4);3;4",
    ],
)
def test_a_table_with_brackets_stays_a_table(text):
    table = parse_table(text)
    assert (table.n_rows, len(table.names), "name" in table.names) == (2, 3, False)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"(){}[],;|/ \n\t=.-½A", "1", "0", "(1, 2)", "centres", "1e999"])))
def test_any_text_is_read_or_refused(pieces):
    with contextlib.suppress(InputError):
        assert parse_table("".join(pieces)).names


FOUR = "A1(2, 10), A2(2, 5), B1(5, 8), B2(7, 5)"
FIRST_AND_THIRD = [[2, 10], [5, 8]]


@pytest.mark.parametrize(
    ("text", "centres"),
    [
        (f"{FOUR}. Suppose initially we assign A1 and B1 as the center of each.", FIRST_AND_THIRD),
        (f"{FOUR}. Initial cluster centers are: A1(2, 10) and B1(5, 8).", FIRST_AND_THIRD),
        (f"{FOUR}\nInitial seeds: A1, B1", FIRST_AND_THIRD),
        (f"{FOUR}. Start from A1(2, 10) and B1(5, 8).", FIRST_AND_THIRD),
        (f"{FOUR}. Start from A1 and B1.", FIRST_AND_THIRD),
        (f"{FOUR}. Środki początkowe to A1 i B1.", FIRST_AND_THIRD),
        (f"The initial centres are (2; 10) and (5; 8). Points: {FOUR}", FIRST_AND_THIRD),
        (f"{FOUR}, with centres (2, 10), (5, 8). New centres: (1, 1), (2, 2).", FIRST_AND_THIRD),
        (
            f"{FOUR}. The initial centroid of one is (2, 10). The initial centroid of the other "
            "is (5, 8). After a step the centroids are (3, 3) and (4, 4).",
            FIRST_AND_THIRD,
        ),
        ("{2, 4, 10, 12}, k = 2. Initially assign means m1 = 2 and m2 = 4.", [[2], [4]]),
        ("{2, 4, 10, 12}. Use k-means, starting with centres -2.5 and 4.", [[-2.5], [4]]),
        ("{2, 4, 10, 12}. Initial centres are 2, 4, 10.", [[2], [4], [10]]),
        ("{2, 4, 10, 12}, initial centres {2, 4}", [[2], [4]]),
        (FOUR, []),
        (f"{FOUR}. Start by finding the distance between A1 and B1.", []),
        (f"{FOUR}. Choose the initial centres at random. How far apart are A1 and A2?", []),
        ("{2, 4, 10, 12}. Choose initial centres for k = 2 and 3.", []),
    ],
)
def test_the_starting_centres_of_an_exercise(text, centres):
    book = book_points(text)
    assert (len(book.points), list(book.centres)) == (4, centres)


def test_starting_centres_of_another_width_are_refused():
    with pytest.raises(InputError, match=r"\(2, 10\) and \(1, 2, 3\) differ"):
        book_points(f"{FOUR}. The initial centres are (1, 2, 3) and (4, 5, 6).")
