"""Each language's catalogue is whole, up to date and safe to fill in."""

import ast
import re
from collections import Counter
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.mofile import read_mo

from scripts import messages
from tests.test_messages import calls
from voronoi_gui import translation
from voronoi_gui.views.menus import MENUS, Menu

MEND = "Run `make messages`, and see docs/languages.md."


@pytest.fixture(scope="module", params=messages.TRANSLATED)
def catalogue(request):
    return messages.stored(request.param)


@pytest.fixture
def speak(monkeypatch):
    monkeypatch.setattr(translation, "_current", None)
    return translation.use_language


def placeholders(text):
    """Each with its format and its conversion. The messages of argparse have the % kind."""
    fields = {tuple(field) for _, *field in Formatter().parse(text) if field[0] is not None}
    return fields, sorted(re.findall(r"%(?:\(\w+\))?[rs]", text))


def options(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def translations(catalogue):
    """Each English text with its translation. A plural form is set against the English plural."""
    for message in catalogue:
        if message.pluralizable:
            yield from ((message.id[1], form) for form in message.string if form)
        elif message.id and message.string:
            yield message.id, message.string


def by_english(catalogue):
    """The forms of one message stay in their order."""
    return sorted(translations(catalogue), key=lambda pair: pair[0])


def menus(entries):
    """The texts of each menu, the menu bar first."""
    yield [entry.title if isinstance(entry, Menu) else entry.text for entry in entries if entry]
    for entry in entries:
        if isinstance(entry, Menu):
            yield from menus(entry.entries)


def test_every_message_is_translated_and_none_is_left_over(catalogue):
    current = messages.updated(str(catalogue.locale))
    assert messages.untranslated(current) == [], MEND
    assert {each.id for each in catalogue} == {each.id for each in current}, MEND
    assert not catalogue.obsolete, MEND


def test_no_marked_message_escapes_the_catalogue(catalogue):
    """Babel overlooks a call that stands inside an f-string."""
    marked = [(place, call.args[0]) for place, call in calls()]
    literals = [(place, text.value) for place, text in marked if isinstance(text, ast.Constant)]
    assert [place for place, text in literals if text not in catalogue] == [], MEND


def test_placeholders_and_their_formats_match(catalogue):
    pairs = list(translations(catalogue))
    assert pairs
    assert [text for source, text in pairs if placeholders(source) != placeholders(text)] == []


def test_option_names_do_not_change(catalogue):
    assert [
        text for source, text in translations(catalogue) if options(source) - options(text)
    ] == []


def test_every_plural_form_is_given(catalogue):
    # Babel pads and trims the forms as it reads them, so they are counted in the text.
    text = messages.po_path(str(catalogue.locale)).read_text("utf-8")
    expected = [str(form) for form in range(catalogue.num_plurals)]
    entries = [entry for entry in text.split("\n\n") if "\nmsgid_plural " in entry]
    assert entries
    assert [each for each in entries if re.findall(r"\nmsgstr\[(\d)]", each) != expected] == []


def test_the_compiled_catalogue_is_fresh(catalogue):
    path = messages.po_path(str(catalogue.locale)).with_suffix(".mo")
    with path.open("rb") as file:
        assert by_english(read_mo(file)) == by_english(catalogue), MEND


def test_a_missing_form_or_a_guess_counts_as_untranslated():
    catalogue = Catalog("pl")
    catalogue.add("Step", "Krok")
    catalogue.add("Back")
    catalogue.add("Stop", "Krok", flags=["fuzzy"])
    catalogue.add(("{n} row", "{n} rows"), ("{n} wiersz", "{n} wiersze", ""))
    assert messages.untranslated(catalogue) == ["Back", "Stop", "{n} row"]


def test_mnemonics_differ_within_each_menu(catalogue, speak):
    speak(str(catalogue.locale))
    for texts in menus(MENUS):
        shown = list(map(translation.tr, texts))
        letters = Counter(re.findall("&(.)", "\n".join(shown).lower()))
        assert [letter for letter, count in letters.items() if count > 1] == [], shown
        assert all(letter.isascii() and letter.isalnum() for letter in letters), shown


def test_polish_counts_and_numbers(speak):
    speak("pl")
    counts = [translation.tr_plural("{n} point", "{n} points", n) for n in (0, 1, 2, 5, 12, 22)]
    assert counts == ["0 punktów", "1 punkt", "2 punkty", "5 punktów", "12 punktów", "22 punkty"]
    assert translation.localised("12,345.6") == "12\N{NO-BREAK SPACE}345,6"
