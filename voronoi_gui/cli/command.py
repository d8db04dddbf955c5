"""One run of the command, from its arguments to its exit status."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import islice

from voronoi_gui.cli import arguments, inputs, methods, report
from voronoi_gui.cli.discriminating import discriminate
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled
from voronoi_gui.core.stepping import Partition, steps_from
from voronoi_gui.files import AmbiguousFile, Classes, check_table_target, write_table
from voronoi_gui.text.working import Blackboard

BAD_INPUT, INTERRUPTED, READER_GONE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console has every letter
    try:
        print(_run(arguments.parse(argv)), flush=True)
    except AmbiguousFile as error:
        return _fail(f"{error} {arguments.SETTLED_BY[error.option]}")
    except InputError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("There is not enough memory for this table.")
    except (KeyboardInterrupt, Cancelled):
        return _fail("Interrupted.", INTERRUPTED)
    except BrokenPipeError:
        # Otherwise Python complains again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return READER_GONE
    return 0


def _run(args: Namespace) -> str:
    if args.output is not None:
        check_table_target(args.output)
    data = inputs.load(args)
    answer = (
        _group(data, args) if data.reference is None else discriminate(data, data.reference, args)
    )
    if args.output is not None:
        write_table(args.output, answer.sheet, answer.classes)
    parts = answer.parts
    if args.json:
        return json.dumps({name: value for part in parts for name, value in part.fields.items()})
    if args.working:  # the last part; the rest must not be read as its markup
        margin = "% " if args.latex else "    "
        parts = [*(part.behind(margin) for part in parts[:-1]), parts[-1]]
    return "\n\n".join("\n".join(map(_printable, part.lines)) for part in parts)


def _group(data: inputs.Data, args: Namespace) -> report.Answer:
    outcome = methods.solve(data, args)
    parts, result = report.parts(data, outcome), outcome.result
    if args.working:
        start = outcome.start if outcome.method == "lloyd" else None
        first = Partition(data.cloud, result.centres if start is None else start)
        steps = () if start is None else islice(steps_from(first), result.steps)
        parts.append(report.working(Blackboard(data.cloud).run([first, *steps]), args.latex))
    return report.Answer(parts, data.sheet, Classes(data.cloud.rows, result.labels))


def _fail(message: str, status: int = BAD_INPUT) -> int:
    print(f"{arguments.PROGRAM}: {_printable(message)}", file=sys.stderr)
    return status


def _printable(line: str) -> str:
    """Names come from files, and must neither break the line nor steer the terminal."""
    return "".join(mark if mark.isprintable() else repr(mark)[1:-1] for mark in line)
