"""One run of the command, from its arguments to its exit status."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from voronoi_gui.cli import arguments, inputs, methods, report
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled
from voronoi_gui.files import AmbiguousFile, Classes, check_table_target, write_table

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
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # or Python complains at exit
        return READER_GONE
    return 0


def _run(args: Namespace) -> str:
    if args.output is not None:
        check_table_target(args.output)
    data = inputs.load(args)
    outcome = methods.solve(data, args)
    parts = report.parts(data, outcome)
    if args.output is not None:
        write_table(args.output, data.sheet, Classes(data.cloud.rows, outcome.result.labels))
    if args.json:
        return json.dumps({name: value for part in parts for name, value in part.fields.items()})
    return "\n\n".join("\n".join(map(_printable, part.lines)) for part in parts)


def _fail(message: str, status: int = BAD_INPUT) -> int:
    print(f"{arguments.PROGRAM}: {_printable(message)}", file=sys.stderr)
    return status


def _printable(line: str) -> str:
    """Names come from files, and must neither break the line nor steer the terminal."""
    return "".join(mark if mark.isprintable() else repr(mark)[1:-1] for mark in line)
