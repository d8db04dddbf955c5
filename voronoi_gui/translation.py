"""Sentences and numbers in the user's language, through gettext. Babel extracts the messages.

A message is a whole sentence with named placeholders, never parts to be glued together.
"""

import gettext
import locale
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from numbers import Real
from string import Formatter
from typing import Any

from voronoi_gui.bundle import bundled

LANGUAGES = {"en": "English", "pl": "Polski"}
DOMAIN = "voronoi_gui"

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order


class _Translator(Formatter):
    def __init__(self, language: str) -> None:
        self.language = language
        self.catalogue = gettext.translation(
            DOMAIN, bundled("resources/locale"), [language], fallback=True
        )
        example = self.catalogue.gettext(_NUMBER)
        self.marks = str.maketrans({",": example[1], ".": example[-2]})

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.translate(self.marks) if isinstance(value, Real) else text


def translatable(message: str) -> str:
    """Marks a constant for extraction. `tr` translates it where it is used."""
    return message


# Translators: this shows the mark between thousands and the decimal mark.
_NUMBER = translatable("1,234.5")
_current = _Translator("en")


def use_language(language: str | None) -> None:
    """None follows the system."""
    global _current
    _current = _Translator(language or system_language())


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For a while, and in every thread."""
    before = current_language()
    use_language(language)
    try:
        yield
    finally:
        use_language(before)


def current_language() -> str:
    return _current.language


def system_language(desktop: Sequence[str] = ()) -> str:
    """By the environment; failing that, by the desktop's languages or else the locale."""
    variable = next(filter(None, map(os.environ.get, _VARIABLES)), None)
    names = variable.split(":") if variable else desktop or [locale.getlocale()[0] or ""]
    # Windows has names such as Polish_Poland.
    codes = (locale.normalize(name.partition("_")[0])[:2] for name in names)
    return next((code for code in codes if code in LANGUAGES), "en")


def tr(message: str, /, **values: object) -> str:
    """Numbers among the values get the language's marks."""
    text = _current.catalogue.gettext(message)
    return _current.vformat(text, (), values) if values else text


def tr_plural(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form that goes with the count `n`, which the placeholder {n} shows."""
    text = _current.catalogue.ngettext(singular, plural, int(n))
    return _current.vformat(text, (), {"n": localised(f"{n:,}"), **values})


def localised(number: str) -> str:
    """A number as Python writes it, with the language's marks."""
    return number.translate(_current.marks)


def has_decimal_comma() -> bool:
    return localised(".") == ","
