"""One run of voronoi-exercises, from its arguments to its exit status."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from voronoi_gui.core.analysis.exercises import Exercise, make_exercises
from voronoi_gui.core.checks import InputError
from voronoi_gui.exercises.folder import FilesInTheWay, write_exercises, written_notice
from voronoi_gui.exercises.handouts import outcome, statement
from voronoi_gui.files.disk import reason_for
from voronoi_gui.text.language_option import add_language_option, use_asked_language
from voronoi_gui.text.working import SectionTitle, as_markdown
from voronoi_gui.translation import tr, tr_plural

PROGRAM = "voronoi-exercises"
BAD_INPUT, INTERRUPTED, READER_GONE = 2, 130, 141


class _ExerciseParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(tr("{problem} (see --help)", problem=message))


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    use_asked_language(argv)
    try:
        text = _run(_parse(argv))
    except FilesInTheWay as error:
        return _fail(tr("{problem} Choose another folder, or add --overwrite.", problem=error))
    except InputError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail(tr("Interrupted."), INTERRUPTED)
    try:
        print(text, flush=True)
    except OSError as error:
        # Otherwise Python complains again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return READER_GONE
        return _fail(tr("Cannot write the output: {reason}.", reason=reason_for(error)))
    return 0


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _ExerciseParser(
        prog=PROGRAM, description=tr("Make k-means exercises that can be worked by hand.")
    )
    add = parser.add_argument
    add("--count", type=int, default=1, metavar="N", help=tr("how many exercises (default: 1)"))
    add("--points", type=int, default=8, metavar="n", help=tr("points in each (default: 8)"))
    add("-k", type=int, default=2, help=tr("classes in each (default: 2)"))
    add("--seed", type=int, default=0, metavar="S", help=tr("chooses the set (default: 0)"))
    add("--tie", action="store_true", help=tr("one point is equally near to two centres"))
    add("--stuck", action="store_true", help=tr("end at a partition that is not the best"))
    add("-o", "--output", metavar="FOLDER", help=tr("write questions, answers and workspaces"))
    add("--overwrite", action="store_true", help=tr("replace files that are in the folder"))
    add("--json", action="store_true", help=tr("print a JSON list"))
    add_language_option(parser)
    return parser.parse_args(argv)


def _run(args: argparse.Namespace) -> str:
    exercises = make_exercises(
        args.count, args.points, args.k, args.seed, tie=args.tie, stuck=args.stuck
    )
    if args.output is not None:
        write_exercises(args.output, exercises, overwrite=args.overwrite)
    if args.json:
        return json.dumps(list(map(_fields, exercises)))
    if args.output is not None:
        return written_notice(len(exercises), args.output)
    return "\n".join(_listing(each, number) for number, each in enumerate(exercises, 1)).rstrip()


def _listing(exercise: Exercise, number: int) -> str:
    asked = SectionTitle(tr("Exercise {number}", number=number))
    answered = tr_plural("Answer, after {n} step", "Answer, after {n} steps", exercise.steps)
    return as_markdown([asked, *statement(exercise), SectionTitle(answered), *outcome(exercise)])


def _fields(exercise: Exercise) -> dict[str, object]:
    return {
        "points": exercise.points.tolist(),
        "centres": exercise.centres.tolist(),
        "steps": exercise.steps,
        "classes": (exercise.labels + 1).tolist(),
        "J_W": str(exercise.within),
    }


def _fail(message: str, status: int = BAD_INPUT) -> int:
    print(f"{PROGRAM}: {message}", file=sys.stderr)
    return status
