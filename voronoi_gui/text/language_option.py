"""--language, which all three commands have, and argparse's own words in that language."""

import argparse
from collections.abc import Sequence
from contextlib import suppress

from voronoi_gui.translation import LANGUAGES, tr, translatable, use_language

# As argparse spells them. It has no translations of its own.
_ARGPARSE_WORDS = {
    translatable("usage: "),
    translatable("positional arguments"),
    translatable("options"),
    translatable("show this help message and exit"),
    translatable("%(prog)s: error: %(message)s\n"),
    translatable("argument %(argument_name)s: %(message)s"),
    translatable("the following arguments are required: %s"),
    translatable("unrecognized arguments: %s"),
    translatable("expected one argument"),
    translatable("not allowed with argument %s"),
    translatable("ignored explicit argument %r"),
    translatable("ambiguous option: %(option)s could match %(matches)s"),
    translatable("invalid %(type)s value: %(value)r"),
    translatable("invalid choice: %(value)r (choose from %(choices)s)"),
}


def use_asked_language(argv: Sequence[str] | None) -> str | None:
    """The first thing that a command does. None if it follows the system."""
    language = _asked_language(argv)
    use_language(language)
    # argparse's gettext follows only the environment, and this name is its one way in.
    vars(argparse)["_"] = lambda words: tr(words) if words in _ARGPARSE_WORDS else words
    return language


def _asked_language(argv: Sequence[str] | None) -> str | None:
    """Read ahead of the other options, since their help and their errors depend on it."""
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False, allow_abbrev=False)
    add_language_option(parser)
    with suppress(argparse.ArgumentError):  # the command's own parser will say so
        language: str | None = parser.parse_known_args(argv)[0].language
        return language
    return None


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=list(LANGUAGES), help=tr("for people (default: the system's)")
    )
