import pytest

from voronoi_gui.text.profiles import FrequentValue, Trait, class_sentence, mean, spoken


@pytest.mark.parametrize(
    ("scores", "sentence"),
    [
        ({"CASH_ADVANCE": 1.2, "PURCHASES": -0.5, "AGE": 0.1}, "high cash advance, low purchases"),
        ({"cash_trx": 2.1, "cash": 1.9, "debt": 1}, "very high cash, high debt"),
        ({"cash_trx": 1.2, "cash": 0.3}, "high cash trx"),
        ({"body_mass_g": -0.3, "vitamin G": -0.3}, "rather low body mass, rather low vitamin G"),
        ({"a": 1, "b": 1, "c": 1, "d": 1, "e": -0.6}, "high a, high b, high c, low e"),
        ({"a": 0.1}, "close to the average"),
    ],
)
def test_sentences(scores, sentence):
    assert class_sentence([Trait(*pair) for pair in scores.items()], []) == sentence


def test_only_a_telling_majority_is_named():
    values = [
        ("sex", FrequentValue("male", 0.9, 0.5)),
        ("town", FrequentValue("Oslo", 0.3, 0.1)),
        ("country", FrequentValue("Norway", 0.95, 0.9)),
    ]
    assert class_sentence([Trait("age", 1)], values) == "high age, sex mostly male"


def test_names_and_means():
    assert [*map(spoken, ("GDP", "X1", "CREDIT_LIMIT"))] == ["GDP", "X1", "credit limit"]
    assert [mean(14862.2, 2750), mean(3, 1), mean(-1e-9, 1)] == ["14,862", "3.00", "0.000"]
