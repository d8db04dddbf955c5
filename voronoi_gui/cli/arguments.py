"""The command's options."""

import argparse
import math
from collections.abc import Callable, Mapping, Sequence
from typing import NoReturn

from voronoi_gui.cli.combinations import settled
from voronoi_gui.cli.console import write_out
from voronoi_gui.core.analysis.discrimination import RULES
from voronoi_gui.core.checks import MAX_CLASSES, InputError
from voronoi_gui.files import DECIMAL_MARKS, SEPARATORS, ReadOptions
from voronoi_gui.text.language_option import add_language_option
from voronoi_gui.translation import tr, translatable

PROGRAM = "voronoi-cluster"
SETTLED_BY = {
    "separator": translatable("Say which with --separator comma or --separator semicolon."),
    "decimal": translatable("Name the decimal mark with --decimal comma or --decimal point."),
    "encoding": translatable("Name its encoding with --encoding."),
}


class _Parser(argparse.ArgumentParser):
    def print_help(self, file: object = None) -> None:
        write_out(self.format_help())

    def error(self, message: str) -> NoReturn:
        raise InputError(tr("{problem} (see --help)", problem=message))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib import metadata  # too slow to import on every run

        installed = metadata.distributions(name="voronoi-gui")
        version = next((package.version for package in installed), tr("(not installed)"))
        write_out(f"{PROGRAM} {version}\n")
        parser.exit()


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog=PROGRAM,
        usage=tr("%(prog)s FILE -k K [options]"),
        description=tr(
            "Divide the rows of a table into classes by k-means, and print the inertias."
        ),
    )
    parser.add_argument("file", metavar="FILE", help=tr("a table, or - for standard input"))
    parser.add_argument("--version", action=_Version, nargs=0, help=tr("show the version and exit"))
    add_language_option(parser)
    _add_method(parser.add_argument_group(tr("classes")).add_argument)
    _add_columns(parser.add_argument_group(tr("columns")).add_argument)
    _add_discrimination(parser.add_argument_group(tr("known classes, instead of -k")).add_argument)
    _add_model(parser.add_argument_group(tr("the same classes for other rows")).add_argument)
    _add_output(parser.add_argument_group(tr("output")).add_argument)
    _add_reading(parser.add_argument_group(tr("reading FILE (detected unless given)")).add_argument)
    return settled(parser.parse_args(argv))


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(args.separator, args.decimal, args.header, args.encoding, args.sheet)


def _add_method(add: Callable[..., object]) -> None:
    add(
        "-k",
        type=_class_counts,
        help=tr("how many classes, or a range such as 2..10 to choose from"),
    )
    add(
        "--method",
        choices=("best", "lloyd", "exact", "ward"),
        help=tr("search (the default), only step (the default with --centres), prove, or merge"),
    )
    add("--centres", "--centers", metavar="FILE", help=tr("a table of starting centres"))
    add("--fixed", metavar="FILE", help=tr("a table of centres that stay; -k counts them too"))
    add("--labels", metavar="COLUMN", help=tr("start lloyd from the classes in this column"))
    add("--random-labels", action="store_true", help=tr("start lloyd from k random classes"))
    add("--steps", type=_whole, metavar="N", help=tr("stop lloyd after N steps"))
    add("--time-limit", type=_seconds, metavar="SECONDS", help=tr("stop exact and report the gap"))
    add("--seed", type=_whole, default=0, metavar="N", help=tr("for random choices (default: 0)"))


def _add_columns(add: Callable[..., object]) -> None:
    add(
        "--columns",
        metavar="A,B",
        help=tr("names, or positions from 1 (default: the measurements)"),
    )
    add(
        "--standardize",
        "--standardise",
        action=argparse.BooleanOptionalAction,
        help=tr("give each column variance 1 (default: if one would swamp the rest)"),
    )
    add("--weights", metavar="COLUMN", help=tr("weight each row by this column"))
    add("--flat", action="store_true", help=tr("take longitude and latitude as plain numbers"))
    add("--log", metavar="A,B", help=tr("take the logarithms of these skewed columns"))
    add(
        "--missing",
        action="append",
        default=[],
        metavar="CODE",
        help=tr("a value that means missing; may be repeated. 'none' keeps every number"),
    )
    add("--fill", action="store_true", help=tr("fill gaps with the column's median"))


def _add_discrimination(add: Callable[..., object]) -> None:
    add("--classes", metavar="COLUMN", help=tr("learn a rule from the classes in this column"))
    add("--rule", choices=RULES, help=tr("nearest centroid (the default), or the linear rule"))
    add(
        "--predict", metavar="NEW.csv", help=tr("classify the rows of another table; -o saves them")
    )


def _add_model(add: Callable[..., object]) -> None:
    add("--save-model", metavar="M.json", help=tr("keep the definition of the classes"))
    add("--model", metavar="M.json", help=tr("classify FILE by a saved model, instead of -k"))


def _add_output(add: Callable[..., object]) -> None:
    add("-o", "--output", metavar="OUT.csv", help=tr("save the table with a column voronoi_class"))
    add("--details", action="store_true", help=tr("with -o, add distances and silhouettes"))
    add("--profile", action="store_true", help=tr("describe the classes, and test them"))
    add("--report", metavar="R.html", help=tr("write a page for people, with a picture"))
    add("--cells", metavar="C.geojson", help=tr("write the cells and centres of a map"))
    add("--certificate", metavar="C.json", help=tr("write what exact proved, for others to check"))
    add("--json", action="store_true", help=tr("print one JSON object"))
    add("--working", action="store_true", help=tr("write out the calculation, in Markdown"))
    add("--latex", action="store_true", help=tr("write it out in LaTeX instead"))


def _add_reading(add: Callable[..., object]) -> None:
    add("--separator", type=_mark_among(SEPARATORS), metavar="MARK", help=", ".join(SEPARATORS))
    add(
        "--decimal",
        type=_mark_among(DECIMAL_MARKS),
        metavar="MARK",
        help=", ".join(DECIMAL_MARKS),
    )
    add(
        "--header",
        action=argparse.BooleanOptionalAction,
        help=tr("whether a line names the columns"),
    )
    add("--encoding", metavar="NAME", help=tr("such as utf-8, cp1250 or shift_jis"))
    add("--sheet", metavar="NAME", help=tr("the sheet of a workbook"))


def _class_counts(text: str) -> range:
    first, dots, last = text.partition("..")
    try:
        counts = range(int(first), int(last if dots else first) + 1)
    except ValueError:
        counts = range(0)
    if not 1 <= counts.start < counts.stop <= MAX_CLASSES + 1:
        raise argparse.ArgumentTypeError(
            tr(
                "must be a whole number from 1 to {limit:,} or a range such as 2..10, not {text!r}",
                limit=MAX_CLASSES,
                text=text,
            )
        )
    return counts


def _whole(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(
            tr("must be a whole number, 0 or more, not {text!r}", text=text)
        )
    return int(text)


def _seconds(text: str) -> float:
    number = text.replace(",", ".")
    seconds = float(number) if number.replace(".", "", 1).isdecimal() else math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(
            tr("must be a number of seconds above 0, not {text!r}", text=text)
        )
    return seconds


def _mark_among(marks: Mapping[str, str]) -> Callable[[str], str]:
    """Takes a mark's name or the mark itself."""

    def mark(text: str) -> str:
        found = marks.get(text.lower(), text.replace("\\t", "\t"))
        if found not in marks.values():
            raise argparse.ArgumentTypeError(
                tr("must be one of {choices}, not {text!r}", choices=", ".join(marks), text=text)
            )
        return found

    return mark
