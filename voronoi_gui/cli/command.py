"""One run of the command, from its arguments to its exit status."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from voronoi_gui.cli import arguments, console, inputs, methods, report
from voronoi_gui.cli.discriminating import discriminate
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled
from voronoi_gui.files import AmbiguousFile, check_table_target, write_table
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot
from voronoi_gui.model.reports.tables import classes_to_save
from voronoi_gui.model.reports.working import working, working_of_run
from voronoi_gui.translation import tr

BAD_INPUT, INTERRUPTED, READER_GONE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    console.use_utf8()
    try:
        args = arguments.parse(argv)
        text = _run(args) + "\n"
        if args.output == "-":  # the table has standard output to itself
            sys.stderr.write(text)
        else:
            console.write_out(text)
    except AmbiguousFile as error:
        return _fail(f"{error} {tr(arguments.SETTLED_BY[error.option])}")
    except InputError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail(tr("There is not enough memory for this table."))
    except (KeyboardInterrupt, Cancelled):
        return _fail(tr("Interrupted."), INTERRUPTED)
    except BrokenPipeError:
        return READER_GONE
    return 0


def _run(args: Namespace) -> str:
    if args.output is not None:
        check_table_target(args.output, args.file)
    start = inputs.load(args)
    answer = discriminate(start, args) if isinstance(start, RuleSnapshot) else _group(start, args)
    parts = list(answer.parts)
    if args.output is not None:
        parts.append(_save(answer, args.output))
    if answer.working is not None:  # the rest must not be read as its markup
        margin = "% " if args.latex else "    "
        parts = [part.behind(margin) for part in parts]
        parts.append(report.working(answer.working, args.latex))
    if args.json:
        return json.dumps({name: value for part in parts for name, value in part.fields.items()})
    return "\n\n".join(
        "\n".join(map(console.printable, part.lines)) for part in parts if part.lines
    )


def _group(start: Snapshot, args: Namespace) -> report.Answer:
    outcome = methods.solve(start, args)
    snapshot, lines = outcome.snapshot, None
    if args.working and outcome.start is not None:
        lines = working_of_run(outcome.start, outcome.result.steps)
    elif args.working:
        lines = working(snapshot)
    classes = None if args.output is None else classes_to_save(snapshot)
    return report.Answer(report.parts(outcome), snapshot.state.sheet, classes, lines)


def _save(answer: report.Answer, path: str) -> report.Part:
    """Rows that another program has added to the input meanwhile are not overwritten."""
    table = answer.sheet.table
    is_input = table.path is not None and table.path.resolve() == Path(path).resolve()
    stamp = table.stamp if is_input else None
    return report.saved(write_table(path, answer.sheet, answer.classes, expected_stamp=stamp))


def _fail(message: str, status: int = BAD_INPUT) -> int:
    print(f"{arguments.PROGRAM}: {console.printable(message)}", file=sys.stderr)
    return status
