"""--language, which all three commands have."""

import argparse
from collections.abc import Sequence
from contextlib import suppress

from voronoi_gui.translation import LANGUAGES, tr


def asked_language(argv: Sequence[str] | None) -> str | None:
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
