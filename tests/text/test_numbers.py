import pytest

from voronoi_gui.text.numbers import coordinate, listed, round_step, snapped


@pytest.mark.parametrize(
    ("value", "resolution", "text"),
    [
        (3.75, 0.001, "3.75"),
        (7 / 3, 0.001, "2.333"),
        (-1e-5, 0.01, "0"),
        (1700000000.5, 0.1, "1700000000.5"),
        (604300, 200, "604300"),
        (1.2345e-20, 1e-22, "1.23e-20"),
        (3e40, 1e40, "3e+40"),
        (0.1, 0, "0.1"),
    ],
)
def test_coordinates_have_just_enough_digits(value, resolution, text):
    assert coordinate(value, resolution) == text


def test_snapping_gives_numbers_as_typed():
    assert [round_step(least) for least in (0.07, 0.1, 3, 6000)] == [0.1, 0.1, 5, 10000]
    assert snapped(0.31, 0.1) == 0.3


def test_lists_read_as_english():
    assert [listed([1]), listed([1, 2, 3]), listed([1], 5)] == ["1", "1, 2 and 3", "1 and 4 more"]
