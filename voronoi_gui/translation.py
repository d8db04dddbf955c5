"""Sentences in the user's language, through gettext. `make messages` extracts them with Babel.

A message is a whole sentence with named placeholders, never parts to be glued together.
"""

import gettext

from voronoi_gui.bundle import bundled

DOMAIN = "voronoi_gui"

_catalogue = gettext.NullTranslations()


def use_language(language: str) -> None:
    """A language with no catalogue gives English."""
    global _catalogue
    _catalogue = gettext.translation(DOMAIN, bundled("resources/locale"), [language], fallback=True)


def tr(message: str, /, **values: object) -> str:
    text = _catalogue.gettext(message)
    return text.format(**values) if values else text


def tr_plural(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form that goes with the count `n`, which the placeholder {n} shows."""
    return _catalogue.ngettext(singular, plural, int(n)).format(n=f"{n:,}", **values)


def translatable(message: str) -> str:
    """Marks a constant for extraction. `tr` translates it where it is used."""
    return message
