"""One run of the command, from its arguments to its exit status."""

import atexit
import gc
import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from voronoi_gui.cli import arguments, console, inputs, methods, outputs
from voronoi_gui.cli.answer import Answer
from voronoi_gui.cli.printing import partition
from voronoi_gui.cli.printing.meaning import choice_of_k
from voronoi_gui.cli.printing.parts import Part, warning, written_out
from voronoi_gui.core.arrays import reuse_freed_memory
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled
from voronoi_gui.core.proof import Proof
from voronoi_gui.files import AmbiguousFile
from voronoi_gui.model import solving
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot
from voronoi_gui.model.reports.tables import classes_to_save
from voronoi_gui.model.reports.verdicts import proof_verdict
from voronoi_gui.text.language_option import use_asked_language
from voronoi_gui.translation import current_language, speaking, tr

if TYPE_CHECKING:
    from voronoi_gui.model.describing.members import Members
    from voronoi_gui.text.working import Line

BAD_INPUT, INTERRUPTED, READER_GONE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours
        _spare_collections()
        reuse_freed_memory()
    console.use_utf8()
    use_asked_language(argv)
    try:
        args = arguments.parse(argv)
        _print(_run(args), args)
    except AmbiguousFile as error:
        return _fail(f"{error} {tr(arguments.SETTLED_BY[error.option])}")
    except InputError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail(tr("There is not enough memory for this table."))
    except KeyboardInterrupt, Cancelled:
        return _fail(tr("Interrupted."), INTERRUPTED)
    except BrokenPipeError:
        return READER_GONE
    return 0


def _spare_collections() -> None:
    """Looking for cycles among what numba and polars import takes a sixth of a short run."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def _run(args: Namespace) -> list[Part]:
    outputs.check_targets(args)
    # JSON is the same in every language, while a report is always for people.
    language = current_language()
    apart = args.json and language != "en"
    with speaking("en") if apart else nullcontext():
        if args.model is None:
            answer = _from_table(args, language)
        else:
            from voronoi_gui.cli.classifying import classify

            answer = classify(args)
        made = outputs.produce(answer, _without(args, "report") if apart else args)
        parts = _with_working([*answer.parts, *made], answer, args)
    if apart:
        outputs.produce(answer, _without(args, "profile", "cells", "output", "save_model"))
    return parts


def _without(args: Namespace, *options: str) -> Namespace:
    return Namespace(**vars(args) | dict.fromkeys(options))


def _with_working(parts: list[Part], answer: Answer, args: Namespace) -> list[Part]:
    if answer.working is None:
        return parts
    margin = "% " if args.latex else "    "  # the rest must not be read as the working's markup
    return [*(part.behind(margin) for part in parts), written_out(answer.working, args.latex)]


def _from_table(args: Namespace, language: str) -> Answer:
    start, warnings = inputs.load(args)
    if isinstance(start, RuleSnapshot):
        from voronoi_gui.cli.discriminating import discriminate

        answer = discriminate(start, args)
    else:
        answer = _group(start, args, language)
    return replace(answer, parts=[*answer.parts, warning(*warnings)])


def _group(start: Snapshot, args: Namespace, language: str) -> Answer:
    """`language` is the report's."""
    outcome = methods.solve(start, args)
    snapshot, choice = outcome.snapshot, outcome.choice
    lines = _working(outcome) if args.working else None
    parts = [
        partition.source(snapshot),
        *([choice_of_k(choice)] if choice else []),
        partition.class_table(snapshot),
        partition.inertias(snapshot),
        partition.ending(outcome),
    ]
    if outcome.proof is not None and args.certificate is not None:
        parts.append(_certify(start, outcome.proof, args.certificate))
    with speaking(language):
        remarks = [proof_verdict(outcome.proof)] if outcome.proof else []
    return Answer(
        parts,
        snapshot.state.sheet,
        None if args.output is None else classes_to_save(snapshot),
        lambda: _members(snapshot),
        snapshot,
        choice,
        remarks,
        lines,
    )


def _working(outcome: methods.Outcome) -> Sequence[Line]:
    from voronoi_gui.model.reports.working import working, working_of_run

    if outcome.start is not None and outcome.result is not None:
        return working_of_run(outcome.start, outcome.result.steps)
    state = outcome.snapshot.state
    return (
        working(outcome.snapshot) if outcome.tree is None else outcome.tree.working(state, state.k)
    )


def _members(snapshot: Snapshot) -> Members:
    from voronoi_gui.model.describing.members import Members

    return Members.of(snapshot)


def _certify(start: Snapshot, proof: Proof, path: str) -> Part:
    """A proof that can have no certificate still stands, and may have taken long."""
    try:
        return Part([solving.save_certificate(path, start, proof)], {"certificate": path})
    except InputError as error:
        return replace(warning(str(error)), fields={"certificate": None})


def _print(parts: Sequence[Part], args: Namespace) -> None:
    warnings = [sentence for part in parts for sentence in part.warnings]
    if args.json:
        fields = {name: value for part in parts for name, value in part.fields.items()}
        text = json.dumps(fields | {"warnings": warnings})
    else:
        blocks = ("\n".join(map(console.printable, part.lines)) for part in parts if part.lines)
        text = "\n\n".join(blocks)
    if args.output == "-":  # the table has standard output to itself
        print(text, file=sys.stderr)
    else:
        console.write_out(text + "\n")
    for sentence in warnings:
        _tell(sentence)


def _fail(message: str, status: int = BAD_INPUT) -> int:
    _tell(message)
    return status


def _tell(message: str) -> None:
    print(f"{arguments.PROGRAM}: {console.printable(message)}", file=sys.stderr)
