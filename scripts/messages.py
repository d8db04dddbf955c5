"""Brings the catalogues of translations up to date with the source, and compiles them.

The files hold no dates or line numbers, so they change only when a message does.
"""

import re
from contextlib import redirect_stderr
from io import BytesIO, StringIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from voronoi_gui.translation import DOMAIN, LANGUAGES

ROOT = Path(__file__).parent.parent
TRANSLATED = [language for language in LANGUAGES if language != "en"]

_MARKERS = {"tr": None, "tr_plural": (1, 2), "translatable": None}
_KEPT_HEADERS = re.compile("Language$|Plural-Forms|MIME-Version|Content-")


class _Catalogue(Catalog):
    """Leaves out the headers that tell when, by whom and with what a file was made."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [header for header in super().mime_headers if _KEPT_HEADERS.match(header[0])]


def po_path(language: str) -> Path:
    return ROOT / "resources" / "locale" / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def extracted(language: str) -> Catalog:
    """The source's messages, not yet translated."""
    catalogue = _Catalogue(language, header_comment="# See docs/languages.md.", fuzzy=False)
    names = (path.relative_to(ROOT).as_posix() for path in ROOT.glob(f"{DOMAIN}/**/*.py"))
    for name in sorted(names):
        with redirect_stderr(StringIO()):  # Babel warns of f-strings even among a message's values
            found = extract_from_file("python", ROOT / name, _MARKERS, ["Translators:"])
        for _, text, comments, _ in found:
            catalogue.add(text, locations=[(name, None)], auto_comments=comments)
    for message in catalogue:
        message.flags.clear()  # Babel takes "5 % of" for a printf format
    return catalogue


def stored(language: str) -> Catalog:
    path = po_path(language)
    return read_po(BytesIO(path.read_bytes() if path.exists() else b""), language)


def updated(language: str) -> Catalog:
    """The source's messages, with the translations that they already have."""
    catalogue, old = extracted(language), stored(language)
    for message in catalogue:
        known = old.get(message.id)
        if message.id and known and known.id == message.id and not known.fuzzy:
            message.string, message.user_comments = known.string, known.user_comments
    return catalogue


def save(catalogue: Catalog) -> None:
    path = po_path(str(catalogue.locale))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        message.id[0] if message.pluralizable else message.id
        for message in catalogue
        if message.id and (message.fuzzy or not (message.string and all(message.string)))
    ]


def main() -> None:
    for language in TRANSLATED:
        catalogue = updated(language)
        save(catalogue)
        missing = len(untranslated(catalogue))
        print(f"{po_path(language).relative_to(ROOT)}: {missing} of {len(catalogue)} to translate")


if __name__ == "__main__":
    main()
